"""Posts and forms as discord.py sends them. It keeps none in memory: a click is routed by its id alone."""

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import discord
from discord import ComponentType as Type
from discord import ui

from bot.internals import ReadyView
from bot.ui.custom_ids import Pick, for_one_opening
from bot.ui.posts import CHOICES, LABEL_LIMIT, ROW_WIDTH, Button, Form, FormField, Menu, Post, clip, length

Json = dict[str, Any]
TRACKER_COLOUR = 0x8B1A1A
NO_PINGS = discord.AllowedMentions.none()


def message(post: Post) -> dict[str, Any]:
    arguments: dict[str, Any] = {"content": post.text, "allowed_mentions": NO_PINGS}
    if post.pings:
        users = [discord.Object(user) for user in post.pings]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if post.buttons or post.menus:
        menus, buttons = [_row([_menu(menu)]) for menu in post.menus], _rows(post.buttons)
        is_pick = post.menus and post.menus[0].custom_id == Pick().custom_id  # the common path comes first
        arguments["view"] = ReadyView([*menus, *buttons] if is_pick else [*buttons, *menus])
    if post.file:
        arguments["file"] = discord.File(
            io.BytesIO(post.file[1]),
            post.file[0],
            description=post.picture.alt_text if post.picture else None,
        )
    return arguments


def edit(post: Post) -> dict[str, Any]:
    """The post in place of a message, whose old buttons go."""
    arguments = message(post)
    if post.file or not post.keeps_file:
        arguments["attachments"] = [arguments.pop("file")] if post.file else []
    return {"view": None, **arguments}


def panel(post: Post, *below: Json) -> dict[str, Any]:
    """A boxed message, which holds twice the text of a plain one."""
    text = {"type": Type.text_display.value, "content": post.text}
    parts = [text, *_rows(post.buttons)]
    box = {"type": Type.container.value, "components": parts, "accent_color": TRACKER_COLOUR}
    return {"view": ReadyView([box, *below], is_layout=True), "allowed_mentions": NO_PINGS}


def panel_text(sent: discord.Message) -> str:
    boxes = (box for box in sent.components if isinstance(box, discord.Container))
    return "".join(p.content for box in boxes for p in box.children if isinstance(p, discord.TextDisplay))


def modal(form: Form, interaction: int) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, 45), custom_id=for_one_opening(form.custom_id, interaction))
    for field in form.fields:
        built.add_item(ui.Label(text=clip(field.label, 45), component=_input(field)))
    built.stop()
    return built


def submitted(parts: list[Mapping[str, Any]]) -> Iterator[tuple[str, list[str]]]:
    """Each field's name and what was put in it."""
    for part in parts:
        if "custom_id" in part:
            yield part["custom_id"], [part["value"]] if part.get("value") else part.get("values", [])
        yield from submitted([part["component"]] if "component" in part else part.get("components", []))


def _row(parts: list[Json]) -> Json:
    return {"type": Type.action_row.value, "components": parts}


def _rows(buttons: Sequence[Button]) -> list[Json]:
    parts = list(map(_button, buttons))
    return [_row(parts[at : at + ROW_WIDTH]) for at in range(0, len(parts), ROW_WIDTH)]


def _button(button: Button) -> Json:
    return {
        "type": Type.button.value,
        "style": int(button.style),
        "label": clip(button.label, LABEL_LIMIT),
        "custom_id": button.click.custom_id,
    }


def _menu(menu: Menu) -> Json:
    return {"type": Type.select.value, "min_values": 1, **_choices(menu)}


def _choices(menu: Menu) -> Json:
    options = [
        {"label": clip(label, 100), "value": value, "default": value in menu.chosen}
        for value, label in islice(menu.options.items(), CHOICES)
    ]
    return {
        "custom_id": menu.custom_id,
        "placeholder": clip(menu.prompt, 150),
        "options": options,
        "max_values": min(menu.most, len(options)),
    }


def _input(field: FormField) -> ui.Item[Any]:
    if field.menu:
        choices = _choices(field.menu)
        choices["options"] = [discord.SelectOption(**option) for option in choices["options"]]
        return ui.Select(**choices, min_values=int(field.required), required=field.required)
    return ui.TextInput(
        custom_id=field.name,
        placeholder=field.hint or None,
        default=field.value or None,
        required=field.required,
        max_length=max(field.length, length(field.value)),
        style=discord.TextStyle.paragraph if field.length > 200 else discord.TextStyle.short,
    )
