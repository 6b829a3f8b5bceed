"""Terrain as sets of squares, and what can be seen across it.

A set of squares is an integer with a bit for each, so that one shift moves a whole set by a step.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from operator import and_, or_

from msgspec import Struct

from rules import limits
from rules.space.squares import Box, Square, Step

ROW = 64  # bits; the spare ones keep a step off one edge from arriving at the other
FLOOR, DIFFICULT, WALL, UNKNOWN = "f", "d", "w", "?"


def bit(square: Square) -> int:
    return 1 << (square[1] * ROW + square[0])


def shifted(squares: int, step: Step) -> int:
    by = step[1] * ROW + step[0]
    return squares << by if by >= 0 else squares >> -by


def each(squares: int) -> Iterator[Square]:
    while squares:
        lowest = squares & -squares
        y, x = divmod(lowest.bit_length() - 1, ROW)
        yield x, y
        squares ^= lowest


_FIRST_COLUMNS = [sum(1 << row * ROW for row in range(rows)) for rows in range(limits.MAP_SIDE + 1)]


def filled(box: Box) -> int:
    """As much of it as a map can have."""
    left, top = max(0, box.x), max(0, box.y)
    width = min(limits.MAP_SIDE, box.x + box.width) - left
    height = min(limits.MAP_SIDE, box.y + box.height) - top
    return ((1 << width) - 1) * _FIRST_COLUMNS[height] << (top * ROW + left) if width > 0 < height else 0


def union(boxes: Iterable[Box]) -> int:
    return reduce(or_, map(filled, boxes), 0)


def touching(squares: int, size: int) -> int:
    """The corners at which a creature that wide would cover any of the squares."""
    return reduce(or_, (shifted(squares, (-x, -y)) for x in range(size) for y in range(size)))


def inside(squares: int, size: int) -> int:
    """The corners at which it would cover nothing else."""
    return reduce(and_, (shifted(squares, (-x, -y)) for x in range(size) for y in range(size)))


class Ground(Struct, frozen=True):
    """What is unknown can be neither crossed nor seen through."""

    width: int
    height: int
    letters: str  # row by row
    open: int
    difficult: int
    walls: int

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def unwalled(self) -> int:
        """What is open or unknown."""
        return filled(self.box) & ~self.walls

    def at(self, square: Square) -> str:
        return self.letters[square[1] * self.width + square[0]]

    def in_sight(self, one: Box, other: Box) -> bool:
        """From the middle of any square of one to the middle of any of the other."""
        left, top = min(one.x, other.x), min(one.y, other.y)
        right, bottom = (
            max(one.x + one.width, other.x + other.width),
            max(one.y + one.height, other.y + other.height),
        )
        if not filled(Box(left, top, right - left, bottom - top)) & ~self.open:
            return True
        return any(self._is_clear(start, end) for start in one.squares() for end in other.squares())

    def might_see(self, box: Box) -> int:
        """All that is in its sight, and more: whatever a path that never turns back can reach."""
        found = 0
        for east, south in product((1, -1), repeat=2):
            reached = front = filled(box)
            while front:
                ahead = shifted(front, (east, 0)) | shifted(front, (0, south)) | shifted(front, (east, south))
                front = ahead & ~reached & self.open
                reached |= ahead
            found |= reached
        return found

    def _is_clear(self, start: Square, end: Square) -> bool:
        """A line that only grazes a corner passes, unless it slips between two walls."""
        (x, y), letters, width = start, self.letters, self.width
        across, down = abs(end[0] - x), abs(end[1] - y)
        east, south = (1 if end[0] > x else -1), (width if end[1] > y else -width)
        at, last, lead = y * width + x, end[1] * width + end[0], across - down
        while at != last:
            if lead > 0:
                at, lead = at + east, lead - 2 * down
            elif lead < 0:
                at, lead = at + south, lead + 2 * across
            elif letters[at + east] in _OPAQUE and letters[at + south] in _OPAQUE:
                return False
            else:
                at, lead = at + east + south, 2 * (across - down)
            if at != last and letters[at] in _OPAQUE:
                return False
        return True


_OPAQUE = WALL + UNKNOWN


def ground_of(letters: str, width: int) -> Ground:
    rows = [letters[at : at + width] for at in range(0, len(letters), width)]
    padded = "".join(row.ljust(ROW, WALL) for row in rows)[::-1]

    def where(kinds: str) -> int:
        digits = {ord(kind): "01"[kind in kinds] for kind in FLOOR + DIFFICULT + _OPAQUE}
        return int(padded.translate(digits), 2)

    return Ground(width, len(rows), letters, where(FLOOR + DIFFICULT), where(DIFFICULT), where(WALL))
