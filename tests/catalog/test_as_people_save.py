"""A scenario reads the same however an editor saved it, or is refused with the cause."""

import re
import subprocess
import sys
import unicodedata

import attrs
import pytest

from hc_tui.catalog import index
from hc_tui.catalog.files import read_typed
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.validation import Faulty
from hc_tui.rulesets.high_command.rules.terrain import drawn
from hc_tui.sides import Side
from hc_tui.simulate.simulation import simulate

CLEAN = index.find("halfaya-pass").path.read_text(encoding="utf-8").replace("11th Indian", "K\u0153nig, \u00e9lite")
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
    "Windows-1252": CLEAN.encode("cp1252"),
    "a comment in Shift JIS": "# \u7802\u6f20\u3001\n".encode("shift_jis")
    + CLEAN.encode("ascii", "backslashreplace").replace(b"\\x", b"\\u00"),
    "a comment that names another encoding": b"# coding: cp437\n" + CLEAN.encode(),
    "a comment in a code page": b"# \xe9t\xe9\n" + CLEAN.encode("cp1252"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n").encode(),
    "a joiner in a Latin word": CLEAN.replace("Halfaya", "Hal\u200dfaya").encode(),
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
    return load_scenario(str(path))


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
        (CLEAN.replace("\u00e9", "\ufffd").encode(), r"line 8\d, .*name: .*Save the file as UTF-8"),
        (redrawn(lambda row: row.rstrip(".") or ".").encode(), "set 'width' to fill out short rows"),
        (redrawn(lambda row: row.replace("....", "\t", 1)).encode(), r"The map has a '\\t' at"),
        (f"```toml\n{CLEAN}```".encode(), "backticks"),
    ],
    ids=["a letter already lost", "ragged", "tabs", "fenced"],
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, data, says):
    with pytest.raises(Faulty) as raised:
        read(tmp_path, data)
    assert re.search(says, "\n".join(map(str, raised.value.faults)))


@pytest.mark.parametrize("name", ["Jos\u00e9", "東京", "नमस्ते", "กำแพง", "می\u200cرود", "Ёж", "Łódź", "한국"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_in_any_script_is_read_unchanged(tmp_path, name, encoding):
    text = CLEAN.replace('title = "Halfaya Pass"', f'title = "{name}"')
    assert read(tmp_path, text.encode(encoding)).scenario.title == name


@pytest.mark.parametrize(
    ("opening", "closing", "says"),
    [
        ("\u2018\u2019\u2019", "\u2018\u2019\u2019", "curly"),
        ("\u201c\u201c\u201c", "\u201d\u201d\u201d", "curly"),
        ("\u2018", "\u2019", "curly"),
        ("'''", "\u2019\u2019\u2019", "curly"),
        ("\u2018\u2018\u2018", "'''", "curly"),
        ("", "", "not TOML"),
        ('"', '"', "not TOML"),
    ],
)
def test_wrong_quotes_round_a_map_are_named_on_their_line(tmp_path, opening, closing, says):
    before, rows, after = CLEAN.split("'''")
    with pytest.raises(Faulty) as raised:
        read(tmp_path, f"{before}{opening}{rows}{closing}{after}".encode())
    [fault] = raised.value.faults
    assert says in fault.text
    assert fault.line == (before + rows if opening == "'''" else before).count("\n") + 1


@pytest.mark.parametrize("name", ["Việt", "K\u0153nig, \u00e9lite", "\u0416"])
def test_one_foreign_word_never_makes_utf8_look_like_a_code_page(tmp_path, name):
    for entry in index.shipped():
        text = entry.path.read_text(encoding="utf-8").replace('title = "', f'title = "{name}', 1)
        (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        assert read_typed(path) == text


def test_a_shipped_scenario_does_not_wait_for_the_decoder():
    code = "import sys, hc_tui.catalog.loading as it; it.load_scenario('tunisia')"
    code += "; print('charset_normalizer' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
