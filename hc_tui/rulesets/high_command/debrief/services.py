"""What each division did in a battle."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from hc_tui.engine.debrief import Service
from hc_tui.engine.events import Event
from hc_tui.rulesets.high_command.rules import events
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.sides import Side

_ACTS = (events.Moved, events.Crossed, events.GapTried, events.Exited, events.Withdrew, events.Entrenched)
_GONE = (events.Fate.DISPERSED, events.Fate.DESTROYED)


def in_battle(happened: Sequence[Event]) -> list[Event]:
    """The order that ends one battle may begin the next."""
    return list(takewhile(lambda event: not isinstance(event, events.BattleEnded), happened))


def services(opening: Battle, happened: Sequence[Event]) -> Iterator[Service]:
    """`opening` is the battle as its first turn opened. An attached formation counts with its division.

    A division is idle in a turn of its side's in which it is on the table, and none of it moves, digs or fires.
    """
    division = {base.id: base.division for base in opening.bases.values()}
    on_table = {base.id for base in opening.bases.values() if base.on_table}
    shots, kills, lost = Counter[str](), Counter[str](), Counter[str]()
    present: dict[str, set[int]] = defaultdict(set)
    busy: dict[str, set[int]] = defaultdict(set)
    collapsed: dict[str, int] = {}
    turn = opening.turn

    def lose(who: events.Who) -> None:
        lost[division[who.id]] += 1
        on_table.discard(who.id)

    for event in (events.TurnBegan(turn, opening.mover), *happened):
        match event:
            case events.TurnBegan(side=side):
                turn = event.turn
                for base in on_table:
                    if opening.bases[base].side is side:
                        present[division[base]].add(turn)
            case events.Shot(firer=firer, blow=blow):
                shots[division[firer.id]] += 1
                kills[division[firer.id]] += blow.fate in _GONE
                busy[division[firer.id]].add(turn)
            case events.Reinforced(units=units):
                on_table.update(units)
            case events.Replaced(who=who):
                on_table.add(who.id)
            case events.Exited(who=who):
                on_table.discard(who.id)
            case events.HqOverrun(who=who):
                collapsed[division[who.id]] = turn
                lose(who)
            case events.Withdrew(who=who):
                lose(who)
            case events.Crossed(who=who, fate=fate) if fate in _GONE:
                lose(who)
        if isinstance(event, events.Shot | events.Struck) and event.blow.fate in _GONE:
            lose(event.blow.target)
        if isinstance(event, _ACTS):
            busy[division[event.who.id]].add(turn)
    sizes = Counter(filter(None, division.values()))
    for side in Side:
        for formation in opening.formations.values():
            if formation.side is side and (name := formation.id) in sizes:
                yield Service(
                    side=side,
                    name=formation.name,
                    bases=sizes[name],
                    shots=shots[name],
                    kills=kills[name],
                    losses=lost[name],
                    idle_turns=len(present[name] - busy[name]),
                    collapsed=collapsed.get(name),
                )
