import re

import pytest
from attrs import evolve

from hc_tui.display.rows import Shade, row
from hc_tui.display.scene import Card
from hc_tui.engine.decisions import Outcome
from hc_tui.ui.panes.cards import paint_cards
from hc_tui.ui.typesetter import Typesetter
from tests.games import digest, give, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard


@pytest.fixture
def moving(profile):
    return staff_until(new_game(profile), "movement")


def position(seat, unit):
    return seat.view.battle.bases[unit].at


def test_deployment_opens_on_a_proposal_that_can_be_adjusted_and_accepted(profile):
    seat = new_game(profile)

    async def script(keys):
        assert "Your staff proposes" in keys.text
        unit = keys.game.builder.unit
        start = position(seat, unit)
        await keys.press("m K enter")
        assert position(seat, unit).y < start.y
        assert "Axis movement" in await keys.press("e")

    at_keyboard(app_for(profile, seat), script)


def test_a_move_is_shaded_made_and_undone(profile, moving):
    before = digest(profile, moving)

    async def script(keys):
        unit = keys.game.builder.unit
        start = position(moving, unit)
        await keys.press("m")
        assert keys.game.builder.focus.shades[start.shifted(2)] in (Shade.REACH, Shade.RISK)
        await keys.press("right right enter")
        assert position(moving, unit) == start.shifted(2)
        assert keys.game.builder.unit not in (unit, None)
        await keys.press("z")
        assert (digest(profile, moving), keys.game.builder.unit) == (before, unit)

    at_keyboard(app_for(profile, moving), script)


def test_a_move_too_far_says_why_and_is_not_made(profile, moving):
    before = digest(profile, moving)

    async def script(keys):
        await keys.press("m" + " right" * 12 + " enter")
        assert keys.lines[-2].startswith("! That is 12 in away")
        assert "[rule: movement]" in keys.lines[-2]
        assert digest(profile, moving) == before
        assert "straight" in await keys.press("R")

    at_keyboard(app_for(profile, moving), script)


def test_a_key_for_another_phase_says_so(profile, moving):
    async def script(keys):
        assert "That is for the fire phase" in await keys.press("F")

    at_keyboard(app_for(profile, moving), script)


def test_a_formation_moves_as_one_and_is_undone_as_one(profile, moving):
    before = digest(profile, moving)

    async def script(keys):
        await keys.press("g right right enter")
        assert len(moving.view.battle.acted) == 14
        await keys.press("z")
        assert digest(profile, moving) == before

    at_keyboard(app_for(profile, moving), script)


def test_next_unit_visits_every_base_that_can_move(profile, moving):
    async def script(keys):
        visited = set()
        for _ in range(14):
            visited.add(keys.game.builder.unit)
            await keys.press("tab")
        assert len(visited) == 14

    at_keyboard(app_for(profile, moving), script)


def test_odds_are_shown_before_a_shot_and_fire_all_takes_the_rest(profile):
    seat = staff_until(new_game(profile, "card-battle", seed=2), "Axis fire", turn=2)

    async def script(keys):
        revision = seat.revision
        text = await keys.press("f")
        assert all(word in text for word in ("Hit   5+", "Save", "Loss", "fire at"))
        assert seat.revision == revision
        await keys.press("enter")
        assert len(seat.view.battle.acted) == 1
        assert "unused" in await keys.press("e")
        await keys.press("escape F")
        assert seat.decision.phase != "Axis fire" or seat.decision.turn == 3

    at_keyboard(app_for(profile, seat), script)


def test_the_staff_asks_first_and_the_same_key_confirms(profile, moving):
    async def script(keys):
        assert "Let your staff finish this phase?" in await keys.press("d")
        await keys.press("escape")
        assert moving.decision.turn == 1
        await keys.press("d d")
        assert moving.decision.turn == 2

    at_keyboard(app_for(profile, moving), script)


def test_the_staff_can_finish_a_battle(profile, moving):
    async def script(keys):
        text = await keys.press("D down enter")
        assert isinstance(moving.decision, Outcome)
        assert "Game over" in text
        assert "Result: Beda Fomm" in text
        assert "Seed 1" in await keys.press("enter")

    at_keyboard(app_for(profile, moving), script)


def test_conceding_a_campaign_battle_moves_the_front_and_costs_the_commander_his_post(profile):
    seat = new_game(profile, "second-axis-offensive", commander="Varga")

    async def script(keys):
        assert "Concede this battle?" in await keys.press("C")
        text = await keys.press("down enter")
        assert "The front moves to El Agheila" in text
        assert "Varga is relieved, and Rommel takes command" in text
        text = await keys.press("enter")
        assert "Axis last stand" in text
        assert "Decisive Allied victory" in await keys.press("pagedown")
        assert "Choose 1 formation" in await keys.press("enter")

    at_keyboard(app_for(profile, seat), script)


