"""A table while the umpire rules on it. A move changes hundreds of stands, so they are changed in place."""

from typing import Any

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.state.table import Ruling, Site, Stand, Table


class MutableTable:
    def __init__(self, table: Table, dice: Dice) -> None:
        self.dice = dice
        self.events: list[Event] = []
        self.mined: list[str] = []
        """Those that have passed through mines, and have yet to roll."""
        self.stands = dict(table.stands)
        self._table, self._is_stale = table, False

    @property
    def table(self) -> Table:
        """As it is now."""
        if self._is_stale:
            self._table, self._is_stale = evolve(self._table, stands=dict(self.stands)), False
        return self._table

    @property
    def ground(self) -> Table:
        """Right about everything but the stands, and cheaper."""
        return self._table

    @property
    def ruling(self) -> Ruling:
        return self.table, tuple(self.events)

    def put(self, name: str, **changes: Any) -> Stand:
        stand = self.stands[name]
        if any(getattr(stand, key) != value for key, value in changes.items()):
            self.stands[name], self._is_stale = evolve(stand, **changes), True
        return self.stands[name]

    def change(self, **changes: Any) -> None:
        self._table = evolve(self._table, **changes)

    def build(self, at: Cell, site: Site | None) -> None:
        sites = {place: each for place, each in self._table.sites.items() if place != at}
        self.change(sites=sites | {at: site} if site else sites)

    def rework(self, at: Cell, site: Site | None, worker: Stand) -> None:
        """A gap that opened on the enemy's map would show him where hidden troops are."""
        was, side = self._table.sites.get(at), worker.side
        outdated = {place: each for place, each in self._table.outdated.items() if place != at or each.side is side}
        if was and was.side is not side and (site or not worker.spotted):
            outdated[at] = Site(was.work, side)
        self.change(outdated=outdated)
        self.build(at, site)

    def command(self, name: str, **changes: Any) -> None:
        self.change(commands=self._table.commands | {name: evolve(self._table.commands[name], **changes)})

    def rolls(self, number: int) -> tuple[int, ...]:
        return tuple(self.dice.roll() for _ in range(number))
