"""What the screen adds for the cursor and the order being built."""

from collections.abc import Callable, Sequence
from itertools import islice

from attrs import evolve

from hc_tui.display.counters import Counter
from hc_tui.display.map import wash
from hc_tui.display.rows import Ink, Row, Shade, Span, row
from hc_tui.display.scene import Focus
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.measures import counted, percent
from hc_tui.engine.orders import Clear, Fire, Order
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai import columns, volleys
from hc_tui.rulesets.desert_leader.presenter.board import WORKS, counter, tag
from hc_tui.rulesets.desert_leader.presenter.controls import GRAMMAR, foes_near
from hc_tui.rulesets.desert_leader.presenter.facts import hex_rows, odds_rows, stack_rows
from hc_tui.rulesets.desert_leader.presenter.overlays import Shades, under_fire
from hc_tui.rulesets.desert_leader.rules import air, fire, indirect, movement, orders, routes, set_up, umpire
from hc_tui.rulesets.desert_leader.rules.battle import MOVING, Attack, Battle, Phase, Unit, Way
from hc_tui.rulesets.desert_leader.rules.game import View
from hc_tui.rulesets.desert_leader.rules.odds import assess
from hc_tui.rulesets.desert_leader.rules.pages import Rule

_AIMS: dict[str, tuple[Callable[[str, str], Order], str]] = {
    "fire": (Fire, "aim at what?"),
    "assault": (orders.Assault, "assault what?"),
    "overrun": (orders.Overrun, "overrun what?"),
    "bomb": (orders.Bomb, "bomb what?"),
    "strafe": (orders.Strafe, "strafe what?"),
}
_ASKS = {
    "answer": "When should your units fire in the enemy's turn? One that does loses its own next turn.",
    "call": "Which group comes?",
    "include": "Add or drop which unit of the hex?",
    "mount": "Which carrier, and which passenger?",
    "exchange": "Exchange which unit, and for what?",
    "flak": "Which unit fires, and at which aircraft?",
    "plot": "Plot for which guns?",
}


def focus(view: View, partial: Sequence[str], cursor: Cell, unit: str | None = None) -> Focus:
    battle = view.battle
    here = battle.units[unit] if unit else next(iter(battle.stacks.get(cursor, ())), None)
    match partial:
        case ["move" | "enter", name]:
            return _moving(battle.units[name], cursor, view)
        case ["place", name]:
            mover = battle.units[name]
            shades = wash(set_up.berths(mover, battle), Shade.REACH)
            return Focus(
                f"{mover.name}: set it up where?",
                _described(cursor, None, view),
                shades,
                _ghost(mover, cursor, shades, view),
            )
        case ["group", _] | ["deploy"]:
            party = columns.party(battle.units[partial[1]], battle) if partial[1:] else movement.must_enter(battle)
            shades = wash((each.at for each in party if each.on_map), Shade.SELECTED)
            prompt = f"Send {counted(len(party), 'unit')} toward which hex? Each goes as far as it can, round mines."
            return Focus(prompt, tuple(hex_rows(cursor, battle)), shades)
        case [verb, name] if verb in _AIMS:
            return _aiming(verb, battle.units[name], here, view)
        case ["volley"]:
            return _volley(here, view)
        case ["plot", _] | ["barrage"]:
            guns = battle.named(partial[1:]) or volleys.barrage(cursor, battle)
            return _plotting(guns, cursor, view)
        case ["site"]:
            own = (site.at for site in battle.sites if site.side is battle.mover)
            return Focus("Move the works of which hex?", tuple(hex_rows(cursor, battle)), wash(own, Shade.REACH))
        case ["site", start]:
            work = set_up.own_site(Cell.read(start), battle).work
            sites = (at for at in battle.scenario.zones[battle.mover] if set_up.suits(work, at, battle))
            return Focus(f"{WORKS[work].name}: to where?", tuple(hex_rows(cursor, battle)), wash(sites, Shade.REACH))
        case ["stray"]:
            shades = wash(air.endangered(battle), Shade.TARGET)
            return Focus(
                "The enemy's aircraft go astray. Which of his hexes do they hit?",
                _described(cursor, unit, view),
                shades,
            )
        case ["clear" | "demolish" as verb] if here:
            return Focus("Try it?", _engineering((Clear if verb == "clear" else orders.Demolish)(here.id), battle))
        case ["load", name]:
            return evolve(_browsing(here, cursor, view), prompt=f"{battle.units[name].name}: take whom aboard?")
    asked = _ASKS.get(partial[0], f"{GRAMMAR.verbs[partial[0]].label}: which unit?") if partial else ""
    return evolve(_browsing(here, cursor, view), prompt=asked)


def _browsing(here: Unit | None, cursor: Cell, view: View) -> Focus:
    battle = view.battle
    rows, shades = _described(cursor, here.id if here else None, view), {}
    if not view.deciding:
        return Focus(rows=rows)
    if attack := battle.attack or battle.overrun:
        against = Row((Span("On "), *tag(battle.units[attack.targets[0]], view)))
        return Focus(rows=(against, *_odds(attack, battle)), shades=_attack_shades(attack, battle))
    if battle.now is Phase.OPPORTUNITY and battle.march:
        mover = battle.units[battle.march.unit]
        if best := volleys.best(mover, battle):
            return Focus(
                rows=(Row((Span("On "), *tag(mover, view))), *_odds(best, battle)), shades=_attack_shades(best, battle)
            )
    if battle.now in (Phase.SURPRISE, Phase.PLOT):
        shades = wash((plot.at for plot in battle.plots), Shade.TARGET)
    elif here and battle.now in MOVING and allowed(movement.mover, here.id, battle):
        shades = wash(routes.routes(here, battle), Shade.RANGE)
    elif here and battle.now in (Phase.FIRE, Phase.ASSAULT, Phase.OPPORTUNITY):
        shades = _targets("assault" if battle.now is Phase.ASSAULT else "fire", here, view)
    return Focus(rows=rows, shades=shades)


