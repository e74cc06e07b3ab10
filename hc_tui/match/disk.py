"""Writing files so that a kill, a full disk or a power cut leaves each one whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def is_file(path: Path) -> bool:
    """Path.is_file raises for a name that is too long, or in a folder that cannot be searched."""
    return os.path.isfile(path)  # noqa: PTH113


def replace(path: Path, data: bytes, modified_ns: int, previous: Path) -> None:
    """At every instant the path holds a whole file: the old one or the new. The old one becomes `previous`."""
    temporary = scratch_for(path)
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.utime(temporary, ns=(modified_ns, modified_ns))
        if path.exists():
            twin(path, previous)
        temporary.replace(path)
    except OSError:
        # On a full disk, the room that it takes is what the next try needs.
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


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
