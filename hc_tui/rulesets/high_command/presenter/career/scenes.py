"""What the game screen shows of a career."""

from attrs import evolve

from hc_tui.display.progress import Prospect
from hc_tui.display.rows import Ink, Span
from hc_tui.display.scene import Scene
from hc_tui.engine.decisions import Decision
from hc_tui.engine.text import keyed
from hc_tui.rulesets.high_command.presenter import goal_words
from hc_tui.rulesets.high_command.presenter.board import map_of
from hc_tui.rulesets.high_command.presenter.cards import ground_to_come
from hc_tui.rulesets.high_command.presenter.career import desk, words
from hc_tui.rulesets.high_command.presenter.career.lessons import lesson
from hc_tui.rulesets.high_command.rules.career import aftermath
from hc_tui.rulesets.high_command.rules.career.effects import MOST_SUPPLY
from hc_tui.rulesets.high_command.rules.career.state import Career
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.sides import Side


def at_a_stop(view: View, career: Career) -> Scene:
    decision = view.decision
    assert isinstance(decision, Decision)
    resources = f"Supply {career.supply}/{MOST_SUPPLY}  Confidence {career.confidence}/{career.most_confidence}"
    is_at_risk = career.confidence <= aftermath.cost_of_defeat(career.fixture, career.war.rates)
    return Scene(
        side=view.side or career.side,
        title=f"Battle {career.battle} of {len(career.fixtures)}",
        subtitle=career.appointment.name if career.command else career.scenario.title,
        clock=words.date(career.fixture.month, is_brief=True),
        phase=Span(decision.phase, Ink.text_of(career.side)),
        score=resources,
        prospect=Prospect(resources, resources, Ink.BAD if is_at_risk else Ink.HEADING),
        prompt=keyed(desk.prompt(career)) if view.deciding else "",
        aim="",
        map=map_of(view),
        ground_to_come=ground_to_come(view.battle) if career.operation else (),
        armies=dict.fromkeys(Side, ()),
        lesson=lesson(career, view.battle) if view.deciding else (),
        stake="these preparations and the battle",
        cards=desk.cards(career),
        desk=desk.desk(career),
    )


def in_battle(scene: Scene, view: View, career: Career) -> Scene:
    is_taught = view.deciding and view.side is career.side
    subtitle = f"Battle {career.battle} of {len(career.fixtures)}"
    return evolve(
        scene,
        title=goal_words.title(view.battle),
        subtitle=subtitle,
        lesson=lesson(career, view.battle) if is_taught else (),
    )
