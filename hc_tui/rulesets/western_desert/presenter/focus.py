"""What the screen adds for the cursor, the order being built, and an overlay. All of it comes from the view."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from hc_tui.display.map import wash
from hc_tui.display.rows import Ink, Row, Shade, row
from hc_tui.display.scene import Focus
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Clear, Enter, Fire, Group, Move, Order
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.ai import gunnery
from hc_tui.rulesets.western_desert.presenter.board import counter, tag
from hc_tui.rulesets.western_desert.presenter.facts import hex_rows, odds_rows, unit_rows
from hc_tui.rulesets.western_desert.rules import air, artillery, combat, headquarters, movement, orders, set_up, umpire
from hc_tui.rulesets.western_desert.rules.battle import Battle, Known, Phase, Unit
from hc_tui.rulesets.western_desert.rules.game import View
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.routes import routes
from hc_tui.rulesets.western_desert.rules.sight import Sight
from hc_tui.rulesets.western_desert.staff import groups
from hc_tui.sides import Side

Shades = dict[Cell, Shade]
OVERLAYS = ("sight", "all sight", "enemy reach")
_ASKS = {
    "fire": "Fire with which unit?",
    "group": "Move the group of which HQ?",
    "activate": "Free the group of which HQ?",
    "follow-up": "The attack has cleared the hex. Which infantry advances into it?",
    "replace": "Put the HQ on which unit?",
    "transfer": "Hand over which HQ, and to which unit?",
}


def focus(view: View, partial: Sequence[str], cursor: Cell, unit: str | None = None) -> Focus:
    battle = view.battle
    here = battle.occupants.get(cursor)
    match partial:
        case ["move" | "enter", name]:
            mover = battle.units[name]
            shades = {to: Shade.DANGER if to in battle.mines else Shade.REACH for to in routes(mover, battle)}
            order = (Move if mover.on_map else Enter)(name, cursor)
            return _placing(mover, shades, f"{mover.kind.name}: move to where?", _odds(order, battle), cursor, view)
        case ["group", name]:
            return _leading(name, cursor, view)
        case ["place", name]:
            mover, shades = battle.units[name], wash(set_up.free_sites(battle), Shade.REACH)
            return _placing(mover, shades, f"{mover.kind.name}: set it up where?", (), cursor, view)
        case ["retreat"] if battle.retreat:
            mover, shades = battle.units[battle.retreat.unit], wash(battle.retreat.hexes, Shade.REACH)
            return _placing(mover, shades, f"Your {mover.kind.name} must fall back. To which hex?", (), cursor, view)
        case ["fire", name]:
            firer = battle.units[name]
            shades = wash((foe.at for foe in combat.targets(firer, battle)), Shade.TARGET) | {firer.at: Shade.SELECTED}
            rows = (Row(tag(here, view)), *_odds(Fire(name, here.id), battle, explains=True)) if here else ()
            return Focus(
                f"{firer.kind.name}: aim at what? Nothing is rolled yet.", rows, _attack_shades(battle) | shades
            )
        case ["volley"]:
            return _volley(here, view)
        case ["strike"]:
            rows = (*_described(cursor, view), *_odds(orders.Strike(cursor), battle))
            shades = wash(air.targets(battle), Shade.RANGE) | wash(hexes.neighbours(cursor), Shade.DANGER)
            rolls = "" if battle.points >= air.COST else " You must roll for the points, and may waste them."
            return Focus(f"Bomb which hex? Later passes may hit friends.{rolls}", rows, shades)
        case ["smoke", name]:
            shades = wash(artillery.smoke_targets(battle.units[name], battle), Shade.REACH)
            return Focus("Smoke: on which hex?", tuple(hex_rows(cursor, battle)), shades)
        case ["smoke", _, first]:
            shades = wash(hexes.neighbours(Cell.read(first)), Shade.REACH) | {Cell.read(first): Shade.SELECTED}
            return Focus("And which hex beside it?", tuple(hex_rows(cursor, battle)), shades)
        case ["mine", *start]:
            shades = wash(set_up.free_sites(battle) if start else set_up.own_mines(battle), Shade.REACH)
            return Focus("Lay them where?" if start else "Move which mines?", tuple(hex_rows(cursor, battle)), shades)
        case ["face", _] | ["exchange", _] | ["flank"]:
            return Focus({"face": "Face which way?", "exchange": "For what?", "flank": "By which edge?"}[partial[0]])
        case ["clear"] if here:
            return Focus("Try to clear these mines?", _odds(Clear(here.id), battle, explains=True))
    return evolve(_browsing(here, cursor, view), prompt=_ASKS.get(partial[0], "Which unit?") if partial else "")


def overlay(view: View, name: str, unit: str | None, cursor: Cell) -> Focus:
    battle, side = view.battle, view.side or Side.AXIS
    sight, own = Sight(battle), battle.on_map(side)
    if name == "enemy reach":
        foes = (foe for foe in battle.on_map(side.enemy) if foe.known is Known.IDENTIFIED)
        return Focus(shades=wash((at for foe in foes for at in _field_of_fire(foe, sight, battle)), Shade.DANGER))
    if name == "all sight" or not own:
        return Focus(shades=wash(sight.field(each.at for each in own), Shade.RANGE))
    observer = next((each for each in own if each.id == unit), own[0])
    shades = wash(sight.field([observer.at]), Shade.RANGE) | {observer.at: Shade.SELECTED}
    if not (block := sight.block(observer.at, cursor)):
        return Focus(rows=(row("In its sight.", Ink.GOOD, rule=Rule.LINE_OF_SIGHT),), shades=shades)
    why = f"Blocked by {block.what} at {block.at}." if block.at else f"Too far: {block.what}."
    shades |= wash([block.at] if block.at else [], Shade.DANGER)
    return Focus(rows=(row(why, Ink.WARNING, rule=Rule.LINE_OF_SIGHT),), shades=shades)


def _browsing(here: Unit | None, cursor: Cell, view: View) -> Focus:
    battle = view.battle
    rows, shades = _described(cursor, view), {}
    if view.deciding and battle.phase is Phase.SET_UP:
        shades = wash(battle.force(battle.mover).zone.cells(), Shade.RANGE)
    elif view.deciding and battle.action.attack:
        firers, target = combat.built(battle)
        rows, shades = (
            (Row(tag(target, view)), *odds_rows(umpire.attack_odds(firers, target, battle))),
            _attack_shades(battle),
        )
    elif view.deciding and here and here.side is battle.mover and battle.phase is Phase.ACTION:
        shades = wash((foe.at for foe in combat.targets(here, battle)), Shade.TARGET)
        if allowed(movement.able, here.id, battle):
            shades |= wash(routes(here, battle), Shade.RANGE)
        if allowed(headquarters.group_of, here.id, battle):
            rows += (
                row(
                    f"Leads {len(headquarters.group_of(here.id, battle))} in a group", Ink.GOOD, rule=Rule.HEADQUARTERS
                ),
            )
    return Focus(rows=rows, shades=shades)


def _described(cursor: Cell, view: View) -> tuple[Row, ...]:
    here = view.battle.occupants.get(cursor)
    return (*(unit_rows(here, view) if here else ()), *hex_rows(cursor, view.battle, effects=not here))


def _placing(unit: Unit, shades: Shades, prompt: str, odds: tuple[Row, ...], cursor: Cell, view: View) -> Focus:
    ghosts = (counter(evolve(unit, at=cursor, dug_in=False), view),) if cursor in shades else ()
    return Focus(prompt, (*hex_rows(cursor, view.battle), *odds), shades, ghosts)


def _leading(name: str, cursor: Cell, view: View) -> Focus:
    battle, party = view.battle, groups.party(name, view.battle)
    order = Group(name, cursor)
    way = groups.heading(order, battle)
    going = {
        move.unit: evolve(battle.units[move.unit], at=move.to, facing=groups.facing(move.to, way, battle), dug_in=False)
        for move in groups.moves(order, battle)
    }
    after = [going.get(unit.id, unit) for unit in party]
    return Focus(
        f"Toward which hex? {len(going)} of {len(party)} would go, keeping together and out of mines.",
        tuple(hex_rows(cursor, battle)),
        wash(groups.reach(name, battle), Shade.REACH) | wash((unit.at for unit in after), Shade.SELECTED),
        tuple(counter(unit, view) for unit in after),
    )


def _volley(here: Unit | None, view: View) -> Focus:
    battle, prompt = view.battle, "Attack what, with every unit that helps? Enter rolls."
    attacks = gunnery.affordable(battle)
    shades = wash((battle.units[attack.target].at for attack in attacks), Shade.TARGET)
    if not (here and (attack := next((each for each in attacks if each.target == here.id), None))):
        return Focus(prompt, shades=shades)
    firers = [battle.units[name] for name in attack.firers]
    rows = (Row(tag(here, view)), *odds_rows(umpire.attack_odds(firers, here, battle)))
    return Focus(prompt, rows, shades | wash((unit.at for unit in firers), Shade.SELECTED))


def _odds(order: Order, battle: Battle, explains: bool = False) -> tuple[Row, ...]:
    try:
        return tuple(odds_rows(umpire.preview(battle, order)))
    except Refusal as refusal:
        return (row(refusal.reason, Ink.WARNING, rule=refusal.rule),) * explains


def _attack_shades(battle: Battle) -> Shades:
    if not battle.action.attack:
        return {}
    firers, target = combat.built(battle)
    return wash((unit.at for unit in firers), Shade.SELECTED) | {target.at: Shade.TARGET}


def _field_of_fire(foe: Unit, sight: Sight, battle: Battle) -> Iterable[Cell]:
    """From where it stands. A turret may also move first."""
    near = (at for at in hexes.within(foe.at, artillery.reach(foe, battle)) if at in battle.ground.terrain)
    return (at for at in near if sight.is_clear(foe.at, at) and hexes.is_ahead(foe.at, foe.facing, at))
