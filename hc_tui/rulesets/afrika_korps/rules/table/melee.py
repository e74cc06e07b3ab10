"""Hand to hand."""

from collections.abc import Iterator, Sequence

from hc_tui.geometry import grid
from hc_tui.rulesets.afrika_korps.rules.rounding import share
from hc_tui.rulesets.afrika_korps.rules.state.table import Stand, Table
from hc_tui.rulesets.afrika_korps.rules.table import aiming, harm, morale, movement
from hc_tui.rulesets.afrika_korps.rules.table.events import Harm
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import MutableTable


def melees(table: Table) -> Iterator[list[Stand]]:
    """Each set of stands that are joined by touching an enemy."""
    left = [stand for stand in table.occupants.values() if aiming.in_melee(stand, table)]
    while left:
        joined = [left.pop(0)]
        for stand in joined:
            near = [o for o in left if o.side is not stand.side and grid.squared(o.at, stand.at) <= movement.CONTACT]
            joined += near
            left = [other for other in left if other not in near]
        yield joined


def resolve(live: MutableTable) -> None:
    for stands in list(melees(live.table)):
        for stand in stands:
            live.put(stand.id, spotted=True)
        sides = {
            side: [s for s in stands if s.side is side] for side in (live.ground.attacker, live.ground.attacker.enemy)
        }
        men = {side: sum(stand.men for stand in own) for side, own in sides.items()}
        dice = {side: live.rolls(-(-number // harm.STAND_OF_MEN)) for side, number in men.items()}
        lost = {
            side: _spread(live, own, _inflicted(men[side.enemy], dice[side.enemy]), dice[side.enemy])
            for side, own in sides.items()
        }
        for side, own in sides.items():
            if lost[side] * men[side.enemy] >= lost[side.enemy] * men[side]:
                morale.test(live, side, next((s.at for s in own if live.stands[s.id].on_table), own[0].at))


def _inflicted(men: int, dice: Sequence[int]) -> int:
    """Half of the dice, of which the last may be for fewer than six men."""
    sixths = sum(die * min(harm.STAND_OF_MEN, men - harm.STAND_OF_MEN * place) for place, die in enumerate(dice))
    return share(sixths, 1, 2 * harm.STAND_OF_MEN)


def _spread(live: MutableTable, stands: Sequence[Stand], men: int, dice: tuple[int, ...]) -> int:
    left = men
    for stand in stands:
        if left:
            left -= harm.hurt(live, stand.id, left, Harm.MELEE, dice)
    return men - left
