"""The stops between battles, in their order, and what can be chosen at each."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.order_rule import Ruling
from hc_tui.rulesets.high_command.rules.career import (
    aftermath,
    divisions,
    effects,
    enemy,
    events,
    operations,
    promotions,
    quartermaster,
    signals,
)
from hc_tui.rulesets.high_command.rules.career.engagement import Dispatch
from hc_tui.rulesets.high_command.rules.career.state import Career, Finish, Reply, Stop
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.sides import Side

REST = "rest"


def start(scenario: Scenario, side: Side, length: str, posting: int, teaches: bool) -> Career:
    war = scenario.career
    assert war
    hardship = sum(each.confidence for each in list(war.postings.values())[:posting])
    career = Career(
        scenario=scenario,
        side=side,
        length=length,
        posting=posting,
        teaches=teaches,
        stop=Stop.COMMAND,
        front=list(war.sectors).index(war.lengths[length].start),
        supply=war.rates.supply,
        confidence=max(1, war.lengths[length].confidence + hardship),
    )
    return evolve(career, confidence=min(career.confidence, career.most_confidence))


def choices(career: Career) -> list[str]:
    match career.stop:
        case Stop.COMMAND:
            return [key for key, command in career.war.commands.items() if command.side is career.side]
        case Stop.PROMOTION:
            return list(career.offered_traits)
        case Stop.SIGNAL:
            return list(career.war.signals[career.signal].answers)
        case Stop.OPERATION:
            return [each.place for each in career.operations] + [REST] * operations.may_rest(career)
    return []


def chosen(word: str, career: Career, dice: Dice) -> Ruling[Career]:
    """It must be one of the choices."""
    match career.stop:
        case Stop.COMMAND:
            career = appointed(word, career)
            return _next_stop(career, dice), (events.Appointed(career.side, career.appointment.name),)
        case Stop.PROMOTION:
            name, trait = career.division(career.promotions[0]).name, career.scenario.traits[word]
            return _next_stop(promoted(word, career), dice), (events.Promoted(career.side, name, word, trait.name),)
        case Stop.SIGNAL:
            return _answer(word, career, dice)
    if word == REST:
        return _next_stop(rested(career), dice), (events.CorpsRested(career.side),)
    operation = next(each for each in career.operations if each.place == word)
    career = quartermaster.stocked(operations.undertaken(operation, career), dice)
    mission, place = career.scenario.missions[operation.mission], career.scenario.places[word]
    return evolve(career, stop=Stop.PREPARATION), (events.OperationChosen(career.side, mission.name, place.name),)


def appointed(command: str, career: Career) -> Career:
    corps = tuple(divisions.raised(each, career) for each in career.war.commands[command].divisions)
    return effects.applied(career.war.commands[command].each_battle, "", evolve(career, command=command, corps=corps))


def promoted(trait: str, career: Career) -> Career:
    division, *others = career.promotions
    career = career.with_division(promotions.promoted(career.division(division), trait))
    return evolve(career, promotions=tuple(others), offered_traits=())


def rested(career: Career) -> Career:
    """The enemy has the same time in which to make up his divisions."""
    career = effects.applied(career.war.rates.rest, "", career)
    theirs = tuple(map(divisions.refilled, career.enemy))
    return evolve(career, enemy=theirs, operations=(), portents=evolve(career.portents, rested=True))


def after_battle(dispatch: Dispatch, career: Career, dice: Dice) -> Ruling[Career]:
    career = aftermath.after(dispatch, career, dice)
    if career.fate:
        return career, (events.CareerEnded(career.side, career.fate),)
    return _next_stop(career, dice), ()


def ended(fate: Finish, career: Career) -> Ruling[Career]:
    return evolve(career, stop=None, fate=fate), (events.CareerEnded(career.side, fate),)


def _answer(word: str, career: Career, dice: Dice) -> Ruling[Career]:
    signal = career.war.signals[career.signal]
    throw = signals.gamble(answer := signal.answers[word], career.signal)
    roll = throw.roll(dice, by=career.side) if throw else None
    division, passed = career.division(career.concerned).name, roll.passed if roll else None
    reply = Reply(battle=career.battle, signal=career.signal, answer=word, division=division, passed=passed)
    told = events.Answered(career.side, career.signal, signal.name, answer.label, roll)
    career = signals.answered(answer, passed, career)
    return _next_stop(evolve(career, signal="", concerned="", replies=(*career.replies, reply)), dice), (told,)


def _next_stop(career: Career, dice: Dice) -> Career:
    due = tuple(each for each in career.promotions if promotions.open_to(career.division(each), career))
    if due:
        traits = dice.deal(promotions.open_to(career.division(due[0]), career), promotions.CHOICES)
        return evolve(career, stop=Stop.PROMOTION, promotions=due, offered_traits=tuple(traits))
    career = evolve(career, promotions=())
    has_had_one = career.stop is Stop.OPERATION or any(reply.battle == career.battle for reply in career.replies)
    if career.diary and not has_had_one and (career := signals.drawn(career, dice)).signal:
        return evolve(career, stop=Stop.SIGNAL)
    career = enemy.mustered(career, dice)
    return evolve(career, stop=Stop.OPERATION, operations=operations.offered(career, dice))
