"""Sharing work among the machine's cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None = None) -> Iterator[Result]:
    """The result of each task, in order. Unless told otherwise, it runs one process a core."""
    jobs = min(len(tasks), jobs or os.cpu_count() or 1)
    if jobs <= 1:
        yield from map(work, tasks)
        return
    # Ctrl-C is for this process, which ends the workers as it leaves the pool. They ignore it from their very start.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        # A pool has threads, so it must not fork.
        pool = get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    finally:
        signal.signal(signal.SIGINT, interrupt)
    with pool:
        yield from pool.imap(work, tasks)
