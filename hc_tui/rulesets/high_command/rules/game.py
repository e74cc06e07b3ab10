"""A whole game: one battle, or a campaign that holds the battle in progress. And what each side may see of it."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from hc_tui.engine.decisions import Decision, Outcome, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Order
from hc_tui.rulesets.high_command.rules import sequence, umpire, victory
from hc_tui.rulesets.high_command.rules.battle import Battle, Ending, Phase, Result
from hc_tui.rulesets.high_command.rules.campaign import Campaign, after_battle, given_up, starting_front
from hc_tui.rulesets.high_command.rules.events import BattleBegan, CardChosen, Halted, Ordered
from hc_tui.rulesets.high_command.rules.house_rules import HouseRules, house_rules
from hc_tui.rulesets.high_command.rules.notes import Notes, Standing
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.sides import Side, leader

_PUBLIC = (
    *("scenario", "house", "table", "theatre_number", "resting", "formations", "bases", "aircraft"),
    *("minefields", "gaps", "trenches", "phase", "mover", "step", "turn"),
    *("acted", "engineers", "strikes", "result"),
)
"""The fields of a Battle that everyone sees. A new field stays hidden until it is listed here."""


@frozen
class Game:
    battle: Battle
    campaign: Campaign | None = None


@frozen
class View:
    """High Command hides only the other side's choice of cards, so the rules run on a view's battle as it is."""

    side: Side | None
    battle: Battle
    campaign: Campaign | None = None
    notes: Notes = field(factory=Notes)

    @property
    def battles_fought(self) -> int:
        return self.campaign.fought if self.campaign else 0

    @property
    def standing_orders(self) -> dict[str, Standing]:
        return self.notes.orders_in(self.battles_fought)

    @property
    def deciding(self) -> bool:
        return self.battle.result is None and self.side is self.battle.decider


def start(scenario: Scenario, options: Mapping[str, str], dice: Dice) -> Step[Game]:
    house = house_rules(scenario, options)
    if scenario.kind == "campaign":
        return _next_battle(Campaign(front=starting_front(scenario.theatres[0])), scenario, house, dice)
    battle, events = sequence.begin(scenario, house, dice, theatre=house.deck - 1)
    return Step(Game(battle), events)


def apply(state: Game, order: Order, dice: Dice) -> Step[Game]:
    battle, events = umpire.apply(state.battle, order, dice)
    if not (battle.result and state.campaign):
        return Step(Game(battle, state.campaign), events)
    campaign, aftermath = after_battle(state.campaign, battle, battle.result)
    if campaign.over:
        return Step(Game(battle, campaign), events + aftermath)
    following = _next_battle(campaign, battle.scenario, battle.house, dice)
    return Step(following.state, events + aftermath + following.events)


def resign(state: Game, side: Side) -> Step[Game]:
    result = victory.outright(side.enemy, Ending.CONCEDED, state.battle)
    battle, events = sequence.finish(state.battle, result)
    return Step(Game(battle, state.campaign and given_up(state.campaign, battle, result, side)), events)


def decision(state: Game | View) -> Decision | Outcome:
    battle, campaign = state.battle, state.campaign
    if campaign and campaign.over:
        return Outcome(leader(campaign.margin), campaign.margin, campaign.turns, campaign_verdict(campaign))
    if battle.result:
        return Outcome(battle.result.winner, battle.result.margin, battle.turn, battle_verdict(battle.result))
    number = campaign.fought + 1 if campaign else 1
    return Decision(
        battle.decider,
        number,
        battle.turn,
        phase_name(battle),
        secret=battle.phase is Phase.CARDS,
        sealed=battle.phase is Phase.CARDS,
        reaction=battle.phase is Phase.DUG_IN_FIRE,
        routine=battle.phase is Phase.DUG_IN_FIRE,
    )


def view(state: Game, side: Side | None) -> View:
    battle = state.battle
    own_cards = {whose: cards for whose, cards in battle.chosen.items() if whose is side}
    return View(side, Battle(**{name: getattr(battle, name) for name in _PUBLIC}, chosen=own_cards), state.campaign)


def annotated(view: View, notes: Notes) -> View:
    return evolve(view, notes=notes)


def seen(event: Event, side: Side | None) -> Event | None:
    if isinstance(event, Ordered | Halted) and event.side is not side:
        return None
    if isinstance(event, CardChosen) and event.side is not side:
        return evolve(event, name="")
    return event


def phase_name(battle: Battle) -> str:
    nation = battle.set_up_step.nation if battle.phase is Phase.DEPLOYMENT else None
    return f"{nation.title() if nation else battle.decider.adjective} {umpire.PHASE_NAMES[battle.phase]}"


def battle_verdict(result: Result) -> str:
    if result.winner is None:
        return "Draw"
    return f"{'Decisive ' if result.decisive else ''}{result.winner.adjective} victory"


def campaign_verdict(campaign: Campaign) -> str:
    winner = leader(campaign.margin)
    if winner is None:
        return "Draw"
    if len(campaign.finished) > 1 or campaign.resigned:
        return f"{winner.adjective} victory"
    return f"{'Total' if campaign.finished[0].total else 'Narrow'} {winner.adjective} victory"


def _next_battle(campaign: Campaign, scenario: Scenario, house: HouseRules, dice: Dice) -> Step[Game]:
    battle, events = sequence.begin(scenario, house, dice, campaign.theatre_number, campaign.resting)
    place = scenario.theatres[campaign.theatre_number].track[campaign.front]
    return Step(Game(battle, campaign), (BattleBegan(len(campaign.battles) + 1, place), *events))
