"""Seeded walls, and a picture to lay under them."""

import io
from random import Random

from PIL import Image, ImageDraw

from rules.space.squares import Box, name_of_box

SQUARES_PER_WALL = 40
WALLS_PER_COMMAND = 25  # as many as its option is sure to hold


def scattered_walls(random: Random, side: int, margin: int = 3) -> list[Box]:
    """Short walls, which keep that far from the edges."""
    walls = []
    for _ in range(side * side // SQUARES_PER_WALL):
        length = random.randint(2, 4)
        width, height = random.choice(((length, 1), (1, length)))
        x, y = (random.randint(margin, side - margin - extent) for extent in (width, height))
        walls.append(Box(x, y, width, height))
    return walls


def maze(side: int, corridor: int = 1) -> list[Box]:
    """One corridor that winds through every row, which is the longest way that a map can have."""
    rows = range(corridor, side - corridor, corridor + 1)
    return [Box(corridor * (number % 2), y, side - corridor, 1) for number, y in enumerate(rows)]


def areas(walls: list[Box]) -> list[str]:
    """As `/map terrain` takes them, in as few commands as will do."""
    names = [name_of_box(wall) for wall in walls]
    return [",".join(names[at : at + WALLS_PER_COMMAND]) for at in range(0, len(names), WALLS_PER_COMMAND)]


def background(random: Random, side: int) -> bytes:
    """A JPEG with detail at every scale, as a painted battle map has: blotches, outlined stones and grain."""

    def noise(across: int) -> Image.Image:
        coarse = Image.frombytes("RGB", (across, across), random.randbytes(3 * across * across))
        return coarse.resize((side, side), Image.Resampling.BILINEAR)

    image = Image.blend(noise(12), noise(90), 0.4)
    pen = ImageDraw.Draw(image)
    for _ in range(1500):
        x, y, width = random.randrange(side), random.randrange(side), random.randint(side // 200, side // 40)
        pen.ellipse((x, y, x + width, y + width), tuple(random.randbytes(3)), "black", side // 800 + 1)
    file = io.BytesIO()
    Image.blend(image, noise(min(side, 700)), 0.3).save(file, "JPEG", quality=85)
    return file.getvalue()
