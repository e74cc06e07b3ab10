import json

import pytest

from tests.games import give, new_game


def test_list_has_every_scenario_with_its_kind(run):
    listed = {each["id"]: each for each in json.loads(run("list --json")[1])}
    battles = {"beda-fomm", "halfaya-pass", "card-battle"}
    campaigns = {"italian-offensive", "tunisia", "desert-war", "third-british-offensive"}
    campaigns |= {f"{nth}-{side}-offensive" for nth in ("first", "second") for side in ("axis", "british")}
    for kind, names in (("battle", battles), ("campaign", campaigns)):
        assert {listed[f"high-command/{name}"]["kind"] for name in names} == {kind}
    assert listed["high-command/tunisia"] == {
        "id": "high-command/tunisia",
        "title": "Tunisia",
        "ruleset": "high-command",
        "kind": "campaign",
    }


def test_saves_lists_playing_finished_and_damaged_games(run, profile):
    new_game(profile, name="on")
    give(new_game(profile, name="over"), "concede")
    (profile.saves.path / "torn.hcsave").write_bytes(b"")
    listed = {each["name"]: each for each in json.loads(run("saves --json")[1])}
    assert {name: each["status"] for name, each in listed.items()} == {
        "on": "playing",
        "over": "finished",
        "torn": "damaged",
    }
    assert set(listed["on"]) == {"name", "path", "scenario", "turn", "status", "digest", "fault"}
    assert listed["on"]["scenario"] == "high-command/beda-fomm"


def test_simulate_plays_the_same_games_from_the_same_seeds_however_many_jobs(run):
    def games(jobs):
        status, out, _ = run(
            f"simulate beda-fomm --allies random --games 2 --seed 5 --option turn_limit=3 --jobs {jobs} --json"
        )
        assert status == 0
        return [game | {"slowest_turn_s": set(game["slowest_turn_s"])} for game in json.loads(out)["games"]]

    first, second = games(1)
    assert [first, second] == games(2)
    assert (first["seed"], second["seed"], first["slowest_turn_s"]) == (5, 6, {"axis", "allies"})
    assert (first["winner"], first["margin"], first["turns"]) == ("allies", -6, 3)
    assert first["digest"] != second["digest"]


def test_simulate_writes_each_event_with_its_kind_and_rule(run, tmp_path):
    run(f"simulate beda-fomm --seed 1 --option turn_limit=1 --events {tmp_path}/events.jsonl")
    events = [json.loads(line) for line in (tmp_path / "events.jsonl").read_text().splitlines()]
    assert (events[-1]["kind"], events[-1]["rule"]) == ("battle-ended", "breakout")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("play beda-fom", "'beda-fomm'"),
        ("play card-battle --option hnad=quick", "'hand'"),
        ("play card-battle --option deck=8", "1, 2, 3, 4, 5, 6 or 7"),
        ("play card-battle --option deck", "KEY=VALUE"),
        ("play card-battle --level vetran", "'veteran'"),
        ("play card-battle --side green", "axis"),
        (f"play card-battle --seed {2**128}", "2^128"),
        ("simulate beda-fomm --games 0", "--games"),
        ("simulat beda-fomm", "'simulate'"),
        ("odds tigre foot", "'tiger'"),
        ("resume nothing", "no saved game"),
    ],
)
def test_a_wrong_call_is_one_line_that_names_the_cause(run, profile, line, names):
    status, out, error = run(line)
    assert (status, out, len(error.splitlines())) == (2, "", 1)
    assert names in error
    assert not profile.saves.listings()


def test_resume_with_nothing_to_resume_says_so(run):
    status, _, error = run("resume")
    assert status == 1
    assert "no unfinished game" in error


def test_play_without_a_terminal_says_so_and_saves_nothing(run, profile):
    status, _, error = run("play beda-fomm")
    assert status == 1
    assert "terminal" in error
    assert not profile.saves.listings()
