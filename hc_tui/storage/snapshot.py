"""A game as it stands, to read and not to play. Taking one needs no lock."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from hc_tui.catalog.loading import Box, box_of
from hc_tui.catalog.setup import Terms, audit_terms
from hc_tui.engine.decisions import Outcome
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.position import Position
from hc_tui.engine.serialization import Plain, exactly
from hc_tui.engine.validation import Faulty
from hc_tui.storage import journal
from hc_tui.storage.codec import Codec
from hc_tui.storage.lineage import Lineage
from hc_tui.storage.savefile import DamagedSave, misshapen_as_damage, read_snapshot

RECENT_EVENTS = 300
"""How much of the log a snapshot holds. The journal has it all."""


@frozen(kw_only=True, eq=False)
class Glimpse:
    path: Path
    box: Box
    codec: Codec
    terms: Terms
    position: Position
    recent: Sequence[Plain]
    lineage: Lineage
    unwritten: Sequence[Plain] = ()
    """Entries that belong after the journal, but could not be saved."""
    version: int
    """The format that it was stored in."""

    @classmethod
    def read(cls, path: Path) -> "Glimpse":
        return cls.of(path, *read_snapshot(path))

    @classmethod
    def of(cls, path: Path, snapshot: Plain, version: int) -> "Glimpse":
        with misshapen_as_damage(path):
            box = _box_in(snapshot, path)
            codec = Codec(box)
            terms, position = codec.typed(snapshot["terms"], Terms), codec.position(snapshot["position"])
            audit_terms(terms, box)
            recent = exactly(snapshot["recent"], list)[-RECENT_EVENTS:]
            # The journal could not be written when this was saved, and so stops short of it.
            catch_up = [journal.after_gap(box.ruleset.decision(position.state), snapshot["position"]["state"], ())]
            return cls(
                path=path,
                box=box,
                codec=codec,
                terms=terms,
                position=position,
                recent=recent,
                lineage=Lineage.of(snapshot),
                unwritten=catch_up if snapshot.get("journal_behind") else (),
                version=version,
            )

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def outcome(self) -> Outcome | None:
        decision = self.box.ruleset.decision(self.state)
        return decision if isinstance(decision, Outcome) else None


def _box_in(snapshot: Plain, path: Path) -> Box:
    try:
        return box_of(snapshot["scenario"])
    except Faulty as error:
        raise DamagedSave(path, f"its scenario has a fault at {error.faults[0]}".removesuffix(".")) from None
    except BadInput as error:
        raise GameError(f"{path} cannot be played by this hc-tui. {error}") from None
