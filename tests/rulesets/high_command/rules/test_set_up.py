"""The table of a card battle, and putting mines, troops and trenches on it."""

from collections import Counter

import pytest

from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.rules import deployment
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.sides import Side
from tests.rulesets.high_command.umpire_table import allowed, deployed, opening, play, refused, set_up


def dealt(**options):
    """15th and 21st Panzer, 90th Light and Ariete against 1st Army Tank, 7th and 1st Armoured and 50th Infantry."""
    return play(opening("card-battle", deck=5, **options), "choose ariete", "choose 1tank", dice=[1] * 6)


def allied_deployment(**options):
    return play(dealt(**options), "end", "end")


def italian_deployment():
    return play(deployed(allied_deployment()), "end")


def dumps(case, side):
    return [str(base.at) for base in case.battle.on_table(Side(side)) if base.kind.is_supply]


def features(case):
    """The table's patches of terrain, each as its kind and the rectangle around it."""
    ground = case.battle.table.terrain
    for at, kind in ground.items():
        if kind is not Terrain.DESERT and kind not in (ground.get(at.shifted(-1)), ground.get(at.shifted(0, -1))):
            corner = at
            while ground.get(corner.shifted(1)) is kind:
                corner = corner.shifted(1)
            while ground.get(corner.shifted(0, 1)) is kind:
                corner = corner.shifted(0, 1)
            yield kind, Area.between(at, corner)


@pytest.mark.parametrize(("depth", "rows"), [(120, 24), (150, 30), (180, 36)])
def test_the_table_is_120_cm_wide_and_deepens_southward(depth, rows):
    battle = allied_deployment(table_depth=depth)
    assert (battle.battle.table.area.width, battle.battle.table.area.height) == (48, rows)
    assert allowed(battle, f"place 7arm-hq 30,{rows - 1}")
    assert not allowed(battle, f"place 7arm-hq 30,{rows}")


@pytest.mark.parametrize(("depth", "rows"), [(120, [3, 9, 15]), (150, [3, 9, 15]), (180, [3, 9, 15, 27])])
def test_a_supply_base_stands_in_the_middle_of_each_supply_zone(depth, rows):
    battle = dealt(table_depth=depth)
    assert dumps(battle, "axis") == [f"5,{row}" for row in rows]
    assert dumps(battle, "allies") == [f"41,{row}" for row in rows]


