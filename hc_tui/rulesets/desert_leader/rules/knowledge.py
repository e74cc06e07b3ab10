"""What each side knows: everything but the other's plots, its standing answer, and where its moving unit is going."""

from hc_tui.rulesets.desert_leader.rules.battle import Battle, March
from hc_tui.sides import Side

_PUBLIC = (
    *("scenario", "dual_purpose", "printed_victory", "turns", "turn", "mover", "phase", "interruption", "result"),
    *("units", "sites", "wrecks", "called", "attack", "overrun", "flak", "may_have_plotted"),
)
"""The fields of a Battle that everyone sees. A new field stays hidden until it is listed here."""


def view_of(battle: Battle, side: Side | None) -> Battle:
    """With no side, only what both know. Once the battle is over there are no secrets."""
    if battle.result:
        return battle
    if side not in battle.memo:
        battle.memo[side] = _made_for(side, battle)
    view: Battle = battle.memo[side]
    return view


def _made_for(side: Side | None, battle: Battle) -> Battle:
    march = battle.march
    if march and march.ahead and side is not battle.mover:
        # The errand goes too, or an overrun would seem to have been paid for.
        march = March(march.unit, march.trail)
    return Battle(
        **{name: getattr(battle, name) for name in _PUBLIC},
        plots=tuple(plot for plot in battle.plots if plot.side is side),
        answers={whose: answer for whose, answer in battle.answers.items() if whose is side},
        march=march,
    )
