"""Events as sentences."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.display.losses import Loss
from hc_tui.display.rows import Ink
from hc_tui.display.scene import Fold, Report
from hc_tui.engine.events import Event
from hc_tui.engine.measures import capital, counted, inches, losses_told
from hc_tui.geometry.grid import bearing, distance
from hc_tui.rulesets.high_command.presenter.sheets import ending
from hc_tui.rulesets.high_command.presenter.standing_orders import HALTS, INTENTS, task
from hc_tui.rulesets.high_command.rules import events, remarks
from hc_tui.rulesets.high_command.rules.career import events as career
from hc_tui.rulesets.high_command.rules.career.outcome import VERDICTS
from hc_tui.rulesets.high_command.rules.events import Blow, Fate, Who
from hc_tui.rulesets.high_command.rules.game import battle_verdict
from hc_tui.sides import Side

_FATES = {Fate.DISPERSED: "Dispersed", Fate.DESTROYED: "DESTROYED", Fate.FALLS_BACK: "it falls back"}
_LOST = (Fate.DISPERSED, Fate.DESTROYED)
_WORTH_SUMMING_UP = 3


def describe_event(event: Event, side: Side | None) -> Report:
    return _Describer(side).describe(event)


def summary(happened: Sequence[Event], viewer: Side | None) -> str:
    blows = [event.blow for event in happened if isinstance(event, events.Shot | events.Struck)]
    lost = [blow.target for blow in blows if blow.fate in _LOST]
    if len(blows) < _WORTH_SUMMING_UP or not lost:
        return ""
    return losses_told({side: [who.name for who in lost if who.side is side] for side in Side}, viewer)


def victim(event: Event) -> Who | None:
    """The base that an event took off the table as a loss, where it fell."""
    match event:
        case events.Shot(blow=blow) | events.Struck(blow=blow) if blow.fate in _LOST:
            return blow.target
        case events.Crossed(who=who, to=to, fate=fate) if fate in _LOST:
            return evolve(who, at=to)
        case events.HqOverrun(who=who) | events.Withdrew(who=who):
            return who
    return None


def was_out_of_command(event: Event) -> bool:
    """Whether that is why a base was Destroyed, and not only Dispersed."""
    match event:
        case events.Shot(blow=Blow(target=who, fate=fate)) | events.Struck(blow=Blow(target=who, fate=fate)):
            return _is_astray(who, fate)
        case events.Crossed(who=who, fate=fate):
            return _is_astray(who, fate)
    return False


def _is_astray(who: Who, fate: Fate | None) -> bool:
    # A Supply Base, which has no formation, is always Destroyed.
    return fate is Fate.DESTROYED and bool(who.formation)


class _Describer:
    """Puts events into words for one side, or for a spectator."""

    def __init__(self, side: Side | None) -> None:
        self.side = side

    def describe(self, event: Event) -> Report:
        report = self._set_up(event) or self._movement(event) or self._fighting(event)
        report = report or self._staff_work(event) or self._career(event) or self._campaign(event)
        losses = (*report.losses, _loss(who)) if (who := victim(event)) else report.losses
        actor: Who | None = getattr(event, "who", None)
        place = report.place or (actor.at if actor else None)
        return evolve(report, text=capital(report.text), gist=capital(report.gist), place=place, losses=losses)

    def _set_up(self, event: Event) -> Report | None:
        match event:
            case events.CardChosen(side, name):
                return Report(f"{self._whose(side)} commander chooses {name or 'a card'}.", Ink.DIM)
            case events.HandDealt(side, names, blank):
                drawn = f" One card is blank. {blank}" if blank else ""
                return Report(f"{self._whose(side)} army: {', '.join(names)}.{drawn}", Ink.text_of(side))
            case events.MinesLaid(side, area):
                gist = f"{self._whose(side)} engineers lay {{}} minefields."
                text = f"{self._whose(side)} engineers lay mines at {area.centre}."
                return Report(text, Ink.DIM, gist, place=area.centre)
            case events.MinesLifted(side, area):
                text = f"{self._whose(side)} engineers lift the mines at {area.centre}."
                return Report(text, Ink.DIM, place=area.centre)
            case events.Placed(who):
                return self._deploys(who, f"is set up at {who.at}")
            case events.Dug(who, dug_in):
                return self._deploys(who, "digs in" if dug_in else "fills its trench")
            case events.Attached(who, hq):
                return Report(f"{self._whose(who.side)} {who.formation} is attached to {hq.formation}.", Ink.DIM)
            case events.Exchanged(who):
                return self._deploys(who, "takes the place of another tank")
        return None

    def _movement(self, event: Event) -> Report | None:
        match event:
            case events.TurnBegan(turn, side):
                return Report.heading(f"Turn {turn}: {side.noun}")
            case remarks.Ordered(_, formation, mission, goal, target):
                return Report(f"{formation} will {task(mission, goal, target)}.")
            case remarks.Intended(_, formation, intent):
                return Report(f"{formation}: {INTENTS[intent].lower()}.")
            case remarks.Harried(side, formation, called_off):
                return Report(
                    f"{self._whose(side)} aircraft {'are called off' if called_off else 'will harry'} {formation}."
                )
            case remarks.Halted(_, formation, why):
                return Report(f"{formation} {HALTS[why]}, and stops for orders.", Ink.KEY)
            case events.GroundHeld(side, ground, turns, needed):
                text = (
                    f"{self._whose(side)} troops have held {ground} for {counted(turns, 'turn')}, of {needed} needed."
                )
                return Report(text, Ink.text_of(side))
            case events.Reinforced(side, formation, entry, bases, held_up):
                did = f"comes on with {counted(bases, 'base')}" if bases else "cannot come on"
                rest = f" There is no room for {held_up}." if held_up else ""
                return Report(f"{self._whose(side)} {formation} {did}.{rest}", Ink.text_of(side), target=entry)
            case events.Replaced(who):
                text = f"{self._name(who)} is back beside its HQ, and no longer counts as lost."
                return Report(text, target=who.at, returns=(_loss(who),), fold=self._fold("replacements", who))
            case events.ReplacementMissed(who):
                text = f"{self._name(who)} is recovering, so no replacement comes this turn."
                return Report(text, Ink.WARNING if who.side is self.side else Ink.TEXT)
            case events.Moved(who, to):
                way = f"{inches(distance(who.at, to))} {bearing(who.at, to)}"
                gist = f"{{}} of {self._the(who.side)} bases move."
                fold = self._fold("moves", who)
                return Report(f"{self._name(who)} moves {way}.", Ink.DIM, gist, place=to, fold=fold)
            case events.Crossed(who, to, roll, fate):
                did = "gets through the mines" if roll.passed else "hits a mine" if fate else "halts at the mines"
                text = f"{self._name(who)} {did} ({roll})" + (f": {_FATES[fate]}." if fate else ".")
                through = self._fold("bases through the mines", who) if roll.passed else None
                return Report(text, self._loss_ink(who) if fate else Ink.TEXT, target=to, fold=through)
            case events.GapTried(who, roll):
                did = "clears a gap in the mines" if roll.passed else "fails to clear a gap"
                return Report(f"{self._name(who)} {did} ({roll}).", target=who.at)
            case events.TrenchRemoved(who):
                trench = Loss(who.side.enemy, "Trench", is_unit=False)
                return Report(f"{self._name(who)} captures a trench, which is removed.", losses=(trench,))
            case events.Withdrew(who, for_good):
                return Report(f"{self._name(who)} leaves the table{', for good' if for_good else ': Dispersed'}.")
            case events.Exited(who):
                return Report(f"{self._name(who)} gets away, off the table.", Ink.text_of(who.side), target=who.at)
        return None

    def _fighting(self, event: Event) -> Report | None:
        match event:
            case events.StrikeCalled(target):
                text = f"{self._whose(target.side.enemy)} aircraft is sent against {self._name(target)}."
                fold = Fold(f"{self._whose(target.side.enemy)} aircraft are sent against", _division(target))
                return Report(text, Ink.DIM, place=target.at, fold=fold)
            case events.StrikeWasted(target):
                text = f"{self._whose(target.side.enemy)} aircraft finds that its target is gone."
                return Report(text, Ink.DIM, place=target.at)
            case events.Shelled(blow):
                text = self._blow(f"{self._whose(blow.target.side.enemy)} barrage", blow)
                return self._shortened(Report(text, self._blow_ink(blow), target=blow.target.at), blow, "the barrage")
            case events.Struck(blow, shot_down):
                attacker = f"{self._whose(blow.target.side.enemy)} aircraft"
                if shot_down:
                    text = f"{attacker} is shot down by flak over {self._name(blow.target)} (rolled {blow.hit.score})."
                    aircraft = Loss(blow.target.side.enemy, "Aircraft", is_unit=False)
                    return Report(text, Ink.WARNING, target=blow.target.at, losses=(aircraft,))
                report = Report(self._blow(attacker, blow), self._blow_ink(blow), target=blow.target.at)
                return self._shortened(report, blow, "aircraft")
            case events.Shot(firer, blow, dug_in):
                text = self._blow(self._name(firer, "dug-in " if dug_in else "") + _of(firer), blow)
                report = Report(text, self._blow_ink(blow), source=firer.at, target=blow.target.at)
                return self._shortened(report, blow, f"dug-in {_division(firer)}" if dug_in else _division(firer))
            case events.HqRecovered(who):
                return Report(f"{self._name(who)} is back in action.")
            case events.HqOverrun(who, boxed):
                also = f" {counted(boxed, 'Dispersed base')} cannot return." if boxed else ""
                return Report(f"{self._name(who)} stands alone: DESTROYED.{also}", self._loss_ink(who), target=who.at)
        return None

    def _staff_work(self, event: Event) -> Report | None:
        match event:
            case events.CardPlayed(side, _, name, formation):
                return Report(f"{self._whose(side)} staff plays {name}{formation and f' on {formation}'}.", Ink.KEY)
            case events.Entrenched(who):
                gist = f"{{}} of {self._the(who.side)} bases dig in."
                return Report(f"{self._name(who)} digs in.", gist=gist, fold=self._fold("bases dig in", who))
            case events.Salvage(side, formation, trait, roll):
                text = f"{self._whose(side)} {formation}, {trait}: {'one base' if roll.passed else 'none'} ({roll})."
                return Report(text, Ink.DIM, fold=Fold(f"{self._whose(side)} salvage parties are out", formation))
            case events.BrokeOff(side):
                text = f"{self._whose(side)} commander breaks off. The {side.enemy.noun} have one turn's pursuit."
                return Report(text, Ink.WARNING)
        return None

    def _career(self, event: Event) -> Report | None:
        match event:
            case career.Appointed(side, command):
                return Report(f"{self._whose(side)} command is {command}.", Ink.text_of(side))
            case career.Promoted(side, formation, _, name):
                return Report(f"{self._whose(side)} {formation} earns {name}.", Ink.KEY)
            case career.Answered(_, _, name, answer, roll):
                luck = f" It {'comes' if roll.passed else 'does not come'} off ({roll})." if roll else ""
                return Report(f"{name}: {answer[:1].lower()}{answer[1:]}.{luck}")
            case career.CorpsRested(side):
                return Report(f"{self._whose(side)} corps rests, and is made up to strength.")
            case career.OperationChosen(side, mission, place):
                return Report(f"{self._whose(side)} next operation: {mission} at {place}.")
            case career.Bought(_, name, formation, price):
                return Report(f"{name}{formation and f' for {formation}'}: {price} supply.")
            case career.CareerEnded(_, fate):
                return Report.heading(f"The career is over. {VERDICTS[fate]}.")
        return None

    def _campaign(self, event: Event) -> Report:
        match event:
            case events.Dusk(roll):
                return Report(f"{'Night falls' if roll.passed else 'The light holds'} ({roll} for night).", Ink.WARNING)
            case events.BattleEnded(result):
                return Report.heading(f"{ending(result)} {battle_verdict(result)}.")
            case events.BattleBegan(number, place):
                return Report.heading(f"Battle {number}: {place}")
            case events.Rested(side, name):
                return Report(f"{self._whose(side)} {name} must rest for the next battle.")
            case events.Dismissed(side):
                return Report(f"{self._whose(side)} commander is relieved.", Ink.WARNING)
            case events.CampaignEnded(name, winner, total):
                verdict = f"a {'total' if total else 'narrow'} {winner.adjective} victory" if winner else "a draw"
                return Report.heading(f"The {name} campaign ends in {verdict}.")
        raise NotImplementedError(f"no sentence for {event.kind}")

    def _whose(self, side: Side) -> str:
        return side.whose(self.side)

    def _the(self, side: Side) -> str:
        return "your" if side is self.side else f"the {self._whose(side)}"

    def _name(self, who: Who, adjective: str = "") -> str:
        return f"{self._whose(who.side)} {adjective}{f'{who.formation} HQ' if who.id.endswith('-hq') else who.name}"

    def _deploys(self, who: Who, does: str) -> Report:
        return Report(f"{self._name(who)} {does}.", Ink.DIM, f"{self._whose(who.side)} army is set up.")

    def _blow(self, attacker: str, blow: Blow) -> str:
        target = self._name(blow.target).removeprefix("enemy ") + _of(blow.target)
        if not blow.hit.passed:
            return f"{attacker} misses {target} ({blow.hit})."
        if blow.fate is None:
            return f"{attacker} hits {target} ({blow.hit}). Saved ({blow.save})."
        save = f"Save fails ({blow.save})" if blow.save else "No save"
        return f"{attacker} hits {target} ({blow.hit}). {save}: {_FATES[blow.fate]}."

    def _fold(self, what: str, who: Who) -> Fold:
        return Fold(f"{self._whose(who.side)} {what}", _division(who))

    def _shortened(self, report: Report, blow: Blow, attacker: str) -> Report:
        target = blow.target
        if not blow.fate:
            return evolve(report, fold=Fold(f"{self._whose(target.side.enemy)} shots with no effect", attacker))
        fate = _FATES[blow.fate] + (", being out of command" if _is_astray(target, blow.fate) else "")
        return evolve(report, brief=f"{self._name(target)}{_of(target)} is hit at {target.at} by {attacker}: {fate}.")

    def _blow_ink(self, blow: Blow) -> Ink:
        if blow.fate:
            return self._loss_ink(blow.target)
        return Ink.TEXT if blow.hit.passed else Ink.DIM

    def _loss_ink(self, who: Who) -> Ink:
        return Ink.GOOD if who.side.enemy is self.side else Ink.BAD


def _loss(who: Who) -> Loss:
    return Loss(who.side, who.name, who.at, who.formation)


def _of(who: Who) -> str:
    """An HQ's own name has its formation's."""
    return f" of {who.formation}" if who.formation and not who.id.endswith("-hq") else ""


def _division(who: Who) -> str:
    return who.formation or who.name
