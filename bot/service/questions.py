"""Asking the sender of a command one thing, and carrying the command out with their answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, get_type_hints

import msgspec
from msgspec.structs import replace

from bot.service.call import Call
from bot.storage import questions
from bot.ui import imports
from bot.ui.posts import Post, Reply
from rules.input.scores import Unclear
from rules.refusal import Refusal

P = ParamSpec("P")

_JOBS: dict[str, tuple[Callable[..., Reply], Any]] = {}


class Question(Exception):
    def __init__(self, post: Post) -> None:
        self.post = post


def may_ask(job: Callable[Concatenate[Call, P], Reply]) -> Callable[Concatenate[Call, P], Reply]:
    """For a job that may raise Unclear or Question. The answer goes into its first argument."""

    @wraps(job)
    def asking(call: Call, /, *arguments: P.args, **_: P.kwargs) -> Reply:
        try:
            with call.whole_or_not_at_all("asking"):
                return job(call, *arguments, **_)
        except Unclear as unclear:
            post = imports.scores_or_modifiers(unclear, call.id)
        except Question as question:
            post = question.post
        stored = msgspec.msgpack.encode(arguments)
        questions.keep(call.db, call.server, call.actor.id, call.id, call.now, job.__name__, stored)
        return Reply(private=post)

    _JOBS[job.__name__] = asking, tuple[*list(get_type_hints(job).values())[1:-1]]  # type: ignore[misc]
    return asking


def answer(call: Call, question: int, **answers: object) -> Reply:
    if not (asked := questions.find(call.db, call.server, call.actor.id, question)):
        raise Refusal("That question is out of date. Send the command again.")
    job, kinds = _JOBS[asked[0]]
    first, *others = msgspec.msgpack.decode(asked[1], type=kinds)
    reply = job(call, replace(first, **answers), *others)
    questions.close(call.db, call.server, call.actor.id, question)
    reply.replaces = not reply.public and not reply.news
    return reply
