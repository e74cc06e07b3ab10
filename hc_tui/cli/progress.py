"""A progress bar on standard error, for a person who is watching."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_WIDTH = 30


def with_progress(items: Iterable[T], total: int) -> Iterator[T]:
    """The bar shows only while the next item is awaited, so the caller may print between items."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    coming = iter(items)
    for done in range(total):
        bar = f"[{'#' * (_WIDTH * done // total):.<{_WIDTH}}] {done} of {total}"
        print(bar, end="\r", file=sys.stderr, flush=True)
        try:
            item = next(coming)
        finally:
            print("\r" + " " * len(bar), end="\r", file=sys.stderr, flush=True)
        yield item
    # Let the source finish, and so release what it holds.
    yield from coming
