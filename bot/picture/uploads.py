"""An uploaded image, made into a background that is small, upright and cut to the map's squares."""

import io
import struct
from typing import TYPE_CHECKING

from rules.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

SIZE_LIMIT = 10 * 2**20
MOST_PIXELS = 25_000_000
LONGEST_SIDE = 1664  # pixels, as stored
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def as_background(upload: bytes, width: int, height: int) -> bytes:
    from PIL import Image, ImageOps, UnidentifiedImageError

    cell = min(64, LONGEST_SIDE // max(width, height) // 8 * 8)  # so that no JPEG block spans two squares
    too_large = Refusal(f"That image has more than {MOST_PIXELS // 10**6} megapixels. Send a smaller one.")
    try:
        with Image.open(io.BytesIO(upload), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG can be decoded smaller
            ImageOps.exif_transpose(image, in_place=True)
            is_deep = image.mode.startswith("I")  # 16-bit grey, which converting alone would turn white
            upright = image.point(lambda level: level / 257) if is_deep else image
            if upright.height > 4 * LONGEST_SIDE:  # or a mere sliver would take gigabytes once widened
                upright = upright.convert("RGBA").reduce((1, upright.height // (2 * LONGEST_SIDE)))
            sideways = _stretched(upright, width, cell)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("That file is no picture that I can read. Send a PNG, JPEG, WebP or GIF.") from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error) as error:
        raise Refusal(f"That picture is damaged ({str(error)[:100]}). Save it again.") from None
    del image, upright
    fitted = _stretched(sideways, height, cell)
    flat, stored = Image.new("RGB", fitted.size), io.BytesIO()
    flat.paste(fitted, mask=fitted)
    flat.save(stored, "JPEG", quality=85, subsampling=0)
    return stored.getvalue()


def _stretched(image: "Image", columns: int, cell: int) -> "Image":
    """Each column of squares on its own, so that nothing under fog bleeds out. It comes back on its side."""
    from PIL import Image

    stretched = Image.new("RGBA", (image.height, columns * cell))
    for column in range(columns):
        left, right = (edge * image.width // columns for edge in (column, column + 1))
        strip = image.crop((left, 0, max(right, left + 1), image.height)).convert("RGBA")
        strip = strip.resize((cell, image.height), Image.Resampling.BILINEAR)
        stretched.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, column * cell))
    return stretched
