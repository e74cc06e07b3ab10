"""What the screen adds for the cursor and for the order being built: shading, ghosts and odds."""

from collections.abc import Callable, Iterable

from attrs import evolve

from hc_tui.display.map import LineOfFire, wash
from hc_tui.display.rows import Ink, Row, Shade, Span, row
from hc_tui.display.scene import Focus
from hc_tui.engine.controls import Words
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.measures import inches, percent
from hc_tui.engine.orders import Clear, Group, Move, Place
from hc_tui.engine.text import keyed
from hc_tui.geometry.grid import Area, Cell, around, distance
from hc_tui.rulesets.high_command.presenter.armies import listed, loaded
from hc_tui.rulesets.high_command.presenter.board import counter, tag
from hc_tui.rulesets.high_command.presenter.examine import base_at, base_rows, command_row, ground_rows
from hc_tui.rulesets.high_command.presenter.forecast import forecast_rows, trench_rows
from hc_tui.rulesets.high_command.presenter.odds import enabling_rows, odds_rows
from hc_tui.rulesets.high_command.presenter.overlays import radius_of
from hc_tui.rulesets.high_command.presenter.standing_orders import task_of
from hc_tui.rulesets.high_command.presenter.threats import threat_rows
from hc_tui.rulesets.high_command.rules import air, deployment, fire, goals, mines, movement, umpire
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import FIRING, Battle, Phase
from hc_tui.rulesets.high_command.rules.events import LOSS
from hc_tui.rulesets.high_command.rules.headquarters import in_command
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.table import COVER, Terrain
from hc_tui.rulesets.high_command.staff import assignments, standing_orders
from hc_tui.rulesets.high_command.staff.marching import march, redeploy

Shades = dict[Cell, Shade]
OrderFocus = Callable[[View, Words, Cell, str | None], Focus | None]


def for_named_base(focus: Callable[[Base, Cell, View], Focus]) -> OrderFocus:
    """It has nothing to add until the order has named its base."""
    return lambda view, words, cursor, _: focus(view.battle.bases[words[1]], cursor, view) if words[1:] else None


def at_cursor(view: View, cursor: Cell, _unit: str | None = None) -> Focus:
    battle, here = view.battle, base_at(cursor, view.battle)
    zone = _set_up_zone(view)
    if here is None:
        return Focus(rows=tuple(ground_rows(cursor, battle)), shades=zone)
    if view.deciding and battle.phase in FIRING and here.id in loaded(view):
        targets = fire.targets(here, battle)
        shot = _shot_rows(here, targets[0], view)
        return Focus(
            rows=(Row(tag(here, view)), *shot), shades=_marked(targets), lines_of_fire=_line(here, targets[0], battle)
        )
    if order := view.standing_orders.get(here.division):
        rows = (*base_rows(here, view), row(f"To {task_of(order, view)}", Ink.GOOD, rule=Rule.STANDING_ORDERS))
        return Focus(rows=rows, shades={order.goal: Shade.SELECTED} if order.goal else {})
    return Focus(rows=tuple(base_rows(here, view)), shades=zone)


def _set_up_zone(view: View) -> Shades:
    battle = view.battle
    if view.deciding and battle.phase is Phase.DEPLOYMENT:
        return battle.remembered("zone", lambda: _deployment_zone(battle))
    if view.deciding and battle.phase is Phase.MINES and (defences := battle.army(battle.mover).defences):
        return wash(_bare(defences, battle), Shade.RANGE)
    return {}


def _deployment_zone(battle: Battle) -> Shades:
    """The part of it in which trenches may be dug stands out."""
    army = battle.army(battle.mover)
    trenches = army.defences if army.trenches else None
    cells = _bare(deployment.zone(battle.mover, battle), battle)
    return {cell: Shade.REACH if trenches and trenches.holds(cell) else Shade.RANGE for cell in cells}


