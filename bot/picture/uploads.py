"""An uploaded image, made into a background that is small, upright and cut to the map's squares."""

import io

from rules.refusal import Refusal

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
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("That file is no picture that I can read. Send a PNG, JPEG, WebP or GIF.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(f"That picture is damaged ({str(error)[:100]}). Save it again.") from None
    size = width * cell, height * cell
    fitted = upright.resize(
        size, Image.Resampling.BOX if upright.width >= size[0] else Image.Resampling.BICUBIC
    )
    flat, stored = Image.new("RGB", size), io.BytesIO()
    flat.paste(fitted, mask=fitted)
    flat.save(stored, "JPEG", quality=85, subsampling=0)
    return stored.getvalue()
