"""What other local users, and spectators, can learn of a game."""

import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

from hc_tui.catalog.loading import load_scenario
from hc_tui.host.accounts import Accounts
from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from hc_tui.review.report import as_text, report_sheet
from hc_tui.sides import Side
from tests.terminal import GAME

LAST_RELEASE = Path(__file__).parents[1] / "formats" / "1" / "host"


def open_to_others(folder):
    """The files that someone else who is in the folder could read."""
    for path in folder.iterdir():
        if path.is_dir() and path.stat().st_mode & (stat.S_IXGRP | stat.S_IXOTH):
            yield from open_to_others(path)
        elif path.is_file() and path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH):
            yield path.name


@pytest.fixture
def loose(tmp_path):
    """A folder that is open to all, and holds something of its owner's."""
    (folder := tmp_path / "host").mkdir()
    folder.chmod(0o755)
    (folder / "notes").touch()
    (folder / "notes").chmod(0o644)
    before = os.umask(0)
    yield folder
    os.umask(before)


def test_a_folder_that_was_there_already_shows_other_users_nothing_of_the_hosts(loose, serve):
    server = serve()
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge bob beda-fomm\ndaily", "Orders:")
    bob.ask("open 1", "Orders:")
    with server.home.database(writing=True) as database:
        database.execute("UPDATE players SET seen = 0")
        assert (loose / "host.sqlite-journal").exists()
        assert list(open_to_others(loose)) == ["notes"]
    assert stat.S_IMODE(loose.stat().st_mode) == 0o755


@pytest.mark.parametrize("route", ["serve", "visit"])
def test_files_that_an_earlier_release_left_open_are_closed(loose, serve, route):
    shutil.copytree(LAST_RELEASE, loose, dirs_exist_ok=True)
    (loose / "host.sqlite-journal").touch()
    for path in (loose, *loose.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    if route == "serve":
        serve()
    else:
        subprocess.run([*GAME, "visit", "ann", "--data", loose], input=b"daily\n", capture_output=True, check=True)
    assert list(open_to_others(loose)) == ["notes"]


def test_another_user_is_refused_before_leaving_a_file_that_the_host_could_not_write(tmp_path, run, monkeypatch):
    Accounts(home := Home(tmp_path / "host").set_up()).enrol("ann")
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    status, _, error = run(f"players reset ann --data {home.path}")
    assert (status, "belongs to another user" in error, list((home.path / "online").iterdir())) == (1, True, [])


def test_all_that_a_spectator_is_shown_is_the_same_whichever_card_was_chosen_in_secret(tmp_path, monkeypatch):
    def shown(choice):
        home = Home(tmp_path / str(choice)).set_up()
        ann, bob, cat = (Guest(home, name, 9) for name in ("ann", "bob", "cat"))
        ann.lobby.offer(load_scenario("card-battle"), Side.AXIS, {"deck": "3"}, "")
        bob.lobby.sit("1")
        watching, playing = cat.lobby.sit("1"), ann.lobby.sit("1")
        card = playing.ruleset.grammar.choices(playing.view, ["choose"]).words[choice]
        playing.submit(["choose", card], playing.revision)
        frames, past = watching.catch_up(), watching.history()
        replay = [(past.view(at), past.events([at])) for at in range(past.last + 1)]
        now = watching.view, watching.log, watching.delay, watching.digest, watching.seed, past.seed
        return frames, replay, now, as_text([report_sheet(past)]), cat.lobby.pairings(), cat.records()

    monkeypatch.setattr("hc_tui.host.lobby.random_seed", lambda: 1)
    first = shown(0)
    assert [event.kind for frame in first[0] for event in frame.events] != []
    assert repr(first) == repr(shown(1))
