"""A scene as a PNG."""

import io
import math
import zlib
from collections.abc import Sequence
from itertools import pairwise
from threading import Lock

from PIL import Image, ImageDraw

from bot.picture import framing, legend, lettering, terrain, tokens
from bot.picture import palette as p
from bot.picture.framing import Frame
from rules.death import dying
from rules.model.creature import State
from rules.model.sheet import Kind
from rules.space.ground import UNKNOWN
from rules.space.squares import Square
from rules.visibility import views
from rules.visibility.scene import Piece, Scene

_SHARE_OF_HP = dict(zip(views.HEALTH_WORDS, (1, 0.75, 0.5, 0.25), strict=True))
_LIVING = (State.UP, State.DOWNED)
_WARMER = [
    [lit[index - p.FLAGSTONE[0]] if index in p.FLAGSTONE else index for index in range(256)]
    for lit in p.CANDLELIT
]
_drawing = Lock()  # fonts and kept pictures are shared


def png(scene: Scene, background: bytes | None = None, *, is_whole: bool = False) -> bytes:
    with _drawing:
        image = _picture(scene, background, framing.frame(scene, is_whole=is_whole))
    file = io.BytesIO()
    image.save(
        file, "PNG", compress_level=1, compress_type=zlib.Z_RLE if background else zlib.Z_DEFAULT_STRATEGY
    )
    return file.getvalue()


