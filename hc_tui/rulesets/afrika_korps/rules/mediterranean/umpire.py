"""Takes an order of the staff phase."""

from fractions import Fraction

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.afrika_korps.rules import campaign_turn
from hc_tui.rulesets.afrika_korps.rules.mediterranean import actions, malta, markers, refit
from hc_tui.rulesets.afrika_korps.rules.mediterranean.events import HIT, News, Refit
from hc_tui.rulesets.afrika_korps.rules.orders import (
    Aim,
    Discard,
    Intelligence,
    Logistics,
    Operate,
    Personnel,
    PlayMarker,
    Recall,
)
from hc_tui.rulesets.afrika_korps.rules.staff_tables import Action
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Ruling
from hc_tui.rulesets.afrika_korps.rules.state.staffs import affairs_of


def due(campaign: Campaign) -> tuple[type[Order], ...]:
    if affairs_of(campaign).landing:
        return (Aim,)
    return (Personnel, Intelligence, Operate, Logistics, PlayMarker, Discard, Recall, End)


def check(order: Order, campaign: Campaign) -> None:
    match order:
        case Personnel() | Intelligence() | Operate() | Logistics():
            actions.check(order, campaign)
        case PlayMarker() | Discard():
            markers.check_play(order, campaign)
        case Recall():
            markers.check_recall(order, campaign)
        case Aim():
            malta.check_aim(order, campaign)
        case End():
            markers.check_end(campaign)


def preview(campaign: Campaign, order: Order) -> Preview:
    roster, landing = campaign.scenario.mediterranean.malta, affairs_of(campaign).landing
    if landing or order == Intelligence(Action.RAID):
        throw = malta.throw(landing, roster) if landing else actions.RAID
        return Preview({HIT: throw}, {HIT: throw.chance})
    if isinstance(order, Operate) and order.task == "invade":
        landing = malta.mustered(campaign, actions.has_student(actions.check(order, campaign)[1], campaign))
        return Preview(chances={News.MALTA_TAKEN: malta.chance(landing, roster)}, deferred=True)
    if isinstance(order, Logistics) and order.target != actions.SUPPLY_WORD:
        faces = [refit.result("land", die) for die in range(1, 7)]
        return Preview(chances={each: Fraction(faces.count(each), 6) for each in Refit}, deferred=True)
    return Preview()


def rule_on(campaign: Campaign, order: Order, dice: Dice) -> Ruling:
    match order:
        case Personnel() | Intelligence() | Operate() | Logistics():
            return actions.carry_out(campaign, order, dice)
        case PlayMarker():
            return markers.play(campaign, order.marker, dice)
        case Discard():
            return markers.let_go(campaign, order.marker), ()
        case Recall():
            return markers.recall(campaign, order)
        case Aim():
            return malta.fire(campaign, order.target, dice)
    return campaign_turn.open_shipping(markers.close_phase(campaign)), ()
