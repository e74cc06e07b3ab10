"""Setting up troops: placing them, digging them in, attaching them and choosing their tanks."""

from collections.abc import Container, Iterator
from functools import lru_cache

from attrs import evolve, frozen

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Dig, Order, Place
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.rules import lookup, trenches
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase, Ruling
from hc_tui.rulesets.high_command.rules.events import Attached, Dug, Exchanged, Placed, Who
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Plan
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.slots import base_slot, own_base_slot, place_slot
from hc_tui.rulesets.high_command.rules.table import Table, footprint, wholly_in
from hc_tui.rulesets.high_command.rules.terrain import drawn
from hc_tui.rulesets.high_command.rules.traits import trained, traits_of
from hc_tui.sides import Side


def zone(side: Side, battle: Battle) -> Area:
    """Where a side's troops start. One that reaches the map's south edge grows with a deeper table."""
    area = battle.army(side).zone
    return area._replace(bottom=battle.table.area.bottom) if area.bottom == drawn(battle.plan).area.bottom else area


@lru_cache(maxsize=4)
def berths(area: Area, table: Table) -> frozenset[Cell]:
    """The positions of as many bases as an area will hold, standing shoulder to shoulder."""
    found: list[Cell] = []
    for at in area.cells():
        if wholly_in(area, at) and at in table.standing_room and found[-1:] != [at.shifted(-1)]:
            found.append(at)
    return frozenset(found)


def room(side: Side, area: Area, plan: Plan, table: Table) -> int:
    """How many of a side's bases an area holds. Its own placed bases may be moved, so they take no room."""
    own, enemy = plan.army(side), plan.army(side.enemy)
    placed = (at for card in enemy.formations for at in card.places)
    fixed = (*own.supply, *own.deep_supply, *enemy.supply, *enemy.deep_supply, *placed)
    taken = {cell for at in fixed for cell in footprint(at)}
    return sum(
        not any(cell in taken or any(field.holds(cell) for field in enemy.minefields) for cell in footprint(at))
        for at in berths(area, table)
    )


def sites(side: Side, battle: Battle) -> Container[Cell]:
    """A base that stands just anywhere may take the room of two, so in a crowded zone only the berths will do."""
    area = zone(side, battle)
    free, near = berths(area, battle.table), area.grown(1, 0)
    bases = sum(base.side is side or (base.on_table and near.holds(base.at)) for base in battle.bases.values())
    mined = any(field.overlaps(area) for field in battle.army(side.enemy).minefields)
    return free if mined or 2 * bases > len(free) else battle.table.standing_room


def deploying(battle: Battle) -> list[Base]:
    """The bases that this step of the set-up places, whether or not they are down yet."""
    nation = battle.set_up_step.nation
    troops = (base for base in battle.bases_of(battle.mover) if base.formation and not _comes_later(base, battle))
    formations = ((base, battle.formations[base.formation]) for base in troops)
    return [base for base, formation in formations if nation in (None, formation.nation) and not formation.posted]


def placed(battle: Battle) -> list[Base]:
    return [base for base in deploying(battle) if base.on_table]


def deployer(base_id: str, battle: Battle) -> Base:
    base = lookup.own(base_id, battle)
    nation = battle.set_up_step.nation
    if _comes_later(base, battle):
        raise Refusal(f"It comes on in turn {battle.formations[base.formation].arrives}.", Rule.REINFORCEMENTS)
    if battle.formations[base.formation].posted:
        raise Refusal("The mission has posted it there. It can move once the battle begins.", Rule.MISSIONS)
    if nation and battle.formations[base.formation].nation is not nation:
        raise Refusal(f"Only {nation.title()} troops are set up in this step.", Rule.SET_UP)
    return base


def check_place(base: Base, at: Cell, battle: Battle) -> None:
    area, free = battle.remembered(("sites", base.side), lambda: (zone(base.side, battle), sites(base.side, battle)))
    if base.on_table and at == base.at:
        raise Refusal("It is there already.", Rule.SET_UP)
    if not wholly_in(area, at):
        raise Refusal("That is outside your set-up zone.", Rule.SET_UP)
    Obstacles.of(battle, base.side).check_stop(base, at)
    if at not in free:
        raise Refusal("This zone is crowded, so its bases stand shoulder to shoulder. Go one column over.", Rule.SET_UP)


def places(base: Base, battle: Battle) -> Iterator[Cell]:
    """Every other position at which this base could be set up."""
    return (at for at in zone(base.side, battle).cells() if allowed(check_place, base, at, battle))


