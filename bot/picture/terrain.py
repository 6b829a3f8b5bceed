"""What lies under the tokens: coordinates, background, terrain and fog. It seldom changes, so it is kept."""

import io
import math
from functools import lru_cache
from itertools import product, starmap
from string import ascii_uppercase

from PIL import Image, ImageDraw

from bot.picture import lettering
from bot.picture import palette as p
from bot.picture.framing import Frame
from rules.space.ground import DIFFICULT, UNKNOWN, WALL
from rules.space.squares import COLUMNS, Square

BACKGROUND_COLOURS = 96
BACKGROUND_LIGHT = 0.6  # so that tokens stand out
CLOUD_SQUARES = 6  # after which the fog repeats
SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))  # north, west, south, east
CRACKS = {4: ((0.15, 0.3), (0.4, 0.42), (0.5, 0.62), (0.8, 0.7)), 9: ((0.7, 0.1), (0.6, 0.35), (0.3, 0.5))}

Tile = tuple[Image.Image, Image.Image | None]  # with any mask


@lru_cache(maxsize=8)
def under_the_tokens(letters: str, width: int, background: bytes | None, frame: Frame) -> Image.Image:
    image, box, cell = Image.new("P", frame.size, p.DARK), frame.box, frame.cell
    image.putpalette(p.OWN)
    kinds = {square: letters[square[1] * width + square[0]] for square in box.squares()}
    if background:
        _lay(image, background, frame, kinds, width)
    walls = {square for square, kind in kinds.items() if kind.lower() == WALL}
    for (x, y), kind in kinds.items():
        variant, walled = (x * 7 + y * 13 + x * y) % 11, tuple((x + a, y + b) in walls for a, b in SIDES)
        tiles: list[Tile] = []
        if (x, y) in walls:
            tiles.append(_wall(cell, variant % 3, walled))
        elif kind != UNKNOWN:
            light = None if background else _light(x - box.x, y - box.y, box.width, box.height) + variant % 2
            tiles.append(_ground(cell, light, variant, walled[:2], is_difficult=kind.lower() == DIFFICULT))
        if kind == UNKNOWN or kind.isupper():  # the Overseer sees it over the terrain
            tiles.append(_fog(cell, x % CLOUD_SQUARES, y % CLOUD_SQUARES, is_thin=kind != UNKNOWN))
        for tile, mask in tiles:
            image.paste(tile, frame.corner((x, y)), mask)
    ImageDraw.Draw(image).rectangle(frame.edges, outline=p.DIM)
    size = min(20, cell * 2 // 3) if box.x + box.width <= len(ascii_uppercase) else min(20, cell * 4 // 7)
    for x in range(box.x, box.x + box.width):
        name = lettering.written(COLUMNS[x], size, p.TO_BONE)
        image.paste(name, (frame.middle((x, 0))[0] - name.width // 2, frame.top - name.height - 2))
    for y in range(box.y, box.y + box.height):
        name = lettering.written(str(y + 1), size, p.TO_BONE)
        image.paste(name, (frame.left - name.width - 3, frame.middle((0, y))[1] - name.height // 2 - 1))
    return image


def _lay(image: Image.Image, background: bytes, frame: Frame, kinds: dict[Square, str], width: int) -> None:
    """Fog is blacked out first, so that what it hides has no say even in the choice of colours."""
    whole, box = Image.open(io.BytesIO(background)).convert("RGB"), frame.box
    cell = whole.width // width
    for x, y in (square for square, kind in kinds.items() if kind == UNKNOWN):
        whole.paste(p.INK, (x * cell, y * cell, (x + 1) * cell, (y + 1) * cell))
    part = whole.crop((box.x * cell, box.y * cell, (box.x + box.width) * cell, (box.y + box.height) * cell))
    fitted = part.resize((box.width * frame.cell, box.height * frame.cell), Image.Resampling.BILINEAR)
    few = fitted.quantize(BACKGROUND_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    levels = (few.getpalette() or [])[: 3 * BACKGROUND_COLOURS]
    image.putpalette(p.OWN + bytes(int(level * BACKGROUND_LIGHT) for level in levels))
    image.paste(few.point([min(255, index + p.OWN_COUNT) for index in range(256)]), (frame.left, frame.top))


def _light(x: int, y: int, width: int, height: int) -> int:
    """A flagstone's shade. It is darker toward the corners."""
    return round(7 - 4 * math.hypot((x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5))


def _without(tile: Image.Image, clear: int) -> Tile:
    return tile, Image.frombytes("L", tile.size, tile.tobytes()).point(lambda at: 255 * (at != clear), "1")


@lru_cache(maxsize=512)
def _ground(
    cell: int, light: int | None, variant: int, shadows: tuple[bool, ...], *, is_difficult: bool
) -> Tile:
    """With no `light`, it lets a background through."""
    shades = p.FLAGSTONE
    colour = p.MIRE if is_difficult or light is None else shades[light]
    tile = Image.new("P", (cell, cell), colour)
    pen = ImageDraw.Draw(tile)
    if is_difficult:
        for start in range(-3, 3):
            pen.line((start * cell / 3, cell, start * cell / 3 + cell, 0), p.REED, 1 + cell // 40)
    elif light is not None:
        pen.line((1, cell, 1, 1, cell, 1), shades[light + 2])
        pen.line((1, cell - 1, cell - 1, cell - 1, cell - 1, 1), shades[light - 2])
        crack = CRACKS.get(variant, ())
        pen.line([(x * cell, y * cell) for x, y in crack], shades[light - 3])
        for step, (is_shaded, is_across) in product((3, 2, 1), zip(shadows, (True, False), strict=True)):
            if is_shaded:
                depth = cell * step // 12
                pen.rectangle(
                    (0, 0, *((cell, depth) if is_across else (depth, cell))), shades[light * step // 4]
                )
    pen.line(
        (0, cell, 0, 0, cell, 0), p.TO_BONE[4] if light is None else shades[0]
    )  # a background may be dark
    return _without(tile, colour) if light is None else (tile, None)


@lru_cache(maxsize=128)
def _wall(cell: int, variant: int, joined: tuple[bool, ...]) -> Tile:
    """Bricks, with an edge on each side where the wall ends."""
    tile, last = Image.new("P", (cell, cell)), cell - 1
    pen = ImageDraw.Draw(tile)
    for course, brick in product(range(4), range(3)):
        left, top = (brick * 2 - course % 2) * cell // 4, course * cell // 4
        is_split = course % 2 and brick != 1  # its other half is in the next square
        shade = p.MASONRY[5 if is_split else 4 + (variant + course // 2 + brick * 2) % 3]
        pen.rectangle((left, top, left + cell // 2 + 1, top + cell // 4 + 1), shade, p.MASONRY[1])
    edges = ((0, 0, last, 1), (0, 0, 1, last), (0, last - 1, last, last), (last - 1, 0, last, last))
    for edge, shade, is_joined in zip(edges, (9, 8, 2, 2), joined, strict=True):
        if not is_joined:
            pen.rectangle(edge, p.MASONRY[shade])
    return tile, None


@lru_cache(maxsize=256)
def _fog(cell: int, x: int, y: int, *, is_thin: bool) -> Tile:
    """Drifting mist and a haze of dots. If it `is_thin`, only the dots."""
    tile = _clouds(cell).crop((x * cell, y * cell, (x + 1) * cell, (y + 1) * cell))
    if is_thin:
        tile.paste(p.DARK, (0, 0, cell, cell))
    pen, dots = ImageDraw.Draw(tile), 5 if is_thin else 3
    for across, down in product(range(dots), repeat=2):
        left, top = (across + 0.25 + down % 2 / 2) * cell // dots, (down + 0.5) * cell // dots
        pen.rectangle((left, top, left + 1, top + 1), p.WISP if is_thin else p.MIST[-1])
    return _without(tile, p.DARK) if is_thin else (tile, None)


@lru_cache(maxsize=4)
def _clouds(cell: int) -> Image.Image:
    def thickness(down: float, across: float) -> int:
        bank = math.sin(2 * down + 1.4 * math.sin(across) + 0.6 * math.sin(2 * across + down))
        wisp = math.sin(5 * down - across + 1.8 * math.sin(2 * across + 1))
        return round(120 + 75 * bank + 35 * wisp)

    side, angles = cell * CLOUD_SQUARES, [math.tau * step / 48 for step in range(48)]
    coarse = Image.frombytes("L", (48, 48), bytes(starmap(thickness, product(angles, repeat=2))))
    shades = coarse.resize((side, side), Image.Resampling.BILINEAR).point(
        [p.MIST[level * len(p.MIST) // 256] for level in range(256)]
    )
    return Image.frombytes("P", shades.size, shades.tobytes())
