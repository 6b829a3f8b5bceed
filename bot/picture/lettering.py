"""Text in the picture. Pillow's own font has little beyond ASCII, so other scripts are transliterated."""

import itertools
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import cast

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return cast(ImageFont.FreeTypeFont, ImageFont.load_default(size))


def latin(name: str) -> str:
    """Emoji are spelled out only in a name that has no letters."""
    if name.isascii():
        return " ".join(re.sub(r"[^ -~]", " ", name).split()) or "?"
    if any(map(str.isalpha, name)):
        name = "".join(sign for sign in name if unicodedata.category(sign) not in ("So", "Sk"))
    spelled = " ".join(re.sub(r"[^ -~]|[:_]", " ", anyascii(name).replace("`", "'")).split()) or "?"
    return spelled[0].upper() + spelled[1:]


def short_names(names: Iterable[str]) -> list[str]:
    """Like Am for Amy and G2 for Ghoul 2. No two are alike."""
    taken: dict[str, None] = {}
    for name in names:
        words = re.findall(r"[A-Za-z]+|[0-9]+", re.sub(r"^[Tt]he (?=\w)", "", latin(name))) or ["X"]
        first, number = words[0], words[-1][-3:] if words[1:] and words[-1].isdigit() else ""
        seconds = [*(word[0].upper() for word in words[1:] if not word.isdigit()), *first[1:].lower()]
        options = [f"{first[0].upper()}{number}"] if number or not seconds else []
        options += [f"{first[0].upper()}{second}{number}" for second in seconds]
        numbered = (f"{first[0].upper()}{count}" for count in itertools.count(1))
        taken[next(option for option in chain(options, numbered) if option not in taken)] = None
    return list(taken)


@lru_cache(maxsize=512)
def _letter(letter: str, size: int) -> tuple[Image.Image, int]:
    advance = size // 3 if letter == " " else round(font(size).getlength(letter))
    shape = Image.new("L", (advance + 2, size + size // 4))
    ImageDraw.Draw(shape).text((0, size), letter, 255, font(size), anchor="ls", stroke_width=0.25)
    return shape, advance


@lru_cache(maxsize=512)
def written(text: str, size: int, shades: range) -> Image.Image:
    """On the darkest of the shades. It is set from ready letters, which is ten times as quick."""
    letters = [_letter(letter, size) for letter in text]
    line, left = Image.new("L", (sum(advance for _, advance in letters) + 2, size + size // 4)), 0
    for shape, advance in letters:
        line.paste(255, (left, 0), shape)
        left += advance
    indexes = line.point(_indexes(shades))
    return Image.frombytes("P", line.size, indexes.tobytes())


@cache
def _indexes(shades: range) -> list[int]:
    return [shades[round(cover / 255 * (len(shades) - 1))] for cover in range(256)]
