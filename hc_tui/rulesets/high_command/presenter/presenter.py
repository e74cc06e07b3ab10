"""High Command's presenter, as the screens see it."""

from hc_tui.engine.presenter import Presenter
from hc_tui.rulesets.high_command.presenter import board, careers, examine, focus, overlays, sentences
from hc_tui.rulesets.high_command.presenter.cautions import cautions
from hc_tui.rulesets.high_command.presenter.controls import CONTROLS
from hc_tui.rulesets.high_command.presenter.endings import ending
from hc_tui.rulesets.high_command.presenter.final_position import final_view
from hc_tui.rulesets.high_command.rules.knowledge import View

PRESENTER = Presenter[View](
    controls=CONTROLS,
    cautions=cautions,
    scene=careers.scene,
    describe_event=sentences.describe_event,
    at_cursor=focus.at_cursor,
    examine=examine.examine,
    briefing=careers.briefing,
    legend_notes=board.LEGEND_NOTES,
    overlays=tuple(overlays.OVERLAYS),
    overlay=overlays.overlay,
    interludes=careers.interludes,
    summary=sentences.summary,
    ending=ending,
    service_record=careers.service_record,
    final_view=final_view,
    whereabouts=careers.whereabouts,
)
