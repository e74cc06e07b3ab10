"""From an operation to its battle, and from that battle to what the career needs to know of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from hc_tui.engine.dice import Dice, ScriptedDice
from hc_tui.engine.events import Event
from hc_tui.rulesets.high_command.rules import sequence, task_forces
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Result, Ruling
from hc_tui.rulesets.high_command.rules.career import enemy, operations
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation
from hc_tui.rulesets.high_command.rules.events import Fate, Shot
from hc_tui.rulesets.high_command.rules.house_rules import HouseRules
from hc_tui.rulesets.high_command.rules.missions import Force, Role
from hc_tui.rulesets.high_command.rules.plan import Card
from hc_tui.rulesets.high_command.rules.staging import Contingent, Setting
from hc_tui.rulesets.high_command.rules.traits import printed
from hc_tui.sides import Side


@frozen(kw_only=True)
class Return:
    """A division's casualty return. It lists bases by their types."""

    destroyed: tuple[str, ...]
    boxed: tuple[str, ...]
    overrun: bool
    kills: int


@frozen(kw_only=True)
class Dispatch:
    """How a battle went."""

    result: Result
    turns: int
    broken_off: Side | None
    returns: dict[str, Return]
    staff_cards: tuple[str, ...]
    """Those that the corps has left."""


def setting(operation: Operation, going: Sequence[Division], career: Career) -> Setting:
    ours = Contingent(
        side=career.side,
        bases=sum(each.size for each in going),
        aircraft=career.portents.aircraft,
        staff_cards=career.staff_cards,
    )
    theirs = Contingent(
        side=career.side.enemy,
        bases=sum(each.size for each in operation.enemy),
        staff_cards=operation.enemy_cards,
        manner=enemy.general(career).manner,
    )
    attacker = career.side if operation.attacks else career.side.enemy
    return Setting(operation.place, operation.mission, attacker, (ours, theirs))


def own_traits(division: Division, career: Career) -> tuple[str, ...]:
    """Those that it will have in the next battle."""
    return tuple(dict.fromkeys(filter(None, (*division.traits, career.appointment.trait, *career.portents.traits))))


def enemy_traits(division: Division, career: Career) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*division.traits, *career.portents.enemy_traits)))


def table(career: Career, house: HouseRules) -> Battle:
    """With no armies on it: that of the operation in hand, or else a place where the front stands."""
    operation, usual = career.operation, Setting(career.sector.places[0])
    where = setting(operation, operations.going(career), career) if operation else usual
    return evolve(sequence.empty_table(career.scenario, house, where, ScriptedDice()), mover=career.side)


def begun(career: Career, house: HouseRules, dice: Dice) -> Ruling:
    operation, going = career.operation, operations.going(career)
    assert operation
    battle = table(career, house)
    ours = [_card(each, own_traits(each, career), career) for each in going]
    theirs = [_card(each, enemy_traits(each, career), career) for each in operation.enemy]
    cards = {career.side: ours, career.side.enemy: theirs}
    return sequence.begin_with({side: list(_in_forces(side, cards[side], battle)) for side in Side}, battle, dice)


def with_kills(career: Career, battle: Battle, events: Iterable[Event]) -> Career:
    killers = [
        battle.bases[event.firer.id].formation
        for event in events
        if isinstance(event, Shot) and event.blow.fate in (Fate.DISPERSED, Fate.DESTROYED)
    ]
    return evolve(career, kills=dict(Counter(career.kills) + Counter(killers))) if killers else career


def dispatch(career: Career, battle: Battle) -> Dispatch:
    assert battle.result

    def return_of(formation: str) -> Return:
        troops = [base for base in battle.bases.values() if base.formation == formation and not base.kind.is_hq]
        return Return(
            destroyed=tuple(printed(base.kind).id for base in troops if base.status is Status.DESTROYED),
            boxed=tuple(printed(base.kind).id for base in troops if base.status is Status.DISPERSED),
            overrun=battle.bases[battle.formations[formation].hq].status is Status.DESTROYED,
            kills=career.kills.get(formation, 0),
        )

    return Dispatch(
        result=battle.result,
        turns=battle.turn,
        broken_off=battle.broken_off,
        returns={formation: return_of(formation) for formation in battle.formations},
        staff_cards=battle.staff_cards.get(career.side, ()),
    )


def _card(division: Division, traits: tuple[str, ...], career: Career) -> Card:
    nation = career.war.divisions[division.id].nation
    return Card(id=division.id, name=division.name, nation=nation, bases=division.bases, traits=traits)


def _in_forces(side: Side, cards: Sequence[Card], battle: Battle) -> Iterator[tuple[Card, Force]]:
    """The quickest divisions go to the forces that have furthest to go."""
    assert battle.mission
    units = battle.scenario.units

    def pace(card: Card) -> int:
        return 100 * sum(units[kind].move * count for kind, count in card.bases.items()) // sum(card.bases.values())

    forces = task_forces.sized_forces(side, battle)
    shares = _shares(battle.mission.role(side is battle.setting.attacker), len(cards))
    places = [force for force, share in zip(forces, shares, strict=True) for _ in range(share)]
    places.sort(key=lambda force: not force.mounted_as)
    for card, force in zip(sorted(cards, key=pace, reverse=True), places, strict=True):
        yield task_forces.in_force(card, card.bases, force, battle.scenario), force


def _shares(role: Role, divisions: int) -> list[int]:
    """How many go to each force. Each has one while they last, and the rest go where most bases are wanted."""
    shares = [int(number < divisions) for number in range(len(role.forces))]
    for _ in range(divisions - sum(shares)):
        wants = [100 * force.bases // (2 * share + 1) for force, share in zip(role.forces, shares, strict=True)]
        shares[wants.index(max(wants))] += 1
    return shares
