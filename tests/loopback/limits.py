"""The size limits that Discord enforces and discord.py does not."""

from .components import BUTTON, LABEL, ROW, STRING_SELECT, TEXT_DISPLAY, TEXT_INPUT, walk
from .errors import Refusal, invalid_body
from .identity import Json

FILE_BYTES = 10 * 1024 * 1024


def check_length(field: str, text: str | None, most: int, least: int = 0) -> None:
    """Counts UTF-16 units, the strictest reading of Discord's "characters"."""
    if text is not None and not least <= len(text.encode("utf-16-le")) // 2 <= most:
        raise invalid_body(field, f"Must be {least} to {most} in length.")


def check_count(field: str, items: list, most: int, least: int = 0) -> None:
    if not least <= len(items) <= most:
        raise invalid_body(field, f"Must hold {least} to {most} items.")


def check_message(content: str, embeds: list[Json], components: list[Json], files: list, v2: bool) -> None:
    if not (content or embeds or components or files):
        raise Refusal(400, 50006, "Cannot send an empty message")
    check_length("content", content, 2000)
    check_count("embeds", embeds, 10)
    if len(files) > 10:
        raise Refusal(400, 30015, "Too many attachments")
    if any(len(file.content) > FILE_BYTES for file in files):
        raise Refusal(413, 40005, "Request entity too large")
    for file in files:
        check_length("description", file.description, 1024)
    everything = list(walk(components))
    _check_references(everything, [file.name for file in files])
    _check_components(everything)
    if v2:
        if content or embeds:
            raise invalid_body("content", "Components V2 excludes content and embeds.")
        check_count("components", everything, 40)
        text = "".join(part["content"] for part in everything if part["type"] == TEXT_DISPLAY)
        text += "".join(part.get("label", "") for part in everything if part["type"] == BUTTON)
        check_length("components", text, 4000)
    else:
        check_count("components", components, 5)
        if any(part["type"] != ROW for part in components):
            raise invalid_body("components", "A classic message holds only action rows.")


def _check_references(everything: list[Json], names: list[str]) -> None:
    """A gallery, thumbnail or file component can show only a file that the message has."""
    for part in everything:
        for holder in part.get("items") or (part,):
            if media := holder.get("media") or holder.get("file"):
                scheme, _, name = media["url"].partition("://")
                if scheme == "attachment" and name not in names:
                    raise invalid_body("components", f"The attachment {name} was not found.")


def check_modal(modal: Json) -> None:
    check_length("title", modal["title"], 45, 1)
    check_length("custom_id", modal["custom_id"], 100, 1)
    check_count("components", modal["components"], 5, 1)
    _check_components(list(walk(modal["components"])))


def check_choices(choices: list[Json]) -> None:
    check_count("choices", choices, 25)
    for choice in choices:
        check_length("name", choice["name"], 100, 1)
        check_length("value", str(choice["value"]), 100)


def check_commands(commands: list[Json]) -> None:
    for command in commands:
        check_length(command["name"], _command_text(command), 8000)


def _command_text(node: Json) -> str:
    """Checks a command or option, and returns the text that counts toward the command's total size."""
    options, choices = node.get("options", []), node.get("choices", [])
    check_length("name", node["name"], 32, 1)
    check_length("description", node.get("description"), 100)
    check_count("options", options, 25)
    check_choices(choices)
    own = [node["name"], node.get("description", ""), *(f"{c['name']}{c['value']}" for c in choices)]
    return "".join(own + [_command_text(option) for option in options])


def _check_menu(menu: Json) -> None:
    values, most = [option["value"] for option in menu["options"]], menu.get("max_values", 1)
    if len(set(values)) != len(values):
        raise invalid_body("options", "Each value must be unique.")
    if menu["type"] == STRING_SELECT:
        if not menu.get("min_values", 1) <= most <= len(values):
            raise invalid_body("max_values", "Must be from min_values to the number of options.")
        check_count("default", [option for option in menu["options"] if option.get("default")], most)


def _check_components(everything: list[Json]) -> None:
    custom_ids = [part["custom_id"] for part in everything if "custom_id" in part]
    if len(custom_ids) != len(set(custom_ids)):
        raise invalid_body("custom_id", "Must be unique within the message.")
    for custom_id in custom_ids:
        check_length("custom_id", custom_id, 100, 1)
    for part in everything:
        kind = part["type"]
        if kind == ROW:
            only_buttons = all(child["type"] == BUTTON for child in part["components"])
            check_count("components", part["components"], 5 if only_buttons else 1, 1)
        elif kind == BUTTON:
            check_length("label", part.get("label"), 80)
        elif kind == TEXT_DISPLAY:
            check_length("content", part["content"], 4000, 1)
        elif kind in (LABEL, TEXT_INPUT):
            check_length("label", part.get("label"), 45)
            check_length("description", part.get("description"), 100)
            check_length("placeholder", part.get("placeholder"), 100)
            check_length("value", part.get("value"), 4000)
        elif "options" in part:
            check_length("placeholder", part.get("placeholder"), 150)
            check_count("options", part["options"], 25, 1)
            _check_menu(part)
            for option in part["options"]:
                check_length("label", option["label"], 100, 1)
                check_length("value", option["value"], 100, 1)
                check_length("description", option.get("description"), 100)
