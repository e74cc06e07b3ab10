"""A mission's goals in words: what is to be done, how far it has got, and how it came out."""

from collections.abc import Iterator

from hc_tui.display.progress import Prospect, by_count
from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.measures import capital, counted, joined, spelt
from hc_tui.rulesets.high_command.rules import goals, scoring, victory
from hc_tui.rulesets.high_command.rules.battle import Battle, Ending, Result
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Deed, Goal, Goals
from hc_tui.sides import Side

_LABELS = {
    Deed.HOLD: "held",
    Deed.REACH: "reached",
    Deed.BURN: "dumps",
    Deed.EXIT: "through",
    Deed.ESCAPE: "away",
    Deed.DESTROY: "VP scored",
    Deed.SPARE: "VP lost",
}
_GONE = {Deed.EXIT: "broke out", Deed.ESCAPE: "got away"}


def title(battle: Battle) -> str:
    """Such as "Raid at Gazala"."""
    named = [each.name for each in (battle.mission, None if battle.scenario.battle.place else battle.place) if each]
    return " at ".join(named) or battle.scenario.title


def task(goal: Goal, side: Side, battle: Battle) -> str:
    """As an order, such as "burn 2 dumps"."""
    ground, edge, bases = _ground(battle), battle.army(side).edge, counted(goal.count, "base")
    deed = {
        Deed.HOLD: f"hold {ground} (++) for {goal.count} turns" if goal.count > 1 else f"take and hold {ground} (++)",
        Deed.REACH: f"bring {bases} up to {ground} (++)",
        Deed.BURN: f"burn {counted(goal.count, 'dump')}",
        Deed.EXIT: f"get {bases} off the {edge.opposite} edge",
        Deed.ESCAPE: f"get {bases} off the {edge} edge",
        Deed.DESTROY: f"score {counted(goal.count, 'victory point')}",
        Deed.SPARE: f"give away no more than {counted(goal.count, 'victory point')}",
        Deed.WIN: "win",
    }[goal.to]
    return deed + (f" after turn {goal.after}" if goal.after else "") + (f" by turn {goal.by}" if goal.by else "")


def in_prose(goal: Goal, side: Side, battle: Battle) -> str:
    """The task, without the mark that points to the map."""
    return task(goal, side, battle).replace(" (++)", "")


def _tasks(side: Side, battle: Battle, then: str) -> str:
    return then.join(task(goal, side, battle) for goal in goals.aim_of(side, battle).goals)


def ways_to_win(side: Side, battle: Battle) -> str:
    """Its own goals, and then what wins if nobody meets theirs."""
    rule = battle.plan.victory
    assert isinstance(rule, Goals)
    own, theirs = _tasks(side, battle, ", then "), _tasks(side.enemy, battle, " and then ")
    if rule.otherwise is None and rule.ground:
        return ", or ".join(filter(None, (own, "have held it for longer at the end")))
    if rule.otherwise is not side:
        return own or "destroy the enemy's army"
    denial = f"do not let the enemy {theirs}" if theirs else "last out the battle"
    return f"{own}, or {denial}" if own else denial


def way_to_lose(side: Side, battle: Battle) -> str:
    """The enemy's goals, unless this side's ways to win have told them already."""
    theirs = _tasks(side.enemy, battle, " and then ")
    return "" if theirs in ways_to_win(side, battle) else theirs


def aim(side: Side, battle: Battle) -> str:
    return f"To win, {ways_to_win(side, battle)}."


def progress(battle: Battle, viewer: Side | None = None, between: str = ", ") -> str:
    """Such as "Dumps 1/2, away 0/5". The viewer's own goals come first, and the others say whose they are."""
    first = viewer or battle.plan.first
    parts = []
    for side in (first, first.enemy):
        own = goals.aim_of(side, battle).goals
        is_dropped = not battle.result and goals.has_failed(side, battle)
        if counts := [] if is_dropped else [_count(goal, side, battle) for goal in own]:
            whose = "" if side is viewer else "enemy " if viewer else f"{side.adjective} "
            parts += [whose + counts[0], *counts[1:]]
    return capital(between.join(parts if between.strip() else map(capital, parts)))


def prospect(battle: Battle, viewer: Side | None) -> Prospect:
    count, brief = progress(battle, viewer), progress(battle, viewer, "  ")
    if not _is_open(battle):
        return by_count(count, victory.verdict(battle).winner, viewer, brief)
    if viewer is None:
        state = "Open"
    elif goals.goal_in_hand(viewer, battle):
        state = "To do"
    else:
        state = "To stop" if viewer is battle.plan.first else "Holding on"
    return Prospect(f"{state}: {count}", f"{state}: {brief}")


def _is_open(battle: Battle) -> bool:
    """Nobody is winning merely because time would be on his side, until it is about to run out."""
    turns_held = {battle.held.get(side, 0) for side in Side}
    rule = battle.plan.victory
    is_led = isinstance(rule, Goals) and rule.otherwise is None and len(turns_held) > 1
    return not (is_led or battle.broken_off) and battle.turn != battle.last_turn


def bonus_task(bonus: Goal, side: Side, battle: Battle) -> str:
    """One that repeats a side's own goal is for winning by that, and not by lasting out."""
    if (bonus,) != goals.aim_of(side, battle).goals:
        return in_prose(bonus, side, battle)
    return f"win by storming {_ground(battle)}" if bonus.to is Deed.HOLD else "win before time runs out"


