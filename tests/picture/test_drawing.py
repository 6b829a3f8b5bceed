"""What a picture shows of a scene."""

import io
import random
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.picture import drawing, framing, legend, lettering
from bot.picture.uploads import as_background
from rules.model.creature import State
from rules.model.sheet import Kind
from rules.space.ground import DIFFICULT, FLOOR, UNKNOWN, WALL
from rules.space.paths import Walker
from rules.space.squares import Box
from rules.visibility.scene import Piece, Scene
from rules.visibility.views import Health, HorrorHp
from tests.commands.maps import file


def piece(name="Amy", x=1, y=1, side=1, hp=20, **changes):
    health = Health((hp, 20), None, HorrorHp.EXACT)
    plain = Piece(name, Kind.HUNTER, Box(x, y, side, side), State.UP, health, 0, (), False, False)
    return replace(plain, **changes)


def scene(*pieces, width=4, height=4, letter=FLOOR, **changes):
    return replace(Scene(width, letter * width * height, "", pieces, (), None, 0), **changes)


def in_grey(shown, square):
    """One square, as a phone shows it with no colour."""
    frame = framing.frame(shown, is_whole=False)
    x, y = frame.corner(square)
    image = Image.open(io.BytesIO(drawing.png(shown))).convert("L")
    return image.crop((x, y, x + frame.cell, y + frame.cell)).reduce(2).tobytes()


def differ(one, other):
    return sum(abs(a - b) > 24 for a, b in zip(one, other, strict=True)) >= 8


def test_everything_is_told_apart_without_colour_at_half_size():
    scenes = {letter: scene(letter=letter) for letter in (FLOOR, WALL, DIFFICULT, UNKNOWN)}
    scenes |= {kind: scene(piece(kind=kind)) for kind in Kind}
    scenes |= {marks: scene(piece(state=State.DOWNED, marks=marks)) for marks in range(3)}
    scenes |= {
        "dead": scene(piece(state=State.DEAD)),
        "turn": scene(piece(has_turn=True)),
        "hurt": scene(piece(hp=15)),
        "badly hurt": scene(piece(hp=5)),
        "status": scene(piece(statuses=("Mute",))),
        "unseen": scene(piece(is_secret=True)),
        "last move": scene(trail=((1, 1), (2, 1))),
        "reach": scene(walker=Walker(Box(0, 0), (), (), None, None), feet=5),
        "area": scene(marked=((1, 1),)),
    }
    looks = {name: in_grey(shown, (1, 1)) for name, shown in scenes.items()}
    assert [(a, b) for a, b in combinations(looks, 2) if not differ(looks[a], looks[b])] == []


def test_a_large_map_is_framed_on_the_living():
    corpse = piece(x=0, y=0, state=State.DEAD)
    shown = scene(corpse, piece(x=30, y=30), piece(x=47, y=40, side=3), width=52, height=52)
    frame = framing.frame(shown, is_whole=False)
    assert all(map(frame.shows, [(30, 30), (49, 42)])) and not frame.shows((0, 0))
    assert frame.size[0] == 600
    assert framing.frame(shown, is_whole=True).box == shown.box


FAR_APART = scene(piece(x=0, y=0), piece(x=30, y=30, has_turn=True), piece(x=51, y=51), width=52, height=52)


def test_far_apart_it_is_framed_on_the_turn_or_on_an_aimed_area():
    assert framing.frame(FAR_APART, is_whole=False).box == Box(22, 22, 16, 16)
    assert framing.frame(replace(FAR_APART, marked=((51, 51),)), is_whole=False).shows((51, 51))


@pytest.mark.parametrize("x", [36, 37, 45], ids=["two thirds in", "a third in", "beyond"])
def test_someone_on_or_beyond_the_frames_edge_shows_there(x):
    shown = replace(FAR_APART, pieces=(*FAR_APART.pieces, piece("Titan", x, 29, side=3, kind=Kind.HORROR)))
    assert differ(in_grey(shown, (37, 29)), in_grey(FAR_APART, (37, 29)))


@pytest.mark.parametrize(("width", "height"), [(1, 1), (52, 1), (1, 52), (20, 20), (52, 52)])
def test_any_shape_is_drawn_as_wide_as_a_phone(width, height):
    shown = scene(piece(x=width - 1, y=height - 1, has_turn=True), width=width, height=height)
    image = Image.open(io.BytesIO(drawing.png(shown)))
    assert image.width == 600 and image.height < 700


def test_a_crowd_has_distinct_tokens_and_a_short_list():
    crowd = [piece(f"Rat {n + 1}", n % 20, n // 20, kind=Kind.HORROR) for n in range(200)]
    assert len(set(lettering.short_names(rat.name for rat in crowd))) == 200
    assert Image.open(io.BytesIO(drawing.png(scene(*crowd, width=20, height=20)))).height < 900


@pytest.mark.parametrize(
    ("name", "spelled", "short"),
    [
        ("Ghoul 2", "Ghoul 2", "G2"),
        ("The Wraith", "The Wraith", "Wr"),
        ("Дмитрий", "Dmitriy", "Dm"),
        ("明美", "MingMei", "Mi"),
        ("प्रिया", "Priya", "Pr"),
        ("محمد", "Mhmd", "Mh"),
        ("🐺", "Wolf", "Wo"),
        ("👩‍🚀 Zoë", "Zoe", "Zo"),
        ("\ue000", "?", "X"),
    ],
)
def test_names_are_spelled_in_letters_that_the_font_has(name, spelled, short):
    assert (lettering.latin(name), lettering.short_names([name])) == (spelled, [short])


def test_many_statuses_do_not_run_off_the_edge():
    ((entry,),) = legend.rows([piece("W" * 40, statuses=("Terrified",) * 9)], ["Ww"], 600)
    assert sum(part.width for part, _ in entry) <= 600 - legend.PADDING


def noise(side):
    image = Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))
    return as_background(file(image.resize((1280, 1280), Image.NEAREST), compress_level=1)[1], 20, 20)


@pytest.mark.parametrize(
    ("letter", "grain", "kib"),
    [
        *((letter, None, 100) for letter in (FLOOR, WALL, DIFFICULT, UNKNOWN)),
        *((FLOOR, grain, 300) for grain in (280, 400, 560, 1280)),
    ],
)
def test_twenty_by_twenty_with_twelve_creatures_is_small(letter, grain, kib):
    pieces = [piece(f"Ghoul {n}", n * 19 // 11, n * 19 // 11, hp=n + 1) for n in range(12)]
    shown = scene(*pieces, width=20, height=20, letter=letter)
    assert len(drawing.png(shown, grain and noise(grain))) < kib * 1024
