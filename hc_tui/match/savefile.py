"""The .hcsave format: one msgpack map, whose header comes first and can be read without the snapshot."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, BinaryIO

import msgpack
from attrs import asdict

from hc_tui.engine.errors import GameError
from hc_tui.engine.plain import Plain, structured
from hc_tui.engine.values import frozen

MAGIC = "hc-tui save"
VERSION = 1
SUFFIX = ".hcsave"

_NS_IN_MS = 1_000_000
_UNREADABLE = (ValueError, KeyError, TypeError, ExceptionGroup, msgpack.UnpackException)


class DamagedSave(GameError):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path} is damaged: {why}.")


@frozen(kw_only=True)
class Summary:
    """What a list of saves shows."""

    scenario: str
    title: str
    seating: str
    turn: int
    whereabouts: str
    result: str
    """Empty until the game is over."""
    digest: str
    daily: str = ""
    """The date, if it is a daily battle."""


def write(path: Path, ruleset: str, summary: Summary, snapshot: Plain) -> None:
    body, written = msgpack.packb(snapshot), time.time_ns() // _NS_IN_MS
    header = {"magic": MAGIC, "version": VERSION, "ruleset": ruleset, "summary": asdict(summary)}
    trailer = {"checksum": _checksum(header, body), "written": written, "snapshot": body}
    replace(path, msgpack.packb(header | trailer), written * _NS_IN_MS)


def read_summary(path: Path) -> Summary:
    """Read only the header, unless the file's date shows that something else has written to it."""
    with _faults_of(path), path.open("rb") as file:
        header = _read_header(file, path)
        if header["written"] * _NS_IN_MS != os.fstat(file.fileno()).st_mtime_ns:
            _checked_body(path)
        return structured(header["summary"], Summary)


def read_snapshot(path: Path) -> Plain:
    with _faults_of(path), path.open("rb") as file:
        _read_header(file, path)
        snapshot: Plain = msgpack.unpackb(_checked_body(path))
        return snapshot


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + ".previous")


def replace(path: Path, data: bytes, modified_ns: int) -> None:
    """At every instant the path holds a whole save: the old one or the new."""
    temporary = path.with_name(path.name + ".new")
    with temporary.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    os.utime(temporary, ns=(modified_ns, modified_ns))
    if path.exists():
        _keep_previous(path)
    temporary.replace(path)


def _keep_previous(path: Path) -> None:
    previous = previous_copy(path)
    previous.unlink(missing_ok=True)
    try:
        previous.hardlink_to(path)
    except OSError:
        # Some file systems have no hard links.
        shutil.copyfile(path, previous)


@contextmanager
def _faults_of(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameError(f"Cannot read {path}: {error.strerror}.") from None
    except _UNREADABLE:
        raise DamagedSave(path, "it is cut short or garbled") from None


def _checked_body(path: Path) -> bytes:
    whole = msgpack.unpackb(path.read_bytes())
    header = {key: whole[key] for key in ("magic", "version", "ruleset", "summary")}
    body: bytes = whole["snapshot"]
    if whole["checksum"] != _checksum(header, body):
        raise DamagedSave(path, "its checksum is wrong")
    return body


def _read_header(file: BinaryIO, path: Path) -> Plain:
    """The entries before the snapshot."""
    unpacker = msgpack.Unpacker(file, read_size=1024, max_buffer_size=1 << 16)
    header: dict[str, Any] = {}
    for _ in range(unpacker.read_map_header()):
        if (key := unpacker.unpack()) == "snapshot":
            break
        header[key] = unpacker.unpack()
    if header.get("magic") != MAGIC:
        raise DamagedSave(path, "it is not an hc-tui save")
    if header["version"] > VERSION:
        raise GameError(f"{path} is in save format {header['version']}, and this hc-tui reads up to {VERSION}.")
    return header


def _checksum(header: Plain, body: bytes) -> str:
    return blake2b(msgpack.packb(header) + body, digest_size=16).hexdigest()