def _described(cursor: Cell, unit: str | None, view: View) -> tuple[Row, ...]:
    is_empty = cursor not in view.battle.stacks
    return (*stack_rows(cursor, unit, view), *hex_rows(cursor, view.battle, effects=is_empty))


def _ghost(unit: Unit, cursor: Cell, shades: Shades, view: View) -> tuple[Counter, ...]:
    return (counter(evolve(unit, at=cursor), view),) if cursor in shades else ()


def _moving(unit: Unit, cursor: Cell, view: View) -> Focus:
    battle = view.battle
    reach, exposed = routes.routes(unit, battle), under_fire(unit.side, battle, unit.kind.is_armoured)
    if (key := ("shades", unit.id)) not in battle.memo:
        battle.memo[key] = {
            to: Shade.DANGER
            if way.mines
            else Shade.RISK
            if to in exposed or way.spent > routes.left(unit)
            else Shade.REACH
            for to, way in reach.items()
        }
    notes: list[Row] = []
    if route := reach.get(cursor):
        legs = route.legs
        warnings = (
            ("Quick march: a 1-2 attack on it follows.", route.spent > routes.left(unit), Rule.RIFLES),
            ("Through mines.", route.mines or (unit.on_map and battle.mines_at(unit.at)), Rule.MINES),
            ("Under the enemy's guns.", any(leg.at in exposed for leg in legs), Rule.OPPORTUNITY_FIRE),
        )
        notes.append(
            row(
                f"Costs {route.spent} of {routes.left(unit)}{', by road' * any(leg.by_road for leg in legs)}",
                rule=Rule.MOVEMENT,
            )
        )
        notes += (row(text, Ink.WARNING, rule=rule) for text, holds, rule in warnings if holds)
    rows = (*notes, *hex_rows(cursor, battle))
    return Focus(f"{unit.name}: move to where?", rows, battle.memo[key], _ghost(unit, cursor, battle.memo[key], view))


def _targets(verb: str, firer: Unit, view: View) -> Shades:
    battle = view.battle
    if (key := ("targets", verb, firer.id)) not in battle.memo:
        legal = (
            foe
            for foe in foes_near(battle, firer.id)
            if allowed(umpire.check, _AIMS[verb][0](firer.id, foe.id), battle)
        )
        battle.memo[key] = wash((foe.at for foe in legal), Shade.TARGET)
    found: Shades = battle.memo[key]
    return found


def _aiming(verb: str, firer: Unit, here: Unit | None, view: View) -> Focus:
    battle, (order, question) = view.battle, _AIMS[verb]
    shades = _targets(verb, firer, view) | wash([firer.at] * firer.on_map, Shade.SELECTED)
    rows: tuple[Row, ...] = ()
    if here:
        try:
            umpire.check(order(firer.id, here.id), battle)
            attack = umpire.attack_after(order(firer.id, here.id), battle)
            rows = (Row(tag(here, view)), *(_odds(attack, battle) if attack else ()))
        except Refusal as refusal:
            rows = (Row(tag(here, view)), row(refusal.reason, Ink.WARNING, rule=refusal.rule))
    then = "It drives up now, and others may join." if verb == "overrun" else "Nothing is rolled yet."
    return Focus(f"{firer.name}: {question} {then}", rows, shades)


def _volley(here: Unit | None, view: View) -> Focus:
    battle, prompt = view.battle, "Attack what, with as many as it takes? Enter rolls."
    shades = wash((foe.at for foe in volleys.targets(battle)), Shade.TARGET)
    if not (here and (attack := volleys.best(here, battle))):
        return Focus(prompt, shades=shades)
    return Focus(prompt, (Row(tag(here, view)), *_odds(attack, battle)), shades | _attack_shades(attack, battle))


def _plotting(guns: Sequence[Unit], cursor: Cell, view: View) -> Focus:
    battle, turn = view.battle, indirect.lands(view.battle)
    firers = list(dict.fromkeys((*indirect.gunners(cursor, turn, battle), *guns)))
    rows: list[Row] = []
    for target in battle.stacks[cursor] if firers and cursor in indirect.spotted_hexes(battle) else ():
        weighed = odds_rows(assess(Way.INDIRECT, firers, [target], battle), [target])
        rows += [Row(tag(target, view)), *(weighed if not rows else islice(weighed, 3))]
    shades = wash(indirect.spotted_hexes(battle), Shade.TARGET)
    return Focus(f"Plot on which hex? It lands in turn {turn}, on whoever is there.", tuple(rows), shades)


def _odds(attack: Attack, battle: Battle) -> tuple[Row, ...]:
    return tuple(odds_rows(fire.odds_of(attack, battle), battle.named(attack.targets)))


def _engineering(order: Order, battle: Battle) -> tuple[Row, ...]:
    try:
        throws = umpire.preview(battle, order).throws.values()
    except Refusal as refusal:
        return (row(refusal.reason, Ink.WARNING, rule=refusal.rule),)
    return tuple(row(f"Needs {throw}", Ink.HEADING, percent(throw.chance), Rule.ENGINEERS) for throw in throws)


def _attack_shades(attack: Attack, battle: Battle) -> Shades:
    firers = (unit.at for unit in battle.named(attack.firers) if unit.on_map)
    return wash(firers, Shade.SELECTED) | {battle.units[attack.targets[0]].at: Shade.TARGET}
