import random
import subprocess
import sys

import pytest
from attrs import evolve

from hc_tui.engine.errors import GameError
from hc_tui.player.settings import Settings, load_settings
from hc_tui.player.settings_writer import save_settings

TYPED = """# Réglages
Theme   = "sand"  # for the train
animaton = 3

[KEYS]  # mine
  Undo = ["z"] # as in vi
log = 'Ctrl-U'
Distances = "in"

[keys.orders]
fire = []
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def change(path, keys=(), **values):
    was, _ = load_settings(path)
    keys = {name: held for name, held in (was.keys | dict(keys)).items() if held}
    save_settings(path, now := evolve(was, keys=keys, **values), was)
    return now


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ({}, "", ""),
        ({"theme": "night"}, '"sand"', '"night"'),
        ({"metric": True}, '"in"', '"centimetres"'),
        ({"pace": 0}, "animaton = 3\n", 'animaton = 3\nanimation = "off"\n'),
        ({"keys": {"undo": ("y", "f2")}}, '["z"]', '["y", "f2"]'),
        ({"keys": {"undo": None}}, 'Undo = ["z"] ', ""),
        ({"keys": {"log": None}}, "log = 'Ctrl-U'\n", ""),
        ({"keys": {"help": ("f1",)}}, '"in"\n', '"in"\nhelp = ["f1"]\n'),
        ({"keys": {"orders.fire": ("f2",)}}, "[]", '["f2"]'),
    ],
)
def test_a_change_touches_only_its_own_line(path, ending, changes, old, new):
    path.write_text(TYPED, encoding="utf-8", newline=ending)
    change(path, **changes)
    assert path.read_bytes() == TYPED.replace(old, new).replace("\n", ending).encode()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_in_another_encoding_keeps_its_text(path, encoding):
    path.write_text(TYPED, encoding=encoding, newline="\r\n")
    change(path, theme="night")
    assert path.read_bytes() == TYPED.replace("sand", "night").replace("\n", "\r\n").encode()


def test_a_line_typed_while_the_game_is_running_stays(path):
    path.write_text('distances = "cm"\n')
    save_settings(path, Settings(theme="night"), was=Settings())
    assert load_settings(path) == (Settings(theme="night", metric=True), [])


def test_a_setting_given_twice_is_changed_in_both_places(path):
    path.write_text('theme = "sand"\n[keys]\ntheme = "paper"\n')
    assert (change(path, theme="night"), []) == load_settings(path)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("# mine\ntheme = night\n", "line 2"),
        ('keys = "vi"\n', "must be a heading"),
        ('keys = {orders.fire = "f", orders.move = "m"}\n', "are under"),
    ],
)
def test_a_file_that_cannot_take_the_change_is_left_alone(path, text, why):
    path.write_text(text)
    with pytest.raises(GameError, match=why):
        change(path, theme="paper", keys={"undo": ("z",), "orders.fire": None})
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], text)


LAYOUTS = [
    "",
    "# 1",
    'theme = "sand" # 1',
    'keys.undo = "z" # 1\ntheme = "sand" # 2\nkeys.log = "y" # 3\nkeys.orders.fire = "f" # 4',
    'keys.undo = "z" # 1',
    'keys.orders.fire = "f" # 1\n',
    'keys = {undo = "z", log = "y"} # 1\n',
    'keys = {undo = "z", orders = {fire = "f"}} # 1\n',
    '[keys] # 1\norders.fire = "f" # 2\nundo = "z" # 3',
    '[keys] # 1\norders = {fire = "f"} # 2\n',
    '# 1\n[keys.orders] # 2\nfire = "f" # 3',
    '[keys.orders] # 1\nfire = "f" # 2\n[other] # 3\n[keys] # 4\nundo = "z" # 5\n',
    '[Keys] # 1\nundo = "z" # 2\n[keys] # 3\nUNDO = "y" # 4\n[KEYS.Orders] # 5',
    '[keys]\n"orders.fire" = "f" # 1\n[[rows]] # 2\n',
    '[keys]\nundo = [\n  "z",\n  "y",\n] # 1\n',
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_however_the_file_is_laid_out_changes_read_back_and_comments_stay(path, text):
    chance = random.Random(text)
    for _ in range(10):
        path.write_text(text)
        for _ in range(4):
            names = chance.sample(["undo", "log", "orders.fire", "orders.move"], 2)
            keys = {name: chance.choice([None, ("a",), ('"', "\\")]) for name in names}
            assert change(path, keys, theme=chance.choice(["automatic", "night"])) == load_settings(path)[0]
        assert all(f"# {number + 1}" in path.read_text() for number in range(text.count("#")))


def test_the_screens_do_not_wait_for_the_writer():
    code = "import sys, hc_tui.ui.app, hc_tui.ui.screens.settings; print('tomlkit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
