"""A whole game: one battle, or a campaign or a career that holds the battle in progress."""

from collections.abc import Collection, Hashable, Mapping
from operator import attrgetter
from typing import Any

from attrs import evolve, frozen

from hc_tui.engine.decisions import Decision, Outcome, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.measures import spelt
from hc_tui.engine.options import ON, settle
from hc_tui.engine.order_rule import Sequel, rules_in
from hc_tui.engine.umpire import Umpire
from hc_tui.rulesets.high_command.rules import sequence, victory
from hc_tui.rulesets.high_command.rules.battle import Battle, Ending, Phase, Result
from hc_tui.rulesets.high_command.rules.campaign import Campaign, CampaignRecord, after_battle, given_up, starting_front
from hc_tui.rulesets.high_command.rules.career import engagement, orders, stops
from hc_tui.rulesets.high_command.rules.career.outcome import outcome_of
from hc_tui.rulesets.high_command.rules.career.state import Career, Finish, Stop
from hc_tui.rulesets.high_command.rules.events import BattleBegan
from hc_tui.rulesets.high_command.rules.house_rules import LESSONS, SIDE, HouseRules, house_rules
from hc_tui.rulesets.high_command.rules.house_rules import options as offered_options
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Breakout, Goals, Objectives, Points
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.staging import Setting
from hc_tui.rulesets.high_command.rules.umpire import UMPIRE as BATTLE_UMPIRE
from hc_tui.sides import Side, leader

_UNITS = {Points: "point", Breakout: "base", Objectives: "", Goals: "mark"}


@frozen
class Game:
    battle: Battle
    campaign: Campaign | None = None
    career: Career | None = None
    last_battle: Battle | None = None
    """At a stop of a career, where `battle` is only an empty table."""

    @property
    def stop(self) -> Stop | None:
        return self.career.stop if self.career else None

    @property
    def battles_fought(self) -> int:
        return self.campaign.fought if self.campaign else len(self.career.diary) if self.career else 0


def start(scenario: Scenario, options: Mapping[str, str], dice: Dice) -> Step[Game]:
    house = house_rules(scenario, options)
    if scenario.career:
        chosen = settle(offered_options(scenario), options)
        side, posting, teaches = Side(chosen[SIDE.key]), int(chosen["posting"]), chosen[LESSONS.key] == ON
        career = stops.start(scenario, side, chosen["length"], posting, teaches)
        return Step(Game(engagement.table(career, house), career=career))
    if scenario.kind == "campaign":
        return _next_battle(Campaign(front=starting_front(scenario.theatres[0])), scenario, house, dice)
    attacker = house.attacker or (scenario.theatres[house.deck - 1].attacker if house.mission else None)
    setting = Setting(house.place, house.mission, attacker)
    battle, events = sequence.begin(scenario, house, setting, dice, theatre=house.deck - 1)
    return Step(Game(battle), events)


def resign(state: Game, side: Side) -> Step[Game]:
    battle, events = state.battle, tuple[Event, ...]()
    result = victory.outright(side.enemy, Ending.CONCEDED, battle)
    if not state.stop:
        battle, events = victory.finish(battle, result)
    if state.career:
        career, ending = stops.ended(Finish.RESIGNED if side is state.career.side else Finish.UNOPPOSED, state.career)
        return Step(evolve(state, battle=battle, career=career), events + ending)
    return Step(Game(battle, state.campaign and given_up(state.campaign, battle, result, side)), events)


def decision(state: Game) -> Decision | Outcome:
    battle, campaign, career = state.battle, state.campaign, state.career
    if career and career.fate:
        return outcome_of(career, career.fate, is_cut_short=bool(battle.house.turn_limit))
    if career and career.stop:
        return Decision(career.side, career.battle, 1, f"{career.side.adjective} {career.stop}")
    if campaign and campaign.over:
        is_war = len(battle.scenario.theatres) > 1
        text = war_verdict(campaign) if is_war else record_verdict(campaign.finished[0], bool(campaign.resigned))
        return Outcome(
            leader(campaign.margin), campaign.margin, campaign.turns, text, "campaign" if is_war else "place"
        )
    if battle.result:
        result, unit = battle.result, _UNITS[type(battle.plan.victory)]
        variant = battle.mission.name if battle.mission else ""
        return Outcome(result.winner, result.margin, battle.turn, battle_verdict(result), unit, variant)
    return Decision(
        battle.decider,
        state.battles_fought + 1,
        battle.turn,
        phase_name(battle),
        secret=battle.phase is Phase.CARDS,
        sealed=battle.phase is Phase.CARDS,
        reaction=battle.phase is Phase.DUG_IN_FIRE,
        routine=battle.phase is Phase.DUG_IN_FIRE,
    )


