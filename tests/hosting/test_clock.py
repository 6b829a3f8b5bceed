"""What the passing of time does to a bot that keeps running, on SimCord's clock."""

from bot.client import system_die
from bot.cogs.chores import DAY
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
