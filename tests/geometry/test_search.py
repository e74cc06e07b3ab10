import random
from itertools import islice, product

import pytest

from hc_tui.geometry.search import cheapest_first


def along(roads):
    return lambda place, cost: [(to, cost + length) for to, length in roads.get(place, {}).items()]


def test_a_longer_way_round_wins_if_it_is_cheaper():
    roads = {"a": {"c": 5, "b": 1}, "b": {"c": 1, "a": 1}, "island": {"a": 1}}
    assert list(cheapest_first([("a", 0)], along(roads))) == [("a", 0), ("b", 1), ("c", 2)]


def test_each_start_has_its_own_cost_and_comes_once():
    starts = [("b", 9), ("a", 2), ("a", 0), ("a", 0)]
    assert list(cheapest_first(starts, along({"a": {"b": 3}}))) == [("a", 0), ("b", 3)]


def test_with_no_start_nothing_is_reached():
    assert list(cheapest_first([], along({"a": {"b": 1}}))) == []


def test_places_of_equal_cost_come_in_sorted_order():
    roads = {"a": {"d": 1, "b": 1, "c": 1}}
    assert [place for place, _ in cheapest_first([("a", 0)], along(roads))] == ["a", "b", "c", "d"]


def test_a_cost_can_carry_the_route_which_then_breaks_ties():
    roads = {"a": {"c": 1, "b": 2}, "b": {"d": 1}, "c": {"d": 2}}

    def onward(place, cost):
        far, route = cost
        return [(to, (far + length, route + to)) for to, length in roads.get(place, {}).items()]

    assert dict(cheapest_first([("a", (0, "a"))], onward))["d"] == (3, "abd")


def test_it_looks_no_further_than_it_is_read():
    asked = []

    def endless(place, cost):
        asked.append(place)
        return [(place + 1, cost + 2)]

    search = cheapest_first([(0, 0)], endless)
    assert (list(islice(search, 3)), asked) == ([(0, 0), (1, 2), (2, 4)], [0, 1])
    assert next(search) == (3, 6)


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_trying_every_road_again_and_again(seed):
    chance, places = random.Random(seed), range(12)
    roads = {place: {to: chance.randint(1, 9) for to in chance.sample(places, 3)} for place in places}
    least = {0: 0}
    for _, place in product(places, places):
        for to, length in roads[place].items() if place in least else ():
            least[to] = min(least.get(to, 999), least[place] + length)
    found = list(cheapest_first([(0, 0)], along(roads)))
    assert found == sorted(least.items(), key=lambda each: each[::-1])
