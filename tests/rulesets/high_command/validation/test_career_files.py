"""A player's own career file, and traits and staff cards in an ordinary one."""

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario, load_source
from hc_tui.catalog.setup import agree
from hc_tui.rulesets.high_command.rules.traits import traits_of
from hc_tui.sides import Side
from tests.games import give, staff_until
from tests.rulesets.high_command.rules.career.career_table import SMALL

CAREER = SMALL.read_text("utf-8").replace(
    'places = "all"',
    f"""places = {
        [*("beda-fomm", "benghazi", "derna", "gazala", "bir-hacheim", "tobruk", "bardia", "sollum", "sidi-barrani")]
    }""",
)
OPEN_ROW = "." * 48 + "\n"

FAULTS = [
    ('kind = "career"', 'kind = "battle"', 'both kind = "career" and a [career] table'),
    ('start = "middle"', 'start = "midle"', "no sector 'midle'"),
    ('{ month = "1942-02"', '{ month = "Feb 1942"', "the year and then the month"),
    ('"1942-02", enemy = 300', '"1942-02", enemy = 1', "from 50 to 600"),
    ('places = ["gazala",', 'places = ["gazella",', "no place 'gazella'"),
    ('places = ["gazala",', "places = [", "three places or more"),
    ('places = ["gazala",', 'places = ["tobruk",', "once each"),
    ("supply = { axis = 4, allies = 4 }", "supply = { axis = 4 }", "a figure for each side"),
    ('["red", "white", "blue"]', '["red", "white", "tanks"]', "no Allied division 'tanks'"),
    ('["red", "white", "blue"]', '["red", "white"]', "three to five divisions"),
    ("hq = 1, recon = 3", "recon = 3", "one HQ and 3 to 14"),
    ("hq = 1, recon = 3", "hq = 1, recon = 12", "one HQ and 3 to 14"),
    ("hq = 1, recon = 3", "hq = 1, 88mm = 3", "no unit type with a might '88mm'"),
    ('"Sixth", side = "axis",', '"Sixth",', "which side"),
    ('trait = "keen", enemy', 'trait = "kean", enemy', "no trait 'kean'"),
    ('price = 3, effect = { attaches = ["artillery"] }', 'price = 3, effect = { attaches = ["hq"] }', "type of troops"),
    ("price = 3, effect = {", "price = 3, effect = { joins = true,", "too late before a battle"),
    ("battery = {", "guns = {", "buys something else already"),
    ("planes = {", "refit = {", "buys a refit"),
    ("effect = { joins = true }", "effect = { away = 1 }", "Only a signal"),
    ("effect = { joins = true }", 'effect = { staff_card = "ace" }', "no staff card 'ace'"),
    ("rest = { refills_all", "rest = { refills", "for the whole corps"),
    ('missions = ["raid"]', 'missions = ["meeting"]', "no mission 'meeting'"),
    ('["guns", "planes"]', '["guns", "plains"]', "no staff card 'plains'"),
    ('upon = "enemy", shells', "shells", 'needs upon = "enemy"'),
    ("price = 2, aircraft = 1", "price = 2, rallies = 1", 'needs upon = "own"'),
    ("price = 2, aircraft = 1", "price = 2", "does nothing"),
    ("price = 2, aircraft = 1", 'price = 2, trait = "lost"', "no trait 'lost'"),
    ('"Keen", hit = 1', '"Keen", hit = 9', "from -4 to 4"),
    ('"Keen", hit = 1', '"Keen", knacks = ["flies"]', "picks-targets"),
]
"""What is changed, what it becomes, and what is said about that line."""

GAPS = [
    ('late = { name = "Late", manner = "bold" }', "[career.generals]", "No Axis general serves in 1942-02"),
    ('methodical = { missions = ["assault"], staff_cards = [] }', "[career.rates.habits]", "every manner a mission"),
    ("breakout = { even = 100, steepness = 50, set_piece = true }", "[career.rates.missions]", "mission"),
    (CAREER[CAREER.index("first = { name") : CAREER.index("[career.rates]")], "[career.postings]", "first posting"),
    (CAREER[CAREER.index("    { month") : CAREER.index("]\n\n[career.sectors")], "[career.lengths", "some battles"),
    (CAREER[CAREER.index("[career.commands.rats]") : CAREER.index("[career.div")], "[career.commands", "Each side"),
]
"""What is taken out, the heading that is blamed, and what is said."""


@pytest.fixture
def check(run, tmp_path):
    def check(text):
        (tmp_path / "own.toml").write_text(text, "utf-8")
        return run(f"check {tmp_path / 'own.toml'}")[:2]

    return check


def is_told(check, text, at, said):
    status, out = check(text)
    line = 1 + text[:at].count("\n")
    assert status == 1
    return any(each.startswith(f"line {line}, ") and said in each for each in out.replace("\n  ", " ").splitlines())


