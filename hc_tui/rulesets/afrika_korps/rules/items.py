"""Counts of men and equipment, by the id of each kind. None is ever changed in place, or holds a nought."""

from collections.abc import Callable, Iterable, Mapping

from hc_tui.rulesets.afrika_korps.rules.kinds import MAN, MAN_POINTS, MAN_TONS, MODEL, Kind

Items = dict[str, int]


def added(*lots: Mapping[str, int]) -> Items:
    total: Items = {}
    for lot in lots:
        for item, number in lot.items():
            total[item] = total.get(item, 0) + number
    return {item: total[item] for item in sorted(total) if total[item]}


def less(lot: Mapping[str, int], taken: Mapping[str, int]) -> Items:
    """Never below nothing."""
    return {item: left for item, number in lot.items() if (left := number - taken.get(item, 0)) > 0}


def common(lot: Mapping[str, int], other: Mapping[str, int]) -> Items:
    return less(lot, less(lot, other))


def scaled(lot: Mapping[str, int], times: int, over: int = 1) -> Items:
    """Rounded down."""
    return added({item: number * times // over for item, number in lot.items()})


def points_of(lot: Mapping[str, int], kinds: Mapping[str, Kind]) -> int:
    return sum(number * (MAN_POINTS if item == MAN else kinds[item].points) for item, number in lot.items())


def tons_of(lot: Mapping[str, int], kinds: Mapping[str, Kind]) -> int:
    return sum(number * (MAN_TONS if item == MAN else kinds[item].tons) for item, number in lot.items())


def as_much_as(lot: Mapping[str, int], budget: int, measure: Callable[[Items], int]) -> Items:
    """All of it, or an even share of each item that comes within the budget."""
    whole = measure(dict(lot))
    return dict(lot) if whole <= budget else scaled(lot, budget, whole)


def of_stands(stands: Iterable[tuple[Kind, int]]) -> Items:
    """The real men and equipment that stands, each with so many figures, are models of."""
    return added(*({MAN: men * MODEL, kind.id: MODEL if kind.points else 0} for kind, men in stands))
