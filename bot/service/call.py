"""One interaction, as the service sees it."""

from collections.abc import Callable
from sqlite3 import Connection

from msgspec import Struct

from bot.storage import fights, servers
from bot.storage.sheets import Shelf
from bot.ui.posts import Reply
from rules import authority
from rules.authority import Actor
from rules.dice import Die
from rules.homebrew import Homebrew
from rules.refusal import Refusal
from rules.sheet import Kind
from rules.state import Fight


class Table(Struct):
    """A fight, with its place in storage."""

    row: fights.Row
    fight: Fight


class Call(Struct):
    db: Connection
    server: int
    channel: int
    actor: Actor
    moment: int  # the interaction's id
    now: float
    die: Die

    def homebrew(self) -> Homebrew:
        return servers.homebrew(self.db, self.server)

    def shelf(self, kind: Kind, owner: int | None = None) -> Shelf:
        return Shelf(self.db, self.server, owner or self.actor.id, kind)

    def newest(self) -> fights.Row | None:
        return fights.newest_in(self.db, self.channel)

    def table_if_any(self) -> Table | None:
        row = self.newest()
        return Table(row, row.fight()) if row and not row.ended else None

    def table(self) -> Table:
        if table := self.table_if_any():
            return table
        raise Refusal("No encounter is running here. The Overseer starts one with /encounter start.")

    def oversees(self, fight: Fight) -> bool:
        return authority.oversees(fight, self.actor)


Job = Callable[[Call], Reply]
