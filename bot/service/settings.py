"""A server's house rules, custom statuses and damage types."""

from bot.service.call import Call
from bot.service.play import play
from bot.storage import servers
from bot.ui import phrases
from bot.ui import settings as ui
from bot.ui.custom_ids import CustomStatus, DamageTypes
from bot.ui.escape import bold
from bot.ui.forms import Fields, Submitted
from bot.ui.posts import Reply, in_private
from rules import authority
from rules.commands.encounter import SetRules
from rules.model.homebrew import Homebrew, HorrorHp


def _managed(call: Call) -> Homebrew:
    authority.require_manager(call.actor)
    return call.homebrew()


def _saved(call: Call, homebrew: Homebrew, news: str) -> Reply:
    servers.save_homebrew(call.db, call.server, homebrew)
    return Reply(private=ui.panel(homebrew, news, editable=True))


def change(call: Call, rules: dict[str, bool | HorrorHp], role: int | None, status: str | None) -> Reply:
    if status is not None and not rules and role is None:
        return edit_status(call, status)
    if not rules and role is None:
        return Reply(private=ui.panel(call.homebrew(), "", editable=call.actor.manages_server))
    homebrew = _managed(call)
    homebrew.rules = homebrew.rules.changed(rules)
    if role is not None:
        homebrew.overseer_role = None if role == call.server else role  # @everyone has the server's id
    return _saved(call, homebrew, "Saved. A running fight keeps its rules: see `/encounter rules`.")


def of_the_fight(call: Call, command: SetRules) -> Reply:
    """Anyone may read them."""
    loaded = call.running()
    if command.changes or command.reminder_hours is not None or call.oversees(loaded.fight):
        return play(call, command, loaded)
    rules = phrases.rules_of_a_fight(loaded.fight.rules, loaded.fight.reminder_hours)
    return in_private("\n".join(["**This fight's rules**", *rules]))


def edit_status(call: Call, old_name: str, submitted: Submitted | None = None) -> Reply:
    homebrew, fields = _managed(call), Fields(submitted)
    old = homebrew.custom_status(old_name) if old_name else None
    answers = ui.status_form(fields, old)
    if form := fields.form(CustomStatus(old.name if old else "")):
        return Reply(form=form)
    if old and not answers[0]:
        homebrew.delete_status(old.name)
        return _saved(
            call, homebrew, f"{bold(old.name)} is deleted. Attacks and creatures that have it keep it."
        )
    bearers = (
        "\n-# Attacks that inflict it follow. Creatures that have it now keep the old terms." if old else ""
    )
    return _saved(call, homebrew, f"Saved. {ui.summary(homebrew.define_status(*answers, old_name))}{bearers}")


def edit_types(call: Call, submitted: Submitted | None) -> Reply:
    homebrew, fields = _managed(call), Fields(submitted)
    types = ui.types_form(fields, homebrew)
    if form := fields.form(DamageTypes()):
        return Reply(form=form)
    homebrew.set_damage_types(types)
    return _saved(call, homebrew, "Saved.")
