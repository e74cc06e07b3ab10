"""Desert Leader as the shared layers see it."""

from hc_tui.engine.controls import Words
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import rules_in
from hc_tui.engine.ruleset import RuleSet
from hc_tui.rulesets.desert_leader.ai import levels
from hc_tui.rulesets.desert_leader.migrations import MIGRATIONS
from hc_tui.rulesets.desert_leader.presenter import book_tables, calculator, outline
from hc_tui.rulesets.desert_leader.presenter.chronicler import DesertLeaderChronicler
from hc_tui.rulesets.desert_leader.presenter.narrator import DesertLeaderNarrator
from hc_tui.rulesets.desert_leader.presenter.presenter import PRESENTER
from hc_tui.rulesets.desert_leader.rules import events, game, knowledge
from hc_tui.rulesets.desert_leader.rules.battle import Battle
from hc_tui.rulesets.desert_leader.rules.knowledge import View
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.scenario import Scenario
from hc_tui.rulesets.desert_leader.rules.umpire import UMPIRE
from hc_tui.rulesets.desert_leader.rules.units import Kind
from hc_tui.rulesets.desert_leader.staff import fire_all, groups, proposals
from hc_tui.rulesets.desert_leader.validation.audit import audit
from hc_tui.rulesets.desert_leader.validation.scenario import read_scenario


class _RuleSet(RuleSet[Scenario, Battle, View, Notes]):
    def why_not(self, view: View, partial: Words) -> Refusal:
        """If no order of a key is due, the one meant is that which starts from the unit under the cursor."""
        alike = self.grammar.sharing_a_key_with(partial[0])
        if not any(self.umpire.due(verb.order, view.battle) for verb in alike):
            meant = next((verb for verb in alike if verb.slots and verb.slots[0].check), alike[0])
            partial = (meant.word, *partial[1:])
        return super().why_not(view, partial)


RULESET: RuleSet[Scenario, Battle, View, Notes] = _RuleSet(
    id="desert-leader",
    title="Desert Leader",
    rule_ids=tuple(Rule),
    read_scenario=read_scenario,
    outline=outline.outline,
    options=game.options,
    start=game.start,
    decision=game.decision,
    umpire=UMPIRE.with_rules(rules_in(groups, fire_all)),
    resign=game.resign,
    view=knowledge.view,
    sample_state=knowledge.sample_state,
    seen=knowledge.seen,
    levels=levels.LEVELS,
    yardsticks=levels.YARDSTICKS,
    advise=levels.advise,
    routine=proposals.routine,
    notes_type=Notes,
    state_type=Battle,
    event_types=events.TYPES,
    constants=lambda scenario: {Scenario: {"scenario": scenario}, Kind: scenario.units},
    audit=audit,
    migrations=MIGRATIONS,
    presenter=PRESENTER,
    narrator=DesertLeaderNarrator(),
    chronicler=DesertLeaderChronicler(),
    calculator=calculator.Calculator,
    rulebook_tables=lambda tables: book_tables.book_tables(tables, RULESET.grammar.verbs.values()),
)
