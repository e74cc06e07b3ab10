"""Force cards, and turning cards into bases."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase

from attrs import evolve, frozen

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Pick, Slot
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.rulesets.high_command.rules import deployment, task_forces
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Formation, Phase, Ruling, Trench
from hc_tui.rulesets.high_command.rules.events import CardChosen, HandDealt
from hc_tui.rulesets.high_command.rules.missions import Force, Post
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Card
from hc_tui.rulesets.high_command.rules.terrain import supply_points
from hc_tui.rulesets.high_command.rules.traits import trained
from hc_tui.sides import Side

SUPPLY_BASE = "supply-base"
MARKS = "123456789" + ascii_lowercase
Hands = Mapping[Side, Sequence[tuple[Card, Force]]]
"""For a mission: each side's cards, and the force that each is in."""


def pack(side: Side, battle: Battle) -> list[Card]:
    """The side's formation cards, less those that are resting."""
    cards = battle.theatre.deck(side).cards if battle.theatre else ()
    return [card for card in cards if card.id not in battle.resting]


def hand_size(side: Side, battle: Battle) -> int:
    return max(1, battle.theatre.deck(side).hand + battle.house.extra_cards) if battle.theatre else 0


def picks_left(side: Side, battle: Battle) -> int:
    picks = min(2 if side in battle.house.novices else 1, hand_size(side, battle), len(pack(side, battle)))
    return picks - len(battle.chosen.get(side, ()))


def choosable(battle: Battle) -> list[Card]:
    return [card for card in pack(battle.mover, battle) if card.id not in battle.chosen.get(battle.mover, ())]


def _every_card(battle: Battle) -> list[str]:
    return [card.id for side in Side for card in battle.theatre.deck(side).cards] if battle.theatre else []


@frozen
class Choose(Order):
    card: str


def choose(battle: Battle, order: Choose, _dice: Dice) -> Ruling:
    side = battle.mover
    card = next((card for card in choosable(battle) if card.id == order.card), None)
    if card is None and order.card in battle.resting:
        raise Refusal("That formation is resting after its losses.", Rule.RESTING)
    if card is None:
        raise Refusal("That card is not in your pack.", Rule.FORCE_CARDS)
    chosen = battle.chosen | {side: (*battle.chosen.get(side, ()), card.id)}
    return evolve(battle, chosen=chosen), (CardChosen(side, card.name),)


def _offered(battle: Battle) -> list[str]:
    return [card.id for card in choosable(battle)]


def _refuse_a_number(battle: Battle, word: str) -> None:
    if word.isdigit() and battle.phase is Phase.CARDS:
        raise Refusal(f"Cards are chosen by name. Choose one of: {', '.join(_offered(battle))}.", Rule.FORCE_CARDS)


_CARD = Slot("card", Pick.OPTION, _offered, _every_card, exact=True, refuse=_refuse_a_number)
CHOOSE = OrderRule(Choose, word="choose", phases=[Phase.CARDS], slots=[_CARD], apply=choose)


def muster(battle: Battle, dice: Dice) -> Ruling:
    """Deal the rest of each hand, and bring both armies to the table's edge."""
    if battle.mission:
        return _muster_for_mission(battle, dice)
    events: list[Event] = []
    for side in Side:
        hand: list[Card | None] = []
        if battle.theatre:
            blank = battle.theatre.deck(side).blank
            hand = _fitted(_deal(side, battle, bool(blank), dice), side, battle)
            names = tuple(card.name for card in hand if card)
            events.append(HandDealt(side, names, blank if None in hand else ""))
        battle = _with_army(side, [*battle.army(side).formations, *filter(None, hand)], battle)
    return evolve(battle, chosen={}), tuple(events)


def with_hands(hands: Hands, battle: Battle) -> Battle:
    for side, hand in hands.items():
        battle = _with_army(side, [card for card, _ in hand], battle)
    posts = [(card.id, force.post) for hand in hands.values() for card, force in hand if force.post]
    # A garrison goes down first, so that its besiegers stand off from it.
    for formation, post in sorted(posts, key=lambda each: each[1] is not Post.GROUND):
        battle = task_forces.post(formation, post, battle)
    return battle


