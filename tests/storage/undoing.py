"""What must be true of any database's undo history."""

from bot.storage import codec, fights, snapshots
from bot.storage.log import STEP_OVERHEAD


def check_sizes(db):
    """Each fight's size is its log, its snapshots and its head."""
    query = (
        f"SELECT id, (SELECT total(length(CAST(public_text || full_text AS BLOB)) + {STEP_OVERHEAD})"
        " + total(length(state)) FROM steps LEFT JOIN snapshots ON step = steps.id WHERE fight = fights.id)"
        " + (SELECT length(state) FROM heads WHERE fight = fights.id) FROM fights"
    )
    assert dict(db.execute("SELECT id, size FROM fights")) == dict(db.execute(query))


def reachable(db, fight):
    """Each state that undo or redo could come to, oldest first."""
    row = fights.by_id(db, fight)
    states, own = [row.state], snapshots.find(db, row.head)
    while parent := snapshots.find(db, own.parent):
        states.insert(0, snapshots.before(states[0], own, parent))
        own = parent
    own = snapshots.find(db, row.head)
    while own := snapshots.find(db, own.redo):
        states.append(snapshots.after(states[-1], own))
    return [codec.decode(state, cached=False) for state in states]
