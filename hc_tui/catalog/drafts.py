"""Starting a scenario file for a player to edit."""

import json
import re
from pathlib import Path
from unicodedata import normalize

from hc_tui import rulesets
from hc_tui.catalog import index
from hc_tui.catalog.files import read_scenario_text
from hc_tui.catalog.writing import creating
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.text import LONGEST_NAME, folded, inert, is_file_name

_LONGEST_FILE_NAME = 40
_TITLE = re.compile(r"^title *=.*$", re.MULTILINE)


def start_draft(name: str, model: str | None, ruleset_id: str) -> index.Entry:
    """Write a copy of `model`, or else the rule set's template. It never takes the place of a file."""
    text = _template(ruleset_id) if model is None else read_scenario_text(index.find(model).path)
    entry = _entry_for(name)
    words = re.split(r"[\s_-]+", inert(Path(name).stem if entry.path == Path(name) else name))
    title = (
        " ".join(word.capitalize() if name.islower() else word for word in words).strip()[:LONGEST_NAME] or "Untitled"
    )
    text = _TITLE.sub(lambda _: f"title = {json.dumps(title, ensure_ascii=False)}", text, count=1)
    try:
        entry.path.parent.mkdir(parents=True, exist_ok=True)
        with creating(entry.path) as file:
            file.write(text)
    except OSError as error:
        if isinstance(error, FileExistsError) and entry.path.parent.is_dir():
            raise BadInput(f"{entry.path} is there already. Edit it, or choose another name.") from None
        raise GameError(f"Cannot write {entry.path}: {error.strerror}.") from None
    return entry


def _template(ruleset_id: str) -> str:
    if not (template := rulesets.folder(ruleset_id) / "template.toml").is_file():
        raise BadInput(f"{rulesets.title_of(ruleset_id)} has no template. Copy one of its scenarios with --from.")
    return template.read_text(encoding="utf-8")


def _entry_for(name: str) -> index.Entry:
    if name.lower().endswith(index.SUFFIX):
        return index.Entry(name, Path(name))
    if not is_file_name(name := normalize("NFC", name), _LONGEST_FILE_NAME):
        raise BadInput(
            f"A scenario's name is up to {_LONGEST_FILE_NAME} letters, digits, spaces and dashes, "
            "or a path ending in .toml."
        )
    stem = "-".join(name.lower().split())
    new = index.Entry(f"{index.USER}/{folded(stem)}", index.user_folder() / f"{stem}{index.SUFFIX}")
    return next((entry for entry in index.own() if entry.id == new.id), new)
