"""Playing a staff card, and taking back the trait that one has lent."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed, unknown
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Pick, Slot
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import squared
from hc_tui.rulesets.high_command.rules import headquarters, trenches
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Loan, Phase, Ruling, in_turn
from hc_tui.rulesets.high_command.rules.events import HIT, CardPlayed, Shelled
from hc_tui.rulesets.high_command.rules.losses import evaded, strike_at
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.scenario import StaffCard, Upon
from hc_tui.rulesets.high_command.rules.traits import trained

BARRAGE_THROW = Throw.needing(4, because=Rule.STAFF_CARDS)
ARMY = "all"
"""The target of a card that needs none."""


@frozen
class PlayCard(Order):
    card: str
    target: str


def hand(battle: Battle) -> list[StaffCard]:
    return [battle.scenario.staff_cards[card] for card in dict.fromkeys(battle.staff_cards.get(battle.mover, ()))]


def targets(card: StaffCard, battle: Battle) -> list[str]:
    """Those on which it would do something."""
    return [each for each in _candidates(card, battle) if allowed(_check_use, card, each, battle)]


def can_play(battle: Battle) -> bool:
    return any(targets(card, battle) for card in hand(battle))


def affected(card: StaffCard, target: str, battle: Battle) -> list[Base]:
    return battle.troops(battle.mover) if card.upon is Upon.ARMY else battle.division(target)


def shelled(card: StaffCard, target: str, battle: Battle) -> list[Base]:
    """The bases of the formation that are nearest to the side's own."""
    own = battle.deployed(battle.mover).places
    nearest = sorted(battle.division(target), key=lambda base: min((squared(base.at, at) for at in own), default=0))
    return nearest[: card.shells]


def check_play(order: PlayCard, battle: Battle) -> StaffCard:
    card = _held(order.card, battle)
    if order.target not in (candidates := _candidates(card, battle)):
        raise Refusal(f"{card.name} is played on one of: {', '.join(candidates)}.", Rule.STAFF_CARDS)
    _check_use(card, order.target, battle)
    return card


def play(battle: Battle, order: PlayCard, dice: Dice) -> Ruling:
    card, side = check_play(order, battle), battle.mover
    left = list(battle.staff_cards[side])
    left.remove(card.id)
    bases = affected(card, order.target, battle)
    name = "" if card.upon is Upon.ARMY else battle.formations[order.target].name
    played = CardPlayed(side, card.id, card.name, name, tuple(base.id for base in bases))
    battle = evolve(battle, staff_cards=battle.staff_cards | {side: tuple(left)})
    battle, events = in_turn(
        battle, partial(sure_effects, card, order.target), partial(_shell, card, order.target, dice)
    )
    return battle, (played, *events)


def sure_effects(card: StaffCard, target: str, battle: Battle) -> Ruling:
    """All that it does without dice."""
    side, bases = battle.mover, affected(card, target, battle)
    aircraft = {
        side: battle.aircraft[side] + card.aircraft,
        side.enemy: max(0, battle.aircraft[side.enemy] - card.grounds),
    }
    effects = (partial(effect, card, bases) for effect in (_lend, _dig, _rally, _scatter))
    return in_turn(evolve(battle, aircraft=battle.aircraft | aircraft), *effects)


def play_odds(order: PlayCard, battle: Battle) -> Preview:
    """For a barrage, the throw at the nearest base."""
    bases = shelled(check_play(order, battle), order.target, battle)
    return Preview({HIT: evaded(BARRAGE_THROW, bases[0].kind)}) if bases else Preview()


def call_in_loans(battle: Battle) -> Ruling:
    """As a half-turn begins."""
    if due := [loan for loan in battle.loans if loan.until <= battle.half_turn]:
        battle = evolve(battle, loans=tuple(loan for loan in battle.loans if loan not in due))
        battle = _retrained({loan.division for loan in due}, battle)
    return battle, ()


