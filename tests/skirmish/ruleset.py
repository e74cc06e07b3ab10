"""How a battle starts and ends, what each side knows of it, and the record that hands it all to the program."""

from attrs import evolve

from hc_tui.engine.decisions import STAFF_LEVEL, Decision, Outcome, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.order_rule import rules_in
from hc_tui.engine.ruleset import NoNotes, RuleSet
from hc_tui.engine.umpire import Umpire
from hc_tui.engine.validation import vetted
from hc_tui.sides import Side, leader
from tests.skirmish import ai, rules
from tests.skirmish.battle import BOARD, Battle, Phase, Scenario, View
from tests.skirmish.presenter import PRESENTER


def start(scenario: Scenario, _options: object, _: Dice) -> Step[Battle]:
    return Step(Battle(scenario, {tank.id: tank for side in Side for tank in scenario.tanks(side)}))


def decision(battle: Battle) -> Decision | Outcome:
    if battle.phase:
        name, sealed = f"{battle.mover.adjective} {battle.phase}", battle.phase is Phase.SET_UP
        return Decision(battle.mover, 1, battle.turn, name, secret=True, sealed=sealed)
    winner = leader(margin := battle.points(Side.AXIS) - battle.points(Side.ALLIES))
    return Outcome(winner, margin, battle.turn, f"{winner.adjective} victory" if winner else "A draw")


def view(battle: Battle, side: Side | None) -> View:
    known = {whose: unit for whose, unit in battle.generals.items() if whose is side}
    return View(side, evolve(battle, generals=known))


def riding(battle: Battle) -> list[Side]:
    """The sides whose general has chosen a tank, while the battle lasts."""
    if battle.phase is Phase.SET_UP:
        return [Side.AXIS] if battle.mover is Side.ALLIES else []
    return list(Side) if battle.phase else []


def sample_state(view: View, dice: Dice) -> Battle:
    drawn = {side: dice.pick(view.battle.army(side)).id for side in riding(view.battle)}
    return evolve(view.battle, generals=drawn | view.battle.generals)


def audit(battle: Battle, _notes: object) -> None:
    if any(unit != tank.id or not BOARD.holds(tank.at) for unit, tank in battle.units.items()):
        raise ValueError("a tank is out of place")
    if any(battle.units[battle.generals[side]].side is not side for side in riding(battle)):
        raise ValueError("a general is in an enemy tank")


RULESET: RuleSet[Scenario, Battle, View, NoNotes] = RuleSet(
    id="skirmish",
    title="Skirmish",
    rule_ids=["generals", "movement", "fire", "orders"],
    read_scenario=lambda data: vetted(data, Scenario, [(Scenario.faults, {"axis", "allies"})]),
    start=start,
    decision=decision,
    umpire=Umpire[Battle](rules=rules_in(rules), phase=lambda battle: battle.phase),
    resign=lambda battle, side: Step(evolve(battle, phase=None, beaten=side)),
    view=view,
    sample_state=sample_state,
    levels={STAFF_LEVEL: "Closes in, and takes its best shot."},
    advise=ai.advise,
    state_type=Battle,
    event_types=[rules.Moved, rules.Fired],
    audit=audit,
    presenter=PRESENTER,
    points=lambda view, side: view.battle.points(side),
)
