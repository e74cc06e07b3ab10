"""Plain data between two processes, a message at a time."""

from io import BufferedIOBase

import msgpack

from hc_tui.engine.serialization import Plain

BROKEN = (OSError, EOFError)
"""What a line raises once the other end has gone."""


class Line:
    def __init__(self, reader: BufferedIOBase, writer: BufferedIOBase) -> None:
        self._reader, self._writer = reader, writer
        self._unpacker = msgpack.Unpacker()

    def send(self, message: Plain) -> None:
        self._writer.write(msgpack.packb(message))
        self._writer.flush()

    def receive(self) -> Plain:
        while True:
            message: Plain
            for message in self._unpacker:
                return message
            if not (data := self._reader.read1()):
                raise EOFError
            self._unpacker.feed(data)
