"""What a briefing says of the armies is true of their cards."""

import pytest
from attrs import evolve

from hc_tui.display.scene import Viewer
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from tests.games import shipped, shipped_scenario
from tests.rulesets.high_command.umpire_table import opening

AXIS, ALLIES = Side.AXIS, Side.ALLIES


def told(scenario):
    return " ".join([scenario.summary, scenario.briefing, *(theatre.briefing for theatre in scenario.theatres)])


def cards(scenario, side):
    """For each formation, the kind of each of its bases."""
    dealt = [card for theatre in scenario.theatres for card in theatre.deck(side).cards]
    return [
        [scenario.units[kind] for kind, count in scenario.strength(card).items() for _ in range(count)]
        for card in (*scenario.battle.army(side).formations, *dealt)
    ]


def bases(scenario, side, arm=None):
    return [kind for card in cards(scenario, side) for kind in card if arm in (None, kind.arm)]


def ids(scenario, side, arm):
    return {kind.id for kind in bases(scenario, side, arm)}


@pytest.mark.parametrize("name", [*shipped("high-command"), "high-command/tutorial"])
def test_no_side_is_said_to_have_the_only_tanks_when_both_have_some(name):
    scenario = shipped_scenario(name).scenario
    both_have_tanks = all(bases(scenario, side, Arm.TANK) for side in Side)
    assert not (both_have_tanks and any(claim in told(scenario) for claim in ("only tanks", "no tanks")))


def test_the_italian_offensive():
    scenario = shipped_scenario("italian-offensive").scenario
    assert "no Italian infantry division has a tank" in told(scenario)
    on_foot = [card for card in cards(scenario, AXIS) if any(kind.id == "italian-foot" for kind in card)]
    assert [sum(kind.is_tank for kind in card) for card in on_foot] == [0] * 7
    assert "every man of theirs rides" in told(scenario)
    assert ids(scenario, ALLIES, Arm.INFANTRY) == {"motorised"}


def test_beda_fomm():
    scenario = shipped_scenario("high-command/beda-fomm").scenario
    assert "some of the Foot must get there too" in told(scenario)
    assert sum(kind.arm is not Arm.INFANTRY for kind in bases(scenario, AXIS)) < scenario.battle.victory.bases
    assert "Your tanks are the better" in told(scenario)
    saves = {side: [kind.save for kind in bases(scenario, side, Arm.TANK)] for side in Side}
    assert max(saves[ALLIES]) < min(saves[AXIS])


def test_halfaya_pass():
    scenario = shipped_scenario("high-command/halfaya-pass").scenario
    assert "You are outnumbered" in told(scenario)
    assert len(bases(scenario, AXIS)) < len(bases(scenario, ALLIES))
    assert "a Matilda has no save against the 88 or the anti-tank gun" in told(scenario)
    assert [gun.pierces(scenario.units["infantry-tank"]) for gun in bases(scenario, AXIS, Arm.GUN)] == [True, True]


def briefed(allied_manner, viewer):
    case = opening("tutorial")
    scenario = case.battle.scenario
    plan = evolve(scenario.battle, allies=evolve(scenario.battle.allies, manner=allied_manner))
    view = case.changed(scenario=evolve(scenario, battle=plan)).view(viewer.side)
    return " ".join(row.text for sheet in RULESET.presenter.briefing(view, viewer) for row in sheet.rows)


@pytest.mark.parametrize("manner", Manner)
def test_the_enemys_manner_is_named(manner):
    assert f"{manner}: expect him" in briefed(manner, Viewer(AXIS, {AXIS: "Ann"}))


@pytest.mark.parametrize(
    ("manner", "viewer"),
    [
        (None, Viewer(AXIS)),
        (Manner.BOLD, Viewer(ALLIES)),
        (Manner.BOLD, Viewer(AXIS, is_hot_seat=True)),
        (Manner.BOLD, Viewer(AXIS, {AXIS: "Ann", ALLIES: "Bob"})),
    ],
    ids=["none", "his own", "hot seat", "hosted"],
)
def test_only_the_computer_is_said_to_have_a_manner(manner, viewer):
    assert "commander is" not in briefed(manner, viewer)
