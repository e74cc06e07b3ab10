"""Who gets in."""

import json

import asyncssh
import pytest

from hc_tui.host.accounts import Accounts
from tests.hosting import Client, key_of, public
from tests.terminal import DOWN, ENTER, HOME, UP

pytestmark = pytest.mark.slow


def names(server):
    return [account.name for account in Accounts(server.home).all()]


def test_it_starts_with_nothing_and_keeps_its_key(serve):
    with serve() as first:
        assert f"ssh -p {first.port} NAME@127.0.0.1" in first.greeting
        key = first.connect("ann").get_server_host_key()
    assert serve().connect("ann").get_server_host_key() == key
    assert first.home.key_path.stat().st_mode & 0o077 == 0


def test_a_name_is_bound_to_its_first_key_in_any_letter_case(server):
    server.lines("Ann")
    for name in ("ann", "ANN"):
        with pytest.raises(asyncssh.PermissionDenied):
            server.connect(name, [key_of("other")])
    assert "not one of ann's" in server.banners[-1]
    assert "Welcome to hc-tui, ann" in server.lines("aNN", [key_of("other"), key_of("ann")]).received.decode()
    assert names(server) == ["ann"]


def test_a_key_that_is_offered_but_cannot_sign_binds_nothing(server):
    (unproved,) = asyncssh.load_keypairs([key_of("offered")])
    unproved.sign = asyncssh.load_keypairs([key_of("other")])[0].sign
    with pytest.raises(asyncssh.PermissionDenied):
        server.connect("ann", [unproved])
    assert names(server) == []
    server.connect("ann", [unproved, key_of("ann")])
    server.lines("ann")
    assert Accounts(server.home).fingerprints("ann") == [key_of("ann").get_fingerprint()]


def test_a_client_with_no_key_is_told_how_to_make_one_and_no_password_will_do(server):
    with pytest.raises(asyncssh.PermissionDenied):
        server.connect("ann", [], password="secret")
    assert "ssh-keygen" in server.banners[0]


def test_a_name_that_will_not_do_is_explained(server):
    for name in ("../ann", ".", "7", "a" * 25, "anyone", "\xe9va"):
        with pytest.raises(asyncssh.DisconnectError, match="name"):
            server.connect(name)
        assert names(server) == [], name


def test_a_second_key_is_added_from_inside_the_game_and_the_last_cannot_be_removed(server):
    client = server.terminal("ann")
    client.expect("Other players")
    client.ask(HOME + DOWN * 4 + ENTER + UP + ENTER, "Add a key")
    assert "Without it" in client.ask(DOWN + ENTER + DOWN + ENTER, "your only key")
    client.ask(ENTER, "Paste the other")
    client.ask("/etc/hostname", "hostname_")
    client.ask(ENTER, "not a public key")
    client.ask(
        f"\x15\x1b[200~{public('laptop')}\x1b[201~{ENTER}", key_of("laptop").get_fingerprint()[7:20].replace("+", ".")
    )
    server.lines("ann", [key_of("laptop")])


def test_a_private_host_lets_in_only_the_keys_in_its_file_as_that_now_stands(serve, tmp_path):
    (path := tmp_path / "keys").write_text(public("ann"))
    server = serve("--authorized-keys", path)
    server.lines("ann")
    with pytest.raises(asyncssh.PermissionDenied):
        server.connect("bob")
    assert "private" in server.banners[-1]
    path.write_text(f"{public('ann')}\n{public('bob')}")
    server.lines("bob")
    with pytest.raises(asyncssh.PermissionDenied):
        server.connect("ann", [key_of("bob")])


def test_the_owner_lists_players_and_resets_a_key_which_keeps_the_games(server, run, tmp_path):
    data, client = f"--data {server.home.path}", server.lines("ann")
    client.ask("play beda-fomm", "Orders:")
    (listed,) = json.loads(run(f"players list --json {data}")[1])
    assert (listed["name"], listed["online"], listed["keys"]) == ("ann", True, [key_of("ann").get_fingerprint()])
    (path := tmp_path / "new.pub").write_text(public("new") + "\n")
    assert run(f"players reset Ann --key {path} {data}")[0] == 0
    client.last_words()
    with pytest.raises(asyncssh.PermissionDenied):
        server.connect("ann")
    server.lines("ann", [key_of("new")]).ask("saves", "Beda Fomm")
    run(f"players reset ann {data}")
    server.lines("ann", [key_of("third")]).ask("saves", "Beda Fomm")
    assert "Did you mean 'ann'" in run(f"players reset anne {data}")[2]


def test_a_key_that_logged_in_before_it_was_reset_gets_no_session_after(server, run):
    server.lines("ann")
    lurking = server.connect("ann")
    run(f"players reset ann --data {server.home.path}")
    with pytest.raises(asyncssh.ChannelOpenError, match="not this name's"):
        Client(lurking)


def test_a_player_has_at_most_ten_keys(server):
    client = server.lines("ann")
    for number in range(9):
        client.ask(f"key {public(number)}", "Added")
    client.ask(f"key {public(9)}", "limit of 10 keys")


def test_a_removed_player_resigns_and_leaves_nothing_to_the_next_holder_of_the_name(server, run):
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge bob beda-fomm axis", "Offered")
    ann.ask("play tutorial", "Orders:")
    bob.ask("open 1", "Orders:")
    assert run(f"players remove ann --yes --data {server.home.path}")[0] == 0
    bob.expect("Game over: Allied victory")
    assert names(server) == ["bob"]
    heir = Client(server.connect("ann", [key_of("heir")]))
    heir.ask("saves", "no saved games")
    heir.ask("games", "no games or offers")
