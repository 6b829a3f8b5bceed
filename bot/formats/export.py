"""A fight as a JSON file: a summary for other tools, and the whole state for an import."""

import re

import msgspec
from msgspec import Struct

from bot.storage.codec import FORMAT
from rules.model import integrity
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.space.squares import name_of
from rules.text import composed

SIZE_LIMIT = 8 * 2**20
MOST_VALUES = 300_000  # more than the largest fight has
_ACCENTED = re.compile(r"[A-Za-z]?[^\x00-\x7f]+")


class Waiting(Struct):
    kind: str
    creature: str


class Summary(Struct):
    name: str
    kind: str
    state: str
    hp: int
    max_hp: int
    death_marks: int
    speed: int
    movement_left: int
    ht: int
    statuses: list[str]
    square: str | None = None


class Header(Struct):
    format: int


class Export(Header):
    round: int
    turn: str | None
    waiting: list[Waiting]
    creatures: list[Summary]
    fight: Fight


def _describe(fight: Fight) -> Export:
    current = fight.current
    waiting = [Waiting(prompt.kind, fight.creature(prompt.creature).name) for prompt in fight.waiting]
    creatures = [
        Summary(
            c.name, c.kind, c.state, c.hp, c.max_hp, c.marks, c.speed, c.movement_left, c.ht,
            [applied.name for applied in c.statuses], name_of(c.square) if c.square else None,
        )
        for c in fight.creatures
    ]  # fmt: skip
    return Export(FORMAT, fight.round, current.name if current else None, waiting, creatures, fight)


def write(fight: Fight) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_describe(fight)), indent=1)


def read(file: bytes) -> Fight:
    if file.count(b",") > MOST_VALUES:  # decoding cannot be interrupted, so its work is bounded first
        raise _damaged("it holds more than a fight can")
    try:
        text = file.decode("utf-8-sig")
        if not text.isascii():  # an editor may have split its accents off
            text = _ACCENTED.sub(lambda found: composed(found[0]), text)
        if (version := msgspec.json.decode(text, type=Header).format) > FORMAT:
            raise Refusal(
                f"That export is from a newer Deathmark (format {version}). Ask the host to upgrade."
            )
        export = msgspec.json.decode(text, type=Export)
    except UnicodeError:
        raise _damaged("it is not UTF-8 text") from None
    except RecursionError:
        raise _damaged("it is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise _damaged(str(error)[:200]) from None
    if fault := next(integrity.faults(export.fight), None):
        raise _damaged(fault)
    if export != _describe(export.fight):
        raise _damaged("its summary does not match the fight in it, as if edited by hand")
    if export.fight.ended:
        raise Refusal("That fight has ended. Import one that was exported while it ran.")
    return export.fight


def _damaged(cause: str) -> Refusal:
    return Refusal(f"That is not a whole export: {cause}. Use a file from /encounter export, unchanged.")
