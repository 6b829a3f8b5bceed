"""The map in words: a picture's alt text, and what stands in for one."""

from collections.abc import Callable

from bot.ui.escape import escape
from bot.ui.posts import Picture, clip
from rules.model.creature import State
from rules.space.squares import name_of_box
from rules.visibility.scene import Piece, Scene

ALT_TEXT_LIMIT = 1024
WORDS_LIMIT = 400


def positions(scene: Scene, shown: Callable[[str], str]) -> str:
    def position(piece: Piece) -> str:
        notes = [piece.state.value] * (piece.state is not State.UP) + ["unseen"] * piece.is_secret
        return " ".join([shown(piece.name), name_of_box(piece.box), *(f"({note})" for note in notes)])

    standing_first = sorted(scene.pieces, key=lambda piece: piece.state in (State.DEAD, State.DEFEATED))
    return "; ".join(map(position, standing_first)) or "nobody is on it"


def picture(scene: Scene, server: int, *, is_whole: bool = False) -> Picture:
    turn = "".join(f" It is {piece.name}'s turn." for piece in scene.pieces if piece.has_turn)
    text = f"A map of {name_of_box(scene.box)}.{turn} Positions: {positions(scene, str)}."
    return Picture(scene, server, clip(text, ALT_TEXT_LIMIT), is_whole)


def in_words(scene: Scene, limit: int = WORDS_LIMIT) -> str:
    return clip(f"-# Map: {positions(scene, escape)}.", limit)
