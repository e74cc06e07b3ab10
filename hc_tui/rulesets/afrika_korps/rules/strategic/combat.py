"""Settling an attack: the choice between the die and the table, and the result of the die."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import Answer
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.afrika_korps.rules.orders import Settle
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Attack, Campaign, Contact, Phase, Ruling, Way
from hc_tui.rulesets.afrika_korps.rules.strategic import attacks, losses, results, supply
from hc_tui.rulesets.afrika_korps.rules.strategic.events import Attacked
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import AUTOMATIC, COLUMNS, EFFECTS, giving_up, odds_of
from hc_tui.sides import Side


def declare(campaign: Campaign, dice: Dice) -> Ruling:
    attack = campaign.attack
    assert attack
    odds, owing = odds_of(attack, campaign), attacks.owing_after(attack, campaign)
    giving_in = giving_up(defenders := campaign.named(attack.defenders), campaign)
    attack = evolve(attack, ground=tuple(dict.fromkeys(unit.at for unit in defenders)))
    campaign = evolve(campaign, attack=None, vacancy=None, owing=owing if campaign.phase is Phase.COMBAT else ())
    campaign = campaign.with_units(
        *(evolve(u, fought=True) for u in campaign.named(attack.attackers + attack.defenders))
    )
    campaign, events = losses.surrender(campaign, campaign.named(unit.id for unit in giving_in))
    standing = tuple(unit.id for unit in campaign.named(attack.defenders) if unit.on_map)
    if not standing:
        campaign, more = results.conclude(campaign, attack)
    elif odds.column == AUTOMATIC or not _can_be_fought(attack.attackers, standing, campaign):
        campaign, more = _rolled(campaign, evolve(attack, defenders=standing), odds.column, dice)
    else:
        contact = Contact(attack=evolve(attack, defenders=standing), column=odds.column)
        campaign, more = _consulted(campaign, contact, (campaign.mover, campaign.mover.enemy), dice)
    return campaign, events + more


def check_settle(order: Settle) -> None:
    if order.way not in (Way.ROLL, Way.FIGHT):
        raise Refusal("A contact is settled by 'roll' or by 'fight'.", Rule.CONTACT)


def settle(campaign: Campaign, order: Settle, dice: Dice) -> Ruling:
    contact = campaign.contact
    assert contact
    if order.way == Way.FIGHT:
        return evolve(campaign, contact=evolve(contact, asked=())), ()
    return _consulted(campaign, contact, contact.asked[1:], dice)


def check_answer(order: Answer, campaign: Campaign) -> None:
    if order.answer not in tuple(Way):
        raise Refusal("Choose a standing answer: roll, fight or ask.", Rule.CONTACT)


def is_rolled_at_once(campaign: Campaign) -> bool:
    return all(way is Way.ROLL for way in campaign.answers.values())


def _can_be_fought(attackers: Sequence[str], defenders: Sequence[str], campaign: Campaign) -> bool:
    """A remnant can be on the map with too few men to make a figure."""
    return all(any(unit.has_a_model for unit in campaign.named(names)) for names in (attackers, defenders))


def _consulted(campaign: Campaign, contact: Contact, sides: Sequence[Side], dice: Dice) -> Ruling:
    """It is fought if either side wants that."""
    if any(campaign.answers[side] is Way.FIGHT for side in sides):
        return evolve(campaign, contact=evolve(contact, asked=())), ()
    if asked := tuple(side for side in sides if campaign.answers[side] is Way.ASK):
        return evolve(campaign, contact=evolve(contact, asked=asked)), ()
    return _rolled(evolve(campaign, contact=None), contact.attack, contact.column, dice)


def _rolled(campaign: Campaign, attack: Attack, on: int, dice: Dice) -> Ruling:
    source, at = (campaign.units[names[0]].at for names in (attack.attackers, attack.defenders))
    # Every face has its result, so the throw needs nothing.
    roll = None if on == AUTOMATIC else Throw.needing(1, Rule.RESULTS).roll(dice, campaign.mover)
    effect = EFFECTS[on][roll.score - 1 if roll else 0]
    event = Attacked(campaign.mover, source, at, campaign.theatre.whereabouts(at), COLUMNS[on], effect, roll)
    campaign, events = results.take_effect(supply.engaged(campaign, attack, supply.ROLLED_DAYS), attack, effect)
    return campaign, (event, *events)
