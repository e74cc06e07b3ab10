"""Keys as people really save and paste them, and the lines of a private host's list."""

import textwrap

import asyncssh
import pytest

from hc_tui.engine.errors import BadInput, GameError
from hc_tui.host.authorized_keys import AuthorizedKeys
from hc_tui.host.public_keys import fingerprint_of
from tests.hosting import LOOPBACK, key_of, public

KIND, BODY = public("ann").split()
RFC_4716 = key_of("ann").export_public_key("rfc4716").decode().replace("----\n", '----\nComment: "Jos\xe9"\n', 1)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def listed(tmp_path, content):
    (path := tmp_path / "keys").write_bytes(content if isinstance(content, bytes) else content.encode())
    return AuthorizedKeys(path, (log := []).append), log


def objection(keys, name):
    return keys.objection(key_of(name).convert_to_public(), LOOPBACK)


@pytest.mark.parametrize(
    "text",
    [
        f"{KIND} {BODY} Jos\xe9@\u6771\u4eac",
        f"\ufeff {KIND}\xa0{BODY}\tann\r\n",
        f"{KIND} {' '.join(textwrap.wrap(BODY, 40))} my laptop",
        RFC_4716,
        RFC_4716.replace("\n", " "),
    ],
    ids=["comment", "spaces", "wrapped", "putty", "putty pasted"],
)
def test_a_pasted_key_reads_as_a_clean_one_does(text):
    assert fingerprint_of(text) == key_of("ann").get_fingerprint()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{KIND} {BODY[:-8]}", "not a public key"),
        (f"no-pty {KIND} {BODY}", "not a public key"),
        (key_of("ann").export_private_key().decode(), "private key"),
        (f"PuTTY-User-Key-File-3: {KIND} Public-Lines: 2 {BODY}", "private key"),
    ],
    ids=["cut short", "options", "private", "putty private"],
)
def test_what_is_not_a_public_key_is_refused(text, says):
    with pytest.raises(BadInput, match=says):
        fingerprint_of(text)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_list_reads_however_it_was_saved(tmp_path, encoding, newline):
    lines = [
        "# Le caf\xe9",
        f"{public('ann')} Jos\xe9's \"old PC",
        "",
        f"{public('bob')} M\xfcller".replace(" ", "\xa0"),
        "",
    ]
    keys, log = listed(tmp_path, newline.join(lines).encode(encoding))
    assert [objection(keys, name) for name in ("ann", "bob")] + log == ["", ""]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_list_may_be_files_of_different_editors_joined(tmp_path, encoding):
    ann, bob = f"{public('ann')} \u0141ukasz\n" + "#\n" * 200_000, f"{public('bob')} Jos\xe9\n"
    keys, log = listed(tmp_path, ann.encode() + bob.encode(encoding))
    assert (objection(keys, "ann"), objection(keys, "bob"), log) == ("", "", [])


@pytest.mark.parametrize(
    "options",
    [
        'from="127.0.0.0/8,!10.*"',
        'expiry-time="29991231"',
        "no-agent-forwarding,no-port-forwarding,no-X11-forwarding,no-user-rc",
        'restrict,pty,permitopen="localhost:80"',
    ],
)
def test_options_that_the_host_honours_let_a_key_in(tmp_path, options):
    keys, log = listed(tmp_path, f"{options} {public('ann')} Jos\xe9")
    assert (objection(keys, "ann"), log) == ("", [])


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("no-pty", "(no-pty)"),
        ("NO-PTY", "(no-pty)"),
        (f'command="echo \\"a, b\\" {public("bob")}"', "(command)"),
        ("restrict", "(restrict)"),
        ("pty,restrict", "(restrict)"),
        ('environment="A=b"', "(environment)"),
        ("cert-authority", "(cert-authority)"),
        ("verify-required", "(verify-required)"),
        ('form="10.0.0.1"', "(form)"),
        ('expiry-time="soon"', "cannot be read"),
        ('expiry-time="20010101"', "has expired"),
        ('from="192.0.2.1"', "not allowed from 127.0.0.1"),
    ],
    ids=range(12),
)
def test_any_other_option_refuses_its_key_and_both_player_and_owner_are_told_why(tmp_path, options, why):
    keys, log = listed(tmp_path, f"{public('cat')}\n{options} {public('ann')}")
    assert why in objection(keys, "ann")
    assert ("line 2" in log[-1], why in log[-1]) == (True, True)
    assert "not on its list" in objection(keys, "bob")
    assert objection(keys, "cat") == ""


@pytest.mark.parametrize(("content", "says"), [("# nobody\n", "it has none"), ("\nann", "line 2 is not a public key")])
def test_a_list_that_lets_nobody_in_stops_the_host_from_starting(tmp_path, content, says):
    with pytest.raises(GameError, match=says):
        listed(tmp_path, content)[0].check()


def test_bad_lines_lock_nobody_else_out_and_are_logged_once(serve, tmp_path):
    lines = ["Bob's \"key:", public("cat")[:-9], f'from="x {public("dan")}', f"no-pty {public('bob')}"]
    (path := tmp_path / "keys").write_bytes("\r\n".join([*lines, f"{public('ann')} Jos\xe9"]).encode("utf-16"))
    server = serve("--authorized-keys", path)
    server.lines("ann")
    for name in ("dan", "bob"):
        with pytest.raises(asyncssh.PermissionDenied):
            server.connect(name)
    assert "does not honour (no-pty)" in server.banners[-1]
    path.unlink()
    with pytest.raises(asyncssh.DisconnectError, match="tell its owner") as refusal:
        server.connect("ann")
    assert str(tmp_path) not in str(refusal.value)
    log = server.log()
    assert [log.count(f"keys: line {number} ") for number in range(1, 6)] == [1, 1, 1, 1, 0]
    assert f"Cannot read {path}" in log


def test_a_key_with_a_comment_in_any_language_is_added_and_reset(server, run, tmp_path):
    server.lines("ann").ask(f"key {public('laptop')} Jos\xe9@\u6771\u4eac", "Added")
    server.lines("ann", [key_of("laptop")])
    for encoding in ENCODINGS:
        (path := tmp_path / "new.pub").write_bytes(f"{public(encoding)} Jos\xe9\r\n".encode(encoding))
        said = run(f"players reset ann --key {path} --data {server.home.path}")[1]
        assert key_of(encoding).get_fingerprint() in said
    server.lines("ann", [key_of(ENCODINGS[-1])])
