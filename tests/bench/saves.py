"""Whether a save costs more at the end of the whole war than in its first battle, and what its history takes."""

import gc
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from hc_tui.engine.decisions import Decision
from hc_tui.match.match import Match
from hc_tui.player.profile import Profile
from hc_tui.storage import journal, savefile
from hc_tui.storage.lock import SaveLock
from tests.games import new_game, stored
from tests.terminal import GAME, Terminal

RUNS, SAVES = 41, 1000
TURN = 6
"""Both saves are from this turn of their battles, when the log that a save holds has filled."""

TELLING_ITS_PEAK = """
import atexit, pathlib, runpy
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
runpy.run_module("hc_tui", run_name="__main__")
"""
"""The game. The peak that `wait4` gives for a child would count this process's memory too."""


def from_proc(name, field, pid="self"):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/{name}").read_text())[1])


def fight_the_war(scratch):
    """Keeps a save from the first battle and one from the last. Gives the battles, and the memory in use at each."""
    seat, kib = new_game(Profile(scratch), "desert-war", name="war"), {}
    while isinstance(decision := seat.decision, Decision):
        if decision.turn == TURN and decision.battle not in kib:
            kib[decision.battle] = from_proc("status", "VmRSS")
            name = "first" if len(kib) == 1 else "last"
            shutil.copy(seat.path, scratch / f"{name}.hcsave")
            shutil.copy(journal.beside(seat.path), scratch / f"{name}.hclog")
        if not seat.waiting:
            seat.delegate(whole_battle=True)
        seat.collect(seat.wait())
    seat.close()
    return max(kib), kib[min(kib)], kib[max(kib)]


def seconds_to_resume_and_save(path):
    gc.collect()
    started = time.perf_counter()
    match = Match.resume(SaveLock(path))
    resumed = time.perf_counter()
    match.save()
    saved = time.perf_counter()
    match.close()
    return resumed - started, saved - resumed


def start_and_peak(path):
    with Terminal(*GAME, "resume", str(path), XDG_CONFIG_HOME=str(path.parent)) as terminal:
        terminal.expect("Turn [0-9]")
        return terminal.last_output - terminal.started, from_proc("status", "VmHWM", terminal.process.pid)


def mib_to_report(path):
    command = [sys.executable, "-c", TELLING_ITS_PEAK, "report", str(path)]
    said = subprocess.check_output(command, env=os.environ | {"XDG_CONFIG_HOME": str(path.parent)}, text=True)
    return int(re.search(r"VmHWM:\s*(\d+)", said)[1]) / 1024


def last_to_first(measure, paths, runs):
    """The ratio of the medians of each figure, with the two saves taken in turns."""
    firsts, lasts = zip(*([measure(path) for path in paths] for _ in range(runs)), strict=True)
    return [median(b) / median(a) for a, b in zip(zip(*firsts, strict=True), zip(*lasts, strict=True), strict=True)]


def bytes_read_for_each(save, folder):
    folder.mkdir()
    summary, snapshot = savefile.read_summary(save), stored(save)
    for number in range(SAVES):
        savefile.write(folder / f"game-{number}.hcsave", "high-command", summary, snapshot)
    before = from_proc("io", "rchar")
    assert sum(listing.summary == summary for listing in Profile(folder).saves.listings()) == SAVES
    return (from_proc("io", "rchar") - before) / SAVES


def measure(scratch):
    battles, first_kib, last_kib = fight_the_war(scratch)
    paths = [scratch / "first.hcsave", scratch / "last.hcsave"]
    yield "whole war: battles", battles, None
    yield "whole war: journal, MiB", (scratch / "war.hclog").stat().st_size / 2**20, 4
    report = mib_to_report(scratch / "war.hcsave")
    yield "whole war: memory to report, MiB", report, None
    yield "whole war: memory to report, x first battle", report / mib_to_report(paths[0]), 1.5
    yield "last battle: save, KiB", paths[1].stat().st_size / 1024, None
    yield "last battle: memory of one long sitting, x first", last_kib / first_kib, 1.5
    resuming, saving = last_to_first(seconds_to_resume_and_save, paths, RUNS)
    yield "last battle: saving, x first", saving, 1.5
    yield "last battle: reading the save, x first", resuming, 1.5
    start, peak = last_to_first(start_and_peak, paths, 7)
    yield "last battle: start to map, x first", start, 1.5
    yield "last battle: memory once resumed, x first", peak, 1.5
    # Reading the count itself adds a fraction of a byte for each.
    read = round(bytes_read_for_each(paths[1], scratch / "many"))
    yield f"listing {SAVES:,} saves: bytes read of each", read, savefile.HEADER_BYTES
