"""The view that programs get. Every field is a promise, listed in docs/text-mode.md."""

from hc_tui.engine.serialization import Plain
from hc_tui.rulesets.high_command.rules import goals, scoring
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.headquarters import command_radius, in_command
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Intent
from hc_tui.rulesets.high_command.rules.plan import Goal
from hc_tui.rulesets.high_command.rules.traits import printed, traits_of
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.sides import Side


def public(view: View) -> Plain:
    battle, theatre = view.battle, view.battle.theatre
    kinds = {(kind := printed(base.kind)).id: kind for base in battle.bases.values()}
    return {
        "turn": battle.turn,
        "phase": battle.phase.value,
        "mover": battle.mover.value,
        "front": theatre.track[view.campaign.front] if theatre and view.campaign else None,
        "place": battle.plan.place or None,
        "mission": battle.setting.mission or None,
        "attacker": battle.setting.attacker.value if battle.mission and battle.setting.attacker else None,
        "goals": [goal for side in Side for goal in _goals(side, battle)],
        "exits": {side.value: edge.value for side in Side if (edge := goals.way_out(side, battle))},
        "points": {side.value: scoring.points(side, battle) for side in Side},
        "aircraft": {side.value: battle.aircraft.get(side, 0) for side in Side},
        "edges": {side.value: battle.army(side).edge.value for side in Side},
        "chosen": list(battle.chosen.get(view.side, ())) if view.side else [],
        "formations": [
            {
                "id": each.id,
                "side": each.side.value,
                "name": each.name,
                "hq": each.hq or None,
                "arrives": each.arrives or None,
                "command_radius": command_radius(battle.bases[each.hq], battle) if each.hq else None,
            }
            for each in battle.formations.values()
        ],
        "standing_orders": [
            {
                "formation": name,
                "mission": order.mission.value,
                "goal": order.goal and list(order.goal),
                "target": order.target or None,
            }
            for name, order in view.standing_orders.items()
        ],
        "intents": {name: each.value for name, each in view.directives.intents.items() if each is not Intent.NONE},
        "air_target": view.directives.air_target or None,
        "units": [_unit_data(base, battle) for side in Side for base in battle.on_table(side)],
        "off_map": [
            {**_identity(base), "status": base.status.value} for base in battle.bases.values() if not base.on_table
        ],
        "kinds": {name: figures_of(kind) for name, kind in kinds.items()},
        "terrain": list(battle.table.rows),
        "objectives": [{"name": name, "area": list(area)} for name, area in battle.plan.objectives.items()],
        "landmarks": [{"name": each.name, "area": list(each.area)} for each in battle.plan.landmarks],
        "minefields": [{"side": field.side.value, "area": list(field.area)} for field in battle.minefields],
        "gaps": [{"area": list(gap.area)} for gap in battle.gaps],
        "trenches": [{"side": trench.side.value, "at": list(trench.at)} for trench in battle.trenches],
        "strikes": list(battle.strikes),
        "staff_cards": {side.value: list(battle.staff_cards.get(side, ())) for side in Side},
        "broken_off": battle.broken_off and battle.broken_off.value,
    }


def figures_of(kind: Kind) -> Plain:
    return {
        "arm": kind.arm.value,
        "move": kind.move,
        "range": kind.range,
        "spot": kind.spot,
        "save": kind.save,
        "points": kind.points,
        "no_save_for": [arm.value for arm in kind.no_save_for],
        "short_of_anti_tank": kind.short_of_anti_tank,
        "digs_in": kind.digs_in,
    }


def _goals(side: Side, battle: Battle) -> list[Plain]:
    def data(goal: Goal, is_bonus: bool) -> Plain:
        return {
            "side": side.value,
            "to": goal.to.value,
            "count": goal.count,
            "done": goals.done(goal, side, battle),
            "after": goal.after or None,
            "by": goal.by or None,
            "met": goals.is_met(goal, side, battle),
            "bonus": is_bonus,
        }

    aim = goals.aim_of(side, battle)
    return [*(data(goal, False) for goal in aim.goals), *([data(aim.bonus, True)] if aim.bonus else [])]


def _identity(base: Base) -> Plain:
    return {
        "id": base.id,
        "side": base.side.value,
        "kind": printed(base.kind).id,
        "traits": [trait.id for trait in traits_of(base.kind)],
        "name": base.name,
        "formation": base.division or None,
    }


def _unit_data(base: Base, battle: Battle) -> Plain:
    return {
        **_identity(base),
        "at": list(base.at),
        "acted": base.id in battle.acted,
        "in_command": not is_astray(base, battle),
        "dug_in": battle.is_dug_in(base),
        "dispersed": base.is_dispersed_hq,
    }


def is_astray(base: Base, battle: Battle) -> bool:
    return bool(base.division) and not base.kind.is_hq and not in_command(base, battle)
