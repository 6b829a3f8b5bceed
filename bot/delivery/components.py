"""Posts and forms as discord.py objects.

Each is stopped before it is sent, so the library keeps nothing in memory: a click is routed by its id alone.
"""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from bot.ui.custom_ids import Pick, for_one_opening
from bot.ui.posts import CHOICES, LABEL_LIMIT, ROW_WIDTH, Button, Form, FormField, Menu, Post, clip, length

TRACKER_COLOUR = 0x8B1A1A
NO_PINGS = discord.AllowedMentions.none()


def message(post: Post) -> dict[str, Any]:
    arguments: dict[str, Any] = {"content": post.text, "allowed_mentions": NO_PINGS}
    if post.pings:
        users = [discord.Object(user) for user in post.pings]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if post.buttons or post.menus:
        view = arguments["view"] = ui.View(timeout=None)
        menus, buttons = list(map(_menu, post.menus)), list(map(_button, post.buttons))
        is_pick = post.menus and post.menus[0].custom_id == Pick().custom_id  # the common path comes first
        for item in (*menus, *buttons) if is_pick else (*buttons, *menus):
            view.add_item(item)
        view.stop()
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


def panel(post: Post) -> dict[str, Any]:
    """A boxed message, which holds twice the text of a plain one."""
    buttons = list(map(_button, post.buttons))
    rows = (ui.ActionRow[Any](*buttons[at : at + ROW_WIDTH]) for at in range(0, len(buttons), ROW_WIDTH))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay(post.text), *rows, accent_colour=TRACKER_COLOUR))
    view.stop()
    return {"view": view, "allowed_mentions": NO_PINGS}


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


def _button(button: Button) -> ui.Button[Any]:
    style = discord.ButtonStyle(button.style)
    return ui.Button(label=clip(button.label, LABEL_LIMIT), custom_id=button.click.custom_id, style=style)


def _menu(menu: Menu, *, required: bool = True) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=clip(label, 100), value=value, default=value in menu.chosen)
        for value, label in list(menu.options.items())[:CHOICES]
    ]
    return ui.Select(
        custom_id=menu.custom_id,
        placeholder=clip(menu.prompt, 150),
        options=options,
        min_values=int(required),
        max_values=min(menu.most, len(options)),
        required=required,
    )


def _input(field: FormField) -> ui.Item[Any]:
    if field.menu:
        return _menu(field.menu, required=field.required)
    return ui.TextInput(
        custom_id=field.name,
        placeholder=field.hint or None,
        default=field.value or None,
        required=field.required,
        max_length=max(field.length, length(field.value)),
        style=discord.TextStyle.paragraph if field.length > 200 else discord.TextStyle.short,
    )
