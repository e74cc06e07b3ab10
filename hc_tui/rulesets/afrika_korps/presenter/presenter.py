"""The presenter, as the screens see it. Most calls go to the module for the layer that is in play."""

from collections.abc import Sequence
from typing import Any, Protocol

from attrs import evolve

from hc_tui.display.rows import Ink, Sheet, Span
from hc_tui.display.scene import Focus, Scene
from hc_tui.engine.measures import capital
from hc_tui.engine.text import keyed
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.presenter import (
    dialogue,
    operations_screens,
    sentences,
    sheets,
    strategic_screens,
    table_screens,
)
from hc_tui.rulesets.afrika_korps.presenter.ground import LEGEND_NOTES
from hc_tui.rulesets.afrika_korps.rules.dates import date_of
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.table import Table
from hc_tui.rulesets.afrika_korps.rules.state.war import View


class Screens(Protocol):
    def scene(self, layer: Any, view: View, /) -> Scene: ...

    def focus(self, layer: Any, view: View, partial: Sequence[str], cursor: Cell, unit: str | None, /) -> Focus: ...

    def overlay(self, layer: Any, view: View, name: str, unit: str | None, /) -> Focus: ...

    def examine(self, layer: Any, view: View, cursor: Cell, /) -> Sheet: ...


_SCREENS: dict[type, Screens] = {Campaign: strategic_screens, Operation: operations_screens, Table: table_screens}


class AfrikaKorpsPresenter:
    overlays = ("supply or sight", "threats")
    legend_notes = LEGEND_NOTES

    label = staticmethod(dialogue.label)
    confirmation = staticmethod(dialogue.confirmation)
    why_not = staticmethod(dialogue.why_not)
    briefing = staticmethod(sheets.briefing)
    interludes = staticmethod(sheets.interludes)
    describe_event = staticmethod(sentences.report)
    summary = staticmethod(sentences.summary)

    def scene(self, view: View) -> Scene:
        scene = _SCREENS[type(view.layer)].scene(view.layer, view)
        if result := view.war.result:
            return evolve(scene, clock="Game over", phase=Span(result.verdict, Ink.text_of(result.winner)), aim="")
        return evolve(scene, prompt=keyed(scene.prompt) * view.deciding)

    def focus(self, view: View, partial: Sequence[str], cursor: Cell, unit: str | None = None) -> Focus:
        return _SCREENS[type(view.layer)].focus(view.layer, view, partial, cursor, unit)

    def overlay(self, view: View, name: str, unit: str | None, cursor: Cell) -> Focus:
        return _SCREENS[type(view.layer)].overlay(view.layer, view, name, unit)

    def examine(self, view: View, cursor: Cell) -> Sheet:
        return _SCREENS[type(view.layer)].examine(view.layer, view, cursor)

    def whereabouts(self, view: View) -> str:
        campaign, operation = view.war.campaign, view.war.operation
        fight = f", fighting at {operation.name}" if operation else ""
        return capital(date_of(campaign.turn, campaign.plan.start)) + fight if campaign else ""
