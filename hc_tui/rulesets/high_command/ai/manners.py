"""How a commander's manner bends his doctrine."""

from attrs import evolve

from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.rules.notes import Posture
from hc_tui.rulesets.high_command.rules.plan import Manner


def in_the_manner(manner: Manner | None, usual: Doctrine) -> Doctrine:
    """Each only leans one way. No manner makes a commander blind to what it would cost."""
    match manner:
        case Manner.BOLD:
            return evolve(
                usual,
                advance=2 * usual.advance,
                keenness=0.4 * usual.keenness,
                biding=1,
                leanings=(*usual.leanings, (Posture.ASSAULT, 1)),
            )
        case Manner.METHODICAL:
            return evolve(
                usual,
                pace=3,
                elbow_room=2.5,
                cohesion=2 * usual.cohesion,
                trench=1.5 * usual.trench,
                dash=0,
                leanings=(*usual.leanings, (Posture.RAID, -2), (Posture.ASSAULT, -0.5)),
            )
        case Manner.RAIDER:
            return evolve(usual, flying_column=3, leanings=(*usual.leanings, (Posture.RAID, 1.5)))
    return usual
