"""A scene as a PNG."""

import io
import zlib
from collections.abc import Iterable, Sequence
from itertools import pairwise
from threading import Lock

from PIL import Image, ImageDraw

from bot.picture import framing, legend, lettering, terrain, tokens
from bot.picture import palette as p
from bot.picture.framing import Frame
from rules.death import dying
from rules.model.creature import State
from rules.space.ground import UNKNOWN
from rules.space.squares import Square
from rules.visibility import views
from rules.visibility.scene import Piece, Scene

_SHARE_OF_HP = dict(zip(views.HEALTH_WORDS, (1, 0.75, 0.5, 0.25), strict=True))
_LIVING = (State.UP, State.DOWNED)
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

    def shown(squares: Iterable[Square]) -> list[Square]:
        box = frame.box
        return [(x, y) for x, y in squares if 0 <= x - box.x < box.width and 0 <= y - box.y < box.height]

    dot = max(2, frame.cell // 12)
    for x, y in map(frame.middle, shown(scene.reachable())):
        pen.ellipse((x - dot, y - dot, x + dot, y + dot), p.TO_CANDLE[5])
    for x, y in map(frame.corner, shown(scene.marked)):
        pen.rectangle((x + 2, y + 2, x + frame.cell - 2, y + frame.cell - 2), p.TO_BLOOD[3], p.RED, 2)
    in_view = {(x, y) for x, y in shown(scene.trail) if scene.letters[y * scene.width + x] != UNKNOWN}
    _trail(pen, frame, scene.trail, in_view)
    lowest_first = sorted(
        zip(scene.pieces, labels, strict=True),
        key=lambda pair: (pair[0].state in _LIVING, not pair[0].is_secret),
    )
    for piece, label in lowest_first:
        if len(shown(piece.box.squares())) == piece.box.width**2:
            _piece(image, pen, frame, piece, label)
    legend.draw(image, entries, height)
    return image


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
    halo = 3 * piece.has_turn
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
