"""Deadlines, and what gives way under load. Each bot runs with limits that a test can reach."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.guilds import VIEW_CHANNEL
from tests.loopback.interactions import DEFER, TOKEN_LIFETIME
from tests.loopback.server import until

from .rig import AXE, PATIENCE, Duel, Table

CALLBACK = "POST", "*/callback"
TRACKERS, DATABASE = "bot.delivery.trackers", "bot.storage.database"


async def test_the_deadline_counts_from_the_interactions_own_time(host):
    constants = {"bot.delivery.dispatcher.DEFER_AFTER": 600, "bot.delivery.clock.ANSWER_DEADLINE": 1000}
    async with host.patched(constants):
        prompt, late = await Table(host).ready(), await Table(host).ready()
        late.overseer.seconds_ahead = -600
        with closing(sqlite3.connect(host.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            waiting = prompt.hit()
            assert (await late.hit().answered(PATIENCE)).type == DEFER
        assert (await waiting.finished(PATIENCE)).type != DEFER
        await until(lambda: late.public("takes"), PATIENCE)


@pytest.mark.parametrize("hangs", [False, pytest.param(True, marks=pytest.mark.long)])
async def test_an_answer_that_is_taken_but_never_confirmed_is_posted_once(host, hangs):
    async with host.process():
        table = await Table(host).ready()
        if hangs:
            host.discord.faults.hold(*CALLBACK, times=2, applied=True)
        else:
            host.discord.faults.fail(*CALLBACK, 404, 10062, times=2, applied=True)
        answers = [table.amy.slash("roll", dice="d6+555"), table.hit("777")]
        await until(lambda: len(host.discord.log.find("GET", "*/@original")) == 2, PATIENCE)
        await until(lambda: not host.sql("SELECT 1 FROM unanswered"), PATIENCE)
        assert [table.public("555"), table.public("777")] == [[answer.message] for answer in answers]
        await table.land("777")
        assert table.lost == 2 * 777, "it was answered, so the same again is no retry"


async def test_under_load_a_closed_message_loses_its_buttons_later(host):
    async with host.patched({f"{DATABASE}.BUSY_QUEUE": 0, f"{DATABASE}.STAYS_BUSY": 0.1}):
        table = await Table(host).ready()
        for amount in ("111", "222", "333"):
            await table.land(amount)
        await until(
            lambda: not any(table.public(amount)[0].components for amount in ("111", "222")), PATIENCE
        )
        (last,) = table.public("333")
        assert last.components
        await until(lambda: host.sql("SELECT id FROM messages") == [(last.id,)], PATIENCE)


async def test_a_late_edit_keeps_out_of_a_channel_that_the_bot_may_not_use(host):
    async with host.patched({f"{DATABASE}.BUSY_QUEUE": 0, f"{DATABASE}.STAYS_BUSY": 0.1}):
        channel = host.discord.add_channel()
        channel.app_permissions &= ~VIEW_CHANNEL
        table = await Duel(host, channel).open()
        table.begun.age(TOKEN_LIFETIME)
        await table.amy.slash("next").finished(PATIENCE)
        assert await table.at_rest() is not table.turn
        assert not host.discord.log.find("*", f"/channels/{channel.id}/*")


async def test_under_a_lasting_load_old_buttons_stay_and_only_refuse(host):
    busy = {f"{DATABASE}.BUSY_QUEUE": 0, f"{DATABASE}.STAYS_BUSY": 600}
    async with host.patched(busy | {"bot.delivery.live_messages.UNTIDY": 2}):
        table = await Table(host).open()
        hits = [await table.land() for _ in range(6)]
        await until(lambda: len(host.sql("SELECT 1 FROM messages")) == 3, PATIENCE)
        assert all(hit.message.components for hit in hits)
        assert "out of date" in (await table.overseer.click(hits[1].message, "Undo").finished(PATIENCE)).text
        assert table.lost == 6


async def among_many(host):
    other, table = await Table(host).ready(), await Duel(host).ready()
    return other, table, table.trackers[0].edits


async def test_among_many_tables_the_tracker_waits_for_the_turns_end(host):
    async with host.patched(
        {f"{TRACKERS}.MANY_TABLES": 1, f"{TRACKERS}.LONG_PAUSE": 600, f"{TRACKERS}.LATELY": 600}
    ) as bot:
        other, table, edits = await among_many(host)
        await table.swing(AXE).finished(PATIENCE)
        await table.land()
        await other.land()
        await other.tracker_is_right()  # a later change, outside any turn, has been and gone
        assert table.trackers[0].edits == edits
        await table.amy.slash("next").finished(PATIENCE)
        await table.tracker_is_right()
        assert table.trackers[0].edits == edits + 1

        await table.land()
        bot.signal(signal.SIGTERM)
        assert await bot.wait(PATIENCE) == 0
        await table.tracker_is_right()


@pytest.mark.parametrize(("many", "pause"), [(1, 0.2), (2, 600)], ids=["the pause ends", "few tables"])
async def test_a_change_within_a_turn_reaches_the_tracker_by_itself(host, many, pause):
    async with host.patched({f"{TRACKERS}.MANY_TABLES": many, f"{TRACKERS}.LONG_PAUSE": pause}):
        _, table, edits = await among_many(host)
        await asyncio.gather(table.land(), table.land())
        await table.tracker_is_right()
        assert table.trackers[0].edits > edits


@pytest.mark.long
async def test_a_stop_leaves_old_buttons_for_the_next_start_to_remove(host):
    async with host.patched({f"{DATABASE}.BUSY_QUEUE": 0, f"{DATABASE}.STAYS_BUSY": 0.1}) as bot:
        table = await Table(host).ready()
        first = await table.land()
        await table.at_rest()
        held = host.discord.faults.hold("PATCH", f"*/{first.payload['token']}/*")
        await table.land()
        await until(lambda: held.hits, PATIENCE)
        bot.signal(signal.SIGTERM)
        assert await bot.wait(PATIENCE) == 0
        await bot.start()
        await table.at_rest()
    assert "Traceback" not in bot.output
    assert not first.message.components
