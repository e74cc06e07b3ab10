"""Who has won the campaign."""

from attrs import evolve

from hc_tui.rulesets.afrika_korps.rules.events import Ending, Result
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign
from hc_tui.rulesets.afrika_korps.rules.theatre import Place
from hc_tui.sides import Side

TURNS_TO_HOLD = 2
OUTRIGHT = 20
"""The least margin of a win before time is up. Each turn to spare adds one."""


def keys(campaign: Campaign) -> list[Place]:
    """The places that a side must occupy all at once."""
    return [place for place in campaign.theatre.places.values() if place.fortress or place.base]


def has(side: Side, place: Place, campaign: Campaign) -> bool:
    here = campaign.theatre.sets.bit(place.at)
    return bool(here & campaign.occupied[side]) and not (place.base and here & campaign.zones[side.enemy])


def points(side: Side, campaign: Campaign) -> int:
    return sum(worth for key, worth in campaign.plan.objectives.items() if campaign.holders.get(key) is side)


def outright(winner: Side, ending: Ending, campaign: Campaign) -> Result:
    return Result(winner, winner.sign * (OUTRIGHT + campaign.turns - campaign.turn), ending)


def counted(campaign: Campaign) -> Campaign:
    """At the end of the mover's turn."""
    side = campaign.mover
    has_all = all(has(side, place, campaign) for place in keys(campaign))
    campaign = evolve(campaign, held=campaign.held | {side: campaign.held.get(side, 0) + 1 if has_all else 0})
    plan = campaign.plan
    if plan.wins_at_once and side is Side.AXIS and points(side, campaign) >= plan.axis_needs:
        return evolve(campaign, result=outright(side, Ending.OBJECTIVES, campaign))
    victors = [Side.ALLIES] if plan.wins_at_once else [side, side.enemy]
    if winner := next((each for each in victors if not campaign.armies[each.enemy]), None):
        return evolve(campaign, result=outright(winner, Ending.DESTROYED, campaign))
    if side in victors and campaign.held[side] >= TURNS_TO_HOLD:
        return evolve(campaign, result=outright(side, Ending.CONQUEST, campaign))
    is_time_up = side is Side.ALLIES and campaign.turn >= campaign.turns
    return evolve(campaign, result=on_time(campaign)) if is_time_up else campaign


def on_time(campaign: Campaign) -> Result:
    """The margin is how far the Axis is from the points that it needs. There is no draw."""
    needs = campaign.plan.axis_needs or sum(campaign.plan.objectives.values()) + 1
    spare = points(Side.AXIS, campaign) - needs
    return Result(Side.AXIS, spare + 1, Ending.TIME) if spare >= 0 else Result(Side.ALLIES, spare, Ending.TIME)
