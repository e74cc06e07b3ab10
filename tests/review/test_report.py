import pytest

from hc_tui.engine.throws import Roll, Throw
from hc_tui.review.chart import chart
from hc_tui.review.dice_stats import dice_sheet, verdict
from hc_tui.review.report import as_text, report_sheet
from hc_tui.sides import Side
from tests.games import catch_up, new_game


def fought(seat):
    while not seat.seed:
        seat.delegate(whole_battle=True)
        catch_up(seat)
    return seat


def lines_of(sheet):
    return [line.split() for line in as_text([sheet]).splitlines()]


def test_a_campaign_lists_each_battle_with_the_score_that_it_ended_on(profile):
    seat = fought(new_game(profile, "tunisia", hand="quick", turn_limit=3, battle_limit=2))
    lines = lines_of(report_sheet(seat.history()))
    assert len(seat.view.campaign.battles) == 2
    for number, battle in enumerate(seat.view.campaign.battles, 1):
        expected = f"{number} {battle.place} {battle.turns} {battle.points['axis']} {battle.points['allies']}".split()
        assert any(line[: len(expected)] == expected for line in lines)


def test_a_breakout_turns_on_the_bases_that_exit_and_not_on_points(profile):
    text = as_text([report_sheet(fought(new_game(profile, level="random")).history())])
    assert ": Axis exited" in text.partition("Turning points")[2]
    assert "take the lead" not in text


def test_the_dice_page_counts_every_roll(profile):
    history = fought(new_game(profile, "halfaya-pass")).history()
    rolls = [roll for event in history.events(range(history.last + 1)) for roll in event.rolls]
    lines = lines_of(dice_sheet(history))
    for side in Side:
        scores = [roll.score for roll in rolls if roll.by is side]
        faces = [str(scores.count(face)) for face in range(1, 7)]
        assert [side.noun, *faces, str(len(scores)), f"{sum(scores) / len(scores):.2f}"] in lines


@pytest.mark.parametrize(
    ("passed", "rolled", "said"),
    [
        (3, 3, "too few to judge"),
        (52, 100, "about as expected"),
        (43, 100, "a little unlucky"),
        # A fair coin gives 61 heads or more in 1.76% of runs of 100.
        (61, 100, "lucky: 1 game in 56"),
        (5, 100, "unlucky: under 1 in 1000"),
    ],
)
def test_luck_is_said_plainly(passed, rolled, said):
    evens = Throw.needing(4, because="firing")
    assert verdict([Roll(Side.AXIS, 6 if n < passed else 1, evens) for n in range(rolled)]).text == said


def test_a_long_battles_chart_fits_and_ends_with_the_last_turn():
    rows = [row.text for row in chart({turn: {Side.AXIS: turn, Side.ALLIES: 3} for turn in range(1, 201)}, 76)]
    assert max(map(len, rows)) <= 76
    assert [rows[0][-1], rows[-3].split()[-1]] == ["x", "200"]
