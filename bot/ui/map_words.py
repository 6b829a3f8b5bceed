"""The map in words: a picture's alt text, and what stands in for one."""

from collections.abc import Callable

from bot.ui.escape import escape
from bot.ui.posts import Picture, length
from rules.model.creature import State
from rules.model.sheet import Kind
from rules.space.squares import name_of_box
from rules.visibility.scene import Piece, Scene

ALT_TEXT_LIMIT = 1024
WORDS_LIMIT = 400


def positions(scene: Scene, shown: Callable[[str], str], room: int) -> str:
    """If there is no room for all, whoever has the turn and the party come first."""

    def position(piece: Piece) -> str:
        notes = [piece.state.value] * (piece.state is not State.UP) + ["unseen"] * piece.is_secret
        return " ".join([shown(piece.name), name_of_box(piece.box), *(f"({note})" for note in notes)])

    standing_first = sorted(scene.pieces, key=lambda piece: piece.state in (State.DEAD, State.DEFEATED))
    if length(whole := "; ".join(map(position, standing_first))) <= room:
        return whole or "nobody is on it"
    kept: list[str] = []
    room -= len(f"and {len(scene.pieces)} more")
    for piece in sorted(standing_first, key=lambda piece: (not piece.has_turn, piece.kind is Kind.HORROR)):
        if (room := room - length(f"{position(piece)}; ")) < 0:
            break
        kept.append(position(piece))
    return "; ".join([*kept, f"and {len(scene.pieces) - len(kept)} more"])


def picture(scene: Scene, server: int, *, is_whole: bool = False) -> Picture:
    turn = "".join(f" It is {piece.name}'s turn." for piece in scene.pieces if piece.has_turn)
    start = f"A map of {name_of_box(scene.box)}.{turn} Positions: "
    text = f"{start}{positions(scene, str, ALT_TEXT_LIMIT - length(start) - 1)}."
    return Picture(scene, server, text, is_whole)


def in_words(scene: Scene, limit: int = WORDS_LIMIT) -> str:
    return f"-# Map: {positions(scene, escape, limit - len('-# Map: .'))}."
