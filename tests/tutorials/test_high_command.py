"""What High Command's tutorial says will happen does, and the first release's tutorial still teaches."""

from attrs import evolve

from hc_tui import rulesets
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.rulesets.high_command.rules import victory
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Ending, Phase
from hc_tui.rulesets.high_command.rules.events import Shot
from hc_tui.sides import Side
from tests.games import give, new_game
from tests.tutorials.pupil import lesson_at

FIRST_TURN = ("group pz-t3 12,5", "move rifles-m3 13,8", "end", "replace rifles-m1")


def shots_by(side, seat):
    return sum(isinstance(event, Shot) and event.firer.side is side for event in seat.log)


def test_the_rifles_start_with_two_bases_in_the_box_and_no_replacement_in_the_first_turn(profile):
    battle = new_game(profile, "tutorial").view.battle
    statuses = [battle.bases[f"rifles-m{number}"].status for number in (1, 2, 3)]
    assert statuses == [Status.DISPERSED, Status.DISPERSED, Status.ON_TABLE]
    assert battle.bases["rifles-hq"].is_dispersed_hq
    assert battle.phase is Phase.MOVEMENT


def test_the_last_base_is_shot_at_only_if_it_is_left_where_it_stands(profile):
    give(left := new_game(profile, "tutorial"), "end")
    give(saved := new_game(profile, "tutorial"), *FIRST_TURN)
    assert shots_by(Side.ALLIES, left) > 0
    assert shots_by(Side.ALLIES, saved) == 0
    assert len(saved.view.battle.division("rifles")) == 3


def test_stopping_in_between_is_warned_of_and_gives_him_the_first_shot(profile):
    give(seat := new_game(profile, "tutorial"), *FIRST_TURN, "group pz-t3 17,5")
    assert lesson_at(seat)[0] == "Outgunned"
    give(seat, "end")
    assert (shots_by(Side.AXIS, seat), shots_by(Side.ALLIES, seat)) == (0, 2)


def test_waiting_and_then_going_in_together_gives_ten_shots_before_he_has_had_one(profile):
    seat = new_game(profile, "tutorial")
    give(seat, *FIRST_TURN, "group pz-t3 15,5", "end", "replace rifles-m2", "group pz-t3 21,5")
    assert lesson_at(seat)[1].startswith("You have 10 shots to his 3")
    give(seat, "end")
    assert seat.decision.phase == "Axis fire"
    assert shots_by(Side.ALLIES, seat) == 0


def test_wiping_out_the_defenders_wins_nothing_until_the_dump_burns(profile):
    battle = new_game(profile, "tutorial").view.battle
    routed = battle.with_bases(*(evolve(base, status=Status.DESTROYED) for base in battle.troops(Side.ALLIES)))
    assert victory.sudden_end(routed) is None
    assert victory.verdict(routed).winner is Side.ALLIES
    burnt = victory.sudden_end(battle.with_bases(evolve(battle.bases["allies-s1"], status=Status.DESTROYED)))
    assert (burnt.winner, burnt.ending) == (Side.AXIS, Ending.ACHIEVED)


def test_the_first_releases_tutorial_teaches_as_it_did_across_a_save(profile):
    loaded = load_scenario(str(rulesets.folder("high-command") / "lent" / "tutorial.toml"))
    seat, taught = profile.new_game(loaded, agree(loaded, seed=1)), []
    for order in ("move kg-r1 11,5", "group kg-m1 11,4", "end", "group kg-m1 17,4", "end", "fire kg-a1 outpost-f1"):
        taught.append(lesson_at(seat)[0])
        give(seat, order)
        seat.close()
        seat = profile.resume(seat.path)
    assert taught == ["Moving", "Moving together", "Ending a phase", "Spotting", "Spotting", "Firing"]
    assert lesson_at(seat)[0] == "Saves"


def test_a_file_that_borrows_the_tutorials_battle_gets_the_one_that_it_was_written_for(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'title = "Mine"\nborrow.battle = "tutorial"\nbattle.victory.decisive = 8\n'
    )
    battle = load_scenario(str(path)).scenario.battle
    assert (battle.victory.decisive, [formation.id for formation in battle.axis.formations]) == (8, ["kg"])
