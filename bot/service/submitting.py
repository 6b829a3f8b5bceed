"""A submitted form. One that is refused can be opened again with its answers."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from bot.service.call import Call
from bot.service.clicks import click
from bot.storage import questions
from bot.ui import panel
from bot.ui.custom_ids import AskOverseer, OnPanel, Reopen, of_any_opening, read_custom_id
from bot.ui.escape import escape
from bot.ui.forms import Submitted, filled_in, in_its_words
from bot.ui.posts import TEXT_LIMIT, Button, Form, Reply, Style, clip, in_private
from rules.refusal import Refusal


class _Drawn(Exception):
    """Takes back whatever drawing a form has done."""


def submit(call: Call, custom_id: str, answers: Submitted) -> Reply:
    custom_id = of_any_opening(custom_id)
    try:
        with call.whole_or_not_at_all("form"):
            reply = click(call, custom_id, [], answers)
    except Refusal as refusal:
        if not (form := _as_it_was_sent(call, custom_id, answers)):
            raise
        reply = in_private(clip(escape(in_its_words(str(refusal), form)), TEXT_LIMIT))
    else:
        buttons = reply.private.buttons if reply.private else ()
        is_against_a_rule = any(isinstance(button.click, AskOverseer) for button in buttons)
        if not is_against_a_rule or not (form := _as_it_was_sent(call, custom_id, answers)):
            return reply
    questions.keep(
        call.db, call.server, call.actor.id, call.id, call.now, questions.FORM, msgspec.msgpack.encode(form)
    )
    assert reply.private
    if isinstance(clicked := read_custom_id(custom_id), OnPanel) and not reply.replaces:
        reply.private, reply.replaces = panel.behind(reply.private, keeps_turn=clicked.keeps_turn), True
    reopen = Button("Change my answers", Reopen(call.id), Style.MAIN)
    reply.private = replace(reply.private, buttons=(reopen, *reply.private.buttons))
    return reply


def _as_it_was_sent(call: Call, custom_id: str, answers: Submitted) -> Form | None:
    """None if the form's button no longer leads to it."""
    form = None
    with suppress(Refusal, _Drawn), call.whole_or_not_at_all("drawing"):
        form = click(replace(call, die=lambda sides: 1), custom_id, [], None).form
        raise _Drawn
    return filled_in(form, answers) if form else None
