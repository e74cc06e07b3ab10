"""The tutor, on a game whose view is only a record of what holds."""

from typing import NamedTuple

import pytest

from hc_tui.engine.lessons import Closing, LessonProgress, TaughtScenario
from hc_tui.engine.serialization import structured
from hc_tui.engine.tutor import Moment, Tutor, closing_rows
from hc_tui.sides import Side


class View(NamedTuple):
    scenario: TaughtScenario
    progress: LessonProgress = LessonProgress()
    holds: str = ""
    turn: int = 1
    phase: str = "move"
    side: Side | None = Side.AXIS


TUTOR = Tutor(
    moment=lambda view: Moment(view.scenario, view.progress, view.side, view.phase, view.turn, view.turn),
    phases=("move", "fire"),
    conditions={"near": lambda view: "near" in view.holds, "hurt": lambda view: "hurt" in view.holds},
    facts={"turn": lambda view: view.turn},
)


def course(*lessons, **keys):
    rows = [{"title": chr(ord("A") + n), "text": "Go."} | lesson for n, lesson in enumerate(lessons)]
    return structured({"id": "a", "ruleset": "b", "title": "C", "lessons": rows} | keys, TaughtScenario)


def taught(scenario, *moments):
    """The title shown at each moment in turn, or a dash."""
    progress, titles = LessonProgress(), ""
    for moment in moments:
        progress = TUTOR.progress(View(scenario, progress, **moment))
        titles += next((row.text[0] for row in TUTOR.rows(View(scenario, progress, **moment))), "-")
    return titles


def test_a_lesson_stays_while_its_moment_lasts_and_comes_only_once():
    near = {"holds": "near"}
    assert taught(course({"when": "near"}), {}, near, near, {}, near) == "-AA--"


def test_a_lesson_is_over_with_its_half_turn_unless_it_repeats():
    assert taught(course({}, {"repeats": True}), {}, {"turn": 2}, {"turn": 3}) == "ABB"


def test_the_first_that_is_due_is_shown_and_displaces_one_that_repeats():
    assert taught(course({"when": "hurt"}, {"repeats": True}), {}, {"holds": "hurt"}, {}) == "BAB"


def test_conditions_are_joined_by_and_and_turned_by_not():
    moments = [{"holds": each} for each in ("", "near", "near hurt", "hurt")]
    assert taught(course({"when": "Near and  not hurt", "repeats": True}), *moments) == "-A--"


def test_a_lesson_keeps_to_its_phase_and_its_turns():
    scenario = course({"phase": "fire", "from_turn": 2, "to_turn": 3, "repeats": True})
    assert taught(scenario, {"turn": 2}, *({"phase": "fire", "turn": turn} for turn in (1, 2, 3, 4))) == "--AA-"


def test_a_lesson_waits_for_the_one_that_it_comes_after():
    assert taught(course({"after": "B"}, {"when": "near"}), {}, {"holds": "near"}, {}) == "-BA"


def test_the_only_side_is_taught_and_only_when_it_decides():
    scenario = course({"repeats": True}, only_side="allies")
    assert taught(scenario, {"side": Side.AXIS}, {"side": None}, {"side": Side.ALLIES}) == "--A"


def test_facts_are_filled_in_and_a_listener_gets_the_spoken_text():
    view = View(course({"text": "Turn {turn}.", "spoken": "It is turn {turn}."}), turn=7)
    assert [row.text for row in TUTOR.rows(view)] == ["A. Turn 7."]
    assert [row.text for row in TUTOR.aloud(view, TUTOR.rows(view))] == ["A. It is turn 7."]


@pytest.mark.parametrize(
    ("lesson", "key", "says"),
    [
        ({"when": "near and not hrut"}, "when", "Did you mean 'hurt'?"),
        ({"phase": "melee"}, "phase", "There are: move, fire."),
        ({"after": "Z"}, "after", "Z"),
        ({"from_turn": 3, "to_turn": 2}, "to_turn", "before its from_turn"),
    ],
)
def test_a_fault_in_a_lesson_is_named(lesson, key, says):
    (fault,) = TUTOR.faults(course(lesson))
    assert fault.place == ("lessons", 0, key)
    assert says in fault.text


@pytest.mark.parametrize(
    ("winner", "viewer", "said"),
    [(Side.AXIS, Side.AXIS, "Well done."), (None, Side.AXIS, "Alas."), (Side.AXIS, Side.ALLIES, "")],
)
def test_the_closing_word_is_for_the_pupil_and_a_draw_counts_as_lost(winner, viewer, said):
    scenario = TaughtScenario(id="a", ruleset="b", title="C", closing=Closing(won="Well done.", lost="Alas."))
    assert "".join(row.text for row in closing_rows(scenario, winner, viewer)) == said
