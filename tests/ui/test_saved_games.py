import os

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.storage import disk
from hc_tui.ui.screens.saved_games import SavedGamesScreen
from tests.games import a_move, give, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard


def names(profile):
    return sorted(listing.name for listing in profile.saves.listings())


def test_a_row_shows_the_scenario_the_side_the_front_the_turn_and_the_age(profile):
    new_game(profile, "tunisia", "allies", name="mine").close()
    (profile.saves.path / "torn.hcsave").touch()

    async def script(keys):
        assert any(
            line.split() == ["mine", "Tunisia", "allies", "Kasserine", "1", "just", "now"] for line in keys.lines
        )
        assert any(line.split()[:2] == ["torn", "damaged"] for line in keys.lines)

    at_keyboard(app_for(profile, opening=SavedGamesScreen), script)


def test_a_game_is_renamed_and_is_deleted_only_after_a_yes(profile):
    new_game(profile, name="old").close()

    async def script(keys):
        await keys.press("down down down down down enter r ctrl+u")
        await keys.type("../Sq")
        assert "letters, digits" in await keys.press("enter")
        await keys.press("ctrl+u S q enter")
        assert names(profile) == ["Sq"]
        assert "cannot be undone" in await keys.press("X")
        await keys.press("enter X escape")
        assert names(profile) == ["Sq"]
        assert "no saved games" in await keys.press("X down enter")
        assert "Continue" not in await keys.press("escape")

    at_keyboard(app_for(profile), script)


def test_continuing_a_damaged_game_offers_its_previous_copy(profile):
    seat = staff_until(new_game(profile), "movement", turn=2)
    before = seat.digest
    give(seat, a_move(seat))
    seat.close()
    os.truncate(seat.path, 900)

    async def script(keys):
        assert "beda-fomm, damaged" in keys.text
        assert "previous copy is sound" in await keys.press("enter")
        assert "Turn 2" in await keys.press("down enter")
        assert keys.app.seat.digest == before

    at_keyboard(app_for(profile), script)


@pytest.fixture
def full_disk(monkeypatch):
    state, replace = {"full": False}, disk.replace

    def maybe(*args):
        if state["full"]:
            raise OSError(28, "No space left on device")
        replace(*args)

    monkeypatch.setattr(disk, "replace", maybe)
    return state


def test_a_failed_save_is_told_at_once_and_the_player_can_go_on_or_try_again(profile, full_disk):
    seat = staff_until(new_game(profile), "movement")

    async def script(keys):
        full_disk["full"] = True
        await keys.type(f":{a_move(seat)}")
        assert "Try again" in await keys.press("enter")
        assert "Try again" in await keys.press("enter")
        text = await keys.press("down enter z")
        assert "NOT SAVED" in text
        assert "Try again" not in text
        assert "lose those orders" in await keys.press("S")
        await keys.press("escape")
        full_disk["full"] = False
        assert "NOT SAVED" not in await keys.press("K K enter enter")
        assert profile.saves.listings()[0].summary.digest == seat.digest

    at_keyboard(app_for(profile, seat), script)


def test_leaving_an_unsaved_game_takes_a_second_word(profile, full_disk):
    seat = staff_until(new_game(profile), "movement")
    full_disk["full"] = True
    give(seat, a_move(seat))

    async def script(keys):
        await keys.press("ctrl+c")
        assert keys.app.seat
        await keys.press("ctrl+c")

    at_keyboard(app := app_for(profile, seat), script)
    assert "are lost" in app.return_value


def test_the_menu_lists_the_players_own_scenarios_and_explains_a_faulty_one(profile, run):
    run("new 'El Adem'")
    (index.user_folder() / "broken.toml").write_text('title = "Broken"\nbatle = 1')

    async def script(keys):
        text = await keys.press("home down enter up")
        assert all(part in text for part in ("El Adem", "own battle", "broken.toml", "faulty"))
        assert "Did you mean 'battle'?" in await keys.press("up enter")
        await keys.press("escape down enter enter")
        assert "Turn 1" in await keys.press("enter")
        assert keys.app.seat.name == "el-adem"

    at_keyboard(app_for(profile), script)


@pytest.mark.parametrize("name", ["[/]x[b]", "{end}", "3\u2033 gun", "{}"])
def test_a_name_that_looks_like_markup_is_shown_as_it_is(profile, tmp_path, name):
    text = index.find("beda-fomm").path.read_text(encoding="utf-8")
    for old in ("Beda Fomm", "10th Army", "M13/40", "Bergonzoli", '= "Foot', '= "L3'):
        text = text.replace(old, old[:3] * old.startswith("=") + name)
    (path := tmp_path / "odd.toml").write_text(text, encoding="utf-8")
    box = load_scenario(str(path))

    async def script(keys):
        await keys.press("m")
        assert keys.lines[0].startswith(name)
        assert f"1 {name}" in keys.text
        assert f"> {name}: move to where?" in keys.text

    at_keyboard(app_for(profile, staff_until(profile.new_game(box, agree(box)), "movement")), script)
