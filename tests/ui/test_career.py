"""A career by keyboard, in words and from a program."""

import re
from pathlib import Path

import pytest
from attrs import evolve

import hc_tui
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.dice import SeededDice
from hc_tui.review.history import History
from hc_tui.review.report import as_text, report_sheet
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.victory import BreakOff
from hc_tui.ui.screens.replay import ReplayScreen
from tests.games import catch_up, give, new_game, staff_until
from tests.text.talking import answers, talk
from tests.ui.keyboard import app_for, at_keyboard

SMALLEST = (80, 24)


def career(profile, **options):
    return new_game(profile, "career", **{"seed": 5, "turn_limit": 1} | options)


def after_a_battle(seat):
    staff_until(seat, "preparation").delegate(whole_battle=True)
    catch_up(seat)
    return seat


def in_hand(keys):
    return keys.game.builder.scene.cards[keys.game.commands.card]


async def go_to(keys, order):
    while " ".join(in_hand(keys).order) != order:
        await keys.press("down")


def test_three_keys_lead_from_the_command_to_the_battle(profile):
    async def script(keys):
        assert "Which corps will you command?" in keys.text
        assert len(re.findall(r"\d in 10", await keys.press("enter"))) == 3
        assert "Begin the battle" in await keys.press("enter")
        assert "To win:" in await keys.press("e")

    at_keyboard(app_for(profile, career(profile)), script, SMALLEST)


def test_a_division_is_rested_with_one_key_and_a_purchase_can_be_taken_back(profile):
    seat = staff_until(career(profile), "preparation")

    async def script(keys):
        first, supply = seat.view.career.roster[0], seat.view.career.supply
        await go_to(keys, f"spare {first}")
        assert re.search(rf"{seat.view.career.division(first).name}.* rests", await keys.press("enter"))
        assert in_hand(keys).order == ("send", first)
        await go_to(keys, f"buy {seat.view.career.offers[-1].id}")
        await keys.press("enter")
        assert (len(seat.view.career.staff_cards), seat.view.career.supply < supply) == (1, True)
        assert in_hand(keys).is_advised
        await keys.press("z")
        assert (seat.view.career.staff_cards, seat.view.career.supply) == ((), supply)

    at_keyboard(app_for(profile, seat), script, SMALLEST)


def test_a_whole_stop_takes_about_ten_keys(profile):
    """From a battle's result to the next set-up, with a choice other than the first at two stops, and a purchase."""
    seat = staff_until(career(profile), "deployment")

    async def script(keys):
        assert "Result:" in await keys.press("D down enter")
        before, gambles = keys.presses, 0
        await keys.press("enter")
        while "preparation" not in seat.decision.phase:
            is_a_gamble = keys.app.screen is not keys.game
            gambles += is_a_gamble
            await keys.press("enter" if is_a_gamble or "signal" in seat.decision.phase else "down enter")
        await keys.press("enter" if in_hand(keys).order[0] == "buy" else "up enter")
        await keys.press("e enter")
        assert not seat.view.career.stop
        # A signal that is a gamble has a sheet to say how it went, which takes one key more.
        assert keys.presses - before - gambles <= 10

    at_keyboard(app_for(profile, seat), script, SMALLEST)


@pytest.mark.parametrize("stop", ["command", "operation", "preparation", "promotion"])
@pytest.mark.slow
def test_enter_alone_does_what_the_staff_would_and_its_key_asks_no_question(profile, stop):
    by_hand, by_staff = (staff_until(career(profile), stop) for _ in range(2))
    decision = by_hand.decision

    async def take_the_picks(keys):
        while by_hand.decision == decision:
            assert f">{in_hand(keys).title[:8]}" in keys.text
            await keys.press("enter")

    async def delegate(keys):
        await keys.press("d")

    at_keyboard(app_for(profile, by_hand), take_the_picks, SMALLEST)
    at_keyboard(app_for(profile, by_staff), delegate, SMALLEST)
    assert by_hand.digest == by_staff.digest


@pytest.mark.parametrize("stop", ["promotion", "signal"])
@pytest.mark.slow
def test_traits_and_answers_are_compared_without_a_key(profile, stop):
    async def script(keys):
        for card in keys.game.builder.scene.cards:
            beside = keys.lines[keys.find(card.title)[1]].partition("│")[2]
            assert beside.split()[:2] == card.rows[0].text.split()[:2]

    at_keyboard(app_for(profile, staff_until(career(profile), stop)), script, SMALLEST)


def test_the_replay_shows_a_stop_with_the_answer_that_was_given(profile):
    seat = career(profile)
    give(seat, "choose xxi-corps")
    give(seat, f"choose {seat.view.career.operations[-1].place}")
    give(seat, "end")

    async def script(keys):
        assert all(part in keys.text for part in ("XXI Corps", "A L L I E S"))
        assert seat.view.career.appointment.story[:20] in keys.text
        assert len(re.findall(r"\d in 10", await keys.press("."))) == 3
        assert "A L L I E S" in await keys.press("M")
        assert "Begin the battle" in await keys.press("escape .")
        assert "Begin the battle" not in await keys.press(".")

    at_keyboard(app_for(profile, opening=lambda app: ReplayScreen(app, seat.history())), script, SMALLEST)


def test_the_map_in_words_is_the_theatre_s_until_an_operation_is_chosen(profile):
    before, after = talk(profile, staff_until(career(profile), "operation"), "map", "staff", "map").split(
        "Your next op"
    )
    assert ("A L L I E S" in before, "Open desert" in before, "Open desert" in after) == (True, False, True)


