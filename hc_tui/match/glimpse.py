"""A game as it stands, to read and not to play. Taking one needs no lock."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cattrs.errors import CattrsError

from hc_tui.catalog.loading import Box, box_of
from hc_tui.engine.contract import Outcome
from hc_tui.engine.plain import Plain
from hc_tui.engine.values import frozen
from hc_tui.match.codec import Codec
from hc_tui.match.savefile import DamagedSave, read_snapshot
from hc_tui.match.terms import Terms

MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, CattrsError)
"""What reading raises when data is sound msgpack, but not what a game would have written."""


@frozen(kw_only=True, eq=False)
class Glimpse:
    path: Path
    box: Box
    codec: Codec
    terms: Terms
    state: Any
    recent: Sequence[Plain]
    journal_length: int
    unwritten: Sequence[Plain] = ()
    """Entries that belong after the journal, but could not be saved."""

    @classmethod
    def read(cls, path: Path) -> "Glimpse":
        snapshot = read_snapshot(path)
        try:
            box = box_of(snapshot["scenario"])
            codec = Codec(box)
            return cls(
                path=path,
                box=box,
                codec=codec,
                terms=codec.typed(snapshot["terms"], Terms),
                state=codec.state(snapshot["position"]["state"]),
                recent=snapshot["recent"],
                journal_length=snapshot["journal_length"],
            )
        except MISSHAPEN:
            raise DamagedSave(path, "it holds no game that can be played") from None

    @property
    def outcome(self) -> Outcome | None:
        decision = self.box.ruleset.decision(self.state)
        return decision if isinstance(decision, Outcome) else None
