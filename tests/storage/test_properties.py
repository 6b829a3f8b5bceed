"""Undo, redo, export and every message, over random fights on real SQLite."""

import random
import tempfile
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.formats import export
from bot.service import clicks, history, logs, lookups, opening, play
from bot.service.call import Call
from bot.ui import board
from bot.ui.posts import PANEL_LIMIT, Post, length
from rules.authority import Actor
from rules.model.fight import Fight
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tests.rules.strategies import HUNTERS, OPENING, Fitted, aimed, scripts
from tests.rules.table import GM, c
from tests.storage.abilities import ABILITIES, SITUATIONS, ability_move, situations
from tests.storage.channel import Channel, in_public, new_channel

seeded = settings(
    max_examples=20, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder, new_channel(Path(folder) / "test.db") as channel:
        yield channel


def taken(channel, script):
    """Plays the script, and yields the reply to each command that was not refused."""
    for actor, command in script:
        with suppress(Refusal):
            yield channel.call(actor, play.play, aimed(channel.fight, command))


def overseer(channel):
    return Actor(channel.fight.overseer)


def everything(channel):
    return channel.fight, [msgspec.json.decode(row[-1], type=Sheet) for row in channel.saved_hunters]


@seeded
@given(scripts(), st.integers(1, 60))
def test_undo_restores_each_earlier_state_and_redo_each_later_one(script, depth):
    check_undo_and_redo(script, depth)


def test_undo_and_redo_cover_abilities_reactions_barriers_and_amendments():
    seen = set()
    for seed in range(10):
        chance = random.Random(seed)
        lessons = [(player, c.Learn(name, one)) for name, player in HUNTERS.items() for one in ABILITIES]
        answers = [(GM, c.Decide("0", True))] * len(HUNTERS)
        moves = [(GM, Fitted(partial(ability_move, chance=chance))) for _ in range(60)]
        fights = check_undo_and_redo([*OPENING, *lessons, *answers, (GM, c.Begin()), *moves], 100)
        seen.update(*map(situations, fights, fights[1:]))
    assert seen == set(SITUATIONS)


def check_undo_and_redo(script, depth):
    with scratch() as channel:
        states = [everything(channel)]
        for reply in taken(channel, script):
            if any(button.label == "Undo" for button in (in_public(reply) or reply.private).buttons):
                states.append(everything(channel))
        run = states[-1 - depth :]
        for earlier in reversed(run[:-1]):
            channel.call(overseer(channel), history.undo)
            assert everything(channel) == earlier
        for later in run[1:]:
            channel.call(overseer(channel), history.redo)
            assert everything(channel) == later
    return [fight for fight, _ in run]


@seeded
@given(scripts())
def test_a_command_that_is_undone_and_given_again_says_the_same(script):
    with scratch() as channel:
        for actor, command in script:
            before = channel.fight
            with suppress(Refusal):
                command = aimed(before, command)
                first = in_public(channel.call(actor, play.play, command))
                if channel.fight != before and first:
                    channel.call(overseer(channel), history.undo)
                    assert in_public(channel.call(actor, play.play, command)).text == first.text


@seeded
@given(scripts())
def test_export_then_import_gives_the_same_fight_with_stand_ins_for_those_still_in_it(script):
    with scratch() as channel:
        for number, _ in enumerate(taken(channel, script), 2):
            if not (fight := channel.fight).ended and number % 3 == 0:
                elsewhere = Channel(channel.db, number, channel.moments)
                elsewhere.call(overseer(channel), opening.import_fight, export.write(fight))
                stand_ins = [replace(creature, saved_by=None) for creature in fight.creatures]
                requests = [request for request in fight.requests if not request.plea]
                arrived = elsewhere.fight
                asked_anew = arrived.requests[len(requests) :]
                assert all(request.abilities for request in asked_anew)
                assert arrived == replace(
                    fight,
                    creatures=stand_ins,
                    requests=requests + asked_anew,
                    benched=[],
                    hits=(),
                    group_checks=(),
                    awards=(),
                )


@seeded
@given(scripts())
def test_every_button_on_a_result_works_and_no_hidden_horror_is_named(script):
    stranger = Actor(999)
    with scratch() as channel:
        for reply in taken(channel, [step for step in script if not isinstance(step[1], c.End)]):
            fight = channel.fight
            tracker = board.tracker(fight, "")
            assert length(tracker.text) <= PANEL_LIMIT
            views = [channel.call(stranger, lookups.tracker), channel.call(stranger, lookups.statuses, None)]
            public = "\n".join([tracker.text, *(view.private.text for view in views)])
            assert "Lurker" not in public or any("Lurker" in creature.name for creature in fight.visible)
            post = in_public(reply) or Post("")
            keys = [button.click.custom_id for button in post.buttons]
            keys += [key for menu in post.menus for key in menu.options]
            assert len(set(keys)) == len(keys)
            assert all(len(key) <= 100 for key in keys)
            for key in keys:
                channel.call(overseer(channel), try_button, key)
        assert channel.call(stranger, logs.show_log, None, False, None, True).private.file


def try_button(call, key):
    try:
        clicks.click(call, key, [], None)
    except Refusal as refusal:
        assert "out of date" not in str(refusal)
    call.db.rollback()


@seeded
@given(scripts())
def test_a_remembered_state_is_never_changed_and_equals_what_is_stored(script):
    with scratch() as channel:
        states = []
        for _ in taken(channel, script):
            states.append((channel.fight, channel.call(GM, Call.newest).state))
        for fight, stored in states:
            assert fight == msgspec.convert(msgspec.json.decode(stored)["fight"], Fight)
