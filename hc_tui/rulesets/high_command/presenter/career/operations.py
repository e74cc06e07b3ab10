"""An operation, before it is fought."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.measures import capital
from hc_tui.rulesets.high_command.ai.career import forecast
from hc_tui.rulesets.high_command.presenter import goal_words
from hc_tui.rulesets.high_command.presenter.career import corps, words
from hc_tui.rulesets.high_command.rules import goals, sequence
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.career import enemy, engagement
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation
from hc_tui.rulesets.high_command.rules.house_rules import HouseRules
from hc_tui.rulesets.high_command.rules.pages import Rule

_GOOD_ODDS, _POOR_ODDS = 7, 4


def title(mission: str, place: str, career: Career) -> str:
    return f"{career.scenario.missions[mission].name} at {career.scenario.places[place].name}"


def part(attacks: bool) -> str:
    return "attack" if attacks else "defend"


def odds(operation: Operation, going: Sequence[Division], career: Career) -> Span:
    tenths = max(1, min(round(10 * forecast.chance(operation, going, career)), 9))
    return Span(
        f"{tenths} in 10", Ink.GOOD if tenths >= _GOOD_ODDS else Ink.BAD if tenths <= _POOR_ODDS else Ink.WARNING
    )


def orders_rows(battle: Battle, career: Career) -> Iterator[Row]:
    task = goal_words.ways_to_win(career.side, battle).replace(" (++)", "")
    theirs = goal_words.way_to_lose(career.side, battle).replace(" (++)", "")
    yield row(f"{capital(task)}." + (f" He must not {theirs}." if theirs else ""), rule=Rule.MISSIONS)
    if bonus := goals.aim_of(career.side, battle).bonus:
        yield labelled("Bonus", f"{goal_words.bonus_task(bonus, career.side, battle)}.", Rule.CONFIDENCE)


def operation_rows(operation: Operation, going: Sequence[Division], career: Career) -> Iterator[Row]:
    yield from orders_rows(table_for(operation, going, career), career)
    yield from reward_rows(operation, career)
    yield row(
        f"You send {len(going)} divisions. {enemy.general(career).name} has {corps.bases_in(operation.enemy)}:",
        rule=Rule.OPERATIONS,
    )
    yield from corps.enemy_rows(operation.enemy, career)
    yield from enemy_card_rows(operation, career)
    yield row(f"The ground: {career.scenario.places[operation.place].problem.lower()}.", Ink.DIM, rule=Rule.PLACES)


def reward_rows(operation: Operation, career: Career) -> Iterator[Row]:
    if operation.reward:
        reward = career.war.rewards[operation.reward]
        effect = words.effect_text(evolve(reward.effect, staff_card=""), "the best division", career.scenario)
        if card := reward.effect.staff_card:
            effect = f"A staff card, {career.scenario.staff_cards[card].name}. {effect}".strip()
        yield Row((Span("Reward: ", Ink.HEADING), Span(effect, Ink.GOOD)), rule=card or Rule.OPERATIONS)


def enemy_card_rows(operation: Operation, career: Career) -> Iterator[Row]:
    if cards := operation.enemy_cards:
        yield labelled("He holds", f"{', '.join(career.scenario.staff_cards[each].name for each in cards)}.", cards[0])


def table_for(operation: Operation, going: Sequence[Division], career: Career) -> Battle:
    """As it would be before the armies came, which is enough to tell the goals by."""
    setting = engagement.setting(operation, going, career)
    return sequence.empty_table(career.scenario, HouseRules(), setting, ScriptedDice())


def labelled(label: str, text: str, rule: str = "") -> Row:
    return Row((Span(f"{label}: ", Ink.HEADING), Span(text)), rule=rule)
