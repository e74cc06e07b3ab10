"""The words around an order: its menu, its question, and why it cannot be given."""

from collections.abc import Sequence

from hc_tui.display.rows import Row, row
from hc_tui.engine.errors import Refusal
from hc_tui.engine.measures import counted
from hc_tui.rulesets.afrika_korps.presenter import staff_screen
from hc_tui.rulesets.afrika_korps.presenter.grammar import GRAMMAR
from hc_tui.rulesets.afrika_korps.presenter.quartermaster_screen import goods_text
from hc_tui.rulesets.afrika_korps.rules import umpire
from hc_tui.rulesets.afrika_korps.rules.formations import SUPPLY
from hc_tui.rulesets.afrika_korps.rules.items import points_of, tons_of
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Phase, Source, Status
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.war import View
from hc_tui.rulesets.afrika_korps.rules.strategic import attacks, loading, losses, replacements, supply

_WORDS = {
    "settle": {"roll": "Roll it off", "fight": "Fight it out"},
    "answer": {"roll": "Always roll", "fight": "Always fight", "ask": "Ask me each time"},
    "task": {
        "mount": "Board the nearest vehicle",
        "dismount": "Put down passengers, after half a move",
        "dig": "Dig a trench: 2 moves",
        "bunker": "Build a bunker: 5 moves",
        "lay-wire": "Lay wire ahead",
        "lay-mines": "Lay mines ahead",
        "cut-wire": "Cut the wire: 2 moves",
        "sweep": "Sweep these mines",
        "rush": "Do not stop for mines",
        "halt": "Halt",
        "fire-at-will": "Fire at will",
        "hold-fire": "Hold fire, and stay hidden",
        "cover": "Give covering fire",
        "assault": "Split off as the assault group",
    },
}
_NOTHING_TO = {
    "replace": ("No unit is short of anything that there are points for.", Rule.REPLACEMENTS),
    "fly": ("Once a month, Germans who wait in Italy can be flown in.", Rule.REINFORCEMENTS),
    "route": ("Ships go to Tobruk only while you hold it.", Rule.CONVOYS),
    "load": ("There is nothing else to load.", Rule.CONVOYS),
    **dict.fromkeys(("play", "discard"), ("You hold no marker that can be used now.", Rule.STAFF_ACTIONS)),
    "cancel": ("Nothing has been ordered in this phase.", Rule.REPLACEMENTS),
    "fire": ("It has no enemy that it can attack.", Rule.ORDERS),
    "engage": ("Its group has no enemy that it can fire at.", Rule.FIRE),
    "volley": ("There is no enemy that you can attack.", Rule.ORDERS),
    "follow-up": ("Attackers advance only into a fortress or an escarpment that they have just emptied.", Rule.RESULTS),
}


def label(view: View, partial: Sequence[str], word: str) -> Row:
    campaign = view.war.campaign
    if partial[0] in ("task", "tasks", "settle", "answer") or not campaign:
        return row(_WORDS[partial[0].removesuffix("s")].get(word, f"Face {word}"))
    if partial[0] in staff_screen.VERBS:
        return staff_screen.label(campaign, partial, word)
    kinds = campaign.scenario.stands
    match partial:
        case ["load" | "route"]:
            return row(f"Ship {word}")
        case ["load", _] if word in (SUPPLY, loading.EMPTY):
            return row(
                f"{campaign.lifeline.days} days of supply" if word == SUPPLY else "Unload it, and leave it empty"
            )
        case ["replace", name]:
            short = replacements.shortfall(campaign.units[name], campaign)
            lot = short if word == replacements.ALL else {word: short[word]}
            text = "All that it lacks" if word == replacements.ALL else goods_text(lot, campaign.scenario)
            return row(text, right=f"{points_of(lot, kinds):,} points")
        case ["replace", _, _]:
            is_local = word == Source.LOCAL
            where = (
                f"{campaign.lifeline.local}: a month" if is_local else f"{campaign.lifeline.home}: a ship, and a month"
            )
            return row(f"From {where}", right=f"{campaign.depot.points[Source(word)]:,} left")
    unit = campaign.units[word]
    if partial[0] in ("load", "fly"):
        tons, due = (
            tons_of(loading.on_quay(campaign).get(word, {}), kinds),
            f", due turn {unit.arrives}" * (unit.status is Status.DUE),
        )
        return row(
            f"{unit.name}{due}",
            right="call it off" if partial[0] == "fly" and campaign.depot.lift == word else f"{tons:,} t",
        )
    return row(
        f"{unit.name}, {unit.formation.attack}-{unit.formation.defence}", right=f"{losses.percent_left(unit)}% strong"
    )


