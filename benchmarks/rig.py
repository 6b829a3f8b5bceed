"""One measured process with a fake Discord of its own, and the checks that keep its figures honest."""

import asyncio
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import takewhile
from pathlib import Path

from tests.loopback.interactions import CHOICES, DEFER, Interaction
from tests.loopback.process import BotProcess
from tests.loopback.request_log import Request
from tests.loopback.server import FakeDiscord

POLL = 0.001  # seconds
PATIENCE = 30


class Invalid(Exception):
    """The run cannot be trusted."""


class Rig:
    def __init__(self, discord: FakeDiscord, folder: Path, *, floor: bool) -> None:
        self.discord = discord
        self.database = folder / "state.db"
        self.config = folder / "config.toml"
        self.config.write_text(f'database = "{self.database.name}"\ncommands_per_minute = 0\n')
        if floor:
            self.process = BotProcess(discord, "benchmarks.floor:main", self.database)
        else:
            self.process = BotProcess(discord, "bot.cli:main", "run", "--config", self.config)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self.process:
            try:
                yield
            except (Invalid, TimeoutError) as error:
                error.add_note(f"The output of {self.config.parent.name}:\n{self.process.output}")
                raise
            await self.settle()

    def requests_since(self, moment: float) -> list[Request]:
        return list(takewhile(lambda request: request.received_at >= moment, reversed(self.discord.log)))

    def edits_since(self, moment: float) -> int:
        requests = self.requests_since(moment)
        return sum(each.method == "PATCH" and each.path.startswith("/channels/") for each in requests)

    def calls_before_reply(self, reply: Interaction) -> int:
        """The reply's own call included. Nothing else may have been in flight."""
        return sum(each.received_at <= shown_at(reply) for each in self.requests_since(reply.sent_at))

    async def await_edit(self, since: float, within: float = 2) -> None:
        """Gives up quietly, since a tracker that reads the same needs no edit."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                while True:
                    if self.edits_since(since):
                        return
                    await asyncio.sleep(POLL)

    async def settle(self) -> None:
        """Waits until the process sleeps and asks for nothing more. Fails if anything went wrong."""
        log = self.discord.log
        async with asyncio.timeout(PATIENCE):
            while True:
                was_asleep, latest = self._asleep(), log[-1]
                await asyncio.sleep(POLL)
                if was_asleep and self._asleep() and log[-1] is latest:
                    break
        if failed := log.failed():
            raise Invalid(f"Discord refused {failed[0].method} {failed[0].path}: code {failed[0].code}")
        if re.search(r"\b(ERROR|CRITICAL|Traceback)\b|WARNING bot\.", self.process.output):
            raise Invalid(f"The process logged a failure:\n{self.process.output}")

    def _asleep(self) -> bool:
        """A thread that waits for a core or for the disk is not asleep."""
        try:
            stats = [
                (task / "stat").read_bytes() for task in Path(f"/proc/{self.process.pid}/task").iterdir()
            ]
        except OSError:  # a thread has just ended, or the whole process
            if not self.process.running:
                raise Invalid("The process has exited.") from None
            return False
        return all(stat.rpartition(b") ")[2].startswith(b"S") for stat in stats)


@asynccontextmanager
async def open_rig(parent: Path, *, floor: bool = False) -> AsyncIterator[Rig]:
    """The process is not started yet, so its database can be filled first."""
    with tempfile.TemporaryDirectory(prefix="floor-" if floor else "bot-", dir=parent) as folder:
        async with FakeDiscord(retain=False, log_size=500) as discord:
            yield Rig(discord, Path(folder), floor=floor)


def shown_at(reply: Interaction) -> float:
    """When the answer appeared. "Thinking" does not count."""
    return reply.message.written_at if reply.type == DEFER else reply.answered_at


def seconds(reply: Interaction) -> float:
    return shown_at(reply) - reply.sent_at


async def accepted(sent: Interaction, says: str = "") -> Interaction:
    """The reply, unless it could be a refusal or an error.

    Those are private, with no buttons, file or Markdown, and a refused autocomplete offers nothing.
    An answer that looks the same has to contain `says`.
    """
    reply = await sent.finished(PATIENCE)
    message = reply.message
    if reply.type == CHOICES:
        genuine = reply.choices
    elif message and "Ask the Overseer" in message.buttons:
        genuine = says and says in message.text
    elif not message or not message.ephemeral or message.components or message.files:
        genuine = True
    else:
        genuine = "**" in message.text or message.text.startswith("### ") or (says and says in message.text)
    if not genuine:
        raise Invalid(f"Refused or failed: {reply.payload['data']}\nThe answer: {reply.text or reply.data}")
    return reply
