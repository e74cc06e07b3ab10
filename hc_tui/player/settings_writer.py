"""Changing the settings file, and leaving the rest of it as the player typed it."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AbstractTable, Comment, InlineTable, Item, Table, Trivia

from hc_tui.catalog.files import parsed, read_typed
from hc_tui.catalog.writing import replacing
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.validation import Faulty
from hc_tui.player.settings import CHOICES, KEYS, ORDERS, Settings, choice_at, read_settings

_Value = str | list[str] | None
"""None takes a line out."""


class _Line(NamedTuple):
    name: str
    """In full, and spelt as the game spells it."""
    table: Container
    key: str
    """As the player typed it."""
    item: Item


def save_settings(path: Path, settings: Settings, was: Settings | None = None) -> None:
    """Write how `settings` differ from `was`, or else from the file. A file that cannot be read is left alone."""
    try:
        # A link into a folder of dotfiles stays a link.
        path = Path(os.path.realpath(path))
        is_new = not path.exists()
        text = _template() if is_new else read_typed(path)
        stored, _ = read_settings(parsed(text))
        for name, value in _changes(stored if is_new or not was else was, settings).items():
            text = _edited(text, name, value)
            # tomlkit can spoil dotted keys within braces.
            tomllib.loads(text)
        ending = None if is_new else re.search(rb"\r\n?|\n", path.read_bytes().replace(b"\0", b""))
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(text.replace("\n", ending[0].decode() if ending else "\n"))
    except Faulty as error:
        # The panel has room only for the place. The fault itself is told when the game starts.
        where = f"line {line} of " if (line := error.faults[0].line) else ""
        raise GameError(f"Cannot save until you mend {where}{path.name}, which is not TOML.") from None
    except (TOMLKitError, tomllib.TOMLDecodeError):
        raise GameError(f"Cannot save until the keys in {path.name} are under [{KEYS}] and [{ORDERS}].") from None
    except BadInput as error:
        raise GameError(f"Cannot save. {error}") from None
    except OSError as error:
        raise GameError(f"Cannot save {path}: {error.strerror}.") from None


def _template() -> str:
    choices = "".join(f'# {", ".join(each.values)}\n{each.name} = "{each.word(Settings())}"\n' for each in CHOICES)
    return f"# hc-tui's settings. Leave a line out to have its default.\n\n{choices}\n[{KEYS}]\n\n[{ORDERS}]\n"


def _changes(was: Settings, now: Settings) -> dict[str, _Value]:
    changes: dict[str, _Value] = {each.name: each.word(now) for each in CHOICES if each.word(now) != each.word(was)}
    changes |= {f"{KEYS}.{name}": None for name in was.keys if name not in now.keys}
    return changes | {f"{KEYS}.{name}": list(keys) for name, keys in now.keys.items() if keys != was.keys.get(name)}


def _edited(text: str, name: str, value: _Value) -> str:
    document = tomlkit.parse(text)
    lines = [line for line in _lines(document) if line.name == name and not isinstance(line.item, AbstractTable)]
    if value and not lines:
        return _added(document, name, value)
    for line in lines:
        if value:
            line.table[line.key] = value
        else:
            _remove(line)
    return document.as_string()


def _lines(table: Container, within: str = "") -> Iterator[_Line]:
    for key, item in table.body:
        if key is not None:
            name = within + key.key.lower()
            # [keys.orders] implies a table of keys, which has no line of its own.
            if key.is_dotted() or not (isinstance(item, Table) and item.is_super_table()):
                yield _Line(choice.name if (choice := choice_at(name)) else name, table, key.key, item)
            if isinstance(item, AbstractTable):
                yield from _lines(item.value, f"{name}.")


def _remove(line: _Line) -> None:
    """A comment at its end stays."""
    number = next(number for number, (_, item) in enumerate(line.table.body) if item is line.item)
    line.table.remove(line.key)
    if (trivia := line.item.trivia).comment:
        line.table.body[number] = None, Comment(Trivia(trivia.indent, "", trivia.comment, trivia.trail))


def _added(document: Container, name: str, value: _Value) -> str:
    heading = next((each for each in (ORDERS, KEYS) if name.startswith(f"{each}.")), "")
    items = {line.name: line.item for line in _lines(document)}
    if heading == ORDERS and ORDERS not in items and isinstance(items.get(KEYS), InlineTable):
        # No heading can add to a table in braces.
        heading = KEYS
    if heading and heading not in items:
        return _edited(f"{document.as_string().rstrip()}\n\n[{heading}]\n".lstrip(), name, value)
    table = items[heading] if heading else document
    if not isinstance(table, AbstractTable | Container):
        raise BadInput(f"In the settings file, {heading} must be a heading: [{heading}]")
    table[name.removeprefix(f"{heading}.")] = value
    return document.as_string()
