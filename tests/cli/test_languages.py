"""Names and folders in any language, through the real program in each kind of locale."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from rich.cells import cell_len

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.engine.text import hyphenated, is_file_name
from hc_tui.review.dice_stats import dice_sheet
from hc_tui.review.report import WIDTH, as_text, report_sheet
from tests.games import catch_up

NAMES = ["josé", "東京の戦い", "नमस्ते", "กำแพง", "می\u200cرود", "र्\u200dया", "エル・アラメイン"]
UTF8, C = {"LC_ALL": "C.UTF-8"}, {"LC_ALL": "C"}
BARE_C = C | {"PYTHONUTF8": "0"}


def shell(line, locale, **environment):
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("LC_", "LANG", "PYTHONUTF8"))}
    line = line.replace("hc-tui ", f"{shlex.quote(sys.executable)} -m hc_tui ", 1)
    done = subprocess.run(line, shell=True, input=b"", capture_output=True, env=kept | locale | environment)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.parametrize("name", NAMES)
def test_a_new_scenario_keeps_its_name(run, name):
    assert run(f"new {name}")[0] == 0
    assert [path.name for path in index.user_folder().iterdir()] == [f"{name}.toml"]
    listed = json.loads(run("list --json")[1])[-1]
    assert (listed["id"], listed["title"].lower()) == (f"user/{name}", name)
    assert run(f"check {name}")[1].lower().startswith(name)


@pytest.mark.parametrize(
    "name", ["", "a/b", "a\\b", ".a", "-a", "a\n", "a\u202e", "a*", "\u0301a", "a\udce9", "a" * 41]
)
def test_what_is_no_name_for_a_file(name):
    assert not is_file_name(name, 40)


def test_words_are_hyphenated_whole():
    assert hyphenated(" नमस्ते, กำแพง/می\u200cرود a_b.") == "नमस्ते-กำแพง-می\u200cرود-a_b"


def test_a_list_is_aligned_in_columns_and_not_in_characters(run):
    run("new 東京")
    run("new cafe\u0331")
    lines = {line.split()[0]: line for line in run("list")[1].splitlines()}
    column = lines["high-command/beda-fomm"].index("battle")
    assert lines["user/東京"].index("battle") == column - 2
    assert lines["user/cafe\u0331"].index("battle") == column + 1


def test_a_report_keeps_wide_names_and_its_columns(profile, tmp_path):
    text = index.find("beda-fomm").path.read_text(encoding="utf-8")
    name = "東京の戦い" * 8
    text = text.replace("Combeforce", "第七機甲師団").replace('title = "Beda Fomm"', f'title = "{name}"')
    (path := tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    seat = profile.new_game(box := load_scenario(str(path)), agree(box, options={"turn_limit": "2"}, seed=1))
    seat.delegate(whole_battle=True)
    catch_up(seat)
    lines = as_text([report_sheet(seat.history()), dice_sheet(seat.history())]).splitlines()
    [command] = [line for line in lines if "hc-tui play" in line]
    assert f"'{name}.toml'" in command
    assert max(cell_len(line) for line in lines if line != command) <= WIDTH
    assert name in "".join(lines[:3])
    heading = next(line for line in lines if line.startswith("Allies" + " " * 20))
    assert len(next(line for line in lines if line.startswith("  第七機甲師団"))) == len(heading) - 6


@pytest.mark.parametrize("locale", [UTF8, C, pytest.param(BARE_C, marks=pytest.mark.slow)], ids=["utf8", "c", "bare c"])
@pytest.mark.slow
def test_the_commands_that_are_printed_run(run, tmp_path, locale):
    name, saves = "नमस्ते-東京", tmp_path / "José d'Été" / "می\u200cرود\u3000100%"
    run(f"new {name}")
    played = shell(f"hc-tui play {index.user_folder() / name}.toml --text --save a", locale, HC_TUI_SAVES=str(saves))
    command = played.splitlines()[-1].partition("run: ")[2]
    assert "Type 'help'" in shell(command, locale)
    report = shell(f"hc-tui report {shlex.quote(str(saves / 'a.hcsave'))}", locale)
    if locale is UTF8:
        assert shlex.split(command)[-1] == str(saves / "a.hcsave")
        assert name.replace("-", " ") in played
        assert name.replace("-", " ") in report
    else:
        assert (played + report).isascii()
    if locale is not BARE_C:
        again = re.search(r"hc-tui play (.*\n(?:    .*\n)*)", report)[1].strip()
        assert "Type 'help'" in shell(f"cd {index.user_folder()} && hc-tui play {again} --text", locale)


@pytest.mark.parametrize(
    ("locale", "is_utf8"),
    [(UTF8, True), ({"LC_CTYPE": "C.UTF-8"}, True), (C, False), ({"LANG": "C"}, False), ({}, False), (BARE_C, False)],
)
def test_the_locale_is_told_whatever_python_makes_of_it(locale, is_utf8):
    code = "from hc_tui.console import locale_is_utf8; print(locale_is_utf8())"
    assert shell(shlex.join([sys.executable, "-c", code]), locale) == f"{is_utf8}\n"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_save_and_a_commander_keep_their_names(run, profile, name):
    run(f"new {name}")
    box = load_scenario(name)
    assert profile.new_game(box, agree(box)).name == name.replace("・", "-")
    assert profile.new_game(box, agree(box, commander=name), f"{name} 2").name == f"{name} 2"
    assert f"{name} led the" in shell(f"hc-tui report '{name} 2'", UTF8)
