"""The counters that an order names."""

from hc_tui.engine.errors import Refusal, UnreadableOrder, unknown
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Unit


def named(name: str, campaign: Campaign) -> Unit:
    if name not in campaign.units:
        raise UnreadableOrder(unknown("unit", name, campaign.units))
    return campaign.units[name]


def own(name: str, campaign: Campaign) -> Unit:
    if (unit := named(name, campaign)).side is not campaign.decider:
        raise Refusal("That unit is the enemy's.", Rule.ORDERS)
    return unit


def present(name: str, campaign: Campaign) -> Unit:
    if not (unit := own(name, campaign)).on_map:
        raise Refusal(f"{unit.name} is not on the map.", Rule.ORDERS)
    return unit


def foe(name: str, campaign: Campaign) -> Unit:
    unit = named(name, campaign)
    if unit.side is campaign.decider or not (unit.on_map and unit.fights):
        raise Refusal("Name an enemy combat unit that is on the map.", Rule.COMBAT)
    return unit
