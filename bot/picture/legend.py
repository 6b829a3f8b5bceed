"""The list under the map: each token's whole name, square, health and statuses."""

from collections.abc import Sequence

from PIL import Image

from bot.picture import lettering, tokens
from bot.picture import palette as p
from rules.death import dying
from rules.model.creature import State
from rules.model.sheet import Kind
from rules.space.squares import name_of
from rules.visibility.scene import Piece

ROW_HEIGHT, TEXT_SIZE, TOKEN_SIDE, PADDING = 30, 20, 28, 8
MOST_ENTRIES, MOST_STATUSES = 16, 6
NAME_LENGTH = 16

Entry = list[tuple[Image.Image, Image.Image | None]]  # its parts, each with any mask


def rows(pieces: Sequence[Piece], labels: Sequence[str], width: int) -> list[list[Entry]]:
    """Two entries share a row if each fits in half of it. Of too many Horrors, the nearest are listed."""
    living = [pair for pair in zip(pieces, labels, strict=True) if pair[0].state is not State.DEFEATED]
    if living[MOST_ENTRIES:]:
        acting = next((piece for piece in pieces if piece.has_turn), pieces[0]).box
        living.sort(
            key=lambda pair: (not pair[0].has_turn, pair[0].kind is Kind.HORROR, acting.gap(pair[0].box))
        )
    laid: list[list[Entry]] = []
    has_room = False
    for piece, label in living[:MOST_ENTRIES]:
        entry = _entry(piece, label, width - 2 * PADDING)
        is_short = _width(entry) <= width // 2 - PADDING
        if is_short and has_room:
            laid[-1].append(entry)
        else:
            laid.append([entry])
        has_room = is_short and len(laid[-1]) == 1
    if more := len(living[MOST_ENTRIES:]):
        laid.append([[(lettering.written(f"and {more} more", TEXT_SIZE, p.TO_BONE[:9]), None)]])
    return laid


def _width(entry: Entry) -> int:
    return sum(part.width for part, _ in entry)


def _entry(piece: Piece, label: str, room: int) -> Entry:
    name, health = lettering.latin(piece.name), piece.health
    name = name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 6]}...{name[-3:]}"
    if piece.state is not State.UP:
        condition = (
            f"Downed, {piece.marks} of {dying.FATAL_MARKS} marks" if piece.state is State.DOWNED else "Dead"
        )
    else:
        condition = (
            "{}/{}".format(*health.points) if health and health.points else (health and health.word) or ""
        )
    parts = (
        (f" {'> ' * piece.has_turn}{name}", p.TO_CANDLE if piece.has_turn else p.TO_BONE),
        (f" at {name_of(piece.box.corner)}", p.TO_BONE[:8]),
        (f" {condition}", p.TO_BONE if piece.state is State.UP else p.TO_EMBER),
    )
    token = tokens.token(label, piece.kind, piece.state, TOKEN_SIDE, is_secret=piece.is_secret)
    entry: Entry = [token, *((lettering.written(text, TEXT_SIZE, shades), None) for text, shades in parts)]
    statuses = [lettering.latin(status) for status in piece.statuses]
    for count in range(min(len(statuses), MOST_STATUSES), -1, -1) if statuses else ():
        more = f" +{len(statuses) - count}" if statuses[count:] else ""
        words = lettering.written(f" {', '.join(statuses[:count])}{more}", TEXT_SIZE, p.TO_EMBER)
        if not count or _width(entry) + words.width <= room:
            return [*entry, (words, None)]
    return entry


def draw(image: Image.Image, laid: list[list[Entry]], top: int) -> None:
    for row, entries in enumerate(laid):
        for column, entry in enumerate(entries):
            left = PADDING + column * (image.width // 2 - PADDING // 2)
            for part, mask in entry:
                image.paste(part, (left, top + row * ROW_HEIGHT + (TOKEN_SIDE - part.height) // 2), mask)
                left += part.width
