"""The computer's levels of play."""

from hc_tui.engine.contract import Advice
from hc_tui.engine.dice import Dice
from hc_tui.rulesets.high_command import deployment, fire, forces, umpire
from hc_tui.rulesets.high_command.battle import FIRING, Phase
from hc_tui.rulesets.high_command.game import View
from hc_tui.rulesets.high_command.orders import Attach, Choose, End, Order, Place
from hc_tui.rulesets.high_command.staff import gunnery
from hc_tui.rulesets.high_command.staff.notes import Notes

LEVELS = {"veteran": "Sound tactics: keeps its troops in command and goes for the objective."}
YARDSTICKS: tuple[str, ...] = ()


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Advice[Order, Notes]:
    battle = view.battle
    given: list[Order] = []
    if battle.phase is Phase.CARDS:
        return Advice((Choose(forces.choosable(battle)[0].id),), notes)
    if battle.phase in FIRING and any(fire.firers(battle)):
        return Advice((gunnery.best_shot(battle),), notes)
    if battle.phase is Phase.DEPLOYMENT:
        for base in deployment.deploying(battle):
            if not base.on_table:
                given.append(Place(base.id, dice.pick(list(deployment.places(base, battle)))))
                battle, _ = umpire.rule_on(battle, given[-1], dice)
        while loose := deployment.unattached(battle):
            given.append(Attach(loose[0].id, next(b.id for b in battle.bases_of(battle.mover) if b.kind.is_hq)))
            battle, _ = umpire.rule_on(battle, given[-1], dice)
    return Advice((*given, End()), notes)
