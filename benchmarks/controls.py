"""Names for the buttons, menus and forms that the bot shows, and finding one to use."""

from collections.abc import Iterator
from typing import get_args

from bot.ui.custom_ids import Click, OnPanel, OpenLog, Pick, of_any_opening, read_custom_id
from tests.loopback.components import BUTTON, SELECTS, walk
from tests.loopback.guilds import Channel
from tests.loopback.identity import Json
from tests.loopback.messages import COMPONENTS_V2, Message

# "for" is only on the messages of an earlier version.
DECLARED = {kind.__struct_config__.tag for kind in get_args(Click)} - {None, "for"}


def is_tracker(message: Message) -> bool:
    """The bot's is boxed, also before it is pinned; the floor's is only pinned."""
    return message.pinned or bool(message.flags & COMPONENTS_V2)


def action_of(custom_id: str) -> str:
    """Such as "next", or "panel/next" for the same in the Overseer's panel."""
    custom_id = of_any_opening(custom_id)
    match read_custom_id(custom_id):
        case OnPanel(pressed=pressed) if pressed:
            return f"panel/{action_of(pressed)}"
        case OpenLog(since=since) if since:
            return f"log/{since}"
    return custom_id.partition(":")[0]


def controls(message: Message) -> Iterator[tuple[str, Json, Json]]:
    """Each button and each entry of a menu: a name such as "menu `pick/attack`", the component, the entry."""
    for part in walk(message.components):
        if part["type"] == BUTTON and "custom_id" in part:
            yield f"button `{action_of(part['custom_id'])}`", part, part
        elif part["type"] in SELECTS:
            action, wraps = action_of(part["custom_id"]), part["custom_id"] == Pick().custom_id
            for option in part["options"]:
                wrapped = f"/{action_of(option['value'])}" if wraps else ""
                yield f"menu `{action}{wrapped}`", part, option


def newest(channel: Channel, name: str, label: str = "") -> tuple[Message, Json, Json] | None:
    """With `label` in its own. The tracker comes last, since people press what is in front of them."""
    for message in sorted(channel.messages, key=lambda message: (is_tracker(message), -message.written_at)):
        for found, part, entry in controls(message):
            if found == name and label in entry.get("label", ""):
                return message, part, entry
    return None
