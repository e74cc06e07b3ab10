"""Typing a scenario's data, and gathering every fault that would stop it being played."""

from hc_tui.engine.serialization import Plain, with_ids
from hc_tui.engine.validation import vetted
from hc_tui.rulesets.high_command.rules import drawing
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.validation import aims, ground, rosters

_TABLE = {"battle", "map", "width"}
_ARMIES = {"battle", "axis", "allies", "formations", "theatres", "cards", "units", "organization", "row"}
_CHECKS = (
    (lambda scenario: drawing.faults(scenario.battle.map, scenario.battle.width), _TABLE),
    (rosters.table_faults, {"units"}),
    (rosters.card_faults, _ARMIES - {"row"} | {"switches"}),
    (rosters.command_faults, _ARMIES | {"id", "bases", "arm", "arrives", "set_up", "side", "nation"}),
    (rosters.theatre_faults, {"theatres", "track"}),
    (rosters.option_faults, {"kind", "theatres", "scatter_terrain", "switches"} | _ARMIES),
    (ground.site_faults, _TABLE | {"axis", "allies"}),
    (ground.overlap_faults, _TABLE | {"axis", "allies", "zone", "side"}),
    (ground.room_faults, _TABLE | _ARMIES),
    (aims.ending_faults, {"battle", "victory", "turns", "dusk", "axis", "allies", "edge"}),
    (aims.reach_faults, _TABLE | _ARMIES | {"victory", "side", "edge", "area", "arm", "move", "bases"}),
)


def read_scenario(data: Plain) -> Scenario:
    return vetted(data | {"units": with_ids(data.get("units", {}))}, Scenario, _CHECKS)
