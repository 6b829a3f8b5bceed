"""Finding the fights of a server that know of a user, and the names that they go by there."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from bot.storage import codec, deltas, erasures, fights, snapshots
from bot.storage.erasures import Erasure
from bot.storage.log import Step
from bot.storage.snapshots import Snapshot
from rules.model.fight import Fight
from rules.text import clean, fold


def alias_name(erasure: Erasure) -> str:
    return f"Forgotten {erasure.alias}"


class _Seen(Struct):
    """In one fight."""

    has_id: bool = False
    own_creatures: set[str] = set()
    other_names: set[str] = set()  # of creatures and people
    unknown_actors: set[str] = set()  # of steps from before format 4


class Survey:
    def __init__(self, db: Connection, server: int, erasure: Erasure) -> None:
        self._db, self._server, self._erasure = db, server, erasure
        self.names: set[str] = set()  # their display names on this server

    def run(self) -> Iterator[None]:
        """Adds to the erasure's renames, and stores them before anything is rewritten."""
        erasure, seen = self._erasure, {}
        for fight in erasures.fights_of(self._db, self._server):
            seen[fight] = _Seen()
            yield from self._read(fight, seen[fight])
        if self._server == erasure.server or any(found.has_id for found in seen.values()):
            self.names |= erasure.names
        self.names.discard("")
        involved = [
            fight for fight, found in seen.items() if found.has_id or found.unknown_actors & self.names
        ]
        for fight in involved:
            self._name(seen[fight], erasure.renames.setdefault(fight, {}))
            yield
        if involved:
            erasures.save(self._db, erasure)
        yield

    def _read(self, fight: int, seen: _Seen) -> Iterator[None]:
        if not (row := fights.by_id(self._db, fight)):
            return
        self._look(seen, (row.overseer, row.latest, row.name, erasures.messages_of(self._db, fight)))
        with suppress(codec.Unreadable):
            self._look(seen, row.undone())
        with suppress(codec.Unreadable):
            self._read_state(row.fight(), seen)
        for state in snapshots.every_state(self._db, fight, row.head, row.state):
            with suppress(codec.Unreadable):
                self._read_state(codec.decode(state, cached=False), seen)
            yield
        for step in erasures.steps_of(self._db, fight):
            self._read_step(step, seen, is_own_table=row.channel == self._erasure.alias)
            with suppress(codec.Unreadable):
                if snapshot := snapshots.find(self._db, step.id):
                    self._read_snapshot(snapshot, seen)
            yield
        own = {fold(name) for name in seen.own_creatures}
        self.names |= {actor for actor in seen.unknown_actors if fold(actor.replace(",", "")) in own}

    def _look(self, seen: _Seen, value: object) -> None:
        seen.has_id = seen.has_id or str(self._erasure.user).encode() in msgspec.json.encode(value)

    def _read_step(self, step: Step, seen: _Seen, *, is_own_table: bool) -> None:
        user = self._erasure.user
        self._look(seen, step)
        opened = step.id == step.fight and f"<@{user}> is the Overseer" in step.full_text
        if step.actor_id == user or (not step.actor_id and (is_own_table or opened)):
            self.names.add(step.actor)
        else:
            (seen.other_names if step.actor_id else seen.unknown_actors).add(step.actor)

    def _read_snapshot(self, snapshot: Snapshot, seen: _Seen) -> None:
        """Its state is looked at too, in case no walk from the head comes to it."""
        self._look(seen, (snapshot.draws, snapshot.receipts))
        if deltas.is_delta(snapshot.state):
            changes = deltas.changes_in(snapshot.state)
            self._look(seen, [(was + b" " + now).decode(errors="ignore") for _, was, now in changes])
        else:
            self._read_state(codec.decode(snapshot.state, cached=False), seen)

    def _read_state(self, fight: Fight, seen: _Seen) -> None:
        self._look(seen, fight)
        for creature in (*fight.creatures, *fight.benched):
            is_own = (creature.saved_by or creature.away or creature.player) == self._erasure.user
            (seen.own_creatures if is_own else seen.other_names).update((creature.name, creature.first_name))

    def _name(self, seen: _Seen, renames: dict[str, str]) -> None:
        """Each creature that bears their name gets one of its own. A namesake keeps theirs."""
        alias = alias_name(self._erasure)
        spellings = {form for name in self.names for form in (clean(name), clean(name.replace(",", "")))}
        spellings = set(filter(fold, spellings))
        taken = {fold(name) for name in (*seen.own_creatures, *seen.other_names, *renames.values())}
        numbered = (f"{alias}.{number}" if number > 1 else alias for number in count(1))
        free = (name for name in numbered if fold(name) not in taken)
        for name in sorted(seen.own_creatures - renames.keys() - set(renames.values())):
            if any(_bears(name, spelling) for spelling in spellings):
                renames[name] = next(free)
        for name in seen.other_names:
            if any(spelling in name for spelling in spellings):
                renames.setdefault(name, name)
        for name in (*self.names, *spellings):
            renames.setdefault(name, alias)


def _bears(creature: str, name: str) -> bool:
    return fold(creature) == fold(name) or bool(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", creature))
