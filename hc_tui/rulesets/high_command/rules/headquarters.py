"""Command radius, Dispersed HQs and replacements."""

from attrs import evolve, frozen

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Pick
from hc_tui.engine.measures import inches
from hc_tui.engine.order_rule import OrderRule, Sequel
from hc_tui.engine.orders import Order
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import Cell, around, line, squared, within
from hc_tui.rulesets.high_command.rules import lookup
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase, Ruling
from hc_tui.rulesets.high_command.rules.events import HqOverrun, HqRecovered, Replaced, Salvage, Who
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.slots import base_slot
from hc_tui.rulesets.high_command.rules.traits import Knack, has, traits_of
from hc_tui.rulesets.high_command.rules.trenches import arrive
from hc_tui.rulesets.high_command.rules.units import Nation
from hc_tui.sides import Side

COMMAND_RADIUS = 12
ITALIAN_COMMAND_RADIUS = 9
FALL_BACK = 6
BESIDE_HQ = 3


def command_radius(hq: Base, battle: Battle) -> int:
    usual = ITALIAN_COMMAND_RADIUS if battle.formations[hq.formation].nation is Nation.ITALIAN else COMMAND_RADIUS
    return max(1, usual + sum(trait.radius for trait in traits)) if (traits := traits_of(hq.kind)) else usual


def in_command(base: Base, battle: Battle) -> bool:
    hq = battle.hq_of(base)
    return hq is not None and within(base.at, hq.at, command_radius(hq, battle))


def out_of_command(battle: Battle) -> tuple[str, ...]:
    return tuple(base.id for side in Side for base in battle.troops(side) if not in_command(base, battle))


def disperse_hq(hq: Base, battle: Battle) -> Ruling:
    """It falls back toward its own edge, and is out of action until the end of its side's next half-turn."""
    obstacles = Obstacles.of(battle, hq.side)
    rear = line(hq.at, hq.at.shifted(FALL_BACK * battle.army(hq.side).edge.outward))
    clear = (to for to in reversed(rear) if obstacles.is_open(hq, line(hq.at, to)) and obstacles.has_room(to))
    end = next(clear, hq.at)
    # Friends cannot hold it in place as a shield: it stops as near to there as they let it.
    nearest_first = sorted(
        around(end, FALL_BACK), key=lambda at: (squared(at, end), abs(at.y - end.y), squared(at, hq.at))
    )
    stops = (to for to in nearest_first if to == hq.at or _can_reach(hq, to, obstacles))
    recovers = hq.recovers or battle.half_turn + (2 if hq.side is battle.mover else 1)
    return arrive(evolve(hq, at=next(stops, hq.at), recovers=recovers), battle)


def _can_reach(hq: Base, to: Cell, obstacles: Obstacles) -> bool:
    return obstacles.can_stop(hq, to) and obstacles.is_open(hq, line(hq.at, to))


def recovering(side: Side, battle: Battle) -> list[Base]:
    """An HQ replaces itself, which uses its army's one replacement."""
    return [hq for hq in battle.deployed(side).hqs if hq.is_dispersed_hq and not has(hq.kind, Knack.DEPUTY)]


def recover(battle: Battle) -> Ruling:
    due = [hq for hq in battle.on_table(battle.mover) if hq.recovers == battle.half_turn]
    events = tuple(HqRecovered(Who.of(hq, battle)) for hq in due)
    return battle.with_bases(*(evolve(hq, recovers=0) for hq in due)), events


def overrun_lone_hqs(battle: Battle) -> Ruling:
    """An HQ with none of its bases on the table or still to come is Destroyed. Those in the box stay Dispersed."""
    events: list[Event] = []
    for hq in [hq for side in Side for hq in battle.deployed(side).hqs if len(battle.division(hq.division)) == 1]:
        others = [base for base in battle.bases.values() if base.division == hq.division and base is not hq]
        if not any(base.status in (Status.ON_TABLE, Status.EXITED, Status.WAITING) for base in others):
            events.append(HqOverrun(Who.of(hq, battle), sum(base.status is Status.DISPERSED for base in others)))
            battle = battle.with_bases(evolve(hq, status=Status.DESTROYED, recovers=0))
    return battle, tuple(events)


def replacement_spot(base_id: str, battle: Battle) -> Cell:
    """Where a base would come back, or a Refusal."""
    base = lookup.own(base_id, battle)
    if base.status is not Status.DISPERSED:
        raise Refusal(f"{base.name} is not in the Replacements box.", Rule.REPLACEMENTS)
    hq = battle.hq_of(base)
    if hq is None:
        raise Refusal("It has no HQ on the table to come back to.", Rule.REPLACEMENTS)
    if hq.is_dispersed_hq:
        raise Refusal("Its HQ is Dispersed, and can replace nothing.", Rule.DISPERSED_HQ)
    if at := room_beside(hq, base, battle):
        return at
    raise Refusal(f"There is no room within {inches(BESIDE_HQ)} of its HQ.", Rule.REPLACEMENTS)


def room_beside(hq: Base, base: Base, battle: Battle) -> Cell | None:
    obstacles, rearward = Obstacles.of(battle, base.side), battle.army(base.side).edge.outward
    nearest = sorted(around(hq.at, BESIDE_HQ), key=lambda at: (squared(at, hq.at), -rearward * at.x, at.y))
    return next((at for at in nearest if obstacles.can_appear(base, at, hq.at)), None)


def replaceable(battle: Battle) -> list[Base]:
    boxed = (base for base in battle.bases_of(battle.mover) if base.status is Status.DISPERSED)
    return [base for base in boxed if allowed(replacement_spot, base.id, battle)]


def dearest_first(battle: Battle) -> list[Base]:
    return sorted(replaceable(battle), key=lambda base: -base.kind.points)


@frozen
class Replace(Order):
    unit: str


def bring_back(base_id: str, battle: Battle) -> Ruling:
    at = replacement_spot(base_id, battle)
    base = evolve(battle.bases[base_id], status=Status.ON_TABLE, at=at)
    battle, events = arrive(base, battle)
    return battle, (Replaced(Who.of(base, battle)), *events)


def salvage(battle: Battle, dice: Dice) -> Ruling:
    """Each trait that returns bases is rolled for once a turn in each formation, for the dearest in the box."""
    events: list[Event] = []
    for formation in (each for each in battle.formations.values() if each.side is battle.mover):
        for trait in (
            trait for each in dict.fromkeys(formation.traits) if (trait := battle.scenario.traits[each]).returns
        ):
            boxed = (base for base in dearest_first(battle) if base.formation == formation.id)
            if base := next((base for base in boxed if trait.is_for(base.kind)), None):
                roll = Throw.needing(trait.returns, because=trait.id).roll(dice, by=base.side)
                events.append(Salvage(base.side, formation.name, trait.name, roll))
                if roll.passed:
                    battle, happened = bring_back(base.id, battle)
                    events += happened
    return battle, tuple(events)


REPLACE = OrderRule[Replace, Battle](
    Replace,
    word="replace",
    phases=[Phase.REPLACEMENT],
    slots=[base_slot("unit", dearest_first, lookup.own, Pick.OPTION)],
    apply=lambda battle, order, _: bring_back(order.unit, battle),
    sequel=Sequel.END_OF_PHASE,  # The army has one replacement a turn.
)
