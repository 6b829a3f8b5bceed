"""An upload, made into a background."""

import io
import random

import pytest
from PIL import Image, ImageFile

from bot.picture.uploads import FORMATS, as_background
from rules.refusal import Refusal
from tests.commands.maps import file

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def stored(image, kind="PNG", squares=(2, 2), **options):
    return Image.open(io.BytesIO(as_background(file(image, kind, **options)[1], *squares)))


def corners(image):
    """Northwest, northeast, southwest and southeast."""
    return [image.getpixel((x, y)) for y in (9, image.height - 9) for x in (9, image.width - 9)]


def about(*colours):
    return [pytest.approx(colour, abs=12) for colour in colours]


def halves(west=RED, east=BLUE, mode="RGB"):
    image = Image.new(mode, (80, 40), east)
    image.paste(west, (0, 0, 40, 40))
    return image


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_stretched_over_the_squares(kind):
    background = stored(halves(), kind, (4, 6))
    assert background.size == (4 * 64, 6 * 64)
    assert corners(background) == about(RED, BLUE, RED, BLUE)


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    background = stored(halves(), "JPEG", exif=exif)
    assert corners(background) == about(RED, RED, BLUE, BLUE)
    assert not background.getexif()


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_what_is_transparent_is_black(kind):
    background = stored(halves((*RED, 255), (*BLUE, 0), "RGBA"), kind)
    assert corners(background)[:2] == about(RED, BLACK)


def test_sixteen_bits_keep_their_shades():
    image = Image.frombytes("I;16", (2, 1), bytes([0, 64, 0, 192]))
    assert corners(stored(image))[:2] == about((64,) * 3, (192,) * 3)


def test_a_printers_colours_are_converted():
    assert corners(stored(halves().convert("CMYK"), "JPEG"))[:2] == about(RED, BLUE)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_an_animation_gives_its_first_frame(kind):
    background = stored(halves(), kind, save_all=True, append_images=[halves(BLUE, RED)])
    assert corners(background)[:2] == about(RED, BLUE)


@pytest.mark.parametrize("size", [(1, 1), (1, 200_000), (200_000, 1)])
def test_any_shape_fills_the_largest_map(size):
    background = stored(Image.new("RGB", size, RED), squares=(52, 52))
    assert (background.size, corners(background)) == ((1664, 1664), about(*[RED] * 4))


def test_no_square_bleeds_into_the_next():
    one, other = (stored(halves(east=east).resize((6, 3), Image.NEAREST)) for east in (BLUE, BLACK))
    assert one.crop((0, 0, 64, 128)).tobytes() == other.crop((0, 0, 64, 128)).tobytes()


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(5001, 5000), (10_000, 10_000), (20_000, 10_000)])
def test_too_many_pixels_are_refused_before_decoding(size, monkeypatch):
    _, upload = file(Image.new("1", size), compress_level=1)
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    with pytest.raises(Refusal, match="25 megapixels"):
        as_background(upload, 2, 2)


@pytest.mark.parametrize("upload", [b"", b"<svg/>", file(halves(), "TIFF")[1]], ids=["empty", "SVG", "TIFF"])
def test_another_kind_of_file_is_told_the_formats(upload):
    with pytest.raises(Refusal, match="PNG, JPEG, WebP or GIF"):
        as_background(upload, 2, 2)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_that_is_cut_short_is_refused(kind):
    _, upload = file(Image.frombytes("RGB", (40, 40), random.Random(1).randbytes(4800)), kind)
    for length in range(1, len(upload) * 9 // 10, 37):
        with pytest.raises(Refusal):
            as_background(upload[:length], 2, 2)
