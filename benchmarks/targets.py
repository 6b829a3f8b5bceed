"""The measures that have a target. Each starts fresh processes."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from random import Random
from statistics import median

from benchmarks import seeding
from benchmarks.plan import USUAL_SIZE, Plan
from benchmarks.replies import accepted
from benchmarks.report import Row, p99, time_row, timing
from benchmarks.rig import Invalid, Rig, open_rig
from benchmarks.tables import Contender, FightTable, FloorTable, Table, interleave, load, timed_load
from benchmarks.traffic import EDITS, Route
from bot.storage import fights, files
from bot.ui import board
from tests.loopback.interactions import Interaction

CHANNELS = 20
DISK_TARGET = 1.5  # KiB
BURST = 20
NETWORK_DELAY = 0.1  # seconds
FLAT = 1.02  # the most that memory may grow after the first fifth of a long run
CACHES_FULL = 10_000  # commands, after which the bot's and SQLite's bounded caches have stopped growing
EDIT_DELAY = 0.3  # seconds; tracker edits then merge, which keeps the long run short


@asynccontextmanager
async def floor_tables(plan: Plan, count: int = 1) -> AsyncIterator[list[FloorTable]]:
    async with open_rig(plan.folder, floor=True) as rig:
        tables = [FloorTable(rig) for _ in range(count)]
        async with opened(rig, tables):
            yield tables


@asynccontextmanager
async def fight_tables(
    plan: Plan, *sizes: int, earlier: int = 0, others: int = 0
) -> AsyncIterator[list[FightTable]]:
    async with open_rig(plan.folder) as rig:
        tables = [FightTable(rig, f"{plan.seed}.{number}", size) for number, size in enumerate(sizes)]
        with seeding.filling(rig) as db:
            for table in tables:
                seeding.add_fight(db, table, earlier=earlier)
            seeding.add_other_fights(db, tables[0], others)
        async with opened(rig, tables):
            yield tables


@asynccontextmanager
async def opened(rig: Rig, tables: Sequence[Table]) -> AsyncIterator[None]:
    async with rig.running():
        for table in tables:
            await table.open()
        yield


async def race(plan: Plan, *tables: Table) -> list[Contender]:
    contenders = [Contender(table.rig, table.play_alone) for table in tables]
    for table in tables:
        await table.warm_up(plan.warm_up)
    await interleave(contenders, plan.blocks, plan.block_size)
    return contenders


async def latency(plan: Plan) -> list[Row]:
    async with floor_tables(plan) as bare, fight_tables(plan, USUAL_SIZE, 50) as tables:
        floor, usual, large = await race(plan, *bare, *tables)
    results = usual.results + large.results
    calls, floor_calls = (max(each.calls_to_answer for each in side) for side in (results, floor.results))
    split = sum(result.calls > result.calls_to_answer for result in results) / len(results)
    return [
        time_row(f"Command in to reply out, {USUAL_SIZE} creatures", usual.times, floor.times, 1.4),
        time_row("Command in to reply out, 50 creatures", large.times, floor.times, 1.5),
        Row(
            "Discord calls before the reply shows, at most",
            f"{calls}; {split:.1%} have more news in a further call, which is timed too",
            f"floor: {floor_calls}", "", "1", calls == 1,
        ),
    ]  # fmt: skip


async def throughput(plan: Plan) -> list[Row]:
    async with floor_tables(plan, CHANNELS) as bare, fight_tables(plan, *[USUAL_SIZE] * CHANNELS) as tables:
        sides = (tables, bare)
        for side in sides:
            await timed_load(side, plan.load_block_size // 2)
        counts_before = [side[0].rig.counts for side in sides]
        cpu_before = [side[0].rig.process.cpu_seconds for side in sides]
        rounds = [
            [await timed_load(side, plan.load_block_size) for side in sides] for _ in range(plan.load_blocks)
        ]
        memory = [side[0].rig.process.rss_mib for side in sides]
        cpu = [side[0].rig.process.cpu_seconds - was for side, was in zip(sides, cpu_before, strict=True)]
        counts = [side[0].rig.counts - was for side, was in zip(sides, counts_before, strict=True)]
    rates, cells, edits = [], [], []
    for blocks, spent, made in zip(zip(*rounds, strict=True), cpu, counts, strict=True):
        times = [time for _, block in blocks for time in block]
        rates.append(median(rate for rate, _ in blocks))
        cells.append(f"{rates[-1]:,.0f}; reply {timing(times)}; CPU {spent / len(times) * 1000:.2f} ms each")
        edits.append({route: made[route] / len(times) for route in EDITS})
    speed, weight = rates[0] / rates[1], memory[0] / memory[1]
    return [
        Row(
            f"Commands a second, {CHANNELS} channels at once", cells[0], f"floor: {cells[1]}", f"{speed:.2f}",
            "≥ 1.1", speed >= 1.1,
        ),
        Row(
            "Edits for each command in that load",
            f"{sum(edits[0].values()):.3f}, of which {edits[0][Route.TRACKER_EDIT]:.3f} of trackers",
            f"floor: {sum(edits[1].values()):.3f}", "", "", None,
        ),
        Row(
            "Memory after that load, with no map drawn", f"{memory[0]:.1f} MiB",
            f"floor: {memory[1]:.1f} MiB", f"{weight:.2f}", "≤ 1.3", weight <= 1.3,
        ),
    ]  # fmt: skip


async def burst(plan: Plan) -> list[Row]:
    edits, true = [], True
    async with fight_tables(plan, USUAL_SIZE) as (table,):
        rig = table.rig
        rig.discord.faults.delay(NETWORK_DELAY)
        for _ in range(plan.bursts):
            before = rig.counts
            await asyncio.gather(*(accepted(table.type_in(table.mix.move())) for _ in range(BURST)))
            await rig.fall_silent()
            edits.append((rig.counts - before)[Route.TRACKER_EDIT])
            with files.reading(rig.database) as db:
                row = fights.newest_in(db, table.channel.id)
            true &= table.channel.pins[0].text == board.tracker(row.fight(), row.latest).text
    return [
        Row(
            f"Tracker edits for {BURST} commands at once, {NETWORK_DELAY * 1000:.0f} ms of network delay",
            f"{median(edits):g} (p99 {p99(edits)}), ending {'on the true state' if true else 'out of date'}",
            "", "", "≤ 3, true", max(edits) <= 3 and true,
        )
    ]  # fmt: skip


async def autocomplete(plan: Plan) -> list[Row]:
    random = Random(plan.seed)
    async with floor_tables(plan) as (bare,), open_rig(plan.folder) as rig:
        table = FightTable(rig, plan.seed, 100)
        with seeding.filling(rig) as db:
            seeding.add_fight(db, table)
            bestiary = seeding.add_bestiary(db, table, random, 1000)

        def typing(path: str, option: str, names: list[str]) -> Contender:
            async def type_a_little() -> Interaction:
                typed = random.choice(names)[: random.randint(0, 4)].lower()
                reply = await accepted(table.overseer.autocomplete(path, option, typed))
                await rig.settle()
                return reply

            return Contender(rig, type_a_little)

        floor = Contender(bare.rig, bare.play_alone)
        creatures = typing("damage", "target", table.mix.everyone)
        horrors = typing("horror add", "name", bestiary)
        async with opened(rig, [table]):
            await bare.warm_up(plan.warm_up)
            await interleave([floor, creatures, horrors], plan.blocks, plan.block_size)
    return [
        time_row(f"Autocomplete, {len(table.mix.everyone)} creatures", creatures.times, floor.times, 1),
        time_row(f"Autocomplete, {len(bestiary):,} saved Horrors", horrors.times, floor.times, 1),
    ]


async def backlog(plan: Plan) -> list[Row]:
    async with (
        fight_tables(plan, USUAL_SIZE, earlier=plan.backlog) as long_fight,
        fight_tables(plan, USUAL_SIZE, others=plan.backlog) as full_store,
        fight_tables(plan, USUAL_SIZE) as new_fight,
        floor_tables(plan) as bare,
    ):
        long, crowded, fresh, floor = await race(plan, *long_fight, *full_store, *new_fight, *bare)
    against = f"fresh ({median(fresh.times) / median(floor.times):.2f} of the floor)"
    return [
        time_row(f"A command after {plan.backlog:,} earlier ones", long.times, fresh.times, 1.2, against),
        time_row(f"A command with {plan.backlog:,} other fights", crowded.times, fresh.times, 1.2, against),
    ]


def _checkpointed_bytes(rig: Rig) -> int:
    with closing(sqlite3.connect(rig.database)) as db:
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise Invalid("The database was too busy for a checkpoint.")
    return rig.database.stat().st_size


async def disk(plan: Plan) -> list[Row]:
    rows = []
    for size in (USUAL_SIZE, 10 * USUAL_SIZE):
        async with fight_tables(plan, size) as (table,):
            await table.warm_up(plan.warm_up)  # which uses up the pages that seeding has freed
            before = _checkpointed_bytes(table.rig)
            await table.warm_up(plan.stored)
            each = (_checkpointed_bytes(table.rig) - before) / plan.stored / 1024
        measure = f"Disk for each of {plan.stored:,} commands, {size} creatures"
        rows.append(Row(measure, f"{each:.2f} KiB", "", "", f"≤ {DISK_TARGET} KiB", each <= DISK_TARGET))
    return rows


async def memory(plan: Plan) -> list[Row]:
    readings = []
    async with fight_tables(plan, *[USUAL_SIZE] * CHANNELS) as tables:
        tables[0].rig.discord.faults.delay(EDIT_DELAY, "PATCH", "/channels/*")
        for _ in range(5):
            await load(tables, plan.soak // 5)
            readings.append(tables[0].rig.process.rss_mib)
    growth = max(readings[1:]) / readings[0]
    return [
        Row(
            f"Memory over {plan.soak:,} commands, after each fifth; edits take {EDIT_DELAY} s",
            ", ".join(f"{reading:.1f}" for reading in readings) + " MiB",
            f"the first: {readings[0]:.1f} MiB", f"{growth:.3f}", f"flat (≤ {FLAT})",
            growth <= FLAT if plan.soak // 5 >= CACHES_FULL else None,
        )
    ]  # fmt: skip