def _picture(scene: Scene, background: bytes | None, frame: Frame) -> Image.Image:
    labels, (width, height) = lettering.short_names(piece.name for piece in scene.pieces), frame.size
    entries = legend.rows(scene.pieces, labels, width)
    ground = terrain.under_the_tokens(scene.letters, scene.width, background, frame)
    image = ground.crop((0, 0, width, height + len(entries) * legend.ROW_HEIGHT + 4))
    pen = ImageDraw.Draw(image)
    for piece in scene.pieces:
        if piece.has_turn and frame.shows(piece.box.corner):
            _candlelight(image, frame, piece)
    dot, marked = max(2, frame.cell // 12), set(filter(frame.shows, scene.marked))
    for x, y in map(frame.middle, filter(frame.shows, scene.reachable())):
        pen.ellipse((x - dot - 1, y - dot - 1, x + dot + 1, y + dot + 1), p.TO_CANDLE[6], p.DARK)
    for x, y in map(frame.corner, marked):
        pen.rectangle((x + 1, y + 1, x + frame.cell - 1, y + frame.cell - 1), p.TO_BLOOD[3])
    in_view = {
        (x, y) for x, y in filter(frame.shows, scene.trail) if scene.letters[y * scene.width + x] != UNKNOWN
    }
    _trail(pen, frame, scene.trail, in_view)
    lowest_first = sorted(
        zip(scene.pieces, labels, strict=True),
        key=lambda pair: (pair[0].state in _LIVING, not pair[0].is_secret),
    )
    for piece, label in lowest_first:
        shown = sum(map(frame.shows, piece.box.squares()))
        if shown == piece.box.width**2:
            _piece(image, pen, frame, piece, label)
        elif shown:
            copy = image.copy()
            _piece(copy, ImageDraw.Draw(copy), frame, piece, label)
            image.paste(copy.crop(frame.edges), frame.edges)
        elif piece.state in _LIVING:
            _pointer(pen, frame, piece)
    _outline(pen, frame, marked)
    legend.draw(image, entries, height)
    return image


def _candlelight(image: Image.Image, frame: Frame, piece: Piece) -> None:
    """Rings of warmer flagstones around whoever has the turn."""
    (x, y), side, spread = frame.corner(piece.box.corner), frame.cell * piece.box.width, frame.cell * 5 // 4
    floor = image.crop((x - spread, y - spread, x + side + spread, y + side + spread))
    for ring, warmer in enumerate(_WARMER):
        mask, inset = Image.new("1", floor.size), ring * spread * 2 // 9
        ImageDraw.Draw(mask).ellipse((inset, inset, floor.width - inset, floor.height - inset), 1)
        image.paste(floor.point(warmer), (x - spread, y - spread), mask)


def _outline(pen: ImageDraw.ImageDraw, frame: Frame, marked: set[Square]) -> None:
    """Over the tokens, so that it shows who is inside."""
    for x, y in sorted(marked):
        corners = ((x + 1, y), (x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y))
        for (across, down), ends in zip(terrain.SIDES, pairwise(corners), strict=True):
            if (x + across, y + down) not in marked:
                pen.line(list(map(frame.corner, ends)), p.RED, 3)


def _pointer(pen: ImageDraw.ImageDraw, frame: Frame, piece: Piece) -> None:
    """An arrowhead at the frame's edge, toward someone beyond it."""
    (left, top, right, bottom), (far_x, far_y) = frame.edges, frame.middle(piece.box.corner)
    x, y = min(max(far_x, left + 12), right - 12), min(max(far_y, top + 12), bottom - 12)
    angle = math.atan2(far_y - y, far_x - x)
    tips = ((angle, 12), (angle + 2.2, 12), (angle, -2), (angle - 2.2, 12))
    colour = p.TO_BLOOD[-1] if piece.kind is Kind.HORROR else p.PALE
    pen.polygon([(x + far * math.cos(way), y + far * math.sin(way)) for way, far in tips], colour, p.PALE)


def _trail(pen: ImageDraw.ImageDraw, frame: Frame, trail: Sequence[Square], in_view: set[Square]) -> None:
    """A line from a ring where the move began."""
    for start, end in pairwise(trail):
        if start in in_view and end in in_view:
            pen.line((frame.middle(start), frame.middle(end)), p.PALE, max(2, frame.cell // 14))
    if trail[1:] and trail[0] in in_view:
        (x, y), radius = frame.middle(trail[0]), frame.cell // 6
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), p.DARK, p.PALE, 2)


def _piece(image: Image.Image, pen: ImageDraw.ImageDraw, frame: Frame, piece: Piece, label: str) -> None:
    (x, y), side = frame.corner(piece.box.corner), frame.cell * piece.box.width
    halo = 4 * piece.has_turn
    token, mask = tokens.token(
        label, piece.kind, piece.state, side + 2 * halo, has_turn=piece.has_turn, is_secret=piece.is_secret
    )
    image.paste(token, (x - halo, y - halo), mask)
    bar, bottom, health = max(4, frame.cell // 8), y + side - 1, piece.health
    if piece.state is State.DOWNED:
        pip = max(8, frame.cell // 4)
        for mark in range(dying.FATAL_MARKS):
            left = x + side // 2 + round((mark - dying.FATAL_MARKS / 2) * (pip + 1))
            pen.ellipse(
                (left, bottom - pip + 2, left + pip, bottom + 2),
                p.RED if mark < piece.marks else p.DARK,
                p.PALE,
            )
    elif piece.state is State.UP and health:
        share = health.points[0] / health.points[1] if health.points else _SHARE_OF_HP[health.word or ""]
        if share < 1:
            pen.rectangle((x + 2, bottom - bar, x + side - 3, bottom), p.DARK, p.DIM)
            pen.rectangle(
                (x + 3, bottom - bar + 1, x + 3 + (side - 7) * share, bottom - 1),
                p.GOLD if share > 0.5 else p.RED,
            )
    if piece.statuses:
        badge = max(10, frame.cell // 3)
        left, middle = x + side - badge + 1, x + side - badge // 2 + 1
        pen.ellipse((left, y - 1, left + badge, y + badge - 1), p.RED, p.DARK)
        for top, end in ((0.15, 0.5), (0.68, 0.76)):  # an exclamation mark
            pen.rectangle((middle - 1, y + badge * top, middle, y + badge * end), p.DARK)
