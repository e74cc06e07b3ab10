"""The search for shortest paths, over any map and any kind of cost."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Protocol, Self, TypeVar


class _Ordered(Protocol):
    def __lt__(self, other: Self, /) -> bool: ...


Place = TypeVar("Place", bound=Hashable)
Cost = TypeVar("Cost", bound=_Ordered)


def cheapest_first(
    starts: Iterable[tuple[Place, Cost]], onward: Callable[[Place, Cost], Iterable[tuple[Place, Cost]]]
) -> Iterator[tuple[Place, Cost]]:
    """Each place that can be reached, once, with its least cost: Dijkstra's search, carried only as far as it is read.

    `onward` gives the places one step further, each with its whole cost from the start, which must be greater.
    A cost may be a tuple, whose later parts break ties or carry the route. Places of equal cost come in sorted order.
    """
    best: dict[Place, Cost] = {}
    frontier: list[tuple[Cost, Place]] = []

    def offer(ways: Iterable[tuple[Place, Cost]]) -> None:
        for place, cost in ways:
            if place not in best or cost < best[place]:
                best[place] = cost
                heappush(frontier, (cost, place))

    offer(starts)
    while frontier:
        cost, place = heappop(frontier)
        if cost == best[place]:
            yield place, cost
            offer(onward(place, cost))