def _bare(zone: Area, battle: Battle) -> list[Cell]:
    """Ground that gives shelter keeps its own colour, since it is what a commander sets up by."""
    return [at for at in zone.cells() if battle.table.terrain.get(at) not in (*COVER, Terrain.WADI)]


@for_named_base
def moving(base: Base, cursor: Cell, view: View) -> Focus:
    battle = view.battle
    shades = battle.remembered(("reach", base.id), lambda: _reach(base, battle))
    ask = f"{base.name}: move to where? It has {inches(base.kind.move)}."
    if allowed(movement.escaper, base.id, battle):
        edge = goals.way_out(base.side, battle)
        ask = f"{base.name}: move to where? " + keyed(f"Or {{exit}} takes it off the {edge} edge.")
    head = Row(tag(base, view), (Span(inches(distance(base.at, cursor)), Ink.DIM),))
    try:
        route = Obstacles.of(battle, base.side).route(base, cursor) if cursor != base.at else None
    except Refusal as refusal:
        return Focus(ask, (head, _warning(refusal)), shades)
    moved = evolve(base, at=cursor)
    after = battle.with_bases(moved)
    targets = fire.targets(moved, after)
    rows = [head, command_row(moved, after), *trench_rows([moved], battle, after)]
    if route and route.halt:
        ask = f"{base.name}: try to cross the mines?"
        rows += odds_rows(movement.move_odds(Move(base.id, cursor), battle), evolve(base, at=route.halt), battle)
    else:
        rows += [row(f"Could fire at {listed(targets)}", Ink.GOOD, rule=Rule.CLOSEST_ENEMY)] if targets else []
        rows += (*forecast_rows([moved], after), *threat_rows([moved], after))
    return Focus(
        ask,
        tuple(rows),
        shades | _marked(targets),
        (counter(moved, view),),
        paths=((base.at, cursor),) if route else (),
    )


def _reach(base: Base, battle: Battle) -> Shades:
    hq = battle.hq_of(base)
    shades = radius_of(hq, battle) if hq else {}
    for route in Obstacles.of(battle, base.side).routes(base):
        commanded = base.kind.is_hq or in_command(evolve(base, at=route.to), battle)
        shades[route.to] = Shade.DANGER if route.halt else Shade.REACH if commanded else Shade.RISK
    return shades | {base.at: Shade.SELECTED}


@for_named_base
def placing(base: Base, cursor: Cell, view: View) -> Focus:
    battle = view.battle

    def places() -> Shades:
        commanded = (
            (at, base.kind.is_hq or in_command(evolve(base, at=at), battle)) for at in deployment.places(base, battle)
        )
        return {at: Shade.REACH if safe else Shade.RISK for at, safe in commanded} | {base.at: Shade.SELECTED}

    shades, ask = battle.remembered(("places", base.id), places), f"{base.name}: set it up where?"
    try:
        after = battle if cursor == base.at else umpire.foresee(battle, Place(base.id, cursor))
    except Refusal as refusal:
        return Focus(ask, (Row(tag(base, view)), _warning(refusal)), shades)
    placed, supposed = after.bases[base.id], evolve(view, battle=after)
    return Focus(ask, tuple(base_rows(placed, supposed)), shades, (counter(placed, supposed),))


@for_named_base
def marching(guide: Base, cursor: Cell, view: View) -> Focus:
    battle = view.battle
    name = battle.formations[guide.division].name
    deploying = battle.phase is Phase.DEPLOYMENT
    ask = f"{name}: set it up where?" if deploying else f"{name}: move toward where, at the pace of its {guide.name}?"
    reach = _set_up_zone(view) if deploying else wash(around(guide.at, guide.kind.move), Shade.REACH)
    shift = redeploy if deploying else march
    try:
        steps, after = shift(battle, Group(guide.id, cursor)) if cursor != guide.at else ((), battle)
    except Refusal as refusal:
        return Focus(ask, (row(name, Ink.HEADING), _warning(refusal)), reach)
    return _foreseen(guide.division, len(steps), after, Focus(ask, shades=reach), view)


