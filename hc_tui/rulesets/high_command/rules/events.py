"""What can happen in High Command. An event names its bases in full, so that it can be told after their battle."""

from enum import StrEnum, auto
from typing import ClassVar, Self

from attrs import frozen

from hc_tui.engine.events import Event, Facts
from hc_tui.engine.throws import Roll
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Ending, Result
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side

HIT, LOSS, FLAK, THROUGH, GAP = "hit", "loss", "flak", "through", "gap"
"""The results that a preview gives the chance of."""
SAVE = "save"


@frozen
class Who:
    id: str
    side: Side
    name: str
    formation: str
    at: Cell

    @classmethod
    def of(cls, base: Base, battle: Battle) -> Self:
        formation = battle.formations[base.formation].name if base.formation else ""
        return cls(base.id, base.side, base.name, formation, base.at)

    @property
    def under_attack(self) -> Facts:
        return Facts(self.side.enemy, targets=(self.id,), to=self.at)


class Fate(StrEnum):
    DISPERSED = auto()
    DESTROYED = auto()
    FALLS_BACK = auto()


def _with_fate(results: tuple[str, ...], fate: Fate | None) -> tuple[str, ...]:
    return (*results, fate.replace("_", "-")) if fate else results


@frozen
class Blow:
    """A roll to hit, and what came of it. A hit with no `save` allowed none."""

    target: Who
    hit: Roll
    save: Roll | None = None
    fate: Fate | None = None

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.hit, self.save) if self.save else (self.hit,)

    @property
    def results(self) -> tuple[str, ...]:
        return ((HIT,) if self.hit.passed else ()) + ((LOSS,) if self.fate is not None else ())


@frozen
class Deed(Event):
    """What one base did, or what befell it."""

    who: Who

    @property
    def facts(self) -> Facts:
        return super().facts._replace(side=self.who.side, units=(self.who.id,), at=self.who.at)


@frozen
class CardChosen(Event):
    kind: ClassVar = "card-chosen"
    rule: ClassVar = Rule.FORCE_CARDS
    side: Side
    name: str
    """Empty for anyone but the chooser."""


@frozen
class HandDealt(Event):
    kind: ClassVar = "hand-dealt"
    rule: ClassVar = Rule.FORCE_CARDS
    side: Side
    names: tuple[str, ...]
    blank: str


@frozen
class MinesLaid(Event):
    kind: ClassVar = "mines-laid"
    rule: ClassVar = Rule.MINEFIELDS
    side: Side
    area: Area

    @property
    def facts(self) -> Facts:
        return Facts(self.side, places=tuple(self.area.cells()))


@frozen
class MinesLifted(Event):
    kind: ClassVar = "mines-lifted"
    rule: ClassVar = Rule.MINEFIELDS
    side: Side
    area: Area

    @property
    def facts(self) -> Facts:
        return Facts(self.side, places=tuple(self.area.cells()))


@frozen
class Placed(Deed):
    kind: ClassVar = "placed"
    rule: ClassVar = Rule.SET_UP


@frozen
class Dug(Deed):
    kind: ClassVar = "dug"
    rule: ClassVar = Rule.DUG_IN
    dug_in: bool


@frozen
class Attached(Deed):
    kind: ClassVar = "attached"
    rule: ClassVar = Rule.ATTACHMENT
    hq: Who

    @property
    def facts(self) -> Facts:
        return Facts(self.who.side, (self.who.id,), targets=(self.hq.id,))


@frozen
class Exchanged(Deed):
    kind: ClassVar = "exchanged"
    rule: ClassVar = Rule.TANK_MIX

    @property
    def facts(self) -> Facts:
        """As with an attachment, the base may have no place yet."""
        return Facts(self.who.side, (self.who.id,))


@frozen
class TurnBegan(Event):
    kind: ClassVar = "turn-began"
    rule: ClassVar = Rule.TURN_SEQUENCE
    turn: int
    side: Side


@frozen
class GroundHeld(Event):
    kind: ClassVar = "ground-held"
    rule: ClassVar = Rule.MISSIONS
    side: Side
    ground: str
    turns: int
    needed: int


@frozen
class Reinforced(Event):
    kind: ClassVar = "reinforced"
    rule: ClassVar = Rule.REINFORCEMENTS
    side: Side
    formation: str
    entry: Cell
    bases: int
    held_up: int
    """How many found no room."""
    units: tuple[str, ...] = ()

    @property
    def facts(self) -> Facts:
        return Facts(self.side, self.units, to=self.entry)


@frozen
class Replaced(Deed):
    kind: ClassVar = "replaced"
    rule: ClassVar = Rule.REPLACEMENTS


@frozen
class ReplacementMissed(Deed):
    """An HQ's recovery uses the replacement that a base in the box was waiting for."""

    kind: ClassVar = "replacement-missed"
    rule: ClassVar = Rule.DISPERSED_HQ


@frozen
class Moved(Deed):
    kind: ClassVar = "moved"
    rule: ClassVar = Rule.MOVEMENT
    to: Cell


@frozen
class Crossed(Deed):
    """An attempt on a minefield."""

    kind: ClassVar = "crossing"
    rule: ClassVar = Rule.CROSSING
    to: Cell
    roll: Roll
    fate: Fate | None = None

    @property
    def results(self) -> tuple[str, ...]:
        return ((THROUGH,) if self.roll.passed else ()) + ((LOSS,) if self.fate is not None else ())

    @property
    def facts(self) -> Facts:
        return super().facts._replace(results=_with_fate(self.results, self.fate))


