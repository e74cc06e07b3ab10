"""Standing orders in words."""

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Assignment, Intent, Standing
from hc_tui.rulesets.high_command.rules.remarks import Halt
from hc_tui.rulesets.high_command.staff.assignments import target_name

_TASKS = {
    Assignment.ADVANCE: "advance to {goal}",
    Assignment.HOLD: "hold",
    Assignment.ATTACK: "attack {target}",
    Assignment.FALL_BACK: "fall back to {goal}",
    Assignment.BREACH: "breach the mines at {goal}",
    Assignment.STAFF: "fight as the staff sees fit",
}
INTENTS = {
    Intent.STAY_IN_TRENCHES: "Stay in trenches",
    Intent.TANKS_LEAD: "Tanks lead",
    Intent.KEEP_OUT_OF_RANGE: "Keep out of range",
    Intent.NONE: "No intent",
}
HALTS = {
    Halt.CONTACT: "has sighted the enemy",
    Halt.ARRIVED: "has arrived",
    Halt.HQ_HIT: "has had its HQ hit",
    Halt.BREACHED: "has cleared its gap",
    Halt.QUARRY_GONE: "has no enemy left to attack",
    Halt.BLOCKED: "can get no further",
}


def task(mission: Assignment, goal: Cell | None, target: str) -> str:
    return _TASKS[mission].format(goal=goal, target=target)


def task_of(standing: Standing, view: View) -> str:
    return task(standing.mission, standing.goal, target_name(standing, view.battle))
