"""The open message outlives the process."""

import signal

import pytest

from tests.loopback.interactions import UPDATE
from tests.loopback.server import until

from .rig import AXE, CLUB, PATIENCE, Duel, Table, rescued, with_a_spare_hunter

MISSED, FIRST_TIME = "just before I restarted", "went through the first time"
CALLBACK, SEND, UPLOAD = ("POST", "*/callback"), ("POST", "/channels/*/messages"), ("PATCH", "*/@original")


async def restart(bot, number):
    bot.signal(number)
    assert await bot.wait(PATIENCE) == (-number if number == signal.SIGKILL else 0)
    await bot.start()
    await bot.ready()


async def test_a_turn_goes_on_in_its_message_after_a_stop(host):
    async with host.process() as bot:
        table = await Duel(host).ready()
        await table.swing(AXE).finished(PATIENCE)
        before = table.channel.messages
        await restart(bot, signal.SIGTERM)
        assert (await table.swing(CLUB).finished(PATIENCE)).type == UPDATE
        assert await table.at_rest() is table.turn
        assert (table.channel.messages, table.turn.edits) == (before, 2)
        assert (table.times_shown(AXE), table.times_shown(CLUB)) == (1, 1)

        await table.amy.click(table.turn, "End turn").finished(PATIENCE)
        await restart(bot, signal.SIGTERM)
        assert table.pings(table.bo) == [await table.at_rest()]
        assert not table.turn.components
    assert "Traceback" not in bot.output


async def test_what_was_stored_just_before_a_kill_is_shown_once_at_the_next_start(host):
    async with host.process() as bot:
        tables = edited, landed, ended, typed = [await Duel(host).ready() for _ in range(4)]
        held = [
            host.discord.faults.hold("POST", "*/callback", channel=table.channel, applied=table is landed)
            for table in tables
        ]
        edited.swing(AXE)
        landed.swing(AXE)
        ended.amy.click(ended.turn, "End turn")
        typed.hit("777")
        await until(lambda: all(hold.hits for hold in held), PATIENCE)
        for _ in range(2):
            await restart(bot, signal.SIGKILL)
            newest = [await table.at_rest() for table in tables]
            assert newest[:2] == [edited.turn, landed.turn]
            assert (edited.times_shown(AXE), landed.times_shown(AXE)) == (1, 1)
            assert ended.public("Bo's turn") == ended.public(MISSED) == ended.pings(ended.bo) == [newest[2]]
            assert typed.public("777") == typed.public(MISSED) == [newest[3]]
            assert typed.lost == 777
            assert not ended.turn.components + typed.turn.components
        await ended.bo.click(newest[2], "End turn").finished(PATIENCE)
        assert ended.row().fight().current.name == "Ghoul"


@pytest.mark.parametrize("route", [CALLBACK, SEND])
async def test_a_message_that_was_posted_just_before_a_kill_is_not_posted_again(host, route):
    async with host.process() as bot:
        table = await Duel(host).ready()
        if route == SEND:
            host.discord.faults.fail(*CALLBACK, 404, 10062)
        host.discord.faults.hold(*route, applied=True)
        table.amy.click(table.turn, "End turn")
        await until(lambda: table.public("Bo's turn"), PATIENCE)
        await restart(bot, signal.SIGKILL)
        newest = await table.at_rest()
        assert table.public("Bo's turn") == table.pings(table.bo) == [newest]


async def recovered(host):
    await until(lambda: not host.sql("SELECT 1 FROM unanswered"), PATIENCE)


async def test_nor_is_it_after_a_second_kill_during_the_recovery(host):
    async with host.process() as bot:
        table = await Duel(host).ready()
        host.discord.faults.hold(*CALLBACK, applied=True)
        await table.land("777")
        edits = host.discord.faults.hold("PATCH", "/channels/*", times=99)  # so it confirms nothing
        await restart(bot, signal.SIGKILL)
        await recovered(host)
        edits.stop()
        await restart(bot, signal.SIGKILL)
        assert [await table.at_rest()] == table.public("777")


# Each with words from its result, and whether the table is to see them.
COMMANDS = [
    ("damage", {"target": "Amy,Bo", "amount": "777"}, "777", True),
    ("roll", {"dice": "d6+777"}, "777", True),
    ("horror add", {"name": "Hag", "hp": 777}, "Hag", True),  # it is answered in private
    ("horror add", {"name": "Lurker", "hp": 777, "hidden": True}, "Lurker", False),
]


@pytest.mark.parametrize("applied", [False, True], ids=["before the answer", "once Discord has the answer"])
async def test_a_kill_leaves_each_result_shown_once_and_only_a_missed_one_is_not_repeated(host, applied):
    async with host.process() as bot:
        tables = [await Table(host).ready() for _ in COMMANDS]
        held = host.discord.faults.hold(*CALLBACK, times=len(tables), applied=applied)
        for table, (command, options, *_) in zip(tables, COMMANDS, strict=True):
            table.overseer.slash(command, **options)
        await until(lambda: held.hits == held.times, PATIENCE)
        await restart(bot, signal.SIGKILL)
        await recovered(host)
        for table, (command, options, words, is_public) in zip(tables, COMMANDS, strict=True):
            await table.at_rest()
            assert len(table.public(words)) == is_public
            assert applied or table.public(MISSED) == table.public(words)
            assert command != "horror add" or not table.public("777")
            steps = table.row().steps
            again = await table.say(command, **options)
            assert (FIRST_TIME in again.text, table.row().steps == steps) == (not applied, not applied)
            assert applied or (words in again.text and again.message.ephemeral)
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("route", [CALLBACK, UPLOAD])
async def test_a_deleted_hunters_file_survives_a_kill(host, route):
    async with host.process() as bot:
        table = await with_a_spare_hunter(Table(host))
        held = host.discord.faults.hold(*route)
        answer = table.amy.slash("hunter delete", hunter="Spare")
        await until(lambda: held.hits, PATIENCE)
        await restart(bot, signal.SIGKILL)
        await recovered(host)
        if route == CALLBACK:  # with no deferral to fill in, they have to ask again
            answer = table.amy.slash("hunter delete", hunter="Spare")
        await rescued(table, await answer.finished(PATIENCE))
        assert not table.public("Spare")
