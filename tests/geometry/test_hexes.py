from itertools import product

import pytest

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction

CELLS = [Cell(x, y) for x, y in product(range(7), range(6))]


def test_odd_rows_are_shifted_east():
    assert hexes.neighbours(Cell(3, 2)) == ((4, 2), (3, 3), (2, 3), (2, 2), (2, 1), (3, 1))
    assert hexes.neighbours(Cell(3, 3)) == ((4, 3), (4, 4), (3, 4), (2, 3), (3, 2), (4, 2))


def test_distance_is_the_fewest_steps():
    for start in CELLS[::5]:
        reached, ring = {start: 0}, {start}
        for steps in range(1, 12):
            ring = {near for at in ring for near in hexes.neighbours(at)} - reached.keys()
            reached |= dict.fromkeys(ring, steps)
        assert all(hexes.distance(start, at) == reached[at] for at in CELLS)


def test_a_line_steps_from_hex_to_hex_and_is_the_same_either_way():
    for a, b in product(CELLS, CELLS):
        line = hexes.between(a, b)
        assert [set(pair) for pair in line] == [set(pair) for pair in hexes.between(b, a)[::-1]]
        for step, pair in enumerate(line, 1):
            assert {(hexes.distance(a, at), hexes.distance(at, b)) for at in pair} == {(step, len(line) + 1 - step)}


def test_a_line_along_a_side_names_both_hexes():
    assert set(*hexes.between(Cell(3, 2), Cell(3, 4))) == {(2, 3), (3, 3)}
    assert hexes.between(Cell(3, 2), Cell(5, 2)) == [((4, 2), (4, 2))]


@pytest.mark.parametrize(("other", "ahead"), [((3, 3), True), ((3, 4), True), ((3, 0), True), ((2, 3), False)])
def test_the_dividing_line_counts_as_ahead(other, ahead):
    assert hexes.is_ahead(Cell(3, 2), Direction.EAST, Cell(*other)) is ahead
