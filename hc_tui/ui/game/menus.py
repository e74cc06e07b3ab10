"""The game screen's menus, through which arrows and Enter reach every command."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import partial

from hc_tui.display.rows import Ink, Row, Span
from hc_tui.engine.grammar import Verb
from hc_tui.ui.keys import LABELS, Action, KeyMap
from hc_tui.ui.menu import Entry, Menu

_WHILE_DECIDING = (Action.STAFF, Action.STAFF_BATTLE, Action.HINT, Action.UNDO, Action.TYPE_ORDER)
_ALWAYS = (
    *(Action.BRIEFING, Action.OVERLAY, Action.STEP_BACK, Action.LOG, Action.REPORT, Action.DEBRIEF),
    *(Action.RULES, Action.HELP, Action.SETTINGS),
)


class Menus:
    """`start` begins an order with one verb, or offers a group of them."""

    def __init__(
        self, keys: KeyMap, actions: Mapping[Action, Callable[[], object]], start: Callable[[Sequence[Verb]], None]
    ) -> None:
        self._keys, self._actions, self._start = keys, actions, start

    def for_unit(self, verbs: Iterable[Verb]) -> Menu:
        return Menu([*self._verb_entries(verbs), self._action_entry(Action.EXAMINE)])

    def for_group(self, verbs: Sequence[Verb]) -> Menu:
        """Each verb answers to its digit, or the first of its letters that is still free."""
        letters: list[str] = []
        for verb in verbs:
            letters.append(
                next(
                    (char for char in sorted(verb.word, key=str.isalpha) if char not in letters and char not in "jk-"),
                    "",
                )
            )
        entries = (
            _entry(verb.label, key, partial(self._start, [verb])) for verb, key in zip(verbs, letters, strict=True)
        )
        return Menu(list(entries), verbs[0].group)

    def for_game(
        self,
        offered: Sequence[Verb],
        here: Sequence[Verb],
        over: bool,
        to_title: Callable[[], None],
        barred: Container[Action],
    ) -> Menu:
        verbs = [verb for verb in offered if verb.key]
        # On open ground, ending the phase comes first, so that Enter twice goes on.
        everyday = sorted(
            (verb for verb in verbs if not verb.minor), key=lambda verb: (verb not in here, bool(verb.slots))
        )
        leaving = [_entry("Back to the title screen", "", to_title), self._action_entry(Action.SUSPEND)]
        actions = (*_WHILE_DECIDING, *_ALWAYS) if offered else _ALWAYS
        others = [
            *self._verb_entries(everyday),
            *(self._action_entry(action) for action in actions if action not in barred),
            *self._verb_entries(verb for verb in verbs if verb.drastic),
        ]
        return Menu(leaving + others if over else others + leaving)

    def _verb_entries(self, verbs: Iterable[Verb]) -> list[Entry]:
        groups: dict[str, list[Verb]] = {}
        for verb in verbs:
            groups.setdefault(verb.group or verb.label, []).append(verb)
        return [
            _entry(label, self._keys.name(group[0]), partial(self._start, group)) for label, group in groups.items()
        ]

    def _action_entry(self, action: Action) -> Entry:
        return _entry(LABELS[action], self._keys.name(action), self._actions[action])


def _entry(label: str, key: str, run: Callable[[], object]) -> Entry:
    return Entry(Row((Span(label),), (Span(key, Ink.KEY),)), run, key)
