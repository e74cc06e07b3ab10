"""The help sheets: the keys in force, and what the map shows."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from hc_tui.engine.contract import AnyRuleSet
from hc_tui.engine.display import Ink, Row, Shade, Sheet, Span, row
from hc_tui.ui.keys import JUMPS, LABELS, STEPS, KeyMap

_SHADES = {
    Shade.REACH: "in reach",
    Shade.RISK: "in reach, but out of command",
    Shade.DANGER: "dangerous",
    Shade.RANGE: "command radius or set-up zone",
    Shade.TARGET: "could be shot",
}


def help_sheets(ruleset: AnyRuleSet, keys: KeyMap) -> tuple[Sheet, Sheet]:
    steps, jumps = ("".join(keys.name(action) for action in actions) for actions in (STEPS, JUMPS))
    cursor = (Span("Arrows", Ink.KEY), Span(", keypad or "), Span(steps, Ink.KEY), Span(" move the cursor; "))
    orders = {verb.label: keys.name(verb) for verb in ruleset.grammar.verbs.values() if verb.key}
    general = {label: keys.name(action) for action, label in LABELS.items()}
    rows = (Row((*cursor, Span(jumps, Ink.KEY), Span(" jump."))), *_columns(general.items(), orders.items()))
    legend = (
        *ruleset.presenter.legend,
        row(),
        *(Row((Span("   ", Ink.DESERT, shade), Span(f" {text}"))) for shade, text in _SHADES.items()),
    )
    return Sheet("Keys", rows), Sheet("Legend", legend)


def _columns(left: Iterable[tuple[str, str]], right: Iterable[tuple[str, str]]) -> Iterator[Row]:
    for (label, key), (other_label, other_key) in zip_longest(left, right, fillvalue=("", "")):
        yield Row(
            (
                Span(key.rjust(9), Ink.KEY),
                Span(f" {label:<28}"),
                Span(other_key.rjust(2), Ink.KEY),
                Span(f" {other_label}"),
            )
        )
