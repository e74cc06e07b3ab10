"""Damaged saves, their previous copies, and saves in other formats."""

import json
import os

import msgpack
import pytest

from hc_tui.engine.errors import GameError
from hc_tui.storage import migrations, savefile
from hc_tui.storage.differences import difference, patched
from tests.games import a_move, entries_of, forge, forge_journal, give, new_game, staff_until, stored


@pytest.fixture
def game(profile):
    """The path of a save, its digest one write ago, and its digest now."""
    seat = staff_until(new_game(profile, seed=None, name="game"), "movement", turn=2)
    before = seat.digest
    give(seat, a_move(seat))
    seat.close()
    return seat.path, before, seat.digest


def test_a_change_to_any_part_of_a_save_is_caught(game):
    path, *_ = game
    data, snapshot = path.read_bytes(), savefile.read_snapshot(path)
    clock = data.index(b"written") + len(b"written")
    for at in (*range(clock), *range(clock + 9, clock + 40), *range(clock + 40, len(data), 97)):
        for spoilt in (data[:at], data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]):
            path.write_bytes(spoilt)
            with pytest.raises(GameError):
                savefile.read_summary(path)
    path.write_bytes(data)
    assert savefile.read_snapshot(path) == snapshot


@pytest.mark.parametrize("damage", [lambda path: os.truncate(path, 500), lambda path: path.unlink()])
def test_the_previous_copy_is_offered_with_its_cost_and_the_damaged_file_is_kept(game, profile, run, damage):
    path, before, _ = game
    damage(path)
    damaged = path.read_bytes() if path.exists() else None
    for command in ("resume --text", "resume game --json", "check game"):
        status, _, error = run(command)
        assert status == 1
        assert all(part in error for part in ("is damaged", "turn 2", "loses whatever", "resume --previous"))
    seat = profile.recover(path)
    give(seat, a_move(seat))
    seat.undo(seat.revision)
    assert (seat.digest, seat.history().read_through()) == (before, "")
    kept = path.with_name("game.hcsave.damaged")
    assert (kept.read_bytes() if kept.exists() else None) == damaged
    give(seat, "concede")
    assert [record.unranked for record in profile.records()] == ["it was resumed from a copy"]


def test_a_sound_save_is_never_traded_for_its_previous_copy(game, run):
    assert "is not damaged" in run("resume --previous game --json")[2]


def test_with_both_copies_damaged_nothing_is_offered_or_changed(game, run):
    path, *_ = game
    for each in (path, savefile.previous_copy(path)):
        os.truncate(each, 500)
    assert "--previous" not in run("resume game --json")[2]
    assert "no sound previous copy" in run("resume game --previous --json")[2]
    assert path.stat().st_size == 500


def test_no_bad_file_hides_the_others(game, profile, run):
    folder = profile.saves.path
    (folder / "empty.hcsave").touch()
    (folder / "list.hcsave").write_bytes(msgpack.packb([1, 2]))
    (folder / "\x1b[31mred.hcsave").write_bytes(b"?")
    (folder / os.fsdecode(b"\xff.hcsave")).write_bytes(b"?")
    (folder / "folder.hcsave").mkdir()
    (folder / "dangling.hcsave").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.hcsave")
    assert sorted(each["status"] for each in json.loads(run("saves --json")[1])) == ["damaged"] * 4 + ["playing"]
    assert "?[31mred" in run("saves")[1]
    assert profile.saves.latest_unfinished().name == "game"


@pytest.mark.parametrize(
    "command", ["resume game --json", "resume game --previous --json", "check game", "report game"]
)
def test_a_newer_save_is_refused_with_both_versions_and_left_untouched(game, profile, run, command):
    path, *_ = game
    path.write_bytes(msgpack.packb({"magic": "hc-tui save", "version": 7, "of a shape": ["not yet invented"]}))
    files = {each: each.read_bytes() for each in profile.saves.path.glob("game*")}
    status, _, error = run(command)
    assert status == 1
    assert "save format 7, and this hc-tui reads up to format 2" in error
    assert files == {each: each.read_bytes() for each in profile.saves.path.glob("game*")}


def test_a_version_that_is_itself_the_damage_names_both_and_offers_the_previous_copy(game, run):
    path, *_ = game
    path.write_bytes(path.read_bytes().replace(b"version\x02", b"version\x03", 1))
    error = run("resume game --json")[2]
    assert all(part in error for part in ("format 3, and this hc-tui reads up to format 2", "--previous"))


def renamed(data, old, new):
    return {new if key == old else key: value for key, value in data.items()}


OLD_NAMES = {
    "summary": ("title", "heading"),
    "scenario": ("title", "heading"),
    "terms": ("seed", "dice"),
    "state": ("battle", "fight"),
    "notes": ("proposed", "suggested"),
    "event": ("kind", "sort"),
}
"""For a format that never was: what each part used to call one of its keys."""


def aged(part, data):
    return renamed(data, *OLD_NAMES[part])


def aged_position(position):
    notes = {side: aged("notes", each) for side, each in position["notes"].items()}
    return position | {"state": aged("state", position["state"]), "notes": notes}


def age(path):
    entries, state = entries_of(path), {}
    for entry in entries:
        was, state = state, entry.get("state") or patched(state, entry["change"])
        new = aged("state", state)
        entry |= {"state": new} if "state" in entry else {"change": difference(aged("state", was), new)}
        entry["events"] = [aged("event", event) for event in entry["events"]]
    forge_journal(path, entries)
    snapshot = stored(path)
    ((change, *counts),) = snapshot["undo"]
    now, earlier = snapshot["position"], patched(snapshot["position"], change)
    snapshot |= {part: aged(part, snapshot[part]) for part in ("scenario", "terms")}
    snapshot |= {"position": aged_position(now), "recent": [aged("event", event) for event in snapshot["recent"]]}
    snapshot |= {"undo": [[difference(aged_position(now), aged_position(earlier)), *counts]]}
    forge(path, snapshot, summary=aged("summary", msgpack.unpackb(path.read_bytes())["summary"]))


def test_an_older_save_opens_whole_through_a_migration_with_its_undo_and_its_history(game, profile, monkeypatch):
    path, before, now = game
    seat = profile.resume(path)
    seat.close()
    history = seat.history()
    past = [(history.view(at).battle.bases, history.events([at])) for at in range(history.last)]
    age(path)
    with pytest.raises(GameError, match="damaged"):
        profile.resume(path)
    changes = {part: lambda data, names=names: renamed(data, *names[::-1]) for part, names in OLD_NAMES.items()}
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, migrations.Migration(**changes)])

    assert profile.saves.listings()[0].summary.title == "Beda Fomm"
    opened = profile.resume(path)
    assert (opened.digest, opened.log, opened.view.notes) == (now, seat.log, seat.view.notes)
    opened.undo(opened.revision)
    assert opened.digest == before
    history = staff_until(opened, "movement", turn=3).history()
    assert msgpack.unpackb(path.read_bytes())["version"] == 3
    assert [(history.view(at).battle.bases, history.events([at])) for at in range(len(past))] == past
    assert not history.read_through()
