"""The fake Discord, proved with real discord.py processes."""

import asyncio

import pytest

from .guilds import PIN_MESSAGES
from .launch import is_loopback
from .messages import File
from .process import BotProcess
from .server import RECENT_MESSAGES, FakeDiscord, until

FLOOR = "benchmarks.floor:main"


async def test_the_floor_answers_on_two_shards_and_through_faults(tmp_path):
    async with FakeDiscord(shards=2) as discord, BotProcess(discord, FLOOR, tmp_path / "floor.db") as bot:
        ada, bo = (discord.add_user(discord.add_channel(), name) for name in ("Ada", "Bo"))
        first, second = await asyncio.gather(ada.slash("floor"), bo.slash("floor"))
        assert (first.text, second.text) == ("ok", "ok")
        assert discord.gateway.connected_shards == [0, 1]
        assert bot.rss_mib > 0
        counter = await until(lambda: next((m for m in ada.channel.messages if m.edits), None))

        discord.send(first)
        await until(lambda: first.repeated_answers)
        assert [request.code for request in discord.log.failed()] == [40060]

        limited = discord.faults.fail("PATCH", "/channels/*", 429, times=2, retry_after=0.01)
        await ada.slash("floor")
        await until(lambda: limited.hits == 2 and counter.edits == 2)

        discord.faults.delay(60, channel=bo.channel)
        held = bo.slash("floor")
        await until(lambda: discord.log.find("POST", f"/interactions/{held.payload['id']}/*"))
        await discord.gateway.drop(shard=0)
        missed = ada.slash("floor")
        assert not missed.delivered
        assert (await missed).text == "ok"
        assert (discord.gateway.identifies, discord.gateway.resumes) == (2, 1)
        assert held.type is None


async def test_a_wrong_token_ends_the_process(tmp_path):
    async with FakeDiscord() as discord:
        bot = await BotProcess(discord, FLOOR, tmp_path / "floor.db", token="wrong").start()
        assert await bot.wait() == 1
        assert "LoginFailure" in bot.output
        assert [request.status for request in discord.log] == [401]


async def test_every_kind_of_interaction():
    async with FakeDiscord() as discord, BotProcess(discord, "tests.loopback.sample_bot:main"):
        thread = discord.add_thread(discord.add_channel())
        ada = discord.add_user(thread, "Ada", roles=[discord.add_role(thread.guild, "Overseer")])

        assert (await ada.autocomplete("sample menu", "text", "hi")).choices[0]["name"] == "HI"
        menu = (await ada.slash("sample menu", text="Pick")).message
        assert (await ada.choose(menu, "Left")).text == "Chose l"
        await ada.submit(await ada.click(menu, "Rename"), {"Name": "Moth"})
        assert (menu.text, menu.edits) == ("Named Moth", 2)

        reply = await ada.slash("sample reverse", file=File("a.txt", b"abc"), who=ada).finished()
        assert (reply.text, reply.message.files[0].content) == ("Overseer", b"cba")
        assert reply.message.ephemeral
        assert (await until(lambda: reply.followups))[0].text == "Done"

        discord.faults.fail("POST", "/channels/*/messages", 429, retry_after=0.01, applied=True)
        assert (await ada.slash("sample pin", length=4000)).text == "Pinned"
        assert [message for message in thread.messages if message.nonce] == thread.pins
        assert (await ada.slash("sample pin", length=4001)).text == "50035"
        thread.app_permissions &= ~PIN_MESSAGES
        assert (await ada.slash("sample pin", length=1)).text == "50013"


def test_without_retention_a_channel_keeps_its_pins_and_latest_messages():
    channel = FakeDiscord(retain=False).add_channel()
    tracker = channel.post({"content": "tracker"}, [])
    channel.set_pinned(tracker, True)
    for _ in range(3 * RECENT_MESSAGES):
        channel.post({"content": "reply"}, [])
    assert len(channel.messages) == RECENT_MESSAGES + 1
    assert channel.pins == [tracker]


@pytest.mark.parametrize(
    ("host", "allowed"), [("127.0.0.1", True), ("::1", True), ("192.0.2.1", False), ("host.invalid", False)]
)
def test_only_loopback_names_count_as_loopback(host, allowed):
    assert is_loopback(host) is allowed
