"""Whatever Discord does to an edit of the open message, its result is shown, and shown once."""

import math

import pytest

from tests.loopback.faults import HANG_UP
from tests.loopback.guilds import SEND_MESSAGES, VIEW_CHANNEL
from tests.loopback.interactions import DEFER_UPDATE, TOKEN_LIFETIME, UPDATE
from tests.loopback.server import until

from .rig import AXE, CLUB, PATIENCE, Duel

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK, BY_TOKEN, SEND = ("POST", "*/callback"), ("PATCH", "*/@original"), ("POST", "/channels/*/messages")
TOO_LATE = (404, 10062)
BOS_TURN = "Bo's turn"
BAD_ANSWERS = [
    pytest.param(TOO_LATE, {}, id="refused"),
    pytest.param((503,), {}, id="failed once"),
    pytest.param((503,), {"applied": True}, id="taken, but said to have failed"),
    pytest.param((HANG_UP,), {}, id="lost"),
    pytest.param((HANG_UP,), {"applied": True}, id="only the answer is lost"),
    pytest.param((429,), {"retry_after": 0.01}, id="rate limited"),
    pytest.param((503,), {"times": math.inf}, id="always failing", marks=pytest.mark.long),
]
BAD_REQUESTS = [
    pytest.param(503, {}, id="503"),
    pytest.param(503, {"applied": True}, id="503 once it is done"),
    pytest.param(429, {"times": 7, "retry_after": 0.01}, id="429"),  # more than discord.py tries by itself
    pytest.param(500, {"times": 2}, id="500", marks=pytest.mark.long),
    pytest.param(HANG_UP, {"applied": True}, id="no answer", marks=pytest.mark.long),
]


@pytest.fixture(autouse=True)
def requests_fit_the_schema(shared):
    yield
    shared.discord.check_requests()


def fail(table, route, *error, **how):
    return table.host.discord.faults.fail(*route, *error, channel=table.channel, **how)


def hold(table, route, **how):
    return table.host.discord.faults.hold(*route, channel=table.channel, **how)


def by_channel(table):
    return "PATCH", f"/channels/*/messages/{table.turn.id}"


async def shown_once(table, words):
    """Gives the open message, once the bot has finished with it."""
    await until(lambda: table.times_shown(words), PATIENCE)
    newest = await table.at_rest()
    assert table.times_shown(words) == 1
    return newest


async def bos_turn_is_shown_once(table):
    newest = await shown_once(table, BOS_TURN)
    assert table.pings(table.bo) == [newest]
    assert "End turn" in newest.buttons
    assert not table.turn.components


async def without_a_token(table):
    """Amy swings, and only the channel's route can show it."""
    table.begun.age(TOKEN_LIFETIME)
    fail(table, CALLBACK, *TOO_LATE)
    table.swing(AXE)


async def test_a_turn_is_written_into_one_message_by_its_answers(shared):
    table = await Duel(shared).open()
    count = len(table.channel.messages)
    for weapon in (AXE, CLUB):
        assert (await table.swing(weapon).finished(PATIENCE)).type == UPDATE
        assert await shown_once(table, weapon) is table.turn
    assert (len(table.channel.messages), table.turn.edits) == (count, 2)
    assert table.pings(table.amy) == [table.turn]


@pytest.mark.parametrize(("error", "how"), BAD_ANSWERS)
async def test_an_answer_that_edits_goes_wrong(shared, error, how):
    table = await Duel(shared).open()
    fail(table, CALLBACK, *error, **how)
    table.swing(AXE)
    assert await shown_once(table, AXE) is table.turn


@pytest.mark.parametrize(("error", "how"), BAD_ANSWERS)
async def test_an_answer_that_opens_the_next_turn_goes_wrong(shared, error, how):
    table = await Duel(shared).open()
    fail(table, CALLBACK, *error, **how)
    table.amy.click(table.turn, "End turn")
    await bos_turn_is_shown_once(table)


