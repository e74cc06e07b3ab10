"""The rule book while a player's own scenario is played."""

import pytest

from hc_tui.catalog.loading import load_scenario
from hc_tui.rulebook.book import open_book
from tests.games import new_game
from tests.text.talking import talk
from tests.ui.keyboard import app_for, at_keyboard

OWN = """
title = "My career"
kind = "career"
borrow = { battle = "card-battle", places = "all", missions = "all", career = "all" }
traits.keen = { name = "Keen", hit = 1 }
traits.sun-compass.name = "Bagnold's dial"
staff_cards.stonk = { name = "Stonk", upon = "enemy", shells = 2 }
career.rates.giving_up = 2

[career.signals.mail]
name = "The mail"
text = "Letters for {division} are at the port."
answers.fetch = { label = "Send lorries", effect = { supply = -1 } }
answers.leave = { label = "They can wait", effect = { loses = 1 } }

[career.signals.cover]
name = "A cover story"
text = "Cairo wants a rumour spread."
answers.spread = { label = "Spread it", effect = { supply = -1 } }
answers.deny = { label = "Deny it", effect = { loses = 1 } }
"""


@pytest.fixture
def own(tmp_path):
    (path := tmp_path / "mine.toml").write_text(OWN)
    return str(path)


def test_what_a_file_adds_or_changes_has_its_page(own):
    book = open_book(load_scenario(own))
    titles = {"mail": "The mail", "keen": "Keen", "stonk": "Stonk", "sun-compass": "Bagnold's dial"}
    assert {key: book.page(key).title for key in titles} == titles
    assert "Send lorries. -1 supply." in book.page("mail").text
    assert (book.page("mail").basis, book.page("convoy").basis) == ("This scenario's own", "Our own, and not printed")
    assert "The mail" in book.page("signals").text
    assert "costs 2 more confidence" in book.page("breaking-off").text
    assert "The mail" not in open_book("high-command").page("signals").text


def test_a_signal_with_a_rule_s_id_stands_beside_that_rule(own):
    book = open_book(load_scenario(own))
    assert book.page("cover") == open_book("high-command").page("cover")
    assert (book.ask("a cover story").hits[0].page.title, book.ask("a cover story").hits[0].page.cited_as) == (
        "A cover story",
        "cover",
    )


@pytest.mark.parametrize("scenario", ["career", "card-battle", "western-desert/sidi-rezegh"])
def test_a_shipped_scenario_has_the_usual_book(scenario):
    loaded = load_scenario(scenario)
    assert open_book(loaded) is open_book(loaded.ruleset.id)


def test_it_is_the_book_of_a_resumed_game_in_words_and_on_the_screen(own, profile):
    seat = new_game(profile, own)
    assert "Letters for one division are at the port." in talk(profile, seat, "rules mail")

    async def script(keys):
        for opening in ("/", "escape i /"):
            await keys.press(opening)
            assert "Letters for one division" in await keys.type("mail")

    at_keyboard(app_for(profile, profile.resume(seat.path)), script, (80, 24))
