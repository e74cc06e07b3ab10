"""Whatever is typed gets one answer, and an order that is refused changes nothing."""

import io
import json
from itertools import pairwise
from random import Random

import pytest

from hc_tui.engine.dice import SeededDice
from hc_tui.text.launch import play_in_json
from tests.conformance.playing import offered_orders
from tests.games import new_game, staff_until
from tests.mutation.mutating import mutated_bytes, seeds

COMMANDS = ("look", "units", "choices", "odds", "rules", "undo", "help", "briefing", "save", "")
ODD_WORDS = ("0,0", "9999,9999", "-1,2", "4,", "axis-s1", "all", "\u0130", "[/]", "{end}", "x" * 200)
POSITIONS = [("halfaya-pass", "mines"), ("halfaya-pass", "deployment"), ("tutorial", "movement"), ("beda-fomm", "fire")]
POSITIONS += [("random-battle", "set-up"), ("nibeiwa", "phase"), ("gallabat", "set-up"), ("sbiba", "vehicles")]
POSITIONS += [("mediterranean", "staff"), ("first-offensive", "shipping"), ("night-assault", "move")]
POSITIONS += [("high-command/career", "operation"), ("high-command/career", "preparation")]


def typed(orders, chance):
    words = list(chance.choice(orders))
    for _ in range(chance.choice((0, 1, 1, 2))):
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randrange(2)] = chance.choice(
            ([], [chance.choice([*ODD_WORDS, *chance.choice(orders)])])
        )
    line = " ".join([chance.choice(COMMANDS) * (chance.random() < 0.4), *words]).encode()
    return (mutated_bytes(line, chance) if chance.random() < 0.2 and line else line).replace(b"\n", b" ")


@pytest.mark.parametrize("seed", seeds(4, 8, 120))
def test_each_line_gets_one_answer_and_a_refusal_changes_nothing(seed, profile):
    chance, (scenario, phase) = Random(seed), POSITIONS[seed % len(POSITIONS)]
    seat = staff_until(new_game(profile, scenario, seed=seed), phase)
    grammar = seat.ruleset.grammar
    orders = [words for words in offered_orders(grammar, seat.view, SeededDice(seed, "")) if words != ["concede"]]
    orders += [[verb, *orders[0][1:]] for verb in grammar.verbs if verb != "concede"]
    lines, out = [typed(orders, chance) for _ in range(120)], io.StringIO()
    play_in_json(seat, io.BytesIO(b"\n".join(lines) + b"\n"), out)
    objects = [json.loads(line) for line in out.getvalue().splitlines()]
    closings = [at for at, each in enumerate(objects) if each["type"] in ("ask", "end")]
    assert len(closings) == len(lines) + 1 or objects[-1]["type"] == "end"
    for before, after in pairwise(closings):
        if objects[before + 1]["type"] == "refused":
            assert objects[after]["digest"] == objects[before]["digest"]
