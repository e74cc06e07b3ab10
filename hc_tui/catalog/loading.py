"""Turning a scenario file into all that a game needs."""

from typing import Any

from cattrs import BaseValidationError, transform_error
from cattrs.v import format_exception

from hc_tui import rulesets
from hc_tui.catalog import shelf
from hc_tui.catalog.files import read_tables, read_toml
from hc_tui.engine.contract import AnyRuleSet, Scenario
from hc_tui.engine.errors import BadInput
from hc_tui.engine.plain import Plain
from hc_tui.engine.values import frozen


@frozen
class Box:
    """A scenario and its rules, ready to play."""

    ruleset: AnyRuleSet
    scenario: Scenario
    source: Plain
    """The scenario with everything that it borrows and the rule set's tables, as a save embeds it."""


def open_box(name: str) -> Box:
    entry = shelf.find(name)
    data = read_toml(entry.path)
    try:
        ruleset_id = str(data.setdefault("ruleset", rulesets.DEFAULT))
        source = _merged(read_tables(ruleset_id), _borrowed(data.pop("borrow", {}), ruleset_id), data)
        return box_of(source | {"id": entry.id})
    except BadInput as error:
        raise BadInput(f"{entry.path}: {error}") from None


def box_of(source: Plain) -> Box:
    ruleset = rulesets.load(source["ruleset"])
    try:
        return Box(ruleset, ruleset.read_scenario(source), source)
    except BaseValidationError as error:
        faults = transform_error(error, format_exception=_fault)
        raise BadInput("; ".join(fault.replace("@ $.", "at ").removesuffix(" @ $") for fault in faults)) from None


def _fault(error: BaseException, kind: Any) -> str:
    return str(error) if type(error) is ValueError else format_exception(error, kind)


def _borrowed(borrow: object, ruleset_id: str) -> Plain:
    """For each key, its value in the shipped scenario named, or its lists in several of them joined."""
    if not isinstance(borrow, dict):
        raise BadInput("'borrow' must be a table.")

    def lent(lender: object, key: str) -> Any:
        data = read_toml(shelf.find(f"{ruleset_id}/{lender}").path)
        if key not in data:
            raise BadInput(f"{lender} has no '{key}' to borrow.")
        return data[key]

    def joined(lenders: list[object], key: str) -> list[Any]:
        values = [lent(lender, key) for lender in lenders]
        if not all(isinstance(value, list) for value in values):
            raise BadInput(f"'{key}' is not a list, so it is borrowed from one scenario, named without brackets.")
        return [item for value in values for item in value]

    return {
        key: joined(lenders, key) if isinstance(lenders, list) else lent(lenders, key)
        for key, lenders in borrow.items()
    }


def _merged(*layers: Plain) -> Plain:
    """Later layers change or add to earlier ones, table by table."""
    merged: Plain = {}
    for layer in layers:
        for key, value in layer.items():
            both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
            merged[key] = _merged(merged[key], value) if both_tables else value
    return merged
