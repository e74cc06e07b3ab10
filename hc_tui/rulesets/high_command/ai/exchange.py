"""What an exchange of fire can be expected to cost each side, with every base partly alive in place of dice."""

from collections import Counter

from hc_tui.rulesets.high_command.ai.doctrine import CERTAIN
from hc_tui.rulesets.high_command.ai.worth import loss_odds, shot_score
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.battle import Base, Battle
from hc_tui.rulesets.high_command.rules.headquarters import in_command
from hc_tui.sides import Side

WHOLE = 1000


class Exchange:
    """One side's accounts: each of its divisions is credited with what it hits, and charged with what it loses."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._gone: Counter[str] = Counter()
        self.balance: Counter[str] = Counter()

    def half_turn(self, battle: Battle, percent: int = 100) -> None:
        """The fire that follows the mover's moves: the enemy's trenches, and then his own army."""
        if battle.house.dug_in_fire:
            self._volley(
                [base for base in battle.troops(battle.mover.enemy) if battle.is_dug_in(base)], battle, percent
            )
        self._volley(battle.troops(battle.mover), battle, percent)

    def _volley(self, firers: list[Base], battle: Battle, percent: int) -> None:
        for firer in firers:
            targets = [] if firer.is_dispersed_hq else fire.targets(firer, battle)
            if not targets:
                continue
            # A shot at a target that has gone is not wasted, but is likely to find a poorer one.
            scores = [
                shot_score(firer.kind, target, battle, not in_command(target, battle))
                * (WHOLE - self._gone[target.id] // 2)
                for target in targets
            ]
            target, alive = targets[scores.index(max(scores))], WHOLE - self._gone[firer.id]
            odds = loss_odds(firer.kind, target.kind, battle.ground(target), target.at in battle.trench_owners)
            self._gone[target.id] += (WHOLE - self._gone[target.id]) * alive * odds // (WHOLE * CERTAIN)
            score = max(scores) * alive * percent // (100 * WHOLE * WHOLE)
            if firer.side is self._side:
                self.balance[firer.division] += score
            else:
                self.balance[target.division] -= score
