"""Starting and playing games at a seat."""

import zlib
from functools import cache
from hashlib import blake2b

import msgpack

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.catalog.tutorials import SEQUELS
from hc_tui.engine.decisions import Decision
from hc_tui.review.history import History
from hc_tui.storage import batch, journal
from hc_tui.storage.lineage import Lineage, Mark, new_sitting

shipped_scenario = cache(load_scenario)


def shipped(ruleset):
    """Without its tutorial, which is no contest."""
    return [entry.id for entry in index.shipped() if entry.id.startswith(f"{ruleset}/") and entry.id not in SEQUELS]


def new_game(profile, scenario="beda-fomm", side="axis", seed=1, name=None, level="veteran", commander="", **options):
    terms = agree(
        shipped_scenario(scenario), side, level, {key: str(value) for key, value in options.items()}, seed, commander
    )
    return profile.new_game(shipped_scenario(scenario), terms, name)


def give(seat, *orders):
    """Give orders, and let the computer answer each."""
    for order in orders:
        seat.submit(order.split(), seat.revision)
        catch_up(seat)


def catch_up(seat):
    while seat.waiting:
        seat.collect(seat.wait())


def staff_until(seat, phase, turn=1):
    """Let the staff play until this side is asked about a phase."""
    while isinstance(decision := seat.decision, Decision) and not (phase in decision.phase and decision.turn >= turn):
        seat.delegate()
        catch_up(seat)
    return seat


def words(seat, *partial):
    return seat.ruleset.grammar.choices(seat.view, partial).words


def a_move(seat):
    unit = words(seat, "move")[0]
    return f"move {unit} {words(seat, 'move', unit)[0]}"


def stored(path):
    """A save's snapshot, as it is on disk."""
    return msgpack.unpackb(msgpack.unpackb(path.read_bytes())["snapshot"])


def forge(path, snapshot=None, **changes):
    """Rewrite a save with a right checksum, as anyone who has read docs/saves.md could."""
    saved = msgpack.unpackb(path.read_bytes()) | changes
    if snapshot is not None:
        saved["snapshot"] = snapshot if isinstance(snapshot, bytes) else msgpack.packb(snapshot)
    signed = msgpack.packb(dict(list(saved.items())[:4])) + saved["snapshot"]
    path.write_bytes(msgpack.packb(saved | {"checksum": blake2b(signed, digest_size=16).hexdigest()}))


def maps_in(data):
    (unpacker := msgpack.Unpacker()).feed(data)
    return list(unpacker)


def entries_of(path):
    """Those of a save's journal, read as docs/saves.md describes it."""
    batches = maps_in(journal.beside(path).read_bytes())
    return [entry for each in batches for entry in maps_in(zlib.decompress(each["entries"]))]


def forge_journal(path, entries):
    """Rewrite a save's journal with right marks and checksums, and the save to match."""
    sitting, groups = new_sitting(), batch.grouped(entries)
    marks = [Mark(sitting, number) for number in range(1, len(groups) + 1)]
    length = journal.beside(path).write_bytes(b"".join(map(batch.packed, groups, marks)))
    forge(path, stored(path) | Lineage(length, 0, (marks[-1],)).plain())


def story(path):
    """The events that led to each position of a saved game."""
    history = History.read(path)
    return [history.events([at]) for at in range(history.last + 1)]


def contents(folder):
    """Of every file but the locks."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def digest(profile, seat):
    return next(listing.summary.digest for listing in profile.saves.listings() if listing.name == seat.name)


def fought_badly(seat, level="rush", battles=1):
    """Play this side at a level of the computer's, until so many battles are over."""
    while not seat.over and seat.decision.battle <= battles:
        play = seat._match.play()
        play.advise(level)
        seat._commit(play)
        catch_up(seat)
    return seat
