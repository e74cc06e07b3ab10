"""Typed values to and from plain data: maps, lists, strings, whole numbers and booleans."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any, TypeVar

from cattrs import Converter

from hc_tui.geometry.grid import Area, Cell

T = TypeVar("T")
Plain = dict[str, Any]
Constants = Mapping[type, Mapping[str, Any]]
"""Values that a scenario fixes, by class and `id`. A state stores only their ids."""

_TYPE_NAMES = {int: "a whole number", str: "text", bool: "true or false"}


def converter(constants: Constants | None = None, explains: bool = True) -> Converter:
    """One that `explains` reports every fault with its place, and takes twice as long to set up."""
    # Leaving out defaults lets a later version add a field without changing stored games or their digests.
    made = Converter(
        detailed_validation=explains,
        forbid_extra_keys=True,
        omit_if_default=True,
        unstruct_collection_overrides={tuple: list},
    )
    for primitive in _TYPE_NAMES:
        made.register_structure_hook(primitive, _primitive)
    made.register_unstructure_hook_func(_is(str), str)
    for place in (Cell, Area):
        made.register_unstructure_hook(place, str)
        made.register_structure_hook(place, lambda text, kind: kind.read(_exactly(text, str)))
    for kind, by_id in (constants or {}).items():
        made.register_unstructure_hook(kind, lambda constant: constant.id)
        made.register_structure_hook(kind, _looked_up_in(by_id))
    return made


_shared = cache(converter)


def structured(data: object, kind: type[T]) -> T:
    """Type some data, or raise a BaseValidationError that holds each fault."""
    try:
        return _shared(None, False).structure(data, kind)
    except Exception:
        return _shared(None, True).structure(data, kind)


def digest(data: object) -> str:
    """A hash that equal data shares on any machine."""
    return blake2b(json.dumps(data, sort_keys=True, separators=(",", ":")).encode(), digest_size=16).hexdigest()


def _is(wanted: type) -> Callable[[Any], bool]:
    return lambda kind: kind is wanted


def _primitive(value: object, kind: type) -> Any:
    # A hook for str is also given the enums that derive from it.
    return _exactly(value, kind) if kind in _TYPE_NAMES else kind(value)


def _exactly(value: object, kind: type) -> Any:
    # cattrs would read "no" as true and 2.9 as 2.
    if type(value) is not kind:
        raise ValueError(f"expected {_TYPE_NAMES[kind]}, not {value!r:.40}")
    return value


def _looked_up_in(by_id: Mapping[str, Any]) -> Callable[[str, type], Any]:
    return lambda key, _: by_id[key]
