"""Takes an order on the strategic map: checks it, and hands it to its rule."""

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import Answer, End, Fire, Group, Move, Order, Resolve, Retreat, StandDown, Volley
from hc_tui.rulesets.afrika_korps.rules import campaign_turn
from hc_tui.rulesets.afrika_korps.rules.orders import (
    Cancel,
    ChangePort,
    Delegate,
    Destroy,
    Escort,
    Fly,
    FollowUp,
    Load,
    Lose,
    Replace,
    Reroute,
    Sail,
    Settle,
    Strike,
)
from hc_tui.rulesets.afrika_korps.rules.state.affairs import Staff
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Depot, Phase, Ruling, Status, Unit, Way
from hc_tui.rulesets.afrika_korps.rules.strategic import attacks, combat, loading, movement, replacements, results
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import odds_of
from hc_tui.sides import Side

_BUILDING = (Fire, Volley, StandDown, Resolve, FollowUp, Answer, Delegate, End)
_DUE: dict[Phase, tuple[type[Order], ...]] = {
    Phase.SHIPPING: (Load, Reroute, Escort, Strike, ChangePort, Fly, Replace, Cancel, Delegate, End),
    Phase.MOVEMENT: (Move, Group, Sail, Destroy, *_BUILDING),
    Phase.COMBAT: _BUILDING,
}


def due(campaign: Campaign) -> tuple[type[Order], ...]:
    if campaign.contact:
        return (Settle, Answer)
    if campaign.aftermath:
        return (Lose,) if campaign.aftermath.owed else (Retreat,)
    return _DUE[campaign.phase]


def check(order: Order, campaign: Campaign) -> None:
    match order:
        case Move() | Group():
            movement.check_move(order, campaign)
        case Sail():
            movement.check_sail(order, campaign)
        case Destroy():
            movement.check_destroy(order, campaign)
        case Replace():
            replacements.check_order(order, campaign)
        case Cancel():
            replacements.check_cancel(order, campaign)
        case Resolve():
            attacks.check_resolve(campaign)
        case Volley():
            attacks.check_attack(attacks.volley(order, campaign), campaign)
        case Settle():
            combat.check_settle(order)
        case Retreat():
            results.check_retreat(order, campaign)
        case Lose():
            results.check_lose(order, campaign)
        case FollowUp():
            results.check_advance(order, campaign)
        case End() if campaign.phase is Phase.COMBAT:
            attacks.check_end(campaign)
        case _:
            planned(campaign, order)


def planned(campaign: Campaign, order: Order) -> Campaign:
    """An order that only changes a plan is checked by trying it."""
    match order:
        case Load():
            return loading.load(campaign, order)
        case Reroute():
            return loading.reroute(campaign, order)
        case Escort() | Strike():
            return loading.sortie(campaign, order)
        case ChangePort():
            return loading.change_port(campaign)
        case Fly():
            return loading.fly(campaign, order)
        case Fire():
            return evolve(campaign, attack=attacks.joined(order, campaign))
        case Volley():
            return evolve(campaign, attack=attacks.volley(order, campaign))
        case StandDown():
            return evolve(campaign, attack=attacks.without(order, campaign))
        case Answer():
            combat.check_answer(order, campaign)
            return evolve(campaign, answers=campaign.answers | {campaign.decider: Way(order.answer)})
    return campaign


def preview(campaign: Campaign, order: Order) -> Preview:
    attack = planned(campaign, order).attack if isinstance(order, Fire | Volley | Resolve) else None
    if not attack:
        return Preview()
    is_rolled = isinstance(order, Resolve | Volley) and combat.is_rolled_at_once(campaign)
    return Preview(chances=odds_of(attack, campaign).chances, deferred=not is_rolled)


def rule_on(campaign: Campaign, order: Order, dice: Dice) -> Ruling:
    match order:
        case Move() | Group():
            return movement.move(campaign, order)
        case Sail():
            return movement.sail(campaign, order)
        case Destroy():
            return movement.destroy(campaign, order)
        case Replace():
            return replacements.order_goods(campaign, order)
        case Cancel():
            return replacements.cancel(campaign, order)
        case Resolve() | Volley():
            return combat.declare(planned(campaign, order), dice)
        case Settle():
            return combat.settle(campaign, order, dice)
        case Retreat():
            return results.retreat(campaign, order)
        case Lose():
            return results.lose(campaign, order)
        case FollowUp():
            return results.advance(campaign, order)
        case End():
            return campaign_turn.end_phase(campaign, dice)
    return planned(campaign, order), ()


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
