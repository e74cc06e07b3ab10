"""A host on loopback with a crowd of players, each in the thick of a card battle."""

import asyncio
import re
import shutil
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

import asyncssh

from hc_tui.player.profile import Profile
from tests.bench.screens import CIRCUIT, FLOOR, RUNS, SIZE, sample
from tests.games import new_game, staff_until, stored
from tests.hosting import PATIENCE, Server, eventually, key_of
from tests.terminal import ENTER

PLAYERS, LAPS, KEYS_A_SECOND = 50, 3, 2


class Player(asyncssh.SSHClientSession):
    def __init__(self):
        self.received, self.last_output, self._news = b"", 0.0, asyncio.Event()

    def data_received(self, data, datatype):
        self.received += data
        self.last_output = time.perf_counter()
        self._news.set()

    async def connect(self, server, name):
        """The seconds until the title screen is drawn."""
        started = time.perf_counter()
        self.connection = await server.connecting(name, [key_of(name)])
        terminal = {"term_type": "xterm-256color", "term_size": SIZE, "encoding": None}
        self.channel, _ = await self.connection.create_session(lambda: self, **terminal)
        await self.until(b"Quit")
        return self.last_output - started

    async def until(self, text):
        while text not in self.received:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), PATIENCE)

    def type(self, keys):
        self.received = b""
        self.channel.write(keys.encode())

    async def press_keys(self, delay):
        """For each, the seconds until the last byte of its answer."""
        seconds = []
        await asyncio.sleep(delay)
        for key in CIRCUIT * LAPS:
            pressed = time.perf_counter()
            self.type(key)
            await asyncio.sleep(1 / KEYS_A_SECOND)
            await self.until(b"\x1b")
            seconds.append(self.last_output - pressed)
        return seconds


def pss_mib(pid):
    return int(re.search(r"Pss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


async def connect_and_go(server):
    seconds = await (player := Player()).connect(server, "p0")
    player.connection.abort()
    return seconds


async def crowd(server, names):
    players = []
    for name in names:
        players.append(player := Player())
        await player.connect(server, name)
        player.type(ENTER)
        await player.until(b"Turn 3")
    await asyncio.sleep(1)
    # Real players do not press in step.
    delays = (number / len(players) / KEYS_A_SECOND for number in range(len(players)))
    keys = await asyncio.gather(*map(Player.press_keys, players, delays))
    share_of_pool = sum(map(pss_mib, server.workers)) / len(players)
    memory = [pss_mib(pid) + share_of_pool for pid in server.visits]
    # The cut falls while each is giving an order, or taking it back.
    for _ in range(5):
        for player in players:
            player.type(f"ml{ENTER}z")
        await asyncio.sleep(0.2)
    for player in players:
        player.connection.abort()
    return [seconds for each in keys for seconds in each], memory


def is_intact(profile, model):
    seat = profile.resume(profile.saves.find("thick"))
    if (seat.revision - model.revision) % 2:
        seat.undo(seat.revision)
    seat.close()
    return seat.digest == model.digest and not seat.history().read_through()


def measure(scratch):
    seat = staff_until(new_game(Profile(scratch / "model"), "card-battle", name="thick", deck=7), "movement", turn=3)
    seat.close()
    names, floor, connects = [f"p{number}" for number in range(PLAYERS)], defaultdict(list), []
    with Server(scratch / "host") as server:
        for name in names:
            shutil.copytree(scratch / "model", server.guest(name).saves.path)
        for _ in range(RUNS):
            sample(floor, FLOOR)
            connects.append(asyncio.run(connect_and_go(server)))
            eventually(lambda: not server.visits)
        keys, memory = asyncio.run(crowd(server, names))
        eventually(lambda: not server.visits)
        written = sum(stored(server.guest(name).saves.find("thick"))["revision"] > seat.revision for name in names)
        intact = sum(is_intact(server.guest(name), seat) for name in names)
    start, key = median(floor["start"]), median(floor["key"])
    yield "floor: start, ms", start * 1000, None
    yield "floor: key, ms", key * 1000, None
    yield "host: connect to title screen, x floor's start", median(connects) / start, 1
    yield f"host, {PLAYERS} players: the most PSS of any, with a share of the workers, MiB", max(memory), 25
    yield f"host, {PLAYERS} players: median key, x floor", median(keys) / key, 3
    yield f"host, {PLAYERS} players: 95th percentile, x floor", quantiles(keys, n=20)[-1] / key, None
    yield f"host, {PLAYERS} players cut off at once: giving orders", written, None
    yield f"host, {PLAYERS} players cut off at once: games lost", PLAYERS - intact, 0
