"""A counter's figures as a sentence, for the rules look-up."""

from hc_tui.engine.measures import counted
from hc_tui.rulesets.desert_leader.presenter import firing_range
from hc_tui.rulesets.desert_leader.rules import air, routes
from hc_tui.rulesets.desert_leader.rules.battle import Battle
from hc_tui.rulesets.desert_leader.rules.units import Arm, Kind, Role, Weapon

_FULL_NAMES = {
    "rifle": "Allied rifle",
    "german-rifle": "German rifle",
    "italian-rifle": "Italian rifle",
    "vichy-rifle": "Vichy rifle",
    "armoured-infantry": "US armoured infantry",
    "us-engineer": "Allied engineer",
    "german-engineer": "German engineer",
    "truck": "Allied truck",
    "axis-truck": "Axis truck",
    "halftrack": "German halftrack",
    "german-20mm": "German 20mm AA",
    "italian-20mm": "Italian 20mm AA",
    "75mm-ig": "75mm infantry gun",
    "65mm": "65mm infantry gun",
    "bers": "Bersaglieri motorcycles",
    "pz1": "Panzer I",
    "pz2": "Panzer II",
    "pz3g": "Panzer IIIg",
    "pz3j": "Panzer IIIj",
    "pz4": "Panzer IV",
    "pz4f": "Panzer IVf",
    "dive-bomber": "Stuka dive bomber",
}
"""Where a counter's name is cut short, or is the same in several armies."""
_ARMS = {
    Arm.INFANTRY: "infantry",
    Arm.GUN: "a gun",
    Arm.TRUCK: "soft transport",
    Arm.CARRIER: "armoured transport",
    Arm.CAR: "an armoured car",
    Arm.TANK: "a tank",
    Arm.BATTERY: "off-board artillery",
    Arm.AIRCRAFT: "an aircraft",
}
_ROLES = {
    Role.RIFLE: "that can fire and then move one hex, or quick march two",
    Role.MG: "that assaults only with another unit",
    Role.ENGINEER: "that clears mines and blocks, and helps an assault",
    Role.MOTORCYCLE: "that moves as a vehicle, and can overrun infantry and guns",
    Role.FLAIL: "that is safe from mines, and sweeps them for half its movement",
    Role.SPONSON: "that lies hull-down only at half its attack",
    Role.CONVOY: "that keeps to the road, one to a hex, and leaves a block if it is eliminated",
}
_WEAPONS = {
    Weapon.SMALL_ARMS: "small arms (I)",
    Weapon.ARMOUR_PIERCING: "armour-piercing (A)",
    Weapon.HIGH_EXPLOSIVE: "high explosive (H)",
    Weapon.HOWITZER: "direct or indirect (H)",
    Weapon.MORTAR: "direct or indirect (M)",
}


def full_name(kind: Kind) -> str:
    return _FULL_NAMES.get(kind.id, kind.name)


def sort_of(kind: Kind) -> str:
    """Such as "a tank"."""
    return _ARMS[kind.arm]


def sentence(kind: Kind, desert: Battle) -> str:
    """`desert` is any clear ground, on which its pace is measured."""
    what = f"{sort_of(kind)} {_ROLES.get(kind.role, '')}".rstrip()
    return f"{full_name(kind)} ({kind.code}), {what}: {_figures(kind, desert)}."


def _figures(kind: Kind, desert: Battle) -> str:
    if kind.arm is Arm.BATTERY:
        return f"attack {kind.attack}, by indirect fire at any range"
    if kind.arm is Arm.AIRCRAFT:
        bombs = f"bombs {kind.bombs}, dropped once" if kind.bombs else "no bombs"
        return f"{bombs}; guns {kind.attack}, which strafe {air.BURSTS} times and cannot hurt armour"
    return f"{_armament(kind)}, defence {kind.defence}, movement {kind.move} ({_pace(kind, desert)})"


def _armament(kind: Kind) -> str:
    if not kind.attack:
        return "unarmed"
    doubled = f" ({kind.reach} at half strength)" if kind.starred else ""
    return f"attack {kind.attack} {_WEAPONS[kind.weapon]}, range {counted(kind.range, 'hex', 'hexes')}{doubled}"


def _pace(kind: Kind, desert: Battle) -> str:
    unit, hexes = firing_range.firer_at(1, kind), counted(kind.move, "hex", "hexes")
    if not kind.move:
        return "a truck must tow it"
    if unit.walks:
        return f"{hexes} a turn"
    off_road = 0 if kind.role is Role.CONVOY else kind.move // routes.edge_cost(unit, unit.at, desert).cost
    return f"{hexes} by road, {off_road or 'none'} off it"
