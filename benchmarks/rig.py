"""One measured process with a fake Discord of its own, and the checks that keep its figures honest."""

import asyncio
import re
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import takewhile
from pathlib import Path
from time import perf_counter

from benchmarks.traffic import CountingLog, Route
from bot.delivery import trackers
from tests.loopback.process import BotProcess
from tests.loopback.request_log import Request
from tests.loopback.server import FakeDiscord

POLL = 0.001  # seconds
PATIENCE = 30
UNKNOWN_MESSAGE_OR_TOKEN = (10008, 10015)
SILENCE = trackers.BUSY_PAUSE + 0.5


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

    @property
    def counts(self) -> Counter[Route]:
        """Of all its requests so far."""
        return self.discord.log.counts.copy()

    @property
    def has_pillow_loaded(self) -> bool:
        return "/PIL/" in Path(f"/proc/{self.process.pid}/maps").read_text()

    async def fall_silent(self) -> None:
        """Waits out the edits that a busy bot puts off, which `settle` cannot see coming."""
        while self.requests_since(perf_counter() - SILENCE):  # noqa: ASYNC110 (silence has no event)
            await asyncio.sleep(SILENCE / 20)
        await self.settle()

    async def settle(self) -> None:
        """Waits until the process sleeps and asks for nothing more. Fails if anything went wrong."""
        log = self.discord.log
        async with asyncio.timeout(PATIENCE):
            while True:
                was_asleep, latest = self._asleep(), log[-1]
                await asyncio.sleep(POLL)
                if was_asleep and self._asleep() and log[-1] is latest:
                    break
        if failed := [request for request in log.failed() if not self._is_too_old(request)]:
            raise Invalid(f"Discord refused {failed[0].method} {failed[0].path}: code {failed[0].code}")
        if re.search(r"\b(ERROR|CRITICAL|Traceback)\b|WARNING bot\.", self.process.output):
            raise Invalid(f"The process logged a failure:\n{self.process.output}")

    def _is_too_old(self, request: Request) -> bool:
        """A busy bot closes a message thousands of commands later, when the fake Discord has forgotten it."""
        if request.method != "PATCH" or request.code not in UNKNOWN_MESSAGE_OR_TOKEN:
            return False
        oldest = next(iter(self.discord.interactions.values()))
        return int(re.findall(r"\d+", request.path)[-1]) < int(oldest.payload["id"])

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
        discord = FakeDiscord(retain=False)
        discord.log = CountingLog(discord.channels)
        async with discord:
            yield Rig(discord, Path(folder), floor=floor)
