"""How long forgetting someone holds up another channel, and whether a kill stops it."""

import asyncio
import itertools
import time
from contextlib import closing

import pytest

from bot.service import opening
from bot.service.call import Call
from bot.service.play import play
from bot.storage import files
from rules.authority import Actor
from rules.input.fields import Stats
from tests.loopback.identity import snowflake
from tests.loopback.server import until
from tests.rules.table import c
from tests.storage import traces

from .rig import PATIENCE, Table

pytestmark = pytest.mark.long
NAME = "Zebedee"


def fill(host, table, fights, steps):
    """Fights of 8 and of 200 creatures. Amy plays in every other one."""
    moments, overseer = itertools.count(snowflake() - 2**40), Actor(table.overseer.id, "Overseer")
    with closing(files.connect(host.database)) as db:
        for number in range(fights):
            player = Actor(table.bo.id, "Bo") if number % 2 else Actor(table.amy.id, NAME)
            channel = host.discord.add_channel(table.channel.guild).id

            def call(actor, channel=channel):
                return Call(
                    db, table.channel.guild.id, channel, actor, next(moments), time.time(), lambda _: 1
                )

            opening.start(call(overseer), "Crypt")
            play(call(player), c.Join(Stats(name=f"{player.name} {number}", max_hp=9999)))
            for ghoul in range(7 if number > 1 else 199):
                play(call(overseer), c.AddHorror(Stats(name=f"Ghoul {ghoul}", hp=9)))
            for _ in range(steps):
                play(call(player), c.Damage(player.name, "1d6"))
            db.commit()


async def forget(table):
    asked = await table.amy.slash("hunter forget").finished(PATIENCE)
    return await table.amy.click(asked.message, "Delete them all").finished(PATIENCE)


def is_pending(host):
    return host.sql("SELECT 1 FROM erasures WHERE subject")


async def answer_time(table):
    start = time.monotonic()
    await table.say("roll", dice="d6")
    return time.monotonic() - start


async def test_another_channel_plays_on(host):
    table, other = Table(host), Table(host)
    table.amy.name = NAME
    fill(host, table, 40, 500)
    size = host.database.stat().st_size
    async with host.process():
        await other.open()
        usual = [await answer_time(other) for _ in range(200)]
        start, forgetting, waits = time.monotonic(), asyncio.create_task(forget(table)), []
        while not forgetting.done() or is_pending(host):
            waits.append(await answer_time(other))
        took = time.monotonic() - start
        waits += [await answer_time(other) for _ in range(200)]
    assert not traces.in_columns(host.database, NAME, table.amy.id)
    stale = sum(file.read_bytes().count(NAME.encode()) for file in host.database.parent.glob("bot.db*"))
    start = time.monotonic()
    host.create_database()
    print(
        f"{size / 2**20:.0f} MiB in {took:.1f} s; slowest of {len(waits)} answers {max(waits):.3f} s, "
        f"99% {sorted(waits)[len(waits) * 99 // 100]:.3f} s, before it {max(usual):.3f} s; "
        f"{stale} stale copies until a start of {time.monotonic() - start:.1f} s"
    )
    assert not traces.anywhere(host.database, NAME, table.amy.id)


async def test_it_is_finished_after_kills(host):
    table = Table(host)
    table.amy.name = NAME
    fill(host, table, 10, 500)
    async with host.process():
        await forget(table)
    async with host.process():
        await until(lambda: host.sql("SELECT 1 FROM steps WHERE actor LIKE 'Forgotten%'"), PATIENCE)
    assert is_pending(host)
    async with host.process():
        await until(lambda: not is_pending(host), 4 * PATIENCE)
    host.create_database()
    assert not traces.anywhere(host.database, NAME, table.amy.id)