def place(battle: Battle, order: Place, _dice: Dice) -> Ruling:
    base = deployer(order.unit, battle)
    check_place(base, order.to, battle)
    was_dug_in = base.on_table and base.at in battle.trench_owners
    if was_dug_in:
        battle = trenches.without_trench(base.at, battle)
    base = evolve(base, status=Status.ON_TABLE, at=order.to)
    if battle.army(base.side).all_dug_in or (was_dug_in and trenches.in_defences(base.side, base.at, battle)):
        battle = trenches.with_trench(base, battle)
    return battle.with_bases(base), (Placed(Who.of(base, battle)),)


PLACE = OrderRule(
    Place, word="place", phases=[Phase.DEPLOYMENT], slots=[own_base_slot(deployer), place_slot(places)], apply=place
)


def digger(base_id: str, battle: Battle) -> Base:
    base = deployer(base_id, battle)
    trenches.check_digging(base, battle)
    return base


def dig(battle: Battle, order: Dig, _dice: Dice) -> Ruling:
    base = digger(order.unit, battle)
    digging = base.at not in battle.trench_owners
    battle = trenches.with_trench(base, battle) if digging else trenches.without_trench(base.at, battle)
    return battle, (Dug(Who.of(base, battle), digging),)


DIG = OrderRule(Dig, word="dig", phases=[Phase.DEPLOYMENT], slots=[own_base_slot(digger)], apply=dig)


@frozen
class Attach(Order):
    unit: str
    hq: str


def check_attachment(battle: Battle, order: Attach) -> None:
    base, hq = deployer(order.unit, battle), lookup.own(order.hq, battle)
    if battle.formations[base.formation].hq:
        raise Refusal("Its formation has an HQ of its own.", Rule.ATTACHMENT)
    if _fixed_attachment(base, battle):
        raise Refusal("The scenario has attached it already.", Rule.ATTACHMENT)
    if not hq.kind.is_hq:
        raise Refusal("Attach it to an HQ.", Rule.ATTACHMENT)
    if base.division == hq.division:
        raise Refusal("It is attached to that HQ already.", Rule.ATTACHMENT)


def _hosts(battle: Battle, unit: str) -> Iterator[Base]:
    hqs = (hq for hq in battle.bases_of(battle.mover) if hq.kind.is_hq)
    return (hq for hq in hqs if allowed(check_attachment, battle, Attach(unit, hq.id)))


def attach(battle: Battle, order: Attach, _dice: Dice) -> Ruling:
    """Attach the whole of a base's formation."""
    check_attachment(battle, order)
    base, hq = battle.bases[order.unit], battle.bases[order.hq]
    whole = [evolve(each, division=hq.division) for each in battle.bases.values() if each.formation == base.formation]
    return battle.with_bases(*whole), (Attached(Who.of(base, battle), Who.of(hq, battle)),)


ATTACH = OrderRule(
    Attach,
    word="attach",
    phases=[Phase.DEPLOYMENT],
    slots=[base_slot("unit", deploying, lookup.own), base_slot("hq", _hosts)],
    apply=attach,
)


def unattached(battle: Battle) -> list[Base]:
    """The bases of this step that must still be given an HQ."""
    if not any(base.kind.is_hq for base in battle.bases_of(battle.mover)):
        return []
    return [base for base in deploying(battle) if not battle.formations[base.division].hq]


@frozen
class Exchange(Order):
    unit: str


def exchangeable(base_id: str, battle: Battle) -> Base:
    base = deployer(base_id, battle)
    is_fixed = not battle.theatre or any(card.id == base.formation for card in battle.army(base.side).formations)
    if is_fixed or not base.kind.exchange:
        raise Refusal("Only the British tanks of a force card can be exchanged.", Rule.TANK_MIX)
    return base


def exchange(battle: Battle, order: Exchange, _dice: Dice) -> Ruling:
    base = exchangeable(order.unit, battle)
    kind = trained(battle.scenario.units[base.kind.exchange], traits_of(base.kind))
    base = evolve(base, kind=kind, name=kind.name)
    return battle.with_bases(base), (Exchanged(Who.of(base, battle)),)


EXCHANGE = OrderRule(
    Exchange, word="exchange", phases=[Phase.DEPLOYMENT], slots=[own_base_slot(exchangeable)], apply=exchange
)


def check_deployed(battle: Battle) -> None:
    if waiting := [base for base in deploying(battle) if not base.on_table]:
        raise Refusal(f"Every base starts on the table, and {waiting[0].id} is not placed.", Rule.SET_UP)
    if loose := unattached(battle):
        raise Refusal(f"{battle.formations[loose[0].formation].name} must be attached to an HQ.", Rule.ATTACHMENT)


def _comes_later(base: Base, battle: Battle) -> bool:
    return battle.formations[base.formation].arrives > 0


def _fixed_attachment(base: Base, battle: Battle) -> bool:
    fixed = battle.army(base.side).formations
    return bool(battle.mission) or any(card.id == base.formation and card.attached_to for card in fixed)
