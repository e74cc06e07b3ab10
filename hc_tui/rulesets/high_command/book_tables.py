"""The rule book's tables, made from the data that the engine plays by."""

from hc_tui.engine.plain import Plain


def book_tables(tables: Plain) -> dict[str, str]:
    return {}
