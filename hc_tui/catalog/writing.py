"""Writing text files so that a failure, such as a full disk, leaves things as they were."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def creating(path: Path) -> Iterator[TextIO]:
    """A new file, or FileExistsError. It is kept only if all of it is written."""
    file = path.open("x", encoding="utf-8")
    with _removed_on_failure(path), file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` in one step, once all of it is written. A link stays a link."""
    path = Path(os.path.realpath(path))
    temporary = path.with_name(f".hc-tui-{os.urandom(6).hex()}.new")
    with _removed_on_failure(temporary):
        with creating(temporary) as file:
            # There may be no old file, and some file systems have no modes.
            with suppress(OSError):
                shutil.copymode(path, temporary)
            yield file
        temporary.replace(path)


@contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise
