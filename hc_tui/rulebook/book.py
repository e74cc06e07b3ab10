"""Opening a rule set's rule book."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from hc_tui import rulesets
from hc_tui.catalog.files import read_collections, read_tables, read_toml
from hc_tui.engine.errors import BadInput, unknown
from hc_tui.rulebook.page import Block, Page, leaf_page, read_page

if TYPE_CHECKING:
    from hc_tui.rulebook.search import Index

__all__ = ["Block", "Book", "Page", "open_book"]


class Book:
    def __init__(self, pages: Iterable[Page]) -> None:
        self.pages = tuple(pages)
        """In reading order."""
        self._by_id = {page.id: page for page in self.pages}

    def page(self, page_id: str) -> Page:
        if page_id not in self._by_id:
            raise BadInput(unknown("rule", page_id, self._by_id))
        return self._by_id[page_id]

    def search(self, query: str) -> list[Page]:
        """The pages that match, best first. A blank query gives them all."""
        return self._index.search(query)

    @cached_property
    def _index(self) -> "Index":
        # Imported late, so that starting a game does not wait for rapidfuzz.
        from hc_tui.rulebook.search import Index

        return Index(self.pages)


@cache
def open_book(ruleset_id: str) -> Book:
    """The pages that `rulebook/contents.toml` lists, filled in from the tables that the rules play by."""
    folder = rulesets.folder(ruleset_id) / "rulebook"
    ruleset, tables = rulesets.load(ruleset_id), read_tables(ruleset_id) | read_collections(ruleset_id)
    fillings = ruleset.rulebook_tables(tables)
    written = (
        read_page(page_id, (folder / f"{page_id}.md").read_text(encoding="utf-8"), fillings)
        for page_id in read_toml(folder / "contents.toml")["pages"]
    )
    return Book((*written, *map(leaf_page, ruleset.rulebook_leaves(tables))))
