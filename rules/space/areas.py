"""The squares of a line, cone, cube or sphere. Walls and fog shelter what is behind them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.space.ground import Ground, each, filled
from rules.space.squares import FEET, Box, Square

SHAPES = ("line", "cube", "cone", "sphere")
_AREA = re.compile(rf"({'|'.join(SHAPES)}) ([1-9][0-9]{{0,2}})")


class Area(NamedTuple):
    shape: str
    feet: int

    @property
    def starts_at_its_user(self) -> bool:
        return self.shape in ("line", "cone")


def area_of(written: str) -> Area | None:
    found = _AREA.fullmatch(written)
    return Area(found[1], int(found[2])) if found else None


def covered(ground: Ground, area: Area, user: Box, aim: Box) -> set[Square]:
    """A line or cone points at the aim. A cube or sphere is centred on it."""
    length = max(1, area.feet // FEET)
    if area.starts_at_its_user:
        point = aim.nearest_to(user.corner)
        source = Box(*user.nearest_to(point))
        if source.corner == point:
            return set()
        squares = (_line if area.shape == "line" else _cone)(ground, source, point, length)
    elif area.shape == "sphere":
        source, squares = aim, each(filled(aim.grown(length)) & ground.unwalled)
    else:
        source, back = aim, (length - aim.width) // 2
        squares = each(filled(Box(aim.x - back, aim.y - back, length, length)) & ground.unwalled)
    if area.shape == "line":
        return set(squares)
    is_blocked = not filled(source) & ground.open  # on a wall or in fog, it bursts on its user's side alone
    origins = (source, user) if is_blocked else (source,)
    return {square for square in squares if all(ground.in_sight(at, Box(*square)) for at in origins)}


def _line(ground: Ground, source: Box, point: Square, length: int) -> Iterator[Square]:
    """One square wide, from the square beside its user up to a wall, or one square into fog."""
    across, down = point[0] - source.x, point[1] - source.y
    longer, last = max(abs(across), abs(down)), source
    for steps in range(1, length + 1):
        box = Box(source.x + round(steps * across / longer), source.y + round(steps * down / longer))
        if not filled(box) & ground.unwalled or not ground.in_sight(last, box):
            return
        yield box.corner
        if not filled(box) & ground.open:
            return
        last = box


def _cone(ground: Ground, source: Box, point: Square, length: int) -> Iterator[Square]:
    """As wide as it is far from its user."""
    across, down = point[0] - source.x, point[1] - source.y
    for square in each(filled(source.grown(length)) & ground.unwalled):
        x, y = square[0] - source.x, square[1] - source.y
        if 0 < x * across + y * down >= 2 * abs(x * down - y * across):
            yield square
