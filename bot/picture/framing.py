"""Which squares a picture shows, and where they fall in it."""

import math
from typing import NamedTuple

from rules.model.creature import State
from rules.space.squares import Box, Square
from rules.visibility.scene import Scene

WIDTH = 600  # pixels: twice what a phone shows
MARGIN = 30  # for the coordinates
SMALLEST_CELL, LARGEST_CELL = 28, 56
FEWEST_SQUARES, MOST_SQUARES, CLOSE_UP = 14, 20, 16  # along one side of a frame


class Frame(NamedTuple):
    box: Box
    cell: int

    @property
    def left(self) -> int:
        return max(MARGIN, (WIDTH + MARGIN - self.box.width * self.cell) // 2 - 5)

    @property
    def top(self) -> int:
        return MARGIN

    @property
    def size(self) -> tuple[int, int]:
        *_, right, bottom = self.edges
        return max(WIDTH, right + 8), bottom + 8

    @property
    def edges(self) -> tuple[int, int, int, int]:
        """Of the line around the squares."""
        right, bottom = self.left + self.box.width * self.cell, self.top + self.box.height * self.cell
        return self.left - 1, self.top - 1, right, bottom

    def shows(self, square: Square) -> bool:
        return 0 <= square[0] - self.box.x < self.box.width and 0 <= square[1] - self.box.y < self.box.height

    def corner(self, square: Square) -> tuple[int, int]:
        across, down = square[0] - self.box.x, square[1] - self.box.y
        return self.left + across * self.cell, self.top + down * self.cell

    def middle(self, square: Square) -> tuple[int, int]:
        x, y = self.corner(square)
        return x + self.cell // 2, y + self.cell // 2


def frame(scene: Scene, *, is_whole: bool) -> Frame:
    """Everyone living if they fit, and else a close-up of an aimed area or of whoever has the turn."""
    box = scene.box
    if not is_whole:
        living = [piece for piece in scene.pieces if piece.state in (State.UP, State.DOWNED)]
        acting = next((piece.box for piece in living if piece.has_turn), None)
        acting = acting or (Box(*scene.trail[-1]) if scene.trail else living[0].box if living else box)
        acting = Box(*scene.marked[len(scene.marked) // 2]) if scene.marked else acting
        action = [piece.box for piece in living] + [Box(*square) for square in scene.marked] or [box]
        x, width = _span([(b.x, b.x + b.width) for b in action], acting.x + acting.width // 2, box.width)
        y, height = _span([(b.y, b.y + b.height) for b in action], acting.y + acting.height // 2, box.height)
        box = Box(x, y, width, height)
    return Frame(
        box, max(SMALLEST_CELL, min(LARGEST_CELL, (WIDTH - MARGIN - 8) // max(box.width, box.height)))
    )


def _span(extents: list[tuple[int, int]], focus: int, side: int) -> tuple[int, int]:
    """The first square and their number, along one side."""
    low, high = min(start for start, _ in extents), max(end for _, end in extents)
    if side <= MOST_SQUARES and side - max(FEWEST_SQUARES, high - low + 4) <= 2:  # too little to gain
        return 0, side
    if high - low <= MOST_SQUARES:
        count, middle = min(side, MOST_SQUARES, max(FEWEST_SQUARES, high - low + 4)), (low + high) / 2
    else:
        count, middle = CLOSE_UP, min(max(focus, low + CLOSE_UP // 2 - 1), high - CLOSE_UP // 2 + 1)
    return min(max(0, math.floor(middle - count / 2)), side - count), count
