"""Proposing a deployment: each division in ranks, with Recon ahead and the guns and HQ behind."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import evolve

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Dig, Order, Place
from hc_tui.geometry.grid import Cell, line, squared, within
from hc_tui.rulesets.high_command.ai.approaches import way_forward
from hc_tui.rulesets.high_command.ai.sectors import Sector, sectors
from hc_tui.rulesets.high_command.ai.steps import UNREACHABLE
from hc_tui.rulesets.high_command.ai.tasks import attacker, centre
from hc_tui.rulesets.high_command.rules import deployment, headquarters, umpire
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.deployment import Attach
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.table import wholly_in
from hc_tui.rulesets.high_command.rules.units import Arm

_RANK_DEPTH = 3
"""Columns: a base, and a space that keeps the counters readable."""
_FRONT_TO_REAR = (Arm.RECON, Arm.INFANTRY, Arm.TANK, Arm.GUN, Arm.HQ, Arm.ARTILLERY)
_SHORTLIST = 500
"""More than a usual zone holds. A huge one need not be searched to its corners for every base."""
_REAR = (Arm.HQ, Arm.ARTILLERY)


def deployment_orders(battle: Battle, shift: int = 0, column: Sequence[str] = ()) -> tuple[Order, ...]:
    """Orders that attach, place and dig in whatever this step has left. Bases already down stay as they are.

    The bases of a flying column start apart from their divisions.
    """
    given: list[Order] = []

    def give(order: Order) -> None:
        nonlocal battle
        battle = umpire.foresee(battle, order)
        given.append(order)

    while loose := deployment.unattached(battle):
        give(Attach(loose[0].id, _best_hq(loose[0], battle).id))
    waiting = {base.id for base in deployment.deploying(battle) if not base.on_table}
    divisions, in_ranks = _divisions(battle), waiting.difference(column)
    placed, front = [], sectors(divisions, battle, shift)
    for name, sector in front.items():
        posts = _posts(divisions[name], sector, battle)
        # The HQ goes down first, so that a base crowded out of its post can stay in command.
        for base in sorted(divisions[name], key=lambda base: not base.kind.is_hq):
            if base.id in in_ranks and (at := _room_near(posts[base.id], base, sector, battle)):
                give(Place(base.id, at))
                placed.append(battle.bases[base.id])
    for base in (battle.bases[name] for name in column if name in waiting):
        if at := _on_the_far_flank(base, front.values(), battle):
            give(Place(base.id, at))
    rearward = battle.army(battle.mover).edge.outward
    for base in sorted(placed, key=lambda base: (base.kind.is_hq, rearward * base.at.x)):
        if base.kind.digs_in and not battle.is_dug_in(base) and allowed(deployment.digger, base.id, battle):
            give(Dig(base.id))
    return tuple(given)


def _divisions(battle: Battle) -> dict[str, list[Base]]:
    """The army's divisions, with a formation that has yet to be attached counted as one of its own."""
    divisions: dict[str, list[Base]] = {}
    for base in battle.bases_of(battle.mover):
        if base.division and not ((formation := battle.formations[base.formation]).arrives or formation.posted):
            divisions.setdefault(base.division, []).append(base)
    return divisions


def _best_hq(loose: Base, battle: Battle) -> Base:
    """One of its own nation, that can keep up, with the fewest bases to look after."""
    divisions, nation = _divisions(battle), battle.formations[loose.formation].nation

    def drawbacks(hq: Base) -> tuple[bool, bool, int]:
        division = divisions.get(hq.division, [])
        slow = any(base.kind.move < hq.kind.move for base in division if base.kind.arm is Arm.INFANTRY)
        return battle.formations[hq.formation].nation is not nation, slow, len(division)

    return min((base for base in battle.bases_of(battle.mover) if base.kind.is_hq), key=drawbacks)


def _posts(division: Sequence[Base], sector: Sector, battle: Battle) -> dict[str, Cell]:
    """Each base's place in the ranks, which form round any that the player has put down."""
    rearward = battle.army(battle.mover).edge.outward
    posts = {
        base.id: sector.front.shifted(rearward * _RANK_DEPTH * depth, file - (len(rank) - 1) // 2)
        for depth, rank in enumerate(_ranks(division, sector.rows, battle.mover is attacker(battle)))
        for file, base in enumerate(rank)
    }
    down = [base for base in division if base.on_table]
    if guides := [base for base in down if base.kind.is_hq] or down:
        actual, proper = centre(guides), centre([evolve(base, at=posts[base.id]) for base in guides])
        return {name: at.shifted(actual.x - proper.x, actual.y - proper.y) for name, at in posts.items()}
    return posts


def _ranks(division: Sequence[Base], rows: int, attacking: bool) -> Iterator[list[Base]]:
    """A defender's Recon shares the first rank, to leave the infantry the trenches that cover the mines."""
    ordered = sorted(division, key=lambda base: _FRONT_TO_REAR.index(base.kind.arm))
    screen = [base for base in ordered if attacking and base.kind.arm is Arm.RECON]
    rear = [base for base in ordered if base.kind.arm in _REAR]
    body = ordered[len(screen) : len(ordered) - len(rear)]
    if len(rear) > 2:
        rear[:2] = rear[1], rear[0]
    for group in (screen, body, rear):
        for first in range(0, len(group), rows):
            yield group[first : first + rows]


def _on_the_far_flank(base: Base, front: Iterable[Sector], battle: Battle) -> Cell | None:
    """Well forward, at the end of the zone that is further from the army, and not cut off."""
    zone = deployment.zone(base.side, battle)
    row = zone.top if sum(sector.front.y - zone.centre.y for sector in front) >= 0 else zone.bottom
    post = Cell(zone.left if battle.army(base.side).edge.outward > 0 else zone.right, row)
    way_out = way_forward(base.side, battle)
    return min(_free_near(post, base, battle), key=lambda at: way_out[at] >= UNREACHABLE, default=None)


def _room_near(post: Cell, base: Base, sector: Sector, battle: Battle) -> Cell | None:
    """The free position nearest its post, if possible in command and on the division's side of any cliff."""
    hq = battle.hq_of(base)
    anchor = hq.at if hq else sector.front

    def drawbacks(at: Cell) -> tuple[bool, bool]:
        stranded = hq is not None and not within(at, hq.at, headquarters.command_radius(hq, battle))
        return stranded, not battle.table.impassable.isdisjoint(line(anchor, at))

    free = _free_near(post, base, battle)
    nearest = list(islice(free, 1))
    if nearest and any(drawbacks(nearest[0])):
        nearest += islice(free, _SHORTLIST - 1)
    return min(nearest, key=drawbacks, default=None)


def _free_near(post: Cell, base: Base, battle: Battle) -> Iterator[Cell]:
    """Where it may be set up, nearest first. The zone is sorted only if the post itself will not do."""
    zone, obstacles = deployment.zone(base.side, battle), Obstacles.of(battle, base.side)
    sites = deployment.sites(base.side, battle)

    def is_free(at: Cell) -> bool:
        return wholly_in(zone, at) and at in sites and obstacles.can_stop(base, at)

    if is_free(post):
        yield post
    yield from (at for at in sorted(zone.cells(), key=lambda at: squared(at, post)) if at != post and is_free(at))
