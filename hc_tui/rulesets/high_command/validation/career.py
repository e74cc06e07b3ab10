"""Whether a stored career is one that play could go on from."""

from collections import Counter
from collections.abc import Iterable

from hc_tui.engine.validation import Claims
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.career import divisions, effects, enemy, engagement, operations, promotions
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Entry, Operation, Stop, Ware
from hc_tui.sides import Side


def career_claims(career: Career, battle: Battle) -> Claims:
    war, scenario = career.war, career.scenario
    yield "the career", career.length in war.lengths and 1 <= career.posting <= len(war.postings)
    yield (
        "the career",
        len(career.diary) < len(career.fixtures) + bool(career.fate) and not (career.fate and career.stop),
    )
    yield "the front", 0 <= career.front < len(war.sectors)
    yield "the supply", 0 <= career.supply <= effects.MOST_SUPPLY
    yield "the confidence", (not career.fate) <= career.confidence <= career.most_confidence
    yield "the staff cards", scenario.staff_cards.keys() >= {*career.staff_cards}
    yield "the staff cards", len(career.staff_cards) <= effects.MOST_STAFF_CARDS
    yield "the aircraft", abs(career.portents.aircraft) <= effects.MOST_AIRCRAFT
    yield (
        "the traits",
        scenario.traits.keys() >= {*career.offered_traits, *career.portents.traits, *career.portents.enemy_traits},
    )
    if career.command:
        yield "the command", career.appointment.side is career.side and career.stop is not Stop.COMMAND
        yield "the corps", sum(not each.away for each in career.corps) >= effects.FEWEST_PRESENT
        yield (
            "the corps",
            len(career.corps) <= divisions.MOST_DIVISIONS and _are_sound(career.corps, career.side, career),
        )
    else:
        yield (
            "the command",
            career.stop in (Stop.COMMAND, None)
            and bool(career.stop or career.fate)
            and not (career.corps or career.diary),
        )
    yield "the enemy", _are_sound(career.enemy, career.side.enemy, career)
    yield "the war diary", all(_is_told(entry, career) for entry in career.diary)
    yield "the signals", all(reply.answer in war.signals[reply.signal].answers for reply in career.replies)
    yield (
        "the operations",
        all(_can_be_fought(each, career) for each in filter(None, (*career.operations, career.operation))),
    )
    if not career.fate:
        yield from _stop(career, battle)


def _stop(career: Career, battle: Battle) -> Claims:
    corps = {each.id for each in career.corps}
    yield "the promotions", corps >= {*career.promotions}
    yield "the promotions", (career.stop is Stop.PROMOTION) == bool(career.offered_traits) <= bool(career.promotions)
    if career.offered_traits:
        yield (
            "the promotions",
            {*career.offered_traits} <= {*promotions.open_to(career.division(career.promotions[0]), career)},
        )
    yield "the signal", (career.stop is Stop.SIGNAL) == bool(career.signal)
    yield "the signal", not career.signal or (career.signal in career.war.signals and career.concerned in corps)
    yield "the operations", (career.stop is Stop.OPERATION) == bool(career.operations)
    yield "the operation", (career.stop in (Stop.PREPARATION, None)) == bool(career.operation)
    if not career.operation:
        return
    yield "the roster", sorted(career.roster) == sorted(each.id for each in career.corps if not each.away)
    wares = {Ware.PURCHASE: {*career.war.purchases}, Ware.STAFF_CARD: {*career.scenario.staff_cards}}
    yield "the offers", all(each.id in wares[each.ware] and each.division in (*corps, "") for each in career.offers)
    if not career.stop:
        present = {each.id: career.side for each in operations.going(career)}
        present |= {each.id: career.side.enemy for each in career.operation.enemy}
        yield "the battle", present == {key: each.side for key, each in battle.formations.items()}
        yield "the battle", battle.setting == engagement.setting(career.operation, operations.going(career), career)
        yield "the battle", all(each.hq for each in battle.formations.values())
        yield "the battle", battle.result is None and bool(battle.mission and battle.place)
        yield "the battle", len(battle.staff_cards.get(career.side, ())) <= effects.MOST_STAFF_CARDS


def _are_sound(force: Iterable[Division], side: Side, career: Career) -> bool:
    ids = Counter(each.id for each in force)
    return all(
        ids[each.id] == 1 and career.war.divisions[each.id].side is side and _is_sound(each, career) for each in force
    )


def _is_sound(division: Division, career: Career) -> bool:
    units, full = career.scenario.units, division.establishment
    return (
        career.war.rates.might.keys() >= full.keys()
        and not any(units[kind].is_supply for kind in full)
        and min(full.values(), default=0) > 0
        and all(0 < count <= full[kind] for kind, count in division.bases.items())
        and [sum(count for kind, count in each.items() if units[kind].is_hq) for each in (division.bases, full)]
        == [1, 1]
        and divisions.CADRE <= division.size <= sum(full.values()) <= divisions.LARGEST
        and career.scenario.traits.keys() >= {*division.traits}
        and len(division.traits) <= divisions.MOST_TRAITS
        and min(division.away, division.battles, division.kills, division.lost, division.rebuilt) >= 0
    )


def _is_known(fight: Entry | Operation, career: Career) -> bool:
    is_placed = fight.place in career.scenario.places and fight.mission in career.war.rates.missions
    return is_placed and fight.reward in ("", *career.war.rewards)


def _is_told(entry: Entry, career: Career) -> bool:
    named = {toll.division for toll in entry.tolls} | {entry.rewarded} - {""}
    return (
        _is_known(entry, career)
        and 0 <= entry.sector < len(career.war.sectors)
        and bool(entry.tolls)
        and named <= {each.id for each in career.corps}
    )


def _can_be_fought(operation: Operation, career: Career) -> bool:
    return (
        _is_known(operation, career)
        and 0 < len(operation.enemy) <= enemy.MOST_IN_BATTLE
        and _are_sound(operation.enemy, career.side.enemy, career)
        and {each.id for each in operation.enemy} <= {each.id for each in career.enemy}
        and career.scenario.staff_cards.keys() >= {*operation.enemy_cards}
    )
