import io
import re

import pytest

from hc_tui.cli.common import key_faults
from hc_tui.engine.text import keyed
from hc_tui.geometry.grid import Cell
from hc_tui.text.launch import play_in_text
from hc_tui.text.wording import place_lines, plain
from tests.games import a_move, new_game, staff_until, words
from tests.text.talking import talk, typed


class Keyboard(io.BytesIO):
    def isatty(self):
        return True


class Interrupted(io.BytesIO):
    def readline(self, _limit):
        raise KeyboardInterrupt


def settle(profile, text):
    profile.settings_path.parent.mkdir(parents=True, exist_ok=True)
    profile.settings_path.write_text(text)


@pytest.mark.parametrize("scenario", ["beda-fomm", "halfaya-pass", "tunisia"])
def test_every_command_answers_in_plain_ascii(profile, scenario):
    commands = ["help", "look", "look 20,9", "units all", "choices", "rules", "rules trench", "briefing"]
    said = talk(profile, new_game(profile, scenario), *[*commands, "staff"] * 5)
    assert re.fullmatch(r"[ -~\n]+", said)
    assert not re.search(r"Refused|[{}]|\(o\)|\(\+\+\)", said)


def test_map_draws_the_table_with_its_rulers_and_legend(profile):
    said = talk(profile, new_game(profile, "tutorial"), "help", "map")
    assert "map: Draw the map, with its legend." in said
    assert "\n    0         10        20        30        40\n" in said
    assert "H1==R1T1" in said
    assert all(entry in said for entry in ("Axis units are in capitals.", "H h HQ", "* Mines", "= Road"))


@pytest.mark.slow
def test_map_shows_wrecks(profile):
    seat = staff_until(new_game(profile, "sidi-rezegh"), "", 6)
    assert "w Wreck" in talk(profile, seat, "map")


def test_a_battle_is_played_to_its_result(profile):
    said = talk(profile, new_game(profile), "staff battle")
    assert re.search(r"10th Army: 14 Bases, \d+ Destroyed, \d+ Dispersed", said)
    assert re.search(r"Game over: .+\.\nThe seed was 1\.\n$", said)


def test_look_and_odds_tell_what_a_unit_could_shoot(profile):
    seat = staff_until(new_game(profile), "Axis fire")
    firer = words(seat, "fire")[0]
    target = words(seat, "fire", firer)[0]
    said = talk(profile, seat, f"look {firer}", f"odds {firer} {target}", f"odds fire {firer} {target}")
    assert re.search(rf"^{firer} .*, at \d+,\d+, can fire", said, re.MULTILINE)
    assert re.search(rf"Nearest Allied: .*\d+ in [a-z-]+\.\n(.*\n)*From here it could shoot: {target} ", said)
    assert len(re.findall(r"Hit: needs .*\nSave: .*\nLoss: \d+%", said)) == 2


def test_odds_say_why_a_shot_cannot_be_taken(profile):
    seat = new_game(profile)
    enemy = next(base.id for base in seat.view.battle.on_table(seat.side.enemy))
    assert re.search(r"no such shot .* That is \d+ in away", talk(profile, seat, f"odds tenth-t1 {enemy}"))


@pytest.mark.parametrize("phase", ["mines", "deployment", "movement"])
def test_every_order_on_offer_can_be_spelt_out_and_weighed(profile, phase):
    seat = staff_until(new_game(profile, "card-battle", side="both"), phase)
    lines = []
    for verb in words(seat):
        order = [verb]
        while following := words(seat, *order):
            lines.append(f"choices {' '.join(order)}")
            order.append(following[-1])
        lines.append(f"odds {' '.join(order)}")
    assert lines
    assert re.findall(r"Refused.*|No legal.*", talk(profile, seat, *lines)) == []


def test_a_move_can_be_weighed_given_and_taken_back(profile):
    seat = staff_until(new_game(profile), "movement")
    before, move = seat.digest, a_move(seat)
    said = talk(profile, seat, f"odds {move}", move.upper(), "undo")
    assert re.search(r"Out of enemy reach\n(.*\n)*13 bases can move.*\nTaken back.\n14 bases can move", said)
    assert seat.digest == before


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("lok", "Did you mean 'look'?"),
        (b"\xff\xfe", "not UTF-8"),
        ("x" * 100_000, "too long"),
        ("\x1b[A", "control character"),
        ("look 999,9", "off the table"),
        ("look nobody", "no unit 'nobody'"),
        ("units navy", "no side or formation"),
        ("quit now", "too many words"),
        ("odds", "odds FIRER TARGET"),
        ("odds tenth-t1 tenth-t2", "same side"),
        ("staff forever", "staff battle"),
        ("volley", "(rules turn-sequence)"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_line_gets_one_refusal(profile, line, answer):
    [refusal] = re.findall(r"Refused: .*", talk(profile, new_game(profile), line))
    assert answer in refusal


def test_a_blank_line_repeats_the_prompt(profile):
    assert talk(profile, new_game(profile), "look", "  ").count("'end' to accept") == 2


@pytest.mark.parametrize("source", [typed, lambda: typed("quit", "concede"), Interrupted])
def test_leaving_suspends(profile, source):
    seat = new_game(profile)
    assert talk(profile, seat, source=source()).splitlines()[-1].startswith("Saved.")
    assert profile.resume(seat.path).decision.turn == 1


def test_only_a_person_is_asked_to_confirm(profile):
    assert "Game over" in talk(profile, new_game(profile), "concede")
    assert "Game over" not in talk(profile, new_game(profile), source=Keyboard(b"concede\n"))
    assert "Game over" in talk(profile, new_game(profile), source=Keyboard(b"concede\nconcede\n"))


def test_settings_are_followed_and_their_faults_told(profile):
    settle(profile, 'distances = "centimetres"\nreactions = "automatic"\ncolour = 3\n')
    seat = new_game(profile)
    said = talk(profile, seat, "look")
    assert "no setting 'colour'" in said
    assert "Columns are 2.5 cm apart" in said
    assert not seat.asks_reactions


def test_hot_seat_warns_before_a_secret_and_does_not_repeat_it(profile):
    seat = new_game(profile, "tunisia", side="both")
    said = talk(profile, seat, "", "choose superga")
    _, own, handed_over = said.split("now decides in secret")
    assert "choose superga" in own
    assert "Superga" not in own.partition("Orders:")[2] + handed_over
    assert "(choose" not in handed_over
    assert "Superga" not in talk(profile, profile.resume(seat.path), "")


def test_places_are_told_as_runs():
    cells = [Cell(x, y) for y in (1, 2) for x in (3, 4, 5, 9)] + [Cell(7, 4)]
    assert list(place_lines(cells)) == ["Rows 1 to 2: columns 3 to 5, 9.", "Row 4: column 7."]


def test_text_is_made_inert_and_is_folded_to_ascii_only_if_asked():
    text = keyed("K\u00f6nig\u00a0\u2013 {end} \x1b\u4e2d")
    assert plain(text) == "K\u00f6nig \u2013 'end' ?\u4e2d"
    assert plain(text, ascii_only=True) == "Konig - 'end' ??"


@pytest.mark.parametrize(
    ("line", "says"),
    [('undoo = "z"', "no command 'undoo'"), ('undo = "e"', "keys.undo cannot be e"), ('distance = "cm"', "'distance'")],
)
def test_a_fault_under_keys_is_named(profile, line, says):
    settle(profile, f"[keys]\n{line}\n")
    play_in_text(new_game(profile), typed(), out := io.StringIO(), profile, key_faults=key_faults)
    assert says in out.getvalue().splitlines()[0]
