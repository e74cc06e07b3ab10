"""Where a career's presenter takes the place of a battle's. It is imported late, since most games are not careers."""

from collections.abc import Sequence

from hc_tui.display.rows import Sheet
from hc_tui.display.scene import Scene, Viewer
from hc_tui.engine.events import Event
from hc_tui.rulesets.high_command.presenter import scene as battle_scene
from hc_tui.rulesets.high_command.presenter import sheets as battle_sheets
from hc_tui.rulesets.high_command.rules.knowledge import View


def scene(view: View) -> Scene:
    if not (career := view.career):
        return battle_scene.scene(view)
    from hc_tui.rulesets.high_command.presenter.career import scenes

    return scenes.at_a_stop(view, career) if career.stop else scenes.in_battle(battle_scene.scene(view), view, career)


def briefing(view: View, viewer: Viewer) -> Sequence[Sheet]:
    if not view.career:
        return battle_sheets.briefing(view, viewer)
    from hc_tui.rulesets.high_command.presenter.career import sheets

    return sheets.briefing(view, view.career, viewer)


def interludes(before: View, after: View, events: Sequence[Event], viewer: Viewer) -> Sequence[Sheet]:
    if not after.career:
        return battle_sheets.interludes(before, after, events, viewer)
    from hc_tui.rulesets.high_command.presenter.career import sheets

    return sheets.interludes(before, after, events, viewer)


def service_record(view: View, viewer: Viewer) -> Sheet | None:
    if not view.career:
        return None
    from hc_tui.rulesets.high_command.presenter.career import record

    return record.service_record(view.career, viewer)


def whereabouts(view: View) -> str:
    if not (career := view.career):
        return battle_scene.whereabouts(view)
    return f"{career.appointment.name}, battle {career.battle}" if career.command else ""
