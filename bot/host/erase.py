"""`deathmark erase`: deleting a user's or a server's data on request, while the bot is stopped."""

import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from bot.client import system_die
from bot.errors import SetupError
from bot.service import erasing
from bot.service.call import Call
from bot.storage import compaction, files, retention, servers
from rules.authority import Actor


def erase(path: Path, user: int | None, server: int | None, names: list[str]) -> None:
    if not files.inspect(path):
        raise SetupError(f"There is no Deathmark database at {path}.")
    with files.locked(path), closing(files.connect(path)) as db:
        try:
            if user:
                _erase_user(db, user, names)
            elif server:
                _erase_server(db, server)
            compaction.rewrite(db)
            is_done = compaction.empty_wal(db)
        except sqlite3.Error as error:
            raise SetupError(f"The erasure is unfinished: {error}. Run it again.") from None
    if not is_done:
        raise SetupError(f"Another program is reading {path}. Close it, and run this again.")
    print(f"Erased {'user' if user else 'server'} {user or server} from {path}.")
    for copy in files.copies_beside(path):
        print(f"This copy may still hold the data: {copy}")


def _erase_user(db: sqlite3.Connection, user: int, names: list[str]) -> None:
    now, sweep = discord.utils.utcnow(), erasing.Sweep()
    with db:
        call = Call(db, 0, 0, Actor(user), discord.utils.time_snowflake(now), now.timestamp(), system_die)
        erasing.begin(call, *names)
    while sweep.advance(db):
        db.commit()
    db.commit()


def _erase_server(db: sqlite3.Connection, server: int) -> None:
    if server not in servers.every(db):
        raise SetupError(f"This database has nothing of server {server}. Check the id.")
    while retention.drop_server(db, server):
        db.commit()
    db.commit()
