"""The computer's convoy and its orders for replacements."""

from functools import partial

from hc_tui.engine.orders import Order
from hc_tui.rulesets.afrika_korps.ai.doctrine import Doctrine
from hc_tui.rulesets.afrika_korps.ai.draft import Draft
from hc_tui.rulesets.afrika_korps.ai.marching_plan import distances
from hc_tui.rulesets.afrika_korps.rules.dates import DAYS_A_TURN, TURNS_A_MONTH
from hc_tui.rulesets.afrika_korps.rules.formations import SUPPLY, Branch
from hc_tui.rulesets.afrika_korps.rules.items import points_of, tons_of
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Source
from hc_tui.rulesets.afrika_korps.rules.strategic import loading, replacements, supply
from hc_tui.rulesets.afrika_korps.rules.strategic.loading import ChangePort, Escort, Fly, Load, Reroute, Strike
from hc_tui.rulesets.afrika_korps.rules.strategic.replacements import Replace
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from hc_tui.sides import Side

_BACKLOG = 6000
"""Tons that it will let wait on the quay."""
_LEAST_ORDER = 150
"""Points."""


def proposal(view: Campaign, doctrine: Doctrine) -> tuple[Order, ...]:
    draft = Draft(view)
    _replace(draft)
    _choose_port(draft)
    waiting = sorted(loading.on_quay(draft.view), key=partial(_urgency, view=draft.view))
    flyers = (name for name in waiting if view.units[name].formation.branch is Branch.INFANTRY)
    any(draft.give(Fly(name)) for name in flyers if not view.depot.lift)
    for number in range(_supply_ships(view, doctrine), view.lifeline.ships):
        for name in waiting:
            draft.give(Load(str(number + 1), name))
    for number, berth in enumerate(draft.view.depot.berths, 1):
        if not berth.units:
            draft.give(Load(str(number), SUPPLY))
    for number, berth in enumerate(draft.view.depot.berths if _is_far_forward(view) else (), 1):
        if berth.supply:
            draft.give(Reroute(str(number)))
    has_goods = any(berth.units for berth in draft.view.depot.berths)
    has_supply = any(berth.supply for berth in draft.view.depot.berths)
    is_vital = view.mover is Side.ALLIES or has_goods or (has_supply and reserve(view) < doctrine.reserve)
    if doctrine.uses_the_navy and is_vital and not view.depot.sortie:
        draft.give(Escort() if view.mover is Side.AXIS else Strike())
    return tuple(draft.orders)


def reserve(view: Campaign) -> int:
    """Days of supply on the map and in port."""
    return supply.stock(view.mover, view) + sum(view.depot.stocks.values())


def _supply_ships(view: Campaign, doctrine: Doctrine) -> int:
    days = view.lifeline.days
    wanted = -(-(doctrine.reserve - reserve(view)) * 2 // (3 * days)) if days else 0
    return max(0, min(wanted, view.lifeline.ships))


def _is_far_forward(view: Campaign) -> bool:
    """Whether Tobruk is worth its worse odds, since supply from the base would be weeks on the road."""
    far = distances(view.theatre, view.theatre.port(view.mover, Port.BASE).at)
    tobruk = far[view.theatre.port(view.mover, Port.TOBRUK).at]
    return reserve(view) >= 3 * DAYS_A_TURN and all(far[foe.at] > tobruk - 3 for foe in view.armies[view.mover.enemy])


def _urgency(name: str, view: Campaign) -> tuple[int, str]:
    unit = view.units[name]
    return max(0, unit.arrives - view.turn - 3) - unit.formation.attack, name


def _choose_port(draft: Draft[Campaign]) -> None:
    """Tobruk, if it is behind the army or has run short."""
    view = draft.view
    side, (base, tobruk) = view.mover, (view.theatre.port(view.mover, port).at for port in Port)
    far = distances(view.theatre, base)
    is_cut_off = any(far[foe.at] < far[tobruk] + 3 for foe in view.armies[side.enemy])
    is_dry = not view.lifeline.days and not any(c.at == tobruk and c.days > 20 for c in view.counters(side))
    has_field_supply = any(c.at != tobruk and c.days > 30 for c in view.counters(side))
    if (view.depot.port is Port.TOBRUK) != (not is_cut_off or (is_dry and has_field_supply)):
        draft.give(ChangePort())


def _replace(draft: Draft[Campaign]) -> None:
    """For the strongest units first, and from the nearer store while it lasts."""
    view, kinds = draft.view, draft.view.scenario.stands
    if view.turns - view.turn <= TURNS_A_MONTH:
        return
    own = (unit for unit in view.units.values() if unit.side is view.mover and unit.fights)
    for unit in sorted(own, key=lambda unit: (-unit.formation.attack, not unit.on_map, unit.id)):
        cost = points_of(replacements.shortfall(unit, draft.view), kinds)
        if cost < _LEAST_ORDER or (unit.on_map and unit.attack == unit.formation.attack):
            continue
        backlog = sum(tons_of(items, kinds) for items in loading.on_quay(draft.view).values())
        if 2 * draft.view.depot.points[Source.LOCAL] >= cost:
            draft.give(Replace(unit.id, replacements.ALL, Source.LOCAL.value))
        elif backlog < _BACKLOG and view.turns - view.turn > 6:
            draft.give(Replace(unit.id, replacements.ALL, Source.HOME.value))
