"""What each key does on the game screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from hc_tui.engine.contract import Outcome
from hc_tui.engine.display import Ink, Row, Sheet, Span
from hc_tui.engine.errors import Refusal
from hc_tui.engine.grammar import Pick, Verb
from hc_tui.engine.values import frozen
from hc_tui.ui.game import cards
from hc_tui.ui.game.desk import Words
from hc_tui.ui.game.flow import Flow
from hc_tui.ui.keys import JUMPS, LABELS, STEPS, Action
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screens.help import help_sheets
from hc_tui.ui.screens.lookup import LookupScreen
from hc_tui.ui.screens.reader import ReaderScreen

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp

_IN_GAME_MENU = (Action.STAFF, Action.UNDO, Action.BRIEFING, Action.OVERLAY, Action.LOG, Action.RULES, Action.HELP)
_AT_ANY_TIME = (Action.HELP, Action.BRIEFING, Action.LOG)


@frozen
class Question:
    text: str
    key: str
    """The key that asked it, which also says yes."""
    yes: Callable[[], object]


class Commands:
    def __init__(self, desert: "DesertApp", flow: Flow) -> None:
        self._desert = desert
        self._flow = flow
        self._desk = flow.desk
        self._ruleset = flow.seat.ruleset
        self.menu: Menu | None = None
        self.question: Question | None = None
        self.refusal: Refusal | None = None
        self.overlay = ""
        self.card = 0
        self._key = ""
        self._actions: dict[Action, Callable[[], object]] = {
            Action.CONFIRM: self._confirm,
            Action.BACK: self._back,
            Action.NEXT: partial(self._desk.cycle, 1),
            Action.PREVIOUS: partial(self._desk.cycle, -1),
            Action.NEXT_FORMATION: partial(self._desk.cycle, 1, by_formation=True),
            Action.PREVIOUS_FORMATION: partial(self._desk.cycle, -1, by_formation=True),
            Action.UNDO: flow.undo,
            Action.STAFF: partial(self._ask_staff, whole_battle=False),
            Action.STAFF_BATTLE: partial(self._ask_staff, whole_battle=True),
            Action.EXAMINE: lambda: self.read(self._desk.presenter.examine(self._desk.view, self._desk.cursor)),
            Action.OVERLAY: self._next_overlay,
            Action.LOG: lambda: self.read(Sheet("Log", tuple(flow.log)), from_end=True),
            Action.RULES: self._look_up,
            Action.BRIEFING: self.show_briefing,
            Action.HELP: lambda: self.read(*help_sheets(self._ruleset, desert.look.keys)),
            Action.SUSPEND: desert.leave,
            **{action: partial(self._desk.step, *step) for action, step in STEPS.items()},
            **{action: partial(self._desk.jump, *step) for action, step in JUMPS.items()},
        }

    def press(self, key: str) -> None:
        action = self._desert.look.keys.action(key)
        refusal, self.refusal, self._key = self.refusal, None, key
        try:
            if action is Action.RULES or (action in _AT_ANY_TIME and not self._flow.curtain):
                self._actions[action]()
            elif action is Action.THIS_RULE:
                self._look_up(refusal.rule if refusal else self._rule_in_focus())
            else:
                self._route(key, action)
        except Refusal as refused:
            self.refusal = refused

    def open_decision(self) -> None:
        """Start afresh on what the game now asks."""
        self.menu, self.question, self.refusal = None, None, None
        self.card = cards.first_card(self._desk.scene)
        if self._desk.scene.opening and not self._flow.seat.waiting:
            self._built(self._desk.advance(self._desk.scene.opening))

    def read(self, *sheets: Sheet, from_end: bool = False) -> None:
        self._desert.push_screen(ReaderScreen(self._desert, sheets, self._ruleset.id, from_end))

    def show_briefing(self) -> None:
        self.read(*self._desk.presenter.briefing(self._desk.view, self._flow.seat.viewer))

    def _route(self, key: str, action: Action | None) -> None:
        if self._flow.beat:
            self._flow.skip()
            # Playback is of uncertain length, so a command typed during it was meant. Enter and the like only skip.
            if action not in (Action.CONFIRM, Action.BACK, Action.NEXT_FORMATION) and not self._flow.seat.waiting:
                self._route(key, action)
        elif self._flow.curtain:
            self._flow.curtain = action is not Action.CONFIRM
        elif question := self.question:
            self.question = None
            if action is Action.CONFIRM or key == question.key:
                question.yes()
            elif action not in (Action.BACK, *STEPS):
                # Another command is a no, and is then obeyed.
                self._route(key, action)
        elif self.menu:
            self._in_menu(self.menu, key, action)
        elif self._desk.scene.cards and action not in (Action.STAFF, Action.STAFF_BATTLE, Action.UNDO, None):
            self._among_cards(action)
        elif action in self._actions:
            self._actions[action]()
        elif verbs := self._desert.look.keys.verbs(key, self._ruleset.grammar.verbs.values()):
            offered = [verb for verb in verbs if verb in self._desk.offered]
            self._start((offered or [verb for verb in verbs if verb.applies(self._desk.view)] or verbs)[-1])

    def _in_menu(self, menu: Menu, key: str, action: Action | None) -> None:
        if entry := menu.taken_by(key, action):
            self.menu = None
            entry.run()
        elif action is Action.BACK:
            self.menu = None
            self._desk.back()
        elif action is None or action in (Action.STAFF, Action.STAFF_BATTLE, Action.UNDO):
            # A command's own key works without closing the menu first.
            self.menu = None
            self._desk.back()
            self._route(key, action)

    def _among_cards(self, action: Action | None) -> None:
        hand = self._desk.scene.cards
        self.card = cards.moved(self.card, action, len(hand))
        if action is Action.BACK:
            self._open_game_menu()
        elif action is Action.CONFIRM and hand[self.card].order:
            self._built(hand[self.card].order)
        elif action is Action.CONFIRM:
            raise Refusal("That card can only be dealt, or is out of the pack.", hand[self.card].rule)

    def _confirm(self) -> None:
        desk = self._desk
        if desk.partial:
            self._built(desk.confirm())
        elif self._flow.seat.waiting or not desk.unit or not (verbs := desk.verbs_here()):
            self._open_game_menu()
        elif len(verbs) == 1:
            self._start(verbs[0])
        else:
            self.menu = Menu([*map(self._verb_entry, verbs), self._action_entry(Action.EXAMINE)])

    def _back(self) -> None:
        if self._desk.partial:
            self._desk.back()
        elif self._flow.seat.staff_in_command:
            self._flow.seat.take_command()
        else:
            self.overlay = ""

    def _start(self, verb: Verb) -> None:
        self._flow.seat.check_turn()
        self._desk.back()
        self._built(self._desk.start(verb))

    def _built(self, words: Words | None) -> None:
        """Give a whole order, or offer the next word of one that needs a menu."""
        desk = self._desk
        if words and (text := desk.presenter.question(desk.view, words)):
            self.question = Question(text, self._key, partial(self._flow.give, words))
        elif words:
            self._flow.give(words)
        elif desk.pick is Pick.OPTION:
            begun = desk.partial
            entries = [
                Entry(desk.presenter.label(desk.view, begun, word), partial(self._pick_word, (*begun, word)))
                for word in desk.choices(begun).words
            ]
            self.menu = Menu(entries, self._ruleset.grammar.verbs[begun[0]].label)

    def _pick_word(self, words: Words) -> None:
        self._built(self._desk.advance(words))

    def _ask_staff(self, whole_battle: bool) -> None:
        self._flow.seat.check_turn()
        text = f"Let your staff finish this {'battle' if whole_battle else 'phase'}?"
        self.question = Question(text, self._key, partial(self._flow.delegate, whole_battle))

    def _open_game_menu(self) -> None:
        desk, seat = self._desk, self._flow.seat
        deciding = not (seat.waiting or isinstance(seat.decision, Outcome))
        verbs = [verb for verb in desk.offered if verb.key] if deciding else []
        # On open ground, ending the phase comes first, so that Enter twice goes on.
        here = desk.verbs_here() if deciding else []
        everyday = sorted(
            (verb for verb in verbs if not verb.minor), key=lambda verb: (verb not in here, bool(verb.slots))
        )
        actions = [action for action in _IN_GAME_MENU if deciding or action not in (Action.STAFF, Action.UNDO)]
        self.menu = Menu(
            [
                *map(self._verb_entry, everyday),
                *map(self._action_entry, actions + ([Action.STAFF_BATTLE] if deciding else [])),
                *(self._verb_entry(verb) for verb in verbs if verb.drastic),
                Entry(Row((Span("Back to the title screen"),)), self._desert.open_title),
                self._action_entry(Action.SUSPEND),
            ]
        )

    def _verb_entry(self, verb: Verb) -> Entry:
        return self._entry(verb.label, self._desert.look.keys.name(verb), partial(self._start, verb))

    def _action_entry(self, action: Action) -> Entry:
        return self._entry(LABELS[action], self._desert.look.keys.name(action), self._actions[action])

    def _entry(self, label: str, key: str, run: Callable[[], object]) -> Entry:
        return Entry(Row((Span(label),), (Span(key, Ink.KEY),)), run, key)

    def _next_overlay(self) -> None:
        names = ["", *self._desk.presenter.overlays]
        self.overlay = names[(names.index(self.overlay) + 1) % len(names)]

    def _rule_in_focus(self) -> str:
        return next((row.rule for row in self._desk.focus.rows if row.rule), "")

    def _look_up(self, rule: str = "") -> None:
        self._desert.push_screen(LookupScreen(self._desert, self._ruleset.id, rule))
