"""The card that each HQ draws every six moves."""

from collections.abc import Iterable

from hc_tui.rulesets.afrika_korps.rules.state.table import Stand, Status, Table
from hc_tui.rulesets.afrika_korps.rules.table import aiming, movement
from hc_tui.rulesets.afrika_korps.rules.table.events import CardDrawn, Quit
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import Pad

EVERY = 6
INSPIRED, PRESS_ON, ORDERS_LOST, AMMUNITION_LOW, GO_TO_GROUND, FALL_BACK, BREAK = 1, 2, 8, 9, 10, 11, 12
CARDS = (
    *("Inspired", "Press on", *["Carry on"] * 5),
    *("Orders lost", "Ammunition low", "Go to ground", "Fall back", "Break"),
)
_PRESENT = (Status.ON_TABLE, Status.ABOARD)


def strength(key: str, table: Table) -> int:
    return sum(stand.men for stand in table.stands.values() if stand.command == key and stand.is_in_play)


def wear_off(pad: Pad) -> None:
    for key, command in pad.ground.commands.items():
        counts = {name: getattr(command, name) for name in ("pressing", "lost_orders", "low_ammunition", "grounded")}
        if any(counts.values()):
            pad.command(key, **{name: max(0, moves - 1) for name, moves in counts.items()})


def draw(pad: Pad) -> None:
    """One card for each HQ on the table, from a pack that is shuffled afresh for each draw."""
    table, pack = pad.table, list[int]()
    hqs = [stand for stand in table.stands.values() if stand.kind.hq and stand.status in _PRESENT]
    for key, command in table.commands.items():
        pad.command(key, inspired=False)
        is_halved = 2 * strength(key, table) <= command.men
        for _ in (hq for hq in hqs if hq.command == key):
            pack = pack or list(range(1, len(CARDS) + 1))
            card = pack.pop(pad.dice.below(len(pack)))
            pad.events.append(CardDrawn(command.side, command.name, card))
            _obey(pad, key, FALL_BACK if card == BREAK and not is_halved else card)
            if card == BREAK and is_halved:
                break  # Any other HQ that it had has gone with it.


def quit_the_table(pad: Pad, stands: Iterable[Stand], status: Status) -> None:
    """Those in a melee cannot get away."""
    table = pad.table
    for stand in (stand for stand in stands if stand.is_in_play):
        is_caught = stand.on_table and aiming.in_melee(stand, table)
        pad.put(stand.id, status=Status.SURRENDERED if is_caught else status, carrier="")


def _obey(pad: Pad, key: str, card: int) -> None:
    command, stands = pad.ground.commands[key], [stand for stand in pad.stands.values() if stand.command == key]
    effects: dict[int, dict[str, int]] = {
        INSPIRED: {"inspired": True},
        PRESS_ON: {"pressing": 1},
        ORDERS_LOST: {"lost_orders": 1},
        AMMUNITION_LOW: {"low_ammunition": 2},
        GO_TO_GROUND: {"grounded": 2},
    }
    pad.command(key, **effects.get(card, {}))
    if card == INSPIRED:
        for stand in stands:
            pad.put(stand.id, fleeing=0, rallying=0, routed=False)
    elif card == FALL_BACK:
        table, taken = pad.table, dict(pad.table.occupants)
        for stand in (stand for stand in stands if stand.on_table and not aiming.in_melee(stand, table)):
            route = movement.way(stand, table.baseline(stand), movement.by_night(stand, table), pad.ground, taken)
            movement.go(pad, stand, route._replace(onward=None), taken)
            pad.put(stand.id, facing=stand.facing)
    elif card == BREAK:
        riders = [rider for stand in stands for rider in pad.table.passengers(stand)]
        quit_the_table(pad, (*stands, *riders), Status.LEFT if command.supplied else Status.SURRENDERED)
        unseen = command.supplied and not any(stand.spotted for stand in stands)
        pad.events.append(Quit(command.side, command.name, not command.supplied, unseen=unseen))
