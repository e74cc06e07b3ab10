"""How a campaign's battle ended. No state holds that, since the order that ends one battle also deals the next."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.engine.events import Event
from hc_tui.rulesets.high_command.rules import events
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.losses import suffer
from hc_tui.rulesets.high_command.rules.trenches import arrive


def final_view(before: View, happened: Sequence[Event]) -> View | None:
    if not (before.career or any(isinstance(event, events.BattleBegan) for event in happened)):
        return None
    battle = before.battle
    for event in happened:
        if isinstance(event, events.BattleEnded):
            return evolve(before, battle=evolve(battle, result=event.result, acted=(), strikes=()))
        battle = _after(event, battle)
    return None


def _after(event: Event, battle: Battle) -> Battle:
    bases = battle.bases
    match event:
        case events.Shot(blow=blow) | events.Struck(blow=blow) if blow.fate:
            return suffer(bases[blow.target.id], blow.fate, battle)[0]
        case events.Crossed(who=who, to=to, fate=fate) if fate:
            return suffer(evolve(bases[who.id], at=to), fate, battle)[0]
        case events.Moved(who=who, to=to) | events.Crossed(who=who, to=to):
            return arrive(evolve(bases[who.id], at=to), battle)[0]
        case events.Replaced(who=who):
            return arrive(evolve(bases[who.id], at=who.at, status=Status.ON_TABLE), battle)[0]
        case events.HqRecovered(who=who):
            return battle.with_bases(evolve(bases[who.id], recovers=0))
        case events.HqOverrun(who=who):
            return battle.with_bases(evolve(bases[who.id], status=Status.DESTROYED, recovers=0))
        case events.Withdrew(who=who, for_good=for_good):
            return battle.with_bases(evolve(bases[who.id], status=Status.WITHDRAWN if for_good else Status.DISPERSED))
        case events.GroundHeld(side=side, turns=turns):
            return evolve(battle, held=battle.held | {side: turns})
        case events.Exited(who=who):
            return battle.with_bases(evolve(bases[who.id], status=Status.EXITED))
    return battle
