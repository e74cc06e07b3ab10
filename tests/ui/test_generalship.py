"""Commanding by formations and typed orders, through the keys."""

import re

import pytest

from hc_tui.engine.decisions import Decision
from hc_tui.rulesets.high_command.rules.battle import Phase
from hc_tui.rulesets.high_command.rules.events import Moved, Shot
from tests.games import catch_up, give, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard


def reopened(profile, seat):
    seat.close()
    return profile.resume(seat.path)


async def answer(keys):
    """Do what a general would at this decision, without the staff's key."""
    builder = keys.game.builder
    phase = builder.view.battle.phase
    if keys.app.screen is not keys.game or keys.game.commands.question or phase in (Phase.CARDS, Phase.REPLACEMENT):
        await keys.press("enter")
    elif phase is Phase.FIRE:
        await keys.press("V" if "claim" in builder.choices(()).words else "F")
    elif phase is Phase.MOVEMENT and builder.scene.ready:
        # A new formation is sent forward, and one that has stopped goes for the nearest enemy.
        await keys.press("o a L L L enter" if builder.view.battle.turn == 1 else "o t enter")
    else:
        target = builder.view.directives.air_target
        needs_target = "strike" in builder.choices(()).words and not (target and builder.view.battle.division(target))
        await keys.press("o r enter" if needs_target else "e")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [3, 5])
def test_a_card_battle_takes_at_most_30_keys_a_turn_and_400_in_all(profile, seed):
    seat = new_game(profile, "card-battle", seed=seed)
    per_turn = {}

    async def script(keys):
        while isinstance(seat.decision, Decision):
            battle, before = seat.view.battle, keys.presses
            await answer(keys)
            turn = battle.turn if battle.phase in (Phase.REPLACEMENT, Phase.MOVEMENT, Phase.FIRE) else 0
            per_turn[turn] = per_turn.get(turn, 0) + keys.presses - before
            assert keys.presses <= 400

    at_keyboard(app_for(profile, seat), script)
    battle = seat.view.battle
    assert sum(formation.side == "axis" for formation in battle.formations.values()) == 4
    assert max(per_turn.values()) <= 30
    assert battle.turn >= 6
    assert any(isinstance(event, Shot) and event.firer.side == "axis" for event in seat.log)


def test_a_standing_order_is_previewed_shown_undone_and_kept_in_the_save(profile):
    seat = staff_until(new_game(profile), "movement")

    async def script(keys):
        text = await keys.press("o a L L L L")
        assert re.search("All in command|Out of command", text)
        assert re.search("Out of enemy reach|In reach of", text)
        assert "10th Army will advance to" in await keys.press("enter")
        assert "will advance" not in await keys.press("z")
        assert not seat.view.standing_orders
        await keys.press("o a L L L L enter")

    at_keyboard(app_for(profile, seat), script)
    seat = reopened(profile, seat)
    give(seat, "end")
    told = len(seat.log)
    seat.submit(["end"], seat.revision)
    assert sum(isinstance(event, Moved) for event in seat.log[told:]) >= 10


def test_standing_orders_lapse_with_their_battle(profile):
    seat = staff_until(new_game(profile, "tunisia"), "movement")
    give(seat, f"hold {seat.view.battle.troops(seat.side)[0].id}", "concede")
    assert not staff_until(seat, "movement").view.standing_orders


@pytest.mark.parametrize("asks", [False, True])
def test_dug_in_fire_is_automatic_unless_set_to_ask(profile, asks):
    seat = new_game(profile, "halfaya-pass")
    seat.asks_reactions = asks
    while not any(isinstance(event, Shot) and event.dug_in for event in seat.log) and not seat.decision.reaction:
        seat.submit(["end"], seat.revision)
        catch_up(seat)
    assert seat.decision.reaction is asks


def test_an_order_can_be_typed_with_completion_and_a_refused_one_put_right(profile):
    seat = staff_until(new_game(profile), "movement")
    to = seat.view.battle.bases["tenth-hq"].at.shifted(-3)

    async def script(keys):
        assert "group" in (await keys.type(":")).splitlines()[-1]
        await keys.press("m tab tab")
        assert keys.lines[-2].startswith(":move tenth-_")
        await keys.press("h tab")
        await keys.type(f"{to}99")
        assert "off the table" in await keys.press("enter")
        await keys.press("backspace backspace enter")
        assert seat.view.battle.bases["tenth-hq"].at == to

    at_keyboard(app_for(profile, seat), script)


def test_one_key_opens_the_rules_behind_the_odds(profile):
    seat = staff_until(new_game(profile, "card-battle"), "Axis fire", turn=2)

    async def script(keys):
        text = await keys.press("f R")
        assert all(title in text for title in ("Firing", "Saving throws", "Command radius"))

    at_keyboard(app_for(profile, seat), script)


def test_an_overlay_is_named_and_leaves_the_prompt_in_place(profile):
    async def script(keys):
        plain = keys.strips[1:19]
        await keys.press("v")
        assert "[enemy reach]" in keys.lines[-1]
        assert "can move" in keys.lines[-2]
        assert keys.strips[1:19] != plain

    at_keyboard(app_for(profile, staff_until(new_game(profile), "movement")), script)
