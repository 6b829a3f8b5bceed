"""The picture's colours. It is drawn straight into a palette, which is what makes its PNG small and quick."""

from collections.abc import Iterable
from typing import cast

from PIL import Image

Colour = tuple[int, int, int]

INK: Colour = (14, 12, 15)
BONE: Colour = (236, 227, 207)
BLOOD: Colour = (158, 24, 30)
EMBER: Colour = (255, 112, 96)
CANDLE: Colour = (255, 200, 80)

_COLOURS: list[Colour] = []


def _add(*colours: Colour) -> int:
    _COLOURS.extend(colours)
    return len(_COLOURS) - len(colours)


def _ramp(start: Colour, end: Colour, steps: int) -> range:
    """Shades for smooth edges."""
    shades = (
        tuple(a + (b - a) * step // (steps - 1) for a, b in zip(start, end, strict=True))
        for step in range(steps)
    )
    first = _add(*cast(Iterable[Colour], shades))
    return range(first, first + steps)


TO_BONE, TO_CANDLE, TO_EMBER = _ramp(INK, BONE, 12), _ramp(INK, CANDLE, 8), _ramp(INK, EMBER, 8)
TO_BLOOD, BLOOD_TO_BONE = _ramp(INK, BLOOD, 6), _ramp(BLOOD, BONE, 8)
DARK, PALE, DIM, GOLD, RED = TO_BONE[0], TO_BONE[-1], TO_BONE[3], TO_CANDLE[-1], TO_EMBER[-1]
FLAGSTONES = [_add(shade) for shade in ((44, 41, 44), (48, 44, 46), (41, 39, 43), (51, 46, 46))]
JOINT, STONE, MORTAR = _add((27, 25, 29)), _add((122, 114, 108)), _add((78, 72, 70))
MIRE, REED = _add((40, 52, 44)), _add((104, 128, 98))
FOG, WISP = _add((18, 18, 24)), _add((84, 86, 102))

OWN = bytes(channel for colour in _COLOURS for channel in colour)
OWN_COUNT = len(_COLOURS)
_AS_IMAGE = Image.new("P", (1, 1))
_AS_IMAGE.putpalette(OWN)


def in_own_colours(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_AS_IMAGE, dither=Image.Dither.NONE)
