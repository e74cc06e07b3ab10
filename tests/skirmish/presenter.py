"""Views and events as things to show. Nothing here draws: the shared screens do that."""

from functools import cache

from hc_tui.display.counters import Counter
from hc_tui.display.ground import Feature, FeatureKind, Ground, Lattice
from hc_tui.display.map import MapModel, wash
from hc_tui.display.rows import Ink, Shade, Span
from hc_tui.display.scene import Focus, Report, Scene
from hc_tui.engine import panels
from hc_tui.engine.controls import Control, Words
from hc_tui.engine.events import Event
from hc_tui.engine.keys import Key
from hc_tui.engine.orders import Fire
from hc_tui.engine.presenter import Presenter
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side
from tests.skirmish.battle import BOARD, Battle, Phase, Scenario, Tank, View
from tests.skirmish.rules import Fired, Moved, odds, reach

DESERT = Feature(FeatureKind.DESERT, "Desert")
ROCKS = Feature(FeatureKind.HIGH_GROUND, "Rocks", "hit only on a 6", "fire")
PROMPTS = {Phase.SET_UP: "Choose your general's tank.", Phase.ACTION: "Move or fire with each tank.", None: ""}


@cache
def ground(scenario: Scenario) -> Ground:
    return Ground(Lattice(BOARD, hexes=True), {at: ROCKS if at in scenario.rocks else DESERT for at in BOARD.cells()})


def counter(tank: Tank, battle: Battle) -> Counter:
    name, hq = f"Tank {tank.id}", tank.id in battle.generals.values()
    return Counter(id=tank.id, side=tank.side, at=tank.at, code="T", kind="Tank", name=name, spent=tank.spent, hq=hq)


def scene(view: View) -> Scene:
    battle, scenario = view.battle, view.battle.scenario
    model = MapModel(ground(scenario), tuple(counter(tank, battle) for tank in battle.units.values()), view.side)
    return Scene(
        side=view.side or Side.AXIS,
        title=scenario.title,
        subtitle=scenario.date,
        clock=f"Turn {battle.turn} of {scenario.turns}",
        phase=Span(f"{battle.mover.adjective} {battle.phase}" if battle.phase else "Over", Ink.text_of(battle.mover)),
        score=", ".join(f"{side.noun} {battle.points(side)}" for side in Side),
        prompt=PROMPTS[battle.phase],
        aim="Destroy the tank that carries the enemy's general.",
        map=model,
        armies=panels.armies(model),
        ready=(tuple(tank.id for tank in battle.army(battle.mover) if not tank.spent),) if view.deciding else (),
    )


def describe_event(event: Event, _viewer: Side | None) -> Report:
    match event:
        case Moved(unit, to):
            return Report(f"Tank {unit} moves to {to}.", Ink.DIM)
        case Fired(unit, target, at, roll):
            return Report(f"Tank {unit} {'destroys' if roll.passed else 'misses'} {target} ({roll}).", target=at)
    raise TypeError(event)


def moving(view: View, words: Words, _cursor: Cell, _unit: str | None) -> Focus | None:
    return Focus("Move to where?", shades=wash(reach(view.battle, words[1]), Shade.REACH)) if words[1:] else None


def aiming(view: View, words: Words, _cursor: Cell, unit: str | None) -> Focus | None:
    if words[1:] and unit:
        return Focus(f"Fire at {unit}?", panels.odds_rows(odds(Fire(words[1], unit), view.battle)))
    return None


CONTROLS: dict[str, Control[View]] = {
    "ride": Control(Key.ATTACH, "Put the general in a tank", prompt="Which tank?"),
    "move": Control(Key.MOVE, "Move", prompt="Which tank?", focus=moving),
    "fire": Control(Key.FIRE, "Fire", prompt="Which tank?", focus=aiming, nothing_to=("No enemy in range.", "fire")),
    "end": Control(Key.END, "End the turn"),
}
PRESENTER = Presenter(
    controls=CONTROLS, scene=scene, describe_event=describe_event, story=lambda view: view.battle.scenario.briefing
)
