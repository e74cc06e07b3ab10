"""A spoilt scenario is refused with a message, or else can be played."""

import tomllib
from copy import deepcopy
from random import Random

import pytest
import tomlkit

from hc_tui import rulesets
from hc_tui.catalog import index
from hc_tui.catalog.files import read_tables
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.cli.check import scenario_lines
from hc_tui.engine.errors import BadInput
from tests.mutation.mutating import is_inert, mutate, mutated_bytes, play_on, seeds
from tests.rulesets.high_command.rules.career.career_table import SMALL

TEXTS = [index.find(name).path.read_text("utf-8") for name in ("beda-fomm", "halfaya-pass", "tutorial", "tunisia")]
TEXTS += [
    index.find(name).path.read_text("utf-8")
    for name in (
        "sidi-rezegh",
        "random-battle",
        "aberdeen",
        "desert-leader/beda-fomm",
        "night-assault",
        "france-fights-on",
    )
]
TEXTS += [(rulesets.folder(each) / "template.toml").read_text("utf-8") for each in rulesets.IDS]
DONORS = [tomllib.loads(text) for text in TEXTS]
TABLES = ("units", "stands", "weapons", "formations", "establishments", "lifelines", "mediterranean")
UNITS = {each: {key: table for key, table in read_tables(each).items() if key in TABLES} for each in rulesets.IDS}


def spoilt(chance):
    text = chance.choice(TEXTS)
    if chance.random() < 0.15:
        return mutated_bytes(text.encode(), chance)
    data = tomllib.loads(text)
    if "borrow" in data:
        data["battle"] = tomllib.loads(index.find(data.pop("borrow")["battle"]).path.read_text("utf-8"))["battle"]
        data["options"] = {"hand": "quick", "turn_limit": 1}
    if chance.random() < 0.3:
        key, rows = chance.choice(list(UNITS[data.get("ruleset", rulesets.DEFAULT)].items()))
        data[key] = {name: deepcopy(rows[name]) for name in chance.sample(sorted(rows), min(3, len(rows)))}
    for _ in range(chance.choice((1, 1, 2, 4))):
        mutate(data, chance, DONORS)
    return tomlkit.dumps(data).encode()


@pytest.mark.parametrize("seed", seeds(1, 12, 300))
def test_it_is_refused_in_plain_words_or_plays(seed, profile, tmp_path):
    try_files(spoilt, seed, profile, tmp_path)


@pytest.mark.parametrize("seed", seeds(0, 4, 150))
def test_so_is_a_career(seed, profile, tmp_path):
    try_files(spoilt_career, seed, profile, tmp_path)


def spoilt_career(chance):
    data = tomllib.loads(SMALL.read_text("utf-8")) | {"options": {"turn_limit": 1}}
    for _ in range(chance.choice((1, 1, 2, 4))):
        mutate(chance.choice([data, data["career"], data["career"]]), chance)
    return tomlkit.dumps(data).encode()


def try_files(spoil, seed, profile, folder):
    chance, path = Random(seed), folder / "spoilt.toml"
    for _ in range(8):
        path.write_bytes(spoil(chance))
        try:
            loaded = load_scenario(str(path))
        except BadInput as error:
            shown = [str(error), *map(str, getattr(error, "faults", ()))]
        else:
            side = loaded.scenario.only_side or chance.choice(("axis", "allies", "both"))
            seat = profile.new_game(loaded, agree(loaded, side, chance.choice(("veteran", "recruit")), seed=seed))
            shown = [*scenario_lines(loaded), *play_on(seat, chance, 8)]
            seat.close()
            profile.resume(seat.path).close()
        assert is_inert(shown)
