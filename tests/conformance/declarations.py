"""The check that every order of a rule set has both its rule and its control."""

from importlib import import_module
from pkgutil import walk_packages

from hc_tui.engine.order_rule import rules_in
from hc_tui.engine.orders import Order


def modules_of(package):
    return [import_module(found.name) for found in walk_packages(package.__path__, f"{package.__name__}.")]


def every_order_is_declared(ruleset, modules):
    """Deriving the grammar matches the umpire's rules with the controls. This adds what the umpire was never given."""
    declared = {verb.order for verb in ruleset.grammar.verbs.values()}
    for rule in rules_in(*modules):
        assert rule.order in declared, f"the umpire lacks the rule for '{rule.word}': pass its module to rules_in"
    for module in modules:
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, Order) and kind.__module__ == module.__name__:
                is_used = any(issubclass(order, kind) for order in declared)
                assert is_used, f"{module.__name__} defines the order {kind.__name__}, but no OrderRule declares it"
