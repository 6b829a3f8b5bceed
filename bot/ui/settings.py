"""The settings panel and its forms."""

from bot.ui import phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.posts import Button, Field, Form, Menu, Post
from rules import limits
from rules.homebrew import FEATURES, Homebrew
from rules.statuses import Status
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
    menus = (Menu("Edit or delete a status", "custom", {name: name for name in names}),) if names else ()
    return Post(text, (Button("New status", "custom:"), Button("Damage types", "types:")), menus)


def summary(status: Status) -> str:
    return f"{bold(status.name)}: {phrases.workings(status)}. It ends {sheets.status_terms(status)}."


def status_form(old: Status | None) -> Form:
    status = old or Status("", "")
    chosen = tuple(label for label, (term, value) in FEATURES.items() if getattr(status, term) == value)
    features = Menu("Choose any", "features", {label: label for label in FEATURES}, len(FEATURES), chosen)
    tick = f"{'heal ' if status.heals else ''}{status.tick}"
    fields = (
        Field(
            "name",
            "Name (clear it to delete)" if old else "Name",
            "Hexed",
            status.name,
            not old,
            limits.NAME_LENGTH,
        ),
        Field("text", "Description", "Whispers crowd their mind", status.text, length=limits.NOTE_LENGTH),
        Field("tick", "Damage or healing each turn", "1d6 mental, or heal 1d4", tick, required=False),
        Field("turns", "Duration in turns", "No limit if empty", str(status.turns or ""), required=False),
        Field("features", "Timing, check, Speed, HT and acting", required=False, menu=features),
    )
    return Form("Custom status", f"custom:{status.name}", fields)


def types_form(homebrew: Homebrew) -> Form:
    types = ", ".join(homebrew.custom_types)
    field = Field("types", "Custom types, with commas", "psychic, holy", types, required=False, length=2000)
    return Form("Damage types", "types:", (field,))
