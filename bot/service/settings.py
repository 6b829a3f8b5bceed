"""A server's house rules, custom statuses and damage types."""

from bot.service.call import Call
from bot.storage import servers
from bot.ui import settings as ui
from bot.ui.escape import bold
from bot.ui.posts import Reply
from rules import authority
from rules.homebrew import Homebrew, HorrorHp

Values = dict[str, list[str]]


def _managed(call: Call) -> Homebrew:
    authority.require_manager(call.actor)
    return call.homebrew()


def _saved(call: Call, homebrew: Homebrew, news: str) -> Reply:
    servers.save_homebrew(call.db, call.server, homebrew)
    return Reply(private=ui.panel(homebrew, news, editable=True))


def change(call: Call, rules: dict[str, bool | HorrorHp], role: int | None, status: str | None) -> Reply:
    if status is not None and not rules and role is None:
        return status_form(call, status)
    if not rules and role is None:
        return Reply(private=ui.panel(call.homebrew(), "", editable=call.actor.manages_server))
    homebrew = _managed(call)
    homebrew.rules = homebrew.rules.changed(rules)
    if role is not None:
        homebrew.overseer_role = None if role == call.server else role  # @everyone has the server's id
    return _saved(call, homebrew, "Saved. A running fight keeps its rules: see `/encounter rules`.")


def status_form(call: Call, name: str | None) -> Reply:
    homebrew = _managed(call)
    return Reply(form=ui.status_form(homebrew.custom_status(name) if name else None))


def save_status(call: Call, old_name: str, values: Values) -> Reply:
    homebrew = _managed(call)
    name, text, tick, turns = ("".join(values.get(field, [])) for field in ("name", "text", "tick", "turns"))
    if old_name and not name.strip():
        return _saved(call, homebrew, f"{bold(homebrew.delete_status(old_name).name)} is deleted.")
    status = homebrew.define_status(name, text, tick, turns, values.get("features", []), old_name)
    return _saved(call, homebrew, f"Saved. {ui.summary(status)}")


def types_form(call: Call) -> Reply:
    return Reply(form=ui.types_form(_managed(call)))


def save_types(call: Call, values: Values) -> Reply:
    homebrew = _managed(call)
    homebrew.set_damage_types("".join(values.get("types", [])))
    return _saved(call, homebrew, "Saved.")
