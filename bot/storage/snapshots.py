"""Each step's change to its fight: a tree that undo and redo walk, starting from the head."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from bot.storage import codec, deltas
from rules.dice.undone import Draw
from rules.model.sheet import Sheet

LONGEST_WALK = 300  # steps


class Receipt(Struct):
    """A saved Hunter as they were before a step seated them."""

    owner: int
    name: str
    before: Sheet | None  # None if the step made them


class Snapshot(Struct):
    step: int
    parent: int | None
    redo: int | None
    draws: list[Draw]
    receipts: list[Receipt]
    state: bytes  # a delta from its parent's; before format 4, the whole of it


def add(db: Connection, snapshot: Snapshot) -> None:
    draws, receipts = msgspec.json.encode(snapshot.draws), msgspec.json.encode(snapshot.receipts)
    db.execute(
        "INSERT INTO snapshots (step, parent, draws, receipts, state) VALUES (?, ?, ?, ?, ?)",
        (snapshot.step, snapshot.parent, draws, receipts, snapshot.state),
    )


def find(db: Connection, step: int | None) -> Snapshot | None:
    row = db.execute(
        "SELECT parent, redo, draws, receipts, CAST(state AS BLOB) FROM snapshots WHERE step = ?", (step,)
    ).fetchone()
    if not row or step is None:
        return None
    parent, redo, draws, receipts, state = row
    return Snapshot(
        step,
        parent,
        redo,
        codec.load(draws, list[Draw]),
        codec.load(receipts, list[Receipt]),
        state,
    )


def set_redo(db: Connection, parent: int, child: int) -> None:
    db.execute("UPDATE snapshots SET redo = ? WHERE step = ?", (child, parent))


def has_public_redo(db: Connection, step: int) -> bool:
    """Whether redoing from this snapshot would come to a step that the table saw."""
    query = (
        "WITH RECURSIVE later(step) AS (SELECT redo FROM snapshots WHERE step = ?"
        " UNION ALL SELECT redo FROM snapshots JOIN later USING (step))"
        " SELECT 1 FROM later CROSS JOIN steps ON id = step WHERE public_text != '' LIMIT 1"
    )
    return db.execute(query, (step,)).fetchone() is not None


def delta(old: bytes | None, new: bytes) -> bytes:
    return deltas.between(codec.unpacked(old), codec.unpacked(new))


def before(state: bytes | None, own: Snapshot, parent: Snapshot) -> bytes:
    """The parent's state, given that of `own`."""
    if not deltas.is_delta(parent.state):
        return parent.state
    return codec.packed(deltas.backward(codec.unpacked(state), own.state))


def after(state: bytes | None, child: Snapshot) -> bytes:
    if not deltas.is_delta(child.state):
        return child.state
    return codec.packed(deltas.forward(codec.unpacked(state), child.state))


def since(db: Connection, head: int, step: int) -> list[Snapshot]:
    """From the head back to that step, or as far as undo goes. Empty if it is very far."""
    found: list[Snapshot] = []
    while len(found) < LONGEST_WALK and (earlier := find(db, found[-1].parent if found else head)):
        found.append(earlier)
        if earlier.step == step:
            break
    return found if len(found) < LONGEST_WALK else []


def at_the_end_of(state: bytes | None, walk: list[Snapshot]) -> bytes:
    """For what `since` found."""
    if not deltas.is_delta(walk[-1].state):
        return walk[-1].state
    return reduce(deltas.backward, (own.state for own in walk[:-1]), codec.unpacked(state))


def every_state(db: Connection, fight: int, head: int, state: bytes | None) -> Iterator[bytes]:
    """Besides the head's, those of every branch that can be read. Other jobs may come between two."""
    neighbours = defaultdict(list)
    query = "SELECT step, parent FROM steps CROSS JOIN snapshots ON step = id WHERE fight = ?"
    for step, parent in db.execute(query, (fight,)):
        neighbours[step].append(parent)
        neighbours[parent].append(step)
    seen, to_visit = {head, None}, [(head, state)]
    while to_visit:
        step, state = to_visit.pop()
        for other in set(neighbours[step]) - seen:
            seen.add(other)
            with suppress(codec.Unreadable):
                if (own := find(db, step)) and (near := find(db, other)):
                    found = before(state, own, near) if other == own.parent else after(state, near)
                    to_visit.append((other, found))
                    yield found


def amend(db: Connection, own: Snapshot, old: bytes, new: bytes) -> int:
    """Gives a step another state, and leaves its neighbours theirs. Returns by how much that grew them."""
    changed = {own.step: new}
    if deltas.is_delta(own.state):
        changed[own.step] = delta(deltas.backward(codec.unpacked(old), own.state), new)
    growth = len(changed[own.step]) - len(own.state)
    if (child := find(db, own.redo)) and deltas.is_delta(child.state):
        changed[child.step] = delta(new, after(old, child))
        growth += len(changed[child.step]) - len(child.state)
    db.executemany("UPDATE snapshots SET state = ?2 WHERE step = ?1", changed.items())
    return growth


def cut_off(db: Connection, step: int) -> int:
    """Makes the step one that can be neither undone nor redone from. Returns the bytes that this frees."""
    (size,) = db.execute("SELECT total(length(state)) FROM snapshots WHERE step = ?", (step,)).fetchone()
    query = "UPDATE snapshots SET (parent, redo, draws, receipts, state) = (NULL, NULL, ?1, ?1, ?2)"
    db.execute(f"{query} WHERE step = ?3", (b"[]", deltas.NONE, step))
    return int(size) - len(deltas.NONE)
