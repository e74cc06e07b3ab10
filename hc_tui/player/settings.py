"""A player's settings, and the TOML file that keeps them."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from attrs import field, frozen

from hc_tui.catalog.files import parsed, read_typed
from hc_tui.catalog.writing import creating, replacing
from hc_tui.engine.errors import BadInput, GameError, unknown
from hc_tui.engine.serialization import Plain
from hc_tui.engine.validation import Faulty

AUTOMATIC = "automatic"
THEMES = (AUTOMATIC, "sand", "night", "paper", "colour-blind", "basic", "mono")

_KEYS = "keys"
_ORDERS = f"{_KEYS}.orders"
_PREAMBLE = "# hc-tui's settings. Leave a line out to have its default."
_SPELLINGS = {"true": "on", "yes": "on", "false": "off", "no": "off", "auto": AUTOMATIC, "in": "inches"}
_SPELLINGS |= {"cm": "centimetres", "centimeters": "centimetres", "colorblind": "colourblind"}


@frozen(kw_only=True)
class Settings:
    theme: str = AUTOMATIC
    pace: float = 1.0
    """How long the playback of a turn takes, against the usual; 0 for none."""
    metric: bool = False
    confirmations: bool = True
    ask_reactions: bool = False
    ascii_borders: bool = False
    keys: Mapping[str, tuple[str, ...]] = field(factory=dict)
    """The keys that the player has changed, by command or `orders.verb`. The screens know which of them make sense."""


class Choice(NamedTuple):
    """A setting that is one of a few words."""

    name: str
    attribute: str
    values: Mapping[str, Any]
    label: str
    help: str

    def word(self, settings: Settings) -> str:
        return next(word for word, value in self.values.items() if value == getattr(settings, self.attribute))


CHOICES = (
    Choice(
        "theme",
        "theme",
        {theme: theme for theme in THEMES},
        "Theme",
        "The colours. Automatic takes the best that this terminal can show.",
    ),
    Choice(
        "animation",
        "pace",
        {"slow": 2.0, "normal": 1.0, "fast": 0.4, "off": 0.0},
        "Animation",
        "How fast you watch the enemy's moves and shots. A key skips them.",
    ),
    Choice(
        "distances",
        "metric",
        {"inches": False, "centimetres": True},
        "Distances",
        "How distances are written. An inch counts as 2.5 cm, so the game is the same.",
    ),
    Choice(
        "confirmations",
        "confirmations",
        {"on": True, "off": False},
        "Confirmations",
        "Whether to be asked first before such orders as ending a phase with shots unused.",
    ),
    Choice(
        "reactions",
        "ask_reactions",
        {AUTOMATIC: False, "ask": True},
        "Reactions",
        "Whether your staff sees to routine decisions in the enemy's turn, such as Dug-in fire, or you are asked.",
    ),
    Choice(
        "borders",
        "ascii_borders",
        {"lines": False, "ascii": True},
        "Borders",
        "Choose ascii if the frame of this panel looks broken.",
    ),
)


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, with a default in place of each that is wrong, and a sentence on each fault."""
    if not os.path.lexists(path):
        return Settings(), []
    try:
        table = parsed(read_typed(path))
    except Faulty as error:
        return Settings(), [f"None of the file is used, because of {error}"]
    except BadInput as error:
        return Settings(), [str(error)]
    values: Plain = {}
    keys: dict[str, tuple[str, ...]] = {}
    faults = []
    for name, value in _flattened(table):
        try:
            # A line added at the end of the file falls under the last heading, and is a setting all the same.
            if choice := _choice_called(name.removeprefix(f"{_ORDERS}.").removeprefix(f"{_KEYS}.")):
                meaning = _read_choice(choice, value)
                if values.get(choice.attribute, meaning) != meaning:
                    faults.append(f"{choice.name} is set twice, and the later one is used.")
                values[choice.attribute] = meaning
            elif name.startswith(f"{_KEYS}.") and name != _ORDERS:
                keys[name.removeprefix(f"{_KEYS}.")] = _read_keys(name, value)
            else:
                faults.append(_not_a_setting(name))
        except ValueError as error:
            faults.append(str(error))
    return Settings(**values, keys=keys), faults


def save_settings(path: Path, settings: Settings) -> Path | None:
    """Replace the file in one step. If that would lose something the player wrote, return where it has been kept."""
    try:
        # A link into a folder of dotfiles stays a link.
        path = Path(os.path.realpath(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = _keep_copy(path) if _holds_more_than_settings(path) else None
        with replacing(path) as file:
            file.write(_written(settings))
    except OSError as error:
        raise GameError(f"Cannot save {path}: {error.strerror}.") from None
    return kept


def loosely(name: str) -> str:
    """A name without the case, spaces, hyphens and underscores that people vary."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name).casefold())


def _flattened(table: Plain, within: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{within}{name.lower()}.")
        else:
            yield within + name.lower(), value


def _choice_called(name: str) -> Choice | None:
    return next((choice for choice in CHOICES if loosely(choice.name) == loosely(name)), None)


def _not_a_setting(name: str) -> str:
    if name == _KEYS:
        return f'Keys go under a line that says [{_KEYS}], as in: undo = "z"'
    if name == _ORDERS:
        return f'The keys of orders go under a line that says [{_ORDERS}], as in: fire = "F2"'
    return unknown("setting", name, (choice.name for choice in CHOICES))


def _read_choice(choice: Choice, value: object) -> object:
    typed = loosely(str(value))
    for word, meaning in choice.values.items():
        if loosely(word) == _SPELLINGS.get(typed, typed):
            return meaning
    raise ValueError(f"{choice.name} cannot be {value!r:.40}. It is one of: {', '.join(choice.values)}.")


def _read_keys(name: str, value: object) -> tuple[str, ...]:
    keys = value if isinstance(value, list) else [value]
    # A digit is a key even without its quotes.
    if not (keys and all(type(key) in (str, int) for key in keys)):
        raise ValueError(f'{name!r:.60} needs a key such as "x", or a list of keys.')
    return tuple(map(str, keys))


def _written(settings: Settings) -> str:
    lines = [_PREAMBLE, ""]
    for choice in CHOICES:
        lines += [_comment(choice), f'{choice.name} = "{choice.word(settings)}"']
    tables: dict[str, list[str]] = {_KEYS: [], _ORDERS: []}
    for name, keys in settings.keys.items():
        table = _ORDERS if name.startswith("orders.") else _KEYS
        within = name.removeprefix("orders.")
        written = within if re.fullmatch(r"[a-z0-9_-]+", within) else _quoted(within)
        tables[table].append(f"{written} = [{', '.join(map(_quoted, keys))}]")
    lines += [line for table, entries in tables.items() for line in ("", f"[{table}]", *entries)]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def _comment(choice: Choice) -> str:
    return f"# {', '.join(choice.values)}"


def _holds_more_than_settings(path: Path) -> bool:
    if not path.exists():
        return False
    settings, faults = load_settings(path)
    if faults:
        return True
    ours = _written(settings).splitlines()
    return any("#" in line and line not in ours for line in read_typed(path).splitlines())


def _keep_copy(path: Path) -> Path:
    copy = next(copy for number in count(1) if not os.path.lexists(copy := Path(f"{path}.{number}")))
    with creating(copy) as file:
        file.buffer.write(path.read_bytes())
    return copy
