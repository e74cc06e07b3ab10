"""Measuring and drawing lines on a grid of characters one inch wide and two tall."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hc_tui.geometry.grid import Area, Cell, around, bearing, distance, line, squared, within

quick = settings(max_examples=100, derandomize=True, database=None, deadline=None)
cells = st.builds(Cell, st.integers(0, 59), st.integers(0, 35))
ORIGIN = Cell(0, 0)


def crosses(start, end, cell):
    """Whether some length of the segment lies inside the cell's rectangle, by clipping it exactly."""
    enter, leave = Fraction(0), Fraction(1)
    for origin, goal, centre in zip(start, end, cell, strict=True):
        if origin == goal:
            if origin != centre:
                return False
            continue
        near, far = sorted(Fraction(2 * (centre - origin) + side, 2 * (goal - origin)) for side in (-1, 1))
        enter, leave = max(enter, near), min(leave, far)
    return enter < leave


@pytest.mark.parametrize(
    ("inches", "limit", "columns", "rows"),
    [(3, 9, 3, 1), (4, 16, 4, 2), (6, 36, 6, 3), (9, 81, 9, 4), (12, 144, 12, 6), (18, 324, 18, 9), (24, 576, 24, 12)],
)
def test_each_printed_distance_reaches_so_many_columns_and_rows(inches, limit, columns, rows):
    reach = set(around(ORIGIN, inches))
    assert reach == {(x, y) for x in range(-30, 31) for y in range(-15, 16) if x * x + 4 * y * y <= limit}
    assert (max(x for x, _ in reach), max(y for _, y in reach)) == (columns, rows)
    assert within(ORIGIN, Cell(columns, 0), inches)
    assert not within(ORIGIN, Cell(columns, 1), inches)


def test_cells_around_a_place_come_nearest_first():
    reaches = [squared(Cell(5, 5), cell) for cell in around(Cell(5, 5), 9)]
    assert reaches == sorted(reaches)


@quick
@given(cells, cells)
def test_a_distance_is_the_shortest_range_that_reaches_from_either_end(a, b):
    inches = distance(a, b)
    assert inches == distance(b, a)
    assert within(a, b, inches)
    assert a == b or not within(a, b, inches - 1)


@quick
@given(cells, cells)
def test_a_line_is_the_same_from_both_ends(a, b):
    assert [a, *line(a, b)] == [b, *line(b, a)][::-1]


@settings(quick, max_examples=40)
@given(cells, cells)
def test_a_line_passes_through_exactly_the_characters_that_it_crosses(a, b):
    assert {a, *line(a, b)} == {cell for cell in Area.between(a, b).cells() if crosses(a, b, cell)}


def test_a_line_through_a_corner_enters_neither_neighbour():
    assert line(ORIGIN, Cell(2, 2)) == [(1, 1), (2, 2)]
    assert line(ORIGIN, Cell(2, 1)) == [(1, 0), (1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("to", "point"), [((0, -3), "north"), ((9, 1), "east"), ((4, 2), "south-east"), ((-4, -2), "north-west")]
)
def test_a_bearing_allows_for_the_height_of_a_row(to, point):
    assert bearing(ORIGIN, Cell(*to)) == point


@quick
@given(cells, cells)
def test_cells_and_areas_read_back_from_their_spelling(a, b):
    assert Cell.read(str(a)) == a
    assert Area.read(f"{a} {b}") == Area.read(str(Area.between(b, a)))


@pytest.mark.parametrize("text", ["", "4", "4,", "4,5,6", "-1,2", "4 5", "a,b", "1.5,2", "\u0664,5", "99999,1"])
def test_anything_but_two_small_whole_numbers_is_not_a_place(text):
    with pytest.raises(ValueError, match="such as 24,9"):
        Cell.read(text)


def test_an_area_includes_its_edges():
    area = Area.read("2,1 4,2")
    assert (area.width, area.height) == (3, 2)
    assert list(area.cells()) == [cell for cell in area.grown(1, 1).cells() if area.holds(cell)]
    assert len(list(area.cells())) == 6
