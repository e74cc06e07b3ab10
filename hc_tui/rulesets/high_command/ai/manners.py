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
                keenness=usual.keenness / 3,
                biding=1,
                trench=usual.trench / 2,
                fighting_caution=0.8 * usual.fighting_caution,
                marching_caution=0.8 * usual.marching_caution,
                leanings=(*usual.leanings, (Posture.ASSAULT, 1)),
            )
        case Manner.METHODICAL:
            return evolve(
                usual,
                advance=0.6 * usual.advance,
                cohesion=2 * usual.cohesion,
                spotting=2 * usual.spotting,
                trench=1.5 * usual.trench,
                dash=0,
                leanings=(*usual.leanings, (Posture.RAID, -2), (Posture.ASSAULT, -0.5)),
            )
        case Manner.RAIDER:
            return evolve(usual, raiding=usual.raiding + 4, dash=5, leanings=(*usual.leanings, (Posture.RAID, 1.5)))
    return usual
