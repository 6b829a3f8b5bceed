"""Jobs that share a commit still stand or fall alone."""

import asyncio
import sqlite3
from collections import deque
from contextlib import closing

import pytest

from bot.config import Config
from bot.storage import compaction, files, servers, transactions
from bot.storage import database as database_module
from bot.storage.database import Closing, Database
from bot.storage.transactions import QueuedWork, run_batch
from rules.refusal import Refusal
from tests.loopback.server import until


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.setattr(transactions, "LONGEST_BATCH", 60)
    with closing(files.connect(tmp_path / "test.db")) as connection:
        yield connection


def adding(server, *, refused=False):
    def work(db):
        servers.ensure(db, server)
        if refused:
            raise Refusal("No.")
        return server

    return work


def on_disk(path):
    with files.reading(path) as other:
        return [server for (server,) in other.execute("SELECT id FROM servers")]


def test_a_refusal_takes_back_only_its_own_job(db, tmp_path):
    jobs = [QueuedWork(adding(number, refused=number % 2 == 1)) for number in range(1, 7)]
    commits = []
    db.set_trace_callback(lambda statement: commits.append(statement) if statement == "COMMIT" else None)
    run_batch(db, deque(jobs))
    assert [job.result for job in jobs if not job.error] == on_disk(tmp_path / "test.db") == [2, 4, 6]
    assert len(commits) == 1


def test_a_full_disk_fails_every_job_that_it_took_with_it(db, tmp_path):
    db.execute("PRAGMA max_page_count = 1")

    def overflow(db):
        db.execute("INSERT INTO meta VALUES ('big', zeroblob(100000))")

    queue = deque(jobs := [QueuedWork(adding(1)), QueuedWork(overflow), QueuedWork(adding(3))])
    while queue:
        run_batch(db, queue)
    assert isinstance(jobs[1].error, sqlite3.OperationalError)
    assert [job.result for job in jobs if not job.error] == on_disk(tmp_path / "test.db") == [3]


def test_a_failed_commit_fails_the_whole_batch(db, tmp_path):
    def orphan(db):
        db.execute("PRAGMA defer_foreign_keys = ON")
        db.execute("INSERT INTO faces VALUES (99, 1, 6, 1, 1)")

    jobs = [QueuedWork(adding(1)), QueuedWork(orphan)]
    run_batch(db, deque(jobs))
    assert all(isinstance(job.error, sqlite3.IntegrityError) for job in jobs)
    assert on_disk(tmp_path / "test.db") == []


@pytest.mark.parametrize("longest", [0, 60])
async def test_each_caller_gets_its_own_result_once_it_is_on_disk(tmp_path, monkeypatch, longest):
    monkeypatch.setattr(transactions, "LONGEST_BATCH", longest)
    database = Database(Config(database=str(tmp_path / "test.db")))
    await database.open()

    async def add(number):
        return await database.run(adding(number)) == number and number in on_disk(tmp_path / "test.db")

    try:
        assert all(await asyncio.gather(*map(add, range(1, 41))))
    finally:
        await database.close()


def test_a_job_that_shared_an_earlier_commit_waits_for_no_later_job(db):
    first, second, later = QueuedWork(adding(1)), QueuedWork(adding(2)), QueuedWork(adding(3))
    queue = deque([first, second])
    transactions.run_through(db, queue, first)
    queue.append(later)
    transactions.run_through(db, queue, second)
    assert (second.result, list(queue)) == (2, [later])


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "NOTES_WAIT", 600)
    database = Database(Config(database=str(tmp_path / "test.db")))
    await database.open()
    yield database
    await database.close()


async def test_a_note_waits_for_the_next_job_and_runs_before_it(database, tmp_path):
    database.soon(adding(1))
    assert on_disk(tmp_path / "test.db") == []
    assert await database.run(servers.every) == on_disk(tmp_path / "test.db") == [1]


async def test_with_no_job_a_note_gets_a_commit_of_its_own(database, tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "NOTES_WAIT", 0)
    database.soon(adding(1))
    assert await until(lambda: on_disk(tmp_path / "test.db")) == [1]


@pytest.mark.parametrize("longest", [0, 60])
async def test_closing_stores_every_note_though_jobs_are_refused(database, tmp_path, monkeypatch, longest):
    monkeypatch.setattr(transactions, "LONGEST_BATCH", longest)
    database.stop()
    with pytest.raises(Closing):
        await database.run(adding(9))
    for number in (1, 2, 3):
        database.soon(adding(number, refused=number == 2))
    await database.close()
    assert on_disk(tmp_path / "test.db") == [1, 3]


def test_savepoints_are_kept_in_memory_and_a_rewrite_of_the_file_is_not(tmp_path):
    in_memory, statements = (2,), []
    with closing(files.connect(tmp_path / "test.db")) as db:
        db.set_trace_callback(statements.append)
        compaction.rewrite(db)
        assert db.execute("PRAGMA temp_store").fetchone() == in_memory
    asked = [statement.strip(" ;") for statement in statements]
    assert asked.index("PRAGMA temp_store=FILE") < asked.index("VACUUM")
