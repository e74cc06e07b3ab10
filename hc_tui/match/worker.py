"""Doing a long piece of work in a forked process, where it does not compete with the keys for Python's one lock."""

import os
import select
import signal
import socket
import threading
import traceback
import warnings
from collections.abc import Callable
from typing import NoReturn

import msgpack

from hc_tui.engine.serialization import Plain

CAN_FORK = hasattr(os, "fork")
_POLL_SECONDS = 0.05


def apart(work: Callable[[], Plain], cancelled: Callable[[], bool]) -> Plain | None:
    """The work's result, or None if it was cancelled. The child never outlives the call, or this process."""
    ours, theirs = socket.socketpair()
    with warnings.catch_warnings():
        # Python warns of forking with threads about, but the child only computes, and takes none of their locks.
        warnings.simplefilter("ignore", DeprecationWarning)
        # The child keeps every signal blocked: the handlers that it inherits would drive the terminal.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            if not (child := os.fork()):
                _serve(work, theirs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
    theirs.close()
    try:
        with ours:
            data = _received(ours, cancelled)
    finally:
        os.waitpid(child, 0)
    if data is None:
        return None
    answer: Plain = msgpack.unpackb(data) if data else {"fault": "It ended without an answer."}
    if "fault" in answer:
        raise RuntimeError(f"The computer's process failed. {answer['fault']}")
    result: Plain = answer["result"]
    return result


def _received(line: socket.socket, cancelled: Callable[[], bool]) -> bytes | None:
    chunks: list[bytes] = []
    while not cancelled():
        if select.select([line], [], [], _POLL_SECONDS)[0]:
            if not (chunk := line.recv(1 << 16)):
                return b"".join(chunks)
            chunks.append(chunk)
    return None


def _serve(work: Callable[[], Plain], line: socket.socket) -> NoReturn:
    def leave_with_parent() -> None:
        try:
            line.recv(1)
        finally:
            os._exit(0)

    try:
        # It must hold neither the terminal nor the save's lock.
        os.closerange(0, line.fileno())
        os.closerange(line.fileno() + 1, 4096)
        # On a host, other players' keys come first.
        os.nice(5)
        threading.Thread(target=leave_with_parent, daemon=True).start()
        try:
            answer: Plain = {"result": work()}
        except Exception:
            answer = {"fault": traceback.format_exc()}
        line.sendall(msgpack.packb(answer))
    finally:
        os._exit(0)
