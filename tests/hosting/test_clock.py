"""What the passing of time does to a bot that keeps running, on SimCord's clock."""

import pytest

from bot.client import system_die
from bot.cogs.maintenance import DAY
from bot.delivery import clock
from bot.demo.stage import Stage, running
from bot.storage import files


async def test_an_ended_fight_sheds_its_snapshots_after_a_week(tmp_path):
    def snapshots():
        with files.reading(tmp_path / "bot.db") as db:
            return db.execute("SELECT count(*) FROM snapshots").fetchone()[0]

    async with running(tmp_path / "bot.db", system_die) as (env, bot):
        stage = Stage(env, bot)
        await stage.type("Overseer", "encounter start")
        await stage.type("Overseer", "encounter end")
        await env.advance_time(6.9 * DAY)
        assert snapshots() == 2
        await env.advance_time(0.4 * DAY)
        assert snapshots() == 1


@pytest.mark.parametrize("wrong_by", [400 * DAY, -400 * DAY])
async def test_a_wrong_clock_on_the_host_deletes_nothing_early(tmp_path, monkeypatch, wrong_by):
    async with running(tmp_path / "bot.db", system_die) as (env, bot):
        stage, right = Stage(env, bot), clock._host_time
        await stage.type("Overseer", "encounter start")
        monkeypatch.setattr(clock, "_host_time", lambda: right() + wrong_by)
        await stage.type("Overseer", "encounter end")
        for offset in (0, wrong_by):
            monkeypatch.setattr(clock, "_host_time", lambda offset=offset: right() + offset)
            await bot.get_cog("Maintenance").on_guild_remove(bot.guilds[0])
            with files.reading(tmp_path / "bot.db") as db:
                assert db.execute("SELECT left_at FROM servers").fetchone()[0] >= right() - 60
            await env.advance_time(DAY)
        assert "Undone" in (await stage.type("Overseer", "undo")).response.content