@for_named_base
def advancing(base: Base, cursor: Cell, view: View) -> Focus:
    order = standing_orders.Advance(base.id, cursor)
    return _ordering(order, "advance to where? It stops on sighting a new enemy.", view)


@for_named_base
def attacking(base: Base, cursor: Cell, view: View) -> Focus:
    target = base_at(cursor, view.battle) or base
    return _ordering(standing_orders.Attack(base.id, target.id), "attack what?", view)


@for_named_base
def breaching(base: Base, cursor: Cell, view: View) -> Focus:
    return _ordering(standing_orders.Breach(base.id, cursor), "breach the mines where?", view)


def falling_back(view: View, _words: Words, cursor: Cell, _unit: str | None) -> Focus | None:
    here = base_at(cursor, view.battle)
    if not (here and here.side is view.battle.mover and here.division):
        return None
    return _ordering(standing_orders.FallBack(here.id), "fall back like this?", view)


def _ordering(order: standing_orders.StandingOrder, ask: str, view: View) -> Focus:
    """This turn's moves under a standing order, as far as they can be known before any roll."""
    battle = view.battle
    name = battle.formations[battle.bases[order.unit].division].name
    try:
        division, mission = standing_orders.take(order, battle)
    except Refusal as refusal:
        return Focus(f"{name}: {ask}", (row(name, Ink.HEADING), _warning(refusal)))
    steps, after = assignments.carry_out(division, mission, view.directives.intent_of(division), battle)
    if after is None:
        after = battle
        for step in steps[:-1]:
            after = umpire.foresee(after, step)
    if mission.target:
        ask = f"attack {assignments.target_name(mission, battle)}?"
    quarry = _marked(
        base
        for base in battle.on_table(battle.mover.enemy)
        if mission.target and mission.target in (base.division, base.id)
    )
    return _foreseen(division, len(steps), after, Focus(f"{name}: {ask}", shades=quarry), view)


def _foreseen(division_id: str, moves: int, after: Battle, focus: Focus, view: View) -> Focus:
    """Add a division's new places, and the risks that it would run there."""
    division = after.division(division_id)
    astray = [base for base in division if not in_command(base, after)]
    shots = [fire.targets(base, after) for base in division] if after.phase is Phase.MOVEMENT else []
    rows = [row(after.formations[division_id].name, Ink.HEADING, f"{moves} move" if moves else "", Rule.ORDERS)]
    if astray:
        rows.append(row(f"Out of command: {listed(astray)}", Ink.WARNING, rule=Rule.COMMAND_RADIUS))
    else:
        rows.append(row("All in command", Ink.DIM, rule=Rule.COMMAND_RADIUS))
    if any(shots):
        rows.append(row(f"{sum(map(bool, shots))} could fire", Ink.GOOD, rule=Rule.SPOTTING))
    if after.phase is Phase.MOVEMENT:
        rows += (*trench_rows(division, view.battle, after), *forecast_rows(division, after))
    shades = {**focus.shades, **_marked(target for targets in shots for target in targets)}
    ghosts = tuple(counter(base, view) for base in division)
    starts = {base.id: base.at for base in view.battle.division(division_id)} if after.phase is Phase.MOVEMENT else {}
    paths = tuple((starts[base.id], base.at) for base in division if starts.get(base.id, base.at) != base.at)
    return Focus(focus.prompt, (*rows, *threat_rows(division, after)), shades, ghosts, paths=paths)


