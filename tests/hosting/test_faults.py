"""Discord, the disk and stored data go wrong under one running bot."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.faults import HANG_UP
from tests.loopback.guilds import (
    APP_PERMISSIONS,
    ATTACH_FILES,
    MANAGE_GUILD,
    PIN_MESSAGES,
    SEND_MESSAGES,
    Role,
)
from tests.loopback.interactions import DEFER
from tests.loopback.server import until

from .rig import PATIENCE, Table, stored

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK, EDIT, SEND = ("POST", "*/callback"), ("PATCH", "/channels/*"), ("POST", "/channels/*/messages")
HIT = "777"  # an amount that shows in the news of it
FIRST_TIME = "went through the first time"
NOT_SAVED = "could not save"


@pytest.fixture(autouse=True)
def requests_fit_the_schema(shared):
    yield
    shared.discord.check_requests()


def fail(table, route, status, code=0, **how):
    return table.host.discord.faults.fail(*route, status, code, channel=table.channel, **how)


async def test_an_interaction_delivered_twice_lands_once(shared):
    table = await Table(shared).open()
    hit, roll = table.hit(), table.amy.slash("roll", dice="d20")
    for twice in (hit, roll):
        shared.discord.send(twice)
        await twice.finished(PATIENCE)
        shared.discord.send(twice)
    await table.land()
    assert (table.lost, hit.repeated_answers, roll.repeated_answers) == (2, 0, 0)


async def test_a_hundred_commands_at_once_each_land_once(shared):
    table = await Table(shared).ready()
    edits = table.trackers[0].edits
    hits = await asyncio.gather(*(table.land() for _ in range(100)))
    assert table.lost == 100
    await table.tracker_is_right()
    edits = table.trackers[0].edits - edits
    print(f"100 at once: slowest answer {max(hit.seconds for hit in hits):.2f} s, {edits} tracker edits")


async def test_two_people_on_one_button_end_one_turn(shared):
    table = await Table(shared).open()
    await table.say("encounter begin")
    await table.tracker_is_right()
    before, tracker = table.row(), table.trackers[0]
    player = table.amy if before.fight().current.name == "Amy" else table.bo
    label = next(label for label in tracker.buttons if "End turn" in label)
    clicks = [who.click(tracker, label) for who in (player, table.overseer)]
    await asyncio.gather(*(click.finished(PATIENCE) for click in clicks))
    assert [stored(shared, click) for click in clicks] == [True, False]
    assert clicks[1].message.ephemeral
    assert table.row().steps == before.steps + 1


async def test_a_roll_whose_reply_fails_stands_and_is_shown(shared):
    table = await Table(shared).open()
    fail(table, CALLBACK, 404, 10062)
    table.hit(f"{HIT}+d6")
    await until(lambda: table.public(HIT), PATIENCE)
    lost = table.lost
    await table.say("tracker")  # looking first does not make it any less of a retry
    retry = await table.land(f"{HIT}+d6")
    assert FIRST_TIME in retry.text
    assert HIT in retry.text
    assert (table.lost, len(table.public(HIT))) == (lost, 1)
    await table.tracker_is_right()
    await table.land(f"{HIT}+d6")
    assert table.lost > lost


async def test_a_secret_change_whose_reply_fails_is_not_made_twice(shared):
    table = await Table(shared).open()
    await table.say("horror add", name="Lurker", hp=50, hidden=True)
    failure = fail(table, CALLBACK, 404, 10062)
    table.overseer.slash("damage", target="Lurker", amount="7")
    await until(lambda: failure.hits, PATIENCE)
    table.overseer.seconds_ahead = 4
    retry = await table.say("damage", target="Lurker", amount="7")
    assert FIRST_TIME in retry.text
    assert table.row().fight().creatures[-1].hp == 43
    assert not table.public("Lurker")


async def test_a_retry_that_overtakes_the_failure_does_not_roll_again(shared):
    table = await Table(shared).open()
    shared.discord.faults.delay(0.1, *CALLBACK, times=1, channel=table.channel)
    fail(table, CALLBACK, 404, 10062)
    table.hit(HIT)
    table.overseer.seconds_ahead = 4  # both arrive at once, as when replayed after an outage
    assert FIRST_TIME in (await table.land(HIT)).text
    assert table.lost == int(HIT)


@pytest.mark.parametrize("applied", [False, pytest.param(True, id="only the answer is lost")])
async def test_a_reply_survives_a_cut_connection(shared, applied):
    table = await Table(shared).open()
    fail(table, CALLBACK, HANG_UP, applied=applied)
    await table.land(HIT)
    await table.tracker_is_right()
    assert (table.lost, len(table.public(HIT))) == (int(HIT), 1)


@pytest.mark.long
async def test_the_table_sees_a_roll_whose_reply_hangs(shared):
    table = await Table(shared).open()
    shared.discord.faults.delay(60, *CALLBACK, times=1, channel=table.channel)
    hit = table.hit(HIT)
    (news,) = await until(lambda: table.public(HIT), 5)
    print(f"reply hangs: posted in the channel after {news.written_at - hit.sent_at:.2f} s")


@pytest.mark.parametrize(
    ("status", "how"),
    [
        (429, {"times": 7, "retry_after": 0.01}),  # more than discord.py tries by itself
        (503, {}),
        pytest.param(429, {"is_global": True, "retry_after": 1}, marks=pytest.mark.long),
        pytest.param(503, {"times": 4}, marks=pytest.mark.long),
        pytest.param(500, {"times": 2}, marks=pytest.mark.long),
        pytest.param(HANG_UP, {"times": 3}, marks=pytest.mark.long),
    ],
)
async def test_the_tracker_catches_up_by_itself(shared, status, how):
    table = await Table(shared).ready()
    failure = fail(table, EDIT, status, **how)
    await table.land()
    await table.tracker_is_right()
    assert failure.hits == failure.times


async def test_a_secret_command_is_announced_once_through_a_failure(shared):
    table = await Table(shared).ready()
    fail(table, SEND, 503, applied=True)
    await table.say("horror add", name="Ghoul", hp=9)
    sent = f"/channels/{table.channel.id}/messages"
    await until(lambda: len(shared.discord.log.find("POST", sent)) == 3, PATIENCE)  # the tracker was first
    assert len(table.public("Ghoul")) == 1


async def test_a_slow_channel_delays_no_other(shared):
    slow, quick = await Table(shared).ready(), await Table(shared).ready()
    held = shared.discord.faults.delay(600, channel=slow.channel)
    hit = slow.hit()
    await until(lambda: held.hits, PATIENCE)
    answer = await quick.land()
    await quick.tracker_is_right()
    assert hit.type is None
    print(f"beside a stalled channel: answered in {answer.seconds * 1000:.0f} ms")


@pytest.mark.parametrize("code", [None, 4000])
async def test_a_dropped_gateway_is_resumed(shared, code):
    table, gateway = await Table(shared).open(), shared.discord.gateway
    identifies = gateway.identifies
    await gateway.drop(code=code)
    await table.land()
    assert (table.lost, gateway.identifies) == (1, identifies)


async def test_a_lost_session_is_replaced(shared):
    table, gateway = await Table(shared).open(), shared.discord.gateway
    await gateway.drop(resumable=False)
    await until(lambda: gateway.connected_shards, PATIENCE)
    await table.land()
    await table.tracker_is_right()


@pytest.mark.parametrize("fault", ["deleted", "too old", "too old for long", "archived"])
async def test_a_tracker_that_cannot_be_edited_is_replaced(shared, fault):
    table = await Table(shared, shared.discord.add_thread(shared.discord.add_channel())).ready()
    for _ in range(2):
        (old,) = table.trackers
        if fault == "deleted":
            table.channel.delete(old)
        elif "too old" in fault:
            shared.discord.faults.refuse_old_edits(old, 600 if "long" in fault else 0.01)
        else:
            table.channel.archived = True
        await table.land()
        await table.tracker_is_right()
        assert old.deleted


async def test_a_short_wait_for_an_old_tracker_is_sat_out(shared):
    table = await Table(shared).ready()
    (old,) = table.trackers
    refused = shared.discord.faults.refuse_old_edits(old, times=2)
    await table.land()
    await table.tracker_is_right()
    assert (table.trackers, refused.hits) == ([old], 2)


async def test_a_full_tracker_leaves_room_for_its_buttons_labels(shared):
    table = await Table(shared).ready()
    await table.say("horror add", name="Mite", hp=9, count=190, pace=1)
    names = [f"{'Long name ' * 3}{letter * 9}" for letter in "abc"]
    for name in names:
        await table.amy.slash("join", name=name, max_hp=5, pace=30).finished(PATIENCE)
    await table.say("encounter begin")
    await table.say("damage", target=",".join(names), amount="5")
    await table.tracker_is_right()
    (tracker,) = table.trackers
    assert "more." in tracker.text
    assert 3900 < len(tracker.text + "".join(tracker.buttons)) <= 4000 - 30


async def test_a_tracker_too_old_to_edit_does_not_outlive_its_fight(shared):
    table = await Table(shared).ready()
    shared.discord.faults.refuse_old_edits(table.trackers[0])
    await table.say("encounter end")
    await table.tracker_is_right(pinned=False)


@pytest.mark.parametrize(
    ("field", "broken", "mended", "advice"),
    [
        ("locked", True, False, "Unlock it"),
        ("free_pins", 0, 0, "pins are full"),
        ("app_permissions", APP_PERMISSIONS & ~PIN_MESSAGES, APP_PERMISSIONS, "Pin Messages"),
        ("app_permissions", APP_PERMISSIONS & ~SEND_MESSAGES, APP_PERMISSIONS, "send messages"),
    ],
)
async def test_the_overseer_is_told_once_what_to_fix(shared, field, broken, mended, advice):
    channel = shared.discord.add_channel()
    table = Table(shared, shared.discord.add_thread(channel) if field == "locked" else channel)
    setattr(table.channel, field, broken)
    await table.open()
    for _ in range(3):
        await table.land()
    await until(lambda: table.private(advice), PATIENCE)
    setattr(table.channel, field, mended)
    await table.land()
    await table.tracker_is_right(pinned=field != "free_pins")
    (told,) = table.private(advice)
    (cause,) = [each for each in shared.discord.interactions.values() if told in each.followups]
    assert cause.payload["member"]["user"]["id"] == str(table.overseer.id)
    assert table.lost == 4


async def test_a_server_with_the_commands_alone_is_told_so_and_its_roles_count(shared):
    channel, role = shared.discord.add_channel(), Role("Storyteller")
    shared.discord.remove_guild(channel.guild)
    shared.discord.guilds[channel.guild.id] = channel.guild  # so that its commands still arrive
    boss = shared.discord.add_user(channel, "Boss", permissions=MANAGE_GUILD)
    await boss.slash("settings", overseer_role=role).finished(PATIENCE)
    table = Table(shared, channel)
    table.overseer.roles = [role]
    await table.open()
    (advice,) = await until(lambda: table.private("invite me"), PATIENCE)
    assert "oauth2/authorize?client_id=" in advice.content
    shared.sql("UPDATE servers SET left_at = 1 WHERE id = ?", channel.guild.id)
    await table.land()
    await until(lambda: not shared.sql("SELECT 1 FROM servers WHERE left_at"), PATIENCE)
    assert not shared.discord.log.find("*", f"/channels/{channel.id}/*")


async def test_news_and_files_without_their_permissions(shared):
    channel = shared.discord.add_channel(app_permissions=APP_PERMISSIONS & ~SEND_MESSAGES & ~ATTACH_FILES)
    table = await Table(shared, channel).open()
    await table.say("horror add", name="Ghoul", hp=9)
    await until(lambda: table.public("Ghoul"), PATIENCE)
    assert "Attach Files" in (await table.say("encounter export")).text
    assert not shared.discord.log.find("*", f"/channels/{channel.id}/*")  # refusals count towards a ban


async def test_a_full_disk_is_an_error_and_play_resumes_after_it(shared):
    table = await Table(shared).ready()
    shared.bot.set_limit(resource.RLIMIT_FSIZE, 0)
    try:
        refused, sheet = await table.land(), await table.say("sheet", creature="Amy")
    finally:
        shared.bot.set_limit(resource.RLIMIT_FSIZE, resource.RLIM_INFINITY)
    assert NOT_SAVED in refused.text
    assert refused.message.ephemeral
    assert "Amy" in sheet.text
    assert table.lost == 0
    await table.land()
    assert table.lost == 1
    assert shared.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("timed", [False, pytest.param(True, marks=pytest.mark.long)])
async def test_a_slow_disk_defers_the_answer(shared, timed):
    table = await Table(shared).ready()
    fail(table, CALLBACK, HANG_UP, applied=True)  # the bot cannot tell that its deferral got through
    with closing(sqlite3.connect(shared.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        hit = await table.hit(HIT).answered(PATIENCE)
        assert (hit.type, hit.text) == (DEFER, "")
    await hit.finished(PATIENCE)
    await until(lambda: table.public(HIT), PATIENCE)
    assert table.lost == int(HIT)
    if timed:
        print(f"slow disk: deferred after {hit.seconds:.2f} s")


@pytest.mark.long
async def test_a_disk_that_stays_busy_ends_in_an_error(shared):
    table = await Table(shared).ready()
    with closing(sqlite3.connect(shared.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert NOT_SAVED in (await table.land()).text
    assert table.lost == 0


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE heads SET state = x'ff00' WHERE fight = ?",
        "UPDATE heads SET state = 7 WHERE fight = ?",
        "DELETE FROM heads WHERE fight = ?",
        "UPDATE fights SET undone_dice = '[' WHERE id = ?",
    ],
)
async def test_an_unreadable_fight_can_be_ended_and_troubles_no_other(shared, damage):
    broken = await Table(shared).ready()
    neighbour = await Table(shared, shared.discord.add_channel(broken.channel.guild)).open()
    shared.sql(damage, broken.row().id)
    assert "/encounter end" in (await broken.land()).text
    await neighbour.land()
    assert neighbour.lost == 1
    await broken.amy.slash("encounter end").finished(PATIENCE)
    assert not broken.row().ended
    await broken.say("encounter end")
    await broken.tracker_is_right(pinned=False)
    await broken.open()
    await broken.land()
    assert broken.lost == 1
