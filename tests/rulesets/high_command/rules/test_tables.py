"""The UNITS and ORGANIZATION tables, the decks and the tracks, against a second copy made from the rule text."""

from collections import Counter

import pytest

from hc_tui.sides import Side
from tests.rulesets.high_command.umpire_table import box

CM_PER_INCH = 2.5
UNITS = {
    # Spotting, range, save, move and victory points. Distances are in cm, as printed.
    "hq": (15, 15, 6, 15, 1),
    "recon": (22.5, 15, 5, 22.5, 1),
    "foot": (15, 15, 6, 7.5, 1),
    "italian-foot": (15, 15, 6, 7.5, 1),
    "motorised": (15, 15, 6, 15, 1),
    "bersaglieri": (15, 15, 6, 15, 1),
    "fallschirmjager": (15, 15, 5, 7.5, 1),
    "folgore": (15, 15, 5, 7.5, 1),
    "artillery": (15, 45, 6, 15, 1),
    "anti-tank": (15, 15, 6, 15, 1),
    "supply-base": (0, 0, 6, 0, 5),
    "88mm": (15, 30, 6, 15, 2),
    "german-tank": (15, 15, 4, 15, 3),
    "tiger": (15, 22.5, 3, 10, 3),
    "italian-tank": (15, 15, 5, 15, 3),
    "light-tank": (15, 15, 6, 15, 2),
    "infantry-tank": (15, 15, 4, 15, 3),
    "cruiser-tank": (15, 15, 5, 22.5, 3),
    "us-tank": (15, 15, 4, 15, 3),
}
COLUMNS = (
    ["hq"],
    ["recon"],
    ["german-tank", "tiger", "italian-tank", "light-tank", "infantry-tank", "cruiser-tank", "us-tank"],
    ["motorised", "bersaglieri"],
    ["foot", "italian-foot", "fallschirmjager", "folgore"],
    ["artillery"],
    ["88mm"],
    ["anti-tank"],
)
ORGANIZATION = {
    # The rows that were found in the book. The rest are our estimates.
    "panzer": ("german", "1 2 3 4 0 1 1 0"),
    "british-armoured": ("british", "1 1 3 4 0 2 0 0"),
    "armoured-brigade": ("british", "0 0 3 0 0 0 0 0"),
}
CAMPAIGNS = (
    "italian-offensive",
    "first-british-offensive",
    "first-axis-offensive",
    "second-british-offensive",
    "second-axis-offensive",
    "third-british-offensive",
    "tunisia",
)
AXIS_IN_1942 = {
    "panzer": "15th, 21st",
    "light-infantry": "90th",
    "italian-motorised": "Trieste",
    "italian-armoured": "Ariete",
}
DECKS = {
    # For each row of the ORGANIZATION table, how the names of its cards begin.
    (1, "axis"): {"italian-infantry": "Bologna, Sabratha, Savona, Pavia, Brescia, Sirte", "blackshirt": "1st Black"},
    (1, "allies"): {"british-armoured": "7th", "british-infantry": "4th Indian, 6th", "brigade-group": "NZ"},
    (2, "axis"): {
        "italian-infantry": "Cirene, Catanzaro, Marmarica",
        "italian-armoured": "Babini",
        "tactical-group": "Maletti",
        "blackshirt": "1st Libyan, 2nd Black",
    },
    (2, "allies"): {
        "british-armoured": "7th",
        "british-infantry": "4th Indian, 6th Aus",
        "selby-group": "Selby",
        "armoured-detachment": "7th RTR",
    },
    (3, "axis"): {
        "italian-infantry": "Bologna, Pavia, Brescia",
        "italian-armoured": "Ariete",
        "leichte": "5th",
        "panzer": "15th",
        "italian-motorised": "Trento",
    },
    (3, "allies"): {
        "british-infantry": "9th Aus, 4th Indian",
        "british-armoured": "7th",
        "armoured-brigade": "3rd",
        "brigade-group": "18th Aus",
    },
    (4, "axis"): {
        "italian-armoured": "Ariete",
        "panzer": "15th, 21st",
        "italian-motorised": "Trento",
        "italian-infantry": "Brescia, Pavia, Savona",
    },
    (4, "allies"): {
        "british-armoured": "7th",
        "british-infantry": "70th, 4th Indian, 2nd New Zealand, 1st S",
        "armoured-brigade": "1st Army Tank, 4th",
    },
    (5, "axis"): AXIS_IN_1942 | {"italian-infantry": "Brescia, Pavia"},
    (5, "allies"): {
        "british-armoured": "7th, 1st",
        "british-infantry": "50th, 1st S, 5th Indian",
        "brigade-group": "Free French",
        "armoured-brigade": "1st Army Tank",
    },
    (6, "axis"): AXIS_IN_1942 | {"italian-infantry": "Brescia, Pavia"},
    (6, "allies"): {"british-armoured": "7th, 10th, 1st", "british-infantry": "50th, 1st S, 4th Indian, 51st"},
    (7, "axis"): {
        "panzer": "10th, 15th, 21st",
        "tiger-battalion": "501",
        "italian-motorised": "Trieste",
        "italian-armoured": "Centauro",
        "italian-infantry": "Superga",
    },
    (7, "allies"): {
        "british-armoured": "7th, 10th, 1st",
        "british-infantry": "50th, 1st, 4th Indian",
        "us-infantry": "US 1st",
        "us-armored": "US 1st",
    },
}
ADDED = {
    # The source invites more cards. These follow the printed ones.
    (1, "axis"): ["maletti", "babini"],
    (1, "allies"): ["selby"],
    (3, "allies"): ["2arm"],
    (6, "axis"): ["littorio", "164le", "folgore"],
    (6, "allies"): ["23bde", "9bde", "french", "greek"],
    (7, "axis"): ["90le", "164le"],
    (7, "allies"): ["guards", "26bde", "french", "25tank"],
}
TRACKS = {
    1: "Tobruk, Marsa Lucch, Bardia, *Sollum, Sidi Barrani, Mersa Matruh",
    2: "Beda Fomm, Benghazi, Derna, Tobruk, Bardia, *Sidi Barrani, Mersa Matruh",
    3: "Mersa Brega, El Agheila, *Agedabia, Derna, Tobruk, Bardia, Sollum",
    4: "El Agheila, Agedabia, Bir Hacheim, Bir el Gubi, Sidi Rezegh, *Sollum, Sidi Barrani",
    5: "El Agheila, Bir Hacheim, *Gazala, Tobruk, Mersa Matruh",
    6: "El Daba, Sidi Abd el Rahman, *Kidney Ridge, Ruweisat, El Alamein",
    7: "Enfidaville, Wadi Akarit, Mareth, *Kasserine, Le Kef, Medenine",
}


