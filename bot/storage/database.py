"""The one connection. Each job runs whole on its thread, so no two can interleave."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from typing import TypeVar

import aiosqlite
import filelock

from bot import internals
from bot.config import Config
from bot.storage import files, shards
from bot.storage.transactions import QueuedWork, run_through

T = TypeVar("T")
BUSY_QUEUE = 3  # jobs
STAYS_BUSY = 0.05  # seconds
NOTES_WAIT = 0.05  # seconds for a job to come along, before notes get a commit of their own


class Closing(sqlite3.OperationalError):
    def __init__(self) -> None:
        super().__init__("the database is closing")


def is_disk_trouble(error: Exception) -> bool:
    """As against a fault in a statement, which SQLite reports with the same exception."""
    code = getattr(error, "sqlite_errorcode", None)
    return isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR


class Database:
    def __init__(self, config: Config) -> None:
        self._queued = 0
        self._busy_until = 0.0
        self._queue: deque[QueuedWork] = deque()
        self._stopped = False
        self._flush: asyncio.TimerHandle | None = None
        self._flushing: set[asyncio.Task[None]] = set()
        self._config = config
        self._connection: aiosqlite.Connection | None = None
        self._lock: filelock.BaseFileLock | None = None

    @property
    def is_busy(self) -> bool:
        """Whether commands have had to queue within the last moment."""
        return asyncio.get_running_loop().time() < self._busy_until

    async def open(self) -> None:
        if self._connection:
            return
        path, self._stopped = self._config.database_path, False
        self._lock = files.lock(path)
        try:
            if self._config.shard_ids and files.inspect(path):
                with files.reading(path) as connection:
                    shards.require_served(connection, self._config)
            # Not on aiosqlite's thread, which outlives a failure and then trips over the closed loop.
            opened = files.connect(path)
            self._connection = aiosqlite.Connection(lambda: opened, iter_chunk_size=64)
            await self._connection
        except BaseException:
            await self.close()
            raise

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """What `work` returns, once all that it wrote is on disk."""
        if not self._connection:
            raise Closing

        def unless_stopped(db: sqlite3.Connection) -> T:
            if self._stopped:
                raise Closing
            return work(db)

        job = QueuedWork(unless_stopped)
        self._queue.append(job)
        self._cancel_flush()
        self._queued += 1
        if self._queued > BUSY_QUEUE:
            self._busy_until = asyncio.get_running_loop().time() + STAYS_BUSY
        try:
            await internals.on_its_thread(self._connection, lambda db: run_through(db, self._queue, job))
        finally:
            self._queued -= 1
        if job.error:
            raise job.error
        result: T = job.result
        return result

    async def run_alone(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Between two batches, for what SQLite does only outside a transaction."""
        if not self._connection or self._stopped:
            raise Closing
        return await internals.on_its_thread(self._connection, work)

    def soon(self, note: Callable[[sqlite3.Connection], object]) -> None:
        """For bookkeeping that nobody waits for. It runs before any later job, and shares its commit."""
        self._queue.append(QueuedWork(note))
        self._flush = self._flush or asyncio.get_running_loop().call_later(NOTES_WAIT, self._start_flush)

    def _start_flush(self) -> None:
        self._flush = None
        task = asyncio.create_task(self._run_queued())
        self._flushing.add(task)
        task.add_done_callback(self._flushing.discard)

    def _cancel_flush(self) -> None:
        if self._flush:
            self._flush.cancel()
            self._flush = None

    async def _run_queued(self) -> None:
        if self._connection and self._queue:
            self._queue.append(last := QueuedWork(lambda db: None))
            await internals.on_its_thread(self._connection, lambda db: run_through(db, self._queue, last))

    def stop(self) -> None:
        """Refuses each job that has not begun, queued ones included."""
        self._stopped = True

    async def close(self) -> None:
        self.stop()
        self._cancel_flush()
        await self._run_queued()
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()
        if self._lock:
            self._lock.release()
