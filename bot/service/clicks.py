"""What a button, a menu or a submitted form does. All that it needs is in its key."""

from typing import Any

from msgspec.structs import replace

from bot.formats.numbers import read_number
from bot.service import chance, history, joining, looking, questions, reading, saved, settings
from bot.service.call import Call, Table
from bot.service.play import play
from bot.service.settings import Values
from bot.ui import forms, help
from bot.ui.posts import Form, Reply
from rules import authority, commands, offers
from rules.dice import Mode
from rules.offers import Offer
from rules.refusal import Refusal
from rules.sheet import Kind
from rules.stats import AttackText, Stats


def click(call: Call, key: str, picked: list[str], form: Values | None) -> Reply:
    """`picked` is a menu's choice, and `form` what was submitted."""
    action, _, rest = key.partition(":")
    match action:
        case "undo":
            return history.undo(call, button=int(rest))
        case "redo":
            return history.redo(call, button=int(rest))
        case "log":
            return reading.turn_page(call, rest)
        case "details":
            return looking.tracker(call)
        case "tracker":
            return _in_place(looking.tracker(call, int(rest)))
        case "statuses":
            return _in_place(looking.statuses(call, None, int(rest)))
        case "shelf":
            kind, page = rest.split(":")
            return _in_place(saved.show_all(call, Kind(kind), int(page)))
        case "help":
            return _in_place(Reply(private=help.page(rest)))
        case "sheet":
            return looking.sheet(call, forms.by_handle(call.table().fight.visible, rest).name)
        case "answer":
            return questions.answer(call, rest)
        case "fairness":
            return chance.fairness(call)
        case "forget":
            return saved.forget(call)
        case "custom":
            if form is not None:
                return settings.save_status(call, rest, form)
            return settings.status_form(call, picked[0] if picked else None)
        case "types":
            return settings.types_form(call) if form is None else settings.save_types(call, form)
    table = call.table()
    if action == "for":
        authority.require_overseer(table.fight, call.actor, "act for someone else")
        key = rest
    key, _, detail = key.partition("|")
    return _take(
        call, table, offers.claim(table.fight, call.actor, key), picked or ([detail] if detail else []), form
    )


def _in_place(reply: Reply) -> Reply:
    reply.replaces, reply.tracker = True, None
    return reply


def _take(call: Call, table: Table, offer: Offer, picked: list[str], values: Values | None) -> Reply:
    fight, overseer = table.fight, call.oversees(table.fight)
    if offer.action == "join":
        return _join(call, table, picked, values)
    if offer.owner and offer.action == "more":
        return Reply(private=forms.more(fight, offer.owner))
    if offer.owner and offer.action in ("attack", "lunge"):
        if not picked:
            return Reply(private=forms.aim(fight, offer.owner, [offer], overseer=overseer))
        return play(call, replace(offer.command, target=_names(table, picked)), table)
    lunges = (
        [other for other in offers.offers(fight) if other.action == "lunge"]
        if offer.action == "attacks"
        else []
    )
    if offer.owner and lunges and values is None:
        return Reply(private=forms.aim(fight, offer.owner, lunges, overseer=overseer))
    form = forms.for_offer(fight, offer, overseer=overseer)
    if form and values is None:
        return Reply(form=form)
    return play(call, _filled(table, offer.command, _answers(form, values)) if form else offer.command, table)


def _join(call: Call, table: Table, picked: list[str], values: Values | None) -> Reply:
    form = joining.new_hunter_form(call, table)
    if values is not None:
        answers = _answers(form, values)
        if namesake := call.shelf(Kind.HUNTER).named(answers["name"]):
            raise Refusal(
                f"You have a saved Hunter called {namesake.name}. Choose another name, or /join with it."
            )
        attributes: dict[str, Any] = (
            joining.read_attributes(answers.pop("attributes")) if "attributes" in answers else {}
        )
        return joining.join(call, Stats(**answers, **attributes), None)
    if picked == [forms.NEW_HUNTER]:
        return Reply(form=form)
    return joining.join(call, Stats(name=picked[0]), None) if picked else joining.join_by_click(call, table)


def _answers(form: Form, values: Values | None) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for field in form.fields:
        if text := ",".join((values or {}).get(field.name, [])).strip():
            answers[field.name] = read_number(text, f"“{field.label}”") if field.number else text
        elif field.required:
            raise Refusal(f"Fill in “{field.label}”.")
    return answers


def _filled(table: Table, command: commands.Command, answers: dict[str, Any]) -> commands.Command:
    if "ailment" in answers:
        answers["target"], _, answers["status"] = answers.pop("ailment").partition(":")
    if "target" in answers:
        answers["target"] = _names(table, answers["target"].split(","))
    if "roll" in answers:
        answers["roll"] = Mode(answers["roll"])
    if isinstance(command, commands.MakeAttack):
        answers["typed"] = AttackText(damage=answers.pop("damage"), bonus=answers.pop("bonus", None))
    return replace(command, **answers)


def _names(table: Table, handles: list[str]) -> str:
    return ",".join(forms.by_handle(table.fight.visible, handle).name for handle in handles)
