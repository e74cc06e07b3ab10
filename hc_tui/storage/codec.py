"""A rule set's states, notes and events as plain data."""

from typing import Any, TypeVar

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.engine.events import Event
from hc_tui.engine.position import Position
from hc_tui.engine.serialization import Plain, converter, digest
from hc_tui.sides import Side

T = TypeVar("T")


class Codec:
    def __init__(self, loaded: LoadedScenario) -> None:
        self._ruleset = loaded.ruleset
        self._converter = converter(loaded.ruleset.constants(loaded.scenario))
        self._event_types = {event_type.kind: event_type for event_type in loaded.ruleset.event_types}

    def plain(self, value: object) -> Plain:
        data: Plain = self._converter.unstructure(value)
        return data

    def digest(self, state: object) -> str:
        return digest(self.plain(state))

    def state(self, data: Plain) -> Any:
        state = self._converter.structure(data, self._ruleset.state_type)
        self._ruleset.audit(state, ())
        return state

    def typed(self, data: Plain, kind: type[T]) -> T:
        return self._converter.structure(data, kind)

    def plain_position(self, position: Position, plain_state: Plain) -> Plain:
        notes = {side.value: self.plain(notes) for side, notes in position.notes.items()}
        return {"state": plain_state, "notes": notes, "draws": dict(position.draws)}

    def notes(self, data: Plain) -> dict[Side, Any]:
        return {side: self.typed(data[side], self._ruleset.notes_type) for side in Side}

    def position(self, data: Plain) -> Position:
        state, notes = self.typed(data["state"], self._ruleset.state_type), self.notes(data["notes"])
        self._ruleset.audit(state, notes.values())
        return Position(state, notes, self.typed(data["draws"], dict[str, int]))

    def plain_event(self, event: Event) -> Plain:
        if event.kind not in self._event_types:
            # Once written, it would make a save that could not be opened.
            raise LookupError(f"{type(event).__name__} is not among the rule set's event_types")
        return {"kind": event.kind, **self.plain(event)}

    def event(self, data: Plain) -> Event:
        fields = {key: value for key, value in data.items() if key != "kind"}
        return self._converter.structure(fields, self._event_types[data["kind"]])
