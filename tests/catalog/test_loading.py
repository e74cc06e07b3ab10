"""Reading a player's scenario file, and saying what is wrong with a bad one."""

import msgpack
import pytest

from hc_tui.catalog import shelf
from hc_tui.catalog.loading import box_of, open_box
from hc_tui.engine.errors import BadInput

TENTH = "bases = { hq = 1, italian-tank = 3, light-tank = 1, italian-foot = 9 }"
TRACK_START = 'start = "Kasserine"'


@pytest.fixture
def edited(tmp_path):
    def write(scenario, old="", new="", more=""):
        text = shelf.find(scenario).path.read_text(encoding="utf-8")
        assert old in text
        path = tmp_path / "edited.toml"
        path.write_text(text.replace(old, new, 1) + more, encoding="utf-8")
        return str(path)

    return write


def complaint(name):
    with pytest.raises(BadInput) as raised:
        open_box(name)
    assert name in str(raised.value)
    return str(raised.value)


def test_a_file_can_change_one_cell_of_a_table_and_leave_the_shipped_game_alone(edited):
    tank = open_box(edited("beda-fomm", more="[units.italian-tank]\nsave = 3\n")).scenario.units["italian-tank"]
    assert (tank.save, tank.move) == (3, 6)
    assert open_box("beda-fomm").scenario.units["italian-tank"].save == 5


def test_a_file_can_change_part_of_what_it_borrows(edited):
    plan = open_box(edited("tunisia", more="[battle.axis]\naircraft = 0\n")).scenario.battle
    assert (plan.axis.aircraft, plan.axis.mines, plan.allies.aircraft) == (0, 24, 2)


def test_a_file_may_start_with_a_byte_order_mark_and_leave_out_the_rule_set(edited):
    assert open_box(edited("beda-fomm", 'ruleset = "high-command"', "\ufeff")).ruleset.id == "high-command"


def test_a_box_is_rebuilt_from_its_stored_source_alone():
    box = open_box("desert-war")
    rebuilt = box_of(msgpack.unpackb(msgpack.packb(box.source))).scenario
    assert (rebuilt.battle, rebuilt.theatres, rebuilt.units) == (
        box.scenario.battle,
        box.scenario.theatres,
        box.scenario.units,
    )


