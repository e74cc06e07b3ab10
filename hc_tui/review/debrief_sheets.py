"""A debrief in rows of text, for the screen, the command line and text mode alike."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from attrs import evolve

from hc_tui.display.map import LineOfFire, MapModel, Overlay
from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.engine.debrief import Course, Mistake, Service
from hc_tui.engine.measures import capital, counted
from hc_tui.geometry.grid import Cell
from hc_tui.review.debrief import Debrief

_LABEL = 6
_WIDEST_TURN = 7
_BAR = 10
_NAME = 24
IDLE = "A division is idle in a turn in which none of it moves, digs or fires. It collapses when its HQ is left alone."
KEY_TO_MAPS = "Highlighted are the bases that moved or fired, and their targets. Shading marks where one stood."
_PARTS = ("armies", "dice", "decisions")
_IN_SPITE_OF = {
    True: ("the weaker hand", "bad dice", "the worse generalship"),
    False: ("the stronger hand", "good dice", "the better generalship"),
}
"""For a winner, and for a loser."""


def heading(debrief: Debrief) -> str:
    summary = debrief.summary
    is_one_of_many = debrief.history.loaded.scenario.kind in ("campaign", "career")
    battle = f"battle {debrief.number}, {summary.title}" if is_one_of_many else summary.title
    return f"Debrief of {battle}: {summary.verdict}"


def in_words(debrief: Debrief) -> Sheet:
    """All of it, with no graph, map or table."""
    rows = [graph_title(debrief), chances_in_words(debrief), *split_rows(debrief, bars=False), row(upshot(debrief))]
    for mistake in debrief.mistakes:
        title = mistake_title(debrief, mistake)
        rows.append(row(f"{title.left[0].text}, {title.right[0].text}. {mistake.why}"))
    rows += [] if debrief.mistakes else [no_mistakes(debrief)]
    return Sheet(heading(debrief), (*rows, *divisions_in_words(debrief), row(volume_of_fire(debrief))))


def graph(debrief: Debrief, width: int, height: int, in_hand: int | None = None) -> Iterator[Row]:
    """A bar for each turn, and one for the result. It has `height` rows and three more.

    If not every turn fits, those shown are evenly spaced. `in_hand` is the index of a turn to mark.
    """
    chances, first, count = debrief.chances, debrief.summary.first_turn, len(debrief.turn_starts)
    room = width - _LABEL - len(" end")
    cell = max(3, len(str(first + count)) + 1, min(_WIDEST_TURN, room // (count + 1)))
    stride = -(-count // (room // cell))
    shown = range((in_hand or 0) % stride, count, stride)
    bar = max(2, cell - 2)
    won = float(debrief.summary.winner is debrief.side)
    columns = [(chances[at] if at < len(chances) else None, cell) for at in shown] + [(won, max(cell, 4))]
    middle = height // 2
    for level in range(height - 1, -1, -1):
        scale = {middle: "50%" if height % 2 else "", height - 1: "100%", 0: "0%"}.get(level, "")
        bars = (_bar(chance, level, height, bar, wide, level == middle and height % 2) for chance, wide in columns)
        yield Row((Span(f"{scale} |".rjust(_LABEL), Ink.DIM), *(span for each in bars for span in each)))
    figures = ("" if chance is None else str(percent(chance)) for chance, _ in columns[:-1])
    outcome = "won" if won else "lost" if debrief.summary.winner else "draw"
    yield row("%".ljust(_LABEL) + "".join(each.rjust(cell) for each in figures) + outcome.rjust(max(cell, 5)))
    faulty = [mistake.turn for mistake in debrief.mistakes] if debrief.is_done else []
    turns = (
        Span((f"[{first + at}]" if cell > 3 else f">{first + at}").rjust(cell), Ink.KEY)
        if at == in_hand
        else Span(str(first + at).rjust(cell), Ink.DIM)
        for at in shown
    )
    yield Row((Span("Turn".ljust(_LABEL), Ink.DIM), *turns))
    marks = "".join(_slips(faulty, first + at, cell).rjust(cell) for at in shown)
    yield Row((Span("Slips".ljust(_LABEL) if marks.strip() else "", Ink.DIM), Span(marks, Ink.WARNING)))


def graph_title(debrief: Debrief) -> Row:
    return row(f"{capital(whose(debrief))} chance of winning as each turn opened", Ink.HEADING)


def chances_in_words(debrief: Debrief) -> Row:
    turns = enumerate(debrief.chances, debrief.summary.first_turn)
    return row("; ".join(f"turn {turn}, {percent(chance)}%" for turn, chance in turns).capitalize() + ".")


def split_rows(debrief: Debrief, bars: bool = True) -> Iterator[Row]:
    split = debrief.split
    labels = ("The position" if _is_taken_over(debrief) else "The armies", "The dice", "The decisions")
    most = max(*map(abs, split), debrief.summary.grain)
    yield row(f"{capital(whose(debrief))} margin: {amount(debrief.margin, debrief, signed=True)}", Ink.HEADING)
    for label, part in zip(labels, split, strict=True):
        length, ink = round(_BAR * abs(part) / most), Ink.GOOD if part > 0 else Ink.BAD if part else Ink.TEXT
        below, above = ("#" * length, "") if part < 0 else ("", "#" * length)
        drawn = (Span(below.rjust(_BAR + 1), ink), Span("|", Ink.DIM), Span(above, ink))
        figure = f"{part:+g}" if part else "0"
        yield Row((Span(f"  {label:<14}"), Span(figure.rjust(5), ink), *drawn)) if bars else row(f"{label}: {figure}.")


def upshot(debrief: Debrief) -> str:
    """Which of the three did most to make the result."""
    split, winner, is_own = debrief.split, debrief.summary.winner, _is_own(debrief)
    if winner is None:
        part, name = max(zip(split, _PARTS, strict=True), key=lambda each: abs(each[0]))
        favoured = whose(debrief, enemy=part < 0)
        return f"It was a draw, though the {name} told in {favoured} favour." if part else "It was even all through."
    if not (split.dice or any(service.shots for service in debrief.summary.services)):
        return "It was over before a shot was fired."
    has_won = winner is debrief.side
    parts = [part if has_won else -part for part in split]
    deal = "before you took it over" if _is_taken_over(debrief) else "in the deal, before a shot was fired"
    cause = (deal, "by the dice", "by generalship")[parts.index(max(parts))]
    is_notable = is_own and -3 * min(parts) >= max(parts) > 0
    aside = f", in spite of {_IN_SPITE_OF[has_won][parts.index(min(parts))]}" if is_notable else ""
    return f"It was {('won' if has_won else 'lost') if is_own else 'decided'} chiefly {cause}{aside}."


def mistake_title(debrief: Debrief, mistake: Mistake) -> Row:
    when = f"Turn {mistake.turn}, {mistake.phase}" if mistake.turn else capital(mistake.phase)
    cost = f"cost {amount(float(f'{mistake.cost:.2g}'), debrief)}"
    was, might = percent(mistake.played.chance), percent(mistake.better.chance)
    chance = f", chance {might}% to {was}%" if might > was else ""
    return Row((Span(f"{when}: {mistake.subject}", Ink.HEADING),), (Span(cost + chance, Ink.WARNING),))


def no_mistakes(debrief: Debrief) -> Row:
    return row(f"The marshal finds no decision of {'yours' if _is_own(debrief) else 'theirs'} that it would change.")


def captions(debrief: Debrief) -> tuple[str, str]:
    played = "What you did" if _is_own(debrief) else f"What the {debrief.side.noun} did"
    return played, "What the marshal would have done"


def course_map(debrief: Debrief, mistake: Mistake, course: Course) -> MapModel:
    """The table as it stood, with each base where this course takes it, and marks on those that are to blame."""
    history = debrief.history
    model = history.ruleset.presenter.scene(history.view(mistake.position)).map
    counters = {counter.id: counter for counter in model.counters}
    shifts = [shift for shift in course.shifts if shift.unit in counters]
    blamed = (each for each in shifts if each.unit in mistake.units)
    overlay = Overlay(
        ghosts=tuple(evolve(counters[shift.unit], at=shift.to) for shift in shifts),
        paths=tuple((counters[each.unit].at, each.to) for each in blamed),
        lines_of_fire=tuple(LineOfFire(aim.source, aim.target) for aim in course.aims),
    )
    return evolve(model, overlay=overlay)


def scene_of(debrief: Debrief, mistake: Mistake) -> Cell:
    """The place to look at: amid those that are to blame, where they stood and where either course takes them."""
    model, courses = course_map(debrief, mistake, mistake.played), (mistake.played, mistake.better)
    places = [counter.at for counter in model.counters if counter.id in mistake.units]
    places += [shift.to for course in courses for shift in course.shifts if shift.unit in mistake.units]
    places += [aim.target for course in courses for aim in course.aims if aim.source]
    if not places:
        return model.lattice.area.centre
    return Cell(*(round(fmean(each)) for each in zip(*places, strict=True)))


def division_rows(debrief: Debrief) -> Iterator[Row]:
    services = debrief.summary.services
    for side in (debrief.side, debrief.side.enemy):
        figures = "  Bases  Shots  Kills   Lost   Idle  Collapsed"
        yield Row((Span(side.noun.ljust(_NAME), Ink.text_of(side)), Span(figures, Ink.DIM)))
        for each in (each for each in services if each.side is side):
            told = f"{each.name[: _NAME - 2]:<{_NAME - 2}}"
            told += "".join(
                f"{figure:>7}" for figure in (each.bases, each.shots, each.kills, each.losses, each.idle_turns)
            )
            fate = f"  in turn {each.collapsed}" if each.collapsed else ""
            yield Row((Span(f"  {told}"), Span(fate, Ink.of_loss(side, debrief.side))))


def divisions_in_words(debrief: Debrief) -> Iterator[Row]:
    for each in sorted(debrief.summary.services, key=lambda each: each.side is not debrief.side):
        deeds = (
            f"{counted(each.shots, 'shot')}, {counted(each.kills, 'kill')}, {counted(each.losses, 'loss', 'losses')}"
        )
        fate = f" It collapsed in turn {each.collapsed}." if each.collapsed else ""
        yield row(f"{each.side.adjective} {each.name}: {deeds}, {counted(each.idle_turns, 'idle turn')}.{fate}")


def volume_of_fire(debrief: Debrief) -> str:
    services, side = debrief.summary.services, debrief.side
    ours, theirs = (_shots([each for each in services if each.side is whose]) for whose in (side, side.enemy))
    if not (ours or theirs):
        return "Not a shot was fired."
    we, they = ("You", "The enemy") if _is_own(debrief) else (f"The {side.noun}", f"The {side.enemy.noun}")
    if theirs > ours:
        return f"{they} took {counted(theirs, 'shot')} to {whose(debrief)} {ours}."
    return f"{we} took {counted(ours, 'shot')} to {whose(debrief, enemy=True)} {theirs}."


def whose(debrief: Debrief, enemy: bool = False) -> str:
    if _is_own(debrief):
        return "the enemy's" if enemy else "your"
    return f"the {(debrief.side.enemy if enemy else debrief.side).adjective}"


def amount(figure: float, debrief: Debrief, signed: bool = False) -> str:
    unit = debrief.summary.unit
    return f"{figure:{'+' if signed else ''}g} {unit}{'s' if unit and abs(figure) != 1 else ''}".rstrip()


def percent(chance: float) -> int:
    """Nothing is certain until it is over."""
    return 0 if chance == 0 else max(1, min(99, round(100 * chance)))


def _is_own(debrief: Debrief) -> bool:
    return debrief.side is debrief.history.side


def _is_taken_over(debrief: Debrief) -> bool:
    return debrief.history.setup.played_on and not debrief.span[0]


def _shots(services: Sequence[Service]) -> int:
    return sum(each.shots for each in services)


def _slips(turns: Sequence[int], turn: int, room: int) -> str:
    """The numbers of the costliest decisions that fell in this turn."""
    numbers = [str(number) for number, each in enumerate(turns, 1) if each == turn]
    mark = f"#{','.join(numbers)}" if numbers else ""
    return mark if len(mark) <= room else f"#{numbers[0]}+"


def _bar(chance: float | None, level: int, height: int, bar: int, cell: int, is_ruled: int) -> tuple[Span, Span]:
    """A row is filled, or half filled."""
    blank, filled = "-" if is_ruled else " ", 0 if chance is None else round(2 * chance * height) - 2 * level
    if chance is None or (filled <= 0 and level):
        return Span(blank * cell, Ink.DIM), Span("")
    ink = Ink.GOOD if chance >= 0.6 else Ink.BAD if chance <= 0.4 else Ink.WARNING
    return Span(blank * (cell - bar), Ink.DIM), Span(("#" if filled > 1 else "=" if filled > 0 else "_") * bar, ink)
