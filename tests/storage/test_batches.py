"""A journal is small on disk and in memory, whoever wrote it."""

import tracemalloc
import zlib

import msgpack
import pytest

from hc_tui.review.history import History
from hc_tui.storage import batch, journal, packing
from hc_tui.storage.lineage import Mark
from tests.games import entries_of, new_game, staff_until

SITTING = b"sittings"
ACT = {"side": "axis", "order": "end", "when": [1, 1, "axis"], "events": [], "change": {}}
WHOLE = {"side": None, "order": "", "when": [1, 1, "axis"], "events": [], "state": {"turn": 1}}


def forged(number=1, **changes):
    """A batch of one entry, with a right checksum."""
    data = msgpack.packb(msgpack.unpackb(batch.packed([WHOLE], Mark(SITTING, number))) | changes)[:-4]
    return data + zlib.crc32(data).to_bytes(4)


def orders_in(log):
    return [entry and journal.unpacked(entry["order"]) for entry in journal.read(log)]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "game.hclog"


def test_a_battles_journal_is_compressed_and_its_turns_are_found_without_undoing_that(profile, monkeypatch):
    seat = staff_until(new_game(profile, level="random"), "movement", turn=3)
    entries = entries_of(seat.path)
    assert journal.beside(seat.path).stat().st_size < len(msgpack.packb(entries)) / 2
    monkeypatch.delattr(zlib, "decompressobj")
    history = History.read(seat.path)
    assert (history.last + 1, history.when(history.last).turn, history.fault) == (len(entries), 3, "")


def test_a_batch_is_never_longer_than_a_turn_or_than_can_be_read(log):
    groups = batch.grouped([ACT, WHOLE, *[ACT] * batch.MOST_ENTRIES, WHOLE])
    assert list(map(len, groups)) == [1, batch.MOST_ENTRIES, 1, 1]
    log.write_bytes(b"".join(batch.packed(group, Mark(SITTING, n)) for n, group in enumerate(groups, 1)))
    assert orders_in(log) == ["end", "", *["end"] * batch.MOST_ENTRIES, ""]


def test_an_entry_that_zlib_leaves_as_it_is_is_not_taken_for_format_1(log):
    plain = msgpack.packb(WHOLE)
    log.write_bytes(forged(entries=zlib.compress(plain, level=0)))
    assert plain in log.read_bytes()
    assert orders_in(log) == [""]


@pytest.mark.parametrize(
    "changes",
    [
        {"version": 99},
        {"size": 0},
        {"size": 5},
        {"size": packing.LARGEST + 1},
        {"entries": b"not compressed"},
        {"entries": 7},
        {"outline": []},
        {"outline": [[2, {"state": True}]]},
        {"outline": [[1 << 40, {"state": True}]]},
        {"outline": [[1, "state"]]},
    ],
    ids=str,
)
def test_a_batch_that_is_not_as_it_says_is_lost_and_the_next_is_read(log, changes):
    log.write_bytes(forged(**changes) + forged(2))
    assert orders_in(log) == [None, ""]


def test_a_batch_grows_no_larger_than_it_says(log):
    log.write_bytes(forged(entries=zlib.compress(bytes(20 << 20), level=1)))
    tracemalloc.start()
    try:
        assert orders_in(log) == [None]
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()


def test_reading_stops_where_the_batches_would_together_grow_too_large(log):
    log.write_bytes(b"".join(forged(number, size=packing.LARGEST) for number in range(1, 100)))
    assert len(list(journal.batches(log))) == journal.LARGEST // packing.LARGEST
