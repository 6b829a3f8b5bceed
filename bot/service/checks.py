"""Checks. An asked one keeps to a single message, which its results fill in."""

from functools import partial

from bot.service import tables
from bot.service.call import Call
from bot.service.play import play
from bot.ui import group_checks
from bot.ui.custom_ids import RollAsked
from bot.ui.posts import Post, Reply
from rules.commands.checks import AnswerCheck, MakeCheck, yet_to_roll
from rules.model.fight import Fight
from rules.refusal import Refusal


def check(call: Call, command: MakeCheck) -> Reply:
    loaded = tables.find(call, command.names)
    if command.ask and loaded.is_away(call):
        raise Refusal("They are in a fight in another channel. Ask there.")
    for asked in reversed(loaded.fight.group_checks):
        is_the_same = command in (MakeCheck(asked.attribute), MakeCheck(asked.attribute, asked.dt))
        if is_the_same and any(
            creature.player == call.actor.id for creature in yet_to_roll(loaded.fight, asked)
        ):
            return play(call, AnswerCheck(asked.token), loaded)
    return play(call, command, loaded, own_post=partial(_post, place=-1, ping=True) if command.ask else None)


def _post(fight: Fight, *, place: int, ping: bool = False) -> Post:
    return group_checks.post(fight, fight.group_checks[place], ping=ping)


def answer(call: Call, clicked: RollAsked) -> Reply:
    for loaded in tables.within_reach(call):
        for place, asked in enumerate(loaded.fight.group_checks):
            if asked.token == clicked.token:
                command = AnswerCheck(asked.token, clicked.for_the_rest)
                reply = play(call, command, loaded, own_post=partial(_post, place=place))
                redrawn = (update.row.id for update in call.updates)  # the table's own message stays its own
                reply.replaces = not call.clicked or call.clicked.id not in redrawn
                return reply
    raise Refusal("That check is no longer asked for. Use /check.")
