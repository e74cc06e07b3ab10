"""hc-tui debrief"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

import click
from attrs import asdict

from hc_tui.cli import common
from hc_tui.cli.progress import with_progress
from hc_tui.console import locale_is_utf8
from hc_tui.display.rows import Row, Sheet, row
from hc_tui.engine.debrief import Course, Mistake
from hc_tui.engine.measures import in_units
from hc_tui.maps.plain import excerpt
from hc_tui.player.profile import Profile
from hc_tui.player.settings import load_settings
from hc_tui.review import debrief_sheets as sheets
from hc_tui.review.debrief import Debrief
from hc_tui.review.history import History
from hc_tui.review.report import WIDTH, as_text
from hc_tui.sides import Side

_GRAPH_HEIGHT = 7
_MAP_SIZE = (WIDTH - 3) // 2, 14


@click.command("debrief")
@click.argument("name", metavar="NAME|PATH")
@click.option("--battle", type=int, help="Which battle of a campaign or career; by default, the last that is over.")
@click.option("--side", type=click.Choice([*map(str, Side)]), help="Whose; by default yours, or else the loser's.")
@common.as_json
def command(name: str, battle: int | None, side: str | None, as_json: bool) -> None:
    """Show why a High Command battle was won or lost: the armies, the dice and the costliest decisions."""
    profile = Profile.local()
    debrief = Debrief(History.read(profile.saves.find(name)), battle, Side(side) if side else None)
    metric, work = load_settings(profile.settings_path)[0].metric, debrief.work()

    def show(title: str, rows: Iterable[Row]) -> None:
        click.echo(as_text([Sheet(title, tuple(rows))], metric, not locale_is_utf8()))

    turns = len(debrief.turn_starts)
    deque(with_progress(islice(work, turns), turns), maxlen=0)
    if not as_json:
        *graph, _ = sheets.graph(debrief, WIDTH, _GRAPH_HEIGHT)
        show(sheets.heading(debrief), [sheets.graph_title(debrief), *graph])
    deque(with_progress(work, len(debrief.questions) - turns), maxlen=0)
    if as_json:
        common.print_json(_plain(debrief))
        return
    for title, rows in (
        ("Why", [*sheets.split_rows(debrief), row(sheets.upshot(debrief))]),
        ("The costliest decisions", _mistakes(debrief)),
        ("The divisions", [*sheets.division_rows(debrief), row(sheets.volume_of_fire(debrief))]),
    ):
        click.echo()
        show(title, rows)


def _mistakes(debrief: Debrief) -> Iterator[Row]:
    if not debrief.mistakes:
        yield sheets.no_mistakes(debrief)
    for number, mistake in enumerate(debrief.mistakes):
        yield from (*([row()] if number else []), sheets.mistake_title(debrief, mistake), row(mistake.why), row())
        models = (sheets.course_map(debrief, mistake, course) for course in (mistake.played, mistake.better))
        eye = sheets.scene_of(debrief, mistake)
        played, better = (excerpt(model, eye, *_MAP_SIZE) for model in models)
        tallies = [(mistake.played.tally, mistake.better.tally)] if mistake.played.tally else []
        for left, right in (sheets.captions(debrief), *zip(played, better, strict=True), *tallies):
            yield row(f"{left:<{_MAP_SIZE[0]}} | {right}".rstrip())


def _plain(debrief: Debrief) -> dict[str, object]:
    summary = debrief.summary
    return {
        "battle": debrief.number,
        "battles": list(debrief.battles),
        "title": summary.title,
        "side": debrief.side,
        "result": summary.verdict,
        "winner": summary.winner,
        "margin": debrief.margin,
        "unit": summary.unit,
        "first_turn": summary.first_turn,
        "chances": [round(chance, 3) for chance in debrief.chances],
        "split": debrief.split._asdict(),
        "upshot": sheets.upshot(debrief),
        "mistakes": [_plain_mistake(mistake) for mistake in debrief.mistakes],
        "divisions": [asdict(service) for service in summary.services],
    }


def _plain_mistake(mistake: Mistake) -> dict[str, object]:
    def course(taken: Course) -> dict[str, object]:
        return {"chance": round(taken.chance, 3), "orders": taken.orders}

    return {
        "turn": mistake.turn,
        "phase": mistake.phase,
        "position": mistake.position,
        "subject": mistake.subject,
        "units": mistake.units,
        "cost": round(mistake.cost, 2),
        "why": in_units(mistake.why),
        "played": course(mistake.played),
        "marshal": course(mistake.better),
    }
