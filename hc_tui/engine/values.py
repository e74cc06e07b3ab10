"""`attrs.frozen`, made cheaper to define.

attrs compiles `__eq__`, `__hash__` and `__repr__` afresh for each class. That is over half of what a class costs, and
the game defines well over a hundred before its first frame, so here they all share one of each. Nor do they
have slots, for which attrs makes each class twice, but for the few that the computer player reads all the time.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]

if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(cls=None, /, *, eq=True, slots=False, **options):
        def define(cls):
            own_hash = cls.__dict__.get("__hash__", _hash)
            cls = attrs.frozen(cls, eq=False, repr=False, slots=slots, **options)
            cls._identity = attrgetter("__class__", *(field.name for field in attrs.fields(cls)))
            cls.__eq__, cls.__hash__ = (_equal, own_hash) if eq else (object.__eq__, object.__hash__)
            cls.__repr__ = _repr
            return cls

        return define(cls) if cls else define


def _equal(self: Any, other: Any) -> bool:
    return self is other or (type(self) is type(other) and self._identity(self) == self._identity(other))


def _hash(self: Any) -> int:
    return hash(self._identity(self))


def _repr(self: Any) -> str:
    fields = ", ".join(f"{name}={value!r}" for name, value in attrs.asdict(self, recurse=False).items())
    return f"{type(self).__name__}({fields})"
