"""When to play a staff card, and on whom."""

from math import fsum

from hc_tui.geometry.grid import within
from hc_tui.rulesets.high_command.ai import missions
from hc_tui.rulesets.high_command.ai.daylight import light_left, turns_left
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.worth import shot_score, worth
from hc_tui.rulesets.high_command.rules import staff_cards
from hc_tui.rulesets.high_command.rules.air import AIR_THROW
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.plan import Deed
from hc_tui.rulesets.high_command.rules.scenario import StaffCard
from hc_tui.rulesets.high_command.rules.spotting import spotters_for
from hc_tui.rulesets.high_command.rules.staff_cards import BARRAGE_THROW, PlayCard
from hc_tui.rulesets.high_command.rules.traits import picks_targets
from hc_tui.sides import Side

_USUAL_GAIN = 3.5
"""What a card does when it is well timed."""
_LEAST_SHARE = 0.4
"""Of that, what it must promise even at dusk, if it can be kept for another day."""
_LIKELY_TARGETS = 3
_JOURNEYS = (Deed.REACH, Deed.BURN, Deed.EXIT, Deed.ESCAPE, Deed.HOLD)
_AN_INCH = 0.06
"""To a base that is on a journey."""
_A_SORTIE = 0.4
_LASTING_TRENCH = 2
"""The turns for which a trench is counted on."""


def best_play(battle: Battle, doctrine: Doctrine, will_keep: bool) -> PlayCard | None:
    """It is judged before anything has moved. `will_keep` says that a card which is not played lasts to another day."""
    if battle.acted:
        return None
    now = _balance(battle)
    gains = {
        (play := PlayCard(card.id, target)): _gain(card, play, now, battle)
        for card in staff_cards.hand(battle)
        for target in staff_cards.targets(card, battle)
    }
    best = max(gains, key=gains.__getitem__, default=None)
    enough = _USUAL_GAIN * doctrine.card_thrift * max(_LEAST_SHARE * will_keep, light_left(battle.half_turn, battle))
    return best if best and gains[best] > enough else None


def _gain(card: StaffCard, play: PlayCard, now: float, battle: Battle) -> float:
    after, _ = staff_cards.sure_effects(card, play.target, battle)
    sure = (_LASTING_TRENCH if card.digs else 1) * (_balance(after) - now)
    if not card.shells:
        return sure
    shelled = staff_cards.shelled(card, play.target, after)
    scores = (shot_score(None, base, after) * missions.urgency(base, after) for base in shelled)
    # Before the armies meet, a loss is simply replaced.
    lasting = 1 if any(_shot(base, after) for base in shelled) else _LEAST_SHARE
    return lasting * (sure + fsum(scores) * float(BARRAGE_THROW.chance / AIR_THROW.chance))


def _balance(battle: Battle) -> float:
    return _holding(battle.mover, battle) - _holding(battle.mover.enemy, battle)


def _holding(side: Side, battle: Battle) -> float:
    """What a side has, and what it could do in its next half-turn."""
    troops = battle.troops(side)
    able = [base for base in troops if not base.is_dispersed_hq]
    pace = _AN_INCH * sum(base.kind.move for base in able) if missions.deed_in_hand(side, battle) in _JOURNEYS else 0
    sorties = _A_SORTIE * battle.aircraft[side] * turns_left(battle.half_turn, battle)
    return fsum((pace, sorties, *(worth(base, battle) + _shot(base, battle) for base in able)))


def _shot(firer: Base, battle: Battle) -> float:
    """Judged by distance alone. It may move first, and so may whoever spots for it."""
    spotters = spotters_for(firer, battle)
    near = (
        enemy for _, enemy in battle.deployed(firer.side.enemy).within(firer.at, firer.kind.move + firer.kind.range)
    )
    seen = [each for each in near if any(within(eye.at, each.at, eye.kind.move + eye.kind.spot) for eye in spotters)]
    scores = [shot_score(firer.kind, enemy, battle) * missions.urgency(enemy, battle) for enemy in seen]
    if not scores:
        return 0
    likely = scores[:_LIKELY_TARGETS]
    score = max(scores) if picks_targets(firer.kind) else fsum(likely) / len(likely)
    return 2 * score if battle.has_dug_in_fire(firer) else score
