import json

import pytest
from click.testing import CliRunner

from hc_tui.cli.rules import command
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.rulebook.book import open_book


def rules(*args, columns=80):
    result = CliRunner().invoke(command, args, env={"COLUMNS": str(columns)}, catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


def test_no_query_lists_the_topics():
    assert [line.split()[0] for line in rules().splitlines()] == [page.id for page in open_book("high-command").pages]


def test_a_query_prints_the_best_page_and_names_the_next():
    first, *_, last = rules("trench").splitlines()
    assert first == "Dug in (As printed, with a house rule)"
    assert last.startswith("Other matches: ")
    assert "dug-in" not in last.replace(",", "").split()


def test_a_query_of_several_words_needs_no_quotes():
    assert rules("line", "of", "sight") == rules("line of sight")


@pytest.mark.parametrize("columns", [40, 80])
def test_a_page_is_wrapped_to_the_terminal(columns):
    assert max(map(len, rules("spotting", columns=columns).splitlines())) <= columns


def test_the_topics_fit_80_columns():
    assert max(map(len, rules().splitlines())) <= 80


def test_json_has_the_best_match_first():
    best = json.loads(rules("stuka", "--ruleset", "high-command", "--json"))[0]
    assert best.keys() == {"id", "title", "answer", "text"}
    assert (best["id"], best["title"]) == ("air-strikes", "Air strikes")
    assert "hits on 5+" in best["text"]


def test_json_with_no_query_is_the_whole_book():
    assert len(json.loads(rules("--json"))) == len(open_book("high-command").pages)


def test_no_match_is_an_empty_list_for_a_program_and_an_error_for_a_person():
    assert json.loads(rules("xyzzy", "--json")) == []
    with pytest.raises(GameError, match="No rule matches 'xyzzy'"):
        rules("xyzzy")


def test_an_unknown_rule_set_names_the_nearest():
    with pytest.raises(BadInput, match="Did you mean 'high-command'"):
        rules("--ruleset", "hi-command")


def test_a_page_of_that_name_in_another_book_is_pointed_out(run):
    assert "hc-tui rules overrun --ruleset desert-leader" in run("rules overrun")[1]
    assert "--ruleset" not in run("rules overrun --ruleset desert-leader")[1]
