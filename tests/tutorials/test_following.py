"""The four tutorials, played by a pupil who does as told, and by one who first does something else."""

import re
from importlib import import_module

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.listing import listing
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.catalog.tutorials import SEQUELS, name_of
from hc_tui.engine.decisions import Decision
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.errors import BadInput
from hc_tui.engine.random_player import random_order
from hc_tui.rulesets import package_of
from hc_tui.sides import Side
from hc_tui.ui.keys import Action
from tests.games import give, new_game, shipped_scenario
from tests.text.talking import talk
from tests.tutorials.pupil import follow_by_keys, follow_in_text, lesson_at
from tests.ui.keyboard import app_for, at_keyboard

ESSENTIALS = {
    "high-command/tutorial": [
        *("Moving", "Save your Rifles", "The division lives", "Shoot first", "Mass", "More shots, and first"),
        *("Firing", "It worked", "Burn the dump"),
    ],
    "western-desert/tutorial": ["Action points", "Identify him", "Join your fire", "Broken"],
    "desert-leader/tutorial": ["Plot your guns", "Advance", "Fire at good odds"],
    "afrika-korps/tutorial": [
        "Ships",
        "Move the stack",
        "Supply decides",
        "Overwhelm him",
        "Roll or fight",
        "March in",
    ],
}
GOAL_IS_MET = {
    "high-command/tutorial": lambda view: not view.battle.bases["allies-s1"].on_table,
    "western-desert/tutorial": lambda view: len(view.battle.lost(Side.ALLIES)) >= 3,
    "desert-leader/tutorial": lambda view: not view.battle.armies[Side.ALLIES],
    "afrika-korps/tutorial": lambda view: view.campaign.holders["benghazi"] is Side.AXIS,
}
each_tutorial = pytest.mark.parametrize("scenario", SEQUELS)


def closing_of(scenario, won):
    closing = shipped_scenario(scenario).scenario.closing
    return (closing.won if won else closing.lost).split("\n\n")


def essentials_in(taught, scenario):
    return [title for title in dict.fromkeys(taught) if title in ESSENTIALS[scenario]]


@each_tutorial
@pytest.mark.parametrize(("seed", "level"), [(1, "veteran"), (2, "recruit"), (3, "veteran")])
@pytest.mark.slow
def test_typing_what_the_lessons_say_wins(profile, scenario, seed, level):
    seat = new_game(profile, scenario, seed=seed, level=level)
    said, taught = follow_in_text(profile, seat)
    assert essentials_in(taught, scenario) == ESSENTIALS[scenario]
    assert "Refused" not in said
    assert "Press " not in said
    assert seat.decision.winner is Side.AXIS
    assert GOAL_IS_MET[scenario](seat.view)
    assert all(paragraph in said for paragraph in closing_of(scenario, won=True))


@each_tutorial
@pytest.mark.slow
def test_pressing_what_the_lessons_say_wins_and_leads_on(profile, scenario):
    seat = new_game(profile, scenario, seed=4)

    async def script(keys):
        taught = await follow_by_keys(keys, seat)
        assert essentials_in(taught, scenario) == ESSENTIALS[scenario]
        assert "!" not in taught
        assert seat.decision.winner is Side.AXIS
        assert closing_of(scenario, won=True)[0][:60] in keys.text
        keys.app.open_title()
        assert f"go on to {name_of(SEQUELS[scenario])}" in await keys.settle()
        assert f"New game: {shipped_scenario(SEQUELS[scenario]).scenario.title}" in await keys.press("enter")

    at_keyboard(app_for(profile, seat), script)


@each_tutorial
@pytest.mark.parametrize(("seed", "orders"), [(5, 6), (6, 25)])
@pytest.mark.slow
def test_the_lessons_take_up_a_player_who_has_strayed_and_see_the_game_out(profile, scenario, seed, orders):
    seat, dice = new_game(profile, scenario, seed=seed), SeededDice(seed, "whims")
    grammar = seat.ruleset.grammar
    for _ in range(orders):
        if isinstance(seat.decision, Decision):
            assert all(lesson_at(seat))
            give(seat, grammar.spell(random_order(grammar, seat.view, dice)))
    said, _ = follow_in_text(profile, seat)
    won = seat.decision.winner is Side.AXIS
    assert won == GOAL_IS_MET[scenario](seat.view)
    assert closing_of(scenario, won)[0] in said


@each_tutorial
def test_a_loser_has_a_closing_word_too(profile, scenario):
    said = talk(profile, new_game(profile, scenario), "concede")
    assert all(paragraph in said for paragraph in closing_of(scenario, won=False))


@each_tutorial
def test_each_closing_word_names_a_command_that_starts_the_sequel(scenario):
    for won in (True, False):
        (name,) = re.findall(r"'hc-tui play ([\w-]+)'", closing_of(scenario, won)[-1])
        assert load_scenario(name).scenario.id == SEQUELS[scenario]


@each_tutorial
def test_every_word_in_braces_is_a_key_or_a_fact(scenario):
    loaded = shipped_scenario(scenario)
    facts = import_module(f"{package_of(loaded.ruleset.id)}.rules.tutor").TUTOR.facts
    for lesson in loaded.scenario.lessons:
        assert set(re.findall(r"{(.*?)}", lesson.text)) <= {*facts, *Action, *loaded.ruleset.grammar.verbs}
        assert set(re.findall(r"{(.*?)}", lesson.spoken)) <= set(facts)


@each_tutorial
def test_a_tutorial_has_only_one_side_to_play(profile, scenario):
    with pytest.raises(BadInput, match="only with --side axis"):
        new_game(profile, scenario, side="allies")


def test_enter_leads_from_the_tutorials_end_into_the_career(profile):
    give(seat := new_game(profile, "tutorial"), "concede")

    async def script(keys):
        assert "Go on to Career" in await keys.press("enter")
        assert "New game: Career" in await keys.press("enter")

    at_keyboard(app_for(profile, seat), script)


def test_after_a_first_run_the_title_asks_which_game_to_learn(profile):
    new_game(profile).close()

    async def script(keys):
        assert "Which game do you want to learn?" in await keys.press("down down down enter")
        await keys.press("down enter")
        assert keys.app.seat.loaded.scenario.id == "western-desert/tutorial"

    at_keyboard(app_for(profile), script)


@each_tutorial
def test_a_lesson_that_does_not_repeat_comes_once_in_any_rule_set(profile, tmp_path, scenario):
    battle = index.find(scenario).path.read_text(encoding="utf-8").partition("[[lessons]]")[0]
    lessons = '[[lessons]]\ntitle = "Once"\ntext = "Go."\n[[lessons]]\ntitle = "Ever"\ntext = "Go."\nrepeats = true\n'
    (path := tmp_path / "mine.toml").write_text(battle + lessons, encoding="utf-8")
    loaded = load_scenario(str(path))
    seat = profile.new_game(loaded, agree(loaded, seed=1))
    assert lesson_at(seat)[0] == "Once"
    while seat.decision.turn < 2:
        give(seat, "end")
    assert lesson_at(seat)[0] == "Ever"


def test_a_tutorial_is_listed_first_among_its_rule_sets_battles():
    battles = [each.scenario for each in listing() if each.scenario.kind != "career"]
    assert {scenario.ruleset: scenario.id for scenario in reversed(battles)} == {
        each.partition("/")[0]: each for each in SEQUELS
    }
