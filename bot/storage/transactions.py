"""Running queued jobs so that they share one write to disk, and still stand or fall alone."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic
from typing import Any

from msgspec import Struct

LONGEST_BATCH = 0.02  # seconds, so that no answer waits long for the jobs behind it


class QueuedWork(Struct):
    work: Callable[[sqlite3.Connection], Any]
    result: Any = None
    error: Exception | None = None
    taken: bool = False


@contextmanager
def savepoint(db: sqlite3.Connection, name: str) -> Iterator[None]:
    """An error inside takes back only what was written inside. The commit releases it."""
    db.execute(f"SAVEPOINT {name}")
    try:
        yield
    except Exception:
        if db.in_transaction:
            db.execute(f"ROLLBACK TO {name}")
        raise


def run_through(db: sqlite3.Connection, queue: deque[QueuedWork], job: QueuedWork) -> None:
    """Returns once the job has been committed or has failed: at once, if that was in an earlier batch."""
    while not job.taken:
        run_batch(db, queue)


def run_batch(db: sqlite3.Connection, queue: deque[QueuedWork]) -> None:
    """Runs jobs from the front of the queue, and commits once. If SQLite fails, they all have."""
    batch: list[QueuedWork] = []
    deadline = monotonic() + LONGEST_BATCH
    try:
        with db:
            while queue and not (batch and monotonic() > deadline):
                batch.append(queue.popleft())
                _run(db, batch[-1])
    except sqlite3.Error as error:
        for job in batch:
            job.error = error


def _run(db: sqlite3.Connection, job: QueuedWork) -> None:
    job.taken, shared = True, db.in_transaction
    try:
        with savepoint(db, "job") if shared else nullcontext():
            job.result = job.work(db)
        if shared:  # which frees its pages' copies; releasing an outermost one would commit
            db.execute("RELEASE job")
    except Exception as error:
        job.error = error
        if not shared:
            db.rollback()
        elif not db.in_transaction:  # a full disk takes the whole transaction with it
            raise sqlite3.OperationalError(str(error)) from error
