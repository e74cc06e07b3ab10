"""What the briefing and the deal say of a place and a mission."""

from collections.abc import Iterator

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.measures import capital, counted, joined
from hc_tui.rulesets.high_command.presenter import goal_words
from hc_tui.rulesets.high_command.rules import goals, task_forces
from hc_tui.rulesets.high_command.rules.battle import Battle, Formation
from hc_tui.rulesets.high_command.rules.missions import Force, Post
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side

_POSTS = {Post.GROUND: "dug in on the objective", Post.BEYOND: "behind the objective"}


def place_rows(battle: Battle) -> Iterator[Row]:
    if (place := battle.place) and place.briefing:
        yield from (row(place.briefing.strip(), rule=Rule.PLACES), row())


def orders(viewer: Side | None, battle: Battle) -> Iterator[Row]:
    """The viewer's task, and then each side's goals and forces, his own first."""
    if mission := battle.mission:
        role = mission.attacker if viewer is battle.setting.attacker else mission.defender
        if text := (viewer and role.briefing.strip()) or mission.summary:
            yield from (row(text), row())
    first = viewer or battle.plan.first
    for side in (first, first.enemy):
        yield from (*_part(side, viewer, battle), row())
    if last := battle.last_turn:
        earliest = battle.plan.dusk - 1 if 0 < battle.plan.dusk <= last else last
        length = f"{earliest} to {last} turns" if earliest < last else counted(last, "turn")
        has_bonus = any(goals.aim_of(side, battle).bonus for side in Side)
        bonus = " The winner's bonus makes his victory decisive." if has_bonus else ""
        yield row(f"It lasts {length} at most.{bonus}", rule=Rule.MISSIONS)


def choosing(picks: int, battle: Battle) -> str:
    force = task_forces.sized_forces(battle.decider, battle)[0]
    choose = f"Choose {counted(picks, 'formation')}."
    return f"{choose} Your force is cut to {force.bases} bases. {{briefing}} gives the briefing."


def with_task(ground: tuple[Row, ...], battle: Battle) -> tuple[Row, ...]:
    """The cards may be the first that a player sees of his mission, so its task takes the room of the place's story."""
    if not battle.mission:
        return ground
    return *ground[:1], row(goal_words.aim(battle.decider, battle).replace(" (++)", ""), Ink.GOOD, rule=Rule.MISSIONS)


def deal_note(battle: Battle) -> str:
    mounted = any(force.mounted_as for side in Side for force in task_forces.sized_forces(side, battle))
    lorries = ", and some forces' foot is given lorries" if mounted else ""
    return f"A mission has no blank. Each card is cut down to fit its force{lorries}."


def whereabouts(formation: Formation) -> str:
    """For one that its commander does not set up."""
    return f" (turn {formation.arrives})" if formation.arrives else " (posted)" if formation.posted else ""


def _part(side: Side, viewer: Side | None, battle: Battle) -> Iterator[Row]:
    who = f"You command the {side.noun}" if side is viewer else f"The {side.noun}"
    yield row(f"{who}, from the {battle.army(side).edge}.", Ink.text_of(side))
    yield _item("To win", goal_words.ways_to_win(side, battle).replace("the enemy", f"the {side.enemy.noun}"))
    if bonus := goals.aim_of(side, battle).bonus:
        yield _item("Bonus", goal_words.bonus_task(bonus, side, battle))
    if battle.mission:
        yield _item("Forces", "; ".join(map(_force, task_forces.sized_forces(side, battle))))
    army = battle.army(side)
    works = [name for name, count in (("mines", army.mines), ("trenches", army.trenches)) if count]
    if works:
        yield _item("Works", joined(works))


def _item(label: str, text: str) -> Row:
    return Row((Span(f"  {label}: ", Ink.HEADING), Span(f"{capital(text)}.")), rule=Rule.MISSIONS)


def _force(force: Force) -> str:
    where = f", coming on in turn {force.arrives}" if force.arrives else f", {_POSTS[force.post]}" if force.post else ""
    return f"{force.name}, {counted(force.bases, 'base')}{where}"
