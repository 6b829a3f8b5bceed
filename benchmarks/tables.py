"""Channels where commands are sent: a generated fight on the bot, or /floor on the floor."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from time import perf_counter

from benchmarks.generate import Mix, Move
from benchmarks.replies import Result, Stopwatch, accepted, seconds
from benchmarks.rig import PATIENCE, POLL, SILENCE, Rig
from benchmarks.traffic import Route
from tests.loopback.guilds import MANAGE_GUILD
from tests.loopback.interactions import Interaction
from tests.loopback.messages import Message
from tests.loopback.server import until


class Table:
    """A channel in a server of its own."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.channel = rig.discord.add_channel()
        self.overseer = rig.discord.add_user(self.channel, "Overseer", permissions=MANAGE_GUILD)

    async def play(self) -> Interaction:
        """One command, up to its reply."""
        raise NotImplementedError

    async def open(self) -> None:
        """Gets the tracker posted."""
        await self.play()
        await self.rig.settle()

    async def warm_up(self, commands: int) -> None:
        """A commit is slower while SQLite's log file is still growing, which takes the floor longest."""
        await load([self], commands)
        await self.rig.fall_silent()

    async def play_alone(self) -> Interaction:
        """One command, and all the work that follows its reply."""
        edits = self.rig.counts[Route.TRACKER_EDIT]
        reply = await self.play()
        await self.rig.settle()
        if reply.payload["data"].get("name") != "check":  # which may leave the tracker as it is
            deadline = perf_counter() + SILENCE
            while self.rig.counts[Route.TRACKER_EDIT] == edits and perf_counter() < deadline:
                await asyncio.sleep(POLL)
                await self.rig.settle()
        return reply


class FloorTable(Table):
    async def play(self) -> Interaction:
        return await accepted(self.overseer.slash("floor"))


class FightTable(Table):
    def __init__(self, rig: Rig, seed: int | str, size: int) -> None:
        super().__init__(rig)
        self.mix = Mix(seed, size)
        self.players = {name: rig.discord.add_user(self.channel, name) for name in self.mix.hunters}
        self._newest: Message | None = None

    async def open(self) -> None:
        await accepted(self.overseer.slash("tracker"))
        await until(lambda: self.channel.pins, PATIENCE)
        await self.rig.settle()

    def type_in(self, move: Move) -> Interaction:
        self._newest = None
        return (self.players[move.hunter] if move.hunter else self.overseer).slash(move.path, **move.options)

    def next_move(self) -> Move:
        return self.mix.move()

    async def play(self) -> Interaction:
        move = self.next_move()
        if move.path == "next" and self._newest and self._newest.buttons:
            sent = self.overseer.click(self._newest, "End turn")
        else:
            sent = self.type_in(move)
        reply = await accepted(sent)
        self._newest = reply.message
        return reply


@dataclass
class Contender:
    """Something to time again and again, with nothing else in flight."""

    rig: Rig
    act: Callable[[], Awaitable[Interaction]]
    results: list[Result] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._stopwatch = Stopwatch(self.rig)

    @property
    def times(self) -> list[float]:
        return [result.seconds for result in self.results]

    async def run(self, count: int, *, record: bool = True) -> None:
        for _ in range(count):
            result = self._stopwatch.read(await self.act())
            if record:
                self.results.append(result)


async def interleave(contenders: Sequence[Contender], blocks: int, block_size: int) -> None:
    """Short blocks in turn, so that drift hits all alike. A first round warms them up."""
    for block in range(blocks + 1):
        for contender in contenders:
            await contender.run(block_size, record=block > 0)


async def load(tables: Sequence[Table], commands: int) -> list[float]:
    """Keeps one command in flight in each channel, and returns the reply times."""
    tickets, times = iter(range(commands)), []

    async def keep_busy(table: Table) -> None:
        for _ in tickets:
            times.append(seconds(await table.play()))

    await asyncio.gather(*map(keep_busy, tables))
    await tables[0].rig.settle()
    return times


async def timed_load(tables: Sequence[Table], commands: int) -> tuple[float, list[float]]:
    """Commands a second, and the reply times.

    Edits that are put off until after the load are charged by the CPU time that they take, without the pause.
    """
    rig, started = tables[0].rig, perf_counter()
    times = await load(tables, commands)
    elapsed, cpu = rig.discord.log[-1].received_at - started, rig.process.cpu_seconds
    await rig.fall_silent()
    return commands / (elapsed + rig.process.cpu_seconds - cpu), times
