"""A creature's token. Shape tells the side and the state, so that colour never has to."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.picture import lettering, palette
from bot.picture.palette import BLOOD, BONE, CANDLE, EMBER, INK
from rules.model.creature import State
from rules.model.sheet import Kind

FINER = 3  # it is drawn this much larger, and shrunk for smooth edges


@lru_cache(maxsize=256)
def token(
    label: str, kind: Kind, state: State, side: int, *, has_turn: bool = False, is_secret: bool = False
) -> tuple[Image.Image, Image.Image]:
    """The picture and its mask. Hunters are round, allies have six sides, and Horrors are spiked."""
    size = side * FINER
    image = Image.new("RGBA", (size, size), (*INK, 0))
    pen, line = ImageDraw.Draw(image), max(FINER + 1, min(size, 56 * FINER) // 14)
    is_standing = state is State.UP and not is_secret
    colour, letters = (BLOOD, BONE) if kind is Kind.HORROR else (BONE, INK)
    rim = EMBER if kind is Kind.HORROR else BONE
    if state in (State.DEAD, State.DEFEATED):
        near, far = size // 4, size - size // 4
        for stroke in ((near, near, far, far), (near, far, far, near)):
            pen.line(stroke, rim, line)
    else:
        pen.polygon(_outline(kind, size, size / 2), CANDLE if has_turn else INK)
        pen.polygon(_outline(kind, size, size / 2 - line * (1.0 if has_turn else 0.3)), INK)
        edge = size / 2 - line * (1.9 if has_turn else 0.6)
        pen.polygon(_outline(kind, size, edge), rim)
        pen.polygon(_outline(kind, size, edge - line * 0.7), colour if is_standing else INK)
        text = f"{label}?" if is_secret else label
        font = lettering.font(round(size * min(0.54 if side < 40 else 0.44, 1.15 / len(text))))
        if (width := font.getlength(text)) > size * 0.68:
            font = lettering.font(round(font.size * size * 0.68 / width))
        ink = letters if is_standing else BONE
        pen.text((size / 2, size / 2), text, ink, font, anchor="mm", stroke_width=size / 75)
    small = image.resize((side, side), Image.Resampling.BOX)
    flat = Image.alpha_composite(Image.new("RGBA", small.size, INK), small)
    return palette.in_own_colours(flat), small.getchannel("A").point(lambda cover: 255 * (cover > 60), "1")


def _outline(kind: Kind, size: int, radius: float) -> list[tuple[float, float]]:
    radii = {Kind.HUNTER: [1.0] * 48, Kind.ALLY: [1.08] * 6, Kind.HORROR: [1.0, 0.84, 1.3, 0.84] * 4}[kind]
    turn = 2 * math.pi / len(radii)
    return [
        (size / 2 + radius * share * math.cos(at * turn), size / 2 + radius * share * math.sin(at * turn))
        for at, share in enumerate(radii)
    ]
