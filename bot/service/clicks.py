"""What a button, a menu or a submitted form does."""

from typing import assert_never

from bot.service import (
    checks,
    history,
    hunters,
    joining,
    logs,
    lookups,
    prepared,
    questions,
    rolls,
    saved,
    settings,
    tables,
    teaching,
)
from bot.service.call import Call
from bot.service.play import ask_the_overseer, play
from bot.ui import help, offers
from bot.ui.custom_ids import (
    AbilityForm,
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
    OpenDetails,
    OpenFairness,
    OpenLog,
    OpenSheet,
    PickCustomStatus,
    PreparedPage,
    Redo,
    RollAsked,
    SavedPage,
    StatusesPage,
    TakeOffer,
    TakeOfferAsOverseer,
    Undo,
    read_custom_id,
)
from bot.ui.forms import Submitted, by_handle
from bot.ui.offers.offer import Press
from bot.ui.posts import Post, Reply
from rules import authority
from rules.commands.joining import Join
from rules.refusal import Refusal


def click(call: Call, custom_id: str, picked: list[str], submitted: Submitted | None) -> Reply:
    """`picked` is a menu's choice."""
    match clicked := read_custom_id(custom_id):
        case TakeOffer():
            return _take(call, clicked.offer, _picked(clicked, picked), submitted)
        case TakeOfferAsOverseer():
            authority.require_overseer(call.running().fight, call.actor, "act for someone else")
            return _take(call, clicked.offer, picked, submitted)
        case Undo():
            return history.undo(call, button=clicked.step)
        case Redo():
            return history.redo(call, button=clicked.step)
        case OpenLog():
            return logs.show_log(call, None, clicked.since == "mine", None, False)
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


def _take(call: Call, offer_id: str, picked: list[str], submitted: Submitted | None) -> Reply:
    standing = ((table, offers.find(table.fight, offer_id)) for table in tables.within_reach(call))
    loaded, offer = next((pair for pair in standing if pair[1]), (None, None))
    if not loaded or not offer:
        raise Refusal("That button is out of date. Use the ones on the newest message or the tracker.")
    if offer.owner:
        authority.require_control(loaded.fight, call.actor, offer.owner)
    press = Press(call.oversees(loaded.fight), picked, submitted, call.actor.id)
    taken = offer.take(press)
    if isinstance(taken, Post):
        return Reply(private=taken)
    if isinstance(taken, Join):
        return joining.by_click(call, loaded, TakeOffer(offer_id), picked, submitted)
    if taken.overseer_only:
        authority.require_overseer(loaded.fight, call.actor)
    if form := press.form(TakeOffer(offer_id)):
        return Reply(form=form)
    return play(call, taken, loaded)