@pytest.mark.long
@pytest.mark.parametrize("applied", [False, pytest.param(True, id="only the answer hangs")])
async def test_answers_that_hang(shared, applied):
    table = await Duel(shared).open()
    hold(table, CALLBACK, times=2, applied=applied)
    table.swing(AXE)
    assert await shown_once(table, AXE) is table.turn
    table.amy.click(table.turn, "End turn")
    await bos_turn_is_shown_once(table)


@pytest.mark.parametrize("second", ["Stand", "End turn"])
async def test_a_slow_edit_does_not_overwrite_the_next(shared, second):
    table = await Duel(shared).open()
    slow = hold(table, CALLBACK)
    first = table.swing(AXE)
    await until(lambda: slow.hits, PATIENCE)
    overtaking = await table.amy.click(table.turn, second).finished(PATIENCE)
    slow.release()
    await first.finished(PATIENCE)
    await shown_once(table, AXE)
    if second == "Stand":
        assert overtaking.type == DEFER_UPDATE
        assert await shown_once(table, "stands up") is table.turn
        assert "Stand" not in table.turn.buttons
    else:
        await bos_turn_is_shown_once(table)


async def test_a_deleted_message_is_replaced_by_what_it_never_showed(shared):
    table = await Duel(shared).open()
    await table.swing(AXE).finished(PATIENCE)
    table.channel.delete(table.turn)
    table.swing(CLUB)
    anew = await shown_once(table, CLUB)
    assert (table.times_shown(AXE), table.pings(table.amy)) == (0, [])
    await table.amy.click(anew, "Stand").finished(PATIENCE)
    assert await shown_once(table, "stands up") is anew
    assert (table.times_shown(AXE), table.times_shown(CLUB)) == (0, 1)


async def test_a_deleted_message_does_not_come_back_to_be_closed(shared):
    table = await Duel(shared).open()
    table.channel.delete(table.turn)
    await table.amy.slash("next").finished(PATIENCE)
    await shown_once(table, BOS_TURN)
    assert not table.public("Amy's turn")


async def test_an_expired_token_gives_way_to_the_channel(shared):
    table = await Duel(shared).open()
    await without_a_token(table)
    assert await shown_once(table, AXE) is table.turn
    table.amy.click(table.turn, "End turn")
    await bos_turn_is_shown_once(table)
    tried = shared.discord.log.find("PATCH", f"*/{table.begun.payload['token']}/*")
    assert [request.code for request in tried] == [50027]


async def test_a_token_that_is_known_to_have_expired_is_not_tried(shared):
    table = await Duel(shared).open()
    table.amy.seconds_ahead = -TOKEN_LIFETIME
    old = await table.swing(AXE).finished(PATIENCE)
    table.amy.seconds_ahead = 0
    table.amy.click(table.turn, "End turn")
    await bos_turn_is_shown_once(table)
    assert not shared.discord.log.find("PATCH", f"*/{old.payload['token']}/*")


@pytest.mark.parametrize(("status", "how"), BAD_REQUESTS)
async def test_an_edit_by_the_channel_is_tried_again(shared, status, how):
    table = await Duel(shared).open()
    failure = fail(table, by_channel(table), status, **how)
    await without_a_token(table)
    assert await shown_once(table, AXE) is table.turn
    assert failure.hits == failure.times


@pytest.mark.parametrize(("status", "how"), BAD_REQUESTS)
async def test_a_post_by_the_channel_is_tried_again(shared, status, how):
    table = await Duel(shared).ready()
    fail(table, CALLBACK, *TOO_LATE)
    failure = fail(table, SEND, status, **how)
    table.amy.click(table.turn, "End turn")
    await bos_turn_is_shown_once(table)
    assert failure.hits == failure.times


async def test_a_short_wait_for_an_old_message_is_sat_out(shared):
    table = await Duel(shared).open()
    refused = shared.discord.faults.refuse_old_edits(table.turn, times=2)
    await without_a_token(table)
    assert (await shown_once(table, AXE), refused.hits) == (table.turn, 2)


async def test_a_long_wait_for_an_old_message_holds_up_no_click(shared):
    table = await Duel(shared).open()
    refused = shared.discord.faults.refuse_old_edits(table.turn, retry_after=600)
    await without_a_token(table)
    await until(lambda: refused.hits, PATIENCE)
    await table.amy.click(table.turn, "Stand").finished(PATIENCE)
    await shown_once(table, "stands up")
    assert table.times_shown(AXE) == 1