@for_named_base
def aiming(firer: Base, cursor: Cell, view: View) -> Focus:
    here, targets = base_at(cursor, view.battle), fire.targets(firer, view.battle)
    shades = _marked(targets) | {firer.at: Shade.SELECTED}
    if here and here in targets:
        only = " It is the closest enemy." if len(targets) == 1 and firer.kind.range == firer.kind.spot else ""
        return Focus(
            f"{firer.name}: fire at {here.name}?{only}",
            _shot_rows(firer, here, view),
            shades,
            lines_of_fire=_line(firer, here, view.battle),
        )
    return Focus(f"{firer.name}: fire at what?", at_cursor(view, cursor).rows, shades)


def _line(firer: Base, target: Base, battle: Battle) -> tuple[LineOfFire]:
    return (LineOfFire(firer.at, target.at, percent(fire.shot_odds(firer, target, battle).chances[LOSS])),)


def _shot_rows(firer: Base, target: Base, view: View) -> tuple[Row, ...]:
    odds = fire.shot_odds(firer, target, view.battle)
    head = Row(
        (Span("at "), *tag(target, view)), (Span(inches(distance(firer.at, target.at)), Ink.DIM),), Rule.CLOSEST_ENEMY
    )
    return (head, *enabling_rows(firer, target), *odds_rows(odds, target, view.battle))


def striking(view: View, _words: Words, cursor: Cell, _unit: str | None) -> Focus:
    battle, here = view.battle, base_at(cursor, view.battle)
    if here and allowed(air.air_target, here.id, battle):
        rows = (Row(tag(here, view)), *odds_rows(air.strike_odds(air.Strike(here.id), battle), here, battle))
        return Focus(f"Send an aircraft against {here.name}? It strikes after you have moved.", rows)
    return Focus("Send an aircraft against what?", at_cursor(view, cursor).rows)


def harrying(view: View, _words: Words, cursor: Cell, _unit: str | None) -> Focus | None:
    battle, here = view.battle, base_at(cursor, view.battle)
    if not (here and here.division and here.side is not battle.mover):
        return None
    name = battle.formations[here.division].name
    is_harried = here.division == view.directives.air_target
    ask = f"Call your aircraft off {name}?" if is_harried else f"Send your free aircraft against {name} every turn?"
    return Focus(ask, tuple(base_rows(here, view)), _marked(battle.division(here.division)))


def clearing(view: View, _words: Words, cursor: Cell, _unit: str | None) -> Focus | None:
    battle, here = view.battle, base_at(cursor, view.battle)
    if not (here and allowed(mines.gap_site, here.id, battle)):
        return None
    rows = (Row(tag(here, view)), *odds_rows(mines.gap_odds(Clear(here.id), battle), None, battle))
    lane = wash(mines.gap_site(here.id, battle).cells(), Shade.SELECTED)
    return Focus(f"{here.name}: try to clear this gap, instead of moving?", rows, lane)


def laying_belt(view: View, words: Words, cursor: Cell, _unit: str | None) -> Focus | None:
    if not words[1:]:
        return None
    return _mining(lambda: mines.belt(view.battle, mines.LayBelt(Cell.read(words[1]), cursor)), cursor, view)


def laying_block(view: View, _words: Words, cursor: Cell, _unit: str | None) -> Focus:
    return _mining(lambda: mines.block(view.battle, mines.LayBlock(cursor)), cursor, view)


def _mining(site: Callable[[], Area], cursor: Cell, view: View) -> Focus:
    battle = view.battle
    belt = not battle.army(battle.mover).mine_blocks
    ask = f"Where does the belt end? {inches(mines.mines_left(battle))} are left." if belt else "Lay the block where?"
    try:
        return Focus(ask, tuple(ground_rows(cursor, battle)), _set_up_zone(view) | wash(site().cells(), Shade.DANGER))
    except Refusal as refusal:
        return Focus(ask, (_warning(refusal),), _set_up_zone(view))


def _warning(refusal: Refusal) -> Row:
    return row(refusal.reason, Ink.WARNING, rule=refusal.rule)


def _marked(targets: Iterable[Base]) -> Shades:
    return wash((target.at for target in targets), Shade.TARGET)
