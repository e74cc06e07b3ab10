"""A choice between battles: a map and how things stand, over a list of the answers and what the one in hand means."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.scene import Card, Desk, Scene
from hc_tui.ui.panes.ground_to_come import paint_ground
from hc_tui.ui.screen import side_by_side
from hc_tui.ui.spots import Spot, marked
from hc_tui.ui.theatre import paint_theatre
from hc_tui.ui.typesetter import Line, Typesetter

_STANDING_WIDTH, _DIVIDER = 35, 3
_NARROWEST_LIST, _WIDEST_TEXT = 22, 72
_LEAST_MAP, _LEAST_GROUND = 6, 10


def paint_desk(typesetter: Typesetter, scene: Scene, desk: Desk, index: int, width: int, height: int) -> list[Line]:
    """The answers have what room they need, and a map takes the rest."""
    cards = scene.cards
    list_width = max(_NARROWEST_LIST, min(max(len(_entry(card).text) for card in cards) + 2, width // 2 - 2))
    text_width = min(width - list_width - _DIVIDER, _WIDEST_TEXT)
    page = list_width + _DIVIDER + text_width
    preamble = typesetter.lines([*desk.preamble, row()] if desk.preamble else [], page)
    texts = [typesetter.lines(card.rows, text_width) for card in cards]
    top = typesetter.lines(desk.rows, _STANDING_WIDTH if desk.picture else page)
    room = height - 1 - len(preamble)
    body = max(1, min(max(len(cards), *map(len, texts)), room - (_LEAST_MAP if desk.picture else len(top))))
    if picture := cards[index].picture or desk.picture:
        tall = max(1, room - body)
        chart = paint_theatre(typesetter, picture, width - _STANDING_WIDTH - 2, tall, 1)
        columns = zip(chart, typesetter.padded(top, _STANDING_WIDTH, tall), strict=True)
        top = [[*left, *typesetter.blank(1), *right] for left, right in columns]
    elif scene.ground_to_come and (spare := room - body - len(top) - 1) >= _LEAST_GROUND:
        top = [*paint_ground(typesetter, scene, page, spare)[:spare], typesetter.blank(width), *top]
    entries = _entries(typesetter, cards, index, list_width, body)
    answers = side_by_side(typesetter, entries, texts[index], (list_width, text_width), body)
    return typesetter.padded([*top, typesetter.rule(width), *preamble, *answers], width, height)


def _entry(card: Card) -> Row:
    return Row((Span(card.title, Ink.HEADING if card.order else Ink.DIM),), (card.brief,))


def _entries(typesetter: Typesetter, cards: Sequence[Card], index: int, width: int, height: int) -> list[Line]:
    top, lines = max(0, min(index - height // 2, len(cards) - height)), []
    for number, card in enumerate(cards[top : top + height], top):
        line = [typesetter.text(" "), *typesetter.line(_entry(card), width - 2), typesetter.text(" ")]
        lines.append(marked(typesetter.selected(line) if number == index else line, Spot(subject=card)))
    return lines
