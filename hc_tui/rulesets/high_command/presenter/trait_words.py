"""What a trait or a staff card does, in words made from its figures, so that the two cannot differ."""

from collections.abc import Iterable, Iterator, Mapping

from hc_tui.engine.measures import capital, counted, inches, joined
from hc_tui.engine.throws import score_text
from hc_tui.rulesets.high_command.rules.scenario import StaffCard, Upon
from hc_tui.rulesets.high_command.rules.spotting import CONCEALMENT
from hc_tui.rulesets.high_command.rules.staff_cards import BARRAGE_THROW
from hc_tui.rulesets.high_command.rules.traits import Knack, Trait, When
from hc_tui.rulesets.high_command.rules.trenches import UNDISTURBED
from hc_tui.rulesets.high_command.rules.units import LONGEST_MOVE, Arm

_ARMS = {
    Arm.HQ: "HQs",
    Arm.RECON: "Recon",
    Arm.INFANTRY: "infantry",
    Arm.ARTILLERY: "Artillery",
    Arm.GUN: "guns",
    Arm.TANK: "tanks",
    Arm.SUPPLY: "Supply Bases",
}
_WHEN = {When.ALWAYS: "", When.SHELTERED: " in cover, a wadi or a trench", When.SHELLED: " against shells and aircraft"}
_KNACKS = {
    Knack.PICKS_TARGETS: "may pass over the closest enemy",
    Knack.FIRES_OVER: "need no line of sight",
    Knack.SHARES_SPOTTING: "fire at what any division has spotted",
    Knack.FIRES_FIRST: "also fire in the enemy's turn, as if dug in",
    Knack.STORMS: "ignore their targets' cover and trenches",
    Knack.DIGS: f"dig in if they do not move and no enemy is within {inches(UNDISTURBED)}",
    Knack.HIDES: f"are spotted {inches(CONCEALMENT)} later, as if in cover",
    Knack.DEPUTY: "cost the army no replacement when hit",
}
_WHOSE = {Upon.ARMY: "all your", Upon.OWN: "one division's", Upon.ENEMY: "one enemy division's"}


def what_it_does(trait: Trait, whose: str = "its") -> str:
    """Such as "Its tanks move 3 in further and add 1 to hit."."""
    return capital(f"{whose} {arms_named(trait.arms)} {joined(list(_deeds(trait)) or ['are unchanged'])}.")


def arms_named(arms: Iterable[Arm]) -> str:
    return joined([_ARMS[arm] for arm in arms] or ["bases"])


def what_the_card_does(card: StaffCard, traits: Mapping[str, Trait]) -> str:
    return " ".join(_card_deeds(card, traits))


def card_in_brief(card: StaffCard, traits: Mapping[str, Trait]) -> str:
    """For a line of a menu."""
    briefs = {
        "hit an HQ": card.scatters,
        f"shell {counted(card.shells, 'base')}": card.shells,
        f"bring back {counted(card.rallies, 'base')}": card.rallies,
        f"his aircraft -{card.grounds}": card.grounds,
        f"your aircraft +{card.aircraft}": card.aircraft,
        "a division digs in": card.digs,
    }
    lent = _figures(traits[card.trait], card.upon is Upon.ENEMY) if card.trait else ()
    return ", ".join((*(brief for brief, holds in briefs.items() if holds), *lent))


def _figures(trait: Trait, is_hostile: bool) -> Iterator[str]:
    his = "his " if is_hostile else ""
    if trait.move <= -LONGEST_MOVE:
        yield "he cannot move" if is_hostile else "no move"
    elif trait.move:
        yield f"{his}move {'+' if trait.move > 0 else '-'}{inches(abs(trait.move))}"
    pips = {f"{his}hits": trait.hit, f"{his}saves": trait.save, "his hits": trait.hit * is_hostile - trait.evades}
    yield from (f"{name} {count:+}" for name, count in pips.items() if count)
    if Knack.PICKS_TARGETS in trait.knacks:
        yield "pick your targets"


def _card_deeds(card: StaffCard, traits: Mapping[str, Trait]) -> Iterator[str]:
    if card.trait:
        deeds = what_it_does(traits[card.trait], _WHOSE[card.upon])
        yield f"Until your next turn, {deeds[:1].lower()}{deeds[1:]}"
    if card.scatters:
        yield "One enemy division's HQ is Dispersed."
    if card.shells:
        whose = "Its" if card.scatters else "One enemy division's"
        yield f"{whose} nearest {counted(card.shells, 'base is', 'bases are')} hit on {BARRAGE_THROW}."
    if card.rallies:
        yield f"Up to {counted(card.rallies, 'base')} of one division come back from the box."
    if card.digs:
        yield "One division's infantry, guns and HQ dig in where they stand."
    if card.grounds:
        yield f"The enemy loses {counted(card.grounds, 'aircraft', 'aircraft')}."
    if card.aircraft:
        yield f"You gain {counted(card.aircraft, 'aircraft', 'aircraft')} for this battle."


def _deeds(trait: Trait) -> Iterator[str]:
    if trait.move <= -LONGEST_MOVE:
        yield "cannot move"
    distances = {"move": trait.move * (trait.move > -LONGEST_MOVE), "fire": trait.range, "spot": trait.spot}
    for verb, change in (distances | {"command": trait.radius}).items():
        if change:
            yield f"{verb} {inches(abs(change))} {'further' if change > 0 else 'less far'}"
    if trait.hit:
        yield f"get {trait.hit:+} to hit" + (f" {arms_named(trait.against)}" if trait.against else "")
    if trait.pierces:
        yield f"allow {arms_named(trait.pierces)} no save"
    if trait.save:
        yield f"get {trait.save:+} to save{_WHEN[trait.when]}"
    if trait.evades:
        yield f"are hit at {-trait.evades:+}"
    if trait.mines:
        yield f"get {trait.mines:+} to clear or cross mines"
    if trait.returns:
        yield f"have a replacement of their own each turn, on {score_text(trait.returns)}"
    yield from (_KNACKS[knack] for knack in trait.knacks)
