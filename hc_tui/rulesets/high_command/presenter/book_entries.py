"""The rule book's entry for each mission and each place, made from their files."""

from collections.abc import Iterator

from hc_tui.engine.measures import counted, in_units, joined
from hc_tui.engine.ruleset import Leaf
from hc_tui.engine.serialization import Plain, structured
from hc_tui.rulesets.high_command.rules.missions import Mission, Role
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Deed, Goal


def bullet(text: str, *cues: str) -> str:
    """A cue may hold an author's name for a thing, which must not end the comment."""
    return f"- <!-- {'; '.join(cues).replace('>', '')} --> {in_units(text)}"


def missions(table: Plain) -> str:
    return "\n".join(map(_mission, structured(table, dict[str, Mission]).values()))


def places(table: Plain) -> Iterator[Leaf]:
    # Read as they stand, since to type a place is to check the whole of its map.
    for key, place in table.items():
        name, marks = place["name"], [each["name"] for each in place.get("landmarks", ())]
        text = f"<!-- {name}; {name} ground; {name} map --> {name}: {place['problem'].lower()}. {place['briefing']}"
        text += f"\n\nThe landmarks at {name} are {joined(marks)}." if marks else ""
        yield Leaf(f"at-{key}", f"At {name}", text, Rule.PLACES)


def _mission(mission: Mission) -> str:
    name = mission.name
    turns = f"{mission.dusk - 1} to {mission.turns}" if mission.dusk else str(mission.turns)
    roles = {"attacker": mission.attacker, "defender": mission.defender}
    tasks = (f"The {who} must {_tasks(role)}." for who, role in roles.items() if role.goals)
    winner = "whoever held the ground for longer" if mission.otherwise == "neither" else f"the {mission.otherwise}"
    text = f"{name}, {turns} turns. {mission.summary} {' '.join(tasks)} Failing that, {winner} wins."
    return bullet(text, name, f"{name} mission", f"how do I win {name}", f"{name} length", f"how long is {name}")


def _tasks(role: Role) -> str:
    return ", then ".join(map(_task, role.goals))


def _task(goal: Goal) -> str:
    bases, points = counted(goal.count, "base"), counted(goal.count, "victory point")
    deed = {
        Deed.HOLD: "hold the ground" + (f" for {goal.count} turns" if goal.count > 1 else ""),
        Deed.REACH: f"bring {bases} up to the ground",
        Deed.BURN: f"burn {counted(goal.count, 'Supply Base')}",
        Deed.EXIT: f"get {bases} off the far edge",
        Deed.ESCAPE: f"get {bases} off his own edge",
        Deed.DESTROY: f"score {points}",
        Deed.SPARE: f"give away no more than {points}",
        Deed.WIN: "win",
    }[goal.to]
    return deed + (f" after turn {goal.after}" if goal.after else "") + (f" by turn {goal.by}" if goal.by else "")
