"""`deathmark erase`, and what erasing leaves in the database's files."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.storage import compaction, fights, files
from rules.model import integrity
from tests.loopback.server import until
from tests.storage import test_frozen as frozen
from tests.storage import traces

from .rig import PATIENCE, Table
from .test_files import deathmark

NAME = "Zebedee"


async def played(host):
    """Two servers. Amy, on the first, goes by the name."""
    table, other = Table(host), Table(host)
    table.amy.name = NAME
    for each in (table, other):
        await each.open()
        for _ in range(20):
            await each.amy.slash("damage", target=each.amy.name, amount="1d6").finished(PATIENCE)
    return table, other


def left(host, *needles):
    return traces.anywhere(host.database, *needles)


async def test_a_user_and_then_a_server_are_erased_from_the_command_line(host, capsys):
    async with host.process():
        table, other = await played(host)
        assert deathmark(host, "erase", "--user", table.amy.id) == 1
        assert "Stop it" in capsys.readouterr().err
    assert deathmark(host, "backup") == deathmark(host, "erase", "--user", table.amy.id) == 0
    assert "may still hold the data" in capsys.readouterr().out
    assert not left(host, NAME, table.amy.id)

    async with host.process():
        assert "takes" in (await table.say("damage", target="Forgotten 1,Bo", amount="1")).text
    server, size = table.channel.guild.id, host.database.stat().st_size
    assert deathmark(host, "erase", "--server", server) == 0
    assert not left(host, server, table.channel.id, table.bo.id, "Forgotten")
    assert host.database.stat().st_size < size
    assert len(other.row().fight().creatures) == 2
    assert deathmark(host, "erase", "--server", server) == 1


@pytest.mark.parametrize("options", [[], ["--user", "5"], ["--user", "Amy"], ["--server", str(2**63)]])
async def test_what_is_no_discord_id_is_refused(host, options):
    with pytest.raises(SystemExit):
        deathmark(host, "erase", *options)


@pytest.mark.parametrize("version", [2, 3, 4])
@pytest.mark.parametrize(("user", "name"), [(frozen.AMY.id, "Amy"), (frozen.OVERSEER.id, "")])
async def test_a_user_is_erased_from_the_database_of_an_older_release(host, version, user, name):
    shutil.copy(frozen.FROZEN / f"format-{version}.sqlite", host.database)
    needles = [user, name] if name else [user]
    assert left(host, user)
    assert deathmark(host, "erase", "--user", user) == 0
    assert not left(host, *needles)
    assert not host.sql("SELECT 1 FROM steps WHERE actor = ?", name or "Overseer")
    with files.reading(host.database) as db:
        assert not list(integrity.faults(fights.running_in(db, frozen.CHANNEL).fight()))


def pad(host):
    """Makes the file too large to be rewritten while the bot runs."""
    host.sql("INSERT INTO meta VALUES ('padding', zeroblob(?))", compaction.QUICK_TO_REWRITE)


@pytest.mark.parametrize("is_large", [False, True])
async def test_a_purge_gives_the_space_back_while_the_bot_runs(host, is_large):
    async with host.process():
        table, other = await played(host)
        host.discord.remove_guild(table.channel.guild)
        await until(lambda: host.sql("SELECT 1 FROM servers WHERE left_at"), PATIENCE)
    host.sql("UPDATE servers SET left_at = left_at - 31 * 86400")
    if is_large:
        pad(host)
    size, wal = host.database.stat().st_size, host.database.with_name("bot.db-wal")
    async with host.process():
        await until(lambda: host.database.stat().st_size < size, PATIENCE)
        await until(lambda: host.sql("PRAGMA freelist_count") == [(0,)] and not wal.stat().st_size, PATIENCE)
        await other.land()
    assert not traces.in_columns(host.database, NAME, table.amy.id)
    if is_large:
        assert host.sql("SELECT 1 FROM meta WHERE key = 'rewrite'")
        host.create_database()  # as a start does
    assert not left(host, NAME, table.amy.id)
    assert not host.sql("SELECT 1 FROM meta WHERE key = 'rewrite'")


async def test_what_an_older_release_deleted_goes_at_the_upgrade(host):
    shutil.copy(frozen.FROZEN / "format-3.sqlite", host.database)
    with closing(sqlite3.connect(host.database)) as db:
        db.executescript(
            f"PRAGMA secure_delete=OFF; INSERT INTO meta VALUES ('x', '{NAME * 9000}');"
            " DELETE FROM meta WHERE key = 'x';"
        )
    assert left(host, NAME)
    host.create_database()
    assert not left(host, NAME)


async def test_deleted_rows_are_zeroed_and_a_reader_is_not_waited_for(host):
    with closing(files.connect(host.database)) as db:
        db.executescript(f"INSERT INTO meta VALUES ('x', '{NAME * 9000}'); DELETE FROM meta;")
        with files.reading(host.database) as reader:
            reader.executescript("BEGIN; SELECT * FROM meta;")
            assert not compaction.empty_wal(db)
        assert compaction.empty_wal(db)
        assert not traces.in_files(host.database, NAME)
