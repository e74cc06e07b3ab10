"""`hc-tui rules`: look a rule up from the shell."""

import shutil
from collections.abc import Sequence

import click

from hc_tui import rulesets
from hc_tui.cli import common
from hc_tui.engine.errors import GameError
from hc_tui.rulebook.book import Block, Page, open_book

_WIDEST = 72
_RUNNERS_UP = 4


@click.command("rules")
@click.argument("query", nargs=-1)
@click.option("--ruleset", default=rulesets.DEFAULT, show_default=True, metavar="R", help="Whose rule book to search.")
@common.as_json
def command(query: tuple[str, ...], ruleset: str, as_json: bool) -> None:
    """Look up a rule, or list them all.

    QUERY may be a topic or any words, such as 'trench' or 'line of sight'. Typos are forgiven.
    """
    words = " ".join(query).strip()
    pages = open_book(ruleset).search(words)
    if as_json:
        common.print_json([{"id": page.id, "title": page.title, "text": page.text} for page in pages])
    elif not words:
        click.echo(_topics(pages))
    elif pages:
        click.echo(_best_of(pages))
    else:
        raise GameError(f"No rule matches {words[:60]!r}. 'hc-tui rules' lists the topics.")


def _topics(pages: Sequence[Page]) -> str:
    ids, titles = max(len(page.id) for page in pages), max(len(page.title) for page in pages)
    return "\n".join(f"{page.id:{ids}}  {page.title:{titles}}  {page.basis}" for page in pages)


def _best_of(pages: Sequence[Page]) -> str:
    best, *others = pages
    pointers = {"See also": best.related, "Other matches": [page.id for page in others[:_RUNNERS_UP]]}
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    footer = [Block("paragraph", f"{label}: {', '.join(ids)}").wrapped(width) for label, ids in pointers.items() if ids]
    return "\n".join([best.wrapped(width), "", *footer]).rstrip()
