"""The secrets of the strategic game."""

from collections.abc import Iterable

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.rulesets.afrika_korps.rules import campaign_turn
from hc_tui.rulesets.afrika_korps.rules.dates import TURNS_A_MONTH
from hc_tui.rulesets.afrika_korps.rules.items import less, scaled
from hc_tui.rulesets.afrika_korps.rules.mediterranean import markers
from hc_tui.rulesets.afrika_korps.rules.state.affairs import Staff
from hc_tui.rulesets.afrika_korps.rules.state.campaign import (
    PARTS,
    Campaign,
    Consignment,
    Depot,
    Engagement,
    Phase,
    Recovery,
    Ship,
    Source,
    Status,
    Unit,
)
from hc_tui.rulesets.afrika_korps.rules.state.staffs import affairs_of, with_staff
from hc_tui.rulesets.afrika_korps.rules.strategic import arrivals, convoys, loading, losses
from hc_tui.sides import Side


def view_of(campaign: Campaign, side: Side | None) -> Campaign:
    """The map is open to all. The enemy's books are not, nor his staff's work, nor his units off the map."""

    def known(unit: Unit) -> Unit:
        if unit.side is side:
            return unit
        if campaign.affairs:
            unit = _unhelped(unit, campaign.affairs.staffs[unit.side], campaign)
        if not unit.fights or unit.status in (Status.ON_MAP, Status.SAILING):
            return unit
        return Unit(id=unit.id, side=unit.side, formation=unit.formation, status=unit.status, arrives=unit.arrives)

    units = {key: known(unit) for key, unit in campaign.units.items()}
    depots = {each: depot if each is side else Depot() for each, depot in campaign.depots.items()}
    if affairs := campaign.affairs:
        staffs = {each: staff if each is side else Staff() for each, staff in affairs.staffs.items()}
        campaign = evolve(
            campaign, affairs=evolve(affairs, staffs=staffs, student=affairs.student and side is Side.AXIS)
        )
    return evolve(campaign, depots=depots, units=units)


def _unhelped(unit: Unit, staff: Staff, campaign: Campaign) -> Unit:
    """As it would be without its staff's secret actions."""
    if unit.id == campaign.scenario.mediterranean.airborne and unit.status is Status.DUE and unit.flown:
        return evolve(unit, status=Status.ABSENT, arrives=0)
    if unit.spurred or unit.supported or unit.id in staff.hastened:
        return evolve(unit, spurred=False, supported=False, arrives=unit.arrives + staff.hastened.count(unit.id))
    return unit


def sample(campaign: Campaign, hidden: Iterable[Side], dice: Dice) -> Campaign:
    """A view, with books, staff work and units off the map for the sides that it hides."""
    for side in hidden:
        campaign = _with_books(campaign, side, dice)
        own = [unit for unit in campaign.units.values() if unit.side is side and unit.fights]
        for unit in own:
            if unit.status is Status.DUE:
                campaign = _with_reinforcement(campaign, unit, dice)
            elif unit.status is Status.ABSENT:
                campaign = campaign.with_units(_as_listed(unit, campaign))
            elif unit.status is not Status.SURRENDERED:
                campaign = _with_losses(campaign, unit, dice)
        if campaign.affairs:
            campaign = _with_staff_work(campaign, side, dice)
    return campaign


def _latest_turn(side: Side, campaign: Campaign) -> int:
    return campaign.turn if side in (Side.AXIS, campaign.mover) else campaign.turn - 1


def _with_books(campaign: Campaign, side: Side, dice: Dice) -> Campaign:
    """He has spent no faster than would last out the campaign, and any supply that he must ship is at sea."""
    line, route, is_mover = campaign.scenario.lifelines[side], loading.ROUTES[side][0], side is campaign.mover
    start = {Source.LOCAL: line.local_points, Source.HOME: line.home_points}
    points = {source: n - dice.below(n * campaign.turn // campaign.turns + 1) for source, n in start.items()}
    sailed = _latest_turn(side, campaign)
    is_in_port = is_mover and campaign.phase in (Phase.STAFF, Phase.SHIPPING)
    went_to_malta = side is Side.AXIS and campaign.affairs and campaign.affairs.invaded == sailed
    ship = Ship(route=route, sailed=sailed, lands=convoys.landing_turn(route, sailed), days=line.days)
    ships = (ship,) * dice.roll(line.ships) if line.days and sailed and not (is_in_port or went_to_malta) else ()
    berths = loading.empty_berths(campaign) if is_mover and campaign.phase is Phase.SHIPPING else ()
    busiest = sorted(campaign.armies[side], key=lambda unit: -unit.combat_days)[:1]
    engagements = tuple(Engagement(unit.at, unit.combat_days) for unit in busiest if unit.combat_days)
    return campaign.with_depot(side, points=points, ships=ships, berths=berths, engagements=engagements)


def _as_listed(unit: Unit, campaign: Campaign) -> Unit:
    listed = campaign_turn.new_unit(unit.id, campaign.scenario.formations[unit.id], campaign.scenario)
    return evolve(listed, status=unit.status, arrives=unit.arrives)


def _with_reinforcement(campaign: Campaign, unit: Unit, dice: Dice) -> Campaign:
    """The longer that it has been waiting for a ship, the likelier it is to have crossed."""
    unit = _as_listed(unit, campaign)
    waited = campaign.turn - arrivals.loads_from(unit, campaign)
    if unit.released or waited < 0:
        return campaign.with_units(unit)
    if dice.below(arrivals.LOADING_TURNS) < waited:
        return campaign.with_units(evolve(unit, released=True))
    on_quay = (*campaign.depots[unit.side].consignments, Consignment(unit=unit.id, items=unit.items))
    return campaign.with_depot(unit.side, consignments=on_quay).with_units(evolve(unit, items={}, released=True))


def _with_losses(campaign: Campaign, unit: Unit, dice: Dice) -> Campaign:
    """A shattered unit has under a quarter left, and up to half of what any unit lacks is on its way back."""
    full = unit.formation.establishment
    if unit.status is Status.SHATTERED:
        unit = evolve(unit, items=scaled(full, dice.below(25), 100), released=True)
    if not (parts := scaled(less(full, unit.items), dice.below(PARTS // 2 + 1))):
        return campaign.with_units(unit)
    recovery = Recovery(unit=unit.id, turn=campaign.turn + dice.roll(losses.RECOVERED[1]), parts=parts)
    return campaign.with_depot(unit.side, recoveries=(*campaign.depots[unit.side].recoveries, recovery)).with_units(
        unit
    )


def _with_staff_work(campaign: Campaign, side: Side, dice: Dice) -> Campaign:
    """He may have kept markers. In his own staff phase, the month's action is still to be taken."""
    keepable = [key for key in markers.pool(side, campaign) if campaign.scenario.mediterranean.markers[key].keeps]
    draws = (_latest_turn(side, campaign) + 1) // TURNS_A_MONTH
    held = dice.deal(keepable, dice.below(min(draws, markers.MOST_HELD) + 1))
    is_at_work = side is campaign.mover and campaign.phase is Phase.STAFF and not affairs_of(campaign).landing
    return with_staff(campaign, side, held=tuple(held), chances=(markers.MONTHLY,) if is_at_work else ())
