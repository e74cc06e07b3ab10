"""The .hclog file: msgpack entries, one after another, for everything that has happened. Losing it costs history only.

An entry has the `side`, `order` and `events` of an act, and either the whole `state` after it or the `change` from
the state before. An entry with `undo` takes back that many entries.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgpack

from hc_tui.engine.plain import Plain

SUFFIX = ".hclog"


def append(path: Path, length: int, entries: Sequence[Plain]) -> int:
    """Write after the first `length` bytes, dropping any that no snapshot knows of, and return the new length."""
    path.touch()
    with path.open("r+b") as file:
        file.seek(min(length, path.stat().st_size))
        file.truncate()
        file.write(b"".join(map(msgpack.packb, entries)))
        return file.tell()


def sound_length(path: Path, length: int) -> int:
    """`length`, or if the file has lost some of that, the end of its last whole entry."""
    if path.is_file() and path.stat().st_size >= length:
        return length
    return max((end for _, end in _entries(path, length)), default=0)


def read(path: Path, length: int) -> Iterator[Plain]:
    return (entry for entry, _ in _entries(path, length))


def _entries(path: Path, length: int) -> Iterator[tuple[Plain, int]]:
    try:
        with path.open("rb") as file:
            unpacker = msgpack.Unpacker(file)
            for entry in unpacker:
                if unpacker.tell() > length or not isinstance(entry, dict):
                    return
                yield entry, unpacker.tell()
    except (OSError, ValueError, msgpack.UnpackException):
        return
