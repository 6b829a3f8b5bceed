"""The form for an ability. It holds five fields, so numbers go a line each, and the rest in a menu."""

from typing import Any

from msgspec.structs import replace

from bot.formats.numbers import read_number
from bot.ui.forms import Fields
from bot.ui.posts import FormField, Menu
from rules import limits
from rules.attributes import Attribute
from rules.input.ability_fields import ABILITY_FIELDS, ABILITY_TYPES, AbilityText
from rules.model.ability import Ability
from rules.refusal import Refusal
from rules.text import listed, pick, quote

DOES = {
    "Damage": "damage",
    "Healing": "healing",
    "Barrier": "barrier",
    "Status": "status",
    "Removes": "removes",
}
TERMS = {
    "Charges": "charges", "Range": "range", "Area": "area", "Material": "material", "Status turns": "turns",
    "To hit": "bonus",
}  # fmt: skip
WAYS: dict[str, tuple[str, object]] = {
    "Costs a bonus action": ("cost", "bonus"),
    "Costs a reaction": ("cost", "reaction"),
    "Costs nothing": ("cost", "free"),
    **{f"Resisted with {attribute}": ("resist", attribute) for attribute in Attribute},
    "Half damage if resisted": ("on_resist", "half"),
    "Hits with no roll": ("automatic", True),
    "Stabilizes": ("effect", "stabilize"),
    "Negates a hit": ("effect", "negate"),
    "Halves a hit": ("effect", "halve"),
    "Wards off an instant death": ("effect", "ward"),
    "Needs a weapon": ("needs", "weapon"),
    "Needs a voice": ("needs", "voice"),
    "Needs nothing": ("needs", "nothing"),
}


def ask(form: Fields, whose: str, old: Ability | None, name: str) -> AbilityText:
    """The whole ability: what is left empty, it does not have."""
    form.title = f"An ability for {whose}"
    now = {field: part.written(old) for field, part in ABILITY_FIELDS.items()} if old else {}
    name = form.text(
        "name", "Name", value=old.name if old else name[: limits.NAME_LENGTH], length=limits.NAME_LENGTH
    )
    parts = _lines(form, "does", "What it does; fill in any", DOES, now)
    chosen = tuple(label for label, (field, value) in WAYS.items() if now.get(field) == value)
    menu = Menu("An action, rolled to hit", "ways", {label: label for label in WAYS}, len(WAYS), chosen)
    ways = form.ask(FormField("ways", "How it works", required=False, menu=menu))
    for label in ways:
        field, parts[WAYS[label][0]] = WAYS[label]
        if len(rivals := [other for other in ways if WAYS[other][0] == field]) > 1:
            raise Refusal(f"Choose only one of {listed(map(quote, rivals), 'and')}.")
    parts |= _lines(form, "terms", "Limits; fill in any", TERMS, now)
    words = str(now.get("text") or "")
    text = form.text(
        "text", "Words shown when it is used", value=words, required=False, length=limits.NOTE_LENGTH
    )
    return replace(AbilityText(name=name, text=text or None), **parts)


def _lines(
    form: Fields, name: str, title: str, labels: dict[str, str], now: dict[str, object]
) -> dict[str, Any]:
    blank = "\n".join(
        f"{label}: {'' if now.get(field) is None else now[field]}" for label, field in labels.items()
    )
    parts: dict[str, Any] = {}
    for line in form.text(name, title, value=blank, required=False, length=1000).split("\n"):
        label, colon, typed = map(str.strip, line.partition(":"))
        if label and not colon:
            raise Refusal(f"Put {quote(line)} after its word, as in “{next(iter(labels))}: …”.")
        if typed:
            field = labels[pick(label, labels, str, "line")]
            parts[field] = read_number(typed, f"“{label}”") if ABILITY_TYPES[field] is int else typed
    return parts
