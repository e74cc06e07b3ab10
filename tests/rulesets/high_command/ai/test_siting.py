from copy import copy

import pytest
from attrs import evolve

from hc_tui.engine.orders import Place
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL
from hc_tui.rulesets.high_command.ai.siting import best_deployment
from hc_tui.rulesets.high_command.rules import deployment
from hc_tui.sides import Side
from tests.games import shipped_scenario
from tests.rulesets.high_command.umpire_table import table

TIGERS = ["hq 0,0 waiting", *["tiger 0,0 waiting"] * 4]
GERMANS_SET_UP = 4


@pytest.mark.parametrize("row", [2, 22])
def test_with_little_time_the_marshal_sets_up_opposite_unguarded_supply_bases(row):
    allies = ["foot 46,12", *(f"supply-base {column},{row}" for column in (30, 32, 34))]
    battle = table(TIGERS, allies, phase="deployment", turn_limit=3).changed(step=GERMANS_SET_UP).battle
    orders = best_deployment(battle, evolve(MARSHAL, shifts=(-12, 12)))
    assert [abs(order.to.y - row) < 8 for order in orders if isinstance(order, Place)] == [True] * len(TIGERS)


def test_the_marshal_sets_up_the_first_part_of_its_line_where_the_veteran_would():
    play = Play.opening(shipped_scenario("card-battle"), {"deck": "4"}, 700_010)
    while (battle := play.position.state.battle).phase != "deployment" or battle.mover is not Side.AXIS:
        play.advise("veteran")
    assert len(deployment.deploying(battle)) < sum(bool(base.formation) for base in battle.bases_of(Side.AXIS))
    by_marshal, by_veteran = (copy(play) for _ in range(2))
    by_marshal.advise("marshal")
    by_veteran.advise("veteran")
    assert by_marshal.position.state == by_veteran.position.state
