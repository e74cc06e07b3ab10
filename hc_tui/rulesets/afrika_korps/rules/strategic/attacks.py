"""Building an attack, and keeping to the rule that everyone in contact fights."""

from collections.abc import Iterator
from itertools import chain

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import End, Fire, Resolve, StandDown, Volley
from hc_tui.engine.slots import unit_slot
from hc_tui.geometry import hexes
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Attack, Campaign, Phase, Ruling, Unit
from hc_tui.rulesets.afrika_korps.rules.state.war import Segment
from hc_tui.rulesets.afrika_korps.rules.strategic import naming, supply
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import AUTOMATIC, odds_of

ATTACKING = [Segment.MOVEMENT, Segment.COMBAT]
"""An attack at 7-1 may be made during movement."""


def in_contact(campaign: Campaign) -> tuple[str, ...]:
    """Those that must attack in the mover's combat phase, and those that they must attack."""
    theatre, side = campaign.theatre, campaign.mover
    bound = [unit for unit in able(campaign) if campaign.in_zone(unit)]
    gripping = theatre.zone_of(theatre.sets.of(unit.at for unit in bound))
    foes = (unit for unit in campaign.armies[side.enemy] if theatre.sets.bit(unit.at) & gripping)
    return tuple(unit.id for unit in (*bound, *foes))


def able(campaign: Campaign) -> list[Unit]:
    """The mover's units that could attack someone."""
    sets, side = campaign.theatre.sets, campaign.mover
    foes = sets.grown(sets.of(unit.at for unit in campaign.armies[side.enemy] if not unit.fought))
    near = [unit for unit in campaign.armies[side] if not unit.fought and sets.bit(unit.at) & foes]
    fed = supply.supplied(side, campaign) if near else 0
    return [unit for unit in near if sets.bit(unit.at) & fed]


def attacker(name: str, campaign: Campaign) -> Unit:
    unit = naming.present(name, campaign)
    if not unit.fights or unit.fought:
        raise Refusal(f"{unit.name} {'has had its battle' if unit.fights else 'does not fight'}.", Rule.COMBAT)
    if not supply.is_supplied(unit, campaign):
        raise Refusal(f"{unit.name} is out of supply, and may only defend.", Rule.UNSUPPLIED)
    return unit


def beside(unit: Unit, campaign: Campaign) -> list[Unit]:
    """Its enemies that are next to it, and have not fought."""
    near = (other for at in hexes.neighbours(unit.at) for other in campaign.garrison(at))
    return [other for other in near if other.side is not unit.side and not other.fought]


def joined(order: Fire, campaign: Campaign) -> Attack:
    """The attack in hand with this unit and this enemy's hex, or a new one if they cannot all touch."""
    unit, target = attacker(order.unit, campaign), _target(order.target, campaign)
    if hexes.distance(unit.at, target.at) > 1:
        raise Refusal("A unit attacks only the hexes next to it.", Rule.COMBAT)
    hexful = tuple(other.id for other in campaign.garrison(target.at) if not other.fought)
    if (begun := campaign.attack) and (unit.id in begun.attackers or target.id in begun.defenders):
        wider = _merged(begun, Attack((unit.id,), () if target.id in begun.defenders else hexful))
        if wider == begun:
            raise Refusal("It is in that attack already.", Rule.COMBAT)
        if _all_touch(wider, campaign):
            return wider
    return Attack((unit.id,), hexful)


def join(campaign: Campaign, order: Fire, dice: Dice) -> Ruling:
    return evolve(campaign, attack=joined(order, campaign)), ()


def preview_join(order: Fire, campaign: Campaign) -> Preview:
    return Preview(chances=odds_of(joined(order, campaign), campaign).chances, deferred=True)


def check_volley(order: Volley, campaign: Campaign) -> Attack:
    """Everyone who can be spared, against one hex."""
    if not (attack := heaviest(_target(order.target, campaign), campaign)):
        raise Refusal("None of your units can attack it now.", Rule.COMBAT)
    check_attack(attack, campaign)
    return attack


def heaviest(target: Unit, campaign: Campaign) -> Attack | None:
    near = [unit for unit in able(campaign) if hexes.distance(unit.at, target.at) == 1]
    near.sort(key=lambda unit: -unit.attack)
    defenders = tuple(other.id for other in campaign.garrison(target.at) if not other.fought)
    if not near:
        return None
    attack = Attack(tuple(unit.id for unit in near), defenders)
    # The weakest are kept back for the other enemies that must be attacked.
    for unit in reversed(near[1:]):
        stranded = {each.id for each in _stranded(attack, campaign)}
        if any(foe.id in stranded for foe in beside(unit, campaign)):
            attack = Attack(tuple(name for name in attack.attackers if name != unit.id), defenders)
    return closed(attack, campaign) or attack


def stand_down(campaign: Campaign, order: StandDown, dice: Dice) -> Ruling:
    unit, attack = naming.named(order.unit, campaign), campaign.attack
    if not attack or unit.id not in (*attack.attackers, *attack.defenders):
        raise Refusal("That unit is not in the attack.", Rule.COMBAT)
    gone = {unit.id}
    if unit.id in attack.defenders and campaign.theatre.is_fortress(unit.at):
        gone = {other.id for other in campaign.garrison(unit.at)}
    attackers, defenders = (tuple(n for n in names if n not in gone) for names in (attack.attackers, attack.defenders))
    return evolve(campaign, attack=Attack(attackers, defenders) if attackers and defenders else None), ()


