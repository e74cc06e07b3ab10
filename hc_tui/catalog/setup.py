"""What is settled when a game begins."""

import secrets
from collections.abc import Mapping

from attrs import field, frozen

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.engine.decisions import STAFF_LEVEL
from hc_tui.engine.dice import SEED_LIMIT
from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.options import read_given, settle
from hc_tui.engine.random_player import RANDOM
from hc_tui.engine.ruleset import AnyRuleSet
from hc_tui.engine.text import is_printable, one_line
from hc_tui.sides import Side

BOTH = "both"
SEATINGS = (*map(str, Side), BOTH)
LONGEST_NAME = 24


@frozen(kw_only=True)
class GameSetup:
    options: dict[str, str]
    seed: str
    """In decimal: msgpack has no integer this large."""
    seed_typed: bool = False
    computers: dict[Side, str] = field(factory=dict)
    """The level of each side that the computer plays."""
    commander: str = ""
    token: str = ""
    """Tells this game from any other with the same seed. Copies of its save share it."""
    daily: str = ""
    """The date, if it is a daily battle."""
    retry: bool = False
    """That day's battle had been begun before."""
    rewound: bool = False
    """It was resumed from a previous copy or an example, whose next rolls the player may have seen."""
    played_on: bool = False
    """It began part of the way through another game, from a debrief."""
    example: bool = False
    """It comes with the game. It is played on a copy, and is nobody's own."""
    not_open: str = ""
    """The name of a ladder option, if its value was not open to the player when the game began."""

    players: dict[Side, str] = field(factory=dict)
    """Their names on the host, if two play from different places."""
    sealed: bool = False
    """The seed is not shown even at the end."""

    @property
    def humans(self) -> tuple[Side, ...]:
        return tuple(side for side in Side if side not in self.computers)

    @property
    def soloist(self) -> Side | None:
        """The player's side, against the computer."""
        return self.humans[0] if self.computers else None

    @property
    def seating(self) -> str:
        return BOTH if len(self.humans) == len(Side) else str(self.humans[0])


def agree(
    loaded: LoadedScenario,
    seating: str | None = None,
    level: str = STAFF_LEVEL,
    options: Mapping[str, str] | None = None,
    seed: int | None = None,
    commander: str = "",
) -> GameSetup:
    """Check what a player has asked for, and fill in the rest."""
    offered = tuple(loaded.ruleset.options(loaded.scenario))
    given = read_given(offered, options or {})
    own_side = next((option.key for option in offered if option.is_own_side), "")
    seating = (seating or loaded.scenario.only_side or given.get(own_side) or Side.AXIS).lower()
    if seating not in SEATINGS:
        raise BadInput(unknown("side", seating, SEATINGS))
    if loaded.scenario.only_side not in (None, seating):
        raise BadInput(f"{loaded.scenario.title} is played only with --side {loaded.scenario.only_side}.")
    if own_side and seating != BOTH and given.setdefault(own_side, seating) != seating:
        raise BadInput(
            f"Against the computer, option {own_side} is the side that you play, which is {seating}, "
            f"not {given[own_side]}. Leave the option out."
        )
    if not is_printable(commander) or "\ufffd" in commander or len(commander) > LONGEST_NAME:
        raise BadInput(f"A commander's name is at most {LONGEST_NAME} printable characters.")
    level = check_level(loaded.ruleset, level)
    return GameSetup(
        options=settle(offered, given),
        seed=str(random_seed() if seed is None else check_seed(seed)),
        seed_typed=seed is not None,
        computers={} if seating == BOTH else {Side(seating).enemy: level},
        commander=one_line(commander.strip()),
        token=random_token(),
    )


def audit_setup(setup: GameSetup, loaded: LoadedScenario) -> None:
    """Raise ValueError unless stored terms are ones that could have been agreed."""
    try:
        check_seed(int(setup.seed))
        settle(loaded.ruleset.options(loaded.scenario), setup.options)
        levels = [check_level(loaded.ruleset, level) for level in setup.computers.values()]
    except BadInput as error:
        raise ValueError(error) from None
    if len(setup.players) not in (0, len(Side)) or not setup.humans or levels != list(setup.computers.values()):
        raise ValueError(setup.computers)


def random_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


def random_token() -> str:
    return secrets.token_hex(16)


def check_seed(seed: int) -> int:
    if type(seed) is not int or not 0 <= seed < SEED_LIMIT:
        raise BadInput("A seed is a whole number from 0 up to, but not including, 2^128.")
    return seed


def check_level(ruleset: AnyRuleSet, level: str) -> str:
    known = [*ruleset.levels, RANDOM, *ruleset.yardsticks]
    if level.lower() not in known:
        raise BadInput(f"{unknown('level', level, known)} There are: {', '.join(known)}.")
    return level.lower()
