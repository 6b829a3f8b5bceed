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
FLAGSTONE, MASONRY = _ramp((15, 14, 18), (74, 68, 70), 12), _ramp((34, 30, 32), (156, 146, 134), 10)
CANDLELIT = [_ramp((15 + 6 * n, 14 + 4 * n, 18), (74 + 19 * n, 68 + 11 * n, 70), 12) for n in (1, 2, 3, 4)]
MIST = _ramp((13, 14, 21), (62, 68, 88), 12)
MIRE, REED, WISP = _add((30, 42, 36)), _add((104, 128, 98)), _add((132, 138, 162))

OWN = bytes(channel for colour in _COLOURS for channel in colour)
OWN_COUNT = len(_COLOURS)
_AS_IMAGE = Image.new("P", (1, 1))
_AS_IMAGE.putpalette(OWN)


def in_own_colours(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_AS_IMAGE, dither=Image.Dither.NONE)
