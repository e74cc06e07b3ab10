"""Reading and changing the staff phase's part of a campaign."""

from typing import Any

from attrs import evolve

from hc_tui.rulesets.afrika_korps.rules.state.affairs import Affairs, Chance, Pressure, Staff
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign
from hc_tui.sides import Side


def affairs_of(campaign: Campaign) -> Affairs:
    assert campaign.affairs
    return campaign.affairs


def staff_of(campaign: Campaign) -> Staff:
    """The mover's."""
    return affairs_of(campaign).staffs[campaign.mover]


def with_affairs(campaign: Campaign, **changes: Any) -> Campaign:
    return evolve(campaign, affairs=evolve(affairs_of(campaign), **changes))


def with_staff(campaign: Campaign, side: Side, **changes: Any) -> Campaign:
    staffs = affairs_of(campaign).staffs
    return with_affairs(campaign, staffs=staffs | {side: evolve(staffs[side], **changes)})


def granted(campaign: Campaign, side: Side, *chances: Chance) -> Campaign:
    return with_staff(campaign, side, chances=(*affairs_of(campaign).staffs[side].chances, *chances))


def pressed(campaign: Campaign, by: Side, on: Side, change: int) -> Campaign:
    """This turn's convoy. Pressures on convoys that are in are dropped."""
    recent = (each for each in affairs_of(campaign).staffs[by].pressures if each.turn >= campaign.turn - 1)
    return with_staff(campaign, by, pressures=(*recent, Pressure(on, campaign.turn, change)))
