"""Careers that end as a test needs, without their battles being fought."""

from unittest.mock import patch

from hc_tui.engine.decisions import CareerSummary, Outcome
from hc_tui.player.records import RecordBook
from hc_tui.sides import Side
from hc_tui.storage.snapshot import SaveSnapshot
from tests.games import new_game

LENGTHS = {"short": 5, "full": 12}


def record_ending(profile, path, won=True, victories=3):
    """A rule set's only part in the records is its outcome, so that is all that is made up."""
    game, ended = SaveSnapshot.read(path), len(profile.records())
    options = game.setup.options
    side, length = Side(options["side"]), LENGTHS[options["length"]]
    ending, is_cut_short = "Won" if won else "Held", options["turn_limit"] != "0"
    summary = CareerSummary(
        side=side,
        command="Tank corps",
        length=length,
        posting=int(options["posting"]),
        battles=length,
        victories=victories,
        ending=ending,
        is_cut_short=is_cut_short,
    )
    outcome = Outcome(side if won else side.enemy, 0, 40, ending, "battle", options["length"].title(), summary)
    with patch.object(SaveSnapshot, "outcome", outcome):
        RecordBook(profile.records_path).add(game, ended)


def finish_career(profile, won=True, victories=3, **terms):
    """Begin a career and record it, and give its record."""
    seat = new_game(profile, "career", **{"seed": None, "length": "short"} | terms)
    seat.close()
    record_ending(profile, seat.path, won, victories)
    seat.path.unlink()
    return max(profile.records(), key=lambda record: record.ended)
