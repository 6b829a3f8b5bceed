"""Forgetting a user: one transaction that takes them from their tables, then a sweep in small batches.

Play goes on during the sweep, and can copy what it has not reached. So each server is swept
until nothing changes, which also lets a sweep that was killed simply start again.
"""

from collections.abc import Iterator
from sqlite3 import Connection
from time import monotonic

from bot.service import tables
from bot.service.call import Call, LoadedFight
from bot.service.erasing.rewriting import Rewriter
from bot.service.erasing.survey import Survey
from bot.service.play import play_aside
from bot.storage import erasures, fights, owned, retention, servers, sheets
from bot.storage.erasures import Erasure
from bot.ui.posts import Post, Reply
from rules.commands.encounter import HandOver
from rules.commands.joining import Withdraw

BATCH_TIME = 0.008  # seconds
NO_OVERSEER = (
    "This fight's Overseer has left. "
    "Someone who may manage this channel names another with `/encounter overseer`."
)


def begin(call: Call, *other_names: str) -> None:
    user = call.actor.id
    for fight in sheets.tables_of(call.db, user):
        if table := tables.by_id(call, fight):
            own = tuple(hunter.id for hunter in table.fight.hunters if hunter.saved_by == user)
            play_aside(call, Withdraw(own, leaves_copies=True), table)
    for fight in erasures.overseen_by(call.db, user):
        if table := tables.by_id(call, fight):
            _give_up(call, table)
    sheets.delete_hunters_of(call.db, user)
    erasure = erasures.begin(call.db, user, {call.actor.name, *other_names} - {""}, call.server)
    erasures.disown_own_tables(call.db, erasure)


def _give_up(call: Call, table: LoadedFight) -> None:
    """Nobody but a co-Overseer is handed its secrets unasked, and nobody has two parties in a channel."""
    parties = tables.at_home_in(call, table.row.home) if table.fight.ended else []
    busy = {party.fight.overseer for party in parties if party.fight.hunters}
    if heir := next((user for user in table.fight.co_overseers if user not in busy), None):
        play_aside(call, HandOver(heir), table)
    elif not table.fight.ended:
        call.announcements.append((table.channel, Reply(Post(NO_OVERSEER))))


class Sweep:
    """Of every erasure that is under way."""

    def __init__(self) -> None:
        self.running_fights: set[int] = set()  # whose trackers it has put out of date
        self._rewritten: set[tuple[int, int]] = set()  # an erasure and a fight
        self._work: Iterator[object] | None = None

    def advance(self, db: Connection) -> bool:
        """Does a batch. False once it is done."""
        self._work = self._work or self._everything(db)
        deadline = monotonic() + BATCH_TIME
        return any(monotonic() >= deadline for _ in self._work)

    def _everything(self, db: Connection) -> Iterator[object]:
        while erasure := next(iter(erasures.pending(db)), None):
            every = servers.every(db)
            yield from owned.delete_users_rows(db, erasure.user, every)
            for server in every:
                yield from self._server(db, server, erasure)
            erasures.finish(db, erasure)

    def _server(self, db: Connection, server: int, erasure: Erasure) -> Iterator[object]:
        is_clean = False
        while not is_clean:
            is_clean = True
            yield from (survey := Survey(db, server, erasure)).run()
            erasures.delete_leftovers(db, server, erasure.user, survey.names)
            for changed in self._rewrite(db, server, erasure):
                is_clean = is_clean and not changed
                yield None

    def _rewrite(self, db: Connection, server: int, erasure: Erasure) -> Iterator[bool]:
        involved = [fight for fight in erasures.fights_of(db, server) if fight in erasure.renames]
        for fight in involved:
            if not (row := fights.by_id(db, fight)):
                continue
            if row.channel == erasure.alias:
                while retention.drop_fight(db, fight):
                    yield True
                continue
            if not row.ended:
                self.running_fights.add(fight)
            is_first_time = (erasure.alias, fight) not in self._rewritten
            yield from Rewriter(erasure, erasure.renames[fight]).rewrite(db, row, is_first_time=is_first_time)
            self._rewritten.add((erasure.alias, fight))
        yield from erasures.rewrite_sheets(db, server, erasure, Rewriter(erasure, {}).without_id)