@pytest.mark.parametrize("wait", [0.01, 600])
async def test_a_message_too_old_to_edit_is_continued_in_a_new_one(shared, wait):
    table = await Duel(shared).open()
    await table.swing(CLUB).finished(PATIENCE)
    shared.discord.faults.refuse_old_edits(table.turn, wait)
    fail(table, BY_TOKEN, 401, 50027)
    await without_a_token(table)
    assert await shown_once(table, AXE) is not table.turn
    assert table.times_shown(CLUB) == 1


@pytest.mark.parametrize("missing", [SEND_MESSAGES, VIEW_CHANNEL])
async def test_a_turn_needs_no_permission_to_post(shared, missing):
    channel = shared.discord.add_channel()
    channel.app_permissions &= ~missing
    table = await Duel(shared, channel).open()
    fail(table, CALLBACK, *TOO_LATE)
    table.swing(AXE)
    assert await shown_once(table, AXE) is table.turn
    table.amy.click(table.turn, "End turn")
    await bos_turn_is_shown_once(table)
    assert not shared.discord.log.find("*", f"/channels/{channel.id}/*")


async def follow_up_is_refused(table):
    log, route = table.host.discord.log, f"/webhooks/*{table.channel.id}*"
    await until(lambda: any(request.status == 404 for request in log.find("POST", route)), PATIENCE)


async def test_a_result_with_no_way_out_is_shown_with_the_next(shared):
    table = await Duel(shared).ready()
    table.channel.app_permissions &= ~SEND_MESSAGES
    await without_a_token(table)
    await follow_up_is_refused(table)
    await table.amy.click(table.turn, "Stand").finished(PATIENCE)
    await shown_once(table, "stands up")
    assert table.times_shown(AXE) == 1


async def test_a_new_message_with_no_way_out_is_shown_with_the_next(shared):
    table = await Duel(shared).ready()
    table.channel.app_permissions &= ~SEND_MESSAGES
    fail(table, CALLBACK, *TOO_LATE)
    table.amy.slash("next")
    await follow_up_is_refused(table)
    await table.say("damage", target="Ghoul", amount="777")
    await shown_once(table, "777")
    assert table.times_shown(BOS_TURN) == 1


@pytest.mark.parametrize("expired", [False, True])
async def test_a_form_behind_a_private_message_writes_into_the_turn(shared, expired):
    table = await Duel(shared).open()
    table.begun.age(TOKEN_LIFETIME * expired)
    more = (await table.amy.click(table.turn, "More…").finished(PATIENCE)).message
    form = await table.amy.click(more, "Damage").answered(PATIENCE)
    table.amy.submit(form, {"Target": "Ghoul", "Damage": "777"})
    assert await shown_once(table, "**777**") is table.turn
    await until(lambda: more.deleted, PATIENCE)
    assert bool(shared.discord.log.find(*by_channel(table))) == expired


async def test_a_slow_edit_by_the_channel_does_not_overwrite_the_next(shared):
    table = await Duel(shared).open()
    slow = hold(table, by_channel(table))
    await without_a_token(table)
    await until(lambda: slow.hits, PATIENCE)
    await table.amy.click(table.turn, "Stand").finished(PATIENCE)
    slow.release()
    assert await shown_once(table, "stands up") is table.turn
    assert table.times_shown(AXE) == 1


async def test_a_click_on_a_message_whose_id_the_bot_has_yet_to_learn(shared):
    table = await Duel(shared).open()
    slow = hold(table, CALLBACK, applied=True)
    table.amy.click(table.turn, "End turn")
    (bos,) = await until(lambda: table.public(BOS_TURN), PATIENCE)
    await table.bo.click(bos, "End turn").finished(PATIENCE)
    slow.release()
    await shown_once(table, "Ghoul's turn")
    assert (table.times_shown(BOS_TURN), bos.components, table.turn.components) == (1, [], [])
