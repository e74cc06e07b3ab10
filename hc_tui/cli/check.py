"""hc-tui check"""

from collections.abc import Iterator
from pathlib import Path

import click

from hc_tui.catalog import index
from hc_tui.catalog.loading import LoadedScenario, load_entry
from hc_tui.cli import common
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.measures import counted, in_units
from hc_tui.engine.validation import MOST_FAULTS, Faulty
from hc_tui.maps.plain import map_lines
from hc_tui.player.profile import Profile
from hc_tui.review.history import History
from hc_tui.storage import recovery, savefile
from hc_tui.storage.disk import is_file
from hc_tui.storage.snapshot import SaveSnapshot


@click.command("check")
@click.argument("file")
def command(file: str) -> None:
    """Print what a scenario or a save holds, or each of its faults. FILE may also be its name."""
    saves = Profile.local().saves
    is_scenario = file.lower().endswith(index.SUFFIX)
    if (savefile.SUFFIX in Path(file).name.lower() and not is_scenario) or savefile.looks_like_one(Path(file)):
        _check_save(saves.find(file))
        return
    try:
        entry = index.find(file)
    except BadInput:
        if not (save := saves.named(file)):
            raise
        _check_save(save)
        return
    _check_scenario(entry)
    # A game is called after its scenario unless it is given another name.
    if entry.path != Path(file) and (save := saves.named(file)):
        common.print_lines(["", "There is a saved game of that name too."])
        _check_save(save)


def _check_save(path: Path) -> None:
    with recovery.offered_in_errors(path):
        common.print_lines(_save_lines(SaveSnapshot.read(path)))


def _check_scenario(entry: index.Entry) -> None:
    try:
        loaded = load_entry(entry)
    except Faulty as error:
        common.print_lines(map(str, error.faults))
        many = ("at least " if len(error.faults) == MOST_FAULTS else "") + counted(len(error.faults), "fault")
        raise GameError(f"{entry.path} has {many}.") from None
    except BadInput as error:
        # A file that is there but cannot be read has failed the check. One that is not is a wrong call.
        raise GameError(str(error)) if is_file(entry.path) else error from None
    common.print_lines([*scenario_lines(loaded), "", "No faults."])


def scenario_lines(loaded: LoadedScenario) -> Iterator[str]:
    scenario = loaded.scenario
    kind = f"{'an' if loaded.ruleset.title[0] in 'AEIOU' else 'a'} {loaded.ruleset.title} {scenario.kind}"
    yield f"{', '.join(filter(None, (scenario.title, scenario.date)))}: {kind}"
    for part in loaded.ruleset.outline(scenario):
        yield from [part] if isinstance(part, str) else map_lines(part)


def _save_lines(game: SaveSnapshot) -> Iterator[str]:
    summary, history, ruleset = savefile.read_summary(game.path), History(game, game.setup.soloist), game.loaded.ruleset
    yield f"A saved game of {game.loaded.scenario.title} ({ruleset.title}), in format {game.version}"
    yield f"Side: {history.seating}" + (f", against the {history.level}" if history.level else "")
    yield f"Progress: {summary.progress}"
    yield f"Digest: {game.codec.digest(game.state)}"
    view = history.view(history.last)
    yield from map(in_units, (*ruleset.narrator.survey(view), *ruleset.narrator.units(view, "all")))
    yield ""
    yield history.read_through() or "No faults."
