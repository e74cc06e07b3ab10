"""The map, the order of battle and the quartermaster's figures, line by line."""

import pytest

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.dates import date_of
from hc_tui.rulesets.afrika_korps.rules.items import points_of, tons_of
from hc_tui.sides import Side
from tests.rulesets.afrika_korps.strategic_table import opening, table

COAST = (
    "tripoli el-agheila brega agedabia beda-fomm benghazi barce cyrene derna gazala tobruk bardia sollum halfaya "
    "sidi-barrani matruh fuka daba alamein delta el-adem"
)

AXIS = {
    "el-agheila": "21Pz/5* 7-7-10; 21Pz/104 3-3-10; 21Pz/3 2-2-12; Ariete* 4-5-6; Brescia 2-3-4; Pavia 2-3-4; "
    "Trento 2-3-4; Bologna 2-2-4; Savona 2-2-4",
    3: "15Pz/8* 7-7-10; 15Pz/115 3-3-10; 15Pz/33 2-2-12",
    15: "90Lt/361 3-3-7; Trieste 3-4-6; Sabratha 2-2-4; Fascists 2-3-4",
    21: "90Lt/55 2-2-7; 90Lt/200 2-2-7; 90Lt/580 2-2-12",
    29: "51 Para 4-4-7; 164Div/125 2-2-7; 164Div/382 2-2-7; 164Div/433 2-2-7; Centauro 2-2-4; Pistoia 2-2-4",
    33: "Littorio* 4-5-6; Folgore 1-1-7",
}
ALLIES = {
    "benghazi": "2 Support 1-1-7",
    # The armour starts further forward than the rule text has it, which gives the Axis a chance.
    "agedabia": "2Arm/3* 4-4-7",
    "mechili": "3 Indian Motor 2-2-6",
    "tobruk": "9Aus/20 2-2-6",
    "sollum": "22 Guards 2-2-6",
    "matruh": "7Aus/1; 7Aus/2",
    "alamein": "4Ind/5; 4Ind/7; 4Ind/11; Polish",
    5: "7Arm/4* 4-4-7; 7Arm/7 3-3-7; 7Arm/Support 1-1-7; 4SA Motor; 4Ind/23",
    7: "50Div/69; 50Div/150; 50Div/151; 6SA Motor; 2SA/4; 2SA/6; 2SA/7 1-1-12; 9Aus/18 2-2-6",
    9: "70Div/23; 5Ind/9; 5Ind/10; 5Ind/29",
    15: "1SA/1; 1SA/2; 1SA/3; 1SA/5; 1SA Recce 1-1-12; 1Arm/2* 4-4-7; 1Arm/22* 4-4-7; 1 Armoured* 2-2-7; "
    "32 Armoured* 2-2-7; 201 Guards 2-2-6; 2NZ/4; 2NZ/5; 2NZ/6",
    27: "8Ind/18; 10Ind/21; 10Ind/25; Free French; Jewish",
    33: "10Arm/8* 3-3-7; 10Arm/23* 3-3-7; 9Aus/24 2-2-6; 8Ind/161; 44Div/61; 44Div/132",
    37: "51Div/1; 51Div/2; NZ 2",
}
COSTS = {
    2: "lmg light-mortar",
    3: "hmg mortar",
    4: "infantry-gun heavy-mortar",
    5: "at-gun heavy-at-gun jeep carrier",
    10: "truck",
    15: "half-track portee recce-truck",
    20: "armoured-half-track light-aa",
    25: "armoured-car british-car",
    30: "light-tank stuart field-gun sp-infantry-gun sp-light-aa",
    50: "pz3 pz4 m13 crusader grant sherman sp-field-gun 88mm heavy-aa assault-gun medium-gun",
    75: "matilda",
    1: "man",
}
TONS = {
    0: "lmg hmg mortar",
    2: "man",
    10: "jeep",
    20: "truck half-track at-gun 88mm light-aa heavy-aa field-gun medium-gun",
    25: "armoured-car british-car light-tank pz3 pz4 m13 crusader grant matilda assault-gun",
}


def test_the_fortresses_and_the_bases():
    theatre = opening().campaign.theatre
    assert {key for key, place in theatre.places.items() if place.fortress} == {"benghazi", "tobruk"}
    assert theatre.bases == {"axis": "tripoli", "allies": "delta"}


def test_one_road_joins_the_coast_and_a_bypass_goes_round_tobruk():
    theatre = opening().campaign.theatre
    sets, coast = theatre.sets, {key: theatre.places[key].at for key in COAST.split()}
    bypassing = sets.flooded(sets.bit(coast["tripoli"]), theatre.road & ~sets.bit(coast["tobruk"]), 999)
    assert [key for key, at in coast.items() if not sets.bit(at) & bypassing] == ["tobruk"]
    assert sets.bit(coast["tobruk"]) & theatre.road & sets.grown(bypassing)


@pytest.mark.parametrize(
    ("side", "when", "line"), [(s, *row) for s, rows in (("axis", AXIS), ("allies", ALLIES)) for row in rows.items()]
)
def test_the_order_of_battle(side, when, line):
    campaign, listed = opening().campaign, set()
    for unit in (unit for unit in campaign.units.values() if unit.side == side and unit.fights):
        if (campaign.scenario.formations[unit.id].at or unit.arrives) == when:
            factors = f" {unit.formation.attack}-{unit.formation.defence}-{unit.move}".replace(" 1-1-6", "")
            listed.add(unit.name + "*" * (unit.formation.branch == "armour") + factors)
            assert unit.on_map == isinstance(when, str)
            assert not unit.on_map or hexes.distance(unit.at, campaign.theatre.places[when].at) <= 1
    assert listed == set(line.split("; "))


def test_the_start():
    case = opening()
    fighting = [unit for unit in case.campaign.units.values() if unit.fights and unit.status != "absent"]
    assert len(fighting) == sum(line.count(";") + 1 for line in (*AXIS.values(), *ALLIES.values()))
    assert (case.days("axis"), case.days("allies")) == ({"2,23": 60}, {"31,8": 60})
    assert (case.unit("rommel").at, case.unit("rommel").move) == (Cell(2, 23), 12)
    assert case.depot("axis").points == {"home": 30_000, "local": 5_000}
    assert case.depot("allies").points == {"home": 25_000, "local": 15_000}
    assert (case.campaign.turns, case.decider, case.campaign.phase) == (38, Side.AXIS, "shipping")
    assert [date_of(turn, case.campaign.plan.start) for turn in (1, 38)] == ["early Apr 41", "late Oct 42"]


@pytest.mark.parametrize(("measure", "figures"), [(points_of, COSTS), (tons_of, TONS)])
def test_the_cost_and_the_weight_of_each_item(measure, figures):
    wanted = {item: figure for figure, items in figures.items() for item in items.split()}
    assert {item: measure({item: 1}, opening().campaign.scenario.stands) for item in wanted} == wanted


@pytest.mark.parametrize(
    ("unit", "factors"),
    [("21pz-5 60%", (4, 4)), ("21pz-5 80%", (6, 6)), ("ariete 50%", (2, 3)), ("folgore 30%", (1, 1))],
)
def test_factors_follow_the_points_that_survive_to_the_nearest_and_never_below_one(unit, factors):
    name, strength = unit.split()
    unit = table([f"{name} 20,20 {strength}"], []).unit(name)
    assert (unit.attack, unit.defence) == factors
