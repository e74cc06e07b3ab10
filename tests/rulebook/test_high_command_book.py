"""The High Command book says what the printed rules say, and follows the engine's data."""

import re

import pytest

from hc_tui import rulesets
from hc_tui.catalog.files import read_collections, read_tables
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.ruleset import Leaf
from hc_tui.maps.signs import SIGNS
from hc_tui.rulebook.book import open_book
from hc_tui.rulebook.page import leaf_page
from hc_tui.rulesets.high_command.presenter.board import GROUND
from hc_tui.rulesets.high_command.presenter.book_entries import bullet
from hc_tui.rulesets.high_command.ruleset import RULESET


@pytest.fixture
def tables():
    return read_tables("high-command") | read_collections("high-command")


def text(page):
    return open_book("high-command").page(page).text


def answer(question):
    return open_book("high-command").ask(question).hits[0].answer


def cells(table, label):
    """The rest of the row that starts with this label."""
    return next(line for line in table.splitlines() if line.startswith(f"{label} ")).removeprefix(label).split()


def test_the_units_table_has_the_printed_figures():
    assert cells(text("units"), "tiger") == ["K", "6", "9", "3+", "4", "3"]
    assert cells(text("units"), "recon") == ["R", "9", "6", "5+", "9", "1"]


def test_only_the_reconstructed_cells_of_a_unit_are_marked():
    assert cells(text("units"), "artillery") == ["A", "6", "18", "6*", "6*", "1"]
    assert "reconstructed" in text("units")


def test_only_the_reconstructed_formations_are_marked():
    assert cells(text("organization"), "Panzer Division") == ["1", "2", "3", "4", "1", "1"]
    assert cells(text("organization"), "Italian Infantry Division*") == ["1", "-", "-", "6", "1", "-"]


def test_the_rows_for_players_own_files_stand_apart_from_those_in_use():
    in_use, spare = text("organization").split("your own scenarios")
    assert "Italian Infantry Division" in in_use
    assert "Stiffened" not in in_use
    assert cells(spare, "Italian Infantry, Stiffened*") == ["1", "-", "-", "8", "2", "2"]


def test_every_formation_gives_its_id_and_its_grounds(tables):
    for key, row in tables["organization"].items():
        assert f"{row['name']} ({key}; " in text("formations")
        assert row["basis"] in text("formations")


def test_the_chances_of_loss():
    assert cells(text("saving-throw"), "Hit on 5+") == ["11%", "17%", "22%", "28%", "33%"]


def test_distances_are_given_in_both_measures():
    assert "9 in (22.5 cm), not 12 in (30 cm)" in text("italians")


def test_a_changed_unit_changes_every_table_that_shows_it(tables):
    tables["units"]["tiger"] |= {"save": 2, "move": 5, "points": 7, "reconstructed": ["save"], "no_save_for": ["hq"]}
    made = RULESET.rulebook_tables(tables)
    assert cells(made["units"], "tiger") == ["K", "6", "9", "2+*", "5", "7"]
    assert cells(made["victory_points"], "7") == cells(made["speeds"], "5") == ["Tiger"]
    assert cells(made["no_save"], "Tiger") == ["hq"]


def test_a_corrected_formation_loses_its_mark(tables):
    tables["organization"]["folgore"] |= {"bases": {"hq": 1, "folgore": 7}, "reconstructed": False}
    assert cells(RULESET.rulebook_tables(tables)["organization"], "Folgore") == ["1", "-", "-", "7", "-", "-"]


def test_every_figure_made_is_used(tables):
    pages = (path.read_text() for path in (rulesets.folder("high-command") / "rulebook").iterdir())
    assert set(RULESET.rulebook_tables(tables)) == set(re.findall(r"\{\{(\w+)\}\}", "".join(pages)))


def test_figures_that_belong_to_scenarios_agree_with_their_files():
    cards, halfaya, beda_fomm = (load_scenario(name).scenario for name in ("card-battle", "halfaya-pass", "beda-fomm"))
    assert f"up to {cards.battle.axis.trenches} bases" in text("dug-in")
    assert f"lay {cards.battle.axis.mines} in" in text("minefields")
    assert f"{cards.battle.dusk - 1} to {cards.battle.turns} turns" in text("day")
    assert f"have {halfaya.battle.turns} turns" in text("objectives")
    assert f"after turn {beda_fomm.options['turn_limit']}" in text("breakout")


@pytest.mark.parametrize("name", ["Richard Affinati", "Mike Patton", "Norman MacKenzie", "Luca Mazzamuto"])
def test_the_authors_are_credited(name):
    assert name in text("credits")


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("why can't my unit move", "cannot move if it has already moved, is a Dispersed HQ"),
        ("how do I repair damaged units", "There is no repair"),
        ("what happens if my HQ dies", "Destroyed only when no other base of its division is left"),
        ("how do I capture a town", "Towns cannot be captured"),
        ("what does fled mean", "Fled means a Dispersed HQ"),
        ("folgore speed", "Folgore: moves 3 in"),
        ("88 against a cruiser in a wood", "hits on 5+, and there is no save, so 33%"),
        ("matilda save", "saves on 4+"),
        ("stuka vs dug in infantry", "saves on 4+, so 17%"),
        ("how do I win a raid", "burn 2 Supply Bases, then get 6 bases off his own edge"),
        ("how much do tigers cost", "4 supply for the Axis, from December 1942"),
        ("afrika korps doctrine", "Every victory: +3 supply."),
        ("who is montgomery", "Montgomery is methodical"),
        ("what is the ground like at gazala", "an open flank"),
    ],
)
def test_a_player_s_question_is_answered(question, told):
    assert told in answer(question)


@pytest.mark.parametrize("feature", GROUND.values(), ids=lambda feature: feature.name)
def test_every_sign_for_ground_can_be_looked_up(feature):
    # The search does not read an underscore as a sign, so that one is asked for by name.
    sign = SIGNS[feature.kind].text.replace("_", "underscore on the ground")
    first_sentence = re.split(r"(?<=\w)\. ", answer(f"what does {sign} mean"))[0]
    assert feature.name.lower() in first_sentence


def test_all_that_a_career_offers_is_listed(tables):
    for page in ("purchases", "rewards", "commands", "generals"):
        assert [each["name"] for each in tables["career"][page].values() if each["name"] not in text(page)] == []


def test_an_author_s_name_for_a_thing_cannot_spill_out_of_its_cue():
    page = leaf_page(Leaf("arrows", "Arrows", bullet("Plain.", "this --> that"), "signs"))
    assert [block.text for block in page.blocks] == ["Plain."]
