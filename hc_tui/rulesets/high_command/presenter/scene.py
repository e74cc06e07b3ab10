"""The header, the prompt and the cards: what the screen shows wherever the cursor is."""

from hc_tui.display.progress import Day, Prospect, by_count, by_points
from hc_tui.display.rows import Ink, Span
from hc_tui.display.scene import Scene
from hc_tui.engine.decisions import Outcome
from hc_tui.engine.measures import counted, inches
from hc_tui.engine.text import keyed
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.presenter import goal_words, mission_sheets
from hc_tui.rulesets.high_command.presenter.armies import army, loaded
from hc_tui.rulesets.high_command.presenter.board import map_of
from hc_tui.rulesets.high_command.presenter.campaign_sheet import track
from hc_tui.rulesets.high_command.presenter.cards import cards, ground_to_come
from hc_tui.rulesets.high_command.rules import (
    air,
    deployment,
    forces,
    mines,
    movement,
    scoring,
    trenches,
    victory,
)
from hc_tui.rulesets.high_command.rules.battle import FIRING, Battle, Phase
from hc_tui.rulesets.high_command.rules.game import phase_name
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.plan import Breakout, Goals, Objectives, Points
from hc_tui.rulesets.high_command.rules.tutor import TUTOR
from hc_tui.sides import Side


def scene(view: View) -> Scene:
    battle = view.battle
    now = view.decision
    choosing = view.deciding and battle.phase is Phase.CARDS
    title, subtitle = _titles(view)
    able = _able(view) if view.deciding else {}
    under_orders = view.standing_orders if battle.phase is Phase.MOVEMENT else {}
    if isinstance(now, Outcome):
        clock, phase = "Game over", Span(now.text, Ink.text_of(now.winner))
    else:
        clock, phase = _clock(battle), Span(phase_name(battle), Ink.text_of(battle.decider))
    return Scene(
        side=view.side or Side.AXIS,
        title=title,
        short_title=battle.mission.name if battle.mission else "",
        subtitle=subtitle,
        clock=clock,
        phase=phase,
        score="" if battle.phase is Phase.CARDS else score(battle, view.side),
        prospect=None if battle.phase is Phase.CARDS or battle.result else _prospect(view),
        day=None if battle.phase is Phase.CARDS or battle.result else _day(battle),
        prompt=keyed(_prompt(view)) if view.deciding else "",
        aim=_aim(view),
        map=map_of(view),
        armies={side: army(side, view) for side in Side},
        ready=tuple(group for division, group in able.items() if division not in under_orders),
        occupied=tuple(group for division, group in able.items() if division in under_orders),
        lesson=TUTOR.rows(view),
        anchor=_anchor(battle),
        opening=("replace",) if view.deciding and battle.phase is Phase.REPLACEMENT else (),
        cards=cards(battle) if choosing else (),
        ground_to_come=mission_sheets.with_task(ground_to_come(battle), battle) if choosing else (),
        banner=track(battle.theatre, view.campaign.front) if choosing and view.campaign and battle.theatre else (),
    )


def whereabouts(view: View) -> str:
    if not (view.campaign and view.battle.theatre):
        return goal_words.title(view.battle) if view.battle.setting.place or view.battle.mission else ""
    number = len(view.campaign.battles) + (not view.campaign.over)
    return f"{view.battle.theatre.track[view.campaign.front]}, battle {number}"


def score(battle: Battle, viewer: Side | None = None) -> str:
    match battle.plan.victory:
        case Goals():
            return goal_words.progress(battle, viewer)
        case Breakout(side=side, bases=needed):
            return f"{side.noun} exited {scoring.exited(side, battle)} of {needed}"
        case Objectives(side=side, areas=areas) as objectives:
            return f"{side.noun} hold {scoring.objectives_held(objectives, battle)} of {len(areas)}"
    return "VP " + " ".join(f"{side.noun} {scoring.points(side, battle)}" for side in Side)


def _prospect(view: View) -> Prospect:
    battle = view.battle
    if isinstance(points := battle.plan.victory, Points):
        return by_points({side: scoring.points(side, battle) for side in Side}, points.victory, view.side)
    if isinstance(battle.plan.victory, Goals):
        return goal_words.prospect(battle, view.side)
    return by_count(score(battle), victory.verdict(battle).winner, view.side)


def _day(battle: Battle) -> Day | None:
    earliest = battle.plan.dusk - 1 if 0 < battle.plan.dusk <= battle.last_turn else 0
    return Day(battle.turn, battle.last_turn, earliest) if battle.last_turn else None


