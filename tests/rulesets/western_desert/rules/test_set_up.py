"""The table of units, setting up, and the random battle."""

from collections import Counter

import pytest

from hc_tui.engine.dice import ScriptedDice
from hc_tui.match.play import Play
from hc_tui.rulesets.western_desert.rules.ground import Terrain
from hc_tui.rulesets.western_desert.rules.random_battle import rolled_plan
from hc_tui.sides import Side
from tests.games import shipped_scenario
from tests.rulesets.western_desert.hex_table import Case

UNITS = """
foot 1 7/10 1 L; motorised 1 8/10 1/3 L; half-track 1 9/10 3 L; motorcycle 1 7/9 4 L; carrier 1 8/10 3 L;
at-gun 3 8/10 1/3 -; portee 3 8/10 3 -; 88mm 5 8/9 1/2 -; artillery 8 8/10 1/2 -; sp-gun 3 8/9 2 -;
armoured-car 2 8 4 TL; l3 1 7 3 L; mk6 2 8 3 TL; panzer-2 2 8 3 TL; m11 2 8 2 -; m13 2 9 2 T; cruiser 2 9 4 T;
stuart 2 9 4 T; matilda 2 12 1/2 T; panzer-3 3 10 3 T; panzer-4 3 9 3 T
"""


def opening(name, seed=1, **options):
    return Case(Play.opening(shipped_scenario(f"western-desert/{name}"), options, seed).position.state)


def test_the_table_of_units():
    def line(kind):
        pairs = ((kind.defence, kind.defence_in_cover), (kind.move, kind.group_move))
        figures = ["/".join(str(figure) for figure in pair if figure) for pair in pairs]
        return [kind.id, str(kind.range), *figures, "T" * kind.turret + "L" * kind.light or "-"]

    kinds = shipped_scenario("western-desert/nibeiwa").scenario.units.values()
    assert [line(kind) for kind in kinds] == [row.split() for row in UNITS.split(";")]
    assert {kind.id for kind in kinds if kind.recon} == {"armoured-car", "motorcycle", "carrier"}
    assert {kind.id for kind in kinds if not kind.is_hard} == {row.split()[0] for row in UNITS.split(";")[:10]}


def test_the_defender_sets_up_first_dug_in_and_unseen_and_the_attacker_moves_first():
    case = opening("nibeiwa")
    assert case.battle.decider == "axis"
    assert all(unit.dug_in is not unit.kind.is_hard for unit in case.battle.on_map(Side.AXIS))
    assert case.refusal("place x1 6,5") == "set-up"
    case = case.play("end")
    assert case.view().battle.on_map(Side.AXIS) == []
    battle = case.play("end").battle
    assert (battle.decider, battle.time, battle.holders) == ("allies", "07:00", ("axis",) * 3)


@pytest.mark.parametrize(
    ("engagement", "attackers", "defenders", "mines"),
    [("flank", (6, 6), (9, 0), 4), ("encounter", (4, 8), (4, 8), 0), ("frontal", (12, 0), (6, 3), 4)],
)
@pytest.mark.parametrize("seed", range(6))
def test_each_engagement_has_its_forces_its_ground_and_its_objectives(engagement, attackers, defenders, mines, seed):
    battle = opening("random-battle", seed, engagement=engagement).battle
    plan, terrain = battle.plan, battle.ground.terrain
    for side, expected in ((plan.attacker, attackers), (plan.attacker.enemy, defenders)):
        assert (len(battle.on_map(side)), len(battle.in_reserve(side))) == expected
        assert sum(unit.hq for unit in battle.on_map(side)) == 2
        assert {unit.arrives for unit in battle.in_reserve(side)} <= {3}
    assert (len(battle.mines), plan.turns, "06:00" <= plan.start <= "16:00") == (mines, 14, True)
    hexes = Counter(terrain.values())
    assert hexes[Terrain.TOWN] == 1
    assert all(2 * n <= hexes[kind] <= 3 * n for kind, n in ((Terrain.RIDGE, 3), (Terrain.WADI, 2), (Terrain.SCRUB, 4)))
    columns = range(6, 9) if plan.encounter else range(7) if plan.attacker is Side.ALLIES else range(8, 15)
    assert 1 <= len(plan.objectives) <= 3
    assert all(terrain[at] is not Terrain.DESERT and at.x in columns for at in plan.objectives)


def test_one_die_gives_a_flank_attack_on_1_an_encounter_on_2_or_3_and_otherwise_a_frontal_one():
    def kind(die):
        dice = ScriptedDice([die, *[1] * 60])
        plan = rolled_plan(shipped_scenario("western-desert/random-battle").scenario.random, "dice", dice)
        return "encounter" if plan.encounter else "flank" if plan.force(plan.attacker).flanks else "frontal"

    assert [kind(die) for die in range(1, 7)] == ["flank", *["encounter"] * 2, *["frontal"] * 3]


def test_a_force_is_picked_within_its_limits():
    case = next(each for seed in range(9) if (each := opening("random-battle", seed)).battle.decider == "axis")
    case = case.play("exchange x1 foot", "exchange x2 artillery", "exchange x3 sp-gun")
    assert {case.refusal(f"exchange x1 {kind}") for kind in ("88mm", "artillery", "matilda")} == {"random-battle"}
    case = case.play(
        *(
            f"exchange {unit.id} foot"
            for unit in case.battle.units.values()
            if unit.side == "axis" and unit.kind.id != "foot"
        )
    )
    assert case.play(*(f"exchange x{n} l3" for n in range(1, 6))).refusal("exchange x6 l3") == "random-battle"
    assert opening("nibeiwa").refusal("exchange x1 88mm") == "random-battle"


def test_a_flank_attack_chooses_its_edge_in_secret():
    case = opening("random-battle", engagement="flank").play("end")
    attacker, north = case.battle.decider, case.play("flank north")
    assert north.view(attacker.enemy) == case.view(attacker.enemy)
    later = north.play(*["end"] * 5)
    assert {at.split(",")[1] for at in later.words(f"enter {later.battle.in_reserve(attacker)[0].id}")} >= {"0"}
    assert "7,10" not in later.words(f"enter {later.battle.in_reserve(attacker)[0].id}")
