"""What a search of a rule book finds."""

from typing import NamedTuple

from attrs import evolve

from hc_tui.rulebook.page import Block, Page


class Hit(NamedTuple):
    page: Page
    answer: str
    """The book's own text, or the tables' own figures."""
    block: int = 0
    """Where to open the page."""
    line: int = 0
    """The line of that block, if it is a table."""

    @property
    def lead(self) -> list[Block]:
        """The answer, to be shown above the page, unless it is only how the page begins."""
        first = self.page.blocks[0].text
        if not (self.block or self.line) and first.startswith(self.answer[: len(first)]):
            return []
        sentence, *table = self.answer.split("\n")
        if self.page.blocks[self.block].kind == "table" and table:
            return [Block("table", self.answer)]
        return [Block("paragraph", sentence), *([Block("table", "\n".join(table))] if table else [])]

    @property
    def rest(self) -> Page:
        """The page from the answer's block on."""
        return evolve(self.page, blocks=self.page.blocks[self.block :])


class Found(NamedTuple):
    hits: list[Hit]
    strange: list[str]
    """The words of the question that the book has nothing like."""

    @property
    def caveat(self) -> str:
        return f"No rule mentions {' or '.join(repr(word[:30]) for word in self.strange[:3])}." if self.strange else ""

    @property
    def lead(self) -> list[Block]:
        """What goes above the best page."""
        return [*([Block("paragraph", self.caveat)] if self.strange else []), *self.hits[0].lead]
