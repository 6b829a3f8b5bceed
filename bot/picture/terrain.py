"""What lies under the tokens: coordinates, background, terrain and fog. It seldom changes, so it is kept."""

import io
import math
from functools import lru_cache
from itertools import product
from string import ascii_uppercase

from PIL import Image, ImageDraw

from bot.picture import lettering
from bot.picture import palette as p
from bot.picture.framing import Frame
from rules.space.ground import DIFFICULT, FLOOR, UNKNOWN, WALL
from rules.space.squares import COLUMNS, Square

BACKGROUND_COLOURS = 48
BACKGROUND_LIGHT = 0.6  # so that tokens stand out


@lru_cache(maxsize=8)
def under_the_tokens(letters: str, width: int, background: bytes | None, frame: Frame) -> Image.Image:
    image, box, cell = Image.new("P", frame.size, p.DARK), frame.box, frame.cell
    image.putpalette(p.OWN)
    kinds = {square: letters[square[1] * width + square[0]] for square in box.squares()}
    if background:
        _lay(image, background, frame, kinds, width)
    for square, kind in kinds.items():
        x, y = square
        variant = (x * 7 + y * 13 + x * y) % 11 if kind == FLOOR else (x + y) % 4
        tile, mask = _tile(kind, cell, variant, is_clear=bool(background))
        image.paste(tile, frame.corner(square), mask)
    size = min(20, cell * 2 // 3) if box.x + box.width <= len(ascii_uppercase) else min(20, cell * 4 // 7)
    for x in range(box.x, box.x + box.width):
        name = lettering.written(COLUMNS[x], size, p.TO_BONE)
        image.paste(name, (frame.middle((x, 0))[0] - name.width // 2, frame.top - name.height - 1))
    for y in range(box.y, box.y + box.height):
        name = lettering.written(str(y + 1), size, p.TO_BONE)
        image.paste(name, (frame.left - name.width - 2, frame.middle((0, y))[1] - name.height // 2 - 1))
    return image


def _lay(image: Image.Image, background: bytes, frame: Frame, kinds: dict[Square, str], width: int) -> None:
    """Fog is blacked out first, so that what it hides has no say even in the choice of colours."""
    whole, box = Image.open(io.BytesIO(background)).convert("RGB"), frame.box
    cell = whole.width // width
    for x, y in (square for square, kind in kinds.items() if kind == UNKNOWN):
        whole.paste(p.INK, (x * cell, y * cell, (x + 1) * cell, (y + 1) * cell))
    part = whole.crop((box.x * cell, box.y * cell, (box.x + box.width) * cell, (box.y + box.height) * cell))
    fitted = part.resize((box.width * frame.cell, box.height * frame.cell), Image.Resampling.BILINEAR)
    dimmed = fitted.point([int(level * BACKGROUND_LIGHT) for level in range(256)] * 3)
    few = dimmed.quantize(BACKGROUND_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    image.putpalette(p.OWN + bytes(few.getpalette() or ())[: 3 * BACKGROUND_COLOURS])
    image.paste(few.point([min(255, index + p.OWN_COUNT) for index in range(256)]), (frame.left, frame.top))


@lru_cache(maxsize=128)
def _tile(kind: str, cell: int, variant: int, *, is_clear: bool) -> tuple[Image.Image, Image.Image]:
    """Each kind has a pattern of its own. One that `is_clear` lets a background through."""
    flagstone = p.FLAGSTONES[variant % len(p.FLAGSTONES)]
    ground = {FLOOR: flagstone, DIFFICULT: p.MIRE, WALL: p.STONE, UNKNOWN: p.FOG}[kind.lower()]
    tile = Image.new("P", (cell, cell), ground)
    pen, third = ImageDraw.Draw(tile), cell / 3
    if kind.lower() == WALL:
        for course in range(3):
            pen.line((0, course * third, cell, course * third), p.MORTAR, 2)
            for x in (cell // 2,) if course % 2 else (cell // 5, cell - cell // 5):
                pen.line((x, course * third, x, (course + 1) * third), p.MORTAR, 2)
    elif kind.lower() == DIFFICULT:
        for start in range(-3, 3):
            pen.line((start * third, cell, start * third + cell, 0), p.REED, 1 + cell // 40)
    elif kind == FLOOR and not is_clear and variant % 5 == 4:
        crack = (
            [(0.15, 0.3), (0.4, 0.42), (0.5, 0.62), (0.8, 0.7)]
            if variant == 4
            else [(0.7, 0.1), (0.6, 0.35), (0.3, 0.5)]
        )
        pen.line([(x * cell, y * cell) for x, y in crack], p.JOINT, 1)
    if kind == UNKNOWN or kind.isupper():  # the Overseer sees it over the terrain
        for x, y in product(range(1, cell, 4), repeat=2):
            drift = math.sin((x + variant * cell) / cell * math.pi / 2 + math.sin(y / cell * math.tau) * 1.3)
            dot = 1 if drift > 0.5 else 0
            if drift > -0.6:
                pen.rectangle((x, y, x + dot, y + dot), p.WISP if kind == UNKNOWN else p.TO_BONE[5])
    if kind.lower() in (FLOOR, DIFFICULT):
        pen.line((0, cell, 0, 0, cell, 0), p.JOINT, 1)
    see_through = ground if is_clear and kind.lower() in (FLOOR, DIFFICULT) else None
    mask = Image.frombytes("L", tile.size, tile.tobytes()).point(
        lambda index: 255 * (index != see_through), "1"
    )
    return tile, mask