def test_a_staff_card_is_played_from_its_menu_and_shows_on_the_bases(profile):
    seat = staff_until(career(profile, turn_limit=0), "preparation")
    give(seat, f"buy {seat.view.career.offers[-1].id}", "end")
    name = seat.view.battle.scenario.staff_cards[seat.view.career.staff_cards[0]].name

    async def script(keys):
        assert f"Cards: {name}" in keys.text
        assert name in await keys.press("*")
        await keys.press("enter enter")
        assert not seat.view.battle.staff_cards[seat.side]

    at_keyboard(app_for(profile, staff_until(seat, "movement")), script, (120, 40))


@pytest.mark.parametrize("lessons", ["on", "off"])
def test_a_first_career_teaches_itself(profile, lessons):
    assert ("You keep this corps" in talk(profile, career(profile, lessons=lessons), "quit")) is (lessons == "on")


def test_text_mode_names_every_order_and_draws_nothing(profile):
    said = talk(profile, career(profile), "staff", "staff", "quit")
    assert all(order in said for order in ("(choose afrika-korps)", "(spare ", "(buy ", "(end)"))
    assert "||" not in said


@pytest.mark.parametrize("stop", ["command", "operation", "promotion"])
def test_a_word_that_is_no_choice_is_answered_with_the_choices(profile, stop):
    seat = staff_until(career(profile), stop)
    choices = ", ".join(seat.ruleset.grammar.choices(seat.view, ["choose"]).words)
    assert talk(profile, seat, "choose 1", "choose pie").count(f"That is not on offer. Choose one of: {choices}.") == 2


def test_a_number_is_answered_with_the_divisions_or_the_cards(profile):
    said = talk(profile, staff_until(career(profile), "preparation"), "send 1", "spare 1")
    assert said.count("The corps has: 15pz, 21pz, ") == 2
    assert "Cards are chosen by name. Choose one of: " in talk(profile, new_game(profile, "card-battle"), "choose 1")


def test_the_json_view_has_the_career(profile):
    _, chosen = answers(career(profile, side="allies", length="full"), "choose xiii-corps")
    view = chosen[-1]["view"]
    told = view["career"]
    assert (view["phase"], view["units"], told["battle"], told["battles"]) == ("operation", [], 1, 12)
    assert told["supply"] > 0 < told["confidence"]
    first = {"id": "2nz", "name": "2nd New Zealand", "bases": 11, "traits": []}
    assert told["corps"][0].items() >= first.items()


@pytest.mark.parametrize("stop", ["command", "operation", "preparation", "deployment", "promotion"])
def test_it_can_be_suspended_at_any_decision(profile, stop):
    seat = staff_until(career(profile), stop)
    digest, decision, path = seat.digest, seat.decision, seat.path
    seat.close()
    resumed = profile.resume(path)
    assert (resumed.digest, resumed.decision) == (digest, decision)
    resumed.close()


def test_a_program_can_play_it_to_the_end():
    game = hc_tui.start_game("high-command/career", side="allies", seed=2, options={"turn_limit": "1"})
    while not game.result:
        game.staff()
    assert game.view["career"]["ending"] in ("won", "held", "relieved")


def test_the_report_is_the_service_record(profile):
    seat = after_a_battle(career(profile, commander="Ada"))
    assert "The battles" in as_text([report_sheet(seat.history())])
    give(seat, "concede")
    seat.close()
    report = as_text([report_sheet(History.read(seat.path))])
    assert report.startswith("Service record: Ada, ")
    assert all(part in report for part in ("Resigned the command", " 1  Jan 1942 ", "The route", "--seed 5"))
    assert max(map(len, report.splitlines())) <= 76


def test_the_table_of_a_stop_is_the_one_to_come(profile):
    seat = staff_until(after_a_battle(career(profile)), "operation")
    place = seat.view.career.operations[-1].place
    before, after = (reply[-1]["view"] for reply in answers(seat, f"choose {place}"))
    assert (before["units"], after["units"], after["place"]) == ([], [], place)


def test_only_the_computer_breaks_off_a_hopeless_battle_unasked(profile):
    seat = staff_until(career(profile, turn_limit=0), "movement")
    view = seat.view
    troops = [base for base in view.battle.troops(seat.side) if not base.kind.is_hq]
    battle = view.battle.with_bases(*(evolve(base, status=Status.DISPERSED) for base in troops))
    battle = evolve(battle, turn=4, setting=evolve(battle.setting, mission="relief", place=""))
    hopeless = evolve(view, battle=battle, career=evolve(view.career, confidence=8))
    given = (seat.ruleset.advise(hopeless, notes, "veteran", SeededDice(1, "")) for notes in (Notes(), view.notes))
    assert [BreakOff() in advice.orders for advice in given] == [True, False]


def test_the_manual_s_own_career_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/career.md").read_text()
    (path := tmp_path / "mine.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert {"mail", "convoy"} <= load_scenario(str(path)).scenario.career.signals.keys()


@pytest.mark.slow
def test_a_save_does_not_grow_with_the_career_and_its_journal_stays_small(profile):
    seat = staff_until(career(profile, turn_limit=0, length="full"), "movement")
    first = seat.path.stat().st_size
    while not seat.over and seat.decision.battle < 3:
        after_a_battle(seat)
    assert staff_until(seat, "movement").path.stat().st_size < 1.5 * first
    assert seat.path.with_suffix(".hclog").stat().st_size < 2 * (2 << 20) // 12
