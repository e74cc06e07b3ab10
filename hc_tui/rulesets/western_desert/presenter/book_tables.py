"""The rule book's tables."""

from collections.abc import Iterable, Mapping

from hc_tui.engine.grammar import Verb
from hc_tui.engine.serialization import Plain, read_kinds
from hc_tui.rulesets.western_desert.rules.units import Kind


def book_tables(tables: Plain, verbs: Iterable[Verb]) -> Mapping[str, str]:
    def line(kind: Kind) -> str:
        pairs = ((kind.defence, kind.defence_in_cover), (kind.move, kind.group_move))
        defence, move = ("/".join(str(figure) for figure in pair if figure) for pair in pairs)
        marks = {"T": kind.turret, "L": kind.light, "R": kind.recon, "AT": kind.anti_tank, "H": kind.is_hard}
        traits = " ".join(mark for mark, has in marks.items() if has)
        return f"{kind.id:<13}{kind.letter} {kind.range:>5} {defence:>7} {move:>4}  {traits}".rstrip()

    return {
        "units": "\n".join([f"{'Type':<15}Range Defence Move", *map(line, read_kinds(tables, Kind).values())]),
        "orders": "\n".join(f"{verb.usage:<24} {verb.label}{'*' if verb.by_staff else ''}" for verb in verbs),
    }
