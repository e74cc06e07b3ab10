"""The real program on a real pseudo-terminal."""

import contextlib
import os
import re
import select
import subprocess
import sys
import termios
import time

import pyte

GAME = (sys.executable, "-m", "hc_tui")
UP, DOWN, RIGHT, LEFT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"
HOME = "\x1b[H"

QUERIES = re.compile(rb"\x1b\[(?:[<>]\d*u|\?\d+\$p)")
"""What pyte does not know, and would print."""


class Terminal:
    def __init__(self, *command, size=(80, 24), prepare=None, **environment):
        self._master, slave = os.openpty()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._unseen = b""
        self.received = b""
        self.last_output = 0.0
        termios.tcsetwinsize(self._master, size[::-1])
        inherited = {
            key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "COLORTERM", "LC_ALL")
        }

        def take_terminal():
            os.login_tty(slave)
            if prepare:
                prepare()

        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            env=inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8", "LC_CTYPE": "C.UTF-8"} | environment,
            preexec_fn=take_terminal,
            pass_fds=[slave],
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        self._stream.feed(QUERIES.sub(b"", self._unseen))
        self._unseen = b""
        return "\n".join(self._screen.display)

    def type(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def scribble(self, text):
        """Write on the screen, as another program might."""
        self._unseen += text.encode()

    def listen(self, seconds):
        """Take what the program writes next. False if it stays silent that long, or has gone."""
        chunk = b""
        if select.select([self._master], [], [], seconds)[0]:
            with contextlib.suppress(OSError):
                chunk = os.read(self._master, 65536)
        if chunk:
            self.last_output = time.perf_counter()
            self.received += chunk
            self._unseen += chunk
        return bool(chunk)

    def drain(self, silence):
        while self.listen(silence):
            pass

    def expect(self, pattern, patience=60):
        while not (found := re.search(pattern, self.text)):
            assert self.listen(patience), f"{pattern!r} never appeared on:\n{self.text}"
        return found

    def resize(self, width, height):
        self._screen.resize(height, width)
        termios.tcsetwinsize(self._master, (height, width))

    def exit_status(self):
        self.drain(30)
        return self.process.wait(30)

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None
