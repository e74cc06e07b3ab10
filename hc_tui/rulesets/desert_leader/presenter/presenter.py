"""Desert Leader's presenter, as the screens see it."""

from hc_tui.rulesets.desert_leader.presenter import board, dialogue, facts, focus, scene, sentences, sheets
from hc_tui.rulesets.desert_leader.presenter.overlays import OVERLAYS, overlay
from hc_tui.rulesets.desert_leader.rules.game import View


class DesertLeaderPresenter:
    overlays = OVERLAYS
    legend_notes = board.LEGEND_NOTES

    overlay = staticmethod(overlay)
    focus = staticmethod(focus.focus)
    scene = staticmethod(scene.scene)
    label = staticmethod(dialogue.label)
    confirmation = staticmethod(dialogue.confirmation)
    why_not = staticmethod(dialogue.why_not)
    examine = staticmethod(facts.examine)
    briefing = staticmethod(sheets.briefing)
    interludes = staticmethod(sheets.interludes)
    describe_event = staticmethod(sentences.report)
    summary = staticmethod(sentences.summary)

    def whereabouts(self, view: View) -> str:
        return ""
