"""What lies under the tokens: coordinates, background, terrain and fog. It seldom changes, so it is kept."""

import io
import math
from functools import lru_cache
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
        variant = (square[0] * 7 + square[1] * 13 + square[0] * square[1]) % len(p.FLAGSTONES)
        tile, mask = _tile(kind, cell, variant if kind.lower() == FLOOR else 0, is_clear=bool(background))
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
    ground = {FLOOR: p.FLAGSTONES[variant], DIFFICULT: p.MIRE, WALL: p.STONE, UNKNOWN: p.FOG}[kind.lower()]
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
    if kind == UNKNOWN or kind.isupper():  # the Overseer sees wisps over the terrain
        for row in range(2):
            wave = [
                (x, cell * (row + 0.5) / 2 + math.sin(x / cell * math.tau) * cell / 10)
                for x in range(cell + 1)
            ]
            pen.line(wave, p.WISP if kind == UNKNOWN else p.TO_BONE[5], 2)
    if kind.lower() in (FLOOR, DIFFICULT):
        pen.line((0, cell, 0, 0, cell, 0), p.JOINT, 1)
    see_through = ground if is_clear and kind.lower() in (FLOOR, DIFFICULT) else None
    mask = Image.frombytes("L", tile.size, tile.tobytes()).point(
        lambda index: 255 * (index != see_through), "1"
    )
    return tile, mask
