"""Whose a career is, what it opens, and how it is ranked."""

import io
import shutil
import sqlite3
from contextlib import closing

import pytest
from attrs import evolve

import hc_tui
from hc_tui.catalog.setup import agree
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from hc_tui.player.profile import Profile
from hc_tui.player.records import RecordBook, ranked
from hc_tui.sides import Side
from hc_tui.storage.snapshot import SaveSnapshot
from hc_tui.text import front_desk
from tests.careers import finish_career, record_ending
from tests.games import give, new_game, shipped_scenario


@pytest.fixture
def career():
    return shipped_scenario("career")


@pytest.fixture
def guest(tmp_path):
    home = Home(tmp_path / "host").set_up()
    return lambda name: Guest(home, name, 100)


@pytest.fixture
def options_played(run, monkeypatch):
    """Those of the game that a command line begins."""

    def options_played(words):
        seats = []
        monkeypatch.setattr("hc_tui.cli.screens.open_game", lambda take, *_: seats.append(take(Profile.local())))
        assert not run(f"play {words}")[0]
        seats[0].close()
        return SaveSnapshot.read(seats[0].path).setup.options

    return options_played


def highest_posting(profile):
    loaded = shipped_scenario("career")
    [ladder] = (option for option in loaded.ruleset.options(loaded.scenario) if option.is_ladder)
    return int(profile.progress(loaded).open_values(ladder)[-1])


@pytest.mark.parametrize(
    ("seating", "options", "seated", "owner"),
    [
        (None, {}, "axis", "axis"),
        ("allies", {}, "allies", "allies"),
        ("allies", {"side": "Allies"}, "allies", "allies"),
        (None, {"side": "allies"}, "allies", "allies"),
        ("both", {"side": "allies"}, "both", "allies"),
    ],
)
def test_a_career_belongs_to_the_side_that_is_played(career, seating, options, seated, owner):
    setup = agree(career, seating, options=options)
    assert (setup.seating, setup.options["side"]) == (seated, owner)


def test_the_other_sides_career_is_refused_against_the_computer(run):
    status, _, errors = run("play career --side axis --option SIDE=allies --json")
    assert status
    assert "the side that you play, which is axis, not allies" in errors


def test_the_command_line_and_python_give_the_career_to_the_players_side(options_played):
    assert options_played("career --side allies")["side"] == "allies"
    with hc_tui.start_game("career", side="allies") as game:
        assert game.side == game.copy().side == "allies"
        assert game.orders("choose")
    with pytest.raises(BadInput, match="the side that you play"):
        hc_tui.start_game("career", side="allies", options={"side": "axis"})


@pytest.mark.slow
def test_each_win_opens_the_next_posting_for_either_side_and_length(profile):
    assert highest_posting(profile) == 1
    finish_career(profile, side="allies", length="full")
    assert not finish_career(profile, side="axis", posting=2).unranked
    finish_career(profile, posting=1)
    assert highest_posting(profile) == 3
    for posting in (3, 4, 5):
        assert not finish_career(profile, posting=posting).unranked
    assert highest_posting(profile) == 5


@pytest.mark.parametrize(
    ("terms", "why", "highest"),
    [
        ({"won": False}, "", 1),
        ({"posting": 2}, "the posting was not open", 1),
        ({"turn_limit": 1}, "its battles were cut short", 1),
        ({"level": "random", "seed": 7}, "the opponent is only for testing", 1),
        ({"side": "both"}, "two players", 1),
        ({"seed": 7}, "the seed was typed", 2),
    ],
)
def test_which_careers_are_ranked_and_which_open_a_posting(profile, terms, why, highest):
    assert (finish_career(profile, **terms).unranked, highest_posting(profile)) == (why, highest)


def test_a_posting_must_be_open_when_the_career_begins(profile):
    (early := new_game(profile, "career", seed=None, posting=2)).close()
    finish_career(profile)
    record_ending(profile, early.path)
    assert highest_posting(profile) == 2


def test_a_win_in_a_copy_of_a_career_that_was_lost_opens_nothing(profile):
    (seat := new_game(profile, "career", seed=None)).close()
    record_ending(profile, seat.path, won=False)
    record_ending(profile, shutil.copy(seat.path, seat.path.with_stem("copy")))
    assert (highest_posting(profile), [each.career.ending for each in profile.records()]) == (1, ["Held"])


