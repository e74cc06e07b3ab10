"""Journal entries that were written together, as they are on disk: compressed, under an outline and a mark.

A batch stays compressed in memory too, until one of its entries is asked for.
"""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import msgpack
from attrs import frozen

from hc_tui.engine.serialization import Plain, exactly
from hc_tui.storage import migrations, packing
from hc_tui.storage.lineage import SITTING_BYTES, Mark
from hc_tui.storage.outline import SMALL_KEYS, Outline, outlined

MOST_ENTRIES = 200
OPENING = re.compile(rb"\x85\xa7version[\x02-\x7f]\xa7outline")
"""How every batch starts. No text can spell it, since it is not UTF-8."""
FORMAT_1_OPENING = re.compile(rb"\xa4side(?:\xc0|\xa4axis|\xa6allies)\xa5order.{1,1000}?\xa4when", re.DOTALL)
"""What follows the first byte of every format 1 entry but an undo."""

_MARK = struct.Struct(f">{SITTING_BYTES}sI")
_CHECKSUM_BYTES = 4
ENDING_BYTES = _MARK.size + _CHECKSUM_BYTES

_BATCH_KEYS = ("version", "outline", "size", "entries", "mark")
_ENTRY_KEYS = ("side", "order", "events", "state", "change", *SMALL_KEYS)
_KEYS = {msgpack.packb(key): key for key in (*_BATCH_KEYS, *_ENTRY_KEYS)}
_SMALL = 32
"""Bytes that the value of any of the small keys fits in."""
_UNREADABLE = (LookupError, TypeError, AttributeError, struct.error, zlib.error, *packing.UNREADABLE)


@frozen(kw_only=True, eq=False)
class Batch:
    """Without a mark, it is one entry and is not compressed: one of format 1, or one that is yet to be written."""

    version: int
    outlines: tuple[Outline, ...]
    data: bytes
    size: int
    """Of the data, once it is no longer compressed."""
    mark: Mark | None = None
    end: int = 0
    """Its offset in the journal."""

    @classmethod
    def unwritten(cls, entry: Plain) -> "Batch":
        data = msgpack.packb(entry)
        return cls(version=migrations.current(), outlines=(Outline.of(entry),), data=data, size=len(data))


def grouped(entries: Sequence[Plain]) -> list[list[Plain]]:
    """Into batches. Each whole state starts one, so that a damaged batch costs no more than a turn."""
    groups: list[list[Plain]] = []
    for entry in entries:
        if not groups or "state" in entry or len(groups[-1]) == MOST_ENTRIES:
            groups.append([])
        groups[-1].append(entry)
    return groups


def packed(entries: Sequence[Plain], mark: Mark) -> bytes:
    plain = b"".join(map(msgpack.packb, entries))
    batch = {
        "version": migrations.current(),
        "outline": [(len(list(run)), outline) for outline, run in groupby(map(outlined, entries))],
        "size": len(plain),
        "entries": zlib.compress(plain),
        "mark": _MARK.pack(*mark) + bytes(_CHECKSUM_BYTES),
    }
    data: bytes = msgpack.packb(batch)[:-_CHECKSUM_BYTES]
    return data + _checksum(data)


def mark_in(ending: bytes) -> Mark:
    return Mark(*_MARK.unpack(ending[:-_CHECKSUM_BYTES]))


def read(data: bytes, offset: int, marked: bool) -> Iterator[Batch | None]:
    """Those in a stretch of journal that starts at this offset, and then None if the rest is damaged."""
    start = 0
    try:
        for fields, end in _maps(data):
            yield (_marked if marked else _unmarked)(fields, data[start:end], offset + end)
            start = end
    except _UNREADABLE:
        yield None


@lru_cache(maxsize=4)
def opened(batch: Batch) -> Sequence[dict[str, bytes]]:
    """Its entries with their values still packed, since most readers want only one. Empty, if it is unsound."""
    try:
        # It is never let grow past the size that it gave, which is within bounds.
        data = zlib.decompressobj().decompress(batch.data, batch.size) if batch.mark else batch.data
        return [fields for _, (fields, _) in zip(batch.outlines, _maps(data), strict=True)]
    except _UNREADABLE:
        return ()


def _marked(fields: dict[str, bytes], data: bytes, end: int) -> Batch:
    if data[-_CHECKSUM_BYTES:] != _checksum(data[:-_CHECKSUM_BYTES]):
        raise ValueError("wrong checksum")
    version, runs, size, entries, ending = (packing.unpack(fields[key]) for key in _BATCH_KEYS)
    if exactly(version, int) > migrations.current() or not 0 < exactly(size, int) <= packing.LARGEST:
        raise ValueError(version, size)
    outlines: list[Outline] = []
    for count, outline in runs:
        if not 0 < count <= MOST_ENTRIES - len(outlines):
            raise ValueError(count)
        outlines += [Outline.of(outline)] * count
    if not outlines:
        raise ValueError("no entries")
    compressed, mark = exactly(entries, bytes), mark_in(ending)
    return Batch(version=version, outlines=tuple(outlines), data=compressed, size=size, mark=mark, end=end)


def _unmarked(fields: dict[str, bytes], data: bytes, end: int) -> Batch:
    if "mark" in fields:
        raise ValueError("a batch whose opening is spoilt")
    small = {key: msgpack.unpackb(value) for key, value in fields.items() if key in SMALL_KEYS and len(value) <= _SMALL}
    return Batch(version=1, outlines=(Outline.of(fields | small),), data=data, size=len(data), end=end)


def _maps(data: bytes) -> Iterator[tuple[dict[str, bytes], int]]:
    """A run of msgpack maps, each with its values left packed, and with where it ends."""
    unpacker = msgpack.Unpacker(max_buffer_size=max(len(data), 1))
    unpacker.feed(data[: packing.LARGEST])

    def skipped() -> bytes:
        start = unpacker.tell()
        unpacker.skip()
        return data[start : unpacker.tell()]

    while unpacker.tell() < len(data):
        fields = {_KEYS[skipped()]: skipped() for _ in range(unpacker.read_map_header())}
        yield fields, unpacker.tell()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)
