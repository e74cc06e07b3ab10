"""Faults in a scenario's traits and staff cards, and in who is given them."""

from collections.abc import Collection, Iterable, Iterator

from hc_tui.engine.errors import unknown
from hc_tui.engine.validation import Fault, Place
from hc_tui.rulesets.high_command.rules.scenario import Scenario, Upon
from hc_tui.rulesets.high_command.validation.rosters import cards_of
from hc_tui.sides import Side


def strays(place: Place, noun: str, names: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    """A blank name stands for none."""
    return (Fault(place, unknown(noun, name, known)) for name in names if name and name not in known)


def trait_faults(scenario: Scenario) -> Iterator[Fault]:
    for table, rows in (("traits", scenario.traits), ("staff_cards", scenario.staff_cards)):
        for key in (key for key, each in rows.items() if each.id != key):
            yield Fault((table, key, "id"), "Its id is the name of its table. Take this line out.")
    for key, card in scenario.staff_cards.items():
        yield from strays(("staff_cards", key, "trait"), "trait", [card.trait], scenario.traits)
        if (card.shells or card.scatters) and card.upon is not Upon.ENEMY:
            yield Fault(("staff_cards", key, "upon"), 'A card that shells or scatters needs upon = "enemy".')
        if (card.digs or card.rallies) and card.upon is not Upon.OWN:
            yield Fault(("staff_cards", key, "upon"), 'A card that digs or rallies needs upon = "own".')
        if card.trait in scenario.traits and scenario.traits[card.trait].returns:
            yield Fault(("staff_cards", key, "trait"), "A loan ends before 'returns' is rolled for. Use 'rallies'.")
        if not any((card.trait, card.shells, card.rallies, card.aircraft, card.grounds, card.digs, card.scatters)):
            yield Fault(("staff_cards", key), "This card does nothing. Give it an effect, such as 'shells'.")
    for side in Side:
        held = scenario.battle.army(side).staff_cards
        yield from strays(("battle", side, "staff_cards"), "staff card", held, scenario.staff_cards)
        for place, formation in cards_of(side, scenario):
            yield from strays((*place, "traits"), "trait", formation.traits, scenario.traits)
