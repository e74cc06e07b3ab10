"""The manual lists every departure from the print that the High Command book admits."""

import re
from collections import Counter
from pathlib import Path

from hc_tui.rulebook.book import open_book
from hc_tui.rulesets.high_command.rules.house_rules import KEYS

MANUAL = Path(__file__).parents[2] / "docs/high-command.md"
PAGES = open_book("high-command").pages


def departures():
    """The cells of each row of the table: what, why, the page and the option."""
    section = MANUAL.read_text(encoding="utf-8").partition("## Departures")[2].partition("\n## ")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip(" `") for cell in row] for row in rows[2:]]


def test_each_house_rule_has_a_row_and_each_row_a_house_rule():
    admitted = Counter({page.id: page.text.count("House rule:") for page in PAGES})
    assert Counter(page for _, _, page, _ in departures()) == +admitted


def test_each_row_gives_its_reason_and_names_only_a_real_option():
    for what, why, _, option in departures():
        assert why, what
        assert not option or option.partition("=")[0] in KEYS, what


def test_no_departure_passes_as_a_ruling():
    """A ruling may speak of the printed book only to say that it is silent. One that overrules it is a house rule."""
    rulings = (text for page in PAGES for text in re.findall(r"Our ruling:(.*?)(?=House rule:|$)", page.text, re.S))
    sentences = [each for text in rulings for each in re.split(r"[.;]\s", text) if re.search(r"\b(book|print)", each)]
    assert [each for each in sentences if not re.search("leaves out|without saying", each)] == []
