"""One channel's service calls on real SQLite, without Discord."""

import itertools
import random
from contextlib import closing, contextmanager

from msgspec.structs import replace

from bot.service import opening
from bot.service.call import Call
from bot.storage import files, servers
from bot.ui.posts import Reply
from tests.rules.strategies import homebrew
from tests.rules.table import GM

FIRST_CHANNEL = 10_000  # as on Discord, no channel has a user's id


def with_updates(call, result):
    """A reply gets the table's messages from its call, as it does in `Jobs.run`."""
    if isinstance(result, Reply):
        result.updates = call.updates
    return result


def in_public(reply):
    """What the table is shown: a post of its own, or the newest of the table's messages, if either."""
    if reply.public or not reply.updates:
        return reply.public
    newest = reply.updates[-1]
    return replace(newest.post, text=f"{newest.row.story}\n{newest.post.text}")


class Channel:
    def __init__(self, db, number=1, moments=None):
        self.db, self.number = db, number
        self.moments = moments or itertools.count(2**60)
        self.random = random.Random(number)

    def call(self, actor, job, *args, **options):
        def die(sides):
            return self.random.randint(1, sides)

        call = Call(self.db, 1, FIRST_CHANNEL + self.number, actor, next(self.moments), 0.0, die)
        with self.db:
            return with_updates(call, job(call, *args, **options))

    def start(self):
        with self.db:
            servers.save_homebrew(self.db, 1, homebrew())
        self.call(GM, opening.start, "Crypt")

    @property
    def fight(self):
        return self.call(GM, Call.newest).fight()

    @property
    def saved_hunters(self):
        return self.db.execute("SELECT owner, sheet FROM sheets").fetchall()


@contextmanager
def new_channel(path):
    with closing(files.connect(path)) as db:
        db.execute("PRAGMA synchronous=OFF")
        channel = Channel(db)
        channel.start()
        yield channel
