import random

import pytest

from hc_tui.engine.errors import Refusal
from hc_tui.storage import journal
from hc_tui.ui.screens.log import LogScreen
from hc_tui.ui.screens.records import RecordsScreen
from hc_tui.ui.screens.replay import ReplayScreen
from hc_tui.ui.screens.report import ReportScreen
from hc_tui.ui.screens.saved_games import SavedGamesScreen
from tests.games import give, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard


@pytest.fixture
def seat(profile):
    return staff_until(new_game(profile, "halfaya-pass"), "movement", turn=6)


def replay_of(seat):
    return lambda app: ReplayScreen(app, seat.history())


def test_the_enemys_last_turn_steps_up_to_the_present_and_leaves_the_game_untouched(profile, seat):
    async def script(keys):
        game, revision = keys.text, seat.revision
        keys.app.push_screen(ReplayScreen.of_last_turn(keys.app, seat))
        start = await keys.settle()
        assert "Allies" in keys.lines[-3]
        assert await keys.press(".") != start
        assert await keys.press(",") == start
        assert "the present" in await keys.press("end")
        assert (await keys.press("escape"), seat.revision) == (game, revision)

    at_keyboard(app_for(profile, seat), script)


def test_there_is_no_last_turn_before_the_enemy_has_had_one(profile):
    with pytest.raises(Refusal, match="no turn yet"):
        ReplayScreen.of_last_turn(app_for(profile), new_game(profile, "card-battle"))


@pytest.mark.slow
def test_every_loss_is_marked_in_view_on_a_small_screen(profile):
    seat = staff_until(new_game(profile, "card-battle", table_depth=180, turn_limit=3), "never")
    history = seat.history()
    shots = [(at, event) for at in range(history.last) for event in history.events([at]) if event.kind == "shot"]
    losses = [at for at, shot in shots if shot.blow.fate == "dispersed"]
    assert losses

    async def script(keys):
        for at in losses:
            while keys.app.screen.position < at:
                await keys.press(".")
            assert any("xx" in line[:48] for line in keys.lines[1:19])

    at_keyboard(app_for(profile, opening=replay_of(seat)), script)


def test_a_campaign_steps_by_battle_and_closing_it_leaves_the_program(profile):
    seat = staff_until(new_game(profile, "tunisia", hand="quick", turn_limit=1, battle_limit=2), "never")

    async def script(keys):
        for key, shown in (("pagedown", "battle 1"), ("pagedown", "battle 2"), ("end", "Game over"), ("home", "start")):
            assert shown in await keys.press(key)
        await keys.press("escape")
        assert keys.app._exit

    at_keyboard(app_for(profile, opening=replay_of(seat)), script)


def test_a_replay_says_when_the_journal_is_gone(profile, seat):
    journal.beside(seat.path).unlink()

    async def script(keys):
        assert "history is lost" in await keys.press(". , down up")

    at_keyboard(app_for(profile, opening=replay_of(seat)), script)


def test_the_log_reaches_the_start_searches_and_opens_a_rule(profile, seat):
    async def script(keys):
        assert "Log: turn 1" in await keys.press("home")
        assert "Log: turn 6" in await keys.press("end /")
        assert "Log: turn 2" in await keys.type("turn 2: a")
        assert "no earlier line" in await keys.press("enter , ,")
        await keys.press("/")
        assert "no line has that" in await keys.type("quiS")
        await keys.press("escape /")
        await keys.type("misses")
        assert "Rules" in await keys.press("enter R")

    at_keyboard(app_for(profile, opening=lambda app: LogScreen(app, seat)), script)


def test_the_report_scrolls_and_turns_to_the_dice(profile, seat):
    async def script(keys):
        assert "Still being fought" in keys.text
        assert "hc-tui play" in await keys.press("end")
        assert "Expected" in await keys.press("tab")

    at_keyboard(app_for(profile, opening=lambda app: ReportScreen(app, seat)), script)


@pytest.mark.parametrize("screen", [RecordsScreen, SavedGamesScreen])
def test_a_listed_game_can_be_replayed_and_reported(profile, screen):
    give(new_game(profile, seed=None), "concede")

    async def script(keys):
        assert "REPLAY" in await keys.press(",")
        assert "After-action report" in await keys.press("escape I")

    at_keyboard(app_for(profile, opening=screen), script)


def test_a_record_shows_its_seed_and_says_when_its_save_has_gone(profile):
    give(seat := new_game(profile, seed=77, commander="Tellera"), "concede")
    seat.path.unlink()

    async def script(keys):
        text = await keys.press("enter")
        assert all(part in text for part in ("Tellera", "veteran", "Seed 77", "Not ranked", "no longer"))

    at_keyboard(app_for(profile, opening=RecordsScreen), script)


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
@pytest.mark.slow
def test_no_run_of_keys_breaks_a_replay(profile, seat, size):
    names = [*",./MIRHJKLa", "up", "down", "pageup", "pagedown", "home", "end", "tab", "enter", "escape"]

    async def script(keys):
        for key in random.Random(1).choices(names, k=150):
            if key != "escape" or not isinstance(keys.app.screen, ReplayScreen):
                await keys.press(key)
        assert keys.app.crash is None

    at_keyboard(app_for(profile, opening=replay_of(seat)), script, size)
