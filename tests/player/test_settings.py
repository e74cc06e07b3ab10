import os

import pytest

from hc_tui.engine.errors import GameError
from hc_tui.player.settings import CHOICES, Settings, load_settings
from hc_tui.player.settings_writer import save_settings
from hc_tui.ui.bindings import Bindings

TEXT = """theme = "colour-blind"
distances = "centimetres"
confirmations = "off"

[keys]
undo = "Z"

[keys.orders]
fire = ["s", 5]
"""
MEANT = Settings(
    theme="colour-blind", metric=True, confirmations=False, keys={"undo": ("Z",), "orders.fire": ("s", "5")}
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_no_file_is_no_fault(path):
    assert load_settings(path) == (Settings(), [])


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        ("# R\N{LATIN SMALL LETTER E WITH ACUTE}glages\n" + TEXT).encode("cp1252"),
        TEXT.replace('theme = "colour-blind"', 'Theme = "Color Blind"').replace("[keys]", "[KEYS]").encode(),
        TEXT.replace('"off"', "false").replace("centimetres", "CM").encode(),
        TEXT.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    ],
    ids=range(11),
)
def test_a_file_reads_the_same_however_it_was_typed_or_saved(path, data):
    path.write_bytes(data)
    assert load_settings(path) == (MEANT, [])


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('theme = "pink"', "theme cannot be 'pink'. It is one of: automatic, sand"),
        ("animation = 3", "animation cannot be 3"),
        ('them = "night"', "Did you mean 'theme'?"),
        ("keys.undo = []", "needs a key"),
        ("keys.undo = true", "needs a key"),
        ('keys = "vi"', "[keys]"),
    ],
)
def test_a_bad_setting_is_named_and_costs_no_other(path, line, fault):
    path.write_text(f'distances = "cm"\n{line}\n')
    settings, faults = load_settings(path)
    assert settings == Settings(metric=True)
    assert len(faults) == 1
    assert fault in faults[0]


def test_what_is_saved_comes_back(path):
    keys = {"undo": ('"', "\\", "#", "\N{GRINNING FACE}"), "orders.fire": ("f2",)}
    settings = Settings(theme="night", pace=0, ask_reactions=True, ascii_borders=True, keys=keys)
    for _ in range(2):
        save_settings(path, settings)
    assert load_settings(path) == (settings, [])
    assert list(path.parent.iterdir()) == [path]


def test_a_linked_file_stays_linked(path):
    real = path.with_name("dotfile.toml")
    path.symlink_to(real)
    save_settings(path, MEANT)
    assert load_settings(real) == (MEANT, [])


def test_a_file_that_cannot_be_read_or_written_says_so(path):
    path.mkdir()
    assert "not a file" in load_settings(path)[1][0]
    with pytest.raises(GameError, match="Cannot save"):
        save_settings(path, MEANT)


@pytest.mark.parametrize("line", ['orders = "x"', 'undo.again = "x"\nUNDO = "z"', '"orders.fire" = "x"', '"" = "x"'])
def test_whatever_names_are_read_as_keys_are_written_so_that_they_read_back(path, line):
    path.write_text(f'theme = "night"\n[keys]\n{line}\n')
    settings, _ = load_settings(path)
    path.unlink()
    save_settings(path, settings)
    assert (settings.theme, load_settings(path)) == ("night", (settings, []))


@pytest.mark.parametrize("heading", ["[keys]", "[keys.orders]"])
def test_a_setting_under_a_heading_is_still_a_setting(path, heading):
    path.write_text(f'{heading}\nDistances = "cm"\nconfirmations = false\n')
    assert load_settings(path) == (Settings(metric=True, confirmations=False), [])


def test_a_line_added_to_a_saved_file_wins_and_the_clash_is_named(path):
    save_settings(path, Settings())
    path.write_text(path.read_text() + 'distances = "cm"\n')
    assert load_settings(path) == (Settings(metric=True), ["distances is set twice, and the later one is used."])


def test_no_key_has_the_name_of_a_setting():
    names = {name.removeprefix("orders.") for binding in Bindings({}).keys for name in binding.names}
    assert names.isdisjoint(choice.name for choice in CHOICES)


@pytest.mark.parametrize("text", ['theme = "night"\n', 'theme = "night"  # for the train\n'])
def test_a_full_disk_leaves_the_file_as_it_was_and_nothing_beside_it(path, text, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text(text)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GameError, match="No space left"):
        save_settings(path, MEANT)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], text)
