"""The odds of one shot between two kinds of unit, away from any battle."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction

from attrs import frozen

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.calculator import Term, UnitFigures
from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.measures import percent
from hc_tui.engine.serialization import Plain, read_kinds
from hc_tui.engine.throws import Throw, score_text
from hc_tui.rulesets.high_command.presenter import armoury
from hc_tui.rulesets.high_command.rules.air import AIR_THROW
from hc_tui.rulesets.high_command.rules.fire import hit_throw
from hc_tui.rulesets.high_command.rules.losses import loss_chance, saving_throw
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.rulesets.high_command.rules.units import Kind

AIRCRAFT = "aircraft"
REASONS: Mapping[Rule, str] = {
    Rule.FIRING: "any shot",
    Rule.ITALIANS: "short of AT guns",
    Rule.AIR_STRIKES: "air strike",
    Rule.SAVING_THROW: "its own save",
    Rule.NO_SAVE: "armour pierced",
    Rule.DUG_IN: "dug in",
    Rule.COVER: "in cover",
    Rule.WADI: "in a wadi",
    Rule.CROSSING: "crossing mines",
    Rule.GAPS: "clearing mines",
    Rule.DAY: "nightfall",
}
"""A phrase, short enough for a sidebar, for each rule that can set or change a throw."""

_GROUNDS = {"Open": Terrain.DESERT, "Hill, wood or village": Terrain.HILL, "Wadi": Terrain.WADI}
_DUG_IN = {"No": False, "Yes": True}
_FIRST_SHOT = ("german-tank", "cruiser-tank")


@frozen
class Odds:
    firer: str
    """Its name for display, as is the target's."""
    target: str
    hit: Throw
    save: Throw
    loss: Fraction
    notes: tuple[str, ...] = ()
    """What the figures leave unsaid."""


@frozen
class Calculator:
    kinds: Mapping[str, Kind]

    @classmethod
    def from_tables(cls, tables: Plain) -> "Calculator":
        return cls(read_kinds(tables, Kind))

    @property
    def terms(self) -> Sequence[Term]:
        firer, target = _FIRST_SHOT
        return (
            Term("Firer", tuple(map(self._name, self.firers)), self.firers.index(firer)),
            Term("Target", tuple(map(self._name, self.targets)), self.targets.index(target)),
            Term("Ground", tuple(_GROUNDS)),
            Term("Dug in", tuple(_DUG_IN)),
        )

    def result(self, chosen: Sequence[str]) -> Sequence[Row]:
        firer, target, ground, dug_in = chosen
        ids = {self._name(kind): kind for kind in (*self.kinds, AIRCRAFT)}
        odds = self.odds(ids[firer], ids[target], dug_in=_DUG_IN[dug_in], ground=_GROUNDS[ground])
        return (
            *_throw_rows("Hit", odds.hit),
            *_throw_rows("Save", odds.save),
            _figures("Loss", str(odds.loss), odds.loss, Ink.KEY),
            row(),
            *(row(note, Ink.WARNING) for note in odds.notes),
        )

    @property
    def units(self) -> Sequence[UnitFigures]:
        return [armoury.unit_figures(kind) for kind in self.kinds.values()]

    def shot(self, firer: str, target: str, circumstances: Collection[str], distance: int | None) -> str:
        if target == AIRCRAFT:
            return armoury.AT_AIRCRAFT
        kind = None if firer == AIRCRAFT else self.kinds[firer]
        return armoury.shot(kind, self.kinds[target], circumstances, distance)

    @property
    def firers(self) -> list[str]:
        return [*(kind.id for kind in self.kinds.values() if not kind.is_supply), AIRCRAFT]

    @property
    def targets(self) -> list[str]:
        return list(self.kinds)

    def odds(self, firer_id: str, target_id: str, *, dug_in: bool = False, ground: Terrain = Terrain.DESERT) -> Odds:
        """A shot at a target that stands on `ground`, or BadInput."""
        firer, target = self._firer(firer_id), self._target(target_id)
        hit = hit_throw(firer, target) if firer else AIR_THROW
        save = saving_throw(firer, target, ground, dug_in)
        notes = tuple(_notes(firer, target, ground, dug_in))
        return Odds(firer.name if firer else AIRCRAFT.title(), target.name, hit, save, loss_chance(hit, save), notes)

    def _name(self, kind: str) -> str:
        return AIRCRAFT.title() if kind == AIRCRAFT else self.kinds[kind].name

    def _firer(self, typed: str) -> Kind | None:
        """None for aircraft, as the rules have it."""
        kind = self.kinds.get(typed.lower())
        if kind and kind.is_supply:
            raise BadInput(f"A {kind.name} cannot fire.")
        if not kind and typed.lower() != AIRCRAFT:
            raise BadInput(unknown("unit", typed, self.firers))
        return kind

    def _target(self, typed: str) -> Kind:
        if typed.lower() == AIRCRAFT:
            raise BadInput("Aircraft cannot be shot at: only flak brings them down.")
        if typed.lower() not in self.kinds:
            raise BadInput(unknown("unit", typed, self.targets))
        return self.kinds[typed.lower()]


def _figures(name: str, score: str, chance: Fraction, ink: Ink) -> Row:
    return Row((Span(f" {name:12}{score:6}{percent(chance):>4}", ink),))


def _throw_rows(name: str, throw: Throw) -> Iterator[Row]:
    yield _figures(name, str(throw), throw.chance, Ink.HEADING)
    for step in throw.modifiers:
        yield row(f"   {REASONS[Rule(step.rule)]}: {score_text(step.needs)}", Ink.DIM, rule=step.rule)


def _notes(firer: Kind | None, target: Kind, ground: Terrain, dug_in: bool) -> Iterator[str]:
    save = saving_throw(firer, target, ground, dug_in)
    if dug_in and save == saving_throw(firer, target, ground, in_trench=False):
        yield "A trench does not help this save."
    if ground is not Terrain.DESERT and save == saving_throw(firer, target, Terrain.DESERT, dug_in):
        yield "The ground does not help this save."
    if target.is_hq:
        yield "An HQ that fails its save falls back, and stays on the table."
    if target.is_supply and not firer:
        yield "Aircraft may attack a Supply Base only with the air_on_supply option."
