"""The computer's own choices in the monthly staff phase."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import End, Order
from hc_tui.geometry import hexes
from hc_tui.rulesets.afrika_korps.ai import quartermaster
from hc_tui.rulesets.afrika_korps.ai.attack_value import cheapest
from hc_tui.rulesets.afrika_korps.rules.dates import DAYS_A_TURN
from hc_tui.rulesets.afrika_korps.rules.mediterranean import actions, malta, markers
from hc_tui.rulesets.afrika_korps.rules.mediterranean.actions import Intelligence, Logistics, Operate, Personnel
from hc_tui.rulesets.afrika_korps.rules.mediterranean.malta import Aim
from hc_tui.rulesets.afrika_korps.rules.mediterranean.markers import Discard, PlayMarker, Recall
from hc_tui.rulesets.afrika_korps.rules.staff_tables import Action, Warrant
from hc_tui.rulesets.afrika_korps.rules.state.affairs import Malta
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Route, Ship, Status
from hc_tui.rulesets.afrika_korps.rules.state.staffs import affairs_of, staff_of
from hc_tui.rulesets.afrika_korps.rules.state.war import War
from hc_tui.rulesets.afrika_korps.rules.strategic import convoys, naming, supply
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from hc_tui.rulesets.afrika_korps.rules.umpire import UMPIRE
from hc_tui.sides import Side

_WORTH_A_LANDING = Fraction(1, 2)
_TURNS_TO_PROFIT, _DAYS_TO_SPARE = 12, 60


def next_order(view: Campaign) -> Order:
    affairs = affairs_of(view)
    if affairs.landing:
        return Aim(malta.best_target(affairs.landing, view.scenario.mediterranean.malta))
    if owing := markers.recallable(view):
        spared = [unit for unit in owing if not view.theatre.is_fortress(unit.at)] or owing
        return Recall(cheapest(spared, affairs.owed, lambda unit: unit.attack)[0].id)
    held = staff_of(view).held
    plays = (PlayMarker(key) for key in held if _is_ripe(key, view))
    surplus = (Discard(key) for key in held[markers.MOST_HELD :])
    wanted, war = chain(plays, _wishes(view), surplus), War.around(view)
    return next((order for order in wanted if allowed(UMPIRE.check, order, war)), End())


def _is_ripe(key: str, view: Campaign) -> bool:
    """Student is kept for Malta, or else for the regiment that he can deploy in the end."""
    grants = view.scenario.mediterranean.markers[key].grants
    if not any(Warrant.AIRBORNE in grant.of for grant in grants):
        return True
    return view.month > actions.STUDENT_MONTHS[1] or _should_invade(view, with_student=True)


def _should_invade(view: Campaign, with_student: bool) -> bool:
    if view.mover is not Side.AXIS or affairs_of(view).malta is not Malta.ALLIED:
        return False
    can_afford = view.turns - view.turn >= _TURNS_TO_PROFIT and quartermaster.reserve(view) >= _DAYS_TO_SPARE
    roster = view.scenario.mediterranean.malta
    return can_afford and malta.chance(malta.mustered(view, with_student), roster) >= _WORTH_A_LANDING


def _needs_cover(view: Campaign) -> bool:
    """Whether supply ships will sail in this turn, and could be sunk."""
    throw = convoys.crossing(Ship(route=Route.BASE, sailed=view.turn, lands=view.turn + 1), view.mover, view)
    return bool(view.lifeline.days and affairs_of(view).invaded != view.turn and throw and throw.chance < 1)


def _wishes(view: Campaign) -> Iterator[Order]:
    """The best first."""
    side, affairs = view.mover, affairs_of(view)
    own = sorted(view.named(naming.roster(view.scenario, side)), key=lambda unit: (-unit.formation.attack, unit.id))
    if any(each.grant.of == (Warrant.G1,) for each in staff_of(view).chances):
        # A marker's G-1 is forfeit once its later actions are taken.
        yield from (Personnel(unit.id) for unit in sorted(own, key=lambda unit: unit.arrives > view.turn + 4))
    has_student = any(actions.has_student(each, view) for each in staff_of(view).chances)
    if _should_invade(view, has_student):
        yield Operate("invade", actions.MALTA_WORD)
    yield from (Operate("deploy", unit.id) for unit in own if unit.status is Status.ABSENT)
    base = view.theatre.port(side.enemy, Port.BASE).at
    near = sum(foe.attack for foe in view.armies[side.enemy] if hexes.distance(foe.at, base) <= 20)
    yield from (Operate("enter", name) for name in affairs.tunisia if near <= 8)
    yield from (Logistics(unit.id) for unit in own if unit.formation.attack >= 4)
    if view.lifeline.days and quartermaster.reserve(view) < 2 * DAYS_A_TURN:
        yield Logistics(actions.SUPPLY_WORD)
    foes = view.armies[side.enemy]
    striking = [u for u in own if u.on_map and any(hexes.distance(u.at, foe.at) <= u.move for foe in foes)]
    if not any(unit.supported for unit in own):
        yield from (Operate("assault", unit.id) for unit in striking if unit.attack >= 4)
    if view.scenario.lifelines[side.enemy].days and supply.stock(side.enemy, view) <= 40:
        yield Intelligence(Action.RAID.value)
    if _needs_cover(view):
        yield Operate("protect", actions.CONVOY_WORD)
    if not view.lifeline.days and affairs.invaded != view.turn:
        yield Operate("harry", actions.CONVOY_WORD)
    yield from (Personnel(unit.id) for unit in own if unit.arrives <= view.turn + 4)
    yield Logistics(actions.SUPPLY_WORD)
    yield Intelligence(Action.RAID.value)
    yield Operate("raise", actions.DIVISION_WORD)
    yield from (Operate("assault", unit.id) for unit in striking)
    yield from (Personnel(unit.id) for unit in own)
    yield Operate("harry", actions.CONVOY_WORD)
