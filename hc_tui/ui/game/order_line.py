"""An order typed in words, completed from the choices on offer."""

from os.path import commonprefix

from hc_tui.engine.errors import Refusal
from hc_tui.engine.grammar import Choices, Pick
from hc_tui.ui.game.order_builder import OrderBuilder, Words
from hc_tui.ui.screen import typed

_LONGEST = 70


class OrderLine:
    def __init__(self, builder: OrderBuilder) -> None:
        self._builder = builder
        self.text = ""

    @property
    def words(self) -> Words:
        return tuple(self.text.lower().split())

    def type(self, key: str) -> None:
        self.text = self._completed() if key == "tab" else typed(self.text, key, _LONGEST)

    def candidates(self) -> list[str]:
        """The words that could finish the one being typed. Whatever is under the cursor comes first."""
        before, begun = self._split()
        pointed = (self._builder.unit, str(self._builder.cursor))
        fitting = [word for word in self._choices(before).words if word.startswith(begun)]
        return sorted(fitting, key=lambda word: word not in pointed)

    def _completed(self) -> str:
        """As much as all the candidates share, or if that adds nothing, the first of them."""
        before, begun = self._split()
        if not (candidates := self.candidates()):
            return self.text
        shared = commonprefix(candidates)  # noqa: RUF071 - these are words, not paths.
        if len(candidates) > 1 and len(shared) > len(begun):
            return " ".join((*before, shared))
        return " ".join((*before, candidates[0], ""))

    def _split(self) -> tuple[Words, str]:
        """The whole words, and the one being typed."""
        words = self.words
        return (words, "") if not words or self.text.endswith(" ") else (words[:-1], words[-1])

    def _choices(self, words: Words) -> Choices:
        try:
            return self._builder.choices(words)
        except Refusal:
            return Choices(Pick.OPTION)