def test_a_missing_file_and_a_folder_cannot_be_read(tmp_path):
    (tmp_path / "folder.toml").mkdir()
    assert "Cannot read" in complaint(str(tmp_path / "missing.toml"))
    assert "Cannot read" in complaint(str(tmp_path / "folder.toml"))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"title = ", "is not TOML"),
        (b"\xff\xfe\x00", "is not TOML"),
        (b"a = " + b"[" * 5000, "is not TOML"),
        (b"", "title"),
        (b"units = 3", "units"),
        (b"borrow = 3", "'borrow' must be a table"),
        (b"[borrow]\ntitle = ['tunisia']", "not a list"),
        (b"[borrow]\nrank = ['tunisia']", "not a list"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_scenario_is_refused(tmp_path, content, says):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    assert says in complaint(str(path))


@pytest.mark.parametrize(
    ("scenario", "old", "new", "says"),
    [
        ("beda-fomm", '"high-command"', '"high-comand"', "Did you mean 'high-command'"),
        ("beda-fomm", "rank = 10", "rnak = 10", "rnak"),
        ("beda-fomm", "rank = 10", 'rank = "ten"', "'ten' at rank"),
        ("beda-fomm", 'edge = "west"', 'edge = "north"', "battle.axis.edge"),
        ("beda-fomm", 'rule = "breakout"', 'rule = "escape"', "battle.victory"),
        ("beda-fomm", "bases = 6", "bases = 0", "at least one base"),
        ("beda-fomm", "turn_limit = 24", "turn_limt = 24", "Did you mean 'turn_limit'"),
        ("beda-fomm", "turn_limit = 24", "turn_limit = 2.5", "turn_limit takes 0 to 999"),
        ("beda-fomm", "^^^^^^", "^^^^^", "same length"),
        ("beda-fomm", "^^^^^^", "^^^^^?", "The map has a '?'"),
        ("beda-fomm", '"0,0 17,17"', '"0,0"', "two opposite corners"),
        ("beda-fomm", '"0,0 17,17"', '"0,0 17,18"', "off the map"),
        ("beda-fomm", '"0,0 17,17"', '"0,0 3,3"', "room for 8 bases, not 14"),
        ("beda-fomm", 'edge = "west"', 'edge = "west"\nmines = 12', "need an area of 'defences'"),
        ("beda-fomm", 'edge = "west"', 'edge = "west"\naircraft = -1', "aircraft must be from 0"),
        ("beda-fomm", 'id = "tenth"', 'id = "combe"', "2 formations have the id 'combe'"),
        ("beda-fomm", 'id = "tenth"', 'id = "Tenth"', "lower-case"),
        ("beda-fomm", 'id = "tenth"', 'id = "tenth army"', "one word"),
        ("beda-fomm", "light-tank = 1", "lite-tank = 1", "Did you mean 'light-tank'"),
        ("beda-fomm", "hq = 1", "hq = 2", "more than one HQ"),
        ("beda-fomm", "light-tank = 1", "supply-base = 1", "cannot include a Supply Base"),
        ("beda-fomm", TENTH, "", "needs a 'row', or some 'bases'"),
        ("beda-fomm", '"axis", places = "troops"', '"axis", places = "mines"', "No step of the set-up"),
        ("beda-fomm", '"axis", places = "troops"', '"axis", places = "troops", nation = "german"', "Italian troops"),
        ("beda-fomm", "rank = 10", 'kind = "campaign"', "at least one of [[theatres]]"),
        ("halfaya-pass", 'attached_to = "11ind"', 'attached_to = "11in"', "Did you mean '11ind'"),
        ("halfaya-pass", 'attached_to = "11ind"', 'attached_to = "4rtr"', "formation with an HQ"),
        ("halfaya-pass", "infantry-tank = 3", "hq = 1, infantry-tank = 3", "HQ of its own"),
        ("halfaya-pass", "swaps.pz2_light", "swaps.pz2_lite", "Did you mean 'pz2_light'"),
        ("halfaya-pass", '"15,7 20,8"', '"15,7 70,8"', "on the map"),
        ("halfaya-pass", "turns = 15", "turns = -15", "negative"),
        ("card-battle", '["5,27"]', '["5,40"]', "off the map"),
        ("card-battle", '{ rule = "points" }', '{ rule = "points", decisive = 2 }', "decisive one no less"),
        ("tunisia", '"card-battle"', '"card-batle"', "Did you mean 'high-command/card-battle'"),
        ("tunisia", 'battle = "card-battle"', 'map = "card-battle"', "no 'map' to borrow"),
        ("tunisia", 'row = "panzer"', 'row = "panser"', "Did you mean 'panzer'"),
        ("tunisia", TRACK_START, 'start = "Kaserine"', "Did you mean"),
        ("tunisia", TRACK_START, 'start = "Medenine"', "between the two last stands"),
        ("tunisia", "hand = 4", "hand = 0", "hand must be from 1"),
    ],
)
def test_a_fault_in_a_scenario_is_named(edited, scenario, old, new, says):
    assert says in complaint(edited(scenario, old, new))


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("[units.foot]\nsave = 9", "save of foot must be from 1 to 6"),
        ("[units.foot]\nmove = -3", "move of foot must be from 0"),
        ("[units.foot]\nletter = 'Ft'", "letter of foot"),
        ("[units.foot]\nexchange = 'motorized'", "Did you mean 'motorised'"),
        ("[units.camel]\nname = 'Camel'", "required field missing"),
        ("[organization.panzer.bases]\ntigre = 1", "Did you mean 'tiger'"),
    ],
)
def test_a_fault_in_a_changed_table_is_named(edited, more, says):
    assert says in complaint(edited("beda-fomm", more=more))