def _aim(view: View) -> str:
    if view.battle.result:
        return ""
    match view.battle.plan.victory:
        case Breakout(side=side, bases=needed):
            edge = view.battle.army(side).edge.opposite
            deed = f"take {needed} bases" if side is view.side else f"stop the enemy taking {needed} bases"
            return f"To win, {deed} off the {edge} edge."
        case Objectives(side=side):
            deed = "hold every objective (++)" if side is view.side else "deny the enemy every objective (++)"
            return f"To win, {deed} when the last turn ends."
        case Goals():
            return goal_words.aim(view.side or view.battle.plan.first, view.battle)
        case _ if view.battle.scenario.lessons:
            return ""
        case points:
            return f"To win, lead by {points.victory} victory points when the battle ends."


def _titles(view: View) -> tuple[str, str]:
    theatre = view.battle.theatre
    return whereabouts(view) or goal_words.title(view.battle), theatre.name if theatre else ""


def _clock(battle: Battle) -> str:
    last, earliest = battle.last_turn, max(battle.plan.dusk - 1, battle.turn)
    if not last:
        return f"Turn {battle.turn}"
    return f"Turn {battle.turn} of " + (f"{earliest}-{last}" if battle.plan.dusk and earliest < last else str(last))


def _prompt(view: View) -> str:
    battle, side = view.battle, view.battle.decider
    if victory.may_claim(battle) and battle.phase is not Phase.CARDS:
        return "Every enemy Supply Base is destroyed. Fight on, or {claim} claims victory."
    match battle.phase:
        case Phase.MOVEMENT if battle.broken_off:
            turn = "Get clear" if battle.broken_off is side else "He has broken off. This is your last turn"
            return f"{turn}. {_movement_prompt(view)}"
        case Phase.CARDS if battle.mission:
            return mission_sheets.choosing(forces.picks_left(side, battle), battle)
        case Phase.CARDS:
            picks, chosen = forces.picks_left(side, battle), len(battle.chosen.get(side, ()))
            dealt = forces.hand_size(side, battle) - picks - chosen
            return (
                f"Choose {counted(picks, 'formation')}. {counted(dealt, 'more card')} will be dealt to you at random."
            )
        case Phase.MINES:
            blocks, belts = mines.blocks_left(battle), mines.mines_left(battle)
            if blocks or belts >= mines.SHORTEST_BELT:
                return f"You have {counted(blocks, 'block') if blocks else inches(belts)} of mines left to lay."
            return "Your mines are laid. {lift} lifts a field to lay again, and {end} accepts them."
        case Phase.DEPLOYMENT:
            spare = counted(trenches.trenches_left(side, battle), "trench", "trenches")
            left = f" ({spare} left)" if battle.army(side).trenches else ""
            if nation := battle.set_up_step.nation:
                return f"Your staff proposes this for the {nation.title()}s{left}: {{end}} accepts."
            return f"Your staff proposes this set-up{left}. Adjust it, or {{end}} to accept."
        case Phase.REPLACEMENT:
            return "One Dispersed base may come back beside its HQ."
        case Phase.MOVEMENT:
            return _movement_prompt(view)
    have = f"{counted(len(loaded(view)), 'base has', 'bases have')} a shot."
    return f"Your trenches fire before the enemy does: {have}" if battle.phase is Phase.DUG_IN_FIRE else f"Fire: {have}"


def _movement_prompt(view: View) -> str:
    battle, orders = view.battle, view.standing_orders
    free = f", {aircraft} aircraft free" if (aircraft := air.free_aircraft(battle)) else ""
    if not (movers := movement.movers(battle)):
        return f"Every base has moved{free}. {{end}} ends the phase."
    idle = len({base.division for base in movers} - orders.keys())
    if not orders and idle > 1:
        return f"{idle} formations have no orders{free}. {{advance}} gives one; {{end}} ends the phase."
    if not orders:
        return f"{counted(len(movers), 'base')} can move{free}. When you have done, {{end}} ends the phase."
    waiting = (
        f"{counted(idle, 'formation has', 'formations have')} no orders" if idle else "Every formation has its orders"
    )
    return f"{waiting}{free}. They march on {{end}}." if not idle else f"{waiting}{free}. The rest march on {{end}}."


def _able(view: View) -> dict[str, tuple[str, ...]]:
    """The bases that can still act, by division."""
    battle = view.battle
    if battle.phase is Phase.DEPLOYMENT:
        bases = deployment.placed(battle)
    elif battle.phase in FIRING:
        bases = [battle.bases[base_id] for base_id in loaded(view)]
    else:
        bases = movement.movers(battle) if battle.phase is Phase.MOVEMENT else []
    # The front rank comes first, so that those behind it have room to follow.
    bases = sorted(bases, key=lambda base: (battle.army(base.side).edge.outward * base.at.x, base.at.y))
    divisions = {name: tuple(base.id for base in bases if base.division == name) for name in battle.formations}
    return {name: group for name, group in divisions.items() if group}


def _anchor(battle: Battle) -> Cell | None:
    if battle.phase is Phase.MINES:
        return next((field.area.centre for field in battle.minefields if field.side is battle.mover), None)
    return None
