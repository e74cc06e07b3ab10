import msgpack
import pytest

from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.events import Event
from hc_tui.player.profile import Profile
from hc_tui.storage import disk, savefile
from hc_tui.storage.codec import Codec
from hc_tui.storage.differences import patched
from tests.games import a_move, digest, entries_of, give, new_game, staff_until


def path_of(profile, seat):
    return profile.saves.find(seat.name)


def reopened(profile, seat):
    seat.close()
    return profile.resume(path_of(profile, seat))


def test_a_save_is_one_msgpack_map_with_a_header_that_any_version_can_read(profile):
    seat = new_game(profile)
    saved = msgpack.unpackb(path_of(profile, seat).read_bytes())
    assert list(saved) == ["magic", "version", "ruleset", "summary", "checksum", "written", "snapshot"]
    assert (saved["version"], saved["ruleset"], saved["summary"]["turn"]) == (2, "high-command", 1)


def test_every_order_is_on_disk_before_it_returns_in_one_write(profile, monkeypatch):
    seat = staff_until(new_game(profile), "movement")
    writes = []
    replace = disk.replace
    monkeypatch.setattr(disk, "replace", lambda *args: writes.append(replace(*args)))
    before = digest(profile, seat)
    seat.submit(["group", "tenth-hq", "30,9"], seat.revision)
    assert len(writes) == 1
    assert digest(profile, seat) != before


def test_a_game_resumed_in_the_middle_of_a_phase_goes_on_as_if_it_had_never_stopped(profile):
    digests = []
    for suspend in (False, True):
        seat = staff_until(new_game(profile, "halfaya-pass", "allies"), "movement", turn=4)
        give(seat, a_move(seat))
        if suspend:
            decision, log = seat.decision, seat.log
            seat = reopened(profile, seat)
            assert (seat.decision, seat.log) == (decision, log)
        digests.append(digest(profile, staff_until(seat, "movement", turn=7)))
    assert digests[0] == digests[1]


def test_the_save_alone_is_enough(profile, tmp_path):
    seat = staff_until(new_game(profile), "movement", turn=2)
    copy = tmp_path / "elsewhere" / "copy.hcsave"
    copy.parent.mkdir()
    copy.write_bytes(path_of(profile, seat).read_bytes())
    elsewhere = Profile(copy.parent)
    moved = elsewhere.resume(copy)
    for each in (seat, moved):
        give(each, "end")
    assert digest(elsewhere, moved) == digest(profile, seat)


def test_the_largest_seed_is_saved(profile):
    seat = reopened(profile, new_game(profile, seed=2**128 - 1))
    give(seat, "concede")
    assert seat.seed == str(2**128 - 1)


def test_a_new_game_never_overwrites_a_save(profile):
    first = new_game(profile)
    first.close()
    kept = path_of(profile, first).read_bytes()
    assert new_game(profile, seed=2).name == "beda-fomm-2"
    with pytest.raises(BadInput, match="already"):
        new_game(profile, name="beda-fomm")
    assert path_of(profile, first).read_bytes() == kept


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "", ".hidden", "a\x1b[31m", "x" * 61])
def test_a_name_cannot_reach_outside_the_folder(profile, name):
    with pytest.raises(BadInput, match="name"):
        new_game(profile, name=name)


def test_a_second_opener_is_turned_away(profile):
    seat = new_game(profile)
    with pytest.raises(GameError, match="open somewhere else"):
        profile.resume(path_of(profile, seat))


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-9] + b"123456789", lambda _: b"hello"])
def test_a_damaged_save_is_refused_and_left_alone(profile, damage):
    seat = new_game(profile)
    seat.close()
    path = path_of(profile, seat)
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(GameError, match="damaged"):
        profile.resume(path)
    assert path.read_bytes() == damaged
    assert profile.saves.listings()[0].status == "damaged"


def test_playing_a_copy_leaves_the_original_journal_alone(profile):
    seat = staff_until(new_game(profile), "movement")
    path = path_of(profile, seat)
    path.with_suffix(".bak").write_bytes(path.read_bytes())
    give(seat, "end")
    history = path.with_suffix(".hclog").read_bytes()
    give(profile.resume(path.with_suffix(".bak")), "concede")
    assert path.with_suffix(".hclog").read_bytes() == history


def test_a_new_game_spares_a_previous_copy_whose_save_is_lost(profile):
    seat = staff_until(new_game(profile), "movement")
    seat.close()
    path_of(profile, seat).unlink()
    assert new_game(profile).name == "beda-fomm-2"


def test_when_a_write_fails_play_goes_on_and_the_next_write_catches_up(profile, monkeypatch):
    seat = staff_until(new_game(profile), "movement")

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "replace", full)
        give(seat, a_move(seat))
        assert "No space left" in seat.save_fault
    give(seat, a_move(seat))
    assert not seat.save_fault
    assert len(reopened(profile, seat).view.battle.acted) == 2


def test_the_journal_leads_to_the_snapshot_by_differences_alone(profile):
    seat = staff_until(new_game(profile), "movement", turn=3)
    give(seat, a_move(seat))
    seat.undo(seat.revision)
    give(seat, a_move(seat))
    snapshot, _ = savefile.read_snapshot(path_of(profile, seat))
    entries = entries_of(seat.path)
    state = {}
    for entry in (entry for entry in entries if "undo" not in entry):
        state = entry.get("state") or patched(state, entry["change"])
    assert state == snapshot["position"]["state"]
    assert {"undo": 1} in entries
    assert sum("change" in entry for entry in entries) > 10 * sum("state" in entry for entry in entries)


def test_journal_entries_that_no_snapshot_knows_of_are_set_aside(profile):
    seat = staff_until(new_game(profile), "movement")
    log = path_of(profile, seat).with_suffix(".hclog")
    log.write_bytes(log.read_bytes() + msgpack.packb({"order": "never saved"}))
    seat = reopened(profile, seat)
    give(seat, a_move(seat))
    assert b"never saved" not in log.read_bytes()
    assert b"never saved" in log.with_suffix(".hclog.aside").read_bytes()


def test_a_game_resumed_from_its_previous_copy_is_not_ranked(profile):
    seat = staff_until(new_game(profile, seed=None), "movement")
    seat.close()
    give(profile.resume(savefile.previous_copy(seat.path)), "concede")
    assert [record.unranked for record in profile.records()] == ["it was resumed from a copy"]


def test_an_event_that_could_not_be_read_back_is_never_written():
    class Unlisted(Event):
        kind = "unlisted"

    with pytest.raises(LookupError, match="Unlisted is not among"):
        Codec(load_scenario("beda-fomm")).plain_event(Unlisted())
