"""Panels made from a scene or its map, for a presenter that has nothing to add to them."""

from collections.abc import Iterator

from hc_tui.display.badges import named_badge
from hc_tui.display.counters import Counter
from hc_tui.display.ground import Feature, Ground
from hc_tui.display.map import MapModel
from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.display.scene import Scene, Section
from hc_tui.engine.decisions import Preview
from hc_tui.engine.measures import capital, counted, percent
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side


def armies(model: MapModel) -> dict[Side, tuple[Section, ...]]:
    """For a scene's sidebars: a section for each formation on the map."""
    return {side: tuple(_sections(model, side)) for side in Side}


def place_rows(model: MapModel, place: Cell) -> tuple[Row, ...]:
    """The units in a place, and then its ground."""
    units = (_unit_row(counter, model) for counter in model.stack_at(place))
    ground = (row(with_effect(feature), Ink.DIM, rule=feature.rule) for feature in features_at(model.ground, place))
    return *units, *ground


def place_sheet(model: MapModel, place: Cell) -> Sheet:
    return Sheet(f"At {place}", place_rows(model, place))


def odds_rows(preview: Preview) -> tuple[Row, ...]:
    """Each throw, leading to the page of the last rule that bore on it."""
    return tuple(
        row(f"{capital(name)} on {throw}", right=percent(throw.chance), rule=throw.modifiers[-1].rule)
        for name, throw in preview.throws.items()
    )


def briefing(scene: Scene, story: str) -> Sheet:
    paragraphs = filter(None, (scene.subtitle, *story.split("\n\n"), scene.aim))
    forces = (each for section in scene.armies[scene.side] for each in (section.heading, *section.rows))
    return Sheet(scene.title, (*(each for text in paragraphs for each in (row(text), row())), *forces))


def features_at(ground: Ground, place: Cell) -> list[Feature]:
    terrain = [ground.terrain[place]] if place in ground.terrain else []
    return [*terrain, *(site.feature for site in ground.sites if place in site.places)]


def with_effect(feature: Feature) -> str:
    return f"{feature.name}: {feature.effect}" if feature.effect else feature.name


def states_of(counter: Counter) -> list[str]:
    states = {"HQ": counter.hq, "dug in": counter.dug_in, "dispersed": counter.dispersed, "has acted": counter.spent}
    return [state for state, holds in states.items() if holds]


def _sections(model: MapModel, side: Side) -> Iterator[Section]:
    own = [counter for counter in model.counters if counter.side is side]
    for formation in dict.fromkeys(counter.formation for counter in own):
        units = [counter for counter in own if counter.formation == formation]
        title, size = Span(formation or side.noun, Ink.text_of(side)), Span(counted(len(units), "unit"), Ink.DIM)
        heading = Row((title,), (size,), units=tuple(unit.id for unit in units))
        yield Section(heading, tuple(_unit_row(unit, model) for unit in units))


def _unit_row(counter: Counter, model: MapModel) -> Row:
    notes = ", ".join(filter(None, (counter.figures, *states_of(counter))))
    return Row(named_badge(counter, model.viewer), (Span(notes, Ink.DIM),) if notes else (), units=(counter.id,))
