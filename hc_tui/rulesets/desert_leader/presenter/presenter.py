"""Desert Leader's presenter, as the screens see it."""

from hc_tui.engine.presenter import Presenter
from hc_tui.rulesets.desert_leader.presenter import board, facts, focus, overlays, scene, sentences, sheets
from hc_tui.rulesets.desert_leader.presenter.cautions import cautions
from hc_tui.rulesets.desert_leader.presenter.controls import CONTROLS
from hc_tui.rulesets.desert_leader.rules.knowledge import View

PRESENTER = Presenter[View](
    controls=CONTROLS,
    cautions=cautions,
    scene=scene.scene,
    describe_event=sentences.describe_event,
    summary=sentences.summary,
    at_cursor=focus.at_cursor,
    examine=facts.examine,
    briefing=sheets.briefing,
    interludes=sheets.interludes,
    legend_notes=board.LEGEND_NOTES,
    overlays=overlays.OVERLAYS,
    overlay=overlays.overlay,
)
