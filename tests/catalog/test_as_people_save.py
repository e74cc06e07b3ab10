"""A scenario reads the same however an editor saved it, or is refused with the cause."""

import re
import unicodedata

import attrs
import pytest

from hc_tui.catalog import shelf
from hc_tui.catalog.loading import open_box
from hc_tui.engine.faults import Faulty
from hc_tui.engine.sides import Side
from hc_tui.match.simulation import simulate
from hc_tui.rulesets.high_command.terrain import drawn

CLEAN = shelf.find("halfaya-pass").path.read_text(encoding="utf-8").replace("11th Indian", "K\u0153nig, \u00e9lite")
MAP = re.compile(r"(?<='''\n).*(?=''')", re.DOTALL)


def redrawn(change, text=CLEAN):
    return MAP.sub(lambda found: "".join(f"{change(row)}\n" for row in found[0].splitlines()), text)


def shouted(*words):
    return re.sub("|".join(words), lambda found: found[0].upper(), CLEAN)


SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "accents apart from their letters": unicodedata.normalize("NFD", CLEAN).encode(),
    "a comment in a code page": b"# \xe9t\xe9\n" + CLEAN.encode(),
    "spaces at the ends of lines": CLEAN.replace("\n", "  \n").encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
    "an indented map": redrawn(lambda row: f"    {row}").encode(),
    "blanks for desert": redrawn(lambda row: row.replace(".", " ")).encode(),
    "blanks for desert, trimmed": redrawn(lambda row: row.replace(".", " ").rstrip()).encode(),
    "short rows and a width": redrawn(lambda row: row.rstrip(".")).replace("turns =", "width = 60\nturns =").encode(),
    "capital ids": shouted('"11ind"', '"bach"', "motorised", "light-tank", "pz2_light", '"high-command"').encode(),
    "capital words": shouted('"west"', '"allies"', '"german"', '"objectives"', '"troops"').encode(),
    "capital keys": shouted(r"\[battle\.axis\]", "zone", "bases", "title").encode(),
    "full-width letters": CLEAN.replace('"west"', '"\uff57est"').replace('"bach"', '"\uff42ach"').encode(),
    "a soft hyphen": CLEAN.replace("Halfaya", "Hal\u00adfaya").encode(),
    "spaces in places": CLEAN.replace("0,0 23,17", "0, 0  23, 17").encode(),
}


def read(tmp_path, data, name="mine.toml"):
    (path := tmp_path / name).write_bytes(data)
    return open_box(str(path))


def meaning(box):
    plan = box.scenario.battle
    return attrs.asdict(attrs.evolve(box.scenario, battle=attrs.evolve(plan, map=drawn(plan).rows, width=0)))


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_the_same_as_a_clean_file(tmp_path, how):
    assert meaning(read(tmp_path, SAVED[how])) == meaning(read(tmp_path, CLEAN.encode()))


def test_it_plays_the_same_game_under_any_name(tmp_path):
    boxes = read(tmp_path, CLEAN.encode()), read(tmp_path, SAVED["capital ids"], "Other.TOML")
    games = [simulate(box, {"turn_limit": "2"}, dict.fromkeys(Side, "veteran"), 1, False) for box in boxes]
    assert games[0].digest == games[1].digest


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (CLEAN.encode("cp1252"), r"line 8\d, .*name: .*Save the file as UTF-8"),
        (redrawn(lambda row: row.rstrip(".") or ".").encode(), "set 'width' to fill out short rows"),
        (redrawn(lambda row: row.replace("....", "\t", 1)).encode(), r"The map has a '\\t' at"),
        (f"```toml\n{CLEAN}```".encode(), "backticks"),
    ],
    ids=["code page", "ragged", "tabs", "fenced"],
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, data, says):
    with pytest.raises(Faulty) as raised:
        read(tmp_path, data)
    assert re.search(says, "\n".join(map(str, raised.value.faults)))
