"""What the commands write never costs another file, and a full disk is named as the cause."""

import json
import resource
import subprocess
from pathlib import Path

import pytest

from hc_tui.catalog import index
from tests.games import new_game
from tests.terminal import GAME

SIMULATE = "simulate beda-fomm --axis random --allies random --option turn_limit=1"
EARLIER = '{"seed": 7, "kind": "turn-began", "rule": "sequence", "text": "Turn 1."}\n'
needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="This system has no /dev/full.")


def without_room(line):
    """No file can grow past 100 bytes, which fails as a full disk does."""

    def confine():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = [GAME[0], "-B", *GAME[1:], *line.split()]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=confine)


def seeds(text):
    return {json.loads(line)["seed"] for line in text.splitlines() if line.startswith("{")}


@pytest.fixture
def events(tmp_path):
    (folder := tmp_path / "out").mkdir()
    return folder / "events.jsonl"


def test_events_never_replace_a_save(run, profile):
    saved = (path := new_game(profile).path).read_bytes()
    status, out, error = run(f"{SIMULATE} --events {path}")
    assert (status, out, "is not a file of events" in error, path.read_bytes()) == (2, "", True, saved)


@pytest.mark.parametrize("text", ["Dear diary\n", "\nnotes\n", '{"seed": 1}\n', "[1]\n", "[" * 50_000], ids=range(5))
def test_events_never_replace_any_other_file(run, events, text):
    events.write_text(text)
    assert (run(f"{SIMULATE} --events {events}")[0], events.read_text()) == (2, text)


def test_events_replace_an_empty_file_and_then_their_own_through_a_link(run, events):
    events.touch(0o600)
    (link := events.with_name("link")).symlink_to(events)
    for seed in (1, 2):
        assert run(f"{SIMULATE} --seed {seed} --events {link}")[0] == 0
        assert seeds(events.read_text()) == {seed}
    assert (sorted(events.parent.iterdir()), events.stat().st_mode & 0o777) == ([events, link], 0o600)


def test_events_go_to_a_dash_or_a_device(run):
    assert seeds(run(f"{SIMULATE} --seed 1 --events -")[1]) == {1}
    assert run(f"{SIMULATE} --events /dev/null")[::2] == (0, "")


def test_events_share_a_redirected_standard_output_with_the_results(events):
    with events.open("w") as out:
        subprocess.run([*GAME, *f"{SIMULATE} --seed 1 --events /dev/stdout".split()], stdout=out, check=True)
    assert (seeds(events.read_text()), "Seed 1:" in events.read_text()) == ({1}, True)


def test_an_interrupted_run_keeps_the_earlier_events(run, events, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    events.write_text(EARLIER)
    monkeypatch.setattr("hc_tui.cli.common.print_lines", interrupt)
    assert run(f"{SIMULATE} --events {events}")[0] == 130
    assert (list(events.parent.iterdir()), events.read_text()) == ([events], EARLIER)


def test_a_full_disk_keeps_the_earlier_events(events):
    events.write_text(EARLIER)
    done = without_room(f"{SIMULATE} --events {events}")
    assert (done.returncode, done.stderr) == (1, f"hc-tui: Cannot write {events}: File too large.\n")
    assert (list(events.parent.iterdir()), events.read_text()) == ([events], EARLIER)


def test_a_full_disk_leaves_no_stub_in_the_way_of_a_new_scenario(run):
    done = without_room("new mine")
    assert (done.returncode, "Cannot write" in done.stderr, index.own()) == (1, True, [])
    assert run("new mine")[0] == 0


@needs_dev_full
@pytest.mark.parametrize(
    "line",
    [
        "report mine",
        "resume mine --text",
        f"{SIMULATE} --events -",
        *(pytest.param(line, marks=pytest.mark.slow) for line in ("list", "--help", "resume mine --json", SIMULATE)),
    ],
)
def test_output_to_a_full_disk_names_the_cause(profile, line):
    new_game(profile, name="mine").close()
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*GAME, *line.split()], input="", stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "hc-tui: Cannot write the output: No space left on device.\n")


@needs_dev_full
def test_events_to_a_full_device_name_it(run):
    assert run(f"{SIMULATE} --events /dev/full")[::2] == (
        1,
        "hc-tui: Cannot write /dev/full: No space left on device.\n",
    )
