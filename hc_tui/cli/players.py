"""hc-tui players"""

import time
from pathlib import Path

import click

from hc_tui.catalog.files import read_typed
from hc_tui.cli import common, hosting
from hc_tui.engine.errors import BadInput
from hc_tui.host import presence, upkeep
from hc_tui.host.accounts import Accounts
from hc_tui.host.home import Home
from hc_tui.host.public_keys import fingerprint_of


@click.group("players")
def command() -> None:
    """List, reset or remove the players of your host."""
    hosting.need_posix()


@command.command("list")
@hosting.data_folder
@common.as_json
def list_players(home: Home, as_json: bool) -> None:
    """List the players and their keys."""
    accounts, online = _accounts(home).all(), presence.others_online(home)
    if as_json:
        common.print_json(
            [
                {"name": a.name, "joined": a.joined, "seen": a.seen, "online": a.name in online, "keys": a.fingerprints}
                for a in accounts
            ]
        )
        return
    rows = (
        (a.name, _day(a.joined), "now" if a.name in online else _day(a.seen), " ".join(a.fingerprints) or "none")
        for a in accounts
    )
    common.print_table([("NAME", "JOINED", "SEEN", "KEYS"), *rows])


@command.command("reset")
@click.argument("name")
@click.option("--key", type=click.Path(path_type=Path), help="The file of their new public key.")
@hosting.data_folder
def reset(name: str, key: Path | None, home: Home) -> None:
    """Forget a player's keys, and keep their games."""
    name = _accounts(home).known(name)
    fingerprint = fingerprint_of(read_typed(key)) if key else None
    upkeep.reset_key(home, name, fingerprint)
    now = f"only the key {fingerprint}" if fingerprint else "no key, and the next to connect with that name takes it"
    click.echo(f"{name} now has {now}. Any connection of theirs has been ended.")


@command.command("remove")
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@hosting.data_folder
def remove(name: str, yes: bool, home: Home) -> None:
    """Delete a player's account, saves and records. They resign their games with others."""
    name = _accounts(home).known(name)
    if yes or click.confirm(f"Delete {name}, with all their saves and records?"):
        upkeep.remove_player(home, name)
        click.echo(f"Removed {name}.")


def _accounts(home: Home) -> Accounts:
    if not home.has_database():
        raise BadInput(f"There is no host in {home.path}. Give the --data that you gave to 'serve'.")
    return Accounts(home.set_up())


def _day(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))
