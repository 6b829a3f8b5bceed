"""How long the heaviest input of one member holds up a table on another server."""

import asyncio
from statistics import median
from time import perf_counter

from benchmarks import heavy_inputs, heavy_maps, report
from benchmarks.plan import Plan
from benchmarks.replies import accepted, seconds
from benchmarks.rig import PATIENCE, Rig, open_rig
from rules import limits
from tests.loopback.interactions import Interaction

TARGET = 0.05  # seconds
AFTERMATH = 0.4  # seconds after an answer, in which follow-ups, pictures and the tracker come
SERIES = (
    heavy_inputs.junk,
    heavy_inputs.crowds,
    heavy_maps.crowded_map,
    heavy_maps.prepared_map,
    heavy_maps.absences,
)


class Bystander:
    """Keeps one command in flight, and notes how long each answer takes."""

    def __init__(self, rig: Rig) -> None:
        self.user = rig.discord.add_user(rig.discord.add_channel(), "Bystander")

    async def open(self) -> None:
        await accepted(self.user.slash("encounter start"))
        await accepted(self.user.slash("join", name="Bystander", max_hp=limits.HP))

    async def play(self) -> float:
        return seconds(await accepted(self.user.slash("damage", target="Bystander", amount="1")))

    async def longest_wait(self, sent: list[Interaction], *, may_be_refused: bool) -> tuple[float, float]:
        """Their longest wait while these are handled, and how long that takes."""
        handled = asyncio.gather(
            *(each.finished(PATIENCE) if may_be_refused else accepted(each) for each in sent)
        )
        waits = [await self.play()]
        while not handled.done():
            waits.append(await self.play())
        own, until = max(map(seconds, await handled)), perf_counter() + AFTERMATH
        while perf_counter() < until:
            waits.append(await self.play())
        return max(waits), own


async def timings(plan: Plan) -> str:
    waits: dict[str, list[tuple[float, float]]] = {}
    async with open_rig(plan.folder) as rig, rig.running():
        rig.discord.response_deadline = PATIENCE
        bystander = Bystander(rig)
        await bystander.open()
        alone = median([await bystander.play() for _ in range(100)])
        for series in SERIES * plan.bursts:
            async for label, sent in series(rig.discord.add_user(rig.discord.add_channel(), "Member")):
                sent = sent if isinstance(sent, list) else [sent]
                found = await bystander.longest_wait(sent, may_be_refused=series is heavy_inputs.junk)
                waits.setdefault(label, []).append(found)
                await rig.settle()
        peak = rig.process.peak_rss_mib
    rows = [
        (label, *(f"{1000 * max(column):,.0f} ms" for column in zip(*found, strict=True)))
        for label, found in sorted(waits.items(), key=lambda item: -max(item[1])[0])
    ]
    over = sum(max(found)[0] > TARGET for found in waits.values())
    return (
        f"{report.table(('Input', 'Longest wait elsewhere', 'Its own answer'), rows)}\n\n"
        f"Alone, the other table waits {1000 * alone:.1f} ms. {over} of {len(waits)} inputs make it "
        f"wait over {1000 * TARGET:.0f} ms. Memory peaked at {peak:.0f} MiB."
    )