def confirmation(view: View, words: Sequence[str]) -> str:
    layer = view.layer
    asked = {
        "concede": "Concede the whole game?",
        "withdraw": "Withdraw, and give up the field? On the strategic map, a unit with no retreat is lost.",
        "destroy": "Destroy this supply?",
    }
    if words[0] == "delegate":
        is_left = view.notes and view.notes.quartermaster
        return (
            "See to the shipping yourself again?"
            if is_left
            else "Leave the shipping to your staff, now and in every turn?"
        )
    if isinstance(layer, Campaign) and layer.phase is Phase.STAFF and words[0] != "concede":
        return staff_screen.confirmation(layer, words)
    if words[0] == "wait" and isinstance(layer, Operation) and layer.mover is layer.attacker:
        return "Nothing is marching, and you must attack. Let the day pass?" * (
            not any(force.goal for force in layer.army(layer.mover))
        )
    if words[0] != "end" or not isinstance(layer, Campaign):
        return asked.get(words[0], "")
    if layer.phase is Phase.SHIPPING:
        idle = (n for n, berth in enumerate(layer.depot.berths, 1) if not (berth.supply or berth.units))
        if ship := next((n for n in idle if SUPPLY in GRAMMAR.choices(view, ["load", str(n)]).words), None):
            return f"Ship {ship} is empty, and could take supply. Sail?"
    if layer.phase is Phase.COMBAT and (doomed := attacks.doomed(layer)):
        return f"{', '.join(unit.name for unit in doomed)} cannot attack at 1-6, and will be lost. Go on?"
    if layer.vacancy and not any(map(layer.garrison, layer.vacancy.hexes)):
        return "Go on without advancing into the ground that you have won?"
    if layer.phase is Phase.MOVEMENT:
        if hungry := [unit.name for unit in layer.armies[layer.mover] if not supply.is_supplied(unit, layer)]:
            return f"{counted(len(hungry), 'unit')} will be out of supply, such as {hungry[0]}. Go on?"
        if len(layer.armies[layer.mover]) > 1 and not any(
            unit.moved for unit in layer.units.values() if unit.side is layer.mover
        ):
            return "End your move without moving anything?"
    return ""


def why_not(view: View, partial: Sequence[str]) -> Refusal:
    war, layer = view.war, view.layer
    # Verbs share keys, and the phase says which was meant.
    alike = GRAMMAR.sharing_a_key_with(partial[0])
    verb = next((verb for verb in (GRAMMAR.verbs[partial[0]], *alike) if umpire.is_due(verb.order, war)), alike[0])
    try:
        umpire.check_phase(verb.order, war)
        words = partial[1 : 1 + len(verb.slots)]
        if len(words) == len(verb.slots):
            umpire.check(GRAMMAR.read(view, [verb.word, *words]), war)
        elif words and verb.word in ("move", "group"):
            umpire.check(GRAMMAR.read(view, [verb.word, *words, "999,999"]), war)
        elif words and verb.word == "fire" and isinstance(layer, Campaign):
            attacks.attacker(words[0], layer)
    except Refusal as refusal:
        return refusal
    return Refusal(*_NOTHING_TO.get(verb.word, ("That cannot be done now.", Rule.ORDERS)))
