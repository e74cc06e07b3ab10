"""How far the front moves to and fro in the Afrika Korps campaign, between veterans."""

from statistics import median

from hc_tui.engine.decisions import Decision
from hc_tui.match.play import Play
from hc_tui.sides import Side
from hc_tui.simulate.parallel import in_parallel
from tests.games import shipped_scenario

SEEDS = range(200_000, 200_020)
SWING = 10
"""Hexes, which is a hundred miles."""


def middle(army):
    """The column that has half of the factors on either side."""
    return median(unit.at.x for unit in army for _ in range(unit.attack))


def swings(seed):
    """The times that the front, midway between the armies, has gone a long way against its last such move."""
    play, turn, columns = Play.opening(shipped_scenario("afrika-korps/campaign"), {}, seed), 0, []
    while isinstance(play.decision, Decision):
        campaign = play.position.state.campaign
        if campaign.turn != turn and all(campaign.armies.values()):
            turn = campaign.turn
            columns.append(sum(middle(campaign.armies[side]) for side in Side) / 2)
        play.advise("veteran")
    count, eastward, furthest = 0, True, columns[0]
    for column in columns:
        if (column > furthest) == eastward:
            furthest = column
        elif abs(column - furthest) >= SWING:
            count, eastward, furthest = count + 1, not eastward, column
    return count


if __name__ == "__main__":
    counts = sorted(in_parallel(swings, SEEDS, None))
    print(f"Reversals of {SWING} hexes or more in each campaign: {counts}")
