"""Many seeded games and random keys, in search of a crash, a hang, a dead end or a damaged save."""

import argparse
import signal
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from hc_tui.cli.progress import with_progress
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.random_player import RANDOM
from hc_tui.player.profile import Profile
from hc_tui.sides import Side
from hc_tui.simulate.parallel import in_parallel
from tests.conformance import checks
from tests.conformance.playing import SCENARIOS, any_options, play_game, scenario_for
from tests.ui.monkey import rattle

PRESSES = 500
CAMPAIGN_DECISIONS = 40
"""After these a campaign is conceded. `make soak` plays them whole."""
MARSHAL_EVERY, STORED_EVERY = 21, 3
"""Rounds of the scenarios. The marshal, and storing a position of every phase, each take longer than a whole game."""
HANG = 600
"""Seconds."""


class Hang(Exception):
    """Not TimeoutError, which is an OSError and so is caught where files are written."""


@contextmanager
def caught(what, tally):
    def hang(*_):
        raise Hang

    signal.signal(signal.SIGALRM, hang)
    signal.alarm(HANG)
    try:
        yield
    except Exception:
        tally["faults"] += 1
        print(f"{what}\n{traceback.format_exc()}", flush=True)
    finally:
        signal.alarm(0)


def game(seed):
    round_, number = divmod(seed, len(SCENARIOS))
    box, dice = scenario_for(scenario := SCENARIOS[number]), SeededDice(seed, "levels")
    quick = [level for level in (RANDOM, *box.ruleset.levels, *box.ruleset.yardsticks) if level != "marshal"]
    levels = [dice.pick(quick) for _ in Side]
    if round_ % MARSHAL_EVERY == 0:
        levels[dice.below(2)] = "marshal"
    options = any_options(scenario, seed) if round_ % 2 else {}
    tally = Counter(["games", *(f"sides played by {level}" for level in levels)])
    with caught(f"game {seed}: {scenario}, {levels}, {options}", tally):
        decisions = CAMPAIGN_DECISIONS if box.scenario.kind == "campaign" else None
        played = play_game(scenario, seed, options, decisions, *levels)
        checks.the_game_ends_with_an_outcome(played)
        checks.no_decision_is_a_dead_end(played)
        if round_ % STORED_EVERY == 0:
            checks.a_stored_position_has_the_same_digest_and_plays_on_the_same(played)
            tally["games stored and resumed in every phase"] += 1
        for event in played.events:
            assert box.ruleset.presenter.describe_event(event, None).text
        tally["orders"] += len(played.acts)
    return tally


def keys(seed):
    round_, number = divmod(seed, len(SCENARIOS) + 1)
    scenario, tally = (*SCENARIOS, None)[number], Counter()
    side = (scenario and scenario_for(scenario).scenario.only_side) or (*Side, "both")[(round_ + number) % 3]
    options = any_options(scenario, seed) if scenario and round_ % 2 else {}
    with tempfile.TemporaryDirectory() as home, caught(f"keys {seed}: {scenario}, {side}, {options}", tally):
        profile = Profile(*(Path(home, name) for name in ("saves", "config", "data")))
        tally["keys"], tally["resizes"] = rattle(profile, scenario, side, seed, PRESSES, **options)
    return tally


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.stress", description=__doc__)
    parser.add_argument("--games", type=int, default=2030)
    parser.add_argument("--sittings", type=int, default=108, help=f"each of {PRESSES} keys at most")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked, total = parser.parse_args(), Counter(faults=0)
    for work, number in ((game, asked.games), (keys, asked.sittings)):
        for tally in with_progress(in_parallel(work, range(asked.seed, asked.seed + number), asked.jobs), number):
            total.update(tally)
    for what, count in sorted(total.items()):
        print(f"{count:>10,} {what}")
    return bool(total["faults"])


if __name__ == "__main__":
    sys.exit(main())
