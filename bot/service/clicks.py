"""What a button, a menu or a submitted form does."""

from typing import assert_never

import msgspec

from bot.service import (
    checks,
    history,
    hunters,
    joining,
    logs,
    lookups,
    prepared,
    pressing,
    questions,
    reminders,
    rolls,
    saved,
    settings,
    tables,
    teaching,
)
from bot.service.call import Call
from bot.service.play import ask_the_overseer
from bot.storage import questions as stored
from bot.ui import help
from bot.ui.custom_ids import (
    AbilityForm,
    ActFor,
    AnswerJoining,
    AnswerReading,
    AskOverseer,
    Claim,
    CreateHunter,
    CustomStatus,
    DamageTypes,
    DetailsPage,
    Forget,
    HelpPage,
    ImportTheRest,
    JoinParty,
    LogPage,
    OnPanel,
    OpenDetails,
    OpenFairness,
    OpenLog,
    OpenSheet,
    PassForThem,
    Pick,
    PickCustomStatus,
    PreparedPage,
    Redo,
    Reopen,
    RollAsked,
    SavedPage,
    StatusesPage,
    TakeOffer,
    TakeOfferAsOverseer,
    Undo,
    read_custom_id,
)
from bot.ui.forms import Submitted, by_handle
from bot.ui.posts import Form, Reply
from rules import authority
from rules.refusal import Refusal


def click(call: Call, custom_id: str, picked: list[str], submitted: Submitted | None) -> Reply:
    """`picked` is a menu's choice."""
    match clicked := read_custom_id(custom_id):
        case TakeOffer():
            return pressing.take(call, clicked.offer, _picked(clicked, picked), submitted)
        case Pick():
            return click(call, picked[0], [], submitted)
        case OnPanel():
            return pressing.on_panel(call, clicked, picked, submitted)
        case ActFor():
            return pressing.act_for_them(call)
        case PassForThem():
            return reminders.pass_for_them(call, clicked.awaited)
        case Reopen():
            return _reopen(call, clicked.question)
        case TakeOfferAsOverseer():
            authority.require_overseer(call.running().fight, call.actor, "act for someone else")
            return pressing.take(call, clicked.offer, picked, submitted)
        case Undo():
            return history.undo(call, button=clicked.step)
        case Redo():
            return history.redo(call, button=clicked.step)
        case OpenLog():
            return lookups.catch_up(call) if clicked.since else logs.show_log(call, None, False, None, False)
        case LogPage():
            return logs.turn_page(call, clicked)
        case OpenDetails():
            return lookups.tracker(call)
        case DetailsPage():
            return _in_place(lookups.tracker(call, clicked.page))
        case StatusesPage():
            return _in_place(lookups.statuses(call, None, clicked.page))
        case SavedPage():
            return _in_place(saved.show_all(call, clicked.kind, clicked.page))
        case HelpPage():
            return _in_place(Reply(private=help.page(clicked.role)))
        case OpenSheet():
            return lookups.sheet(call, by_handle(call.running().fight, clicked.handle).name)
        case OpenFairness():
            return rolls.fairness(call)
        case AnswerReading():
            return questions.answer(call, clicked.question, reading=clicked.reading)
        case ImportTheRest():
            return questions.answer(call, clicked.question, rest=True)
        case Forget():
            return hunters.forget(call)
        case JoinParty():
            table = tables.to_join(call, clicked.overseer)
            return joining.by_click(
                call, table, JoinParty(clicked.overseer), _picked(clicked, picked), submitted
            )
        case AnswerJoining():
            return questions.answer(call, clicked.question, how=clicked.how)
        case Claim():
            return joining.claim(call, clicked)
        case AskOverseer():
            return ask_the_overseer(call, clicked.question)
        case AbilityForm():
            return teaching.by_form(call, clicked.kind, clicked.sheet, None, submitted)
        case CreateHunter():
            return hunters.create_by_form(call, submitted)
        case RollAsked():
            return checks.answer(call, clicked)
        case PreparedPage():
            return _in_place(prepared.show_all(call, clicked.page))
        case CustomStatus():
            return settings.edit_status(call, clicked.name, submitted)
        case PickCustomStatus():
            return settings.edit_status(call, picked[0])
        case DamageTypes():
            return settings.edit_types(call, submitted)
        case _:
            assert_never(clicked)


def _picked(clicked: TakeOffer | JoinParty, from_menu: list[str]) -> list[str]:
    return [clicked.picked] if clicked.picked else from_menu


def _in_place(reply: Reply) -> Reply:
    reply.replaces, reply.tracker = True, None
    return reply


def _reopen(call: Call, question: int) -> Reply:
    if not (kept := stored.find(call.db, call.server, call.actor.id, question, is_form=True)):
        raise Refusal("That form is out of date. Open it again.")
    return Reply(form=msgspec.msgpack.decode(kept[1], type=Form))
