"""Squares and rectangles, and their names. A1 is in the northwest."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal, refuse_if
from rules.text import plain_signs, quote, read_note, split_list

FEET = 5  # across a square, straight or diagonally
Square = tuple[limits.Coordinate, limits.Coordinate]
Step = tuple[int, int]
STEPS: dict[str, Step] = {
    "north": (0, -1), "northeast": (1, -1), "east": (1, 0), "southeast": (1, 1),
    "south": (0, 1), "southwest": (-1, 1), "west": (-1, 0), "northwest": (-1, -1),
}  # fmt: skip
COLUMNS = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))
_SQUARE = re.compile(r"([A-Z]{1,2}) ?0?([0-9]{1,2})|0?([0-9]{1,2}) ?([A-Z]{1,2})")


class Box(NamedTuple):
    """A rectangle of squares, by its northwest corner."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @property
    def corner(self) -> Square:
        return self.x, self.y

    def squares(self) -> list[Square]:
        return [
            (x, y) for y in range(self.y, self.y + self.height) for x in range(self.x, self.x + self.width)
        ]

    def gap(self, other: "Box") -> int:
        """In steps: 1 for neighbours, and 0 where the two overlap."""
        x, y, width, height = self
        left, top, across, down = other
        return max(0, x - left - across + 1, left - x - width + 1, y - top - down + 1, top - y - height + 1)

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def nearest_to(self, square: Square) -> Square:
        x, y = square
        return min(max(x, self.x), self.x + self.width - 1), min(max(y, self.y), self.y + self.height - 1)


def name_of(square: Square) -> str:
    return f"{COLUMNS[square[0]]}{square[1] + 1}"


def name_of_box(box: Box) -> str:
    far = name_of((box.x + box.width - 1, box.y + box.height - 1))
    return name_of(box.corner) if box.width == box.height == 1 else f"{name_of(box.corner)}-{far}"


def looks_like_a_square(typed: str) -> bool:
    return bool(_SQUARE.fullmatch(plain_signs(typed).upper()))


def read_square(typed: str, within: Box) -> Square:
    if not (found := _SQUARE.fullmatch(plain_signs(typed).upper())):
        raise Refusal(f"{quote(typed)} is not a square. Give its column and row, like C4.")
    column, row = found[1] or found[4], int(found[2] or found[3])
    if column not in COLUMNS[: within.width] or not 1 <= row <= within.height:
        raise Refusal(f"{quote(typed)} is off the map, which is {name_of_box(within)}.")
    return COLUMNS.index(column), row - 1


def read_boxes(typed: str, within: Box) -> list[Box]:
    """`C1-C3`, `C4` or `all`, and several with commas."""
    boxes = []
    for part in split_list(read_note(typed, "an area").replace(";", ",")):
        ends = re.split(
            r" ?(?:[-:]|\.\.+| TO ) ?|(?<=[A-Z][0-9]) (?=[A-Z])|(?<=[A-Z][0-9]{2}) (?=[A-Z])",
            plain_signs(part).upper(),
        )
        if ends == ["ALL"]:
            return [within]
        if len(ends) > 2 or not all(ends):
            raise Refusal(
                f"Give {quote(part)} by two corners, like C1-E3, or put commas between squares, like C3, D4."
            )
        xs, ys = zip(*(read_square(end, within) for end in ends), strict=True)
        boxes.append(Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))
    refuse_if(None if boxes else "Give an area, like C1-E3.")
    return boxes


def read_size(typed: str) -> tuple[int, int]:
    if not (
        found := re.fullmatch(
            r"([0-9]{1,4})(?: ?(?:x|×|\*|by|,| ) ?([0-9]{1,4}))?", plain_signs(typed).lower()
        )
    ):
        raise Refusal(f"Give the size in squares, across by down, like 12x10, not {quote(typed)}.")
    width, height = (
        limits.within("each side", int(side), 1, limits.MAP_SIDE) for side in (found[1], found[2] or found[1])
    )
    return width, height
