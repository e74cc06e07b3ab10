"""The umpire of every rule set: it checks an order's phase, and has its rule check, preview and apply it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview, Step
from hc_tui.engine.dice import Dice, OutOfDice, ScriptedDice
from hc_tui.engine.errors import ORDERS_RULE, Refusal
from hc_tui.engine.order_rule import OrderRule, Ruling, Sequel
from hc_tui.engine.orders import Order

State = TypeVar("State")
AnyRule = OrderRule[Any, Any]


def _itself(state: State) -> State:
    return state


def _not_now(_state: object, _phases: Collection[Any]) -> Refusal:
    return Refusal("That is for another phase.", ORDERS_RULE)


def _nothing_follows(_before: State, ruling: Ruling[State], _sequel: Sequel, _dice: Dice) -> Ruling[State]:
    return ruling


@frozen(kw_only=True, eq=False)
class Umpire(Generic[State]):
    """A check or a preview reads only what the deciding side knows, so a view's state will do for it."""

    rules: Sequence[AnyRule]
    phase: Callable[[State], Hashable | None]
    """None once the game is over."""
    out_of_phase: Callable[[State, Collection[Any]], Refusal] = _not_now
    """Why an order that is for these phases cannot be given."""
    known: Callable[[State], State] = _itself
    """As much as the deciding side knows."""
    subject: Callable[[State], Any] = _itself
    """The part of a state that the rules are given, if it is not all of it."""
    follow: Callable[[State, Ruling[Any], Sequel, Dice], Ruling[State]] = _nothing_follows
    """From the state before an order and its rule's ruling: all that follows, up to the next decision."""

    def with_rules(self, rules: Iterable[AnyRule]) -> Self:
        """One for the same order and phases as a rule that it has takes that rule's place."""
        merged = {(rule.order, frozenset(rule.phases)): rule for rule in (*self.rules, *rules)}
        return evolve(self, rules=tuple(merged.values()))

    @cached_property
    def by_order(self) -> dict[type[Order], list[AnyRule]]:
        found: dict[type[Order], list[AnyRule]] = {}
        for rule in self.rules:
            found.setdefault(rule.order, []).append(rule)
        return found

    def subject_of(self, rule: AnyRule, state: State) -> Any:
        return (rule.subject or self.subject)(state)

    def due(self, kind: type[Order], state: State) -> AnyRule | None:
        """The rule for such an order in this phase, if there is one."""
        phase = self.phase(state)
        return next((rule for rule in self.by_order[kind] if phase in rule.phases), None)

    def rule_for(self, kind: type[Order], state: State) -> AnyRule:
        if rule := self.due(kind, state):
            return rule
        raise self.out_of_phase(state, [phase for rule in self.by_order[kind] for phase in rule.phases])

    def check(self, order: Order, state: State) -> AnyRule:
        """The order's rule, or a Refusal. The staff judges an order to itself as it expands it."""
        subject = self.subject_of(rule := self.rule_for(type(order), state), state)
        if judge := rule.check or rule.preview:
            judge(order, subject)
        elif rule.apply:
            with suppress(OutOfDice):
                rule.apply(subject, order, ScriptedDice())
        return rule

    def check_start(self, kind: type[Order], words: Sequence[str], state: State) -> None:
        """Refuse the start of an order, if its phase or its first word is enough to tell."""
        subject = self.subject_of(rule := self.rule_for(kind, state), state)
        if not rule.slots:
            if rule.check:
                rule.check(kind(), subject)
        elif (first := rule.slots[0]).check and words and (not first.known or words[0] in first.known(subject)):
            first.check(words[0], subject)

    def preview(self, state: State, order: Order) -> Preview:
        """The odds of an order, or a Refusal."""
        rule = self.rule_for(type(order), state)
        if rule.check or not rule.preview:
            self.check(order, state)
        return rule.preview(order, self.subject_of(rule, state)) if rule.preview else Preview()

    def apply(self, state: State, order: Order, dice: Dice) -> Step[State]:
        """Carry out a plain order for the deciding side, or raise a Refusal."""
        rule = self.rule_for(type(order), state)
        if rule.check:
            rule.check(order, self.subject_of(rule, self.known(state)))
        if not rule.apply:
            raise Refusal("That order is for the staff to carry out.", ORDERS_RULE)
        after, events = self.follow(state, rule.apply(self.subject_of(rule, state), order, dice), rule.sequel, dice)
        return Step(after, events, reveals=bool(rule.reveals and rule.reveals(order, state, after)))
