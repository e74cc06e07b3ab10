from itertools import product
from math import prod
from random import Random

import pytest

from hc_tui import rulesets
from hc_tui.catalog.files import read_tables
from hc_tui.display.rows import Sheet, row
from hc_tui.rulebook.book import open_book
from hc_tui.ui.screens.lookup import LookupScreen
from hc_tui.ui.screens.reader import ReaderScreen
from tests.ui.keyboard import app_for, at_keyboard

BOOK = open_book("high-command")


def heading(keys):
    return keys.lines[4][22:]


def test_links_are_followed_and_retraced(profile):
    start = BOOK.ask("trench").hits[0].page
    second = BOOK.page(start.related[1])

    async def script(keys):
        before = await keys.press("/ t r e n c h tab tab")
        await keys.press("enter")
        assert heading(keys).startswith(second.title)
        await keys.press("right enter")
        assert heading(keys).startswith(BOOK.page(second.related[0]).title)
        assert await keys.press("backspace escape") == before
        assert "Search:" not in await keys.press("escape")

    at_keyboard(app_for(profile), script)


def test_every_page_shows_all_its_links_and_can_be_read_to_the_end(profile):
    async def script(keys):
        await keys.press("/")
        for page in BOOK.pages:
            text = await keys.press("pagedown " * 9)
            assert all(f"[{BOOK.page(other).title}]" in text for other in page.related)
            assert page.blocks[-1].text.split()[-1] in text
            await keys.press("down")

    at_keyboard(app_for(profile), script)


def test_given_rules_come_first_until_the_player_types(profile):
    async def script(keys):
        keys.app.push_screen(LookupScreen(keys.app, "high-command", ["wadi", "no-such-rule", "cover", "wadi"]))
        await keys.settle()
        assert [line[2:21].strip() for line in keys.lines[4:6]] == ["Wadis", "Cover"]
        await keys.press("a backspace")
        assert heading(keys).startswith(BOOK.pages[0].title)

    at_keyboard(app_for(profile), script)


def test_a_sheet_opens_the_rules_of_the_rows_in_view(profile):
    sheet = Sheet("Long", (row("first", rule="wadi"), *[row("and so on")] * 40, row("last", rule="cover")))

    async def script(keys):
        keys.app.push_screen(ReaderScreen(keys.app, [sheet], "high-command"))
        await keys.press("R")
        assert heading(keys).startswith("Wadis")
        await keys.press("escape pagedown R")
        assert heading(keys).startswith("Cover")

    at_keyboard(app_for(profile), script)


@pytest.mark.parametrize("way", ["/ %", "/ o d d s enter"])
def test_the_calculator_opens_from_the_title_screen(profile, way):
    async def script(keys):
        assert "2/9" in await keys.press(way)
        assert "A trench does not help" in await keys.press("up right")
        await keys.press("R")
        assert heading(keys).startswith(BOOK.page("firing").title)
        assert "< Yes >" in await keys.press("escape")

    at_keyboard(app_for(profile), script)


@pytest.mark.parametrize("ruleset", rulesets.IDS)
@pytest.mark.slow
def test_a_calculator_answers_every_choice_and_cites_real_rules(ruleset):
    calculator = rulesets.load(ruleset).calculator(read_tables(ruleset))
    assert all(len(set(term.values)) == len(term.values) for term in calculator.terms)
    values, chance = [term.values for term in calculator.terms], Random(1)
    # The hex games have far too many combinations to try.
    sample = ([chance.choice(each) for each in values] for _ in range(10_000))
    for chosen in product(*values) if prod(map(len, values)) < 10_000 else sample:
        cited = {line.rule for line in calculator.result(chosen) if line.rule}
        assert cited
        assert cited <= set(rulesets.load(ruleset).rule_ids)


def test_an_answer_comes_first_and_then_its_page_at_that_passage(profile):
    async def script(keys):
        await keys.press("/")
        await keys.type("folgore speed")
        answer, page = keys.lines[4], keys.text
        assert "Folgore: moves 3 in" in answer
        assert "folgore " in page
        assert "Distances are in inches" not in page

    at_keyboard(app_for(profile), script)
