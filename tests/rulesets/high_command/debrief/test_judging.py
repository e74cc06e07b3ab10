"""Positions put to the debrief, a phase at a time."""

import pytest
from attrs import evolve

from hc_tui.engine.debrief import Evidence, Finding, Topic
from hc_tui.engine.measures import inches
from hc_tui.engine.serialization import converter, structured
from hc_tui.rulesets.high_command.debrief.answers import answer
from hc_tui.rulesets.high_command.debrief.estimate import estimate
from hc_tui.rulesets.high_command.debrief.services import services
from hc_tui.sides import Side
from tests.rulesets.high_command.mission_table import goal, mission, on
from tests.rulesets.high_command.umpire_table import play, table

TANKS = ["hq 8,8", "german-tank 12,5", "german-tank 12,7", "german-tank 12,9"]
FOOT = ["hq 30,8", "foot 17,5", "foot 17,7", "foot 17,9"]


def judged(case, *orders, dice=(), side=Side.AXIS):
    """Only the last order but one may roll, or else the last."""
    *first, last = orders
    closing = play(case, *first, dice=dice if last == "end" and first else ())
    after = play(closing, last, seed=1) if last == "end" else play(closing, last, dice=dice)
    events = (*closing.events, *after.events)
    return answer(Evidence(Topic.PHASE, side, case.game, closing.game, orders, events))


def test_the_dice_are_worth_nothing_on_average():
    """A tank hits on a 5 or 6, and Foot saves on a 6: ten throws in thirty-six tell."""
    case = table(TANKS, FOOT)
    kill, saved, miss = (judged(case, "fire german-tank foot", dice=dice).figure for dice in ([5, 1], [5, 6], [1]))
    assert kill > 0 > miss == saved
    assert 10 * kill + 26 * miss == pytest.approx(0, abs=1e-9)


def test_one_sides_luck_is_the_others_loss():
    figures = [judged(table(TANKS, FOOT), "fire german-tank foot", dice=[5, 1], side=side).figure for side in Side]
    assert figures[0] == -figures[1]


def test_holding_fire_is_a_mistake_with_every_shot_that_was_not_taken():
    mistake = judged(table(TANKS, FOOT), "end").mistake
    assert "held fire with three bases on target" in mistake.why
    assert set(mistake.better.orders) == {
        "fire german-tank foot",
        "fire german-tank-2 foot-2",
        "fire german-tank-3 foot-3",
    }
    assert mistake.better.chance > mistake.played.chance
    assert (mistake.played.tally, mistake.better.tally) == ("3 hold", "3 fire at 3 places")


def test_a_reason_that_gives_a_distance_comes_back_from_a_worker():
    finding = judged(table(TANKS, FOOT), "end")
    finding = evolve(finding, mistake=evolve(finding.mistake, why=f"The line was {inches(30)} long."))
    assert structured(converter().unstructure(finding), Finding) == finding


def test_the_enemys_decisions_are_not_judged():
    assert judged(table(TANKS, FOOT), "end", side=Side.ALLIES).mistake is None


def test_a_shot_that_the_marshal_would_take_is_no_mistake_though_it_misses():
    assert judged(table(TANKS, FOOT), "fire german-tank foot", dice=[1]).mistake is None


def test_a_replacement_that_is_let_go_is_a_mistake():
    case = table([*TANKS, "german-tank 4,4 dispersed"], FOOT, phase="replacement")
    assert judged(case, "end").mistake.better.orders == ("replace german-tank-4",)
    assert judged(case, "replace german-tank-4").mistake is None


def test_driving_out_of_range_gives_up_the_first_shot():
    moves = [f"move german-tank{number} 10,{row}" for number, row in (("", 4), ("-2", 6), ("-3", 10))]
    mistake = judged(table(TANKS, FOOT, phase="movement", turn=8), *moves, "end").mistake
    assert "first" in mistake.why
    assert mistake.played.tally.startswith("0 fire")
    assert not mistake.better.tally.startswith("0 fire")
    assert {str(shift.to) for shift in mistake.played.shifts} == {"10,4", "10,6", "10,10"}


def test_a_move_with_as_many_shots_as_the_enemy_is_not_blamed_for_too_few():
    case = table(
        ["hq 7,7", *(f"motorised 12,{row}" for row in (6, 7, 8))],
        ["hq 32,8", *(f"us-tank 24,{row}" for row in (6, 7, 8))],
        phase="movement",
    )
    moves = [f"move motorised{number} 18,{row}" for number, row in (("", 6), ("-2", 7), ("-3", 8))]
    assert "went in with three bases firing, where three of the enemy" in judged(case, *moves, "end").mistake.why


def test_a_crossing_is_judged_the_same_however_the_die_fell():
    case = table(
        TANKS, ["hq 40,8", *(f"88mm 26,{y}" for y in (4, 6, 8))], phase="movement", allied_mines=["14,0 15,23"]
    )
    findings = [judged(case, "move german-tank 16,5", "end", dice=[face]) for face in (1, 2, 6)]
    assert findings[0].figure < 0 < findings[2].figure
    assert len({(each.mistake.cost, each.mistake.why, each.mistake.played) for each in findings}) == 1


def test_giving_up_a_battle_that_is_being_won_is_a_mistake():
    mistake = judged(table(TANKS, FOOT, phase="movement"), "concede").mistake
    assert mistake.cost > 10
    assert "fought on" in mistake.why


def test_a_lead_counts_for_more_as_the_day_ends():
    def chance(turn):
        lost = [f"foot 40,{row} destroyed" for row in range(7)]
        case = table(["hq 2,8", "foot 4,8"], ["hq 44,8", "foot 42,8", *lost], phase="movement", turn=turn)
        return estimate(case.battle).chances[Side.AXIS]

    assert 0.5 < chance(1) < chance(11)


@pytest.mark.parametrize("deed", ["hold", "reach", "exit"])
def test_a_mission_is_likelier_the_nearer_its_bases_are(deed):
    def chance(column):
        ours = [f"hq {column - 2},11", *(f"us-tank {column},{row}" for row in (9, 11, 13))]
        case = on(mission([goal(deed, 2)]), ours, ["hq 44,22", "foot 44,20"], turn=5)
        return estimate(case.battle).chances[Side.AXIS]

    assert chance(4) < chance(28)


@pytest.mark.parametrize("mover", ["axis", "allies"])
def test_a_position_can_be_judged_with_one_army_gone(mover):
    case = table([], ["hq 30,8", "infantry-tank 28,8"], scenario="halfaya-pass", phase="movement", mover=mover)
    assert 0 < estimate(case.battle).chances[Side.ALLIES] <= 1


def test_each_division_has_its_shots_kills_idle_turns_and_collapse():
    case = table(
        ["hq 8,8", "german-tank 12,5", "german-tank 12,6", "hq 2,20 in rear", "foot 4,20 in rear"],
        ["hq 24,8", "foot 17,5", "hq 44,20 in far", "foot 42,20 in far"],
    )
    after = play(case, "fire german-tank foot-2", "fire german-tank-2 foot-2", dice=[1, 5, 1])
    axis, rear, allies, _ = services(case.battle, after.events)
    assert (axis.shots, axis.kills, axis.idle_turns, axis.collapsed) == (2, 1, 0, None)
    assert (rear.shots, rear.idle_turns) == (0, 1)
    assert (allies.losses, allies.collapsed) == (2, 1)
