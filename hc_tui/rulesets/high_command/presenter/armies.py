"""An army's sidebar."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hc_tui.display.badges import formation_badge
from hc_tui.display.progress import Strength
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.scene import Section
from hc_tui.rulesets.high_command.presenter.board import tag
from hc_tui.rulesets.high_command.presenter.goal_words import bonus_rows
from hc_tui.rulesets.high_command.presenter.standing_orders import INTENTS
from hc_tui.rulesets.high_command.rules import air, fire, scoring
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import FIRING, SETTING_UP, Formation, Phase
from hc_tui.rulesets.high_command.rules.headquarters import in_command
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Assignment, Intent
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side

_ORDERS = {
    Assignment.ADVANCE: ("advance", "adv"),
    Assignment.HOLD: ("hold", "hold"),
    Assignment.ATTACK: ("attack", "atk"),
    Assignment.FALL_BACK: ("fall back", "back"),
    Assignment.BREACH: ("breach", "gap"),
    Assignment.STAFF: ("staff", "auto"),
}


def army(side: Side, view: View) -> tuple[Section, ...]:
    battle = view.battle
    in_use = {base.division for base in battle.bases_of(side)}
    divisions = [_division(formation, view) for formation in battle.formations.values() if formation.id in in_use]
    bonus = bonus_rows(side, battle) if view.side is not side.enemy else ()
    return (Section(_title(side, view)), *divisions, *map(Section, (*bonus, *_staff_cards(side, view))))


def _staff_cards(side: Side, view: View) -> Iterator[Row]:
    if cards := view.battle.staff_cards.get(side):
        names = ", ".join(view.battle.scenario.staff_cards[card].name for card in cards)
        yield row(f"Cards: {names}", Ink.DIM, rule=cards[0])


def state_of(base: Base, view: View) -> Span:
    """The one word that matters most about a base on the table."""
    battle = view.battle
    if base.is_dispersed_hq:
        return Span("fled", Ink.BAD)
    if base.id in battle.acted:
        return Span("fired" if battle.phase in FIRING else "moved", Ink.DIM)
    if base.side is battle.decider and battle.phase in FIRING and base.id in loaded(view):
        return Span("can fire", Ink.GOOD)
    if base.division and not in_command(base, battle):
        return Span("astray", Ink.WARNING)
    if battle.is_dug_in(base):
        return Span("dug in", Ink.TEXT)
    awaits_orders = base.division and base.division not in view.standing_orders
    ready = battle.phase is Phase.MOVEMENT and base.side is battle.mover and awaits_orders
    return Span("ready", Ink.GOOD) if ready else Span("")


def loaded(view: View) -> list[str]:
    """The bases that have a shot to take."""
    return view.battle.remembered("loaded", lambda: [base.id for base in fire.firers(view.battle)])


def listed(bases: Iterable[Base]) -> str:
    """Such as "3 Foot, Tank"."""
    counts = Counter(base.name for base in bases)
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in counts.items())


def _title(side: Side, view: View) -> Row:
    battle = view.battle
    extras = []
    if battle.army(side).aircraft or battle.aircraft[side]:
        extras.append(f"Air {air.free_aircraft(battle) if side is battle.mover else battle.aircraft[side]}")
    if battle.army(side).supply:
        extras.append(f"Supply {sum(base.kind.is_supply for base in battle.on_table(side))}")
    return Row((Span(side.noun.upper(), Ink.text_of(side)),), (Span("  ".join(extras), Ink.DIM),))


def _division(formation: Formation, view: View) -> Section:
    battle = view.battle
    everyone = [base for base in battle.bases.values() if base.division == formation.id]
    present = battle.division(formation.id)
    standing = len(everyone) if battle.phase in SETTING_UP else len(present)
    boxed = [base for base in everyone if base.status is Status.DISPERSED]
    fit = sum(base.status is not Status.DISPERSED and base.status not in scoring.LOST for base in everyone)
    # With no HQ to come back to, a Dispersed base is as good as lost.
    returning = sum(battle.hq_of(base) is not None for base in boxed)
    strength = Strength(fit, returning, len(everyone) - fit - returning)
    if formation.arrives and not present and any(base.status is Status.WAITING for base in everyone):
        name = formation_badge(formation.mark, formation.side), Span(f" {formation.name}", Ink.DIM)
        when, brief = (
            (f"turn {formation.arrives}", f"T{formation.arrives}")
            if formation.arrives > battle.turn
            else ("due", "due")
        )
        due = Span(when, Ink.WARNING)
        return Section(Row(name, (due,), Rule.REINFORCEMENTS), (), strength, due, brief)
    ink = Ink.HEADING if standing else Ink.DIM
    heading = Row(
        (formation_badge(formation.mark, formation.side), Span(f" {formation.name}", ink)),
        (Span(f"{standing}/{len(everyone)}", ink),),
        units=tuple(base.id for base in present),
    )
    groups: dict[tuple[str, Span], list[Base]] = {}
    for base in present:
        groups.setdefault((base.name, state_of(base, view)), []).append(base)
    rows = (
        Row(tag(bases[0], view), _tally(len(bases), state), units=tuple(base.id for base in bases))
        for (_, state), bases in groups.items()
    )
    words, brief, ink = _orders(formation, present, view)
    return Section(heading, (*_intent(formation, view), *rows, *_box(boxed)), strength, Span(words, ink), brief)


def _intent(formation: Formation, view: View) -> Iterator[Row]:
    if (intent := view.directives.intent_of(formation.id)) is not Intent.NONE:
        yield row(f"  {INTENTS[intent]}", Ink.GOOD, rule=Rule.STANDING_ORDERS)


def _orders(formation: Formation, present: Sequence[Base], view: View) -> tuple[str, str, Ink]:
    """What it is doing, in full and in brief."""
    battle = view.battle
    if battle.phase in SETTING_UP:
        return "", "", Ink.DIM
    if not present:
        fates = {base.status for base in battle.bases.values() if base.division == formation.id}
        if formation.hq and battle.bases[formation.hq].status is Status.DESTROYED:
            return "destroyed", "lost", Ink.DIM
        if fates & {Status.DISPERSED, Status.WITHDRAWN}:
            return "dispersed", "disp", Ink.DIM
        return ("destroyed", "lost", Ink.DIM) if fates == {Status.DESTROYED} else ("off table", "off", Ink.DIM)
    if battle.phase in FIRING and (shots := sum(base.id in loaded(view) for base in present)):
        return f"{shots} to fire", "fire", Ink.GOOD
    if order := view.standing_orders.get(formation.id):
        return *_ORDERS[order.mission], Ink.GOOD
    if formation.id == view.directives.air_target:
        return "air target", "air", Ink.GOOD
    if 2 * sum(map(battle.is_dug_in, present)) > len(present):
        return "dug in", "dug", Ink.TEXT
    if view.deciding and battle.phase is Phase.MOVEMENT and formation.side is battle.mover:
        moved = any(base.id in battle.acted for base in present)
        return ("moved", "done", Ink.DIM) if moved else ("no orders", "idle", Ink.WARNING)
    return "", "", Ink.DIM


def _tally(count: int, state: Span) -> tuple[Span, ...]:
    if count == 1:
        return (state,)
    return Span(f"x{count} " if state.text else f"x{count}"), state


def _box(boxed: Iterable[Base]) -> Iterator[Row]:
    for name, count in Counter(base.name for base in boxed).items():
        yield Row((Span(f"   {name}", Ink.DIM),), _tally(count, Span("in box", Ink.WARNING)), Rule.REPLACEMENTS)
