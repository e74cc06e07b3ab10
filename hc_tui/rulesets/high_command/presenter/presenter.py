"""High Command's presenter, as the screens see it."""

from collections.abc import Sequence

from hc_tui.display.scene import Focus, Report
from hc_tui.engine.events import Event
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.presenter import dialogue, sheets
from hc_tui.rulesets.high_command.presenter.board import LEGEND_NOTES
from hc_tui.rulesets.high_command.presenter.examine import examine
from hc_tui.rulesets.high_command.presenter.focus import focus
from hc_tui.rulesets.high_command.presenter.overlays import OVERLAYS, overlay
from hc_tui.rulesets.high_command.presenter.scene import scene, whereabouts
from hc_tui.rulesets.high_command.presenter.sentences import Teller
from hc_tui.rulesets.high_command.rules.game import View
from hc_tui.sides import Side


class HighCommandPresenter:
    overlays = tuple(OVERLAYS)
    legend_notes = LEGEND_NOTES

    scene = staticmethod(scene)
    focus = staticmethod(focus)
    label = staticmethod(dialogue.label)
    confirmation = staticmethod(dialogue.confirmation)
    why_not = staticmethod(dialogue.why_not)
    examine = staticmethod(examine)
    briefing = staticmethod(sheets.briefing)
    interludes = staticmethod(sheets.interludes)
    whereabouts = staticmethod(whereabouts)

    def overlay(self, view: View, name: str, unit: str | None, cursor: Cell) -> Focus:
        return Focus(shades=overlay(view, name))

    def describe_event(self, event: Event, side: Side | None) -> Report:
        return Teller(side).report(event)

    def summary(self, events: Sequence[Event], side: Side | None) -> str:
        return Teller(side).summary(events)