def _muster_for_mission(battle: Battle, dice: Dice) -> Ruling:
    """There is no blank, and as many cards are dealt as the forces need."""
    hands = {}
    for side in Side:
        cards = {card.id: card for card in pack(side, battle)}
        chosen = [cards.pop(card_id) for card_id in battle.chosen.get(side, ())]
        hands[side] = list(task_forces.made_up(side, [*chosen, *dice.deal(list(cards.values()), len(cards))], battle))
    dealt = tuple(HandDealt(side, tuple(card.name for card, _ in hand), "") for side, hand in hands.items())
    return evolve(with_hands(hands, battle), chosen={}), dealt


def _deal(side: Side, battle: Battle, has_blank: bool, dice: Dice) -> list[Card | None]:
    cards = {card.id: card for card in pack(side, battle)}
    chosen = [cards.pop(card_id) for card_id in battle.chosen.get(side, ())]
    rest = [*cards.values(), *([None] if has_blank else [])]
    return [*chosen, *dice.deal(rest, hand_size(side, battle) - len(chosen))]


def _fitted(hand: list[Card | None], side: Side, battle: Battle) -> list[Card | None]:
    """The last card of a long hand is left out if the zone has no room for it."""
    cards = (*battle.army(side).formations, *filter(None, hand))
    bases = sum(sum(battle.scenario.strength(card).values()) for card in cards if not card.arrives)
    is_long = battle.house.extra_cards > 0
    too_many = is_long and bases > deployment.room(side, deployment.zone(side, battle), battle.plan, battle.table)
    return hand[:-1] if too_many else hand


def _with_army(side: Side, cards: Sequence[Card], battle: Battle) -> Battle:
    formations, bases = {}, []
    for mark, card in zip(MARKS, cards, strict=False):
        troops = list(_troops(card, side, battle))
        if card.places:
            troops = [evolve(base, status=Status.ON_TABLE, at=at) for base, at in zip(troops, card.places, strict=True)]
            hits = (hit for _, hit in battle.scenario.roll_call(card))
            troops = [_dispersed(base, battle) if hit else base for base, hit in zip(troops, hits, strict=True)]
        hq = next((base.id for base in troops if base.kind.is_hq), "")
        nation = battle.scenario.nation(card, side)
        formations[card.id] = Formation(
            id=card.id,
            side=side,
            name=card.name,
            nation=nation,
            mark=mark,
            hq=hq,
            arrives=card.arrives,
            entry=card.entry,
            traits=card.traits,
        )
        bases += troops
    if not any(formation.hq for formation in formations.values()):
        # With nothing to attach to, the whole hand spots as one formation.
        bases = [evolve(base, division=cards[0].id) for base in bases]
    dug = tuple(Trench(side, base.at) for base in bases if base.on_table and battle.army(side).all_dug_in)
    battle = evolve(battle, formations=battle.formations | formations, trenches=battle.trenches + dug)
    return battle.with_bases(*bases, *_supply(side, battle))


def _dispersed(base: Base, battle: Battle) -> Base:
    if base.kind.is_hq:
        return evolve(base, recovers=1 if base.side is battle.plan.first else 2)
    return evolve(base, status=Status.DISPERSED)


def _troops(card: Card, side: Side, battle: Battle) -> Iterator[Base]:
    swaps = {old: new for switch in battle.house.switches for old, new in card.swaps.get(switch, {}).items()}
    traits = [battle.scenario.traits[trait] for trait in card.traits]
    numbered: Counter[str] = Counter()
    for kind_id, count in battle.scenario.strength(card).items():
        kind = trained(battle.scenario.units[swaps.get(kind_id, kind_id)], traits)
        # Every tank is a "t", so that an id outlives an exchange.
        letter = "t" if kind.is_tank else kind.letter.lower()
        for _ in range(count):
            numbered[letter] += 1
            yield Base(
                id=f"{card.id}-hq" if kind.is_hq else f"{card.id}-{letter}{numbered[letter]}",
                side=side,
                kind=kind,
                name=card.names.get(kind_id, kind.name),
                formation=card.id,
                division=card.attached_to or card.id,
            )


def _supply(side: Side, battle: Battle) -> Iterator[Base]:
    kind = battle.scenario.units[SUPPLY_BASE]
    for number, at in enumerate(supply_points(battle.army(side), battle.house), 1):
        yield Base(
            id=f"{side}-s{number}",
            side=side,
            kind=kind,
            name=kind.name,
            formation="",
            division="",
            status=Status.ON_TABLE,
            at=at,
        )
