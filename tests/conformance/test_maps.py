"""Any renderer can draw any rule set's map, and the legend is that of the drawing."""

from attrs import evolve

from hc_tui.display.rows import Ink
from hc_tui.engine.text import in_ascii
from hc_tui.maps.choice import draw
from hc_tui.maps.drawing import Topic
from hc_tui.maps.legend import legend_rows
from hc_tui.maps.renderer import Renderer
from hc_tui.sides import Side
from hc_tui.ui.keys import KeyMap
from hc_tui.ui.screens.help import help_sheets
from hc_tui.ui.typesetter import Typesetter

PAGE = (76, 21)
"""The room in a sheet at 80x24."""


class Initials(Renderer):
    """A renderer that no rule set has heard of: large places, with the initials of what is in them."""

    place_width, columns, lines = 5, 6, 3

    def face(self, feature, side=None):
        first, *_ = super().face(feature, side)
        return (first._replace(char=feature.name[0]),)


def scenes(game):
    ruleset = game.loaded.ruleset
    return (ruleset.presenter.scene(ruleset.view(moment.state, side)) for moment in game.sample() for side in Side)


def test_a_new_renderer_needs_no_edit_to_a_rule_set(game):
    moment = game.moments[-1]
    model = moment.ruleset.presenter.scene(moment.view).map
    ground = evolve(model.ground, sites=tuple(evolve(site, label_at=None) for site in model.ground.sites))
    renderer = Initials(ground)
    drawing = renderer.draw(model)
    for place in set(ground.terrain) - {place for site in ground.sites for place in site.places}:
        x, y = renderer.start_of(place)
        assert drawing.ground[y][x].char == ground.terrain[place].name[0]
    assert {renderer.place_at(at) for at, _ in drawing.faces} == {counter.at for counter in model.counters}
    assert {len(row) for row in drawing.rows()} == {renderer.width}


def test_a_legend_holds_exactly_the_signs_that_were_drawn(game):
    outlines = [part for part in game.loaded.ruleset.outline(game.loaded.scenario) if not isinstance(part, str)]
    for model in (*outlines, *(scene.map for scene in scenes(game))):
        drawing = draw(model)
        drawn = {span.text for row in drawing.rows() for span in row} - {" "}
        names = "".join(in_ascii(site.name) for site in model.ground.sites if site.label_at)
        rows = [row for row in legend_rows(drawing.entries(), model.viewer) if row.left[0].ink is not Ink.DIM]
        signs = [set(span.text) - {" "} for row in rows for span in row.left if span.ink is not Ink.TEXT]
        assert drawn - set(names + names.upper()) <= set().union(*signs)
        assert all(sign & drawn for sign in signs)


def test_the_legend_shows_capitals_in_the_players_own_colour(game):
    for scene in scenes(game):
        for sign in (entry.sign for entry in draw(scene.map).entries() if entry.topic is Topic.UNITS):
            side = scene.side if sign.text.isupper() else scene.side.enemy
            assert sign.ink is Ink.counter_of(side) or not sign.text.isalpha()


def test_the_legend_fits_the_smallest_screen(game):
    for scene in scenes(game):
        _, legend = help_sheets(game.loaded.ruleset, KeyMap(), scene.map)
        assert len(Typesetter("sand").lines(legend.rows, PAGE[0])) <= PAGE[1]


def test_the_ground_is_kept_from_one_scene_to_the_next(game):
    presenter, view = game.loaded.ruleset.presenter, game.moments[-1].view
    assert presenter.scene(view).map.ground is presenter.scene(view).map.ground
