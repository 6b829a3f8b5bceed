"""The libraries' private interfaces still work as `bot.internals` expects."""

import asyncio
import ssl
import threading

import aiosqlite
import discord
import pytest
import yarl

from bot import internals
from tests.loopback.identity import TOKEN
from tests.loopback.interactions import COMMAND, REPLY, Interaction
from tests.loopback.server import FakeDiscord
from tests.loopback.transport import API


class Bot(internals.RetryingBot):
    attempts = 0

    async def keep_trying(self, attempt):
        self.attempts += 1
        await attempt()


@pytest.fixture
def bot():
    return Bot(command_prefix="", intents=discord.Intents.none(), shard_count=1)


async def test_work_runs_on_the_connections_own_thread():
    seen = []
    async with aiosqlite.connect(":memory:") as connection:
        await connection.create_function("thread", 0, threading.get_ident)
        await internals.on_its_thread(
            connection, lambda db: seen.append(db.execute("SELECT thread()").fetchone())
        )
        assert (
            seen == list(await connection.execute_fetchall("SELECT thread()")) != [(threading.get_ident(),)]
        )


async def test_roles_are_known_without_the_servers_cache(bot):
    guild = discord.Guild(data={"id": 1}, state=bot._connection)
    data = {
        "user": {"id": 2, "username": "Amy", "discriminator": "0", "avatar": None},
        "roles": ["7"],
        "flags": 0,
    }
    member = discord.Member(data=data, guild=guild, state=bot._connection)
    assert (member.roles, internals.role_ids(member)) == ([], (7,))


def test_a_request_of_our_own_goes_where_the_librarys_go():
    assert internals.api_url("/gateway") == discord.http.Route("GET", "/gateway").url


async def test_an_interactions_answer_is_fetched_by_its_token_alone(monkeypatch):
    async with FakeDiscord() as fake, discord.Client(intents=discord.Intents(guilds=True)) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{fake.port}{API}")
        await client.login(TOKEN)
        asked = fake.send(Interaction({"id": "1", "token": "its", "type": COMMAND}, fake.add_channel()))
        with pytest.raises(discord.NotFound):
            await internals.original_response(client, "its")
        asked.acknowledge({"type": REPLY, "data": {"content": "Done."}}, [], deadline=600)
        answer = await internals.original_response(client, "its")
    assert (answer.id, answer.content) == (asked.message.id, "Done.")


async def test_no_voice_warning_is_logged(caplog, monkeypatch):
    for warning in ("warn_nacl", "warn_dave"):
        monkeypatch.setattr(discord.VoiceClient, warning, True)
    internals.silence_voice_warnings()
    discord.Client(intents=discord.Intents(guilds=True))
    assert not caplog.records


async def test_a_failed_login_leaves_nothing_closed_for_the_next(bot, monkeypatch):
    async def unreachable(*_, **__):
        raise OSError

    monkeypatch.setattr(bot.http, "request", unreachable)
    with pytest.raises(OSError):
        await bot.login("token")
    assert bot.http.connector is discord.utils.MISSING
    await bot.disconnect(1)


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError, ConnectionError), (ssl.SSLCertVerificationError,) * 2]
)
async def test_a_failed_launch_comes_back_to_our_retry_and_does_not_recurse(
    bot, monkeypatch, failure, raised
):
    async def unreachable(*_, **__):
        raise failure

    async def at_once(_):
        pass

    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "from_client", unreachable)
    monkeypatch.setattr(asyncio, "sleep", at_once)
    with pytest.raises(raised):
        await bot.launch_shard(yarl.URL("ws://127.0.0.1"), 0)
    assert bot.attempts == 1


@pytest.mark.parametrize("kind", [discord.ui.View, discord.ui.LayoutView])
async def test_ready_components_are_sent_as_the_librarys_own_view_is(kind):
    view, button = kind(), discord.ui.Button(label="End turn", custom_id="next")
    is_layout = kind is discord.ui.LayoutView
    view.add_item(discord.ui.Container(discord.ui.ActionRow(button)) if is_layout else button)
    ready = internals.ReadyView(view.to_components(), is_layout=is_layout)
    ours, theirs = (discord.http.handle_message_parameters(view=each).payload for each in (ready, view))
    assert ours == theirs
    assert ("flags" in ours) is is_layout