@pytest.mark.parametrize(("old", "new", "said"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_is_told_with_its_line(check, old, new, said):
    assert is_told(check, CAREER.replace(old, new, 1), CAREER.index(old), said)


@pytest.mark.parametrize(("old", "heading", "said"), GAPS, ids=[each[2] for each in GAPS])
def test_what_is_missing_is_told_at_its_heading(check, old, heading, said):
    text = CAREER.replace(old, "", 1)
    assert is_told(check, text, text.index(heading), said)


@pytest.mark.parametrize(
    ("position", "rows", "said"),
    [
        ("", OPEN_ROW * 24, "not on the theatre map"),
        ("north = 3200\neast = 2300", OPEN_ROW * 8 + "." * 11 + "~" * 6 + "." * 31 + "\n" + OPEN_ROW * 15, None),
        (
            "north = 3200\neast = 2300",
            OPEN_ROW * 8 + ("." * 11 + "~" * 6 + "." * 31 + "\n") * 3 + OPEN_ROW * 13,
            "Give it a key landmark",
        ),
    ],
    ids=["no position", "sound", "no ground"],
)
def test_a_place_must_suit_every_mission_that_may_come_up_there(check, position, rows, said):
    text = CAREER.replace('places = ["gazala",', 'places = ["own",')
    text += f'[places.own]\nname = "Own"\n{position}\nmap = """\n{rows}"""\n'
    assert is_told(check, text, text.index('places = ["own",'), said) if said else check(text)[0] == 0


def test_a_sound_career_is_outlined(check):
    status, out = check(CAREER)
    assert status == 0
    for told in (
        "three, from middle with confidence 5: 1942-01 300, 1942-02 300, 1942-03 400 (set piece)",
        "Middle [middle, Axis supply 4, Allied supply 4]: gazala, bir-hacheim, tobruk",
        "Rats [rats, None]: red, white, blue",
        "Red [red, British]: 1 HQ, 14 Motorised",
        "Allied purchases: battery, zeal",
    ):
        assert told in out


def test_what_can_never_come_up_is_queried(check):
    out = check(CAREER.replace('name = "The toss"', 'name = "The toss"\nfirst = "1944-01"'))[1]
    assert "Is this meant? No battle falls in the months of these signals: toss." in out


def test_the_shipped_career_raises_no_doubt(run):
    status, out, _ = run("check high-command/career")
    assert (status, "Sectors, from the Axis end:" in out, "Is this meant?" in out) == (0, True, False)


def ordinary(trait="keen", card="haste"):
    text = index.find("beda-fomm").path.read_text("utf-8").replace("[battle]\n", "[battle]\nbreak_off = 1\n")
    text = text.replace("[battle.axis]\n", f'[battle.axis]\nstaff_cards = ["{card}"]\n')
    text = text.replace("[[battle.axis.formations]]\n", f'[[battle.axis.formations]]\ntraits = ["{trait}"]\n', 1)
    return f"""{text}
[traits]
keen = {{ name = "Keen", hit = 1 }}
quick = {{ name = "Quick", move = 2 }}
fitters = {{ name = "Fitters", returns = 4 }}
[staff_cards]
haste = {{ name = "Haste", trait = "quick" }}
"""


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (ordinary(trait="kean"), 'traits = ["kean"]', "no trait 'kean'"),
        (ordinary(card="waste"), 'staff_cards = ["waste"]', "no staff card 'waste'"),
        (ordinary().replace('trait = "quick"', 'trait = "fitters"'), "haste = {", "Use 'rallies'"),
    ],
    ids=["trait", "card", "loan"],
)
def test_an_ordinary_scenario_names_only_traits_and_cards_that_work(check, text, line, said):
    assert is_told(check, text, text.index(line), said)


def test_an_ordinary_scenario_with_them_is_outlined_played_saved_and_broken_off(check, tmp_path, profile):
    out = check(ordinary())[1]
    assert all(told in out for told in ("staff cards haste", ", keen]", "may break off from turn 1"))
    loaded = load_scenario(str(tmp_path / "own.toml"))
    seat = staff_until(profile.new_game(loaded, agree(loaded, "both", seed=1)), "Axis movement")
    give(seat, "play haste all", "break-off")
    battle = seat.view.battle
    seat.close()
    seat = profile.resume(seat.path)
    assert seat.view.battle.bases == battle.bases
    assert [each.id for each in traits_of(battle.troops(Side.AXIS)[0].kind)] == ["keen", "quick"]
    assert staff_until(seat, "the end").decision.winner is Side.ALLIES
    seat.close()


def test_a_save_embeds_only_the_traits_and_cards_that_can_come_into_play(tmp_path):
    def embedded(name):
        source = load_source(load_scenario(name).source).source
        return set(source["traits"]), set(source["staff_cards"])

    (path := tmp_path / "own.toml").write_text(ordinary(trait="Hull-down"))
    career = load_scenario("career").scenario
    assert embedded("card-battle") == (set(), set())
    assert embedded(str(path)) == ({"hull-down", "quick"}, {"haste"})
    assert embedded("career") == (career.traits.keys(), career.staff_cards.keys())


def test_the_trait_of_a_displaced_card_is_kept_so_that_the_save_opens():
    source = load_scenario("card-battle").source | {"traits": {"keen": {"name": "Keen", "hit": 1}}, "missions": {}}
    card = source["theatres"][0]["axis"]["cards"][0]
    source["battle"]["axis"]["formations"] = [dict(card)]
    card["traits"] = ["keen"]
    assert "keen" in load_source(load_source(source).source).scenario.traits
