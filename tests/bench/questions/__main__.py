"""How often the first answer of the rules look-up answers a player's question."""

import argparse
import re
import tomllib
from pathlib import Path

from hc_tui.rulebook.book import open_book
from hc_tui.simulate.statistics import Share


def questions(name):
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def first_answer(ruleset, ask):
    return " ".join(next((hit.answer for hit in open_book(ruleset).ask(ask).hits), "").split())


def is_right(answer, question):
    return all(re.search(pattern, answer, re.IGNORECASE) for pattern in question["needs"])


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.questions", description=__doc__)
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="all by default")
    parser.add_argument("--held-out", action="store_true", help="count those; their misses are never shown")
    asked, results = parser.parse_args(), []
    for ruleset, each in questions("held_out" if asked.held_out else "tuning").items():
        if ruleset not in (asked.rulesets or [ruleset]):
            continue
        answered = [(question, first_answer(ruleset, question["ask"])) for question in each]
        results += (right := [is_right(answer, question) for question, answer in answered])
        print(f"{ruleset:<16}{sum(right)} of {len(right)}")
        for question, answer in answered:
            if not (asked.held_out or is_right(answer, question)):
                print(f"  {question['ask']}\n    wanted: {question['fact']}\n    given:  {answer}")
    share = Share(sum(results), len(results))
    print("{:<16}{:.0%} ({:.0%} to {:.0%})".format("all", share.rate, *share.interval))


if __name__ == "__main__":
    main()
