"""Format 2 fought on copies of saved Hunters. This gives each record its one table.

A running fight takes over its Hunters' records. A channel's last fight, if ended, becomes its party.
"""

import zlib
from contextlib import suppress
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from bot.storage import codec, fights, servers, snapshots
from bot.storage.sheets import SavedSheets, Seat
from rules.combat import party
from rules.model.creature import Creature
from rules.model.fight import FINAL_STAND, Awaited, Fight
from rules.model.record import made_consistent, record_of
from rules.model.sheet import Kind, Sheet
from rules.text import fold

# Fields that only make sense together.
_TOGETHER = (
    ("hp", "dead"),
    ("abilities", "approvals"),
    ("scores", "modifiers", "core"),
)
_APART = {"name", "marks", "statuses", *(field for group in _TOGETHER for field in group)}
_GROUPS = (*_TOGETHER, *((field,) for field in Sheet.__struct_fields__ if field not in _APART))

Changes = dict[str, object]  # by field
Taken = set[tuple[int, int, str]]  # the records that have a table: server, owner, and name in format 2


class _OldHunter(Struct):
    id: int
    saved: Sheet | None = None  # the record, as it was on joining
    unclaimed: bool = False


class _OldFight(Struct):
    creatures: list[_OldHunter] = []


class _OldSnapshot(Struct):
    fight: _OldFight


def seat_hunters(db: Connection) -> None:
    for *key, stored in db.execute(
        "SELECT server, owner, key, sheet FROM sheets WHERE kind = 'hunter'"
    ).fetchall():
        query = (
            "UPDATE sheets SET released_by = ? WHERE server = ? AND owner = ? AND kind = 'hunter' AND key = ?"
        )
        db.execute(query, (msgspec.json.decode(stored).get("overseer"), *key))
    newest = (
        "SELECT id FROM fights AS own"
        " WHERE number = (SELECT max(number) FROM fights WHERE channel = own.channel)"
        " ORDER BY ended, changed_at DESC, moved_by DESC"
    )
    taken: Taken = set()
    for (fight,) in db.execute(newest).fetchall():
        row = fights.by_id(db, fight)
        assert row
        fights.set_home(db, fight, row.channel)
        with suppress(codec.Unreadable):
            _Conversion(db, row, taken).run()


class _Conversion:
    def __init__(self, db: Connection, row: fights.FightRow, taken: Taken) -> None:
        self._db, self._row, self._taken = db, row, taken
        self._homebrew = servers.homebrew(db, row.server)
        self._changes: dict[int, Changes] = {}  # by creature: what its every snapshot must take

    def run(self) -> None:
        row, head = self._row, self._row.fight().following(self._homebrew)
        assert row.state
        # Format 2 left the column as it was when a hand-over was undone.
        self._db.execute("UPDATE fights SET overseer = ? WHERE id = ?", (head.overseer, row.id))
        text = zlib.decompress(row.state) if row.state.startswith(b"x") else row.state
        for hunter, old in zip(head.creatures, codec.load(text, _OldSnapshot).fight.creatures, strict=True):
            if hunter.saved_by:
                self._changes[hunter.id] = self._seat(head, hunter, old)
        query = "SELECT step FROM steps CROSS JOIN snapshots ON step = steps.id WHERE fight = ?"
        for (step,) in self._db.execute(query, (row.id,)).fetchall():
            with suppress(codec.Unreadable):
                self._rewrite(step)

    def _seat(self, head: Fight, hunter: Creature, old: _OldHunter) -> Changes:
        assert hunter.saved_by
        stand_in: Changes = {"saved_by": None}
        if not old.saved or old.unclaimed:
            return stand_in
        saved = SavedSheets(self._db, self._row.server, hunter.saved_by, Kind.HUNTER)
        name = hunter.name if head.ended else old.saved.name  # a rename was saved as the fight ended
        key = self._row.server, hunter.saved_by, name
        if key in self._taken:
            return stand_in | {"is_copy": True}
        record, seat = saved.get(name), saved.seat(name)
        if not record or record.name != name or seat.fight:
            return stand_in
        is_renamed = fold(hunter.name) != fold(old.saved.name)
        if is_renamed and saved.get(old.saved.name if head.ended else hunter.name):
            return stand_in  # the new name is another Hunter's
        if head.ended and seat.released_by not in (None, head.overseer):
            return stand_in
        joined = msgspec.structs.replace(old.saved, abilities=self._homebrew.follow(old.saved.abilities))
        changes = _changes_since(hunter if head.ended else joined, hunter, record)
        if changes is None:
            return stand_in  # both versions are kept, and the owner chooses
        self._taken.add(key)
        saved.set_seat(name, Seat(self._row.id))
        now = _with(hunter, changes)
        saved.rewrite(name, record_of(head, _between_fights(now) if head.ended else now))
        return changes

    def _rewrite(self, step: int) -> None:
        snapshot = snapshots.find(self._db, step)
        assert snapshot
        old = codec.decode(snapshot.state)
        if not old.ended and not any(self._changes.values()):
            return
        fight = old.copy()
        fight.creatures = [_with(c, self._changes.get(c.id, {})) for c in fight.creatures]
        for hunter in fight.creatures:
            if not hunter.downed:
                fight.drop_prompts(hunter, Awaited.DEATH_ROLL)
            if not hunter.dead:
                fight.drop_prompts(hunter, *FINAL_STAND)
        fight.waiting = [p for p in fight.waiting if not p.status or not fight.creature(p.creature).dead]
        fight.requests = [request for request in fight.requests if not fight.creature(request.creature).dead]
        if fight.turn and fight.current and not fight.waiting:
            fight.turn.steps = []  # what its end was waiting for is gone, and an upgrade rolls nothing
        if fight.ended:
            fight.waiting = []
            party.end_fight(fight, fight.token)
        if fight.ended and step == self._row.head:
            fight.creatures = [_between_fights(c) for c in fight.creatures if c.saved_by]
        state = codec.encode(fight, limited=False)
        self._db.execute("UPDATE snapshots SET state = ? WHERE step = ?", (state, step))
        if step == self._row.head:
            fights.set_state(self._db, self._row, state)


def _changes_since(base: Sheet, in_fight: Sheet, record: Sheet) -> Changes | None:
    """What was changed in the record outside the fight. None if the fight changed the same thing."""
    changes: Changes = {}
    for group in _GROUPS:
        old, here, outside = (
            [getattr(sheet, field) for field in group] for sheet in (base, in_fight, record)
        )
        if outside not in (old, here):
            if here != old:
                return None
            changes |= dict(zip(group, outside, strict=True))
    merged = msgspec.structs.replace(in_fight, **changes)
    return changes if merged.hp <= merged.max_hp else None


def _with(hunter: Creature, changes: Changes) -> Creature:
    if not changes:
        return hunter
    hunter = msgspec.structs.replace(hunter, **changes)
    attacks = {attack.name for attack in hunter.abilities}
    hunter.hp = min(hunter.hp, hunter.max_hp)
    hunter.charges_used = {name: used for name, used in hunter.charges_used.items() if name in attacks}
    return made_consistent(hunter)


def _between_fights(hunter: Creature) -> Creature:
    """Format 2 kept neither marks nor statuses after a fight."""
    return msgspec.structs.replace(hunter, marks=0, statuses=[])
