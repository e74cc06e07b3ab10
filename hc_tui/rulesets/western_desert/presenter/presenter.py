"""Western Desert's presenter, as the screens see it."""

from hc_tui.rulesets.western_desert.presenter import board, dialogue, facts, focus, scene, sentences, sheets
from hc_tui.rulesets.western_desert.rules.game import View


class WesternDesertPresenter:
    overlays = focus.OVERLAYS
    legend_notes = board.LEGEND_NOTES

    overlay = staticmethod(focus.overlay)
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
