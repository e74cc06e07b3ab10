"""The rule sets. Each is imported only when it is played."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable

from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.ruleset import AnyRuleSet

SKETCHES = {
    "high-command": "Divisions on an open table, and campaigns of many battles. The one to learn first.",
    "western-desert": "A dozen units a side on hexes, with diced action points and a hidden enemy. The quickest.",
    "desert-leader": "Platoons on hexes, with every gun and truck, spotting and plotted artillery. The most detailed.",
    "afrika-korps": "The whole desert, where supply decides. Any contact can be fought down to stands of men.",
}
"""How each differs from the others, for a player who is choosing."""
IDS = tuple(SKETCHES)
DEFAULT = IDS[0]


@cache
def load(ruleset_id: str) -> AnyRuleSet:
    ruleset: AnyRuleSet = import_module(f"{_package(ruleset_id)}.ruleset").RULESET
    return ruleset


def title_of(ruleset_id: str) -> str:
    """Known without importing it."""
    return ruleset_id.replace("-", " ").title()


def folder(ruleset_id: str) -> Traversable:
    """Where a rule set keeps its `tables` and `rulebook`."""
    return files(_package(ruleset_id))


def _package(ruleset_id: str) -> str:
    if ruleset_id not in IDS:
        raise BadInput(unknown("rule set", ruleset_id, IDS))
    return f"{__name__}.{ruleset_id.replace('-', '_')}"