@frozen
class GapTried(Deed):
    kind: ClassVar = "gap-tried"
    rule: ClassVar = Rule.GAPS
    roll: Roll

    @property
    def results(self) -> tuple[str, ...]:
        return (GAP,) if self.roll.passed else ()


@frozen
class TrenchRemoved(Deed):
    kind: ClassVar = "trench-removed"
    rule: ClassVar = Rule.DUG_IN


@frozen
class Withdrew(Deed):
    kind: ClassVar = "withdrew"
    rule: ClassVar = Rule.WITHDRAWAL
    for_good: bool


@frozen
class Exited(Deed):
    kind: ClassVar = "exited"
    rule: ClassVar = Rule.BREAKOUT


@frozen
class StrikeCalled(Event):
    kind: ClassVar = "strike-called"
    rule: ClassVar = Rule.AIR_STRIKES
    target: Who

    @property
    def facts(self) -> Facts:
        return self.target.under_attack


@frozen
class StrikeWasted(Event):
    kind: ClassVar = "strike-wasted"
    rule: ClassVar = Rule.AIR_STRIKES
    target: Who

    @property
    def facts(self) -> Facts:
        return self.target.under_attack


@frozen
class Struck(Event):
    kind: ClassVar = "air-strike"
    blow: Blow
    shot_down: bool = False

    @property
    def rule(self) -> str:
        return Rule.FLAK if self.shot_down else Rule.AIR_STRIKES

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.blow.rolls

    @property
    def results(self) -> tuple[str, ...]:
        return self.blow.results + ((FLAK,) if self.shot_down else ())

    @property
    def facts(self) -> Facts:
        return self.blow.target.under_attack._replace(results=_with_fate(self.results, self.blow.fate))


@frozen
class Shelled(Struck):
    """By a staff card's barrage."""

    kind: ClassVar = "shelled"

    @property
    def rule(self) -> str:
        return Rule.STAFF_CARDS


@frozen
class CardPlayed(Event):
    kind: ClassVar = "card-played"
    side: Side
    card: str
    name: str
    formation: str
    """The name of the one that it was played on, if any."""
    targets: tuple[str, ...]

    @property
    def rule(self) -> str:
        return self.card


@frozen
class Entrenched(Deed):
    """During the battle."""

    kind: ClassVar = "entrenched"
    rule: ClassVar = Rule.DUG_IN


@frozen
class Salvage(Event):
    """A formation's try for a replacement of its own."""

    kind: ClassVar = "salvage"
    side: Side
    formation: str
    trait: str
    roll: Roll

    @property
    def rule(self) -> str:
        return self.roll.throw.modifiers[0].rule


@frozen
class BrokeOff(Event):
    kind: ClassVar = "broke-off"
    rule: ClassVar = Rule.BREAKING_OFF
    side: Side


@frozen
class Shot(Event):
    kind: ClassVar = "shot"
    firer: Who
    blow: Blow
    dug_in: bool = False

    @property
    def rule(self) -> str:
        if self.blow.hit.passed:
            return Rule.SAVING_THROW if self.blow.save else Rule.NO_SAVE
        return Rule.DUG_IN_FIRE if self.dug_in else Rule.FIRING

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.blow.rolls

    @property
    def results(self) -> tuple[str, ...]:
        return self.blow.results

    @property
    def facts(self) -> Facts:
        results = _with_fate(self.results, self.blow.fate)
        return self.blow.target.under_attack._replace(units=(self.firer.id,), at=self.firer.at, results=results)


@frozen
class HqRecovered(Deed):
    kind: ClassVar = "hq-recovered"
    rule: ClassVar = Rule.DISPERSED_HQ


@frozen
class HqOverrun(Deed):
    kind: ClassVar = "hq-overrun"
    rule: ClassVar = Rule.LONE_HQ
    boxed: int
    """How many Dispersed bases it leaves with no HQ to come back to."""


@frozen
class Dusk(Event):
    kind: ClassVar = "dusk"
    rule: ClassVar = Rule.DAY
    roll: Roll


@frozen
class BattleEnded(Event):
    kind: ClassVar = "battle-ended"
    result: Result
    judged_by: Rule

    @property
    def rule(self) -> str:
        special = {
            Ending.CONCEDED: Rule.CONCESSION,
            Ending.SUPPLY: Rule.SUPPLY_BASES,
            Ending.BROKEN_OFF: Rule.BREAKING_OFF,
        }
        return special.get(self.result.ending, self.judged_by)


@frozen
class BattleBegan(Event):
    kind: ClassVar = "battle-began"
    rule: ClassVar = Rule.CAMPAIGN
    number: int
    place: str


@frozen
class Rested(Event):
    kind: ClassVar = "rested"
    rule: ClassVar = Rule.RESTING
    side: Side
    name: str


@frozen
class Dismissed(Event):
    kind: ClassVar = "dismissed"
    rule: ClassVar = Rule.COMMANDER
    side: Side


@frozen
class CampaignEnded(Event):
    kind: ClassVar = "campaign-ended"
    rule: ClassVar = Rule.CAMPAIGN
    name: str
    winner: Side | None
    total: bool


TYPES = tuple(
    value
    for value in tuple(globals().values())
    if isinstance(value, type) and issubclass(value, Event) and "kind" in vars(value)
)
