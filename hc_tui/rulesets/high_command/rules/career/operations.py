"""The operations on offer, and who would go on one."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.rulesets.high_command.rules.career import effects, enemy
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation
from hc_tui.rulesets.high_command.rules.missions import Role

USUAL_DIVISIONS = 3
SMALL_FORCE = 20
"""A part in a mission that lists fewer bases than this takes a division fewer."""
WEARY = 6
"""The bases that a corps must be missing to be offered a rest."""
_STAKES = (-1, 0, 1)
CHOICES = len(_STAKES)
_SET_PIECE_STAKES = (0, 0)

Task = tuple[str, bool]
"""A mission, and whether the corps attacks in it."""


def offered(career: Career, dice: Dice) -> tuple[Operation, ...]:
    stakes = _SET_PIECE_STAKES if career.fixture.set_piece else _STAKES
    places = dice.deal(career.sector.places, len(stakes))
    tasks = dice.deal(_tasks(len(stakes), career, dice), len(stakes))
    return tuple(_operation(*each, career, dice) for each in zip(places, tasks, stakes, strict=True))


def may_rest(career: Career) -> bool:
    is_weary = sum(each.missing for each in career.corps) >= WEARY
    has_time = not (career.portents.rested or career.fixture.set_piece)
    return is_weary and has_time and effects.can_afford(career.war.rates.rest, career)


def role_in(operation: Operation, career: Career) -> Role:
    return career.scenario.missions[operation.mission].role(operation.attacks)


def divisions_for(role: Role) -> int:
    return USUAL_DIVISIONS - (role.bases < SMALL_FORCE)


def going(career: Career) -> list[Division]:
    assert career.operation
    return [career.division(each) for each in career.roster[: divisions_for(role_in(career.operation, career))]]


def undertaken(operation: Operation, career: Career) -> Career:
    """The freshest divisions are put down to go."""
    present = sorted((each for each in career.corps if not each.away), key=lambda each: each.missing)
    return evolve(career, operation=operation, operations=(), roster=tuple(each.id for each in present))


def enemy_share(career: Career) -> int:
    """In hundredths of his usual strength. He grows stronger as he falls back on his port."""
    supply = career.sector.supply
    return 100 + career.war.rates.nearer_home * (supply[career.side.enemy] - supply[career.side])


def _tasks(count: int, career: Career, dice: Dice) -> list[Task]:
    """The first is the enemy general's own attack, except in a set piece. No mission comes twice."""
    missions, terms = career.scenario.missions, career.war.rates.missions
    tasks = [(mission, attacks) for mission in terms for attacks in (True, False)]
    if career.fixture.set_piece:
        tasks = [
            (mission, attacks)
            for mission, attacks in tasks
            if terms[mission].set_piece and divisions_for(missions[mission].role(attacks)) == USUAL_DIVISIONS
        ]
        first = dice.pick(tasks)
    else:
        first = dice.pick(career.war.rates.habits[enemy.general(career).manner].missions), False
    # There is always an attack to choose.
    others = sorted(dice.deal(tasks, len(tasks)), key=lambda task: not task[1])
    attack, *rest = [task for task in others if task[0] != first[0]]
    rest = [task for task in rest if task[0] != attack[0]]
    return [first, attack, *dice.deal(rest, 1)][:count]


def _operation(place: str, task: Task, stakes: int, career: Career, dice: Dice) -> Operation:
    (mission, attacks), rates = task, career.war.rates
    ours, theirs = (career.scenario.missions[mission].role(each) for each in (attacks, not attacks))
    share = max(1, enemy_share(career) + stakes * rates.stakes + career.portents.enemy)
    budget = career.fixture.enemy * share * divisions_for(ours) // (100 * USUAL_DIVISIONS)
    even, budget = rates.missions[mission].even, budget * 100 // rates.missions[mission].hardness
    budget = budget * 100 // even if attacks else budget * even // 100
    cards = career.fixture.set_piece + sum(posting.enemy_cards for posting in career.hardships)
    return Operation(
        place=place,
        mission=mission,
        attacks=attacks,
        stakes=stakes,
        enemy=enemy.drawn(budget, len(theirs.forces), career, dice),
        enemy_cards=tuple(dice.deal(rates.habits[enemy.general(career).manner].staff_cards, cards)),
        reward=_reward(stakes, career, dice),
    )


def _reward(stakes: int, career: Career, dice: Dice) -> str:
    """The last battle is its own reward."""
    rewards = [
        key
        for key, reward in career.war.rewards.items()
        if reward.stakes == stakes
        and reward.suits(career.side, career.fixture.month)
        and effects.is_of_use(evolve(reward.effect, refills_all=False), career)
        and any(effects.suits(reward.effect, each, career) for each in career.corps)
    ]
    return dice.pick(rewards) if rewards and career.battle < len(career.fixtures) else ""
