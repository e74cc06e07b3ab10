"""The named scenarios and the random battle, against the figures that define them."""

from collections import Counter
from itertools import product

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.validation import Faulty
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
# A place such as 5-9,1 is a run of hexes.
MAPS = {
    "nibeiwa": """town 9,5 10,6; ridge 5,1-2; scrub 4,7-8 7,4; mines 12,3-8 7-11,8 9-11,3;
        objectives 9,5 10,6 11,4""",
    "halfaya-pass": """road 0-1,5 3-14,5; cliff 6,0-3; ridge 5,4 5,6 4,7; wadi 9,7-9; scrub 10,2-3; town 2,5;
        mines 7,4-6 7,8; objectives 5,4 5,6 2,5""",
    "sidi-rezegh": "ridge 5-9,1 5-9,9; town 7,2; wadi 3,7-8 11,2-3; scrub 7,7; objectives 7,2 7,5 7,9",
}
# Base, zone, HQs and air support; then units, by the bound in which they come. For balance, these depart from the
# rules in the AT guns at Nibeiwa and Halfaya, Halfaya's Panzer IIIs, and the British reserves at Sidi Rezegh.
FORCES = {
    "nibeiwa axis": ("east", "7-11,4-7", 1, 0, {0: "4 foot, 2 artillery, 2 at-gun, 2 m11, 1 l3"}),
    "nibeiwa allies": ("west", "0-1,0-10", 2, 1, {0: "3 matilda, 3 motorised, 1 carrier, 1 artillery"}),
    "halfaya-pass axis": (
        *("west", "0-5,0-10", 1, 1),
        {0: "1 88mm, 2 at-gun, 3 foot, 1 artillery", 7: "2 panzer-3, 1 motorcycle"},
    ),
    "halfaya-pass allies": (
        *("east", "13-14,0-10", 2, 1),
        {0: "4 matilda, 4 motorised, 1 carrier, 1 armoured-car, 2 artillery"},
    ),
    "sidi-rezegh axis": (
        *("west", "0-1,0-10", 2, 1),
        {
            0: "2 panzer-3, 1 panzer-2, 1 armoured-car, 1 at-gun",
            3: "1 panzer-3, 1 panzer-4, 1 88mm, 1 half-track, 1 artillery",
        },
    ),
    "sidi-rezegh allies": (
        *("east", "13-14,0-10", 2, 1),
        {0: "3 cruiser, 1 armoured-car, 1 portee, 1 motorised, 1 artillery", 3: "2 cruiser", 6: "2 stuart"},
    ),
}


def cells(*places):
    def run(text):
        return range(int(text.split("-")[0]), int(text.split("-")[-1]) + 1)

    return {at for place in places for at in product(*map(run, place.split(",")))}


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


@pytest.mark.parametrize("name", MAPS)
def test_each_named_scenario_s_map_mines_and_objectives(name):
    battle = opening(name).battle
    found = {kind.name.lower(): {at for at, each in battle.ground.terrain.items() if each is kind} for kind in Terrain}
    found |= {"desert": set(), "mines": set(battle.mines), "objectives": set(battle.plan.objectives)}
    assert set(battle.ground.terrain) == cells("0-14,0-10")
    assert {what: places for what, places in found.items() if places} == {
        what: cells(*places) for what, *places in map(str.split, MAPS[name].split(";"))
    }


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("nibeiwa", ("07:00", 12, "allies", False, 2, 0)),
        ("halfaya-pass", ("06:00", 14, "allies", False, 0, 0)),
        ("sidi-rezegh", ("14:00", 12, "axis", True, 0, 0)),
    ],
)
def test_each_named_scenario_s_clock_attacker_and_surprise(name, terms):
    plan = opening(name).battle.plan
    assert (plan.start, plan.turns, plan.attacker, plan.encounter, plan.axis.surprised, plan.allies.surprised) == terms


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("name", MAPS)
def test_each_named_scenario_s_forces(name, side):
    battle, (base, zone, hqs, air, waves) = opening(name).battle, FORCES[f"{name} {side}"]
    force = battle.plan.force(side)
    assert (force.base, set(force.zone.cells()), force.hqs, force.air) == (base, cells(zone), hqs, air)
    assert Counter((unit.arrives, unit.kind.id) for unit in battle.units.values() if unit.side is side) == {
        (bound, kind): int(number) for bound, text in waves.items() for number, kind in map(str.split, text.split(","))
    }
    # Only the Stuarts do not come by their base edge.
    assert [set(wave.entry.cells()) for wave in force.reserves if wave.entry] == [cells("10-14,10")] * (6 in waves)
    assert all(bool(wave.entry) == ("stuart" in wave.units) for wave in force.reserves)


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


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("matilda = 4", "matlida = 4", "Did you mean 'matilda'"),
        (". . . . . . % . . . . . . . .\n", ". . . . . . % . . . . . . .\n", "has 14 hexes, and most have 15"),
        ("= = #", "= = ?", "The map has a '?' at 2,5"),
        ('"5,4", "5,6"', '"6,0", "5,6"', "6,0 is a cliff"),
        ('"13,0 14,10"', '"13,0 14,3"', "room for 8, not 12"),
        ('"13,0 14,10"', '"13,0 15,10"', "off the map"),
        ('"13,0 14,10"', '"5,0 14,10"', "zones overlap"),
        ('start = "06:00"', 'start = "6am"', "on the hour or the half-hour"),
        ("turn = 7", "turn = 17", "after the last turn"),
        ("foot = 3", "foot = 60", "limit is 60"),
    ],
)
def test_a_fault_in_a_scenario_is_named(tmp_path, old, new, says):
    text = index.find("western-desert/halfaya-pass").path.read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "bad.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(Faulty) as raised:
        load_scenario(str(path))
    assert any(says in str(fault) and fault.line for fault in raised.value.faults)


def test_the_template_checks_clean_and_plays(run):
    run("new post --ruleset western-desert")
    assert "+###+" in run("check post")[1]
    assert run("simulate post --jobs 1")[0] == 0
