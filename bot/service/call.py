"""One interaction, as the service sees it."""

import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any, TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import replace

from bot.storage import codec, fights, servers
from bot.storage.sheets import SavedSheets
from bot.storage.transactions import savepoint
from bot.ui.posts import Reply, Update
from rules import authority
from rules.authority import Actor
from rules.dice import Die
from rules.engine import NO_FIGHT
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.refusal import Refusal

T = TypeVar("T")
DoneAside = dict[str, list[tuple[object, Future[Any]]]]  # by name: what each was given, and its outcome
LARGE_MAP = 30 * 30  # squares, past which a search for a line of sight can be slow


class LoadedFight(Struct):
    """A table: a fight, a party or a player's own Hunters, with its place in storage."""

    row: fights.FightRow
    fight: Fight
    is_rebuilt: bool = False  # a player's own table, whose records have changed since it was stored

    @property
    def is_solo(self) -> bool:
        return self.row.home == self.row.overseer

    @property
    def channel(self) -> int:
        """Where it plays. A party that has fought in a thread is back in its parent."""
        return (self.fight.ended and self.row.home) or self.row.channel

    def is_away(self, call: "Call") -> bool:
        """A fight that is running in another channel."""
        return not self.fight.ended and self.row.channel != call.channel

    @property
    def is_large(self) -> bool:
        grid = self.fight.grid
        return codec.is_large(self.row.state) or (grid is not None and len(grid.letters) > LARGE_MAP)


class SetAside(Exception):
    """Leaves the database's thread. The job is rolled back, and starts again once `run` is done."""

    def __init__(self, work: Callable[[], object], outcome: Future[Any]) -> None:
        self._work, self._outcome = work, outcome

    def run(self) -> None:
        try:
            self._outcome.set_result(self._work())
        except Exception as error:
            self._outcome.set_exception(error)


class Clicked(Struct, frozen=True):
    """The message whose button, menu or form an interaction came from."""

    id: int
    is_private: bool


class Call(Struct):
    db: Connection
    server: int
    channel: int
    actor: Actor
    id: int  # the interaction's
    now: float
    die: Die
    done_aside: DoneAside | None = None  # None where nobody else is waiting
    parent: int | None = None  # the channel that this thread is in
    clicked: Clicked | None = None
    may_attach: bool = False
    updates: list[Update] = []
    announcements: list[tuple[int, Reply]] = []  # for the other tables that this one call changes, by channel
    extra_steps: Iterator[int] = field(default_factory=itertools.count)

    def another_step(self, row: fights.FightRow) -> "Call":
        """For a further step, at that table. Its id is negative, which no interaction's is."""
        step = -(self.id ^ (next(self.extra_steps) << 17))
        return replace(self, id=step, server=row.server, channel=row.channel, clicked=None, may_attach=False)

    @contextmanager
    def whole_or_not_at_all(self, name: str) -> Iterator[None]:
        """An error inside takes back what was written, and what was to be sent."""
        updates, announcements = len(self.updates), len(self.announcements)
        try:
            with savepoint(self.db, name):
                yield
        except Exception:
            del self.updates[updates:], self.announcements[announcements:]
            raise

    @property
    def command_id(self) -> int:
        return self.id % 2**64

    def aside(self, name: str, work: Callable[[], T], *, given: object = None, slow: bool = True) -> T:
        """The result of `work`, which must not use `db`. If it is `slow`, other channels go on meanwhile.

        It is done again if what it was `given` has changed by then.
        """
        done = self.done_aside
        if done is None or not slow:
            return work()
        for was_given, outcome in done.setdefault(name, []):
            if was_given == given:
                return cast(T, outcome.result())
        done[name].append((given, Future()))
        raise SetAside(work, done[name][-1][1])

    def homebrew(self) -> Homebrew:
        return servers.homebrew(self.db, self.server)

    def saved(self, kind: Kind, owner: int | None = None) -> SavedSheets:
        return SavedSheets(self.db, self.server, owner or self.actor.id, kind)

    def newest(self) -> fights.FightRow | None:
        return fights.newest_in(self.db, self.channel)

    def decode(self, state: bytes | None) -> Fight:
        return self.aside(
            f"decode {hash(state)}", lambda: codec.decode(state), slow=codec.is_slow_to_decode(state)
        )

    def load(self, row: fights.FightRow) -> LoadedFight:
        return LoadedFight(row, self.decode(row.state).following(servers.homebrew(self.db, row.server)))

    def running_if_any(self) -> LoadedFight | None:
        row = fights.running_in(self.db, self.channel)
        return self.load(row) if row else None

    def running(self) -> LoadedFight:
        if loaded := self.running_if_any():
            return loaded
        raise Refusal(NO_FIGHT)

    def oversees(self, fight: Fight) -> bool:
        return authority.oversees(fight, self.actor)


Job = Callable[[Call], Reply]
