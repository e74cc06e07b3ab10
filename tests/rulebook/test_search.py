import pytest

from hc_tui.rulebook.book import open_book

PLAYERS_WORDS = {
    "trench": "dug-in",
    "Trenches": "dug-in",
    "flak": "flak",
    "stuka": "air-strikes",
    "LOS": "line-of-sight",
    "88": "no-save",
    "88s": "no-save",
    "ZOC": "stand-off",
    "VP": "victory",
    "sappers": "gaps",
    "mines": "minefields",
    "HQ": "command-radius",
    "tank": "units",
    "overwatch": "dug-in-fire",
    "standoff": "stand-off",
    "anti tank": "no-save",
    "Affinati": "credits",
    "Schützen": "organization",
}
TYPOS = {
    "trnech": "dug-in",
    "trensh": "dug-in",
    "flack": "flak",
    "stukka": "air-strikes",
    "artilery": "artillery",
    "minefeild": "minefields",
    "line of site": "line-of-sight",
    "comand raduis": "command-radius",
    "replacment": "replacements",
    "vicotry": "victory",
    "spoting": "spotting",
    "savign throw": "saving-throw",
    "moevment": "movement",
}
HALF_TYPED = {
    "tren": "dug-in",
    "stu": "air-strikes",
    "arti": "artillery",
    "line of s": "line-of-sight",
    "repl": "replacements",
    "minef": "minefields",
    "escrap": "escarpment",
    "dug in f": "dug-in-fire",
}
QUESTIONS = {
    "how do I win?": "victory",
    "how far can a tank move": "movement",
    "what happens when my HQ is hit": "dispersed-hq",
    "how do I cross a minefield": "crossing",
    "can I clear mines": "gaps",
    "who goes first": "turn-sequence",
    "when does the game end": "day",
    "how do trenches work": "dug-in",
}


def search(query):
    return [hit.page.id for hit in open_book("high-command").ask(query).hits]


@pytest.mark.parametrize(("query", "page"), (PLAYERS_WORDS | TYPOS | HALF_TYPED | QUESTIONS).items())
def test_the_right_page_comes_first(query, page):
    assert search(query)[:1] == [page]


@pytest.mark.parametrize("query", ["", "  "])
def test_a_blank_query_gives_the_book_in_reading_order(query):
    assert search(query) == [page.id for page in open_book("high-command").pages]


@pytest.mark.parametrize(
    "query", ["xyzzy", "qwertyuiop", "zzz qqq", "banana smoothie", "```", "[(*", "砂漠", "x" * 5000]
)
def test_nonsense_finds_nothing(query):
    assert search(query) == []


@pytest.mark.parametrize("query", ["line of sight", "saving throw", "how do I cross a minefield"])
def test_the_list_never_empties_while_a_query_is_typed(query):
    assert [query[:end] for end in range(1, len(query)) if not search(query[:end])] == []


def test_pages_that_only_mention_a_word_follow_the_one_about_it():
    best, *others = search("flak")
    assert best == "flak"
    assert {"air-strikes", "dispersed-hq"} <= set(others)
