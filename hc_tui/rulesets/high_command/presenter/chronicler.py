"""High Command's part in the after-action report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hc_tui.engine.chronicle import Account, Toll
from hc_tui.engine.events import Event
from hc_tui.engine.throws import Roll
from hc_tui.rulesets.high_command.presenter.goal_words import title
from hc_tui.rulesets.high_command.presenter.scene import score
from hc_tui.rulesets.high_command.presenter.sentences import victim, was_out_of_command
from hc_tui.rulesets.high_command.rules import events, scoring
from hc_tui.rulesets.high_command.rules.battle import Result
from hc_tui.rulesets.high_command.rules.campaign import Casualties, casualties
from hc_tui.rulesets.high_command.rules.career.events import Answered
from hc_tui.rulesets.high_command.rules.game import battle_verdict
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.plan import Points
from hc_tui.sides import Side


class HighCommandChronicler:
    def account(self, view: View, sequel: View | None = None) -> Account:
        if view.game.stop:
            return Account("Between battles", 0, dict.fromkeys(Side, 0), ())
        battle, campaign = (sequel and sequel.last_battle) or view.battle, view.campaign
        # A campaign that has ended a battle has moved the front, so only its record still knows the place.
        ended = sequel.campaign if sequel else campaign if battle.result else None
        theatre = battle.theatre if campaign else None
        if ended and (record := ended.last_battle):
            name, points, losses = record.place, record.points, ended.casualties
            result: Result | None = record.result
        else:
            name = theatre.track[campaign.front] if campaign and theatre else title(battle)
            points = {side: scoring.points(side, battle) for side in Side}
            losses, result = casualties(battle), battle.result
        is_for_points = isinstance(battle.plan.victory, Points)
        return Account(
            name,
            battle.turn,
            points,
            tuple(map(_toll, losses)),
            campaign=theatre.name if theatre else "",
            progress="" if is_for_points else score(battle),
            verdict=battle_verdict(result) if result else "",
            winner=result.winner if result else None,
            worth={(base.side, base.name): base.kind.points for base in battle.bases.values() if is_for_points},
        )

    def throws(self, event: Event) -> Iterator[tuple[str, Roll]]:
        match event:
            case events.Shot(blow=blow) | events.Struck(blow=blow):
                yield "Hits" if isinstance(event, events.Shot | events.Shelled) else "Hits from the air", blow.hit
                if blow.save:
                    yield "Saves", blow.save
            case events.Crossed(roll=roll):
                yield "Mines crossed", roll
            case events.GapTried(roll=roll):
                yield "Gaps cleared", roll
            case events.Salvage(roll=roll):
                yield "Bases brought back", roll
            case Answered(roll=Roll() as roll):
                yield "Gambles", roll

    def deeds(self, happened: Sequence[Event]) -> str:
        """Which divisions suffered, and from what, so that a player can tell which decision it came of."""
        lost = [(who, event) for event in happened if (who := victim(event))]
        back = [event.who for event in happened if isinstance(event, events.Replaced)]
        losses = (_losses(side, own) for side in Side if (own := [each for each in lost if each[0].side is side]))
        returns = (
            f"{side.adjective} replacements: {_listed(names)}."
            for side in Side
            if (names := Counter(who.name for who in back if who.side is side))
        )
        return " ".join((*losses, *returns))


def _losses(side: Side, lost: Sequence[tuple[events.Who, Event]]) -> str:
    names: dict[str, Counter[str]] = {}
    for who, _ in lost:
        names.setdefault(who.formation, Counter())[who.name] += 1
    bases = "; ".join(_listed(each) + (f" ({formation})" if formation else "") for formation, each in names.items())
    causes = _listed(Counter(_cause(event) for _, event in lost))
    astray = sum(was_out_of_command(event) for _, event in lost)
    return f"{side.adjective} losses: {bases}. Lost to: {causes}." + (f" Out of command: {astray}." if astray else "")


def _cause(event: Event) -> str:
    match event:
        case events.Shot(firer=firer, dug_in=dug_in):
            return f"{firer.formation}'s Dug-in fire" if dug_in else firer.formation
        case events.Shelled():
            return "a barrage"
        case events.Struck():
            return "aircraft"
        case events.Crossed():
            return "mines"
        case events.HqOverrun():
            return "standing alone"
    return "withdrawal"


def _toll(lost: Casualties) -> Toll:
    return Toll(lost.side, lost.name, {"Bases": lost.bases, "Destroyed": lost.destroyed, "Dispersed": lost.dispersed})


def _listed(names: Counter[str]) -> str:
    # The number comes last, or two 88mm guns would read as "2 88mm".
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in names.most_common())
