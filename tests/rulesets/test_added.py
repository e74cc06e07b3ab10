"""A rule set from outside the game, named in HC_TUI_RULESETS. The example stands for any, and uses every default."""

import io
import json
import shutil
from pathlib import Path

import pytest

from hc_tui import rulesets
from hc_tui.catalog.listing import listing
from hc_tui.engine.errors import BadInput, Refusal
from hc_tui.geometry.grid import Cell
from tests import skirmish
from tests.games import give, new_game
from tests.terminal import DOWN, ENTER, GAME, RIGHT, Terminal
from tests.ui.keyboard import app_for, at_keyboard

FOLDER = Path(skirmish.__file__).parent


@pytest.fixture(autouse=True)
def added(monkeypatch):
    monkeypatch.setenv(rulesets.VARIABLE, "tests.skirmish")
    monkeypatch.setenv("PYTHONPATH", str(FOLDER.parents[1]))


@pytest.fixture
def seat(profile):
    give(seat := new_game(profile, "dawn-patrol"), "ride a2")
    yield seat
    seat.close()


def test_the_example_is_under_400_lines():
    assert sum(len(path.read_text().splitlines()) for path in FOLDER.rglob("*.py")) < 400


def test_it_is_listed_after_the_game_s_own_with_its_docstring_for_a_sketch():
    assert rulesets.available() == (*rulesets.IDS, "skirmish")
    assert rulesets.sketch_of("skirmish").startswith("A few tanks a side")
    assert listing()[-1].scenario.title == "Dawn Patrol"


def test_it_is_unknown_unless_it_is_named(run, monkeypatch):
    monkeypatch.delenv(rulesets.VARIABLE)
    assert "There is no scenario" in run("check dawn-patrol")[2]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("no_such_game", "no_such_game, which cannot be imported"),
        ("tests/skirmish", "the names of Python packages"),
        ("tests.skirmish.rules", "not a package with a ruleset.py"),
        ("tests.skirmish, other.skirmish", "a rule set called skirmish already"),
        ("mine.high_command", "a rule set called high-command already"),
    ],
)
def test_a_name_that_is_no_rule_set_is_explained(run, monkeypatch, value, cause):
    monkeypatch.setenv(rulesets.VARIABLE, value)
    status, _, errors = run("list")
    assert (status, cause in errors) == (2, True), errors


def test_a_copy_must_be_given_its_own_id_and_its_faulty_scenario_hides_no_other(monkeypatch, tmp_path):
    shutil.copytree(FOLDER, tmp_path / "my_game")
    (tmp_path / "my_game/scenarios/dawn-patrol.toml").write_text("title = ")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv(rulesets.VARIABLE, "my_game,tests.skirmish")
    assert [bool(each.fault) for each in listing()[-2:]] == [True, False]
    with pytest.raises(BadInput, match="must have the id 'my-game'"):
        rulesets.load("my-game")


def test_with_no_template_a_scenario_is_started_from_a_copy(run):
    assert "Skirmish has no template" in run("new mine --ruleset skirmish")[2]
    assert run("new mine --from dawn-patrol")[0] == 0
    status, output, _ = run("check mine")
    assert (status, "^^^ Rocks" in output, "b4: Allied Tank at 8,4." in output) == (0, True, True)


def test_a_game_is_played_in_text_and_reported(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"ride a2\nstaff battle\n")))
    assert "Game over" in run("play dawn-patrol --seed 3 --text --save patrol")[1]
    report = " ".join(run("report patrol")[1].split())
    assert all(part in report for part in ("victory after", "Points by turn", " destroys ", "Expected Fire "))
    assert run("check patrol")[1].endswith("No faults.\n")


def test_its_rules_can_be_read_and_its_games_simulated(run):
    assert "destroyed only by a 6" in " ".join(run("rules fire --ruleset skirmish")[1].split())
    status, output, _ = run("simulate dawn-patrol --games 2 --seed 1")
    assert (status, output.count("Seed ")) == (0, 2)


def test_the_default_narrator_tells_what_is_on_the_map(seat):
    narrator, view = seat.ruleset.narrator, seat.view
    assert "Rocks: 3,1; 3,2; 6,4; 6,5." in narrator.survey(view)
    assert narrator.look(view, "a2")[:3] == ["a2: Axis Tank at 0,3, HQ.", "Desert.", "a4, Axis Tank: 1 hex north-east."]
    assert narrator.look(view, "3,1")[0] == "Rocks: hit only on a 6."
    assert "HQ" not in " ".join(narrator.units(view, "enemy"))
    assert (narrator.name(view, "a1"), narrator.name(view, "3,1")) == ("Tank at 0,1", "")
    public = json.loads(json.dumps(narrator.public(view)))
    assert (public["turn"], public["units"][0]) == (1, {"id": "a1", "side": "axis", "kind": "Tank", "at": [0, 1]})


def test_the_default_narrator_weighs_a_shot_that_cannot_be_taken(seat):
    narrator = seat.ruleset.narrator
    odds, remarks = narrator.shot(seat.view, "a1", "b1")
    assert (odds.throws["hit"].needs, remarks) == (5, ["A tank fires at an enemy within 3 hexes."])
    for target, reason in (("a2", "from each side"), ("b9", "no unit 'b9'")):
        with pytest.raises(Refusal, match=reason):
            narrator.shot(seat.view, "a1", target)


def test_the_default_panels_give_the_story_and_lead_to_the_rules(seat):
    presenter = seat.ruleset.presenter
    (briefing,) = presenter.briefing(seat.view, seat.viewer)
    assert seat.view.battle.scenario.briefing in [row.text for row in briefing.rows]
    assert [row.rule for row in presenter.examine(seat.view, Cell(3, 1)).rows] == ["fire"]


def test_the_rule_book_offers_no_calculator_where_there_is_none(profile, seat):
    async def script(keys):
        contents = await keys.press("/")
        assert "Movement" in contents
        assert "odds" not in contents.lower()
        assert "calculator" not in await keys.type("odds")

    at_keyboard(app_for(profile, seat), script)


def test_it_is_played_to_the_end_on_a_real_terminal():
    with Terminal(*GAME, "play", "dawn-patrol", "--seed", "3") as terminal:
        terminal.expect("Choose your general's tank")
        terminal.type("A")
        terminal.expect(r"Axis action[\s\S]*Move or fire")
        terminal.type("m")
        terminal.expect("Move to where")
        terminal.type(RIGHT + ENTER)
        terminal.expect("Tank a1 moves to 1,1")
        terminal.type("D")
        terminal.expect("Hand over")
        terminal.type(DOWN + ENTER)
        terminal.expect("Game over")
