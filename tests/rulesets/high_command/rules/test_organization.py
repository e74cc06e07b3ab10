"""One row for each kind of formation, and the rows that players' files may name."""

from collections import Counter, defaultdict

import pytest

from hc_tui.sides import Side
from tests.games import shipped
from tests.rulesets.high_command.umpire_table import box

RELEASED = {
    "panzer": ("german", "1 hq, 2 recon, 3 german-tank, 4 motorised, 1 artillery, 1 88mm"),
    "light-infantry": ("german", "1 hq, 1 recon, 6 motorised, 1 artillery, 1 88mm"),
    "leichte": ("german", "1 hq, 2 recon, 3 german-tank, 2 motorised, 1 artillery, 1 88mm"),
    "schutzen": ("german", "1 hq, 4 motorised, 1 artillery"),
    "fallschirmjager": ("german", "1 hq, 4 fallschirmjager, 1 artillery"),
    "tiger-battalion": ("german", "2 tiger, 2 german-tank"),
    "flak": ("german", "1 88mm"),
    "italian-armoured": ("italian", "1 hq, 1 recon, 3 italian-tank, 3 bersaglieri, 1 artillery, 1 88mm"),
    "italian-motorised": ("italian", "1 hq, 1 recon, 4 motorised, 2 bersaglieri, 1 artillery"),
    "italian-infantry": ("italian", "1 hq, 6 italian-foot, 1 artillery"),
    "italian-1940": ("italian", "1 hq, 7 italian-foot, 3 artillery, 1 light-tank"),
    "italian-stiffened": ("italian", "1 hq, 6 italian-foot, 2 fallschirmjager, 2 artillery, 2 anti-tank"),
    "blackshirt": ("italian", "1 hq, 6 italian-foot, 1 artillery"),
    "tactical-group": ("italian", "1 hq, 1 italian-tank, 1 light-tank, 3 motorised, 1 artillery"),
    "folgore": ("italian", "1 hq, 6 folgore, 1 artillery"),
    "british-armoured": ("british", "1 hq, 1 recon, 3 cruiser-tank, 4 motorised, 2 artillery"),
    "british-infantry": ("british", "1 hq, 1 recon, 6 motorised, 1 artillery"),
    "infantry-on-foot": ("british", "1 hq, 1 recon, 5 foot, 1 artillery"),
    "brigade-group": ("british", "1 hq, 4 motorised, 1 artillery"),
    "selby-group": ("british", "1 hq, 2 motorised, 1 artillery"),
    "armoured-brigade": ("british", "3 cruiser-tank"),
    "armoured-detachment": ("british", "2 infantry-tank"),
    "anti-tank": ("british", "2 anti-tank"),
    "us-infantry": ("american", "1 hq, 1 recon, 5 foot, 1 artillery"),
    "us-armored": ("american", "1 hq, 1 recon, 3 us-tank, 1 light-tank, 3 motorised, 2 artillery"),
}
COUNTS_AS = {"infantry-tank": "cruiser-tank", "foot": "motorised"}
"""The tank mix and the lorries may differ between cards of one row."""


def rules():
    return box("card-battle").scenario


def cards():
    return [card for theatre in rules().theatres for side in Side for card in theatre.deck(side).cards]


def columns(bases):
    return Counter(COUNTS_AS.get(kind, kind) for kind in Counter(bases).elements())


@pytest.mark.parametrize("row", RELEASED)
def test_a_released_row_keeps_its_id_its_nation_and_its_bases(row):
    found = rules().organization[row]
    assert (found.nation, ", ".join(f"{count} {kind}" for kind, count in found.bases.items())) == RELEASED[row]


def test_a_card_has_the_bases_of_its_row_but_for_the_heavy_gun_that_babini_lacked():
    for card in cards():
        lacking = Counter({"88mm": 1} if card.id == "babini" else {})
        assert columns(rules().strength(card)) + lacking == columns(rules().organization[card.row].bases), card.name


def test_no_card_has_anti_tank_bases_since_the_infantry_has_the_light_guns():
    assert [card.name for card in cards() if "anti-tank" in rules().strength(card)] == []


def test_a_formation_has_the_same_row_in_every_campaign():
    rows = defaultdict(set)
    for card in cards():
        rows[card.id].add(card.row)
    assert {card: found for card, found in rows.items() if len(found) > 1} == {}


def test_brescia_has_eight_bases_in_each_of_its_five_campaigns():
    assert [sum(rules().strength(card).values()) for card in cards() if card.name == "Brescia"] == [8] * 5


@pytest.mark.slow
def test_the_spare_rows_are_those_that_no_shipped_card_uses():
    plans = [box(name).scenario.battle for name in (*shipped("high-command"), "tutorial")]
    fixed = [card for plan in plans for side in Side for card in plan.army(side).formations]
    rows = rules().organization
    assert {key for key in rows if rows[key].spare} == set(rows) - {card.row for card in [*cards(), *fixed]}
