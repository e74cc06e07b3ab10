"""A choice between battles: a map and how things stand, over a list of the answers and what the one in hand means."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, Span
from hc_tui.display.scene import Card, Desk
from hc_tui.ui.screen import side_by_side
from hc_tui.ui.screens.theatre import paint_theatre
from hc_tui.ui.spots import Spot, marked
from hc_tui.ui.typesetter import Line, Typesetter

_STANDING_WIDTH, _DIVIDER = 35, 3
_NARROWEST_LIST, _WIDEST_TEXT = 22, 72
_LEAST_MAP = 6


def paint_desk(
    typesetter: Typesetter, desk: Desk, cards: Sequence[Card], index: int, width: int, height: int
) -> list[Line]:
    """The answers have what room they need, and the map takes the rest."""
    wanted = max(len(_entry(card).text) for card in cards) + 2
    list_width = max(_NARROWEST_LIST, min(wanted, width * 4 // 9))
    text_width = min(width - list_width - _DIVIDER, _WIDEST_TEXT)
    preamble = typesetter.lines(desk.preamble, min(width, list_width + _DIVIDER + text_width))
    preamble += [typesetter.blank(width)] * bool(preamble)
    texts = [typesetter.lines(card.rows, text_width) for card in cards]
    standing = typesetter.lines(
        desk.rows, _STANDING_WIDTH if desk.picture else min(width, list_width + _DIVIDER + text_width)
    )
    least = _LEAST_MAP if desk.picture else len(standing)
    body = max(1, min(max(len(cards), *map(len, texts)), height - 1 - len(preamble) - least))
    if picture := cards[index].picture or desk.picture:
        tall, wide = max(1, height - 1 - len(preamble) - body), width - _STANDING_WIDTH - 2
        columns = paint_theatre(typesetter, picture, wide, tall, 1), typesetter.padded(standing, _STANDING_WIDTH, tall)
        standing = [[*chart, *typesetter.blank(1), *text] for chart, text in zip(*columns, strict=True)]
    entries = _entries(typesetter, cards, index, list_width, body)
    answers = side_by_side(typesetter, entries, texts[index], (list_width, text_width), body)
    return typesetter.padded([*standing, typesetter.rule(width), *preamble, *answers], width, height)


def _entry(card: Card) -> Row:
    return Row((Span(card.title, Ink.HEADING if card.order else Ink.DIM),), (card.brief,))


def _entries(typesetter: Typesetter, cards: Sequence[Card], index: int, width: int, height: int) -> list[Line]:
    top, lines = max(0, min(index - height // 2, len(cards) - height)), []
    for number, card in enumerate(cards[top : top + height], top):
        line = [typesetter.text(" "), *typesetter.line(_entry(card), width - 2), typesetter.text(" ")]
        lines.append(marked(typesetter.selected(line) if number == index else line, Spot(subject=card)))
    return lines
