"""Opening a rule set's rule book."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING

from attrs import evolve

from hc_tui import rulesets
from hc_tui.catalog.files import read_collections, read_tables, read_toml
from hc_tui.catalog.loading import LoadedScenario
from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.hindrance import InHand
from hc_tui.engine.ruleset import Leaf, Supplement
from hc_tui.rulebook.hits import Found, Hit
from hc_tui.rulebook.page import Block, Page, leaf_page, read_page

if TYPE_CHECKING:
    from hc_tui.rulebook.finder import Finder

__all__ = ["Block", "Book", "Found", "Hit", "Page", "Subject", "open_book"]

PLAYING = "playing"
"""The one page that every book shares."""

Subject = str | LoadedScenario
"""What a book is for: a rule set, by its id, or the scenario in play."""


class Book:
    def __init__(self, ruleset_id: str, pages: Iterable[Page]) -> None:
        self.ruleset_id = ruleset_id
        self.pages = tuple(pages)
        """In reading order."""
        self._by_id = {page.id: page for page in self.pages}

    def page(self, page_id: str) -> Page:
        if page_id not in self._by_id:
            raise BadInput(unknown("rule", page_id, self._by_id))
        return self._by_id[page_id]

    def ask(self, query: str, in_hand: InHand | None = None) -> Found:
        """A hit for each page that matches, best first. A blank query gives every page."""
        return self._finder.search(query, in_hand)

    def prepare(self) -> None:
        """Make the index now, so that the first question need not."""
        self.ask("")

    @cached_property
    def _finder(self) -> "Finder":
        # Imported late, so that starting a game waits for neither SQLite nor rapidfuzz.
        from hc_tui.rulebook.finder import Finder

        return Finder(self.ruleset_id, self.pages)


def open_book(subject: Subject) -> Book:
    """A scenario's book has pages for whatever it adds to its rule set's tables, and its own figures."""
    if isinstance(subject, str):
        return _usual_book(subject)
    ruleset_id, own = subject.ruleset.id, subject.ruleset.rulebook_supplement(subject.scenario)
    fillings, leaves = _usual_data(ruleset_id)
    added = [leaf for leaf in own.leaves if leaf not in leaves]
    if not added and own.fillings.items() <= fillings.items():
        return _usual_book(ruleset_id)
    pages = {page.id: page for page in _pages(ruleset_id, {**fillings, **own.fillings}, leaves)}
    for page in (leaf_page(leaf, "scenario") for leaf in added):
        # It takes the place only of a page for the same kind of thing.
        if (rival := pages.get(page.id)) and not (rival.is_leaf and rival.related == page.related):
            apart = evolve(page, id=f"{page.related[0]}.{page.id}", cited_as=page.id)
            pages[apart.id] = apart
        else:
            pages[page.id] = page
    return Book(ruleset_id, pages.values())


@cache
def _usual_book(ruleset_id: str) -> Book:
    return Book(ruleset_id, _pages(ruleset_id, *_usual_data(ruleset_id)))


@cache
def _usual_data(ruleset_id: str) -> Supplement:
    ruleset, tables = rulesets.load(ruleset_id), read_tables(ruleset_id) | read_collections(ruleset_id)
    return Supplement(ruleset.rulebook_tables(tables), tuple(ruleset.rulebook_leaves(tables)))


def _pages(ruleset_id: str, fillings: Mapping[str, str], leaves: Iterable[Leaf]) -> Iterator[Page]:
    """Those that `rulebook/contents.toml` lists, filled in from the tables that the rules play by, and the leaves."""
    folder = rulesets.folder(ruleset_id) / "rulebook"
    for page_id in read_toml(folder / "contents.toml")["pages"]:
        yield read_page(page_id, (folder / f"{page_id}.md").read_text(encoding="utf-8"), fillings)
    yield read_page(PLAYING, (files(__package__) / f"{PLAYING}.md").read_text(encoding="utf-8"), {})
    yield from map(leaf_page, leaves)
