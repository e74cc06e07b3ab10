"""A game just large enough to try an umpire on: take from a pile, or roll to add to it."""

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import End, Order
from hc_tui.engine.slots import word_slot
from hc_tui.engine.throws import Throw
from hc_tui.engine.umpire import Umpire


@frozen
class Pile:
    size: int = 2
    phase: str | None = "day"
    deciding: bool = True


@frozen
class Take(Order):
    number: str


@frozen
class Gamble(Order):
    pass


def check_take(order, pile):
    if int(order.number) > pile.size:
        raise Refusal(f"There are only {pile.size}.", "taking")


def take(pile, order, _):
    check_take(order, pile)
    return evolve(pile, size=pile.size - int(order.number)), ()


def check_gamble(_, pile):
    if not pile.size:
        raise Refusal("There is nothing to stake.", "gambling")


ODDS = Preview({"win": Throw.needing(4, because="gambling")})
NUMBER = word_slot("number", lambda _: ["1", "2", "3"])
TAKE = OrderRule(Take, word="take", phases=["day"], slots=[NUMBER], check=check_take, apply=take)
GAMBLE = OrderRule(
    Gamble,
    word="gamble",
    phases=["day", "night"],
    check=check_gamble,
    preview=lambda *_: ODDS,
    apply=lambda pile, _, dice: (evolve(pile, size=pile.size + dice.roll()), ()),
)
END = OrderRule(End, word="end", phases=["night"], apply=lambda pile, *_: (evolve(pile, phase=None), ()))


def umpire_of(*rules, **hooks):
    return Umpire(rules=rules, **{"phase": lambda pile: pile.phase} | hooks)
