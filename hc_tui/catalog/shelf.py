"""Which scenarios there are, and which one a name means."""

import os
from pathlib import Path

from attrs import fields_dict

import hc_tui
from hc_tui import rulesets
from hc_tui.catalog.files import read_toml
from hc_tui.engine.contract import Scenario
from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.plain import structured
from hc_tui.engine.values import frozen

_PACKAGE = Path(hc_tui.__file__).parent
CHECKOUT = None if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent
"""The repository, if the game is run from one. A wheel has the scenarios inside the package."""
SHIPPED = (CHECKOUT or _PACKAGE) / "scenarios"


@frozen
class Entry:
    id: str
    path: Path


def entries() -> list[Entry]:
    paths = (path for ruleset in rulesets.IDS for path in sorted((SHIPPED / ruleset).glob("*.toml")))
    return [Entry(f"{path.parent.name}/{path.stem}", path) for path in paths]


def listing() -> list[Scenario]:
    """The common fields of every scenario, in menu order, without loading any rule set."""
    common = fields_dict(Scenario)
    found = [
        structured(
            {key: value for key, value in read_toml(entry.path).items() if key in common} | {"id": entry.id}, Scenario
        )
        for entry in entries()
    ]
    return sorted(found, key=lambda scenario: (rulesets.IDS.index(scenario.ruleset), scenario.rank, scenario.id))


def find(name: str) -> Entry:
    """The scenario with this id or bare name, or in this file."""
    known = {entry.id: entry for entry in entries()}
    wanted = name.lower()
    if entry := known.get(wanted) or known.get(f"{rulesets.DEFAULT}/{wanted}"):
        return entry
    matches = [entry for entry in known.values() if entry.path.stem == wanted]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise BadInput(f"'{name}' could be {' or '.join(entry.id for entry in matches)}.")
    path = Path(name)
    # Path.is_file raises on a name that is too long.
    if path.suffix.lower() == ".toml" or os.path.isfile(path):  # noqa: PTH113
        return Entry(path.stem, path)
    names = known if "/" in name else [entry.path.stem for entry in known.values()]
    raise BadInput(unknown("scenario", name, names))
