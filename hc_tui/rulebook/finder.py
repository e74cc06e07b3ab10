"""Finding the answer to a question: in the tables if it names units, and otherwise among the passages."""

import re
from collections.abc import Sequence

from hc_tui import rulesets
from hc_tui.catalog.files import read_collections, read_tables, read_toml
from hc_tui.engine.hindrance import InHand
from hc_tui.rulebook.figures import Answer, Figures
from hc_tui.rulebook.hits import Found, Hit
from hc_tui.rulebook.page import Page
from hc_tui.rulebook.passages import Passage, passages
from hc_tui.rulebook.search import Index
from hc_tui.rulebook.terms import WORDS, telling


class Finder:
    def __init__(self, ruleset_id: str, pages: Sequence[Page]) -> None:
        self._pages = {page.id: page for page in pages}
        self._figures = _figures_of(ruleset_id)
        self._index = Index(pages, self._figures.words if self._figures else ())

    def search(self, query: str, in_hand: InHand | None) -> Found:
        if not query.strip():
            return Found([_hit(next(passages(page))) for page in self._pages.values()], [])
        if in_hand:
            # An id is no word of the book's.
            query = " ".join("unit" if word in in_hand.known else word for word in query.split(" "))
        question = self._index.read(query)
        hits = [_hit(passage) for passage in self._index.search(question)]
        is_a_title = hits and query.strip().casefold() in (hits[0].page.id, hits[0].page.title.casefold())
        if in_hand and (verb := _hindered(question.words)) and (hindrance := in_hand.hindrance(verb)):
            page = self._pages.get(hindrance.rule) or hits[0].page
            hits = [Hit(page, hindrance.text), *(hit for hit in hits if hit.page is not page)]
        elif self._figures and not is_a_title and (answer := self._figures.answer(question.words)):
            hits = [self._in_its_table(answer), *(hit for hit in hits if hit.page.id != answer.page)]
        return Found(hits, question.strange)

    def _in_its_table(self, answer: Answer) -> Hit:
        page = self._pages[answer.page]
        lines = (
            (number, place)
            for number, block in enumerate(page.blocks)
            for place, line in enumerate(block.text.splitlines())
            if block.kind == "table" and any(re.match(rf"(\w )?{re.escape(name)}\*? ", line) for name in answer.names)
        )
        return Hit(page, answer.text, *next(lines, (0, 0)))


def _hindered(words: Sequence[str]) -> str | None:
    """The deed, if the question is only why something will not do it."""
    terms = set(telling(words))
    hindered, in_hand = (set(telling(WORDS[key].split())) for key in ("hindered", "in_hand"))
    deeds = WORDS["deeds"].items() if terms & hindered else ()
    rest = terms - hindered - in_hand
    return next((verb for verb, said in deeds if rest and rest <= set(telling(said.split()))), None)


def _hit(passage: Passage) -> Hit:
    lines = passage.page.blocks[passage.block].text.splitlines()
    return Hit(passage.page, passage.answer, passage.block, lines.index(passage.text) if passage.is_row else 0)


def _figures_of(ruleset_id: str) -> Figures | None:
    make = rulesets.load(ruleset_id).calculator
    if not make:
        return None
    armoury = make(read_tables(ruleset_id) | read_collections(ruleset_id))
    return Figures(armoury, read_toml(rulesets.folder(ruleset_id) / "rulebook" / "names.toml"))
