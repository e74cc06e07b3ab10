"""The veteran's cards, mines and deployment."""

import pytest

from hc_tui.engine.orders import End, Place
from hc_tui.rulesets.high_command.rules import headquarters, mines
from hc_tui.rulesets.high_command.rules.mines import LayBelt
from hc_tui.rulesets.high_command.rules.table import wholly_in
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.sides import Side
from tests.rulesets.high_command.ai.veteran_table import advice, handed_over, in_phase
from tests.rulesets.high_command.umpire_table import opening, play, table


def ready(scenario, **options):
    return handed_over(opening(scenario, **options), until=in_phase("movement")).battle


def test_it_picks_a_panzer_division():
    case = opening("card-battle", deck=5)
    (choice,) = advice(case)
    assert choice.card in ("15pz", "21pz")


def test_it_lays_one_belt_within_range_of_its_front_line():
    case = table(phase="mines", mover="allies")
    belt, end = advice(case)
    assert end == End()
    assert str(mines.belt(case.battle, belt)) == "27,0 28,11"


def test_it_lays_what_is_left_around_the_players_mines():
    case = play(table(phase="mines", mover="allies"), "mine 27,4 27,6")
    after = handed_over(case)
    assert after.battle.minefields[0] == case.battle.minefields[0]
    assert sum(mines.belt_length(field.area) for field in after.battle.minefields) == 24


def test_with_no_mines_left_it_only_ends_the_step():
    case = play(table(phase="mines", mover="allies"), "mine 24,0 24,11")
    assert not any(isinstance(order, LayBelt) for order in advice(case))


def test_each_objective_gets_a_block_of_mines_in_front_and_a_garrison():
    battle = ready("halfaya-pass")
    for area in battle.plan.victory.areas.values():
        assert any(field.area.top == area.top and field.area.left > area.right for field in battle.minefields)
        assert any(wholly_in(area, base.at) and not base.kind.is_hq for base in battle.troops(Side.AXIS))


@pytest.mark.parametrize(
    ("scenario", "options"),
    [("beda-fomm", {}), ("halfaya-pass", {})]
    + [("card-battle", {"deck": deck, "hand": "long"}) for deck in range(1, 8)]
    + [("card-battle", {"deck": 6, "table_depth": 180})],
)
def test_every_base_starts_attached_and_in_command(scenario, options):
    assert headquarters.out_of_command(ready(scenario, **options)) == ()


def test_recon_leads_and_the_hq_and_artillery_bring_up_the_rear():
    battle = ready("card-battle", deck=5)
    division = battle.division(battle.troops(Side.AXIS)[0].division)

    def columns(*arms):
        return [base.at.x for base in division if base.kind.arm in arms]

    assert min(columns(Arm.RECON)) > max(columns(Arm.INFANTRY, Arm.TANK))
    assert min(columns(Arm.INFANTRY, Arm.TANK)) > max(columns(Arm.HQ, Arm.ARTILLERY))


def test_it_digs_in_only_those_who_gain_by_it():
    battle = ready("card-battle", deck=1)
    entrenched = [base for base in battle.bases.values() if base.at in battle.trench_owners]
    assert {base.side for base in entrenched} == set(Side)
    assert all(base.kind.digs_in for base in entrenched)


def test_it_forms_a_division_round_the_hq_that_the_player_has_placed():
    case = play(opening("beda-fomm"), "place combe-hq 55,1")
    orders = advice(case)
    assert orders[-1] == End()
    assert "combe-hq" not in [order.unit for order in orders if isinstance(order, Place)]
    assert headquarters.out_of_command(handed_over(case).battle) == ()
