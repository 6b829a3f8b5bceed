"""Private threads and the chat of voice channels."""

import pytest

from tests.loopback.guilds import APP_PERMISSIONS, PIN_MESSAGES, VOICE
from tests.loopback.server import until

from .rig import AXE, PATIENCE, Duel, Table

pytestmark = pytest.mark.asyncio(loop_scope="module")

MENTION = "Mention me here"


async def in_a_private_thread(shared):
    table = Duel(shared, shared.discord.add_thread(shared.discord.add_channel(), private=True))
    await table.say("encounter start")
    await until(lambda: table.private(MENTION), PATIENCE)
    await table.say("encounter end")
    return await table.open()


def refusals(table):
    requests = table.host.discord.log.find("*", f"/channels/{table.channel.id}*")
    return [request.code for request in requests if request.status == 403]


async def test_a_private_thread_plays_with_one_refusal_and_no_more(shared):
    table = await in_a_private_thread(shared)
    first = refusals(table)  # two, if a slow answer was posted apart while the tracker was tried
    await table.swing(AXE).finished(PATIENCE)
    await table.say("horror add", name="Hag", hp=9)
    await table.say("check", creature="Ghoul", attribute="Strength")
    await table.amy.slash("next").finished(PATIENCE)
    await until(lambda: table.public("Hag") and table.public("Strength") and table.pings(table.bo), PATIENCE)
    await table.at_rest()
    assert (table.times_shown(AXE), table.trackers, refusals(table)) == (1, [], first)
    assert first in ([50001], [50001, 50001])
    assert not table.private("permission")


@pytest.mark.parametrize("is_told", [True, False])
async def test_the_tracker_comes_once_the_bot_is_added_or_asked(shared, is_told):
    table = await in_a_private_thread(shared)
    if is_told:
        shared.discord.add_bot_to(table.channel)
    else:
        table.channel.has_bot = True
        await table.amy.slash("tracker").finished(PATIENCE)
    await table.tracker_is_right()
    await table.land()
    await table.tracker_is_right()
    assert refusals(table) == [50001]


async def test_a_refusal_elsewhere_does_not_bar_a_channel_for_a_command_in_a_thread(shared):
    table = await Table(shared).ready()
    thread = shared.discord.add_thread(shared.discord.add_channel(table.channel.guild))
    refused = shared.discord.faults.fail("POST", "/channels/*/messages", 403, 50001, channel=table.channel)
    await table.amy.at(thread).slash("hunter edit", hunter="Amy", speed=20).finished(PATIENCE)
    await until(lambda: refused.hits, PATIENCE)
    await table.land()
    await table.tracker_is_right()


@pytest.mark.parametrize("permissions", [APP_PERMISSIONS, APP_PERMISSIONS & ~PIN_MESSAGES])
async def test_a_voice_channels_chat_has_a_tracker_with_no_pin_and_no_advice(shared, permissions):
    table = await Table(shared, shared.discord.add_channel(app_permissions=permissions, kind=VOICE)).open()
    for command in (table.land, lambda: table.say("encounter end")):
        await command()
        await table.tracker_is_right(pinned=False)
    assert not shared.discord.log.find("*", f"/channels/{table.channel.id}/messages/pins*")
    assert not table.private("⚠️")
