"""The way into a career, and its table in the records."""

import pytest

from hc_tui.host.accounts import Accounts
from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from hc_tui.sides import Side
from hc_tui.storage.snapshot import SaveSnapshot
from hc_tui.ui.screens.records import RecordsScreen
from hc_tui.ui.screens.report import ReportScreen
from tests.careers import finish_career
from tests.games import give, new_game, shipped_scenario
from tests.ui.keyboard import app_for, at_keyboard


def begun_by(profile, keys, monkeypatch):
    """The terms of the game that these keys begin in the career's form."""
    app, seats = app_for(profile), []
    monkeypatch.setattr(app, "open_game", lambda seat, briefed: seats.append(seat))
    at_keyboard(app, lambda keyboard: keyboard.press(f"home enter {keys} enter"))
    seats[0].close()
    return SaveSnapshot.read(seats[0].path).setup


@pytest.mark.parametrize(
    ("keys", "seating", "owner"),
    [
        ("right", "allies", "allies"),
        ("left down right", "both", "allies"),
        ("left down right up right", "axis", "axis"),
    ],
)
def test_the_form_asks_whose_career_it_is_only_of_two_players(profile, monkeypatch, keys, seating, owner):
    setup = begun_by(profile, keys, monkeypatch)
    assert (setup.seating, setup.options["side"], setup.options["lessons"]) == (seating, owner, "on")


def test_the_form_starts_a_winner_on_the_next_posting_without_lessons(profile, monkeypatch):
    finish_career(profile)
    setup = begun_by(profile, "", monkeypatch)
    assert (setup.options["posting"], setup.options["lessons"], setup.not_open) == ("2", "off", "")


def test_the_form_offers_only_open_postings_and_says_what_opens_the_next(profile):
    finish_career(profile)

    async def script(keys):
        assert "Win at posting 2 to open posting 3." in " ".join((await keys.press("home enter down down")).split())
        assert "< 1 >" in await keys.press("right")
        assert "< 2 >" in await keys.press("right")
        assert "service record" in await keys.press("down down")

    at_keyboard(app_for(profile), script)


def test_careers_and_battles_have_a_table_each(profile):
    finish_career(profile, commander="Gott", side="allies")
    give(new_game(profile, seed=None), "concede")

    async def script(keys):
        assert ("Beda Fomm" in keys.text, "Gott" in keys.text) == (True, False)
        text = " ".join((await keys.press("right")).split())
        assert "1 Short Gott allies Tank corps 1 veteran 3/5 Won" in text
        assert "Beda Fomm" not in text
        assert "Beda Fomm" in await keys.click(" Battles ")
        assert "Gott" in await keys.press("tab")

    at_keyboard(app_for(profile, opening=RecordsScreen), script)


def test_the_records_open_at_a_career_that_has_just_ended_and_enter_gives_its_report(profile):
    give(new_game(profile, "career", seed=None), "concede")

    async def script(keys):
        assert "Resigned" in keys.text
        await keys.press("enter")
        assert isinstance(keys.app.screen, ReportScreen)

    at_keyboard(app_for(profile, opening=RecordsScreen), script)


def test_a_hosts_longest_title_menu_fits_the_smallest_window(tmp_path):
    home = Home(tmp_path / "host").set_up()
    for name in ("ann", "bob"):
        Accounts(home).enrol(name)
    ann, bob = Guest(home, "ann", 9), Guest(home, "bob", 9)
    bob.lobby.offer(shipped_scenario("career"), Side.AXIS, {"side": "allies"}, "ann")
    seat = ann.lobby.sit("1")
    assert seat.decision.side is seat.side is Side.ALLIES
    seat.close()
    new_game(ann).close()

    async def script(keys):
        places = [keys.find(words)[1] for words in ("The desert war", "Your move", "Continue", "one corps", "Quit")]
        assert places == sorted(places)

    at_keyboard(app_for(ann), script)