def _held(card_id: str, battle: Battle) -> StaffCard:
    cards = {card.id: card for card in hand(battle)}
    if card_id not in cards:
        reason = unknown("staff card in your hand", card_id, cards) if cards else "You hold no staff card."
        raise Refusal(reason, Rule.STAFF_CARDS)
    return cards[card_id]


def _candidates(card: StaffCard, battle: Battle) -> list[str]:
    if card.upon is Upon.ARMY:
        return [ARMY]
    return list(battle.deployed(battle.mover if card.upon is Upon.OWN else battle.mover.enemy).divisions)


def _check_use(card: StaffCard, target: str, battle: Battle) -> None:
    bases = affected(card, target, battle)
    trait = battle.scenario.traits.get(card.trait)
    lent_to = [base for base in bases if trait and trait.is_for(base.kind)]
    if trait and trait.move < 0 and any(base.id in battle.acted for base in lent_to):
        raise Refusal(f"{card.name} slows its bases, so it is played before they move.", Rule.STAFF_CARDS)
    uses = (
        lent_to,
        card.digs and any(trenches.can_dig(base, battle) for base in bases),
        card.rallies and any(_rallying(bases, battle)),
        card.scatters and any(base.kind.is_hq and not base.is_dispersed_hq for base in bases),
        card.grounds and battle.aircraft[battle.mover.enemy],
    )
    if not (card.shells or card.aircraft or any(uses)):
        raise Refusal(f"{card.name} would do nothing there now.", Rule.STAFF_CARDS)


def _lend(card: StaffCard, bases: list[Base], battle: Battle) -> Ruling:
    if not card.trait:
        return battle, ()
    divisions = dict.fromkeys(base.division for base in bases)
    loans = (Loan(division, card.trait, battle.half_turn + 2) for division in divisions)
    return _retrained(divisions, evolve(battle, loans=(*battle.loans, *loans))), ()


def _retrained(divisions: Iterable[str], battle: Battle) -> Battle:
    def retrained(base: Base) -> Base:
        lent = (loan.trait for loan in battle.loans if loan.division == base.division)
        traits = (battle.scenario.traits[each] for each in (*battle.formations[base.formation].traits, *lent))
        return evolve(base, kind=trained(base.kind, traits))

    return battle.with_bases(*(retrained(base) for base in battle.bases.values() if base.division in divisions))


def _dig(card: StaffCard, bases: list[Base], battle: Battle) -> Ruling:
    return trenches.dig_in(bases if card.digs else (), battle)


def _rallying(bases: list[Base], battle: Battle) -> Iterator[Base]:
    divisions = {base.division for base in bases}
    return (base for base in headquarters.dearest_first(battle) if base.division in divisions)


def _rally(card: StaffCard, bases: list[Base], battle: Battle) -> Ruling:
    def one(battle: Battle) -> Ruling:
        base = next(_rallying(bases, battle), None)
        return headquarters.bring_back(base.id, battle) if base else (battle, ())

    return in_turn(battle, *[one] * card.rallies)


def _scatter(card: StaffCard, bases: list[Base], battle: Battle) -> Ruling:
    hqs = (battle.bases[base.id] for base in bases if card.scatters and base.kind.is_hq)
    return in_turn(battle, *(partial(headquarters.disperse_hq, hq) for hq in hqs))


def _shell(card: StaffCard, target: str, dice: Dice, battle: Battle) -> Ruling:
    events: list[Event] = []
    for base in shelled(card, target, battle):
        battle, blow, following = strike_at(base, evaded(BARRAGE_THROW, base.kind), None, battle, dice)
        events += [Shelled(blow), *following]
    return battle, tuple(events)


PLAY = OrderRule(
    PlayCard,
    word="play",
    phases=[Phase.MOVEMENT],
    slots=[
        Slot("card", Pick.OPTION, lambda battle: (card.id for card in hand(battle)), check=_held),
        Slot("target", Pick.OPTION, lambda battle, card: targets(_held(card, battle), battle), exact=True),
    ],
    check=check_play,
    apply=play,
    preview=play_odds,
)
