"""Sends a tour's interactions one at a time, times them, and works out what the tour has left out."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any

from benchmarks.rig import Invalid, Rig, accepted, seconds
from tests.loopback.components import BUTTON, SELECTS, walk
from tests.loopback.identity import Json
from tests.loopback.interactions import MODAL, Interaction
from tests.loopback.messages import Message
from tests.loopback.users import SUBCOMMAND_TYPES, User


def slash_commands(definitions: Iterable[Json], prefix: str = "") -> Iterator[tuple[str, list[Json]]]:
    """Each registered command's path and options."""
    for definition in definitions:
        path, options = prefix + definition["name"], definition.get("options", [])
        if options and options[0]["type"] in SUBCOMMAND_TYPES:
            yield from slash_commands(options, f"{path} ")
        else:
            yield path, options


def autocompletes(definitions: Iterable[Json]) -> dict[str, tuple[str, str]]:
    """A command and option for each kind. Options with one name and description are one kind."""
    kinds: dict[tuple[str, str], tuple[str, str]] = {}
    for path, options in slash_commands(definitions):
        for option in options:
            if option.get("autocomplete"):
                kinds.setdefault((option["name"], option["description"]), (path, option["name"]))
    return {f"autocomplete `/{path} {option}`": (path, option) for path, option in kinds.values()}


def _control(part: Json) -> str | None:
    """Such as "button `next`". A key starts with its action."""
    kind = "button" if part["type"] == BUTTON else "menu" if part["type"] in SELECTS else None
    return f"{kind} `{_action(part)}`" if kind and "custom_id" in part else None


def _action(part: Json) -> str:
    return part["custom_id"].partition(":")[0]


class Recorder:
    """`note` sets a variant apart from the plain command. `says` is as for `rig.accepted`."""

    def __init__(self, rig: Rig, after_each: Callable[[], Awaitable[None]] | None = None) -> None:
        self.rig = rig
        self.times: dict[str, list[float]] = defaultdict(list)
        self.calls: dict[str, int] = defaultdict(int)
        self.used: set[str] = set()
        self._shown: set[str] = set()
        self._after_each = after_each

    def expected(self) -> set[str]:
        """All that the bot registers or has shown."""
        registered = self.rig.discord.commands.values()
        return {
            *(f"`/{path}`" for path, _ in slash_commands(registered)),
            *autocompletes(registered),
            *self._shown,
        }

    async def send(self, name: str | None, sent: Interaction, note: str = "", says: str = "") -> Interaction:
        """With no name it is checked, but not timed."""
        reply = await accepted(sent, says)
        await self.rig.settle()
        if name:
            label = f"{name}, {note}" if note else name
            self.used.add(name)
            self.times[label].append(seconds(reply))
            self.calls[label] = max(self.calls[label], self.rig.calls_before_reply(reply))
        if reply.type == MODAL:
            self._shown.add(f"form `{_action(reply.data)}`")
        for message in reply.channel.messages:
            if message.written_at >= reply.sent_at:
                self._shown.update(filter(None, map(_control, walk(message.components))))
        if self._after_each:
            await self._after_each()
        return reply

    async def slash(
        self, user: User, path: str, note: str = "", says: str = "", /, **options: Any
    ) -> Interaction:
        return await self.send(f"`/{path}`", user.slash(path, **options), note, says)

    async def prepare(self, user: User, path: str, /, **options: Any) -> None:
        await self.send(None, user.slash(path, **options))

    async def press(
        self, user: User, action: str, note: str = "", says: str = "", label: str = ""
    ) -> Interaction:
        name = f"button `{action}`"
        message, part = self._newest(user, name, label)
        return await self.send(name, user.click(message, part["custom_id"]), note, says)

    async def choose(self, user: User, action: str) -> Interaction:
        """Picks the menu's first option."""
        name = f"menu `{action}`"
        message, part = self._newest(user, name)
        return await self.send(
            name, user.choose(message, part["options"][0]["value"], select=part["custom_id"])
        )

    async def fill(self, user: User, action: str, /, **values: str) -> None:
        """Presses a button and submits its form. A required menu that is left out gets its first option."""
        await self.submit(user, await self.press(user, action), **values)

    async def submit(self, user: User, opened: Interaction, /, **values: str) -> None:
        if opened.type != MODAL:
            raise Invalid(f"No form was opened: {opened.text}")
        for part in walk(opened.data["components"]):
            if part.get("options") and part.get("required", True):
                values.setdefault(part["custom_id"], part["options"][0]["value"])
        await self.send(f"form `{_action(opened.data)}`", user.submit(opened, values))

    @staticmethod
    def _newest(user: User, control: str, label: str = "") -> tuple[Message, Json]:
        for message in sorted(user.channel.messages, key=lambda message: -message.written_at):
            for part in walk(message.components):
                if _control(part) == control and part.get("label", "").startswith(label):
                    return message, part
        raise Invalid(f"No message has the {control} {label}")