def test_python_takes_any_posting_and_notes_whether_it_was_open(profile, tmp_path):
    def not_open(name):
        with hc_tui.start_game("career", options={"posting": 2}) as game:
            game.save(tmp_path / name)
        return SaveSnapshot.read(tmp_path / name).setup.not_open

    assert not_open("before.hcsave") == "posting"
    assert not profile.records_path.exists()
    finish_career(profile)
    assert not not_open("after.hcsave")


def test_an_ordinary_game_starts_without_the_records(profile, options_played):
    options_played("beda-fomm")
    assert not profile.records_path.exists()


def test_lessons_are_off_after_a_career_unless_they_are_asked_for(profile, options_played):
    give(seat := new_game(profile, "career", seed=None), "concede")
    seat.close()
    assert [(each.career.ending, each.career.battles) for each in profile.records()] == [("Resigned", 0)]
    assert options_played("career")["lessons"] == "on"
    finish_career(profile, won=False)
    assert options_played("career")["lessons"] == "off"
    assert options_played("career --option Lessons=yes")["lessons"] == "on"


def test_careers_rank_within_a_length_by_result_posting_level_and_victories(profile):
    won = finish_career(profile)

    def like(record, **changes):
        return evolve(record, career=evolve(won.career, **changes))

    order = [
        like(evolve(won, variant="Full", success=-1), length=12),
        like(evolve(won, difficulty=1), posting=2, victories=1),
        like(evolve(won, difficulty=3), victories=1),
        like(won, victories=4),
        won,
        like(evolve(won, success=-1), posting=5, victories=4),
        like(evolve(won, unranked="x"), posting=5),
    ]
    assert ranked(order[::-1]) == list(zip([1, 1, 2, 3, 4, 5, None], order, strict=True))


def test_records_from_before_careers_take_them(profile):
    give(new_game(profile, seed=None), "concede")
    [battle] = profile.records()
    with closing(sqlite3.connect(profile.records_path)) as database:
        database.executescript("DROP TABLE careers; DROP TABLE openings")
    assert profile.records() == [battle]
    finish_career(profile)
    assert highest_posting(profile) == 2


def test_a_damaged_career_is_named_and_stops_no_game(profile):
    finish_career(profile)
    with closing(sqlite3.connect(profile.records_path)) as database, database:
        database.execute("UPDATE careers SET side = 'neutral'")
    with pytest.raises(GameError, match="a career is damaged"):
        profile.records()
    assert new_game(profile, "career", posting=2).decision.side is Side.AXIS


def test_on_a_host_each_player_opens_their_own_postings_until_they_are_forgotten(guest, career):
    ann, bob = guest("ann"), guest("bob")
    finish_career(ann)
    assert (highest_posting(ann), highest_posting(bob), bob.progress(career).has_finished) == (2, 1, False)
    assert finish_career(bob, posting=2).unranked == "the posting was not open"
    RecordBook(ann.records_path).forget("ann")
    assert (highest_posting(ann), [each.careerist for each in ann.records()]) == (1, ["bob"])
    with closing(sqlite3.connect(ann.records_path)) as database:
        assert [len(database.execute(f"SELECT * FROM {t}").fetchall()) for t in ("careers", "openings")] == [1, 0]


def test_the_front_desk_lists_everyones_careers_and_begins_ones_own(guest, monkeypatch):
    ann, out = guest("ann"), io.StringIO()
    finish_career(ann, won=False, victories=1)
    finish_career(guest("bob"), side="allies")
    monkeypatch.setattr(front_desk, "play_in_text", lambda seat, *_: seat.close())
    front_desk.FrontDesk(ann, ann.lobby, io.BytesIO(b"careers\nplay career allies\n"), out).attend()
    assert [line for line in out.getvalue().splitlines() if "rank" in line] == [
        "Short, rank 1: bob, Allies, Tank corps, posting 1, veteran. Won, with 3 of 5 battles won.",
        "Short, rank 2: ann, Axis, Tank corps, posting 1, veteran. Held, with 1 of 5 battles won.",
    ]
    options = SaveSnapshot.read(ann.saves.named("career")).setup.options
    assert (options["side"], options["lessons"]) == ("allies", "off")
