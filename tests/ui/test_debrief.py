import asyncio
import threading

import pytest

from hc_tui.rulesets.high_command.debrief.debriefer import HighCommandDebriefer
from hc_tui.ui.screens.debrief import DebriefScreen
from hc_tui.ui.screens.replay import ReplayScreen
from hc_tui.ui.screens.saved_games import SavedGamesScreen
from tests.games import contents, fought_badly, give, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard


async def shown(keys, text):
    while text not in await keys.settle():
        await asyncio.sleep(0.02)
    return keys.text


@pytest.fixture
def conceded(profile):
    give(seat := staff_until(new_game(profile), "movement", turn=2), "concede")
    return seat


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_each_page_fits_and_enter_opens_the_replay_there(profile, size):
    seat = fought_badly(new_game(profile, "card-battle", hand="quick", turn_limit=2))

    async def script(keys):
        assert "# debrief" in keys.lines[-1]
        await keys.press("#")
        first = await shown(keys, "The costliest decisions")
        debrief = keys.app.screen.debrief
        assert all(part in first for part in ("100% |", "The dice", f"  {len(debrief.mistakes)}. "))
        await keys.press("right enter")
        assert keys.app.screen.position == debrief.turn_starts[1]
        page = await keys.press("escape tab")
        assert all(part in page for part in ("What you did", "What the marshal would have done", "marshal would"))
        await keys.press("enter")
        assert isinstance(keys.app.screen, ReplayScreen)
        assert keys.app.screen.position == debrief.mistakes[0].position
        assert "Collapsed" in await keys.press("escape down down down")
        assert "Game over" in await keys.press("escape")

    at_keyboard(app_for(profile, seat), script, size)


@pytest.mark.slow
def test_one_key_plays_on_and_leaves_the_first_game_as_it_was(profile, conceded):
    before = contents(profile.saves.path)

    async def script(keys):
        await keys.press("#")
        await shown(keys, "The costliest decisions")
        assert "fresh dice" in await keys.press("right p")
        assert "no rank" in await keys.press("enter")
        assert (keys.app.seat.name, keys.app.seat.decision.turn) == ("beda-fomm-again", 2)

    at_keyboard(app_for(profile, conceded), script)
    assert {name: data for name, data in contents(profile.saves.path).items() if name in before} == before


@pytest.mark.slow
def test_keys_answer_and_a_bar_shows_while_it_is_worked_out(profile, conceded, monkeypatch):
    go, answer = threading.Event(), HighCommandDebriefer.answer
    monkeypatch.setattr(HighCommandDebriefer, "answer", lambda *given: go.wait() and answer(*given))

    async def script(keys):
        try:
            await keys.press("#")
            assert "] 0 of " in await shown(keys, "going over the battle")
            assert "Collapsed" in await keys.press("tab")
        finally:
            go.set()
        assert "Collapsed" in await shown(keys, "Decision 1")

    at_keyboard(app_for(profile, conceded), script)


@pytest.mark.slow
def test_it_opens_from_the_saved_games(profile, conceded):
    conceded.close()

    async def script(keys):
        await keys.press("#")
        assert isinstance(keys.app.screen, DebriefScreen)
        await shown(keys, "Debrief of Beda Fomm")

    at_keyboard(app_for(profile, opening=SavedGamesScreen), script)


def test_the_key_says_why_there_is_none_yet(profile):
    async def script(keys):
        assert "nothing to debrief" in await keys.press("#")

    at_keyboard(app_for(profile, new_game(profile)), script)


def test_the_hint_shows_ghosts_until_it_is_put_away(profile):
    seat = staff_until(new_game(profile), "movement")

    async def script(keys):
        digest, table = seat.digest, keys.lines[1:19]
        assert "Your staff would move" in await keys.press(";")
        assert keys.lines[1:19] != table
        assert "Your staff would" in await keys.press("left")
        assert "Your staff would" not in await keys.press("escape")
        assert seat.digest == digest

    at_keyboard(app_for(profile, seat), script)


def test_two_players_are_offered_no_hint(profile):
    async def script(keys):
        assert "; hint" not in keys.text
        assert "no hints in a game between two players" in await keys.press(";")
        assert "what would you do" not in await keys.press("enter")

    at_keyboard(app_for(profile, new_game(profile, side="both")), script, (120, 40))
