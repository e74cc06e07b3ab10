"""Sets of hexes as the bits of one integer, so that a whole frontier moves in a few operations."""

from collections.abc import Iterable, Iterator

from hc_tui.geometry.grid import Area, Cell


class HexSets:
    """For one map. Each row is laid half a place further back than the last, so every neighbour is a fixed shift."""

    def __init__(self, area: Area) -> None:
        lean = area.height // 2
        self._row = area.width + lean + 2
        self._cells = {at.y * self._row + at.x - at.y // 2 + lean: at for at in area.cells()}
        self._bits = {at: 1 << place for place, at in self._cells.items()}
        self.whole = self.of(self._bits)

    def bit(self, at: Cell) -> int:
        """Nothing, if it is off the map."""
        return self._bits.get(at, 0)

    def of(self, cells: Iterable[Cell]) -> int:
        held = 0
        for at in cells:
            held |= self._bits.get(at, 0)
        return held

    def cells(self, held: int) -> Iterator[Cell]:
        """By rows, from the north-west."""
        digits = bin(held & self.whole)[:1:-1]
        place = digits.find("1")
        while place >= 0:
            yield self._cells[place]
            place = digits.find("1", place + 1)

    def grown(self, held: int) -> int:
        """With every neighbour. Some may be off the map, so cut it down before it is grown again."""
        west, east = held | held >> 1, held | held << 1
        return west | east | west << self._row | east >> self._row

    def flooded(self, held: int, through: int, steps: int = 9999) -> int:
        """With all that can be reached in so many steps, each into a hex of `through`."""
        for _ in range(steps):
            if (wider := held | self.grown(held) & through) == held:
                break
            held = wider
        return held

    def rings(self, held: int, through: int) -> Iterator[int]:
        """The hexes at each number of steps, from none."""
        ring = held
        while ring:
            yield ring
            ring = self.grown(ring) & through & ~held
            held |= ring
