"""Western Desert's part in the after-action report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hc_tui.engine.chronicle import Account, Toll
from hc_tui.engine.events import Event
from hc_tui.engine.measures import losses_told
from hc_tui.engine.throws import Roll
from hc_tui.rulesets.western_desert.presenter.sentences import losses
from hc_tui.rulesets.western_desert.rules import victory
from hc_tui.rulesets.western_desert.rules.events import Attacked, Bombed, Mined, Pushed, Swept
from hc_tui.rulesets.western_desert.rules.knowledge import View
from hc_tui.sides import Side

_PURPOSES: dict[type[Event], str] = {
    Attacked: "Attacks",
    Bombed: "Air attacks",
    Mined: "Mines",
    Pushed: "Action points",
    Swept: "Mines cleared",
}


class WesternDesertChronicler:
    def account(self, view: View, sequel: View | None = None) -> Account:
        battle, result = view.battle, view.battle.result
        lost = Counter((side, unit.kind.name) for side in Side for unit in battle.lost(side))
        return Account(
            battle.scenario.title,
            battle.bound,
            {side: victory.points(side, battle) for side in Side},
            tuple(Toll(side, name, {"Destroyed": count}) for (side, name), count in lost.items()),
            verdict=victory.verdict(result) if result else "",
            winner=result.winner if result else None,
        )

    def throws(self, event: Event) -> Iterator[tuple[str, Roll]]:
        return ((_PURPOSES[type(event)], roll) for roll in event.rolls)

    def deeds(self, events: Sequence[Event]) -> str:
        return losses_told(losses(events))