def test_arrows_tab_enter_and_escape_alone_play_a_turn(profile):
    seat = new_game(profile)

    async def script(keys):
        assert "End the phase" in await keys.press("right right right right enter")
        await keys.press("enter tab enter enter right right enter")
        assert len(seat.view.battle.acted) == 1
        assert "have not moved, and have no orders. Go on?" in await keys.press("right " * 12 + "enter enter")
        await keys.press("enter")
        assert seat.decision.turn == 2

    at_keyboard(app_for(profile, seat), script)


def test_hot_seat_blanks_the_screen_before_a_secret_and_never_shows_the_other_card(profile):
    seat = new_game(profile, "card-battle", side="both")

    async def script(keys):
        text = await keys.press("enter")
        assert "Hand the keyboard to the Allied player" in text
        assert "Panzer" not in text
        assert "7th Armoured" in await keys.press("enter")
        assert "Panzer" not in await keys.press("M")

    at_keyboard(app_for(profile, seat), script)


def test_look_up_opens_in_the_middle_of_an_order_and_leaves_it_as_it_was(profile, moving):
    async def script(keys):
        before = await keys.press("m right right")
        await keys.press("/")
        assert "Flak" in await keys.type("flack")
        assert await keys.press("escape") == before

    at_keyboard(app_for(profile, moving), script)


def test_a_small_window_asks_for_room_and_takes_no_orders(profile, moving):
    async def script(keys):
        before, revision = keys.text, moving.revision
        await keys.resize(50, 12)
        assert "at least 80x24" in await keys.press("e")
        await keys.resize(80, 24)
        assert (await keys.settle(), moving.revision) == (before, revision)

    at_keyboard(app_for(profile, moving), script)


def test_the_enemy_turn_plays_out_and_any_key_skips_it(profile, moving):
    async def script(keys):
        assert "Any key skip" in await keys.press("e e")
        assert "Turn 2" in await keys.press("enter")
        assert keys.game.flow.beat is None

    at_keyboard(app_for(profile, moving, pace=1000), script)


def test_ascii_borders(profile, moving):
    async def script(keys):
        for key in ("enter", "escape ?", "escape /"):
            assert (await keys.press(key)).isascii()

    at_keyboard(app_for(profile, moving, ascii_only=True), script)


@pytest.mark.parametrize(("side", "presses"), [("axis", "enter"), ("allies", "enter"), ("both", "enter enter enter")])
def test_choosing_a_card_leads_to_the_deal_and_then_the_map(profile, side, presses):
    async def script(keys):
        assert "The cards are dealt" in await keys.press(presses)
        assert "Your mines are laid" in await keys.press("enter")

    at_keyboard(app_for(profile, new_game(profile, "tunisia", side)), script)


def test_a_hot_seat_game_resumed_at_a_secret_opens_behind_the_curtain(profile):
    seat = new_game(profile, "card-battle", "both", novice="on")
    give(seat, "choose 15pz")

    async def script(keys):
        assert "Hand the keyboard" in keys.text
        assert "Chosen" not in keys.text

    at_keyboard(app_for(profile, seat), script)


def test_a_key_pressed_while_the_enemy_thinks_leaves_no_complaint_behind(profile, moving):
    async def script(keys):
        await keys.tap("e e")
        assert "not your turn" not in await keys.press("m")
        assert moving.decision.turn == 2

    at_keyboard(app_for(profile, moving), script)


def test_in_hot_seat_command_can_be_taken_back_from_the_staff(profile):
    seat = new_game(profile, side="both")

    async def script(keys):
        await keys.press("D down enter escape e e e")
        assert (seat.side, seat.decision.phase) == ("allies", "Allied movement")

    at_keyboard(app_for(profile, seat), script)


def test_all_of_a_card_that_is_too_long_can_be_read_by_going_to_it(profile):
    seat = new_game(profile, "tunisia", "allies")
    long = Card("Long", tuple(row(f"line {number}.") for number in range(1, 13)))
    scene = evolve(seat.ruleset.presenter.scene(seat.view), cards=(long, Card("Short", ())))
    in_hand, passed = (
        "".join(part.text for line in paint_cards(Typesetter("sand"), scene, index, 80, 20) for part in line)
        for index in (0, 1)
    )
    assert all(f"line {number}." in in_hand + passed for number in range(1, 13))
    assert ("and more..." in in_hand, "and more..." in passed) == (False, True)


@pytest.mark.slow
def test_the_key_that_skips_the_enemys_turn_gives_no_order(profile, moving):
    async def script(keys):
        assert "Any key skip" in await keys.press("e e")
        while keys.game.flow.seat.waiting or not keys.game.flow.is_watching:
            await keys.press("enter")
        revision = moving.revision
        await keys.press("e")
        assert (keys.game.flow.beat, keys.game.commands.question, moving.revision) == (None, None, revision)

    at_keyboard(app_for(profile, moving, pace=1000), script)


def test_the_look_up_tells_nothing_of_the_next_players_units_from_behind_the_curtain(profile):
    async def script(keys):
        assert "Hand the keyboard" in await keys.press("e")
        await keys.press("/")
        await keys.type("why cant it move")
        assert not re.search(r"Your .* at \d+,\d+", keys.text)

    at_keyboard(app_for(profile, new_game(profile, "western-desert/nibeiwa", "both")), script)
