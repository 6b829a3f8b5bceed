"""Maps on the table's messages, and the file that brings a deleted Hunter back."""

import math

import pytest

from tests.loopback.guilds import ATTACH_FILES
from tests.loopback.interactions import DEFER, TOKEN_LIFETIME
from tests.loopback.messages import PNG
from tests.loopback.server import until

from .rig import AXE, PATIENCE, Duel, Table, rescued, with_a_spare_hunter

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK, UPLOAD = ("POST", "*/callback"), ("PATCH", "*/@original")


@pytest.fixture(autouse=True)
def requests_fit_the_schema(shared):
    yield
    shared.discord.check_requests()


async def test_a_file_is_deferred_so_that_a_slow_upload_has_no_deadline(shared):
    table = await with_a_spare_hunter(Table(shared))
    slow = shared.discord.faults.hold(*UPLOAD, channel=table.channel)
    deleting = await table.amy.slash("hunter delete", hunter="Spare").answered(PATIENCE)
    await until(lambda: slow.hits, PATIENCE)
    assert (deleting.type, deleting.message.files) == (DEFER, [])
    slow.release()
    await rescued(table, await deleting.finished(PATIENCE))


@pytest.mark.parametrize(("route", "error"), [(CALLBACK, (404, 10062)), (UPLOAD, (400, 50035))])
async def test_after_a_failed_answer_the_same_command_gives_the_file(shared, route, error):
    table = await with_a_spare_hunter(Table(shared))
    failure = shared.discord.faults.fail(*route, *error, channel=table.channel)
    table.amy.slash("hunter delete", hunter="Spare")
    await until(lambda: failure.hits, PATIENCE)
    table.amy.seconds_ahead = 4
    again = await table.amy.slash("hunter delete", hunter="Spare").finished(PATIENCE)
    assert "went through the first time" in again.text
    await rescued(table, again)


async def on_a_map(shared):
    table = await Duel(shared).ready()
    await table.say("map create", size="8x6")
    await table.say("map place", target="Amy", at="B2")
    await table.say("map place", target="Ghoul", at="C2")
    await table.say("map place", target="Bo", at="H6")
    table.turn = await table.at_rest()
    return table


def picture(message):
    (file,) = message.files
    assert file.content.startswith(PNG)
    assert file.description
    return file


def with_pictures(table):
    return [message for message in table.channel.messages if message.files and not message.ephemeral]


@pytest.mark.parametrize("answers_fail", [False, True])
async def test_only_the_newest_message_has_the_map_and_an_edit_redraws_it(shared, answers_fail):
    table = await on_a_map(shared)
    first = picture(table.turn)
    assert with_pictures(table) == [table.turn]
    if answers_fail:  # so everything goes by the channel
        shared.discord.faults.fail(*CALLBACK, 404, 10062, times=math.inf, channel=table.channel)
        for interaction in shared.discord.interactions.values():
            interaction.age(TOKEN_LIFETIME * (interaction.channel is table.channel))
    table.amy.click(table.turn, "Stand")
    await until(lambda: table.times_shown("stands up"), PATIENCE)
    assert await table.at_rest() is table.turn
    standing = picture(table.turn)
    assert standing.content != first.content
    table.amy.click(table.turn, "End turn")
    await until(lambda: table.public("Bo's turn"), PATIENCE)
    newest = await table.at_rest()
    assert with_pictures(table) == [newest]
    assert picture(newest).content != standing.content


async def test_a_map_that_has_not_changed_stays_where_it_is_and_is_not_sent_again(shared):
    table = await on_a_map(shared)
    await table.say("damage", target="Ghoul", amount="9")  # so it looks the same after a hit and a miss
    holder = table.turn = await table.at_rest()
    shown = picture(holder)
    await table.swing(AXE).finished(PATIENCE)
    assert (await table.at_rest(), table.times_shown(AXE), picture(holder).id) == (holder, 1, shown.id)
    await table.say("encounter rules", count_actions=True)
    assert await table.at_rest() is not holder
    await until(lambda: not holder.components, PATIENCE)
    assert (with_pictures(table), picture(holder).id) == ([holder], shown.id)


async def test_without_attach_files_the_map_is_told_in_words(shared):
    channel = shared.discord.add_channel()
    channel.app_permissions &= ~ATTACH_FILES
    table = await Duel(shared, channel).ready()
    await table.say("map create", size="8x6")
    await table.say("map place", target="Amy", at="G5")
    await table.land()
    assert "G5" in (await table.at_rest()).text
    assert "G5" in (await table.say("map show")).text
    assert not any(message.files for message in channel.messages)
