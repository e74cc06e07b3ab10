"""The scenarios as a menu shows them."""

from attrs import fields_dict, frozen

from hc_tui import rulesets
from hc_tui.catalog import index
from hc_tui.catalog.files import read_toml
from hc_tui.catalog.loading import load_entry
from hc_tui.engine.errors import BadInput
from hc_tui.engine.scenario import Scenario
from hc_tui.engine.serialization import structured


@frozen
class Listed:
    entry: index.Entry
    scenario: Scenario | None
    fault: BadInput | None = None
    """Why there is no scenario."""


def listing() -> list[Listed]:
    """The game's own scenarios by rule set, careers first, and rank; and then any others. A bad file hides none."""
    fronts = {entry: _front(entry) for entry in index.shipped() if entry.is_built_in}
    ordered = sorted(fronts, key=lambda entry: _place(fronts[entry]))
    others = [entry for entry in (*index.shipped(), *index.own()) if entry not in fronts]
    return [*(Listed(entry, fronts[entry]) for entry in ordered), *map(_tried, others)]


def _place(scenario: Scenario) -> tuple[int, bool, int]:
    return rulesets.IDS.index(scenario.ruleset), scenario.kind != "career", scenario.rank


def _front(entry: index.Entry) -> Scenario:
    """The fields that every scenario has, which need no rule set to be loaded."""
    common = {key: value for key, value in read_toml(entry.path).items() if key in fields_dict(Scenario)}
    return structured(common | {"id": entry.id}, Scenario)


def _tried(entry: index.Entry) -> Listed:
    try:
        return Listed(entry, load_entry(entry).scenario)
    except BadInput as error:
        return Listed(entry, None, error)
