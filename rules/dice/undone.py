"""Remembers the faces of undone rolls, so that undo is never a free reroll."""

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.dice.rolling import Die

Faces = list[tuple[int, int]]  # (sides, face)


class Draw(Struct, array_like=True):
    """The faces of one roll, and what it was for."""

    key: str  # "creature:purpose"; damage or healing that is nobody's doing names no creature
    faces: Faces
    targets: list[str] = []  # of damage or healing
    user: int = 0
    seen: bool = False  # the table saw it undone, so no secret command can free it

    def repeats(self, undone: "Draw") -> bool:
        """Damage or healing is the same roll if it has a target in common and is not someone else's."""
        if not (self.targets and undone.targets):
            return self.key == undone.key
        roller, _, purpose = self.key.rpartition(":")
        return (
            undone.key.endswith(f":{purpose}")
            and (not roller or self.key == undone.key or self.user == undone.user)
            and not set(self.targets).isdisjoint(undone.targets)
        )


Undone = list[Draw]  # the next to be rolled again first


class Dice:
    """The dice of one command. It takes faces from `undone` before it asks `die` for new ones."""

    def __init__(self, die: Die, undone: Undone | None = None) -> None:
        self._die = die
        self.undone: Undone = [] if undone is None else undone
        self.draws: list[Draw] = []
        self.shown: Faces = []  # new faces that the table gets to see

    def die_for(self, draw: Draw, *, shown: bool) -> Die:
        """The die for one roll, whose faces it writes into `draw`."""
        remembered: Faces = []

        def die(sides: int) -> int:
            if not draw.faces:  # its first die: a plain number rolls none, and takes nothing
                if earlier := _take(self.undone, draw):
                    remembered[:] = earlier.faces
                    draw.faces, draw.seen = earlier.faces.copy(), earlier.seen
                self.draws.append(draw)
            for index, (size, _) in enumerate(remembered):
                if size == sides:
                    return remembered.pop(index)[1]
            draw.faces.append((sides, self._die(sides)))
            if shown:
                self.shown.append(draw.faces[-1])
            return draw.faces[-1][1]

        return die


def rewind(undone: Undone, draws: list[Draw], *, in_public: bool, reroll: bool = False) -> Undone:
    """What is remembered once these draws are undone. A reroll frees only what its audience has seen."""
    if reroll:
        return [] if in_public else [*(draw for draw in draws if draw.seen), *undone]
    return [*(replace(draw, seen=draw.seen or in_public) for draw in draws), *undone][: limits.UNDONE_ROLLS]


def replay(undone: Undone, draws: list[Draw]) -> Undone:
    """What is remembered once these draws are redone."""
    left = undone.copy()
    for draw in draws:
        _take(left, draw)
    return left


def _take(undone: Undone, draw: Draw) -> Draw | None:
    index = next((index for index, earlier in enumerate(undone) if draw.repeats(earlier)), None)
    return None if index is None else undone.pop(index)
