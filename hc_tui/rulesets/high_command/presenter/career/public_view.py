"""A career as programs get it. Every field is a promise, listed in docs/career.md."""

from hc_tui.engine.serialization import Plain
from hc_tui.rulesets.high_command.rules.career import enemy, operations, quartermaster, stops
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation


def public(career: Career) -> Plain:
    general, is_preparing = enemy.general(career), career.stop and career.operation
    going = [each.id for each in operations.going(career)] if career.operation else []
    offers = quartermaster.on_offer(career) if is_preparing else {}
    return {
        "side": career.side.value,
        "battle": career.battle,
        "battles": len(career.fixtures),
        "month": career.fixture.month,
        "set_piece": career.fixture.set_piece,
        "posting": career.posting,
        "command": career.command or None,
        "stop": career.stop and career.stop.value,
        "supply": career.supply,
        "confidence": career.confidence,
        "corps": [_division(each) | {"away": each.away, "going": each.id in going} for each in career.corps],
        "staff_cards": list(career.staff_cards),
        "general": {"name": general.name, "manner": general.manner.value},
        "choices": stops.choices(career),
        "promoted": next(iter(career.promotions), None) if career.offered_traits else None,
        "signal": career.signal or None,
        "operations": [_operation(each, career) for each in career.operations],
        "operation": career.operation and _operation(career.operation, career),
        "offers": [
            {"id": word, "price": quartermaster.purchase_of(each, career).price, "division": each.division or None}
            for word, each in offers.items()
        ],
        "results": [each.result.winner and each.result.winner.value for each in career.diary],
        "ending": career.fate and career.fate.value,
    }


def _division(division: Division) -> Plain:
    return {
        "id": division.id,
        "name": division.name,
        "bases": division.size,
        "establishment": division.size + division.missing,
        "kinds": dict(division.bases),
        "traits": list(division.traits),
        "honours": list(division.honours),
    }


def _operation(operation: Operation, career: Career) -> Plain:
    return {
        "place": operation.place,
        "mission": operation.mission,
        "attacks": operation.attacks,
        "stakes": operation.stakes,
        "divisions": operations.divisions_for(operations.role_in(operation, career)),
        "reward": operation.reward or None,
        "enemy": [_division(each) for each in operation.enemy],
    }
