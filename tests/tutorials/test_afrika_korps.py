"""The keys of a campaign that Afrika Korps' tutorial rests on."""

from attrs import evolve

from hc_tui.rulesets.afrika_korps.rules.events import Ending
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Status
from hc_tui.rulesets.afrika_korps.rules.strategic import reach, victory
from hc_tui.sides import Side
from tests.games import give, new_game
from tests.tutorials.pupil import lesson_at

TUTORIAL = "afrika-korps/tutorial"


def test_only_the_formations_named_are_in_play(profile):
    campaign = new_game(profile, TUTORIAL).view.campaign
    present = {unit.id for unit in campaign.units.values() if unit.status is not Status.ABSENT and not unit.is_supply}
    assert present == {"21pz-5", "21pz-104", "21pz-3", "2-support", "3-indian-motor"}


def test_a_garrison_with_no_move_gets_none_from_the_road(profile):
    campaign = new_game(profile, TUTORIAL).view.campaign
    assert not reach.reach([campaign.units["3-indian-motor"]], campaign)


def test_the_axis_wins_at_once_with_the_place_and_not_by_destroying_the_enemy(profile):
    campaign = new_game(profile, TUTORIAL).view.campaign
    routed = campaign.with_units(*(evolve(unit, status=Status.ABSENT) for unit in campaign.armies[Side.ALLIES]))
    assert victory.counted(routed).result is None
    taken = victory.counted(evolve(campaign, holders=campaign.holders | {"benghazi": Side.AXIS})).result
    assert (taken.winner, taken.ending) == (Side.AXIS, Ending.OBJECTIVES)


def test_supply_that_stops_short_is_pointed_out(profile):
    give(seat := new_game(profile, TUTORIAL), "end", "group 21pz-5 8,20")
    title, text = lesson_at(seat, spoken=True)
    assert title == "Supply decides"
    give(seat, f"move {text.split()[-2]} el-agheila")
    assert lesson_at(seat)[0] == "Out of supply"
