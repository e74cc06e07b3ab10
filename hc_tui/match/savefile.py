"""The .hcsave format: one msgpack map, whose header comes first and can be read without the snapshot."""

import os
import shutil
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


def pack(ruleset: str, summary: Summary, snapshot: Plain) -> bytes:
    body, plain_summary = msgpack.packb(snapshot), asdict(summary)
    header = {"magic": MAGIC, "version": VERSION, "ruleset": ruleset, "summary": plain_summary}
    packed: bytes = msgpack.packb(header | {"checksum": _checksum(header, body), "length": len(body), "snapshot": body})
    return packed


def read_summary(path: Path) -> Summary:
    """Read only the header. That shows a file cut short, but not one altered inside."""
    try:
        with path.open("rb") as file:
            header, rest = _read_header(file, path)
        # msgpack puts two to five bytes before the snapshot, to give its length.
        if not 2 <= rest - header["length"] <= 5:
            raise DamagedSave(path, "it is not the length that it should be")
        return structured(header["summary"], Summary)
    except OSError as error:
        raise GameError(f"Cannot read {path}: {error.strerror}.") from None
    except _UNREADABLE:
        raise DamagedSave(path, "its header cannot be read") from None


def read_snapshot(path: Path) -> Plain:
    read_summary(path)
    try:
        whole = msgpack.unpackb(path.read_bytes())
        header = {key: whole[key] for key in ("magic", "version", "ruleset", "summary")}
        if whole["checksum"] != _checksum(header, whole["snapshot"]):
            raise DamagedSave(path, "its checksum is wrong")
        snapshot: Plain = msgpack.unpackb(whole["snapshot"])
    except _UNREADABLE:
        raise DamagedSave(path, "it cannot be unpacked") from None
    return snapshot


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + ".previous")


def replace(path: Path, data: bytes) -> None:
    """At every instant the path holds a whole save: the old one or the new."""
    temporary = path.with_name(path.name + ".new")
    with temporary.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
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


def _read_header(file: BinaryIO, path: Path) -> tuple[Plain, int]:
    """The entries before the snapshot, and the number of bytes after them."""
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
    return header, os.fstat(file.fileno()).st_size - unpacker.tell()


def _checksum(header: Plain, body: bytes) -> str:
    return blake2b(msgpack.packb(header) + body, digest_size=16).hexdigest()
