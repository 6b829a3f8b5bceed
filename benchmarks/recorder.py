"""Sends a tour's interactions one at a time, times them, and works out what the tour has left out."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any

from benchmarks.controls import action_of, controls, newest
from benchmarks.replies import Stopwatch, accepted
from benchmarks.rig import Invalid, Rig
from tests.loopback.components import walk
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


class Recorder:
    """`note` sets a variant apart from the plain command. `says` is as for `replies.accepted`."""

    def __init__(self, rig: Rig, after_each: Callable[[], Awaitable[None]] | None = None) -> None:
        self.rig = rig
        self.times: dict[str, list[float]] = defaultdict(list)
        self.calls: dict[str, int] = defaultdict(int)
        self.used: set[str] = set()
        self._shown: set[str] = set()
        self._after_each = after_each
        self._stopwatch = Stopwatch(rig)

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
        result = self._stopwatch.read(reply)
        if name:
            label = f"{name}, {note}" if note else name
            self.used.add(name)
            self.times[label].append(result.seconds)
            self.calls[label] = max(self.calls[label], result.calls)
        if reply.type == MODAL:
            self._shown.add(f"form `{action_of(reply.data['custom_id'])}`")
        for message in reply.channel.messages:
            if message.written_at >= reply.sent_at:
                self._shown.update(name for name, _, _ in controls(message))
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
        message, part, _ = self._newest(user, name, label)
        return await self.send(name, user.click(message, part["custom_id"]), note, says)

    async def choose(self, user: User, action: str, note: str = "", label: str = "") -> Interaction:
        """Picks the menu's first entry with that label."""
        name = f"menu `{action}`"
        message, part, entry = self._newest(user, name, label)
        return await self.send(name, user.choose(message, entry["value"], select=part["custom_id"]), note)

    async def fill(self, user: User, action: str, /, **values: str) -> None:
        """Presses a button and submits its form. A required menu that is left out gets its first option."""
        await self.submit(user, await self.press(user, action), **values)

    async def submit(
        self, user: User, opened: Interaction, note: str = "", says: str = "", /, **values: str
    ) -> None:
        if opened.type != MODAL:
            raise Invalid(f"No form was opened: {opened.text}")
        for part in walk(opened.data["components"]):
            if part.get("options") and part.get("required", True):
                values.setdefault(part["custom_id"], part["options"][0]["value"])
        name = f"form `{action_of(opened.data['custom_id'])}`"
        await self.send(name, user.submit(opened, values), note, says)

    @staticmethod
    def _newest(user: User, name: str, label: str) -> tuple[Message, Json, Json]:
        if not (found := newest(user.channel, name, label)):
            raise Invalid(f"No message has the {name} {label}")
        return found
