"""Stores a sample of all that players keep, in today's format: python -m tests.formats.freeze

It is run once for each format, and what it wrote is never changed. The sample is a host's folder, since that holds
saves, settings and records just as a player's own computer does.
"""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from hc_tui import rulesets
from hc_tui.host.accounts import Accounts
from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from hc_tui.player.settings import Settings
from hc_tui.player.settings_writer import save_settings
from hc_tui.review.history import History
from hc_tui.sides import Side
from hc_tui.storage import migrations
from tests.games import a_move, catch_up, give, new_game, shipped_scenario, staff_until, words

FORMATS = Path(__file__).parent
PLAYERS = ("first", "second")
SETTINGS = Settings(theme="night", pace=0.4, metric=True, keys={"undo": ("z", "ctrl+z"), "orders.fire": ("f2",)})


def player(folder, name=PLAYERS[0]):
    return Guest(Home(folder / "host"), name, most_saves=99)


def facts(seat):
    """What a player can tell of a game, in terms that a new format must not change."""
    history, decision = History.read(seat.path), seat.decision
    return {
        "decision": [str(decision.side), decision.battle, decision.turn],
        "view": json.loads(json.dumps(seat.ruleset.narrator.public(seat.view))),
        "can_undo": seat.can_undo,
        "positions": history.last,
        "events": len(history.events(range(history.last + 1))),
    }


def games_under_way(profile):
    def begun(name, scenario, side="axis", **options):
        return new_game(profile, scenario, side, seed=1942, name=name, **options)

    seat = staff_until(begun("high-command-battle", "card-battle"), "Axis movement", turn=3)
    give(seat, f"hold {words(seat, 'hold')[0]}")
    give(seat, a_move(seat))
    yield seat

    seat = begun("high-command-campaign", "first-british-offensive", "allies")
    while seat.decision.battle < 2:
        seat.delegate()
        catch_up(seat)
    yield staff_until(seat, "Allied movement", turn=2)

    yield staff_until(begun("western-desert", "random-battle"), "Axis phase", turn=4)

    yield staff_until(begun("desert-leader-plots", "gallabat", "allies"), "Allied vehicles", turn=3)

    seat = begun("desert-leader-interrupted", "el-agheila", "both")
    give(seat, "place m13-1 16,5", "answer ask", "end", "enter sdkfz-231-1 15,5")
    assert seat.decision.reaction
    yield seat

    yield staff_until(begun("afrika-korps-mediterranean", "mediterranean", contacts="roll"), "Axis movement", turn=5)

    seat = begun("afrika-korps-table", "first-offensive", contacts="fight")
    give(seat, "end", "group 21pz-5 8,9", "end", "volley 2-support")
    assert staff_until(seat, "Axis move").view.war.table
    yield seat


def freeze(folder):
    home = Home(folder / "host").set_up()
    for name in PLAYERS:
        Accounts(home).bind(name, f"SHA256:{name}")
    first, second = (player(folder, name) for name in PLAYERS)
    known = {}
    for seat in games_under_way(first):
        seat.close()
        known[seat.name] = facts(resumed := first.resume(seat.path))
        resumed.close()
    give(finished := new_game(first, "nibeiwa", name="finished"), "concede")
    finished.close()
    # A record names its save by a whole path, which is this machine's.
    with closing(sqlite3.connect(home.database_path)) as database:
        database.executescript("UPDATE games SET path = 'finished.hcsave'; VACUUM")
    first.lobby.offer(shipped_scenario("sidi-rezegh"), Side.AXIS, {}, PLAYERS[1])
    second.lobby.sit("1").close()
    save_settings(first.settings_path, SETTINGS)
    (folder / "scenarios").mkdir()
    for ruleset in rulesets.IDS:
        shutil.copyfile(rulesets.folder(ruleset) / "template.toml", folder / "scenarios" / f"{ruleset}.toml")
    for spare in [path for path in folder.rglob("*") if path.suffix in (".previous", ".lock")]:
        spare.unlink()
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in known.items())
    (folder / "known.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    if (target := FORMATS / str(migrations.current())).exists():
        sys.exit(f"Format {target.name} is frozen already.")
    freeze(target)
