"""What every rule set's book must be."""

import pytest

from hc_tui import rulesets
from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.errors import BadInput
from hc_tui.rulebook.book import PLAYING, open_book
from hc_tui.rulebook.page import BASES


@pytest.fixture(params=rulesets.IDS)
def ruleset_id(request):
    return request.param


@pytest.fixture
def book(ruleset_id):
    return open_book(ruleset_id)


def ids(book):
    return [page.id for page in book.pages]


def test_every_rule_has_a_page(book, ruleset_id):
    assert set(rulesets.load(ruleset_id).rule_ids) <= set(ids(book))


def test_the_contents_list_every_file_once(book, ruleset_id):
    names = [path.name for path in (rulesets.folder(ruleset_id) / "rulebook").iterdir()]
    written = [page.id for page in book.pages if not page.is_leaf and page.id != PLAYING]
    assert len(set(ids(book))) == len(book.pages)
    assert sorted(written) == sorted(name.removesuffix(".md") for name in names if name.endswith(".md"))


def test_related_links_lead_to_other_pages(book):
    for page in book.pages:
        assert set(page.related) <= set(ids(book)) - {page.id}, page.id


def test_pages_are_ascii_with_no_markup_left(book):
    for page in book.pages:
        assert page.text.isascii(), page.id
        assert not any(mark in page.text for mark in ("{{", "}}", "```", "+++")), page.id


def test_pages_fit_a_narrow_panel(book):
    for page in book.pages:
        assert max(map(len, page.wrapped(56).splitlines())) <= 60, page.id


def test_the_basis_agrees_with_what_the_page_says(book):
    labels = ("As printed:", "Our ruling:", "House rule:")
    basis_for = {
        (True, False, False): "printed",
        (True, True, False): "mixed",
        (True, False, True): "amended",
        (True, True, True): "amended",
        (False, True, False): "ruling",
        (False, False, True): "house rule",
    }
    for page in book.pages:
        if page.basis not in (BASES["program"], BASES["reconstructed"], BASES["ours"]):
            assert page.basis == BASES[basis_for[tuple(label in page.text for label in labels)]], page.id


def test_every_option_of_every_scenario_is_explained(book, ruleset_id):
    boxes = [load_scenario(entry.id) for entry in index.shipped() if entry.id.startswith(f"{ruleset_id}/")]
    offered = {option.key for box in boxes for option in box.ruleset.options(box.scenario)}
    assert offered == {block.text.split()[0] for block in book.page("options").blocks if block.kind == "bullet"}


def test_every_order_is_spelt_out(book, ruleset_id):
    for verb in rulesets.load(ruleset_id).grammar.verbs.values():
        assert f"\n{verb.usage} " in book.page("orders").text


def test_a_page_is_found_first_by_its_id_and_by_its_title(book):
    for page in book.pages:
        assert book.ask(page.id).hits[0].page.id == page.id
        assert book.ask(page.title).hits[0].page.id == page.id


def test_a_page_is_found_first_by_each_of_its_words(book):
    found = {(page.id, word): book.ask(word).hits[0].page.id for page in book.pages for word in page.words}
    assert {asked: best for asked, best in found.items() if best != asked[0]} == {}


def test_an_unknown_page_names_the_nearest(book):
    with pytest.raises(BadInput, match="Did you mean 'orders'"):
        book.page("ordres")


def test_an_unknown_rule_set_names_the_nearest():
    with pytest.raises(BadInput, match="Did you mean 'high-command'"):
        open_book("high-comand")
