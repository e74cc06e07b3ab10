"""Files from strangers, beyond the limits that docs/limits.md states. Each is read by a process short of memory."""

import os
import resource
import subprocess

import msgpack
import pytest
import tomlkit

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from tests.bench.scaling import write_big_battle
from tests.games import forge, new_game
from tests.terminal import GAME

BATTLE = index.find("beda-fomm").path.read_text(encoding="utf-8")
ROW = "." * 60 + "\n"
MEMORY, CPU_SECONDS = 400 << 20, 8


def check(path):
    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    done = subprocess.run([*GAME, "check", str(path)], capture_output=True, text=True, preexec_fn=confine)
    assert done.returncode == 1
    return done.stdout + done.stderr


SCENARIOS = {
    "limit is 256 KiB": BATTLE + "#" * 300_000,
    "nested too deeply": "a = " + "[" * 100_000,
    "limit is 12 levels": "a" + ".a" * 100_000 + " = 1",
    "line 200001": "\r" * 200_000 + "=",
    "never closed": 'a = """' + '\\"""' * 50_000,
    "too many digits": "rank = " + "9" * 100_000,
    "far too large": BATTLE.replace("rank = 10", "rank = " + "9" * 30),
    "limit is 200 by 250": BATTLE.replace(ROW, ROW * 300, 1),
    "limit is 20,000": BATTLE.replace(ROW, ROW * 200, 1).replace("[battle]", "[battle]\nwidth = 200"),
    "from 0 to 600": BATTLE.replace("italian-foot = 9", "italian-foot = 900000000"),
    "the limit is 600": BATTLE.replace("italian-foot = 9", "italian-foot = 400, foot = 400"),
    "from 0 to 999": BATTLE.replace("[battle]", "[battle]\nturns = 1000"),
    "from 0 to 24": BATTLE + "[units.foot]\nmove = 25",
    "limit of 30 times": "[borrow]\ntheatres = [" + '"tunisia",' * 20_000 + "]",
    "at least 100 faults": "".join(f"key{number} = 1\n" for number in range(20_000)),
    "limit is 60": BATTLE.replace("Combeforce", "x" * 61),
}


@pytest.mark.parametrize("says", SCENARIOS)
@pytest.mark.slow
def test_a_scenario_beyond_a_limit_is_refused(tmp_path, says):
    (path := tmp_path / "big.toml").write_text(SCENARIOS[says], encoding="utf-8")
    assert says in check(path)


@pytest.mark.slow
def test_the_most_cards_and_objectives_on_the_largest_map_are_checked_quickly(tmp_path):
    cards = [{"id": f"c{number}", "name": "C", "bases": {"foot": 1}} for number in range(35)]
    theatre = {"name": "T", "track": ["A", "B", "C"], "start": "B", "attacker": "axis", "axis": {"cards": cards}}
    objectives = [{"name": f"Well {y}", "area": f"190,{y} 195,{y}"} for y in range(12)]
    battle = {"map": ("." * 200 + "\n") * 100, "turns": 5}
    battle |= {"axis": {"edge": "west", "zone": "0,0 99,99"}, "allies": {"edge": "east", "zone": "180,0 199,99"}}
    battle["victory"] = {"rule": "objectives", "side": "axis", "objectives": objectives}
    theatres = [theatre | {"allies": {"cards": [cards[0] | {"id": "x"}]}}] * 30
    (path := tmp_path / "big.toml").write_text(tomlkit.dumps({"title": "T", "battle": battle, "theatres": theatres}))
    assert check(path).count("cannot be reached") == 12


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.toml")
    done = subprocess.run([*GAME, "check", str(path)], capture_output=True, text=True, timeout=60)
    assert "not a file" in done.stderr


BODIES = {
    "limit of 1,000,000 items": msgpack.packb([[[]] * 10_000] * 700),
    "garbled": b"\xdd\x00\x40\x00\x00" * 1000 + b"\xc0" * (5 << 20),
    "cut short or garbled": b"\x91" * 100_000,
    "limit of 8 MiB": msgpack.packb("x" * (9 << 20)),
}


@pytest.mark.parametrize("says", BODIES)
@pytest.mark.slow
def test_a_save_beyond_a_limit_is_refused_though_its_checksum_is_right(profile, says):
    (seat := new_game(profile)).close()
    forge(seat.path, BODIES[says])
    assert says in check(seat.path)


def test_a_huge_file_is_refused_unread(profile):
    (seat := new_game(profile)).close()
    os.truncate(seat.path, 4 << 30)
    assert "limit of 8 MiB" in check(seat.path)


def test_the_limits_admit_the_benchmark_s_battle_of_ten_times_the_size(tmp_path):
    assert load_scenario(str(write_big_battle(tmp_path))).scenario.title == "Ten tables"