def phase_name(battle: Battle) -> str:
    nation = battle.set_up_step.nation if battle.phase is Phase.DEPLOYMENT else None
    return f"{nation.title() if nation else battle.decider.adjective} {battle.phase.label}"


def battle_verdict(result: Result) -> str:
    if result.winner is None:
        return "Draw"
    return f"{'Decisive ' if result.decisive else ''}{result.winner.adjective} victory"


def record_verdict(record: CampaignRecord, resigned: bool = False) -> str:
    if not (winner := leader(record.margin)):
        return "Draw"
    return f"{'' if resigned else 'Total ' if record.total else 'Narrow '}{winner.adjective} victory"


def war_verdict(campaign: Campaign) -> str:
    winner = leader(campaign.margin)
    winners = [leader(record.margin) for record in campaign.finished]
    fewer, more = sorted(winners.count(side) for side in Side)
    campaigns = spelt(more, "campaign")
    if winner is None:
        return f"The war is drawn, {campaigns} each" if more else "The war is drawn, as was every campaign"
    won = f"The {winner.noun} {'wins' if winner is Side.AXIS else 'win'} the war"
    if campaign.resigned:
        return f"{won}, by the enemy's resignation"
    drawn = f", with {spelt(winners.count(None))} drawn" if None in winners else ""
    return f"{won}, {campaigns} to {spelt(fewer)}{drawn}"


def _next_battle(campaign: Campaign, scenario: Scenario, house: HouseRules, dice: Dice) -> Step[Game]:
    place = scenario.theatres[campaign.theatre_number].track[campaign.front]
    setting = Setting(scenario.place_named(place) if house.real_ground else "")
    battle, events = sequence.begin(scenario, house, setting, dice, campaign.theatre_number, campaign.resting)
    return Step(Game(battle, campaign), (BattleBegan(len(campaign.battles) + 1, place), *events))


def _phase(state: Game) -> Hashable | None:
    return None if state.career and state.career.fate else state.stop or BATTLE_UMPIRE.phase(state.battle)


def _out_of_phase(state: Game, phases: Collection[Phase | Stop]) -> Refusal:
    if state.career and state.career.fate:
        return Refusal("The career is over.", Rule.CAREER)
    if state.stop:
        due = "send, spare or buy, and then end" if state.stop is Stop.PREPARATION else "choose"
        return Refusal(f"No battle is being fought. Here you {due}.", orders.PAGES[state.stop])
    if in_battle := [phase for phase in phases if isinstance(phase, Phase)]:
        return BATTLE_UMPIRE.out_of_phase(state.battle, in_battle)
    return Refusal("That is for preparing a battle of a career.", Rule.CAREER)


def _follow(
    before: Game, ruling: tuple[Any, tuple[Event, ...]], sequel: Sequel, dice: Dice
) -> tuple[Game, tuple[Event, ...]]:
    """In a campaign, the order that ends one battle also begins the next. In a career, it leads to a stop."""
    if before.stop:
        career, events = ruling
        step = _after_stop(before, career, dice)
    else:
        battle, events = BATTLE_UMPIRE.follow(before.battle, ruling, sequel, dice)
        if before.career:
            step = _in_career(battle, engagement.with_kills(before.career, battle, events), dice)
        else:
            step = _in_campaign(battle, before.campaign, dice)
    return step.state, events + step.events


def _after_stop(before: Game, career: Career, dice: Dice) -> Step[Game]:
    house = before.battle.house
    if career.stop or career.fate:
        return Step(Game(engagement.table(career, house), career=career, last_battle=before.last_battle))
    battle, events = engagement.begun(career, house, dice)
    assert battle.place
    return Step(Game(battle, career=career), (BattleBegan(career.battle, battle.place.name), *events))


def _in_career(battle: Battle, career: Career, dice: Dice) -> Step[Game]:
    if not battle.result:
        return Step(Game(battle, career=career))
    career, events = stops.after_battle(engagement.dispatch(career, battle), career, dice)
    if career.fate:
        return Step(Game(battle, career=career), events)
    return Step(Game(engagement.table(career, battle.house), career=career, last_battle=battle), events)


def _in_campaign(battle: Battle, campaign: Campaign | None, dice: Dice) -> Step[Game]:
    if not (battle.result and campaign):
        return Step(Game(battle, campaign))
    campaign, aftermath = after_battle(campaign, battle, battle.result)
    if campaign.over:
        return Step(Game(battle, campaign), aftermath)
    following = _next_battle(campaign, battle.scenario, battle.house, dice)
    return Step(following.state, aftermath + following.events)


UMPIRE = Umpire[Game](
    rules=(*BATTLE_UMPIRE.rules, *rules_in(orders)),
    phase=_phase,
    out_of_phase=_out_of_phase,
    subject=attrgetter("battle"),
    follow=_follow,
)
