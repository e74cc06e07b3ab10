"""The tables of the Records screen: what each has in its columns, and says of the chosen game."""

import time
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.measures import counted
from hc_tui.player.records import Record
from hc_tui.ui.typesetter import clipped

_RESULTS = {1: ("Victory", Ink.GOOD), 0: ("Draw", Ink.TEXT), -1: ("Defeat", Ink.BAD)}
_RANK = 5


@frozen
class Table:
    name: str
    columns: Mapping[str, int]
    """The widths of those between the rank and the last."""
    last: str
    cells: Callable[[Record], Sequence[Span]]
    story: Callable[[Record], str]
    ranking: Callable[[Record], str]
    if_empty: str

    @property
    def headings(self) -> Row:
        middle = "".join(heading.ljust(size) for heading, size in self.columns.items())
        return row(f" {'Rank':<{_RANK}}{middle}", Ink.DIM, f"{self.last} ")

    def line(self, rank: int | None, record: Record) -> Row:
        first, *middle, last = self.cells(record)
        place = Span(f"{rank or '-':>3}", Ink.KEY if rank else Ink.DIM)
        cells = place, first._replace(ink=Ink.HEADING if rank else Ink.DIM), *middle
        sizes = zip(cells, (_RANK, *self.columns.values()), strict=True)
        return Row(tuple(cell._replace(text=clipped(cell.text, size - 1) + " ") for cell, size in sizes), (last,))

    def about(self, record: Record) -> list[Row]:
        day = time.strftime("%Y-%m-%d", time.localtime(record.ended))
        who = f"{' v. '.join(record.players)}, " if record.players else ""
        return [
            row(f"{who}{self.story(record)}, on {day}."),
            row(f"Seed {record.seed}" if record.seed else "The seed is the host's secret."),
            row(f"Not ranked: {record.unranked}." if record.unranked else self.ranking(record), Ink.DIM),
        ]


def _battle_cells(record: Record) -> list[Span]:
    result, ink = _RESULTS[record.success] if record.level else ("", Ink.TEXT)
    scenario = f"{record.variant}: {record.title}" if record.variant else record.title
    return [
        Span(f"{record.daily} {record.variant or 'Daily'}" if record.daily else scenario),
        Span(" v. ".join(record.players) or "You"),
        Span(record.seating),
        Span(record.level or "-"),
        Span(result or "-", ink),
        Span(_lead(record)),
    ]


def _lead(record: Record) -> str:
    if not (record.level and record.unit):
        return "-"
    if not record.is_measured:
        return f"{record.lead:+}"
    return f"{record.lead:+} {record.unit}{'' if abs(record.lead) == 1 else 's'}"


def _battle_story(record: Record) -> str:
    return f"{record.title}: {record.result} after {counted(record.turns, 'turn')}"


def _battle_ranking(record: Record) -> str:
    variant = f" ({record.variant})" if record.variant else ""
    contest = "the daily battle" if record.daily else record.scenario
    return f"Ranked in {contest}{variant} by result, level, lead and speed."


def _career_cells(record: Record) -> list[Span]:
    career = record.career
    assert career
    return [
        Span(record.variant),
        Span(record.careerist or "You"),
        Span(career.side),
        Span(career.command or "-"),
        Span(f"{career.posting:>4}"),
        Span(record.level or "-"),
        Span(f"{career.victories}/{career.battles}"),
        Span(career.ending, _RESULTS[record.success][1] if record.level else Ink.TEXT),
    ]


def _career_story(record: Record) -> str:
    career = record.career
    assert career
    won = f"{career.victories} of {counted(career.battles, 'battle')} won"
    return f"{career.command or record.title}: {record.result}, with {won}"


def _career_ranking(record: Record) -> str:
    assert record.career
    return f"Ranked among careers of {counted(record.career.length, 'battle')} by result, posting, level and victories."


BATTLES = Table(
    "Battles",
    {"Scenario": 25, "Commander": 11, "Side": 7, "Level": 8, "Result": 8},
    "Lead",
    _battle_cells,
    _battle_story,
    _battle_ranking,
    "No battle has been finished yet. Fight one to its end to have it ranked.",
)
CAREERS = Table(
    "Careers",
    {"Length": 7, "Commander": 11, "Side": 7, "Command": 16, "Posting": 8, "Level": 8, "Won": 6},
    "Ending",
    _career_cells,
    _career_story,
    _career_ranking,
    "No career has been finished yet. See one to its end to have it ranked.",
)