def bonus_rows(side: Side, battle: Battle) -> Iterator[Row]:
    """For the sidebar."""
    if bonus := goals.aim_of(side, battle).bonus:
        is_lost = goals.is_lost(bonus, side, battle)
        ink = Ink.DIM if is_lost else Ink.GOOD if goals.has_bonus(side, battle) else Ink.TEXT
        # A second count of what the header counts would seem to contradict it.
        is_counted = bonus.to not in (Deed.WIN, *(goal.to for goal in goals.aim_of(side, battle).goals))
        words = _count(bonus, side, battle) if is_counted else bonus_task(bonus, side, battle)
        yield row(f"Bonus: {'missed' if is_lost else words}", ink, rule=Rule.MISSIONS)


def how_it_ended(result: Result, battle: Battle) -> str:
    """Nothing, if it was not the goals that decided it."""
    winner = result.winner
    if result.ending in (Ending.CONCEDED, Ending.WIPED_OUT, Ending.BROKEN_OFF):
        return ""
    if winner is None:
        return "Time ran out with neither side ahead."
    if result.ending is Ending.ACHIEVED:
        return f"{_subject(winner, battle)} {_feats(winner, battle)}."
    rule, loser = battle.plan.victory, winner.enemy
    if isinstance(rule, Goals) and rule.otherwise is None:
        own, theirs = (battle.held.get(side, 0) for side in (winner, loser))
        if own == theirs:
            return f"Neither side was ahead on the ground, and the {winner.noun} led on victory points."
        turns = f"{spelt(own, 'turn')} to {spelt(theirs, 'turn') if theirs else 'none'}"
        return f"{_subject(winner, battle)} held {_ground(battle)} for longer: {turns}."
    unmet = [goal for goal in goals.aim_of(loser, battle).goals if not goals.is_met(goal, loser, battle)]
    if result.ending is Ending.FOILED:
        lost = next(goal for goal in unmet if goals.is_lost(goal, loser, battle))
        return f"{_subject(loser, battle)} could no longer {in_prose(lost, loser, battle)}."
    if not unmet:
        return f"{_subject(winner, battle)} lasted out the battle."
    return f"Time ran out before the {loser.noun} could {in_prose(unmet[0], loser, battle)}."


def bonus_verdict(result: Result, battle: Battle) -> str:
    if not (result.winner and (bonus := goals.aim_of(result.winner, battle).bonus)) or result.ending is Ending.CONCEDED:
        return ""
    earned = "earned" if goals.has_bonus(result.winner, battle) else "missed"
    return f"The {result.winner.noun} {earned} their bonus, to {bonus_task(bonus, result.winner, battle)}."


def marks_rows(result: Result, battle: Battle) -> Iterator[Row]:
    """The winner's marks, and how they add up."""
    if winner := result.winner:
        lead, marks = winner.sign * scoring.lead(battle), abs(result.margin)
        extra = "the concession" if result.ending is Ending.CONCEDED else "the bonus"
        parts = {"the mission": victory.MISSION_MARGIN} | ({extra: victory.BONUS_MARGIN} if result.decisive else {})
        told = ", ".join(f"{number} for {what}" for what, number in parts.items())
        least = ", but never less than 1" if sum(parts.values()) + lead < marks else ""
        yield row(f"{winner.noun} {counted(marks, 'mark')}: {told}, {lead:+} on points{least}.", rule=Rule.MISSIONS)


def _count(goal: Goal, side: Side, battle: Battle) -> str:
    return f"{_LABELS[goal.to]} {goals.done(goal, side, battle)}/{goal.count}"


def _ground(battle: Battle) -> str:
    """Its name, for the middle of a sentence."""
    name = next(iter(battle.plan.objectives), "")
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def _subject(side: Side, battle: Battle) -> str:
    """An army that is all one force goes by its name, such as "The Axis raiders"."""
    if mission := battle.mission:
        force, *others = (mission.attacker if side is battle.setting.attacker else mission.defender).forces
        if not others:
            return f"The {side.adjective} {force.name[:1].lower()}{force.name[1:]}"
    return f"The {side.noun}"


def _feats(side: Side, battle: Battle) -> str:
    """Such as "got away with two dumps burnt"."""
    *earlier, last = goals.aim_of(side, battle).goals
    if earlier and last.to in goals.LEAVING:
        return f"{_GONE[last.to]} with {joined(_feat(goal, side, battle)[1] for goal in earlier)}"
    return joined(_feat(goal, side, battle)[0] for goal in (*earlier, last))


def _feat(goal: Goal, side: Side, battle: Battle) -> tuple[str, str]:
    """As a deed, and as a thing done."""
    ground, done = _ground(battle), max(goal.count, goals.done(goal, side, battle))
    bases, dumps, points = (spelt(done, noun) for noun in ("base", "dump", "victory point"))
    match goal.to:
        case Deed.HOLD:
            return f"held {ground} for {spelt(done, 'turn')}", f"{ground} held"
        case Deed.REACH:
            return f"reached {ground} with {bases}", f"{ground} reached"
        case Deed.BURN:
            return f"burnt {dumps}", f"{dumps} burnt"
        case Deed.EXIT | Deed.ESCAPE:
            return f"{_GONE[goal.to]} with {bases}", f"{bases} {_LABELS[goal.to]}"
    return f"scored {points}", f"{points} scored"
