"""Holding a conversation from a list of lines."""

import io
import json

from hc_tui.text.launch import play_in_json, play_in_text


def typed(*lines):
    return io.BytesIO(b"".join((line if isinstance(line, bytes) else line.encode()) + b"\n" for line in lines))


def talk(profile, seat, *lines, source=None):
    out = io.StringIO()
    play_in_text(seat, source or typed(*lines), out, profile)
    return out.getvalue()


def answers(seat, *lines):
    """The JSON objects, in a list for each closing ask or end."""
    out = io.StringIO()
    play_in_json(seat, typed(*lines), out)
    found = [[]]
    for line in out.getvalue().splitlines():
        found[-1].append(json.loads(line))
        if found[-1][-1]["type"] in ("ask", "end"):
            found.append([])
    assert found.pop() == []
    return found
