"""What a player meets first: the title screen, and the first orders."""

import pytest

from hc_tui.ui.game.commands import Question
from tests.games import give, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 55)])
def test_the_title_fills_the_window_and_a_first_run_points_at_the_tutorial(profile, size):
    async def script(keys):
        assert all(words in keys.text for words in ("The desert war, 1940-43", "Tobruk", "Start with the tutorial"))
        assert any(line.startswith("=") for line in keys.lines)
        assert any(line.endswith("=") for line in keys.lines)
        await keys.press("enter")
        assert keys.app.seat.name == "tutorial"

    at_keyboard(app_for(profile), script, size)


@pytest.mark.parametrize(("played", "level"), [(None, "recruit"), ("tutorial", "recruit"), ("beda-fomm", "veteran")])
def test_the_recruit_is_offered_until_a_real_game_has_been_begun(profile, played, level):
    if played:
        give(seat := new_game(profile, played, side=None), "concede")
        seat.close()
        profile.delete(seat.path)

    async def script(keys):
        assert f"Opponent              {level}" in await keys.press("home down enter down down enter")

    at_keyboard(app_for(profile), script)


def test_a_later_run_points_at_continue_and_says_where_that_game_stands(profile):
    staff_until(new_game(profile, name="mine"), "movement", turn=2).close()

    async def script(keys):
        assert all(
            words in keys.text for words in ("Beda Fomm, turn 2", "You play the Axis in 'mine', played just now")
        )
        await keys.press("enter")
        assert keys.app.seat.name == "mine"

    at_keyboard(app_for(profile), script)


def test_tab_keeps_an_aimed_move_and_escape_goes_back_one_step_at_a_time(profile):
    async def script(keys):
        builder, commands = keys.game.builder, keys.game.commands
        unit = builder.unit
        await keys.press("m right tab space")
        assert builder.partial == ("move", unit)
        await keys.press("escape o enter")
        assert builder.partial == ("advance", unit)
        await keys.press("right right escape")
        assert (builder.partial, commands.menu.title, builder.unit) == ((), "Standing order", unit)
        await keys.press("escape")
        assert (builder.partial, commands.menu) == ((), None)

    at_keyboard(app_for(profile, staff_until(new_game(profile), "movement")), script)


def test_digging_outside_the_trench_zone_names_the_cause(profile):
    async def script(keys):
        builder = keys.game.builder
        diggers = builder.choices(("dig",)).words
        builder.go_to(next(unit for unit in builder.choices(("place",)).words if unit not in diggers))
        await keys.press("t")
        assert (keys.game.commands.refusal.rule, builder.partial) == ("dug-in", ())
        await keys.press("t")
        assert builder.unit in diggers

    at_keyboard(app_for(profile, staff_until(new_game(profile, "card-battle"), "deployment")), script)


def test_the_key_that_ends_a_phase_only_says_no_to_another_orders_warning(profile):
    async def script(keys):
        commands, half_turn = keys.game.commands, keys.game.builder.view.battle.half_turn
        commands.question = Question("Leave the trenches?", "enter", pytest.fail)
        await keys.press("e")
        assert (commands.question, keys.game.builder.view.battle.half_turn) == (None, half_turn)

    at_keyboard(app_for(profile, staff_until(new_game(profile), "movement")), script)
