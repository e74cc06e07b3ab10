"""Counting the cost of a battle: losses, honours, confidence, the front and the supply."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.rules.battle import Ending, Result
from hc_tui.rulesets.high_command.rules.career import divisions, effects, enemy, operations, promotions
from hc_tui.rulesets.high_command.rules.career.engagement import Dispatch
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Entry, Finish, Portents, Toll
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.war import Effect, Fixture, Rates
from hc_tui.sides import Side

STRAGGLES_IN = Throw.needing(3, because=Rule.CORPS)
"""For each base that is in the box when the battle ends."""
_GIVEN_UP = (Ending.BROKEN_OFF, Ending.CONCEDED)


def after(dispatch: Dispatch, career: Career, dice: Dice) -> Career:
    operation, result, going = career.operation, dispatch.result, operations.going(career)
    assert operation
    corps = [_after(each, career.side, dispatch, career, dice) for each in career.corps]
    theirs = [_after(each, career.side.enemy, dispatch, career, dice) for each in career.enemy]
    change = confidence_from(result, career.side, career.fixture, career.war.rates)
    entry = Entry(
        sector=career.front,
        place=operation.place,
        mission=operation.mission,
        attacks=operation.attacks,
        stakes=operation.stakes,
        reward=operation.reward,
        result=result,
        turns=dispatch.turns,
        tolls=tuple(toll for _, toll in corps if toll),
        enemy_lost=sum(toll.lost for _, toll in theirs if toll),
        short=sum(each.missing for each in going),
        rested=career.portents.rested,
        unspent=career.supply,
        unplayed=len(dispatch.staff_cards),
        confidence=max(0, min(career.confidence + change, career.most_confidence)),
    )
    best, front = _deserving(theirs, career), pushed(career, result.winner)
    career = evolve(
        career,
        corps=tuple(_honoured(each, entry, career) for each, _ in corps),
        enemy=tuple(enemy.promoted(each, career, dice) if each.id in best else each for each, _ in theirs),
        diary=(*career.diary, entry),
        confidence=entry.confidence,
        staff_cards=dispatch.staff_cards,
        fate=_fate(entry, career),
        portents=Portents(),
        operation=None,
        roster=(),
        offers=(),
        kills={},
    )
    if career.fate:
        return career
    return _carrying_on(entry, evolve(career, front=front, promotions=_deserving(corps, career)))


def confidence_from(result: Result, side: Side, fixture: Fixture, rates: Rates) -> int:
    if result.winner is side:
        return rates.victory + rates.bonus * result.decisive
    if result.winner is None:
        return 0
    return -cost_of_defeat(fixture, rates, result.ending in _GIVEN_UP)


def cost_of_defeat(fixture: Fixture, rates: Rates, is_given_up: bool = False) -> int:
    return rates.defeat + rates.set_piece * fixture.set_piece + rates.giving_up * is_given_up


def arrivals(career: Career) -> int:
    """The supply that comes after a battle, with the front where it now is."""
    return max(0, career.sector.supply[career.side] + sum(posting.supply for posting in career.hardships))


def pushed(career: Career, winner: Side | None) -> int:
    """Where a result of the battle in hand takes the front."""
    sectors = list(career.war.sectors.values())
    front = max(0, min(career.front + (winner.sign if winner else 0), len(sectors) - 1))
    following = career.fixtures[min(career.battle, len(career.fixtures) - 1)]
    return front if sectors[front].first <= following.month else career.front


def by_merit(entry: Entry) -> list[Toll]:
    return sorted(entry.tolls, key=_rank)


def _rank(toll: Toll) -> tuple[int, int]:
    return -toll.kills, toll.lost


def _deserving(force: list[tuple[Division, Toll | None]], career: Career) -> tuple[str, ...]:
    """The division that earns a trait, if any can."""
    able = (toll for each, toll in force if toll and not toll.rebuilt and promotions.open_to(each, career))
    return tuple(toll.division for toll in sorted(able, key=_rank)[:1])


def _rewarded(entry: Entry, career: Career) -> str:
    """The division that the reward goes to, if it is for one: the one that did best, of those that it suits."""
    effect = career.war.rewards[entry.reward].effect
    if not effects.concerns_a_division(effect):
        return ""
    fought = [career.division(toll.division) for toll in by_merit(entry)]
    return next((each.id for each in (*fought, *career.corps) if effects.suits(effect, each, career)), "")


def _after(
    division: Division, side: Side, dispatch: Dispatch, career: Career, dice: Dice
) -> tuple[Division, Toll | None]:
    """One that was left out is made up to strength."""
    if not (own := dispatch.returns.get(division.id)):
        return evolve(divisions.refilled(division), away=max(0, division.away - 1)), None
    is_saved, is_abandoned = dispatch.broken_off is side and not own.overrun, _has_conceded(side, dispatch.result)
    missing = [kind for kind in own.boxed if is_abandoned or not (is_saved or STRAGGLES_IN.roll(dice, side).passed)]
    worn = divisions.without(division, (*own.destroyed, *missing), career.scenario)
    lost = division.size - worn.size
    worn = evolve(worn, battles=worn.battles + 1, kills=worn.kills + own.kills, lost=worn.lost + lost)
    if own.overrun:
        worn = evolve(worn, traits=worn.traits[:-1], rebuilt=worn.rebuilt + 1)
    return worn, Toll(
        division=division.id,
        name=division.name,
        bases=division.size,
        kills=own.kills,
        lost=lost,
        saved=len(own.boxed) - len(missing),
        rebuilt=own.overrun,
    )


def _has_conceded(side: Side, result: Result) -> bool:
    return result.ending is Ending.CONCEDED and result.winner is side.enemy


def _honoured(division: Division, entry: Entry, career: Career) -> Division:
    """A victory is an honour for the division that did most, and a set piece for all that were there."""
    tolls = by_merit(entry)[: None if career.fixture.set_piece else 1]
    if entry.result.winner is not career.side or all(toll.division != division.id for toll in tolls):
        return division
    honour = f"{career.scenario.places[entry.place].name} {career.fixture.month[:4]}"
    return evolve(division, honours=tuple(dict.fromkeys((*division.honours, honour))))


def _fate(entry: Entry, career: Career) -> Finish | None:
    if not entry.confidence:
        return Finish.RELIEVED
    if career.battle == len(career.fixtures):
        return Finish.WON if entry.result.winner is career.side else Finish.HELD
    return None


def _carrying_on(entry: Entry, career: Career) -> Career:
    career = effects.applied(Effect(supply=arrivals(career)), "", career)
    career = effects.applied(career.appointment.each_battle, "", career)
    if entry.result.winner is not career.side:
        return career
    career = effects.applied(career.appointment.each_victory, "", career)
    if entry.reward:
        taker = _rewarded(entry, career)
        career = evolve(career, diary=(*career.diary[:-1], evolve(entry, rewarded=taker)))
        career = effects.applied(career.war.rewards[entry.reward].effect, taker, career)
    return career
