"""The terms by which a question and a passage are compared."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from importlib.resources import files

WORDS = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
FILLER = frozenset(WORDS["filler"].split())
_USUAL = {word: usual for usual, others in WORDS["same"].items() for word in others.split()}
_NOT = re.compile(r"\b(?:can'?t|cannot|won'?t|(?:do|does|did|is|are|was|has|have|could|would)n'?t)\b")
_PHRASE = re.compile(rf"\b(?:{'|'.join(WORDS['phrases'])})\b")
_ANTI_TANK = re.compile(r"\bAT\b(?= [a-z])|(?i:(?:^|(?<=\ban )|(?<=\bvs )|(?<=\bdo ))at(?= (?:gun|rifle|rocket)))")
"""Elsewhere "at" is filler."""
_QUOTED = re.compile(r"""(["'`])(\S)\1""")
_LETTER = re.compile(r"(?<=[a-z] )([AI])(?= mean|\??$| stands? for)")
"""So is "a", unless it is a capital that is asked about."""
_WORD = re.compile(r"[a-z0-9]+")
_SIGN = re.compile(r"(?<!\S)(?:([^a-z0-9\s])\1*|\[[ a-z]?\]|\{ ?\})(?=\??(?!\S))")
"""A sign by itself, however often it is repeated, or a pair of brackets."""


def words_of(text: str) -> list[str]:
    """Without case or accents. A sign that stands alone is spelt as a word, so that it can be searched for."""
    text = _LETTER.sub(r"letter\1", _ANTI_TANK.sub("antitank", _QUOTED.sub(r"\2", text)))
    plain = unicodedata.normalize("NFKD", text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    plain = plain.encode("ascii", "ignore").decode()
    plain = _SIGN.sub(lambda sign: f" sign{(sign[1] or sign[0]).replace(' ', '').encode().hex()} ", plain)
    words = " ".join(_WORD.findall(_NOT.sub("not", plain).replace("'s", "")))
    return _PHRASE.sub(lambda phrase: WORDS["phrases"][phrase[0]], words).split()


def is_sign(word: str) -> bool:
    return re.fullmatch("sign([0-9a-f]{2})+", word) is not None and word != "signed"


def as_typed(word: str) -> str:
    return bytes.fromhex(word.removeprefix("sign")).decode() if is_sign(word) else word


def telling(words: Iterable[str]) -> list[str]:
    """Without filler, and with one word for all that mean the same."""
    return [_USUAL.get(word, word) for word in words if word not in FILLER]


def known_words() -> set[str]:
    return {*FILLER, *_USUAL, *(word for key in ("asking", "versus", "shooting") for word in WORDS[key].split())}
