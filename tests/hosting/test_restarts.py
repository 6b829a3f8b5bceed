"""The open message outlives the process."""

import signal

from tests.loopback.interactions import UPDATE
from tests.loopback.server import until

from .rig import AXE, CLUB, PATIENCE, Duel

MISSED = "just before I restarted"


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


async def test_a_message_posted_by_the_channel_just_before_a_kill_is_not_posted_again(host):
    async with host.process() as bot:
        table = await Duel(host).ready()
        host.discord.faults.fail("POST", "*/callback", 404, 10062)
        host.discord.faults.hold("POST", "/channels/*/messages", applied=True)
        table.amy.click(table.turn, "End turn")
        await until(lambda: table.public("Bo's turn"), PATIENCE)
        await restart(bot, signal.SIGKILL)
        newest = await table.at_rest()
        assert table.public("Bo's turn") == table.pings(table.bo) == [newest]
