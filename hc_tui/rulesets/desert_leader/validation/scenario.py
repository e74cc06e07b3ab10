"""Typing a scenario's data, and gathering every fault that would stop it being played."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from hc_tui.engine.drawings import bounds, drawing_faults, legend_of
from hc_tui.engine.errors import unknown
from hc_tui.engine.serialization import Plain, with_ids
from hc_tui.engine.validation import Fault, Place, vetted
from hc_tui.geometry.grid import Area
from hc_tui.rulesets.desert_leader.rules import routes, set_up
from hc_tui.rulesets.desert_leader.rules.ground import TALLEST, WIDEST, Board, Terrain, read_run
from hc_tui.rulesets.desert_leader.rules.scenario import MOST_UNITS, Force, Roster, Scenario, Work
from hc_tui.rulesets.desert_leader.rules.tutor import TUTOR
from hc_tui.rulesets.desert_leader.rules.units import OFF_BOARD, Arm, Role, Weapon
from hc_tui.sides import Side

_SMALLEST, _FACES = (3, 3), 6
_BATTLE = ("battle",)


def read_scenario(data: Plain) -> Scenario:
    checks: tuple[tuple[Callable[[Scenario], Iterable[Fault]], set[str]], ...] = (
        (_kind_faults, {"units", "arm", "weapon"}),
        (_battle_faults, {"battle", "boards", "board", "map", "at", "axis", "allies", "dunes", "ridges", "crests"}),
        (TUTOR.faults, set()),
    )
    return vetted(data | {"units": with_ids(data.get("units", {}))}, Scenario, checks)


def rosters(force: Force) -> dict[Place, Roster]:
    """Every list of its units, by where it is in the file."""
    found: dict[Place, Roster] = {("units",): force.units}
    found |= {("arrivals", n, "units"): wave.units for n, wave in enumerate(force.arrivals)}
    found |= {("chance", "groups", n): group for n, group in enumerate(force.chance.groups if force.chance else ())}
    lines = enumerate(force.column.table if force.column else ())
    return found | {("column", "table", n, m): roster for n, line in lines for m, roster in enumerate(line)}


def most_units(force: Force, turns: int) -> int:
    """If every roll brought the most that it could."""
    sizes = {place: sum(roster.values()) for place, roster in rosters(force).items()}
    chance, column = ([size for place, size in sizes.items() if place[0] == key] for key in ("chance", "column"))
    fixed = sum(sizes.values()) - sum(chance) - sum(column)
    diced = max(chance, default=0) * turns if force.chance and force.chance.again else sum(chance)
    return fixed + diced + (max(column, default=0) * force.column.rolls * force.column.turns if force.column else 0)


def _kind_faults(scenario: Scenario) -> Iterator[Fault]:
    if scenario.kind != "battle":
        yield Fault(("kind",), "Desert Leader has no campaigns. Take this line out.")
    for key, kind in scenario.units.items():
        place = ("units", key)
        if kind.id != key:
            yield Fault(place, "A unit type's id is the name of its table.")
        if bool(kind.attack) == (kind.weapon is Weapon.NONE):
            yield Fault(place, "An attack and a weapon go together. Give it both, or neither.")
        if kind.arm is Arm.BATTERY and not kind.is_indirect:
            yield Fault(place, 'A battery has the weapon "(h)".')
        if kind.arm is Arm.AIRCRAFT and kind.weapon is not Weapon.SMALL_ARMS:
            yield Fault(place, 'An aircraft has the weapon "i", for its machine guns.')
        if kind.role is Role.RIFLE and not (kind.is_foot and kind.move == 1):
            yield Fault(place, "A rifle unit is infantry with a move of 1.")


def _battle_faults(scenario: Scenario) -> Iterator[Fault]:
    if faults := [*_board_faults(scenario.boards), *_piece_faults(scenario)]:
        yield from faults
        return
    plan, ground = scenario.battle, scenario.ground
    if plan.bridge and not ground.area.holds(plan.bridge):
        yield Fault((*_BATTLE, "bridge"), f"That is off the map. {bounds(ground.area)}")
    if shared := set(scenario.zones[Side.AXIS]).intersection(scenario.zones[Side.ALLIES]):
        yield Fault((*_BATTLE, Side.ALLIES, "zone"), f"The two set-up zones overlap at {min(shared)}. Keep them apart.")
    for side in Side:
        yield from (fault._replace(place=(*_BATTLE, side, *fault.place)) for fault in _force_faults(side, scenario))


def _board_faults(boards: Mapping[str, Board]) -> Iterator[Fault]:
    for name, board in boards.items():
        yield from drawing_faults(board.map, legend_of(Terrain), ("boards", name, "map"), _SMALLEST)
        for key in ("dunes", "ridges", "crests"):
            for number, run in enumerate(getattr(board, key)):
                if not run or not board.area.encloses(read_run(run)[0]):
                    yield Fault(("boards", name, key, number), "This is off the board.")


def _piece_faults(scenario: Scenario) -> Iterator[Fault]:
    if not scenario.battle.boards:
        yield Fault((*_BATTLE, "boards"), 'Give it at least one, as in [{ board = "b" }].')
    for number, piece in enumerate(scenario.battle.boards):
        place = (*_BATTLE, "boards", number)
        if not (board := scenario.boards.get(piece.board)):
            yield Fault((*place, "board"), unknown("board", piece.board, scenario.boards))
        elif piece.at.y % 2 or (piece.reversed and board.area.bottom % 2):
            yield Fault(
                place, "A board starts on an even row, and can be reversed only if it has an odd number of rows."
            )
        elif piece.at.x + board.area.width > WIDEST or piece.at.y + board.area.height > TALLEST:
            yield Fault(place, f"That makes the map larger than the limit of {WIDEST} by {TALLEST} hexes.")


def _force_faults(side: Side, scenario: Scenario) -> Iterator[Fault]:
    force, kinds, ground = scenario.battle.force(side), scenario.units, scenario.ground
    for place, roster in rosters(force).items():
        for name in roster:
            if name not in kinds:
                yield Fault((*place, name), unknown("unit type", name, kinds))
            elif kinds[name].arm in OFF_BOARD and place != ("units",):
                yield Fault((*place, name), "Batteries and aircraft do not arrive. List them in 'units'.")
    for number, names in enumerate(force.either):
        if strange := next((name for name in names if name not in kinds or kinds[name].arm in OFF_BOARD), None):
            yield Fault(("either", number), f"'{strange}' is not a type that stands on the map.")
    for place, area in _areas(force):
        if not (ground.area.encloses(area) and ground.land.intersection(area.cells())):
            yield Fault(place, f"{area} is off the map, or all water. {bounds(ground.area)}")
    for number, wave in enumerate(force.arrivals):
        if wave.turn > scenario.battle.turns:
            yield Fault(("arrivals", number, "turn"), f"That is after the last turn, which is {scenario.battle.turns}.")
    if force.column and (
        len(force.column.table) != _FACES or any(len(each) not in (1, _FACES) for each in force.column.table)
    ):
        yield Fault(("column", "table"), "This has six lines, each with one list of units or six.")
    if not 0 < (total := most_units(force, scenario.battle.turns)) <= MOST_UNITS:
        yield Fault(("units",), f"The {side.noun} could have {total} units. Give them from 1 to {MOST_UNITS}.")
    standing = sum(count for name, count in force.units.items() if name in kinds and kinds[name].arm not in OFF_BOARD)
    room = routes.STACK_LIMIT * (len(scenario.zones[side]) - force.works.get(Work.TRENCH, 0))
    if room < standing or len(set_up.open_ground(side, scenario)) < sum(force.works.values()):
        yield Fault(
            ("zone",), "This zone is too small. It needs a hex for every four units, and a clear one for each work."
        )


def _areas(force: Force) -> Iterator[tuple[Place, Area]]:
    yield from ((("zone", n), area) for n, area in enumerate(force.zone))
    yield from ((("arrivals", n, "entry"), wave.entry) for n, wave in enumerate(force.arrivals))
    yield from (((key, "entry"), diced.entry) for key in ("chance", "column") if (diced := getattr(force, key)))
    for key in ("points", "printed_points"):
        if points := getattr(force, key):
            yield from (
                ((key, name, "area"), award.area) for name in ("exit", "left") if (award := getattr(points, name))
            )
            yield from (((key, "ground", n, "area"), award.area) for n, award in enumerate(points.ground))
