"""What it costs to start the game and to move the cursor, in the thick of a card battle."""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from hc_tui.player.profile import Profile
from tests.games import new_game, staff_until
from tests.terminal import DOWN, GAME, LEFT, RIGHT, UP, Terminal

FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))
RUNS = 7
SIZE = (120, 40)
CIRCUIT = [RIGHT] * 4 + [DOWN] * 2 + [LEFT] * 4 + [UP] * 2
QUESTION = "can my artillery shoot over a hill"


def press(terminal, key):
    """The seconds until the last byte of the answer, and its size."""
    size, pressed = len(terminal.received), time.perf_counter()
    terminal.type(key)
    assert terminal.listen(5), f"a key changed nothing on:\n{terminal.text}"
    terminal.drain(0.05)
    return terminal.last_output - pressed, len(terminal.received) - size


def sample(samples, command, first_keys="", keys=CIRCUIT * 2, **environment):
    with Terminal(*command, size=SIZE, **environment) as terminal:
        terminal.expect("Turn [0-9]")
        samples["start"].append(terminal.last_output - terminal.started)
        terminal.type(first_keys)
        terminal.drain(0.7)
        for seconds, size in (press(terminal, key) for key in keys):
            samples["key"].append(seconds)
            samples["bytes"].append(size)
        size = len(terminal.received)
        terminal.drain(1.5)
        samples["idle"].append(len(terminal.received) - size)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        samples["mib"].append(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024)


def measure(scratch):
    profile = Profile(scratch)
    staff_until(new_game(profile, "card-battle", name="thick", deck=7), "movement", turn=3).close()
    environment = {"HC_TUI_SAVES": str(scratch), "XDG_CONFIG_HOME": str(scratch)}
    floor, cards, battle, moving, asking = (defaultdict(list) for _ in range(5))
    for _ in range(RUNS):
        sample(floor, FLOOR)
        sample(cards, (*GAME, "play", "card-battle", "--seed", "1"), **environment)
        sample(battle, (*GAME, "resume", "thick"), **environment)
        sample(moving, (*GAME, "resume", "thick"), "m", **environment)
        sample(asking, (*GAME, "resume", "thick"), "/", QUESTION, **environment)
    start, key = median(floor["start"]), median(floor["key"])
    yield "floor: start, ms", start * 1000, None
    yield "floor: key, ms", key * 1000, None
    yield "new card battle: start to cards, x floor", median(cards["start"]) / start, 2.2
    yield "saved card battle: start to map, x floor", median(battle["start"]) / start, 2.2
    yield "cursor key: median, x floor", median(battle["key"]) / key, 2.2
    yield "cursor key: median bytes", median(battle["bytes"]), 300
    yield "cursor key among cards: median bytes", median(cards["bytes"]), 300
    yield "cursor key, aiming a move: median, x floor", median(moving["key"]) / key, 4
    yield "cursor key, aiming a move: median bytes", median(moving["bytes"]), 700
    yield "a letter of a question: median, x floor", median(asking["key"]) / key, 5
    yield "idle: bytes", max(battle["idle"] + moving["idle"] + cards["idle"]), 0
    yield "memory: peak MiB", max(battle["mib"] + moving["mib"]), 80
