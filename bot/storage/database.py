"""The one connection. Each transaction runs whole on its thread, so no two can interleave."""

import sqlite3
from collections.abc import Callable
from typing import TypeVar

import aiosqlite
import filelock

from bot.config import Config
from bot.storage import files, shards

T = TypeVar("T")


class Closing(sqlite3.OperationalError):
    def __init__(self) -> None:
        super().__init__("the database is closing")


class _Connection(aiosqlite.Connection):
    stopped = False

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def whole(connection: sqlite3.Connection) -> T:
            if self.stopped:
                raise Closing
            with connection:  # commits, or rolls back on any error
                return work(connection)

        result: T = await self._execute(whole, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._connection: _Connection | None = None
        self._lock: filelock.BaseFileLock | None = None

    async def open(self) -> None:
        if self._connection:
            return
        path = self._config.database_path
        self._lock = files.lock(path)
        try:
            if self._config.shard_ids and files.inspect(path):
                with files.reading(path) as connection:
                    shards.require_served(connection, self._config)
            # Not on aiosqlite's thread, which outlives a failure and then trips over the closed loop.
            opened = files.connect(path)
            self._connection = _Connection(lambda: opened, iter_chunk_size=64)
            await self._connection
        except BaseException:
            await self.close()
            raise

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """What `work` returns, once all that it wrote is on disk."""
        if not self._connection:
            raise Closing
        return await self._connection.transact(work)

    def stop(self) -> None:
        """Refuses each transaction that has not begun, queued ones included."""
        if self._connection:
            self._connection.stopped = True

    async def close(self) -> None:
        self.stop()
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()
        if self._lock:
            self._lock.release()
