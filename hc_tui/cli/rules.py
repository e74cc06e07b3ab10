"""`hc-tui rules`: look a rule up from the shell."""

import re
import shutil
from collections.abc import Sequence

import click

from hc_tui import rulesets
from hc_tui.cli import common
from hc_tui.engine.errors import GameError
from hc_tui.rulebook.book import Block, Found, Page, open_book

_WIDEST = 72
_RUNNERS_UP = 4


@click.command("rules")
@click.argument("query", nargs=-1)
@click.option("--ruleset", default=rulesets.DEFAULT, show_default=True, metavar="R", help="Whose rule book to search.")
@common.as_json
def command(query: tuple[str, ...], ruleset: str, as_json: bool) -> None:
    """Look up a rule, or list them all.

    QUERY may be a question or a topic, such as 'can I fire over a hill' or 'folgore speed'. Typos are forgiven.
    """
    words = " ".join(query).strip()
    found = open_book(ruleset).ask(words)
    if as_json:
        common.print_json(
            [
                {"id": page.id, "title": page.title, "answer": answer, "text": page.text}
                for page, answer, *_ in found.hits
            ]
        )
    elif not words:
        click.echo(_topics([hit.page for hit in found.hits]))
    elif found.hits:
        click.echo(_best_of(found) + ("" if found.hits[0].page.id == _slug(words) else _elsewhere(words, ruleset)))
    else:
        raise GameError(f"No rule matches {words[:60]!r}. 'hc-tui rules' lists the topics.{_elsewhere(words, ruleset)}")


def _topics(pages: Sequence[Page]) -> str:
    ids, titles = max(len(page.id) for page in pages), max(len(page.title) for page in pages)
    return "\n".join(f"{page.id:{ids}}  {page.title:{titles}}  {page.basis}" for page in pages)


def _best_of(found: Found) -> str:
    best, *others = found.hits
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    pointers = {
        "The whole page": [] if best.rest == best.page else [f"hc-tui rules {best.page.id}"],
        "See also": best.page.related,
        "Other matches": [hit.page.id for hit in others[:_RUNNERS_UP]],
    }
    lead = "\n".join(block.wrapped(width) for block in found.lead)
    footer = [Block("paragraph", f"{label}: {', '.join(ids)}").wrapped(width) for label, ids in pointers.items() if ids]
    return "\n\n".join(filter(None, (lead, best.rest.wrapped(width), "\n".join(footer))))


def _slug(words: str) -> str:
    return "-".join(re.findall("[a-z]+", words[:60].lower()))


def _elsewhere(words: str, ruleset: str) -> str:
    """Another book's page of that very name. Searching the other books would mean importing their rule sets."""
    pages = {other: rulesets.folder(other) / "rulebook" / f"{_slug(words)}.md" for other in rulesets.available()}
    return "".join(
        f"\n{rulesets.title_of(other)} has that page: hc-tui rules {_slug(words)} --ruleset {other}"
        for other, page in pages.items()
        if other != ruleset and page.is_file()
    )
