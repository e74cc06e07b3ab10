"""What has changed in Desert Leader's stored games."""

import re
from collections.abc import Callable

from hc_tui.engine.measures import listed
from hc_tui.engine.migration import Migration
from hc_tui.engine.serialization import Plain
from hc_tui.engine.text import one_line

_SENTENCES = {
    "set-up": {
        "resite": r"Works are moved to (?P<at>\d+,\d+)\.",
        "place": r"(?P<names>.+) is set up at (?P<at>\d+,\d+)\.",
        "portee": r"(?P<names>.+) is fixed to its truck\.",
        "dismount": r"(?P<names>.+?) and (?P<others>.+) go apart\.",
        "exchange": r"(?P<names>.+) takes the place of (?P<others>.+)\.",
        "mount": r"(?P<names>.+) takes (?P<others>.+)\.",
    },
    "hull-down": {
        "hull_down": r"(?P<names>.+) will lie hull-down, at half its attack\.",
        "both_guns": r"(?P<names>.+) will use both its guns\.",
    },
    "indirect-fire": {"plot": r"(?P<names>.+) has a target for turn (?P<turn>\d+)\."},
    "flak": {"flak": r"(?P<names>.+) aims at (?P<others>.+)\."},
    "arrivals": {"doubles": r".+ \((?P<dice>\d and \d), needs doubles\)\."},
}
"""The sentences that `arranged` events held in format 1, by the rule that they named."""
_OF_ATTACKS = {
    "answer": r"In the enemy's turn: (?:fire at )?(?P<answer>\S+) (?:fire|each time|or better)\.",
    "give_up": r"The attack is given up\.",
    "aim": r"Aiming: (?P<names>.+?) at (?P<others>.+)\.",
}
_WAYS = {"opportunity-fire": "opportunity", "close-assault": "assault", "aircraft": "air"}


def _names(text: str) -> list[str]:
    """From a list such as "Grant x2, Stuart". One that would not read back the same is kept as a single name."""
    runs = re.findall(r"(.+?)(?: x(\d{1,3}))?(?:, |$)", text)
    names = [name for name, count in runs for _ in range(int(count or 1))]
    return names if listed(names) == text else [text]


_READERS: dict[str, Callable[[str], object]] = {
    "names": _names,
    "others": _names,
    "turn": int,
    "dice": lambda text: [int(text[0]), int(text[-1])],
}


def _with_facts(event: Plain) -> Plain:
    if event["kind"] != "arranged":
        return event
    for what, pattern in _SENTENCES.get(event["about"], _OF_ATTACKS).items():
        if found := re.fullmatch(pattern, one_line(event["text"])):
            facts = {field: _READERS.get(field, str)(text) for field, text in found.groupdict().items()}
            way = {"way": _WAYS[event["about"]]} if what == "aim" and event["about"] in _WAYS else {}
            return {"kind": "arranged", "side": event["side"], "what": what, **facts, **way}
    raise ValueError("an event holds a sentence that the game never wrote")


MIGRATIONS = {1: Migration(event=_with_facts)}