def rules():
    return box("card-battle").scenario


def theatre(number):
    (only,) = box(CAMPAIGNS[number - 1]).scenario.theatres
    return only


def test_the_units_table_has_these_printed_rows_and_no_others():
    assert {key for key, kind in rules().units.items() if not kind.ours} == set(UNITS)


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_has_its_printed_figures(unit):
    kind = rules().units[unit]
    spot, reach, move = (inches * CM_PER_INCH for inches in (kind.spot, kind.range, kind.move))
    assert (spot, reach, kind.save, move, kind.points) == UNITS[unit]


def test_estimated_figures_are_marked_as_such():
    estimated = {unit: set(kind.reconstructed) - {"name"} for unit, kind in rules().units.items()}
    whole_row = {"spot", "range", "save", "move"}
    assert {unit: cells for unit, cells in estimated.items() if cells} == {
        "artillery": {"save", "move"},
        "supply-base": whole_row,
        "us-tank": whole_row,
    }


@pytest.mark.parametrize("row", ORGANIZATION)
def test_a_formation_has_its_nation_and_its_bases(row):
    found = rules().organization[row]
    counts = [sum(found.bases.get(unit, 0) for unit in column) for column in COLUMNS]
    assert (found.nation, " ".join(map(str, counts))) == ORGANIZATION[row]
    assert sum(counts) == sum(found.bases.values())


