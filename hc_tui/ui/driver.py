"""Textual's POSIX driver, with an input loop that survives bad bytes and leaves when the terminal does."""

import os
import select
from codecs import getincrementaldecoder
from threading import Event

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Callback

_POLL_SECONDS = 0.1
_ESCAPE_POLL_SECONDS = 0.01
_TYPED = 8
"""More characters than this in one read are more than a key."""
HUNG_UP = 129


class SteadyDriver(LinuxDriver):
    largest = (1 << 16, 1 << 16)

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        after_escape = 0
        while not self.exit_event.is_set():
            # A lone Esc is known only by the silence after it, so listen closely for a moment.
            timeout, after_escape = _ESCAPE_POLL_SECONDS if after_escape else _POLL_SECONDS, max(0, after_escape - 1)
            if select.select([self.fileno], [], [], timeout)[0] and (text := decode(self._read())):
                after_escape = 10 if "\x1b" in text else 0
                for message in parser.feed(text):
                    self.process_message(message)
                if len(text) > _TYPED:
                    self._let_the_app_catch_up()
            for message in parser.tick():
                self.process_message(message)

    def _let_the_app_catch_up(self) -> None:
        """Or a long paste would pile up in its queue, at a kilobyte a key."""
        caught_up = Event()
        self.send_message(Callback(caught_up.set))
        while not (caught_up.wait(_POLL_SECONDS) or self.exit_event.is_set()):
            pass

    def _get_terminal_size(self) -> tuple[int, int]:
        width, height = map(min, super()._get_terminal_size(), self.largest)
        return width, height

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            # The terminal has gone. Every order is on disk already, and an orderly exit could block on writing.
            os._exit(HUNG_UP)
        return data
