"""The process is killed or told to stop."""

import asyncio
import itertools
import random
import re
import signal
import sqlite3
from collections import Counter
from contextlib import closing
from time import perf_counter

import pytest

from tests.loopback.server import until

from .rig import PATIENCE, Table, stored


async def keep_hitting(table, sent, labels):
    """Each hit is for 1, and shows a sum that no other does."""
    while True:
        label = next(labels)
        sent[hit := table.hit(f"d1 + {label} - {label}")] = label
        await hit.finished(PATIENCE)


def times_shown(table):
    """By label."""
    shown = (re.search(r"\+ (\d+) - \1", message.content) for message in table.public("takes"))
    return Counter(int(found[1]) for found in shown)


def is_at_rest(table):
    query = "SELECT 1 FROM messages WHERE fight = ? AND (NOT is_open OR shown < length(story))"
    return not table.host.sql(query, table.row().id)


@pytest.mark.parametrize("kills", [2, pytest.param(200, marks=pytest.mark.long)])
async def test_sigkill_under_load_loses_nothing_and_shows_each_result_once(host, kills):
    chance, labels, totals = random.Random(kills), itertools.count(1), Counter()
    async with host.process() as bot:
        tables = await asyncio.gather(*(Table(host).ready() for _ in range(4)))
        for _ in range(kills):
            sent = {}
            load = [asyncio.create_task(keep_hitting(table, sent, labels)) for table in tables * 2]
            await until(lambda sent=sent: any(hit.text for hit in sent), PATIENCE)
            await asyncio.sleep(chance.uniform(0, 0.15))
            await bot.kill()
            for task in load:
                task.cancel()
            await bot.start()
            await bot.ready()

            steps = {step for (step,) in host.sql("SELECT id FROM steps WHERE number > 3")}
            landed = {hit for hit in sent if int(hit.payload["id"]) in steps}
            answered = {hit for hit in sent if hit.text}
            totals.update(sent=len(sent), stored=len(landed), answered=len(answered))
            assert answered <= landed
            assert len(steps) == totals["stored"]
            assert host.sql("PRAGMA integrity_check") == [("ok",)]
            assert host.sql("SELECT count(*) FROM snapshots") == host.sql("SELECT count(*) FROM steps")
            await until(lambda: not host.sql("SELECT 1 FROM unanswered"), PATIENCE)
            for table in tables:
                hits = host.sql("SELECT count(*) - 3 FROM steps WHERE fight = ?", table.row().id)
                assert [(table.lost,)] == hits
                await table.tracker_is_right()
                await until(lambda table=table: is_at_rest(table), PATIENCE)
                assert times_shown(table) == {sent[hit]: 1 for hit in landed if hit.channel is table.channel}
                for message in table.channel.messages:  # keeps the searches short
                    if not message.pinned:
                        table.channel.delete(message)
            host.discord.check_requests()
    assert len(host.discord.log.find("PUT", "*/commands")) <= 1  # a long run overflows the log
    print(f"{kills} kills: {dict(totals)}")


async def test_a_tracker_posted_just_before_a_kill_is_not_posted_again(host):
    async with host.process() as bot:
        table = Table(host)
        pinning = host.discord.faults.delay(60, "PUT", "*/pins/*", times=1)
        await table.say("encounter start")
        await until(lambda: pinning.hits, PATIENCE)
        await table.say("horror add", name="Ghoul", hp=9)
        await bot.kill()
        assert table.row().tracker is None
        await bot.start()
        await table.tracker_is_right()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_work_in_flight_finish(host, number):
    async with host.process() as bot:
        table = await Table(host).ready()
        slow = host.discord.faults.delay(0.1, "POST", "*/callback")
        hit = table.hit()
        await until(lambda: slow.hits, PATIENCE)
        bot.signal(number)
        assert await bot.wait(PATIENCE) == 0
    assert "Traceback" not in bot.output
    assert not host.database.with_name("bot.db-wal").exists()
    assert (hit.type is not None, table.lost) == (True, 1)
    await table.tracker_is_right()


@pytest.mark.long
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("state", ["idle", "flooded", "Discord hangs", "logging in"])
async def test_a_signal_ends_the_process_cleanly(host, number, state):
    hits = []
    bot = host.process()
    refused = host.discord.faults.refuse_logins(times=99 * (state == "logging in"))
    await bot.start()
    try:
        if state == "logging in":
            await until(lambda: refused.hits)
        else:
            await bot.ready()
            table = await Table(host).ready()
        if state == "Discord hangs":
            hanging = host.discord.faults.delay(60)
            table.hit()
            await until(lambda: hanging.hits)
        if state == "flooded":
            hits = [table.hit() for _ in range(300)]
            await hits[0]
        start = perf_counter()
        bot.signal(number)
        assert await bot.wait() == 0
        took = perf_counter() - start
    finally:
        await bot.kill()
    print(f"{number.name}, {state}: exit in {took:.2f} s")
    assert "Traceback" not in bot.output
    for hit in hits:
        assert stored(host, hit) == ("Amy" in hit.text)


@pytest.mark.long
async def test_a_stop_refuses_what_is_still_queued_behind_a_slow_disk(host):
    async with host.process() as bot:
        table = await Table(host).ready()
        with closing(sqlite3.connect(host.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            first, queued = table.hit(), table.hit()
            await queued.answered(PATIENCE)  # the deferral
            bot.signal(signal.SIGTERM)
            await until(lambda: not host.discord.gateway.connected_shards, PATIENCE)
        assert await bot.wait(PATIENCE) == 0
    assert not stored(host, queued)
    assert table.lost == stored(host, first)
