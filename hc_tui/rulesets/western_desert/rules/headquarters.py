"""HQ markers: group moves, and putting a marker on another unit."""

from attrs import evolve

from hc_tui.engine.errors import Refusal, allowed
from hc_tui.geometry import hexes
from hc_tui.rulesets.western_desert.rules import action_points, knowledge, subjects
from hc_tui.rulesets.western_desert.rules.battle import Action, Battle, Phase, Ruling, Unit
from hc_tui.rulesets.western_desert.rules.events import Arranged, TookCommand
from hc_tui.rulesets.western_desert.rules.orders import Activate, ReplaceHq, TransferHq
from hc_tui.rulesets.western_desert.rules.pages import Rule


def group_of(unit_id: str, view: Battle) -> list[Unit]:
    """The HQ's unit and its neighbours, if they still have their moves."""
    hq = subjects.own(unit_id, view)
    if not hq.hq:
        raise Refusal("Only a unit with an HQ leads a group.", Rule.HEADQUARTERS)
    near = (unit for unit in view.on_map(hq.side) if hexes.distance(unit.at, hq.at) <= 1)
    if not (group := [unit for unit in near if allowed(subjects.mover, unit.id, view)]):
        raise Refusal("Nobody in that group can still move.", Rule.HEADQUARTERS)
    action_points.check_point(view)
    return group


def begin_group(battle: Battle, order: Activate) -> Ruling:
    group = tuple(unit.id for unit in group_of(order.unit, battle))
    told = Arranged(battle.mover, f"A group of {len(group)} may move.", Rule.HEADQUARTERS)
    return evolve(action_points.spent(battle), action=Action(group=group)), (told,)


def spare(view: Battle) -> int:
    """How many of the deciding side's markers have been lost."""
    return view.force(view.decider).hqs - sum(unit.hq for unit in view.on_map(view.decider))


def check_new_hq(order: ReplaceHq | TransferHq, view: Battle) -> None:
    if isinstance(order, ReplaceHq) and spare(view) <= 0:
        raise Refusal("None of your HQs is lost.", Rule.HEADQUARTERS)
    if isinstance(order, TransferHq) and not subjects.own(order.unit, view).hq:
        raise Refusal("That unit has no HQ to hand over.", Rule.HEADQUARTERS)
    if subjects.own(order.unit if isinstance(order, ReplaceHq) else order.to, view).hq:
        raise Refusal("It has an HQ already.", Rule.HEADQUARTERS)
    if view.phase is not Phase.SET_UP:
        action_points.check_point(view)


def new_hq(battle: Battle, order: ReplaceHq | TransferHq) -> Ruling:
    if isinstance(order, TransferHq):
        battle = battle.with_units(evolve(battle.units[order.unit], hq=False))
    unit = evolve(battle.units[order.unit if isinstance(order, ReplaceHq) else order.to], hq=True)
    battle = battle if battle.phase is Phase.SET_UP else action_points.spent(battle)
    return battle.with_units(unit), (TookCommand(knowledge.who(unit, battle)),)
