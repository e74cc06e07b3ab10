import subprocess
import sys


def run(line, typed=""):
    command = [sys.executable, "-X", "importtime", "-m", "hc_tui", *line.split()]
    return subprocess.run(command, input=typed, capture_output=True, text=True)


def test_a_game_is_begun_and_resumed_through_pipes_without_the_screens():
    begun, resumed = run("play beda-fomm --text", "end\n"), run("resume --text")
    assert (begun.returncode, resumed.returncode) == (0, 0)
    assert "Axis movement" in resumed.stdout
    assert "textual" not in begun.stderr
    assert "hc_tui.ui" not in begun.stderr


def test_without_a_terminal_the_screens_point_to_text_mode_and_do_not_load_it():
    failed = run("play beda-fomm")
    assert failed.returncode == 1
    assert "--text" in failed.stderr
    assert "hc_tui.text" not in failed.stderr


def test_both_modes_at_once_is_a_wrong_call():
    assert run("play beda-fomm --text --json").returncode == 2


def test_a_fault_under_keys_is_named(profile):
    profile.settings_path.parent.mkdir(parents=True, exist_ok=True)
    profile.settings_path.write_text('[keys]\nundoo = "z"\n')
    played = run("play beda-fomm --text")
    assert "no command 'undoo'" in played.stdout
    assert "textual" not in played.stderr
