"""The `deathmark` program: its help, a backup, and the time from start to ready."""

import asyncio
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import report, seeding
from benchmarks.plan import USUAL_SIZE, Plan
from benchmarks.report import Row
from benchmarks.rig import Invalid, open_rig
from benchmarks.tables import FightTable
from tests.loopback.process import PROJECT_ROOT


async def _python(*arguments: str | Path) -> str:
    """Runs the interpreter, and returns its stderr."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, cwd=PROJECT_ROOT, stdout=pipe, stderr=pipe
    )
    _, errors = await process.communicate()
    if process.returncode:
        raise Invalid(f"{arguments} failed:\n{errors.decode()}")
    return errors.decode()


async def imports(_: Plan) -> list[Row]:
    trace = await _python("-X", "importtime", "-m", "bot", "--help")
    loaded = bool(re.search(r"\| +discord$", trace, re.MULTILINE))
    return [Row("`deathmark --help` imports discord.py", "yes" if loaded else "no", "", "", "no", not loaded)]


async def timings(plan: Plan) -> str:
    times: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timed(label: str) -> Iterator[None]:
        started = perf_counter()
        yield
        times[label].append(perf_counter() - started)

    async with (
        open_rig(plan.folder, floor=True) as floor,
        open_rig(plan.folder) as small,
        open_rig(plan.folder) as large,
    ):
        floor.discord.add_channel()
        stores = {"1 fight": small, f"{plan.backlog + 1:,} fights": large}
        for rig, others in ((small, 0), (large, plan.backlog)):
            with seeding.filling(rig) as db:
                table = FightTable(rig, plan.seed, USUAL_SIZE)
                seeding.add_fight(db, table)
                seeding.add_other_fights(db, table, others)
        baselines = {"`deathmark --help`": "bare Python"}
        for _ in range(plan.launches):
            with timed("bare Python"):
                await _python("-c", "")
            with timed("`deathmark --help`"):
                await _python("-m", "bot", "--help")
            for stored, rig in stores.items():
                label = f"`deathmark backup`, {stored}"
                baselines[label], copy = "bare Python", rig.database.with_name("copy.db")
                with timed(label):
                    await _python("-m", "bot", "backup", "--config", rig.config, copy)
                copy.unlink()
            starts = {f"Start to ready, {stored}": rig for stored, rig in stores.items()}
            baselines |= dict.fromkeys(starts, "floor")
            for label, rig in {"floor": floor, **starts}.items():
                started = perf_counter()
                async with rig.running():
                    times[label].append(perf_counter() - started)
    rows = [
        (
            label,
            report.timing(times[label]),
            f"{baseline}: {report.timing(times[baseline])}",
            f"{median(times[label]) / median(times[baseline]):.2f}",
        )
        for label, baseline in baselines.items()
    ]
    note = "Start to ready cuts discord.py's 2 s wait for more servers short, for the floor too."
    return f"{report.table(('Measure', 'Deathmark', 'Against', 'Ratio'), rows)}\n\n{note}"
