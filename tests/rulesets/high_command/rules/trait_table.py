"""Positions with traits and staff cards that a test makes up, so that tuning the real ones breaks nothing."""

from attrs import evolve

from hc_tui.engine.serialization import structured
from hc_tui.rulesets.high_command.rules.scenario import StaffCard
from hc_tui.rulesets.high_command.rules.traits import Trait, trained
from hc_tui.sides import Side


def trait(trait_id="drill", **figures):
    return structured({"id": trait_id, "name": trait_id.title(), **figures}, Trait)


def card(card_id="ruse", **figures):
    return structured({"id": card_id, "name": card_id.title(), **figures}, StaffCard)


def drilled(case, *traits, formation="axis"):
    """With one formation given these traits."""
    battle = _knowing(case, traits).battle
    changed = evolve(battle.formations[formation], traits=tuple(each.id for each in traits))
    bases = (base for base in battle.bases.values() if base.formation == formation)
    return case.changed(
        scenario=battle.scenario,
        formations=battle.formations | {formation: changed},
        bases=battle.bases | {base.id: evolve(base, kind=trained(base.kind, traits)) for base in bases},
    )


def holding(case, *cards, lending=()):
    """With these cards in the hand of the side that is moving."""
    scenario = _knowing(case, lending).battle.scenario
    return case.changed(
        scenario=evolve(scenario, staff_cards=scenario.staff_cards | {each.id: each for each in cards}),
        staff_cards={case.battle.mover: tuple(each.id for each in cards)},
    )


def grounded(case):
    return case.changed(aircraft=dict.fromkeys(Side, 0))


def replanned(case, **fields):
    scenario = case.battle.scenario
    return case.changed(scenario=evolve(scenario, battle=evolve(scenario.battle, **fields)))


def _knowing(case, traits):
    scenario = case.battle.scenario
    return case.changed(scenario=evolve(scenario, traits=scenario.traits | {each.id: each for each in traits}))
