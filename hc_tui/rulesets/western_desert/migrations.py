"""Bringing what an older version stored of Western Desert up to date."""

import re

from hc_tui.engine.migration import Migration
from hc_tui.engine.serialization import Plain

_FORMAT_1_SENTENCES = {
    "placed": r"(?P<name>.*) is set up at (?P<at>\d+,\d+)\.",
    "faced": r"(?P<name>.*) faces (?P<direction>(?:north-|south-)?(?:east|west))\.",
    "mines_laid": r"Mines are laid at (?P<at>\d+,\d+)\.",
    "exchanged": r"(?P<name>.*) takes the place of (?P<replaced>.*)\.",
    "edge_chosen": r"The reserves will enter from the (?P<edge>north|south|east|west)\.",
    "group_activated": r"A group of (?P<size>\d+) may move\.",
    "aimed": r"(?P<name>.*) takes aim\.",
    "stood_down": r"(?P<name>.*) stands down\.",
    "entry_barred": r"(?P<name>.*) finds an enemy in the way, and cannot enter\.",
}


def _with_facts(event: Plain) -> Plain:
    """Format 1 stored an `arranged` event as its sentence."""
    if event["kind"] != "arranged":
        return event
    for step, sentence in _FORMAT_1_SENTENCES.items():
        if found := re.fullmatch(sentence, event["text"]):
            facts = {key: int(text) if key == "size" else text for key, text in found.groupdict().items()}
            return {"kind": "arranged", "side": event["side"], "step": step, "about": event["about"], **facts}
    raise ValueError("format 1 had no such arrangement")


MIGRATIONS = {1: Migration(event=_with_facts)}
