"""The options that a scenario offers. Values are words, as a player types them."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from hc_tui.engine.errors import BadInput, unknown

ON, OFF = "on", "off"
SWITCH = (OFF, ON)
_FEW = 8
_SWITCH_WORDS = {"true": ON, "yes": ON, "1": ON, "false": OFF, "no": OFF, "0": OFF}


@frozen
class Option:
    key: str
    label: str
    help: str
    values: tuple[str, ...]
    default: str
    unattended: str = ""
    """The default when the computer plays both sides, if that differs."""
    notes: tuple[str, ...] = ()
    """A few words on each value, if there are any."""
    is_own_side: bool = False
    """Its value is the side that the player takes, so it is asked only if there is no one such side."""
    is_ladder: bool = False
    """A player's win at one value opens the next."""
    is_for_beginners: bool = False
    """It is a switch that is off by default for a player who has finished this scenario before."""

    def read(self, text: str) -> str:
        value = text.strip().lower()
        if ON in self.values:
            value = _SWITCH_WORDS.get(value, value)
        if value not in self.values and len(self.values) > _FEW and not self.values[-1].isdigit():
            raise BadInput(f"{unknown(self.key, value, self.values)} Option {self.key} takes {self.range}.")
        if value not in self.values:
            raise BadInput(f"Option {self.key} takes {self.range}, not {text[:40]!r}.")
        return value

    def after(self, value: str) -> str:
        """The next value, or nothing after the last."""
        return next(iter(self.values[self.values.index(value) + 1 :]), "")

    @property
    def range(self) -> str:
        *others, last = self.values
        if len(others) > _FEW and last.isdigit():
            return f"{others[0]} to {last}"
        return f"{', '.join(others)} or {last}" if others else last


def numbers(least: int, most: int) -> tuple[str, ...]:
    return tuple(map(str, range(least, most + 1)))


TURN_LIMIT = Option("turn_limit", "Turn limit", "A battle ends after this turn; 0 adds no limit.", numbers(0, 999), "0")


def settle(offered: Iterable[Option], given: Mapping[str, str], unattended: bool = False) -> dict[str, str]:
    """A value for every option: the one given, or its default."""
    options = tuple(offered)
    return {each.key: each.unattended * unattended or each.default for each in options} | read_given(options, given)


def read_given(offered: Iterable[Option], given: Mapping[str, str]) -> dict[str, str]:
    """Only the options that were given, checked and spelt as the scenario spells them."""
    options = {option.key: option for option in offered}
    read = {}
    for typed, value in given.items():
        key = typed.strip().lower().replace("-", "_")
        if key not in options:
            raise BadInput(f"{unknown('option', typed, options)} This scenario has: {', '.join(options)}.")
        read[key] = options[key].read(value)
    return read