@pytest.mark.parametrize("seed", range(12))
def test_two_to_four_features_of_standard_size_are_shared_equally_and_avoid_the_supply_bases(seed):
    battle = opening("card-battle", seed, table_depth=180)
    found = list(features(battle))
    assert 2 <= len(found) <= 4
    assert {(area.width, area.height) for _, area in found} == {(6, 2)}
    assert {kind for kind, _ in found} <= {Terrain.HILL, Terrain.WOOD, Terrain.VILLAGE}
    west, east = (Counter(kind for kind, area in found for at in area.cells() if at.x // 24 == half) for half in (0, 1))
    assert west == east
    assert not any(area.holds(Cell(x, y)) for _, area in found for x in (5, 6, 41, 42) for y in (3, 9, 15, 27))


def test_the_seed_decides_the_terrain():
    tables = [opening("card-battle", seed).battle.table for seed in (1, 1, 2)]
    assert tables[0] == tables[1] != tables[2]


def test_set_up_goes_allied_mines_axis_mines_allied_troops_italians_and_germans():
    battle, steps = dealt(), []
    for _ in range(5):
        steps.append(battle.decision.phase)
        battle = play(deployed(battle) if battle.stage[2] == "deployment" else battle, "end")
    assert steps == ["Allied mines", "Axis mines", "Allied deployment", "Italian deployment", "German deployment"]
    assert battle.stage == (1, "axis", "movement")


def test_germans_wait_until_the_italians_are_down():
    battle = italian_deployment()
    assert refused(battle, "place 15pz-hq 10,20") == Rule.SET_UP
    assert allowed(battle, "place ariete-hq 10,20")


def test_troops_start_in_their_own_half_at_least_15_cm_from_the_centre_line():
    allies, axis = allied_deployment(), italian_deployment()
    assert allowed(allies, "place 7arm-hq 30,20")
    assert allowed(allies, "place 7arm-hq 46,20")
    assert allowed(axis, "place ariete-hq 16,20")
    assert allowed(axis, "place ariete-hq 0,20")
    assert refused(allies, "place 7arm-hq 29,20") == Rule.SET_UP
    assert refused(allies, "place 7arm-hq 47,20") == Rule.SET_UP
    assert refused(axis, "place ariete-hq 17,20") == Rule.SET_UP


def test_every_base_starts_on_the_table():
    assert refused(play(allied_deployment(), "place 7arm-hq 30,20"), "end") == Rule.SET_UP


def test_troops_need_not_start_near_their_hq():
    battle = play(deployed(allied_deployment()), "place 7arm-hq 46,23")
    assert allowed(battle, "end")


def test_a_base_is_not_set_up_on_another_or_on_a_supply_base():
    battle = play(allied_deployment(), "place 7arm-hq 32,20")
    assert [allowed(battle, f"place 7arm-t1 {x},20") for x in range(30, 35)] == [True, False, False, False, True]
    assert not allowed(battle, "place 7arm-t1 42,9")


def test_supply_bases_stay_where_the_map_puts_them():
    assert refused(allied_deployment(), "place allies-s1 46,23") == Rule.SUPPLY_BASES


def test_both_players_see_every_base_mine_and_trench():
    battle = play(dealt(), "mine 24,0 24,11", "end", "end", "place 7arm-m1 30,2", "dig 7arm-m1")
    assert battle.view("axis").battle == battle.view("allies").battle == battle.battle


def test_each_side_lays_up_to_60_cm_of_mines():
    battle = play(dealt(), "mine 24,0 24,11")
    assert battle.battle.minefields[0].area == Area.read("24,0 25,11")
    assert refused(battle, "mine 28,0 28,1") == Rule.MINEFIELDS
    assert len(play(battle, "end", "mine 22,0 22,11").battle.minefields) == 2


def test_belts_that_run_either_way_share_the_allowance():
    battle = play(dealt(), "mine 24,0 35,0", "mine 24,2 24,5")
    assert allowed(battle, "mine 24,8 27,8")
    assert not allowed(battle, "mine 24,8 28,8")
    assert not allowed(battle, "mine 24,8 24,10")


@pytest.mark.parametrize("belt", ["23,0 23,5", "35,0 35,5", "24,8 24,12", "24,14 30,14", "33,3 36,3"])
def test_allied_mines_go_only_in_the_allied_defences_zones(belt):
    assert refused(dealt(), f"mine {belt}") == Rule.MINEFIELDS


@pytest.mark.parametrize(("belt", "legal"), [("12,0 12,5", True), ("11,0 11,5", False), ("23,0 23,5", False)])
def test_axis_mines_go_only_in_the_axis_defences_zones(belt, legal):
    assert allowed(play(dealt(), "end"), f"mine {belt}") == legal


@pytest.mark.parametrize("belt", ["24,0 24,0", "24,0 26,0", "24,0 27,3"])
def test_a_belt_is_straight_and_at_least_10_cm_long(belt):
    assert refused(dealt(), f"mine {belt}") == Rule.MINEFIELDS


def test_mines_are_not_laid_on_mines():
    assert refused(play(dealt(), "mine 24,0 24,3"), "mine 25,2 30,2") == Rule.MINEFIELDS


def test_lifting_a_belt_gives_its_length_back():
    battle = play(dealt(), "mine 24,0 24,11", "lift 25,6")
    assert allowed(battle, "mine 30,0 30,11")


def test_the_enemys_mines_cannot_be_lifted():
    assert refused(play(dealt(), "mine 24,0 24,11", "end"), "lift 24,6") == Rule.MINEFIELDS


def test_a_card_battle_has_no_blocks_of_mines():
    assert refused(dealt(), "block 24,0") == Rule.MINEFIELDS


@pytest.mark.parametrize(("at", "legal"), [("30,0", True), ("34,11", True), ("35,11", False), ("30,12", False)])
def test_trenches_go_only_in_the_defences_zones(at, legal):
    assert allowed(play(allied_deployment(), f"place 7arm-m1 {at}"), "dig 7arm-m1") == legal


def test_each_side_digs_in_up_to_sixteen_bases():
    def dig_sixteen(battle, left):
        bases = [base.id for base in deployment.deploying(battle.battle)][:17]
        for number, base in enumerate(bases):
            battle = play(battle, f"place {base} {left + 2 * (number % 3)},{1 + number // 3}")
        battle = play(battle, *(f"dig {base}" for base in bases[:16]))
        assert refused(battle, f"dig {bases[16]}") == Rule.DUG_IN
        assert allowed(play(battle, f"dig {bases[0]}"), f"dig {bases[16]}")
        return play(deployed(battle), "end")

    germans = play(deployed(dig_sixteen(allied_deployment(), 30)), "end")
    trenches = dig_sixteen(germans, 12).battle.trenches
    assert Counter(trench.side for trench in trenches) == {Side.AXIS: 16, Side.ALLIES: 16}


def test_a_trench_goes_with_a_base_that_is_set_up_again_unless_it_leaves_the_defences():
    battle = play(allied_deployment(), "place 7arm-m1 30,0", "dig 7arm-m1", "place 7arm-m1 32,4")
    assert [str(trench.at) for trench in battle.battle.trenches] == ["32,4"]
    assert play(battle, "place 7arm-m1 32,20").battle.trenches == ()


def test_a_formation_without_an_hq_must_be_attached_whole_to_a_friendly_hq():
    battle = allied_deployment()
    for number, base in enumerate(deployment.deploying(battle.battle)):
        battle = play(battle, f"place {base.id} {30 + 2 * (number % 5)},{16 + number // 5}")
    assert refused(battle, "end") == Rule.ATTACHMENT
    after = play(battle, "attach 1tank-t2 50inf-hq")
    assert {after.battle.hq_of(after.base(f"1tank-t{number}")).id for number in (1, 2, 3)} == {"50inf-hq"}
    assert allowed(after, "end")


@pytest.mark.parametrize("order", ["attach 7arm-t1 50inf-hq", "attach 1tank-t1 7arm-m1", "attach 1tank-t1 15pz-hq"])
def test_only_a_formation_without_an_hq_is_attached_and_only_to_a_friendly_hq(order):
    assert not allowed(allied_deployment(), order)


def test_british_tanks_may_be_any_mix_of_cruisers_and_infantry_tanks():
    after = play(allied_deployment(), "exchange 7arm-t1", "exchange 1tank-t1")
    kinds = [after.base(tank).kind.id for tank in ("7arm-t1", "7arm-t2", "1tank-t1", "1tank-t2")]
    assert kinds == ["infantry-tank", "cruiser-tank", "cruiser-tank", "infantry-tank"]


def test_nothing_but_a_british_tank_is_exchanged():
    assert refused(allied_deployment(), "exchange 7arm-m1") == Rule.TANK_MIX
    assert refused(italian_deployment(), "exchange ariete-t1") == Rule.TANK_MIX


@pytest.mark.parametrize("order", ["dig 15pz-m1", "mine 22,0 22,5", "place 15pz-m1 10,20", "attach 15pz-m1 21pz-hq"])
def test_the_set_up_is_closed_once_play_begins(order):
    assert refused(set_up(dealt()), order) == Rule.TURN_SEQUENCE
