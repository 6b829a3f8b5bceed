"""A fight's map. Where each creature stands is on the creature."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import limits
from rules.space.ground import DIFFICULT, FLOOR, UNKNOWN, WALL, Ground, each, filled, ground_of, union
from rules.space.squares import Box, Square

_FOG = str.maketrans(dict.fromkeys((FLOOR + DIFFICULT + WALL).upper(), UNKNOWN))


class Terrain(StrEnum):
    WALL = "wall"
    DIFFICULT = "difficult"
    FLOOR = "floor"

    @property
    def letter(self) -> str:
        return self.value[0]


class Grid(Struct, frozen=True, omit_defaults=True):
    width: Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]
    # A letter for each square, row by row: its terrain's first, and a capital under fog.
    letters: Annotated[str, Meta(pattern=r"\A[fdwFDW]+\Z", max_length=limits.MAP_SIDE**2)]
    background: Annotated[str, Meta(max_length=64)] = ""  # the digest of a stored picture
    entrance: Square | None = None  # where Hunters arrive, if not on the west edge
    trail: Annotated[tuple[Square, ...], Meta(max_length=limits.MAP_SIDE**2)] = ()  # the last move seen

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, len(self.letters) // self.width)

    def ground(self, *, full: bool) -> Ground:
        """All of it, or as the table knows it."""
        return _ground(self.letters, self.width, full)

    def fogged(self, box: Box) -> list[bool]:
        """For each of its squares on the map. One that has just grown may reach over the edge."""
        rows = range(box.y, min(box.y + box.height, len(self.letters) // self.width))
        columns = range(box.x, min(box.x + box.width, self.width))
        return [self.letters[y * self.width + x].isupper() for y in rows for x in columns]

    def holds(self, box: Box) -> bool:
        return box.x + box.width <= self.width and box.y + box.height <= self.box.height

    def changed(self, boxes: Iterable[Box], change: Callable[[str], str]) -> "Grid":
        letters = list(self.letters)
        for x, y in each(union(boxes)):
            letters[y * self.width + x] = change(letters[y * self.width + x])
        return replace(self, letters="".join(letters))


@lru_cache(maxsize=256)
def _ground(letters: str, width: int, full: bool) -> Ground:
    return ground_of(letters.lower() if full else letters.translate(_FOG), width)


Placement = tuple[Square, limits.Width | None]  # with no size, the bestiary's


class Layout(Struct, frozen=True):
    """A prepared encounter's map, and where its Horrors start: by their saved name, in their order."""

    grid: Grid
    places: dict[str, list[Placement]]

    def is_under_fog(self, square: Square, size: int) -> bool:
        """As much of it as is on the map, since it may have grown."""
        covered = each(filled(Box(*square, size, size)) & filled(self.grid.box))
        return all(self.grid.fogged(Box(*part))[0] for part in covered)
