"""Remembers the faces of undone rolls, so that undo is never a free reroll."""

from msgspec import Struct

from rules.dice import Die

Faces = list[tuple[int, int]]  # (sides, face)
Undone = dict[str, list[Faces]]  # by creature and purpose, the next to be rolled again first


class Draw(Struct, array_like=True):
    key: str
    faces: Faces


class Dice:
    """The dice of one command. It takes faces from `undone` before it asks `die` for new ones."""

    def __init__(self, die: Die, undone: Undone | None = None) -> None:
        self._die = die
        self.undone: Undone = {} if undone is None else undone
        self.draws: list[Draw] = []
        self.shown: Faces = []  # new faces that the table gets to see

    def cup(self, key: str, *, shown: bool) -> Die:
        """The die for one roll."""
        remembered: Faces = []
        draw = Draw(key, [])

        def die(sides: int) -> int:
            if not draw.faces:  # its first die: a plain number rolls none, and takes nothing
                remembered[:] = draw.faces = _take(self.undone, key)
                self.draws.append(draw)
            for index, (size, _) in enumerate(remembered):
                if size == sides:
                    return remembered.pop(index)[1]
            draw.faces.append((sides, self._die(sides)))
            if shown:
                self.shown.append(draw.faces[-1])
            return draw.faces[-1][1]

        return die


def rewind(undone: Undone, draws: list[Draw]) -> None:
    for draw in reversed(draws):
        undone.setdefault(draw.key, []).insert(0, draw.faces)


def replay(undone: Undone, draws: list[Draw]) -> None:
    for draw in draws:
        _take(undone, draw.key)


def _take(undone: Undone, key: str) -> Faces:
    if not undone.get(key):
        return []
    return undone[key].pop(0) if len(undone[key]) > 1 else undone.pop(key)[0]
