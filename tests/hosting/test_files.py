"""Sharing, backing up, restoring, migrating and splitting the database."""

import asyncio
import sqlite3
import stat
from contextlib import AsyncExitStack, closing

import pytest

from bot.cli import main
from bot.errors import SetupError
from bot.storage import files, migrations
from tests.loopback.messages import File
from tests.loopback.server import until
from tests.storage.freeze import floor

from .rig import PATIENCE, Host, Table, assert_one_line


def deathmark(host, command, *args):
    """For the commands that never talk to Discord."""
    return main([command, "--config", str(host.config), *map(str, args)])


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


async def test_beside_a_running_bot_doctor_and_backup_work_and_the_backup_restores(host, tmp_path, capsys):
    backup = tmp_path / "copy.db"
    async with host.process() as bot:
        table = await Table(host).ready()
        await table.at_rest()
        await until(lambda: not host.sql("SELECT 1 FROM unanswered"), PATIENCE)
        before = dump(host.database)
        status, output = await host.outcome()
        assert_one_line(output, "Another Deathmark")
        assert (status, dump(host.database), host.discord.gateway.identifies) == (1, before, 1)

        status, output = await host.outcome("doctor")
        assert (status, output.count(": ok, ")) == (0, 3), output

        await table.land()
        copying = asyncio.create_task(asyncio.to_thread(deathmark, host, "backup", backup))
        while not copying.done():
            await table.land()
        assert copying.result() == 0
        await table.land()
        latest = table.lost
        assert deathmark(host, "backup", backup) == deathmark(host, "restore", backup) == 1
        assert "Stop it" in capsys.readouterr().err
        await bot.kill()  # which leaves the newest commits in the write-ahead log

        assert deathmark(host, "restore", backup) == 0
        restored = table.lost
        assert 1 <= restored < latest
        (kept,) = tmp_path.glob("bot-replaced-*.db")
        assert Table(Host(host.discord, tmp_path, kept.stem), table.channel).lost == latest

        await bot.start()
        await bot.ready()
        await table.tracker_is_right()
        await table.say("undo")
        assert table.lost == restored - 1
        assert len(host.discord.log.find("PUT", "*/commands")) == 2


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 20])
async def test_a_bad_backup_is_not_restored(host, tmp_path, capsys, content):
    host.create_database()
    before = host.database.read_bytes()
    if content is not None:
        (tmp_path / "bad.db").write_bytes(content)
    assert deathmark(host, "restore", tmp_path / "bad.db") == 1
    assert_one_line(capsys.readouterr().err, "bad.db")
    assert host.database.read_bytes() == before


async def test_a_backup_is_made_over_the_remains_of_a_failed_one(host, tmp_path, capsys):
    host.create_database()
    assert deathmark(host, "backup", tmp_path / "nowhere" / "copy.db") == 1
    assert_one_line(capsys.readouterr().err, "No backup was made")
    (tmp_path / "copy.db.partial").write_text("half a file" * 20)
    assert deathmark(host, "backup", tmp_path / "copy.db") == 0
    assert dump(tmp_path / "copy.db") == dump(host.database)


@pytest.fixture
def old(host, monkeypatch):
    """A host with a database of the first released format."""
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "SCRIPTS", {n: s for n, s in migrations.SCRIPTS.items() if n <= 2})
        patch.setattr(migrations, "NEWEST", 2)
        host.create_database()
    host.sql("INSERT INTO servers (id) VALUES (7)")
    return host


async def test_a_migration_starts_with_a_backup(old, tmp_path):
    before = dump(old.database)
    files.connect(old.database).close()
    (backup,) = tmp_path.glob("bot-format-2-*.db")
    assert dump(backup) == before
    assert files.inspect(old.database) == migrations.NEWEST


async def test_a_failing_migration_leaves_the_file_as_it_was(old, tmp_path, monkeypatch):
    before, broken = dump(old.database), tmp_path / "99_broken.sql"
    broken.write_text("DELETE FROM servers;\nSELECT * FROM nothing_at_all;")
    monkeypatch.setitem(migrations.SCRIPTS, 99, broken)
    with pytest.raises(SetupError, match="unchanged"):
        files.connect(old.database)
    assert dump(old.database) == before
    assert not list(tmp_path.glob("bot-format-*"))


async def test_every_copy_of_the_database_is_for_its_owner_alone(old, tmp_path):
    old.database.chmod(0o644)
    files.connect(old.database).close()
    assert (
        deathmark(old, "backup", tmp_path / "copy.db") == deathmark(old, "restore", tmp_path / "copy.db") == 0
    )
    assert [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("*.db")] == [0o600] * 4


def rows(*hosts):
    """Every row of every table, so that a table which `split` forgets is missed."""
    tables = hosts[0].sql(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('meta', 'erasures')"
    )
    return {
        table: sorted((row for host in hosts for row in host.sql(f"SELECT * FROM {table}")), key=repr)
        for (table,) in tables
    }


async def test_one_process_is_split_into_two_and_merged_again(host, tmp_path, capsys):
    discord = host.discord
    discord.shards = 2
    async with host.process():
        assert discord.gateway.connected_shards == [0, 1]
        tables = [await Table(host).ready() for _ in range(3)]
        for table in tables:
            await table.say("roll", dice="d6")
            await table.say("edit", target="Amy", charm="5")  # which leaves a question open
            await table.say("horror save", name="Ghoul", hp=9)
            await table.say("encounter prepare", name="Crypt", horrors="Ghoul x3")
            await table.say("map create", size="2x2", image=File("floor.png", floor()))
            await table.tracker_is_right()
            await table.at_rest()
            held = discord.faults.hold("POST", "*/callback")  # so that it stays unanswered
            table.hit()
            await until(lambda held=held: held.hits, PATIENCE)

    host.configure(shard_count=2, shard_ids=[0])
    status, output = await host.outcome()
    assert status == 1
    assert_one_line(output, "1 server(s) outside")

    halves = [Host(discord, tmp_path, f"half{n}", shard_count=2, shard_ids=[n]) for n in range(2)]
    assert [deathmark(half, "split", host.database) for half in halves] == [0, 0]
    assert all(rows(host).values())
    assert rows(*halves) == rows(host)
    async with AsyncExitStack() as stack:
        for half in halves:
            await stack.enter_async_context(half.process())
        for number, table in enumerate(tables):
            table.host = halves[number % 2]
            await table.at_rest()
            hit = await table.land("2")
            await table.tracker_is_right()
            assert (table.lost, hit.repeated_answers, len(table.public("takes"))) == (3, 0, 2)
    assert len(discord.log.find("PUT", "*/commands")) == 2  # the first process, and shard 0's

    merged = Host(discord, tmp_path, "merged")
    assert deathmark(merged, "split", host.database, halves[0].database) == 1
    assert "another of these databases" in capsys.readouterr().err
    assert deathmark(merged, "split", *(half.database for half in halves)) == 0
    assert rows(merged) == rows(*halves)
    assert deathmark(merged, "split", host.database) == 1
