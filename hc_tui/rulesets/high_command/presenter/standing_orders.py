"""Standing orders in words."""

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.rules.events import Halt
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Intent, Mission, Standing
from hc_tui.rulesets.high_command.staff.missions import target_name

_TASKS = {
    Mission.ADVANCE: "advance to {goal}",
    Mission.HOLD: "hold",
    Mission.ATTACK: "attack {target}",
    Mission.FALL_BACK: "fall back to {goal}",
    Mission.BREACH: "breach the mines at {goal}",
    Mission.STAFF: "fight as the staff sees fit",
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


def task(mission: Mission, goal: Cell | None, target: str) -> str:
    return _TASKS[mission].format(goal=goal, target=target)


def task_of(standing: Standing, view: View) -> str:
    return task(standing.mission, standing.goal, target_name(standing, view.battle))
