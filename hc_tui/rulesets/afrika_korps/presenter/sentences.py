"""Events as sentences. Each has already lost whatever its hearer may not know."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.display.losses import Loss
from hc_tui.display.rows import Ink
from hc_tui.display.scene import Fold, Report
from hc_tui.engine.events import Event
from hc_tui.engine.measures import capital, counted, listed, losses_told
from hc_tui.rulesets.afrika_korps.presenter import sheets, staff_screen
from hc_tui.rulesets.afrika_korps.presenter.ground import where
from hc_tui.rulesets.afrika_korps.rules.dates import date_of, time_of
from hc_tui.rulesets.afrika_korps.rules.events import GameEnded, Happening, TurnBegan
from hc_tui.rulesets.afrika_korps.rules.operations import events as operations
from hc_tui.rulesets.afrika_korps.rules.strategic import events as strategic
from hc_tui.rulesets.afrika_korps.rules.strategic.events import Effect, Lost, Passage, Surrendered
from hc_tui.rulesets.afrika_korps.rules.table import events as table
from hc_tui.rulesets.afrika_korps.rules.table import major_morale
from hc_tui.rulesets.afrika_korps.rules.table.events import Casualties, Damage, Harm, Nerve
from hc_tui.sides import Side

_EFFECTS = {
    Effect.AE: "the attackers are eliminated",
    Effect.AB: "the attackers fall back",
    Effect.EX: "an exchange",
    Effect.DB: "the defenders fall back",
    Effect.DE: "the defenders are eliminated",
}
_HARMS = {
    Harm.SMALL_ARMS: "to small arms",
    Harm.BURST: "to a burst",
    Harm.FLAME: "to flame",
    Harm.MINES: "to mines",
    Harm.MELEE: "hand to hand",
    Harm.WRECK: "in the wreck",
    Harm.COLLAPSE: "in the ruins",
}
_NERVES = {
    Nerve.STANDS: "stand fast",
    Nerve.RETREATS: "retreat",
    Nerve.ROUTS: "rout",
    Nerve.FLEES: "rout, and leave the table",
}
_NO_EFFECT = "shots with no effect on"
_FALLS = ("falls left", "falls right", "falls short", "goes over", "is on target", "is on target")


def describe_event(event: Event, side: Side | None) -> Report:
    assert isinstance(event, Happening)
    whose = event.side.whose(side)
    told = (
        _campaign(event, whose, side)
        or _books(event, whose)
        or _fight(event, whose, side)
        or staff_screen.describe_event(event, whose, side)
        or _table(event, whose, side)
    )
    place = event.to if isinstance(event, strategic.Went) else getattr(event, "at", None)
    told = evolve(
        told, place=place, losses=_losses(event), has_dice=isinstance(event, Casualties | Damage | table.Shelled)
    )
    return evolve(told, text=capital(told.text), gist=capital(told.gist))


def losses(happened: Sequence[Event]) -> dict[Side, list[str]]:
    lost = [loss for event in happened for loss in _losses(event) if loss.is_unit]
    return {side: [loss.name for loss in lost if loss.side is side] for side in Side}


def summary(happened: Sequence[Event], side: Side | None) -> str:
    lost = losses(happened)
    return losses_told(lost, side) if sum(map(len, lost.values())) > 1 else ""


def _losses(event: Event) -> tuple[Loss, ...]:
    match event:
        case Casualties(wiped_out=True) if event.harm is not Harm.WRECK:
            return (Loss(event.side, event.name, event.at),)
        case Damage() if event.killed:
            return (Loss(event.side, event.name, event.at),)
        case Lost(shattered=True) | Surrendered(whole=True):
            return (Loss(event.side, event.name),)
        case Lost():
            return (Loss(event.side, f"part of {event.name} (down to {event.percent}%)", is_unit=False),)
        case Surrendered():
            return (Loss(event.side, f"prisoners from {event.name}", is_unit=False),)
        case strategic.Took() | strategic.Captured() if event.days:
            dump = event.place if isinstance(event, strategic.Took) else event.at
            return (Loss(event.side.enemy, f"{counted(event.days, 'day')} of supply at {dump}", is_unit=False),)
    return ()


def _dice(dice: Sequence[int]) -> str:
    return f" ({' '.join(map(str, dice))})" if dice else ""


def _campaign(event: Happening, whose: str, side: Side | None) -> Report | None:
    bad, good = Ink.of_loss(event.side, side), Ink.of_loss(event.side.enemy, side)
    match event:
        case TurnBegan():
            return Report(f"Turn {event.turn}, {date_of(event.turn, event.start)}: {event.side.noun}", Ink.HEADING)
        case GameEnded(result=result):
            return Report(f"{result.verdict}. {sheets.ENDINGS[result.ending]}", Ink.HEADING)
        case strategic.Went(how=Passage.EMBARKS):
            return Report(f"{whose} {event.name} sails for {event.near.place}.")
        case strategic.Went(how=how):
            gist = {Passage.MOVES: f"{{}} {whose} counters move.", Passage.ARRIVES: f"{{}} {whose} units arrive."}.get(
                how, ""
            )
            text = f"{whose} {event.name} {how}: {event.to}, {where(event.near)}."
            fold = Fold(f"{whose} moves", where(event.near)) if how is Passage.MOVES else None
            return Report(text, Ink.DIM if fold else Ink.TEXT, gist.replace("your", "of your"), fold=fold)
        case strategic.Took():
            stores = f", and {event.days} days of supply are lost with it" if event.days else ""
            return Report(f"{whose} troops take {event.place}{stores}.", good)
        case strategic.Captured():
            return Report(f"{whose} troops capture {counted(event.days, 'day')} of supply at {event.at}.", good)
        case strategic.Burnt():
            return Report(f"{whose} troops destroy {counted(event.days, 'day')} of their own supply.")
        case strategic.Attacked():
            die = f" (die {event.roll.score})" if event.roll else ""
            text = f"{whose} attack {where(event.near)}, at {event.odds}{die}: {_EFFECTS[event.effect]}."
            return Report(text, source=event.source, target=event.at)
        case strategic.CutOff():
            return Report(f"{whose} {event.name} has no way to retreat.", bad)
        case strategic.Lost():
            fate = "is SHATTERED" if event.shattered else f"is down to {event.percent}%"
            return Report(f"{whose} {event.name} {fate}.", bad)
        case strategic.Surrendered():
            return Report(f"{whose} {event.name} {'SURRENDERS' if event.whole else 'loses prisoners'}.", bad)
    return None


def _books(event: Happening, whose: str) -> Report | None:
    match event:
        case strategic.Paid(unpaid=0):
            return Report(f"The army uses {event.days} days of supply.", Ink.DIM)
        case strategic.Paid():
            return Report(
                f"The army uses {counted(event.days, 'day')} of supply, and is {event.unpaid} short.", Ink.BAD
            )
        case strategic.Delivered():
            return Report(f"{counted(event.days, 'day')} of supply are landed.", Ink.DIM)
        case strategic.Starving():
            text = f"{whose} {event.name} has gone hungry, and can last {counted(event.days_left, 'day')} more."
            return Report(text, Ink.WARNING, "{} units have gone hungry.")
        case strategic.Ordered():
            text = f"{'Cancelled' if event.cancelled else 'Ordered'} for {event.name}: {event.points:,} points."
            return Report(text, Ink.DIM, "{} orders for replacements.")
        case strategic.Sailed():
            cargo = f"{event.days} days of supply and {event.tons:,} tons"
            return Report(f"Sailed: {counted(event.ships, 'ship')}, with {cargo}.", Ink.DIM)
        case strategic.Crossed():
            goods = f" with {event.tons:,} tons" if event.tons else ""
            cargo = f" with {event.days} days of supply" if event.days else goods
            mishap = "is SUNK" if event.roll and not event.roll.passed else "turns back"
            fate, ink = (f"reaches {event.port}", Ink.TEXT) if event.port else (mishap, Ink.WARNING)
            return Report(f"{whose} ship{cargo} {fate}{f' ({event.roll})' if event.roll else ''}.", ink)
        case strategic.Flown():
            return Report(f"The men of {event.name} are flown in.")
        case strategic.Refilled():
            return Report(f"{event.name} is made up to {event.percent}%.", Ink.DIM, "{} units draw replacements.")
    return None


def _fight(event: Happening, whose: str, side: Side | None) -> Report | None:
    match event:
        case operations.OperationBegan():
            return Report(f"The battle of {event.name} is to be fought out.", Ink.HEADING)
        case operations.HourBegan(hour=hour):
            return Report(f"Day {hour // 24 + 1}, {time_of(hour)}", Ink.DIM, "The hours pass.")
        case operations.Met():
            return Report(f"Contact: {', '.join(event.names)}.", Ink.HEADING)
        case operations.TableEnded(holder=holder):
            return Report(
                f"{holder.whose(side)} troops hold the table." if holder else "The fight is undecided.", Ink.HEADING
            )
        case operations.OperationEnded():
            return Report(
                f"{whose} troops hold the field at {event.name}, after {counted(event.days, 'day')}.", Ink.HEADING
            )
        case table.MoveBegan():
            return Report(f"Turn {event.move}, {time_of(event.hour)}", Ink.HEADING)
        case table.Discovered():
            return Report(f"{whose} troops discover: {listed(event.names)}.", Ink.WARNING)
        case table.CardDrawn():
            return Report(f"{event.name} draws a card: {major_morale.CARDS[event.card - 1]}.", Ink.WARNING)
        case table.Quit():
            who = f"{whose} {event.name or 'force'}"
            return Report(
                f"{who} {'surrenders' if event.surrendered else 'leaves the table'}.", Ink.of_loss(event.side, side)
            )
    return None


def _table(event: Happening, whose: str, side: Side | None) -> Report:
    bad, misses = Ink.of_loss(event.side, side), "{} shots have no effect."
    match event:
        case table.Casualties(men=0):
            text = f"{whose} {event.name} loses nobody {_HARMS[event.harm]}{_dice(event.dice)}."
            return Report(text, Ink.DIM, misses, fold=Fold(_NO_EFFECT, f"{whose} {event.name}"))
        case table.Casualties():
            how = f"{_HARMS[event.harm]}{' in enfilade' if event.enfilade else ''}{_dice(event.dice)}"
            fate, ink = (": WIPED OUT", bad) if event.wiped_out else ("", Ink.TEXT)
            text = f"{whose} {event.name} loses {counted(event.men, 'man', 'men')} {how}{fate}."
            return Report(text, ink, source=event.source, target=event.at if event.source else None)
        case table.Damage():
            dark = f"; then {event.in_the_dark}" if event.in_the_dark else ""
            fate = "DESTROYED" if event.killed else "no effect"
            text = f"{event.by or 'A mine'} against {whose} {event.name} ({event.roll}{dark}): {fate}."
            if event.killed:
                return Report(text, bad, source=event.source, target=event.at)
            return Report(text, Ink.DIM, misses, fold=Fold(_NO_EFFECT, f"{whose} {event.name}"))
        case table.Ranged():
            deed = "ranges his guns in" if event.passed else "fails to range in"
            return Report(f"{whose} observer {deed}{_dice(event.dice)}.", Ink.DIM)
        case table.Shelled():
            fall = _FALLS[event.die - 1] if event.at else "is wasted"
            fold = Fold(f"{whose} shells off target", event.name) if event.die < 5 or not event.at else None
            return Report(
                f"A shell from {whose} {event.name} {fall} ({event.die}).", Ink.DIM, misses if fold else "", fold=fold
            )
        case table.Tested():
            ink = Ink.TEXT if event.nerve is Nerve.STANDS else bad
            return Report(f"{whose} men at {event.at} {_NERVES[event.nerve]}{_dice(event.dice)}.", ink)
        case table.Superiority():
            scores = (event.attack, event.defence)
            won = f"{whose} troops win fire superiority, {max(scores)} against {min(scores)}"
            return Report(f"{won}, and pin {counted(event.pinned, 'stand')}.", Ink.WARNING)
    assert isinstance(event, table.Built)
    text = f"{whose} men {'clear' if event.cleared else 'finish'} their {event.work}."
    return Report(text, Ink.DIM, "{} stands finish their digging or clearing.")
