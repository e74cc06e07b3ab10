"""hc-tui serve"""

import asyncio
from pathlib import Path

import click

from hc_tui.cli import common, hosting
from hc_tui.host.home import Home
from hc_tui.host.limits import Limits


@click.command("serve")
@click.option(
    "--host", "address", default="127.0.0.1", show_default=True, help="Where to listen; 0.0.0.0 is everywhere."
)
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, help="0 takes any free port.")
@hosting.data_folder
@click.option("--authorized-keys", type=click.Path(path_type=Path), help="Let in only the keys in this file.")
@hosting.limit("--max-connections", "connections", "In all.")
@hosting.limit("--max-per-address", "per_address", "Connections from one address.")
@hosting.limit("--login-seconds", "login_seconds", "The time allowed to log in.")
@hosting.idle_seconds
@hosting.most_saves
def command(address: str, port: int, home: Home, authorized_keys: Path | None, **limits: int) -> None:
    """Host the game over SSH, until Ctrl-C."""
    hosting.need_posix()
    from hc_tui.host.fork_server import ForkServer

    fork_server = ForkServer(home.set_up().path, limits["saves"])
    try:
        # Only now, so that no player's process carries the SSH library.
        from hc_tui.host.server import Host

        host = Host(home, fork_server, Limits(**limits), authorized_keys, lambda line: common.print_lines([line]))
        asyncio.run(host.serve(address, port))
    finally:
        fork_server.close()
