"""Cutting a page into passages, each of which could be the answer to a question."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from attrs import frozen

from hc_tui.rulebook.page import Block, Page

LONGEST_ANSWER = 300

_SENTENCE_BREAK = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][\")]))\s(?=[A-Z0-9\"(])")
_LEANS_BACK = re.compile(r"(It|Its|They|Their|That|This|These|Those|Otherwise|So|But|He|His|Such|Each of|Both)\b")


@frozen(kw_only=True)
class Passage:
    page: Page
    block: int
    """The place in the page of the block that it starts in."""
    text: str
    """One sentence, a small table, or one line of a large one."""
    answer: str
    """The text with as much of what surrounds it as fits."""
    cues: tuple[str, ...] = ()
    is_row: bool = False


def passages(page: Page) -> Iterator[Passage]:
    for number, block in enumerate(page.blocks):
        yield from (_of_table if block.kind == "table" else _of_prose)(page, number)


def _of_prose(page: Page, number: int) -> Iterator[Passage]:
    block = page.blocks[number]
    sentences = _SENTENCE_BREAK.split(block.text)
    starts = [0, *accumulate(len(sentence) + 1 for sentence in sentences)]
    sequel = list(_sequel(page.blocks[number:]))
    for place, sentence in enumerate(sentences):
        cues = tuple(cue for at, cue in block.cues if starts[place] <= at < starts[place + 1])
        # A cue says where its answer starts.
        leans = place and not cues and _LEANS_BACK.match(sentence) and _fits(sentences[place - 1 : place + 1])
        answer = _as_many_as_fit([*sentences[place - bool(leans) :], *sequel])
        yield Passage(page=page, block=number, text=sentence, answer=answer, cues=cues)


def _sequel(blocks: Sequence[Block]) -> Iterator[str]:
    """What the first block leads into: the bullets under it, or the table that it announces."""
    first, *rest = blocks
    if rest and rest[0].kind == "table" and first.text.endswith(":"):
        yield "\n" + rest[0].text
    for block in takewhile(lambda block: block.kind == "bullet", rest if first.kind == "paragraph" else ()):
        yield from _SENTENCE_BREAK.split(block.text)


def _of_table(page: Page, number: int) -> Iterator[Passage]:
    block = page.blocks[number]
    head, *rows = block.text.splitlines()
    cues = tuple(cue for _, cue in block.cues)
    if _fits([block.text]):
        yield Passage(page=page, block=number, text=block.text, answer=block.text, cues=cues)
        return
    yield Passage(
        page=page, block=number, text=head, answer=_as_many_as_fit([head, *map("\n{}".format, rows)]), cues=cues
    )
    # A list of orders or of units has no headings, and starts with a small letter.
    headings = [] if head[0].islower() else [head]
    for row in filter(str.strip, rows):
        yield Passage(page=page, block=number, text=row, answer="\n".join([*headings, row]), is_row=True)


def _fits(parts: Sequence[str]) -> bool:
    return len(" ".join(parts)) <= LONGEST_ANSWER


def _as_many_as_fit(parts: Sequence[str]) -> str:
    count = next((count for count in range(len(parts)) if not _fits(parts[: count + 1])), len(parts))
    return " ".join(parts[:count]).replace(" \n", "\n") or textwrap.shorten(parts[0], LONGEST_ANSWER, placeholder="...")
