"""The fake Discord, proved with real discord.py processes."""

import asyncio

import pytest

from .errors import Refusal
from .guilds import PIN_MESSAGES
from .interactions import DEFER_UPDATE, TOKEN_LIFETIME, UPDATE
from .launch import is_loopback
from .messages import COMPONENTS_V2, File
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
        assert (await ada.slash("sample pin", length=3999)).text == "Pinned"
        assert [message for message in thread.messages if message.nonce] == thread.pins
        assert (await ada.slash("sample pin", length=4000)).text == "50035"
        thread.app_permissions &= ~PIN_MESSAGES
        assert (await ada.slash("sample pin", length=1)).text == "50013"


async def test_pictures_and_the_original_response_of_a_click():
    async with FakeDiscord() as discord, BotProcess(discord, "tests.loopback.sample_bot:main"):
        ada = discord.add_user(discord.add_channel(), "Ada")
        message = (await ada.slash("sample draw")).message

        def pictures():
            return [file.description for file in message.files]

        assert (await ada.click(message, "keep")).type == UPDATE
        assert (message.text, pictures()) == ("Kept", ["A crypt"])
        await ada.click(message, "redraw")
        assert pictures() == ["A tomb"]
        assert (await ada.click(message, "later")).type == DEFER_UPDATE
        await until(lambda: message.text == "A tomb, 30 by 20")
        assert pictures() == ["A tomb", "A stair"]
        await ada.click(message, "drop")
        assert pictures() == []

        held = discord.faults.hold("DELETE", "*/@original")
        late = await ada.click(message, "remove")
        await until(lambda: held.hits)
        late.age(TOKEN_LIFETIME)
        held.release()
        (refused,) = await until(discord.log.failed)
        assert (refused.status, refused.code, message.deleted) == (401, 50027, False)
        await ada.click(message, "remove")
        await until(lambda: message.deleted)


def menu(*values, **more):
    options = [{"label": value, "value": value} for value in values]
    return {
        "components": [{"type": 1, "components": [{"type": 3, "custom_id": "m", "options": options} | more]}]
    }


@pytest.mark.parametrize(
    "body",
    [
        menu("a", "a"),
        menu("a", max_values=2),
        menu("a", "b", min_values=2),
        {"attachments": [{"id": 7}]},
        {"attachments": [{"id": 0, "description": "x" * 1025}]},
        {
            "flags": COMPONENTS_V2,
            "components": [{"type": 12, "items": [{"media": {"url": "attachment://b.png"}}]}],
        },
    ],
)
def test_a_faulty_menu_or_picture_is_refused(body):
    channel, uploads = FakeDiscord().add_channel(), [File("a.png", b"", slot="files[0]")]
    assert channel.post(menu("a", "b", max_values=2), uploads).options == ["a", "b"]
    with pytest.raises(Refusal, match="Invalid Form Body"):
        channel.post(body, uploads)


def test_a_ping_needs_a_name_in_a_new_message():
    channel = FakeDiscord().add_channel()
    message = channel.post({"content": "<@1> <@2>", "allowed_mentions": {"parse": [], "users": [2, 3]}}, [])
    channel.edit(message, {"content": "<@4>"}, [])
    assert message.pinged == {2}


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
