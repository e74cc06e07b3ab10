"""The orders that are given between battles."""

from collections.abc import Iterable
from functools import partial
from operator import attrgetter

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.grammar import Pick, Slot
from hc_tui.engine.order_rule import OrderRule, Ruling
from hc_tui.engine.orders import Concede, End, Order
from hc_tui.rulesets.high_command.rules.career import operations, quartermaster, signals, stops
from hc_tui.rulesets.high_command.rules.career.events import GAMBLE, Bought
from hc_tui.rulesets.high_command.rules.career.state import Career, Finish, Offer, Stop
from hc_tui.rulesets.high_command.rules.forces import Choose
from hc_tui.rulesets.high_command.rules.pages import Rule

PAGES = {
    Stop.COMMAND: Rule.CAREER,
    Stop.PROMOTION: Rule.TRAITS,
    Stop.SIGNAL: Rule.SIGNALS,
    Stop.OPERATION: Rule.OPERATIONS,
    Stop.PREPARATION: Rule.BUYING,
}

_rule = partial(OrderRule, subject=attrgetter("career"))
_preparing = partial(_rule, phases=[Stop.PREPARATION])


def _check_choice(career: Career, word: str) -> None:
    assert career.stop
    if word not in (choices := stops.choices(career)):
        raise Refusal(f"That is not on offer. Choose one of: {', '.join(choices)}.", PAGES[career.stop])


def choice_odds(order: Choose, career: Career) -> Preview:
    answer = career.war.signals[career.signal].answers[order.card] if career.stop is Stop.SIGNAL else None
    throw = signals.gamble(answer, career.signal) if answer else None
    return Preview({GAMBLE: throw}, {GAMBLE: throw.chance}) if throw else Preview()


def _every_choice(career: Career) -> list[str]:
    return [*stops.choices(career), stops.REST, *career.scenario.places]


CHOOSE: OrderRule[Choose, Career] = _rule(
    Choose,
    word="choose",
    phases=[Stop.COMMAND, Stop.PROMOTION, Stop.SIGNAL, Stop.OPERATION],
    slots=[Slot("card", Pick.OPTION, stops.choices, _every_choice, exact=True, refuse=_check_choice)],
    check=lambda order, career: _check_choice(career, order.card),
    apply=lambda career, order, dice: stops.chosen(order.card, career, dice),
    preview=choice_odds,
)


@frozen
class Send(Order):
    division: str


@frozen
class Spare(Order):
    division: str


def _going(career: Career) -> list[str]:
    """None can be spared unless another can take its place."""
    going = [each.id for each in operations.going(career)]
    return going if len(going) < len(career.roster) else []


def _resting(career: Career) -> Iterable[str]:
    return career.roster[len(operations.going(career)) :]


def _others(division_id: str, career: Career) -> tuple[str, ...]:
    if division_id not in (corps := [each.id for each in career.corps]):
        raise Refusal(f"There is no division of that name. The corps has: {', '.join(corps)}.", Rule.CORPS)
    if division_id not in career.roster:
        raise Refusal(f"{career.division(division_id).name} is away from the corps.", Rule.CORPS)
    return tuple(each for each in career.roster if each != division_id)


def sent(division_id: str, career: Career) -> Career:
    others = _others(division_id, career)
    if division_id not in _resting(career):
        raise Refusal("It is going already.", Rule.CORPS)
    return evolve(career, roster=(division_id, *others))


def send(career: Career, order: Send, _dice: Dice) -> Ruling[Career]:
    return sent(order.division, career), ()


def spare(career: Career, order: Spare, _dice: Dice) -> Ruling[Career]:
    others = _others(order.division, career)
    if order.division not in _going(career):
        is_resting = order.division in _resting(career)
        raise Refusal("It is resting already." if is_resting else "No division can take its place.", Rule.CORPS)
    return evolve(career, roster=(*others, order.division)), ()


SEND: OrderRule[Send, Career] = _preparing(
    Send, word="send", slots=[Slot("division", Pick.OPTION, _resting, exact=True)], apply=send
)
SPARE: OrderRule[Spare, Career] = _preparing(
    Spare, word="spare", slots=[Slot("division", Pick.OPTION, _going, exact=True)], apply=spare
)


@frozen
class Buy(Order):
    offer: str


def _offer(word: str, career: Career) -> Offer:
    if word not in (offers := quartermaster.on_offer(career)):
        raise Refusal(f"That is not on offer. There is: {', '.join(offers) or 'nothing left'}.", Rule.BUYING)
    quartermaster.check_buying(offers[word], career)
    return offers[word]


def buy(career: Career, order: Buy, _dice: Dice) -> Ruling[Career]:
    purchase = quartermaster.purchase_of(offer := _offer(order.offer, career), career)
    taker = career.division(offer.division).name if offer.division else ""
    return quartermaster.bought(offer, career), (Bought(career.side, purchase.name, taker, purchase.price),)


BUY: OrderRule[Buy, Career] = _preparing(
    Buy, word="buy", slots=[Slot("offer", Pick.OPTION, quartermaster.on_offer, check=_offer)], apply=buy
)
MARCH: OrderRule[End, Career] = _preparing(End, word="end", apply=lambda career, *_: (evolve(career, stop=None), ()))
RESIGN: OrderRule[Concede, Career] = _rule(
    Concede,
    word="concede",
    phases=list(Stop),
    apply=lambda career, *_: stops.ended(Finish.RESIGNED, career),
    drastic=True,
)
