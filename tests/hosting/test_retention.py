"""What goes, and when. The bot's clock is real, so stored times are moved back instead."""

from bot.cogs.maintenance import DAY
from tests.loopback.server import until

from .rig import PATIENCE, Table


def left_at(table):
    return table.host.sql("SELECT left_at FROM servers WHERE id = ?", table.channel.guild.id)[0][0]


def snapshots(table):
    query = "SELECT count(*) FROM snapshots JOIN steps ON step = id WHERE fight = ?"
    return table.host.sql(query, table.row().id)[0][0]


def age(table, days):
    sql, seconds, server = table.host.sql, days * DAY, table.channel.guild.id
    sql("UPDATE servers SET left_at = left_at - ? WHERE id = ?", seconds, server)
    sql("UPDATE fights SET changed_at = changed_at - ? WHERE server = ?", seconds, server)


async def test_old_data_goes_and_nothing_else(host):
    discord = host.discord
    async with host.process() as bot:
        tables = [await Table(host).open() for _ in range(8)]
        gone, recent, back, back_unseen, down, gone_unseen, ended, just_ended = tables
        await gone.say("roll", dice="d6")
        for table in (ended, just_ended):
            await table.say("encounter end")
        discord.remove_guild(down.channel.guild, outage=True)
        for table in (gone, recent, back_unseen, back):
            discord.remove_guild(table.channel.guild)
        await until(lambda: left_at(back), PATIENCE)
        discord.restore_guild(back.channel.guild)
        await until(lambda: not left_at(back), PATIENCE)
        assert left_at(down) is None
        await bot.kill()

        discord.remove_guild(gone_unseen.channel.guild)
        discord.restore_guild(back_unseen.channel.guild)
        for table in tables:
            age(table, {recent: 29.9, ended: 7.1, just_ended: 6.9}.get(table, 30.1))
        await bot.start()
        await until(lambda: snapshots(ended) == 1, PATIENCE)

        assert [table for table in tables if not table.row()] == [gone]
        assert [table for table in tables[1:] if left_at(table)] == [recent, gone_unseen]
        for name in ("sheets", "faces"):
            assert not host.sql(f"SELECT 1 FROM {name} WHERE server = ?", gone.channel.guild.id)
        assert not host.sql("PRAGMA foreign_key_check")
        assert (snapshots(just_ended), snapshots(back)) == (4, 3)
        assert "Amy" in (await ended.say("log")).text

        first = just_ended.row().id
        await just_ended.say("encounter start")
        assert host.sql("SELECT count(*) FROM snapshots JOIN steps ON step = id WHERE fight = ?", first) == [
            (1,)
        ]
