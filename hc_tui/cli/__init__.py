"""The command line. Each command is a module, imported only when it is run."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from hc_tui.cli import common
from hc_tui.engine.errors import BadInput, GameError, unknown
from hc_tui.player.crashes import log_crash

COMMANDS: tuple[str, ...] = (
    "play",
    "resume",
    "list",
    "saves",
    "rules",
    "odds",
    "new",
    "check",
    "simulate",
    "replay",
    "report",
    "debrief",
)
COMMANDS += ("serve", "players", "visit")
WRONG_CALL, FAILED, INTERRUPTED = 2, 1, 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise BadInput(unknown("command", cmd_name, COMMANDS))
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@common.ascii_only
@click.version_option(package_name="hc-tui")
@click.pass_context
def hc_tui(ctx: click.Context, ascii_only: bool) -> None:
    """The desert war of 1940-43. With no command, open the title screen."""
    if ctx.invoked_subcommand is None:
        import_module(f"{__name__}.screens").open_title(ascii_only)


def main() -> NoReturn:
    # Start-up makes many objects and little garbage: at the usual threshold, collecting takes a tenth of its time.
    gc.set_threshold(300_000)
    if sys.stdout is None:
        _fail("Standard output is closed, so nothing can be shown.", FAILED)
    # numpy would start a thread for each core, with its memory, for matrix work that the computer player never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The locale may not have every letter of a name.
        sys.stdout.reconfigure(errors="replace")
    try:
        hc_tui.main(prog_name="hc-tui", standalone_mode=False)
        sys.stdout.flush()
    except click.UsageError as error:
        where = error.ctx.command_path if error.ctx else "hc-tui"
        _fail(f"{error.format_message()} See '{where} --help'.", WRONG_CALL)
    except click.ClickException as error:
        _fail(error.format_message(), FAILED)
    except GameError as error:
        _fail(str(error), WRONG_CALL if isinstance(error, BadInput) else FAILED)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone, as `head` does.
        _exit(FAILED)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            _fail(f"Cannot write {error.filename or 'the output'}: {error.strerror}.", FAILED)
        _fail(log_crash(error), FAILED)
    sys.exit(0)


def _fail(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        common.warn(message)
    _exit(status)


def _exit(status: int) -> NoReturn:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Or Python would complain again when it flushes at exit, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
