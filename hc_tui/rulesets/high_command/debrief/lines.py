"""Two ways of playing a movement phase, the player's and the marshal's, each with the dice taken out of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from math import fsum

from attrs import evolve, field, frozen

from hc_tui.engine.events import Event
from hc_tui.engine.orders import Clear, Move, Order
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.ai import gunnery, missions
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL
from hc_tui.rulesets.high_command.ai.manoeuvre import move_army
from hc_tui.rulesets.high_command.ai.sand_table.search import Postures
from hc_tui.rulesets.high_command.debrief.estimate import Estimate, at_a_glance, decided
from hc_tui.rulesets.high_command.debrief.look_ahead import Sight, look_ahead
from hc_tui.rulesets.high_command.rules import air, events, losses, movement, umpire
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.sides import Side


@frozen(slots=False)
class Line:
    battle: Battle
    """After the moves, but with whoever is to try the mines still where he began."""
    crossings: Mapping[str, Cell] = field(factory=dict)
    """Where those hope to get to."""
    orders: tuple[Order, ...] = ()

    @cached_property
    def through(self) -> Battle:
        """If they all do."""
        return self.battle.with_bases(*(evolve(self.battle.bases[name], at=to) for name, to in self.crossings.items()))

    @cached_property
    def sight(self) -> Sight:
        return self._look(self.through)

    @cached_property
    def estimate(self) -> Estimate:
        through = at_a_glance(self.through, gain=self.sight.gain)
        if not self.crossings:
            return through
        halted = at_a_glance(self.battle, gain=self._look(self.battle).gain)
        throws = (movement.among_mines(movement.CROSSING_THROW, self.battle.bases[name]) for name in self.crossings)
        share = fsum(float(throw.chance) for throw in throws) / len(self.crossings)
        return Estimate(
            share * through.margin + (1 - share) * halted.margin,
            {side: share * through.chances[side] + (1 - share) * halted.chances[side] for side in Side},
        )

    def borrowing(self, units: Collection[str], other: "Line") -> "Line":
        """With these bases doing as they do in the other."""
        crossings = {name: to for name, to in self.crossings.items() if name not in units}
        crossings |= {name: to for name, to in other.crossings.items() if name in units}
        return Line(self.battle.with_bases(*(other.battle.bases[name] for name in units)), crossings)

    def _look(self, battle: Battle) -> Sight:
        if decided(battle):
            return Sight(0, {}, {})
        risks = dict.fromkeys(self.crossings, float(losses.ONE_FACE))
        for target in (battle.bases[name] for name in battle.strikes):
            hit, save = losses.evaded(air.AIR_THROW, target.kind), losses.save_of(target, None, battle)
            risks[target.id] = 1 - (1 - risks.get(target.id, 0)) * (1 - float(losses.loss_chance(hit, save)))
        return look_ahead(battle, True, risks)


def as_known(opening: Battle, closing: Battle, happened: Sequence[Event]) -> Battle:
    """The phase with its moves still to make. The player saw any gap or barrage before he moved, so they stand."""
    moved = [opening.bases[name] for name in _movers(happened)]
    # A base that a staff card brought back had no place when the phase opened.
    moved = [base for base in moved if base.on_table]
    names = {base.id for base in moved}
    return evolve(
        closing.with_bases(*moved),
        acted=tuple(name for name in closing.acted if name not in names),
        gaps=tuple(evolve(gap, used=0) for gap in closing.gaps),
        strikes=opening.strikes,
    )


def as_played(known: Battle, closing: Battle, orders: Iterable[str], happened: Sequence[Event]) -> Line:
    tried = {event.who.id for event in happened if isinstance(event, events.Crossed)}
    moves = (words for order in orders if (words := order.split())[:1] == [movement.MOVE.word])
    crossings = {unit: Cell.read(to) for _, unit, to in moves if unit in tried and known.bases[unit].on_table}
    return Line(closing.with_bases(*(known.bases[name] for name in crossings)), crossings)


def as_the_marshal(battle: Battle) -> Line:
    """It counts on no gap that it has yet to roll for."""
    plan: Postures = {}
    given: list[Order] = []
    crossings: dict[str, Cell] = {}
    while not missions.is_decided(battle) and not decided(battle):
        (orders, after), plan = move_army(battle, MARSHAL, plan)
        given += orders
        if after:
            strikes = gunnery.air_strikes(after, MARSHAL)
            battle = evolve(after, strikes=(*after.strikes, *(strike.target for strike in strikes)))
            given += strikes
            break
        for order in orders:
            if isinstance(order, Clear):
                base = battle.bases[order.unit]
                battle = evolve(battle.having_acted(base), engineers=(*battle.engineers, base.division))
            elif isinstance(order, Move) and movement.move_odds(order, battle).throws:
                crossings[order.unit] = order.to
                battle = battle.having_acted(battle.bases[order.unit])
            else:
                battle = umpire.foresee(battle, order)
    return Line(battle, crossings, tuple(given))


def _movers(happened: Sequence[Event]) -> list[str]:
    kinds = (events.Moved, events.Crossed, events.Exited, events.Withdrew)
    return list(dict.fromkeys(event.who.id for event in happened if isinstance(event, kinds)))
