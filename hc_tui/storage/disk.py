"""Writing files so that a kill, a full disk or a power cut leaves each one whole."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

ASIDE = ".aside"
"""Added to the name of a file that was in a game's way."""
DAMAGED = ".damaged"


class Stamp(NamedTuple):
    """It changes when a file is replaced or written to."""

    path: Path
    inode: int
    size: int
    changed_ns: int


def is_file(path: Path) -> bool:
    """Path.is_file raises for a name that is too long, or in a folder that cannot be searched."""
    return os.path.isfile(path)  # noqa: PTH113


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(path, status.st_ino, status.st_size, status.st_ctime_ns)


def read(path: Path, start: int, most: int) -> bytes:
    with path.open("rb") as file:
        left = os.fstat(file.fileno()).st_size - start
        if left <= 0:
            return b""
        file.seek(start)
        return file.read(max(0, min(most, left)))


def spare_name(path: Path, suffix: str) -> Path:
    """The path with a suffix, and a number too if that is taken."""
    names = (f"{path.name}{suffix}" + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(place for name in names if not os.path.lexists(place := path.with_name(name)))


def replace(path: Path, data: bytes, modified_ns: int | None, previous: Path | None) -> None:
    """At every instant the path holds a whole file: the old one or the new. The old one becomes `previous`."""
    temporary = scratch_for(path)
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if modified_ns is not None:
            os.utime(temporary, ns=(modified_ns, modified_ns))
        if previous and path.exists():
            twin(path, previous)
        temporary.replace(path)
    except OSError:
        # On a full disk, the room that it takes is what the next try needs.
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def copy(path: Path, target: Path) -> None:
    """With its date, and safely on disk. A link stays a link to the same file."""
    if path.is_symlink():
        target.symlink_to(os.path.realpath(path))
    else:
        replace(target, path.read_bytes(), path.stat().st_mtime_ns, None)


def twin(path: Path, copy: Path) -> None:
    """Give a file a second name."""
    copy.unlink(missing_ok=True)
    try:
        copy.hardlink_to(path)
    except OSError:
        # Some file systems have no hard links.
        shutil.copyfile(path, copy)


def scratch_for(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, on the systems that allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
