"""The only limits on logging in are those that the manual states."""

import asyncio
import resource
import subprocess
import time

import asyncssh
import pytest

from hc_tui.host.limits import idle_notice
from tests.hosting import Client, done, key_of
from tests.terminal import GAME


@pytest.mark.slow
def test_as_many_as_the_limit_allows_can_log_in_at_once(server):
    async def visit(name):
        async with server.connecting(name, [key_of(name)]) as connection:
            return (await connection.run(input="quit\n")).stdout

    names = [f"player{number}" for number in range(64)]
    said = done(lambda: asyncio.gather(*map(visit, names), return_exceptions=True))
    assert [
        text for name, text in zip(names, said, strict=True) if f"Welcome to hc-tui, {name}." not in str(text)
    ] == []


@pytest.mark.slow
def test_a_login_waits_its_turn_at_a_busy_database(server):
    with server.home.database(writing=True):
        connection = server.connect("ann")
        time.sleep(5)
    assert Client(connection).expect("Welcome to hc-tui, ann")


def test_a_hundred_keys_may_be_offered_and_a_client_with_more_is_told(server):
    server.lines("ann")
    others = [key_of(number) for number in range(100)]
    server.lines("ann", [*others[:99], key_of("ann")])
    with pytest.raises(asyncssh.DisconnectError, match="limit of 100 keys"):
        server.connect("ann", [*others, key_of("ann")])


def few_files(soft, hard):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.slow
def test_the_systems_limit_on_open_files_is_raised_or_the_owner_is_told(serve, tmp_path):
    server = serve(preexec_fn=few_files(24, 1024))
    for number in range(12):
        server.lines(f"player{number}")
    command = [*GAME, "serve", "--port", "0", "--data", tmp_path / "other", "--max-connections", "1000"]
    refused = subprocess.run(command, preexec_fn=few_files(1024, 1024), capture_output=True, text=True, timeout=60)
    assert (refused.returncode, "Lower --max-connections" in refused.stderr) == (1, True)


@pytest.mark.parametrize(("seconds", "words"), [(1800, "30 minutes"), (60, "1 minute"), (90, "90 seconds")])
def test_the_idle_limit_is_told_exactly(seconds, words):
    assert f"idle for {words}," in idle_notice(seconds)
