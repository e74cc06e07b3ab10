"""Laying minefields, and clearing gaps in the enemy's."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.measures import inches
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Clear, Order
from hc_tui.engine.slots import cell_slot
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import ROW_INCHES, Area, Cell
from hc_tui.rulesets.high_command.rules.battle import Battle, Gap, Minefield, Phase, Ruling
from hc_tui.rulesets.high_command.rules.events import GAP, GapTried, MinesLaid, MinesLifted, Who
from hc_tui.rulesets.high_command.rules.movement import among_mines, mover_named
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.routes import LONGEST_CROSSING
from hc_tui.rulesets.high_command.rules.slots import own_base_slot
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH
from hc_tui.rulesets.high_command.rules.units import Arm

SHORTEST_BELT = 4
BLOCK_WIDTH, BLOCK_HEIGHT = 4, 2
GAP_THROW = Throw.needing(5, because=Rule.GAPS)


def belt_length(area: Area) -> int:
    """A belt is one base deep whichever way it runs, which comes to an inch of length for each character."""
    return area.width * area.height


def mines_left(battle: Battle) -> int:
    """Inches of belt that the side setting up has yet to lay."""
    laid = sum(belt_length(field.area) for field in own_fields(battle) if not _is_block(field))
    return battle.army(battle.mover).mines - laid


def blocks_left(battle: Battle) -> int:
    return battle.army(battle.mover).mine_blocks - sum(map(_is_block, own_fields(battle)))


@frozen
class LayBelt(Order):
    start: Cell
    end: Cell


def belt(battle: Battle, order: LayBelt) -> Area:
    """The ground that a belt would cover, or a Refusal."""
    area = Area.between(order.start, order.end)
    if area.width == 1:
        area = area._replace(right=area.left + BASE_WIDTH - 1)
    elif area.height > 1:
        raise Refusal("A belt runs straight north-south or east-west.", Rule.MINEFIELDS)
    if belt_length(area) < SHORTEST_BELT:
        raise Refusal(f"A belt is at least {inches(SHORTEST_BELT)} long.", Rule.MINEFIELDS)
    if belt_length(area) > (left := mines_left(battle)):
        raise Refusal(f"That is {inches(belt_length(area))} of mines, and {inches(left)} are left.", Rule.MINEFIELDS)
    _check_site(area, battle)
    return area


def _defences(battle: Battle) -> Iterable[Cell]:
    defences = battle.army(battle.mover).defences
    return defences.cells() if defences else ()


def _belt_ends(battle: Battle, start: Cell) -> Iterator[Cell]:
    left = mines_left(battle)
    north_south = (start.shifted(0, rows * way) for rows in range(1, left // ROW_INCHES) for way in (1, -1))
    east_west = (start.shifted(columns * way) for columns in range(SHORTEST_BELT - 1, left) for way in (1, -1))
    return (end for end in (*north_south, *east_west) if allowed(belt, battle, LayBelt(start, end)))


def _lay(area: Area, battle: Battle) -> Ruling:
    laid = evolve(battle, minefields=(*battle.minefields, Minefield(battle.mover, area)))
    return laid, (MinesLaid(battle.mover, area),)


LAY_BELT = OrderRule[LayBelt, Battle](
    LayBelt,
    word="mine",
    phases=[Phase.MINES],
    slots=[cell_slot("from", _defences), cell_slot("to", _belt_ends, exact=True)],
    apply=lambda battle, order, _: _lay(belt(battle, order), battle),
)


@frozen
class LayBlock(Order):
    corner: Cell


def block(battle: Battle, order: LayBlock) -> Area:
    if not blocks_left(battle):
        raise Refusal("You have no block of mines left to lay.", Rule.MINEFIELDS)
    area = Area.between(order.corner, order.corner.shifted(BLOCK_WIDTH - 1, BLOCK_HEIGHT - 1))
    _check_site(area, battle)
    return area


LAY_BLOCK = OrderRule[LayBlock, Battle](
    LayBlock,
    word="block",
    phases=[Phase.MINES],
    slots=[cell_slot("corner", _defences)],
    apply=lambda battle, order, _: _lay(block(battle, order), battle),
)


@frozen
class Lift(Order):
    at: Cell


def lift(battle: Battle, order: Lift, _dice: Dice) -> Ruling:
    lifted = next((field for field in own_fields(battle) if field.area.holds(order.at)), None)
    if lifted is None:
        raise Refusal("You have no mines there.", Rule.MINEFIELDS)
    rest = tuple(field for field in battle.minefields if field != lifted)
    return evolve(battle, minefields=rest), (MinesLifted(lifted.side, lifted.area),)


def _own_mines(battle: Battle) -> Iterator[Cell]:
    return (at for field in own_fields(battle) for at in field.area.cells())


LIFT = OrderRule(
    Lift, word="lift", phases=[Phase.MINES], slots=[cell_slot("place", _own_mines, exact=True)], apply=lift
)


def gap_site(base_id: str, battle: Battle) -> Area:
    """The lane that this base would clear, or a Refusal."""
    base = mover_named(base_id, battle)
    if base.kind.arm is not Arm.INFANTRY:
        raise Refusal("Only infantry can clear a gap.", Rule.GAPS)
    if base.division in battle.engineers:
        raise Refusal("Its division's engineers have already tried this turn.", Rule.GAPS)
    cleared = [gap.area for gap in battle.gaps]
    for field in battle.minefields:
        lane = lane_from(base.at, field.area) if field.side is not base.side else None
        if lane and lane not in cleared:
            return lane
    raise Refusal("It must stand right against the face of an enemy minefield.", Rule.GAPS)


def lane_from(at: Cell, field: Area) -> Area | None:
    """The way across a field, one base wide, for a base that touches it. None runs the length of a belt."""
    breadth, depth = field.width, field.height * ROW_INCHES
    if (
        breadth <= LONGEST_CROSSING
        and field.top <= at.y <= field.bottom
        and at.x in (field.left - BASE_WIDTH, field.right + 1)
    ):
        return field._replace(top=at.y, bottom=at.y)
    if depth <= LONGEST_CROSSING and field.left <= at.x < field.right and at.y in (field.top - 1, field.bottom + 1):
        return field._replace(left=at.x, right=at.x + BASE_WIDTH - 1)
    return None


def clear(battle: Battle, order: Clear, dice: Dice) -> Ruling:
    lane = gap_site(order.unit, battle)
    base = battle.bases[order.unit]
    roll = among_mines(GAP_THROW, base).roll(dice, by=base.side)
    gaps = (*battle.gaps, Gap(lane)) if roll.passed else battle.gaps
    battle = evolve(battle.having_acted(base), gaps=gaps, engineers=(*battle.engineers, base.division))
    return battle, (GapTried(Who.of(base, battle), roll),)


def gap_odds(order: Clear, battle: Battle) -> Preview:
    gap_site(order.unit, battle)
    throw = among_mines(GAP_THROW, battle.bases[order.unit])
    return Preview({GAP: throw}, {GAP: throw.chance})


CLEAR = OrderRule(
    Clear, word="clear", phases=[Phase.MOVEMENT], slots=[own_base_slot(gap_site)], apply=clear, preview=gap_odds
)


def own_fields(battle: Battle) -> list[Minefield]:
    fixed = battle.army(battle.mover).minefields
    return [field for field in battle.minefields if field.side is battle.mover and field.area not in fixed]


def _is_block(field: Minefield) -> bool:
    return (field.area.width, field.area.height) == (BLOCK_WIDTH, BLOCK_HEIGHT)


def _check_site(area: Area, battle: Battle) -> None:
    defences = battle.army(battle.mover).defences
    if not (defences and defences.holds(Cell(area.left, area.top)) and defences.holds(Cell(area.right, area.bottom))):
        raise Refusal("Mines go only in your Defences zone.", Rule.MINEFIELDS)
    if not battle.table.impassable.isdisjoint(area.cells()):
        raise Refusal("Mines cannot go on impassable ground.", Rule.MINEFIELDS)
    if any(field.area.holds(cell) for field in battle.minefields for cell in area.cells()):
        raise Refusal("That ground is mined already.", Rule.MINEFIELDS)
