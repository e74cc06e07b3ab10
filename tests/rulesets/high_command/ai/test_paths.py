from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.ai.paths import INCH, UNREACHABLE, travel_to_any
from hc_tui.rulesets.high_command.rules.battle import Gap
from hc_tui.sides import Side
from tests.rulesets.high_command.umpire_table import table

START, GOAL = Cell(20, 2), Cell(30, 2)


def inches(case, side=Side.AXIS, goal=GOAL):
    return travel_to_any([goal], side, case.battle)[START] / INCH


def test_in_the_open_it_is_the_distance():
    assert inches(table()) == 10


def test_it_goes_round_enemy_mines_but_not_its_own():
    case = table(allied_mines=["24,0 25,11"])
    assert inches(case) > 40
    assert inches(case, Side.ALLIES) == 10


def test_it_goes_through_a_gap():
    case = table(allied_mines=["24,0 25,11"]).changed(gaps=(Gap(Area.read("24,2 25,2")),))
    assert inches(case) == 10


def test_a_goal_beyond_an_unbroken_cliff_cannot_be_reached():
    assert inches(table(ground={"escarpment": ["25,0 25,23"]})) == UNREACHABLE / INCH


def test_a_goal_in_the_sea_means_the_nearest_shore():
    assert inches(table(ground={"sea": ["0,0 47,0"]}), goal=Cell(20, 0)) == 2
