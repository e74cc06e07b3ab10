"""Full-text search that takes half-typed words and forgives typos."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hc_tui.rulebook.page import Page

# What a word is worth, by where the page has it. A phrase is a whole title or a whole one of the players' words.
_IN_TITLE, _IN_WORDS, _IN_TEXT = 10.0, 8.0, 2.0
_TITLE_PHRASE, _WORDS_PHRASE = 14.0, 12.0
# The share of that worth which is left when the word was only begun, or mistyped.
_BEGUN, _MISTYPED = 0.7, 0.6
_LEAF = 0.2
"""The share that is left to a leaf which was not asked for by name."""
_LONGEST_QUERY = 12
_FILLER = re.compile(
    r"a|an|and|are|at|be|by|can|do|doe|for|from|get|happen|how|i|if|in|is|it|many|may|much|my|of|on|or|rule|s|t|the|to"
    r"|what|when|where|which|who|why|with|work|you"
)


class Index:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._words = _Terms({page.id: _word_worths(page) for page in pages})
        self._phrases = _Terms({page.id: _phrase_worths(page) for page in pages})

    def search(self, query: str) -> list[Page]:
        """The pages that match, best first; all of them for a blank query."""
        if not query.strip():
            return list(self._pages)
        typed = _words_of(query)[:_LONGEST_QUERY]
        words = _telling(typed)
        by_word = [self._words.scores(word) for word in words]
        # A phrase is looked for whole, and also inside a longer question.
        phrases = {"".join(typed), "".join(words), *map("".join, pairwise(words))} - {""}
        by_phrase = [self._phrases.scores(phrase) for phrase in sorted(phrases)]

        def score(page: Page) -> float:
            found = [scores[page.id] for scores in by_word if page.id in scores]
            phrase = max((scores.get(page.id, 0.0) for scores in by_phrase), default=0.0)
            # One stray hit in the text does not answer a query of several words.
            if not phrase and len(found) < len(words) and sum(found) < _IN_WORDS * _MISTYPED:
                return 0.0
            is_named = "".join(typed) in _phrase_worths(page) if page.is_leaf else True
            return (phrase + sum(found) * len(found) / max(len(words), 1)) * (1 if is_named else _LEAF)

        scores = {page.id: score(page) for page in self._pages}
        return sorted((page for page in self._pages if scores[page.id]), key=lambda page: -scores[page.id])


class _Terms:
    """The terms of a book, and what each is worth to each page that has it."""

    def __init__(self, by_page: Mapping[str, Mapping[str, float]]) -> None:
        self._worths: dict[str, dict[str, float]] = {}
        for page_id, worths in by_page.items():
            for term, worth in worths.items():
                self._worths.setdefault(term, {})[page_id] = worth
        self._setup = list(self._worths)

    def scores(self, typed: str) -> dict[str, float]:
        """By page id, the worth of its best term that could be the one meant."""
        scores: dict[str, float] = {}
        for term, likeness in self._meanings(typed).items():
            for page_id, worth in self._worths[term].items():
                scores[page_id] = max(scores.get(page_id, 0.0), worth * likeness)
        return scores

    def _meanings(self, typed: str) -> dict[str, float]:
        # Of two words begun, the one nearer to its end is the likelier.
        begun = {term: _BEGUN + len(typed) / len(term) / 10 for term in self._setup if term.startswith(typed)}
        if typed in begun:
            return begun | {typed: 1.0}
        return begun or self._mistyped(typed)

    def _mistyped(self, typed: str) -> dict[str, float]:
        if len(typed) < 4:
            return {}
        meanings = {}
        if len(typed) > 4:
            starts = [term[: len(typed)] for term in self._setup]
            meanings = {term: _MISTYPED * _BEGUN for term, _ in self._near(typed, starts, slips=1)}
        whole = self._near(typed, self._setup, slips=1 if len(typed) < 8 else 2)
        return meanings | {term: _MISTYPED / slips for term, slips in whole}

    def _near(self, typed: str, spellings: list[str], slips: int) -> list[tuple[str, int]]:
        """The terms whose spelling is so few slips from what was typed. Two letters swapped are one slip."""
        near = process.extract(typed, spellings, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return [(self._setup[place], int(distance)) for _, distance, place in near]


def _word_worths(page: Page) -> dict[str, float]:
    counts = Counter(word for block in page.blocks for word in _words_of(block.text))
    worths = {word: _IN_TEXT * count / (count + 1) for word, count in counts.items()}
    for worth, names in ((_IN_WORDS, page.words), (_IN_TITLE, (page.id, page.title))):
        # The words of a phrase share its worth, so that "anti-tank" is not the best answer to "tank".
        shares: dict[str, float] = {}
        for words in (_telling(_words_of(name)) for name in names):
            shares |= {word: max(shares.get(word, 0.0), worth / len(words)) for word in words}
        worths |= {word: max(worths.get(word, 0.0), share) for word, share in shares.items()}
    return worths


def _phrase_worths(page: Page) -> dict[str, float]:
    """Phrases are run together, so that 'standoff', 'stand off' and 'stand-off' are one."""

    def spellings(names: Iterable[str]) -> list[str]:
        return ["".join(form) for words in map(_words_of, names) for form in (words, _telling(words))]

    titles = dict.fromkeys(spellings((page.id, page.title)), _TITLE_PHRASE)
    return dict.fromkeys(spellings(page.words), _WORDS_PHRASE) | titles


def _words_of(text: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return [_singular(word) for word in re.findall(r"[a-z0-9]+", unaccented)]


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def _telling(words: list[str]) -> list[str]:
    """The words without filler, unless that is all there is: 'a' may be the start of 'air'."""
    return [word for word in words if not _FILLER.fullmatch(word)] or words
