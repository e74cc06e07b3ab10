"""The strategic turn: the staff phase, shipping, arrivals, movement, combat, and the supply account."""

from functools import partial

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.order_rule import OrderRule, always
from hc_tui.engine.orders import End
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.dates import TURNS_A_MONTH, first_turn_of
from hc_tui.rulesets.afrika_korps.rules.events import TurnBegan, chained
from hc_tui.rulesets.afrika_korps.rules.formations import Listing
from hc_tui.rulesets.afrika_korps.rules.mediterranean import markers
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.state.affairs import Affairs
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Depot, Phase, Ruling, Source, Status, Unit, Way
from hc_tui.rulesets.afrika_korps.rules.state.war import Segment
from hc_tui.rulesets.afrika_korps.rules.strategic import (
    arrivals,
    attacks,
    captures,
    convoys,
    loading,
    losses,
    replacements,
    supply,
    victory,
)
from hc_tui.rulesets.afrika_korps.rules.strategic.captures import new_counter
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from hc_tui.sides import Side


def begin(scenario: Scenario, turns: int, way: Way, dice: Dice, affairs: Affairs | None = None) -> Ruling:
    plan, theatre, lifelines = scenario.campaign, scenario.theatre, scenario.lifelines
    assert plan
    campaign = Campaign(
        scenario=scenario,
        turns=turns,
        units={key: new_unit(key, listing, scenario) for key, listing in scenario.formations.items()},
        depots={
            side: Depot(points={Source.LOCAL: line.local_points, Source.HOME: line.home_points})
            for side, line in lifelines.items()
        },
        holders={key: side for side in Side for key in (*lifelines[side].holds, theatre.bases[side])},
        answers=dict.fromkeys(Side, way),
        affairs=affairs,
    )
    for key, listing in scenario.formations.items():
        if listing.at:
            campaign = _stationed(campaign, campaign.units[key], theatre.places[listing.at].at)
    for side in Side:
        for at in (theatre.places[key].at for key in lifelines[side].supply):
            campaign = _stationed(campaign, new_counter(side, campaign, days=supply.FULL), at)
    return _open_turn(campaign, dice)


def end_staff_phase(campaign: Campaign, order: End, dice: Dice) -> Ruling:
    return _open_shipping(markers.close_phase(campaign)), ()


def end_shipping(campaign: Campaign, order: End, dice: Dice) -> Ruling:
    return chained(evolve(campaign, phase=Phase.MOVEMENT), convoys.sail, replacements.refill, arrivals.arrive)


def end_movement(campaign: Campaign, order: End, dice: Dice) -> Ruling:
    campaign = evolve(campaign, attack=None, vacancy=None)
    return chained(campaign, partial(captures.round_up, side=campaign.mover), partial(_open_combat, dice=dice))


def end_combat(campaign: Campaign, order: End, dice: Dice) -> Ruling:
    campaign = evolve(campaign, attack=None, vacancy=None)
    return chained(campaign, partial(losses.eliminate, units=attacks.doomed(campaign)), partial(_close_turn, dice=dice))


def _open_shipping(campaign: Campaign) -> Campaign:
    port = arrivals.landing(campaign.depot.port, campaign) or Port.BASE
    return evolve(
        campaign.with_depot(campaign.mover, berths=loading.empty_berths(campaign), port=port), phase=Phase.SHIPPING
    )


def _open_turn(campaign: Campaign, dice: Dice) -> Ruling:
    side = campaign.mover
    stale = (unit for unit in campaign.units.values() if unit.fought or (unit.moved and unit.side is side))
    campaign = campaign.with_units(*(evolve(u, fought=False, moved=u.moved and u.side is not side) for u in stale))
    helped = (unit for unit in campaign.units.values() if unit.spurred or unit.supported)
    campaign = campaign.with_units(*(evolve(unit, spurred=False, supported=False) for unit in helped))
    campaign, landed = convoys.land(arrivals.release(campaign), dice)
    if campaign.affairs and campaign.turn % TURNS_A_MONTH:
        campaign, drawn = markers.open_phase(evolve(campaign, phase=Phase.STAFF), dice)
        landed += drawn
    else:
        campaign = _open_shipping(campaign)
    return campaign, (TurnBegan(side, campaign.turn, campaign.plan.start), *landed)


def _open_combat(campaign: Campaign, dice: Dice) -> Ruling:
    if not attacks.able(campaign):
        return _close_turn(campaign, dice)
    return evolve(campaign, phase=Phase.COMBAT, owing=attacks.in_contact(campaign)), ()


def _close_turn(campaign: Campaign, dice: Dice) -> Ruling:
    side = campaign.mover
    campaign, events = chained(evolve(campaign, owing=()), supply.account, partial(captures.round_up, side=side))
    if (campaign := victory.counted(campaign)).result:
        return campaign, events
    campaign, opened = _open_turn(evolve(campaign, mover=side.enemy, turn=campaign.turn + (side is Side.ALLIES)), dice)
    return campaign, events + opened


def new_unit(key: str, listing: Listing, scenario: Scenario) -> Unit:
    assert scenario.campaign
    formation, side = scenario.order_of_battle[key], listing.nation.side
    month = None if listing.at else listing.arrives
    return Unit(
        id=key,
        side=side,
        formation=formation,
        status=Status.DUE if listing.arrives or listing.at else Status.ABSENT,
        arrives=max(1, first_turn_of(month, scenario.campaign.start)) if month else 0,
        items=formation.establishment,
        released=bool(listing.at) or listing.landed or side is Side.ALLIES or not formation.fights,
    )


def _stationed(campaign: Campaign, unit: Unit, at: Cell) -> Campaign:
    """In its place, or as near as there is room, on the road if it can be."""
    theatre = campaign.theatre
    hostile = theatre.sets.of(at for at, stack in campaign.stacks.items() if stack[0].side is not unit.side)
    rings = theatre.sets.rings(theatre.sets.bit(at), theatre.land)
    sites = (site for ring in rings for site in theatre.roads_first(ring & ~hostile))
    if not (site := next((site for site in sites if campaign.has_room(site, [unit])), None)):
        return campaign
    taken = {key: unit.side} if unit.fights and (key := theatre.place_at.get(site)) else {}
    return evolve(campaign.with_units(evolve(unit, status=Status.ON_MAP, at=site)), holders=campaign.holders | taken)


END_STAFF_PHASE = OrderRule(
    End, word="end", phases=[Segment.STAFF], check=markers.check_end, apply=end_staff_phase, reveals=always
)
END_SHIPPING = OrderRule(End, word="end", phases=[Segment.SHIPPING], apply=end_shipping, reveals=always)
END_MOVEMENT = OrderRule(End, word="end", phases=[Segment.MOVEMENT], apply=end_movement, reveals=always)
END_COMBAT = OrderRule(
    End, word="end", phases=[Segment.COMBAT], check=attacks.check_end, apply=end_combat, reveals=always
)
