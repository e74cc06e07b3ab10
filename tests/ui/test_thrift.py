"""Fewer bytes must draw the same picture."""

import random

import pyte
import pytest

from hc_tui.ui.thrift import thrifty

COLOURS = [["38;5;4", "38;5;231", "38;2;1;4;7", "31", "97", "39", ""], ["48;5;1", "48;5;180", "44", "107", "49", ""]]


def drawn(output):
    pyte.Stream(screen := pyte.Screen(40, 5)).feed(output + "end")
    return [[screen.buffer[y][x] for x in range(40)] for y in range(5)]


@pytest.mark.parametrize("seed", range(20))
def test_any_runs_of_styled_text_look_the_same_in_fewer_bytes(seed):
    chance, output = random.Random(seed), ""
    for _ in range(40):
        style = [*chance.sample("13479", chance.randrange(3)), *map(chance.choice, COLOURS)]
        output += f"\x1b[{chance.randint(1, 5)};{chance.randint(1, 30)}H" if chance.random() < 0.3 else ""
        output += f"\x1b[{';'.join(filter(None, style))}m{chance.choice(['T1', ' ', 'a;m'])}\x1b[0m"
    assert drawn(thrifty(output)) == drawn(output)
    assert len(thrifty(output)) < len(output)


def test_only_what_changes_is_sent():
    output = "\x1b[1;38;5;9;48;5;2ma\x1b[0m\x1b[2;1H\x1b[38;5;9;48;5;2mb\x1b[0m\x1b[?25l"
    assert thrifty(output) == "\x1b[1;38;5;9;48;5;2ma\x1b[2;1H\x1b[22mb\x1b[m\x1b[?25l"
