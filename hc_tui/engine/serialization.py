"""Typed values to and from plain data: maps, lists, strings, whole numbers and booleans.

A field's type may be `Annotated` with a function, which is given its value and returns it tidied, or raises ValueError.
"""

import json
from collections.abc import Callable, Mapping, Sized
from functools import cache
from hashlib import blake2b
from typing import Annotated, Any, TypeVar, get_args, get_origin

from cattrs import Converter

from hc_tui.engine.text import one_line
from hc_tui.geometry.grid import Area, Cell

T = TypeVar("T")
SizedT = TypeVar("SizedT", bound=Sized)
Plain = dict[str, Any]
Constants = Mapping[type, Mapping[str, Any]]
"""Values that a scenario fixes, by class and key. Each has an `id`, and a state stores only its key."""
Hook = Callable[[Any, Any], Any]

_LARGEST = 10**9
_TYPE_NAMES: dict[type, str] = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a table",
}


def converter(constants: Constants | None = None) -> Converter:
    # Leaving out defaults lets a later version add a field without changing stored games or their digests.
    made = Converter(
        detailed_validation=False,
        forbid_extra_keys=True,
        omit_if_default=True,
        unstruct_collection_overrides={tuple: list},
    )
    for primitive in (int, str, bool):
        made.register_structure_hook(primitive, _primitive)
    made.register_unstructure_hook_func(lambda kind: kind is str, str)
    made.register_structure_hook_factory(_made_from(Annotated), _annotated)
    made.register_structure_hook_factory(is_run, _run)
    made.register_structure_hook_factory(_made_from(dict), _table)
    for place in (Cell, Area):
        made.register_unstructure_hook(place, str)
        made.register_structure_hook(place, lambda text, kind: kind.read(exactly(text, str)))
    for kind, by_key in (constants or {}).items():
        made.register_unstructure_hook(kind, _key_in(by_key))
        made.register_structure_hook(kind, _looked_up_in(by_key))
    return made


_shared = cache(converter)


def structured(data: object, kind: type[T]) -> T:
    """Type some data. What it raises is not for a player's eyes: `validation.examined` explains."""
    return _shared().structure(data, kind)


def with_ids(rows: object) -> object:
    """A table of tables, each of which is given its key as its `id`."""
    if not isinstance(rows, dict):
        return rows
    return {key: {"id": key} | row if isinstance(row, dict) else row for key, row in rows.items()}


def read_kinds(tables: Plain, kind: type[T]) -> dict[str, T]:
    """A rule set's own types of unit."""
    return {key: structured({"id": key} | row, kind) for key, row in tables["units"].items()}


def digest(data: object) -> str:
    """A hash that equal data shares on any machine."""
    return blake2b(json.dumps(data, sort_keys=True, separators=(",", ":")).encode(), digest_size=16).hexdigest()


def within(least: int, most: int) -> Callable[[int], int]:
    def check(number: int) -> int:
        if not least <= number <= most:
            raise ValueError(f"This must be from {least} to {most}, not {number}")
        return number

    return check


def at_most(most: int) -> Callable[[SizedT], SizedT]:
    def check(items: SizedT) -> SizedT:
        if len(items) > most:
            raise ValueError(f"There are {len(items):,} of these, and the limit is {most}")
        return items

    return check


def exactly(value: object, kind: type) -> Any:
    # cattrs would read "no" as true, 2.9 as 2, and a word as a list of its letters.
    if type(value) is not kind:
        bare = ", with no quotes" if kind in (int, bool) and isinstance(value, str) else ""
        raise ValueError(f"This must be {_TYPE_NAMES[kind]}{bare}, not {_shown(value)}")
    if isinstance(value, int) and abs(value) > _LARGEST:
        raise ValueError("This number is far too large")
    return value


def is_run(kind: object) -> bool:
    """Whether it is a tuple of any length."""
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...


def _made_from(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a table" if isinstance(value, dict) else "a list"
    return f"{value!r:.40}" if isinstance(value, str) else f"{value!s:.40}".lower()


def _primitive(value: object, kind: type) -> Any:
    if kind is str:
        return one_line(exactly(value, str))
    # A hook for str is also given the enums that derive from it.
    return exactly(value, kind) if kind in _TYPE_NAMES else kind(value)


def _annotated(kind: Any, made: Converter) -> Hook:
    inner, tidy = get_args(kind)
    read: Hook = exactly if inner is str else made.get_structure_hook(inner)
    return lambda value, _: tidy(read(value, inner))


def _run(kind: Any, made: Converter) -> Hook:
    read = made.get_structure_hook(inner := get_args(kind)[0])
    return lambda items, _: tuple([read(item, inner) for item in exactly(items, list)])


def _table(kind: Any, made: Converter) -> Hook:
    keys, values = get_args(kind)
    read_key, read = made.get_structure_hook(keys), made.get_structure_hook(values)
    return lambda table, _: {read_key(key, keys): read(value, values) for key, value in exactly(table, dict).items()}


def _key_in(by_key: Mapping[str, Any]) -> Callable[[Any], str]:
    """One that the mapping makes on demand is known by its id."""
    keys = {constant.id: key for key, constant in by_key.items()}
    return lambda constant: keys.get(constant.id, constant.id)


def _looked_up_in(by_key: Mapping[str, Any]) -> Hook:
    return lambda key, _: by_key[key]
