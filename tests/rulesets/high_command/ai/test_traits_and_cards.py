"""The veteran uses its own traits and staff cards, and allows for the enemy's."""

import pytest

from hc_tui.geometry.grid import distance
from hc_tui.rulesets.high_command.ai.gunnery import best_shot
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.staff_cards import PlayCard
from hc_tui.sides import Side
from tests.rulesets.high_command.ai.veteran_table import advice, handed_over
from tests.rulesets.high_command.mission_table import goal, mission, on
from tests.rulesets.high_command.rules.trait_table import card, drilled, grounded, holding, trait
from tests.rulesets.high_command.umpire_table import box, play, table


def moving(axis, allies, **position):
    return grounded(table(axis, allies, phase="movement", **position))


def test_it_shoots_at_the_arm_that_its_trait_is_good_against():
    case = table(["artillery 10,5"], ["foot 14,4", "cruiser-tank 14,6"])
    assert best_shot(case.battle).target == "cruiser-tank"
    assert best_shot(drilled(case, trait(hit=3, against=["infantry"])).battle).target == "foot"


def test_it_shoots_at_the_base_that_has_no_better_save():
    case = table(["foot 10,5"], ["motorised 14,4", "motorised 14,6 in other"])
    for formation, target in (("allies", "motorised-2"), ("other", "motorised")):
        assert best_shot(drilled(case, trait(save=2), formation=formation).battle).target == target


def test_it_passes_over_the_closest_when_it_may():
    case = table(["foot 10,5"], ["foot 13,5 dug-in", "cruiser-tank 15,6"])
    assert best_shot(drilled(case, trait(knacks=["picks-targets"])).battle).target == "cruiser-tank"


def test_with_long_guns_it_fires_from_beyond_the_enemys_range():
    after = handed_over(drilled(moving(["german-tank 10,5"], ["foot 24,5 dug-in"]), trait(range=4, spot=4)))
    assert fire.targets(after.base("german-tank"), after.battle)
    assert distance(after.base("german-tank").at, after.base("foot").at) > after.base("foot").kind.range


def test_it_keeps_further_off_long_guns():
    case = moving(["german-tank 10,5", "german-tank 10,6", "german-tank 10,7"], ["foot 24,6"], mover="allies", turn=8)
    armed = drilled(case, trait(range=4, spot=4))
    assert handed_over(armed).base("foot").at.x > handed_over(case).base("foot").at.x


def test_a_division_that_cannot_move_is_still_led():
    case = moving(["hq 4,5", "foot 10,5"], ["hq 30,5", "cruiser-tank 20,5", "motorised 24,5"])
    halted = play(
        holding(case, card(upon="enemy", trait="halt"), lending=[trait("halt", move=-24)]), "play ruse allies"
    )
    after = handed_over(play(halted, "end"))
    assert after.at("cruiser-tank") == "20,5"
    assert after.battle.turn == 2


def line(kind, column, note="", rows=range(3, 11)):
    return [f"{kind} {column},{row} {note}" for row in rows]


OURS = ["hq 12,6", *line("motorised", 17), *line("german-tank", 15)]
THEIRS = ["hq 28,6", *line("motorised", 23), *line("cruiser-tank", 25)]
BOXED = line("german-tank", 0, "dispersed")


def locked():
    return moving(OURS, THEIRS, turn=7)


MOMENTS = {
    "bomber-wing": lambda: moving(OURS, THEIRS),
    "airfield-raid": lambda: moving(OURS, THEIRS).changed(aircraft={Side.AXIS: 0, Side.ALLIES: 2}),
    "stragglers": lambda: moving([*OURS, *BOXED], THEIRS, turn=7),
    "forced-march": lambda: on(mission([goal("exit", 12)]), OURS, ["foot 44,20"], turn=5),
    "flank-march": lambda: moving(OURS, ["hq 36,6", *line("cruiser-tank", 31)], turn=7),
    "false-orders": lambda: moving(OURS, ["hq 36,6", *line("cruiser-tank", 31), *line("cruiser-tank", 29)], turn=7),
    "wireless-intercept": lambda: moving(OURS, ["hq 28,6", *line("motorised", 23, "dug-in"), *THEIRS[9:]], turn=7),
}
"""For any other card, the moment is when the armies are locked together."""
SHIPPED = box("card-battle").scenario.staff_cards


def plays(case, card_id):
    return isinstance(advice(holding(case, SHIPPED[card_id]))[0], PlayCard)


@pytest.mark.parametrize("card_id", SHIPPED)
def test_it_plays_each_shipped_card_when_that_would_tell(card_id):
    assert plays(MOMENTS.get(card_id, locked)(), card_id)


@pytest.mark.parametrize("card_id", [key for key, each in SHIPPED.items() if not each.aircraft])
def test_it_keeps_one_while_the_armies_are_far_apart(card_id):
    axis, allies = ["hq 2,6", *line("motorised", 4)], ["hq 46,6", *line("motorised", 44)]
    assert not plays(moving(axis, allies), card_id)


def test_it_shells_the_division_that_has_most_to_lose():
    allies = [*line("foot", 23, "dug-in"), *line("cruiser-tank", 25, "in armour")]
    assert advice(holding(moving(OURS, allies, turn=7), card(upon="enemy", shells=6))) == (PlayCard("ruse", "armour"),)