def test_only_three_formations_were_recovered_from_the_book_and_all_give_their_basis():
    rows = rules().organization
    assert {key for key, row in rows.items() if not row.reconstructed} == set(ORGANIZATION)
    assert all(row.basis for row in rows.values())


@pytest.mark.parametrize(("number", "side"), DECKS)
def test_a_deck_holds_its_printed_cards(number, side):
    deck, added = theatre(number).deck(Side(side)).cards, ADDED.get((number, side), [])
    cards = deck[: len(deck) - len(added)]
    assert [card.id for card in deck[len(cards) :]] == added
    printed = [(row, name) for row, names in DECKS[number, side].items() for name in names.split(", ")]
    assert Counter(card.row for card in cards) == Counter(row for row, _ in printed)
    for row, name in printed:
        assert any(card.row == row and card.name.startswith(name) for card in cards), name


@pytest.mark.parametrize(("number", "side"), DECKS)
def test_every_deck_has_a_blank_but_the_allied_one_in_tunisia(number, side):
    assert bool(theatre(number).deck(Side(side)).blank) == ((number, side) != (7, "allies"))


@pytest.mark.parametrize(("number", "side"), DECKS)
def test_a_hand_is_four_cards_but_five_for_the_allies_from_alamein_on(number, side):
    assert theatre(number).deck(Side(side)).hand == (5 if side == "allies" and number >= 6 else 4)


@pytest.mark.parametrize("number", TRACKS)
def test_a_card_changes_only_the_tank_mix_of_a_row_that_was_found_in_the_book(number):
    for card in (card for side in Side for card in theatre(number).deck(side).cards if card.row in ORGANIZATION):
        bases = rules().strength(card)
        counts = " ".join(str(sum(bases.get(unit, 0) for unit in column)) for column in COLUMNS)
        assert counts == ORGANIZATION[card.row][1], card.id


@pytest.mark.parametrize("number", TRACKS)
def test_a_track_runs_from_the_axis_last_stand_to_the_allied_one(number):
    found = theatre(number)
    assert ", ".join("*" * (place == found.start) + place for place in found.track) == TRACKS[number]


def test_each_campaign_begins_under_those_who_commanded_in_it_and_has_successors_for_them():
    first = [" v ".join(theatre(number).deck(side).commanders[0] for side in Side) for number in TRACKS]
    assert first == [
        *("Graziani v O'Connor", "Graziani v O'Connor", "Rommel v Neame", "Rommel v Cunningham"),
        *("Rommel v Ritchie", "Stumme v Montgomery", "Rommel v Anderson"),
    ]
    assert all(len(set(theatre(number).deck(side).commanders)) >= 4 for number in TRACKS for side in Side)


def test_the_axis_attacks_in_the_odd_campaigns_and_the_allies_in_the_even_ones():
    assert [theatre(number).attacker for number in TRACKS] == ["axis", "allies"] * 3 + ["axis"]


@pytest.mark.parametrize("scenario", ["card-battle", "desert-war"])
def test_the_card_battle_and_the_whole_war_have_all_seven_campaigns_in_order(scenario):
    assert box(scenario).scenario.theatres == tuple(map(theatre, TRACKS))


@pytest.mark.parametrize("number", TRACKS)
def test_a_campaign_has_the_places_of_its_own_track_and_no_others(number):
    places = box(CAMPAIGNS[number - 1]).scenario.places
    assert {place.name for place in places.values()} == set(theatre(number).track)


@pytest.mark.parametrize("scenario", [*CAMPAIGNS, "desert-war"])
def test_every_campaign_is_fought_on_the_card_battles_table(scenario):
    assert box(scenario).scenario.battle == rules().battle