def check_resolve(order: Resolve, campaign: Campaign) -> Attack:
    if not (attack := campaign.attack):
        raise Refusal("No attack has been built.", Rule.COMBAT)
    check_attack(attack, campaign)
    return attack


def check_attack(attack: Attack, campaign: Campaign) -> None:
    on = odds_of(attack, campaign).column
    if campaign.phase is Phase.MOVEMENT:
        if on != AUTOMATIC:
            raise Refusal("Only an attack at 7-1 is made during movement.", Rule.COMBAT)
    elif on < 0:
        raise Refusal("No attack may be made at worse than 1-6.", Rule.COMBAT)
    elif left := _stranded(attack, campaign):
        what = "with nobody to attack" if left[0].side is campaign.mover else "with nobody to attack it"
        raise Refusal(f"That would leave {left[0].name} {what}, and everyone in contact must fight.", Rule.COMBAT)


def owing_after(attack: Attack, campaign: Campaign) -> tuple[str, ...]:
    """A garrison that comes out must see that every enemy next to it is attacked."""
    sortie = (unit for unit in campaign.named(attack.attackers) if campaign.theatre.is_fortress(unit.at))
    owing = dict.fromkeys((*campaign.owing, *(foe.id for unit in sortie for foe in beside(unit, campaign))))
    return tuple(name for name in owing if name not in (*attack.attackers, *attack.defenders))


def closed(attack: Attack, campaign: Campaign) -> Attack | None:
    """Widened to take in all whom it would strand, if they can all touch."""
    while left := _stranded(attack, campaign):
        own = tuple(unit.id for unit in left if unit.side is campaign.mover)
        attack = _merged(attack, Attack(own, tuple(unit.id for unit in left if unit.id not in own)))
        if not _all_touch(attack, campaign):
            return None
    return attack


def owed(campaign: Campaign) -> Iterator[Attack]:
    """Legal attacks on enemies that must be attacked: the heaviest on each hex, and each unit's against one enemy."""
    pairs = [(unit, foe) for unit in able(campaign) for foe in beside(unit, campaign) if foe.id in campaign.owing]
    candidates = chain(
        (heaviest(foe, campaign) for foe in {foe.at: foe for _, foe in pairs}.values()),
        (closed(Attack((unit.id,), (foe.id,)), campaign) for unit, foe in pairs),
    )
    return (attack for attack in candidates if attack and allowed(check_attack, attack, campaign))


def doomed(campaign: Campaign) -> list[Unit]:
    """Those that must attack an enemy who is still unattacked, and would be lost if the phase ended."""
    bound = (unit for unit in able(campaign) if unit.id in campaign.owing)
    return [unit for unit in bound if any(foe.id in campaign.owing for foe in beside(unit, campaign))]


def check_end(order: End, campaign: Campaign) -> None:
    if attack := next(owed(campaign), None):
        unit, foe = campaign.named((attack.attackers[0], attack.defenders[0]))
        why = "is in an enemy zone, and must attack" if unit.id in campaign.owing else f"must attack {foe.name}"
        raise Refusal(f"{unit.name} {why}.", Rule.COMBAT)


def _target(name: str, campaign: Campaign) -> Unit:
    if (target := naming.foe(name, campaign)).fought:
        raise Refusal(f"{target.name} has been attacked once already.", Rule.COMBAT)
    return target


def _merged(attack: Attack, more: Attack) -> Attack:
    return Attack(
        tuple(dict.fromkeys(attack.attackers + more.attackers)), tuple(dict.fromkeys(attack.defenders + more.defenders))
    )


def _all_touch(attack: Attack, campaign: Campaign) -> bool:
    """And a fortress's garrison is attacked whole."""
    attackers, defenders = campaign.named(attack.attackers), campaign.named(attack.defenders)
    garrisons = (
        other for foe in defenders if campaign.theatre.is_fortress(foe.at) for other in campaign.garrison(foe.at)
    )
    return all(hexes.distance(unit.at, foe.at) == 1 for unit in attackers for foe in defenders) and all(
        other.id in attack.defenders or other.fought for other in garrisons
    )


def _stranded(attack: Attack, campaign: Campaign) -> list[Unit]:
    """Those that must fight, and whose last possible opponent is in this attack."""
    ready, used = {unit.id for unit in able(campaign)}, {*attack.attackers, *attack.defenders}

    def opponents(unit: Unit) -> set[str]:
        if unit.side is campaign.mover:
            # A fortress is no stand-in, since nothing would make the unit attack it.
            foes = (foe for foe in beside(unit, campaign) if not campaign.theatre.is_fortress(foe.at))
            return {foe.id for foe in foes} if unit.id in ready else set()
        return {other.id for other in beside(unit, campaign)} & ready

    owing = (unit for unit in campaign.named(owing_after(attack, campaign)) if unit.on_map)
    return [unit for unit in owing if (others := opponents(unit)) and others <= used]


def _in_attack(campaign: Campaign) -> list[Unit]:
    return campaign.named((*attack.attackers, *attack.defenders)) if (attack := campaign.attack) else []


_PAIR = [evolve(naming.OWN_UNIT, check=attacker), naming.TARGET]

FIRE = OrderRule(Fire, word="fire", phases=ATTACKING, slots=_PAIR, check=joined, apply=join, preview=preview_join)
STAND_DOWN = OrderRule(
    StandDown, word="stand-down", phases=ATTACKING, slots=[unit_slot("unit", _in_attack)], apply=stand_down
)
