"""The settings panel and its forms."""

from bot.ui import phrases, sheets
from bot.ui.custom_ids import CustomStatus, DamageTypes, PickCustomStatus
from bot.ui.escape import bold, escape
from bot.ui.forms import Fields
from bot.ui.posts import Button, FormField, Menu, Post
from rules import limits
from rules.model.homebrew import FEATURES, Homebrew
from rules.statuses.table import Status
from rules.text import listed


def panel(homebrew: Homebrew, news: str, *, editable: bool) -> Post:
    names = [status.name for status in homebrew.custom_statuses]
    starters = f"<@&{homebrew.overseer_role}>" if homebrew.overseer_role else "anyone"
    lines = [
        news,
        "### This server's settings",
        *phrases.house_rules(homebrew.rules),
        f"• Who may start encounters: {starters}",
        f"• Custom statuses: {listed(map(escape, names), 'and') or 'none'}",
        f"• Custom damage types: {listed(map(escape, homebrew.custom_types), 'and') or 'none'}",
        "-# The options of `/settings` change the rules." if editable else "",
    ]
    text = "\n".join(filter(None, lines))
    if not editable:
        return Post(text)
    menus = (
        (Menu("Edit or delete a status", PickCustomStatus().custom_id, {n: n for n in names}),)
        if names
        else ()
    )
    return Post(text, (Button("New status", CustomStatus()), Button("Damage types", DamageTypes())), menus)


def summary(status: Status) -> str:
    return f"{bold(status.name)}: {phrases.workings(status)}. It ends {sheets.status_terms(status)}."


def status_form(form: Fields, old: Status | None) -> tuple[str, str, str, str, list[str]]:
    """The name, description, tick, duration and features, as `Homebrew.define_status` takes them."""
    form.title, status = "Custom status", old or Status("", "")
    chosen = tuple(label for label, (term, value) in FEATURES.items() if getattr(status, term) == value)
    features = Menu("Choose any", "features", {label: label for label in FEATURES}, len(FEATURES), chosen)
    name_label, tick = (
        "Name (clear it to delete)" if old else "Name",
        f"{'heal ' * status.heals}{status.tick}",
    )
    return (
        form.text(
            "name", name_label, "Hexed", value=status.name, required=not old, length=limits.NAME_LENGTH
        ),
        form.text(
            "text", "Description", "Whispers crowd their mind", value=status.text, length=limits.NOTE_LENGTH
        ),
        form.text(
            "tick", "Damage or healing each turn", "1d6 mental, or heal 1d4", value=tick, required=False
        ),
        form.text(
            "turns", "Duration in turns", "No limit if empty", value=str(status.turns or ""), required=False
        ),
        form.ask(FormField("features", "Timing, check, Speed, HT and acting", required=False, menu=features)),
    )


def types_form(form: Fields, homebrew: Homebrew) -> str:
    form.title, types = "Damage types", ", ".join(homebrew.custom_types)
    return form.text(
        "types", "Custom types, with commas", "psychic, holy", value=types, required=False, length=2000
    )
