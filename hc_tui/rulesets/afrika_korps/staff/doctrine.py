"""The weights by which the staff chooses on the strategic map. A score of 10 is one factor."""

from hc_tui.engine.values import frozen
from hc_tui.rulesets.afrika_korps.strategic.campaign import Unit


@frozen(kw_only=True)
class Doctrine:
    boldness: int = 170
    """The enemy strength within reach that it will stand up to, as a percentage of its own."""
    gathering: int = 40
    """The percentage of the army that must be able to reach a rallying point."""
    obstacle: int = 25
    """The enemy strength that it will not drive past, as a percentage of its own."""
    storming: int = 150
    """The odds, as a percentage, at which it stops to storm Tobruk."""
    caution: int = 50
    """The percentage of the danger to a stack that is heeded."""
    pull: int = 5
    """For each hex nearer to where it is going."""
    least_gain: int = 4
    """For which it will spend supply on a battle."""
    fortress: int = 110
    base: int = 300
    reserve: int = 110
    """Days of supply that it likes to have landed, or at sea."""
    outflanks: bool = True
    """It reckons with retreats that are cut off, and goes for unguarded supply."""
    uses_the_navy: bool = True


VETERAN = Doctrine()
RECRUIT = Doctrine(boldness=600, caution=10, least_gain=-6, reserve=60, outflanks=False, uses_the_navy=False)
MARSHAL_PLANS = (
    VETERAN,
    Doctrine(boldness=110, caution=80, least_gain=12),
    Doctrine(boldness=260, caution=30, least_gain=0),
)


def worth(unit: Unit) -> int:
    """A strong counter is worth more than its factors, since only three stand in a hex."""
    return 4 + (unit.attack + unit.defence) * (9 + unit.attack) // 2
