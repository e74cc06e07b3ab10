"""What each side knows. Only the enemy's choice of cards is secret, so the rules can run on a view's battle."""

from functools import cached_property

from attrs import evolve, field, frozen

from hc_tui.engine.decisions import Decision, Outcome
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.rulesets.high_command.rules import forces, game
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase
from hc_tui.rulesets.high_command.rules.campaign import Campaign
from hc_tui.rulesets.high_command.rules.career.state import Career
from hc_tui.rulesets.high_command.rules.events import CardChosen
from hc_tui.rulesets.high_command.rules.game import Game
from hc_tui.rulesets.high_command.rules.notes import Directives, Notes, Standing
from hc_tui.rulesets.high_command.rules.remarks import Halted, Harried, Intended, Ordered
from hc_tui.sides import Side

_PUBLIC = (
    *("scenario", "house", "table", "setting", "theatre_number", "resting", "formations", "bases", "aircraft"),
    *("minefields", "gaps", "trenches", "phase", "mover", "step", "turn"),
    *("acted", "engineers", "strikes", "held", "goals_met", "staff_cards", "loans", "broken_off", "result"),
)
"""The fields of a Battle that everyone sees. A new field stays hidden until it is listed here."""


@frozen
class View:
    side: Side | None
    battle: Battle
    campaign: Campaign | None = None
    career: Career | None = None
    last_battle: Battle | None = None
    notes: Notes = field(factory=Notes)

    @cached_property
    def game(self) -> Game:
        return Game(self.battle, self.campaign, self.career, self.last_battle)

    @property
    def battles_fought(self) -> int:
        return self.game.battles_fought

    @property
    def standing_orders(self) -> dict[str, Standing]:
        return self.notes.orders_in(self.battles_fought)

    @property
    def directives(self) -> Directives:
        return self.notes.directives_in(self.battles_fought)

    @property
    def deciding(self) -> bool:
        if self.career and (self.career.stop or self.career.fate):
            return self.side is self.career.side and not self.career.fate
        return self.battle.result is None and self.side is self.battle.decider

    @property
    def decision(self) -> Decision | Outcome:
        return game.decision(self.game)


def view(state: Game, side: Side | None) -> View:
    battle = state.battle
    own_cards = {whose: cards for whose, cards in battle.chosen.items() if whose is side}
    known = Battle(**{name: getattr(battle, name) for name in _PUBLIC}, chosen=own_cards)
    return View(side, known, state.campaign, state.career, state.last_battle)


def annotated(view: View, notes: Notes) -> View:
    return evolve(view, notes=notes)


def seen(event: Event, side: Side | None) -> Event | None:
    if isinstance(event, Ordered | Halted | Intended | Harried) and event.side is not side:
        return None
    if isinstance(event, CardChosen) and event.side is not side:
        return evolve(event, name="")
    return event


def sample_state(view: View, dice: Dice) -> Game:
    """The Axis chooses first, so its cards are drawn afresh while the Allies choose. An unfinished choice restarts."""
    battle = view.battle
    if battle.phase is Phase.CARDS and battle.mover is Side.ALLIES and view.side is not Side.AXIS:
        cards = dice.deal(forces.pack(Side.AXIS, battle), forces.picks_left(Side.AXIS, battle))
        battle = evolve(battle, chosen={Side.AXIS: tuple(card.id for card in cards)} | battle.chosen)
    return evolve(view.game, battle=battle)
