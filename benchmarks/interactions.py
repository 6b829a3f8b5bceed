"""Every interaction against the floor, at the usual size and at ten times that."""

from itertools import count
from statistics import median

from benchmarks import controls, report, seeding, stage, tour, tour_of_the_map
from benchmarks.plan import USUAL_SIZE, Plan
from benchmarks.recorder import Recorder
from benchmarks.rig import Invalid, open_rig
from benchmarks.tables import Contender
from benchmarks.targets import floor_tables
from benchmarks.tour import Tour

SCALES = (1, 10)
BOT_BLOCK, FLOOR_BLOCK = 20, 5  # interactions in turn


def require_coverage(*recorders: Recorder) -> None:
    """Of all that the bot registers or has shown, and of each kind of click that it declares."""
    expected = set().union(*(recorder.expected() for recorder in recorders))
    used = set().union(*(recorder.used for recorder in recorders))
    actions = {name.split("`")[1].partition("/")[0] for name in used}
    if missing := (expected - used) | (controls.DECLARED - actions):
        raise Invalid(f"Add these to benchmarks/tour.py: {', '.join(sorted(missing))}")


async def timings(plan: Plan) -> str:
    async with floor_tables(plan) as (bare,), open_rig(plan.folder) as rig:
        floor, steps = Contender(bare.rig, bare.play_alone), count(1)

        async def give_the_floor_its_turn() -> None:
            if next(steps) % BOT_BLOCK == 0:
                await floor.run(FLOOR_BLOCK)

        recorders = {scale: Recorder(rig, give_the_floor_its_turn) for scale in SCALES}
        with seeding.filling(rig) as db:
            warm_up = Tour(Recorder(rig), db, plan.seed, 1)
            tours = [
                Tour(recorder, db, f"{plan.seed}.{number}", scale)
                for number in range(plan.tours)
                for scale, recorder in recorders.items()
            ]
        async with rig.running():
            await floor.run(BOT_BLOCK, record=False)
            for each in (warm_up, *tours):
                await each.table.open()
            await warm_up.run()
            for each in tours:
                await each.run()
                if each is tours[len(SCALES) - 1]:
                    require_coverage(*recorders.values())
    return _report(plan, list(recorders.values()), floor.times)


def _report(plan: Plan, recorders: list[Recorder], floor: list[float]) -> str:
    rows = []
    for label in {label for recorder in recorders for label in recorder.times}:
        cells, worst = [label], 0.0
        for recorder in recorders:
            times = recorder.times.get(label)
            ratio = median(times) / median(floor) if times else 0
            cells += [report.timing(times), f"{ratio:.2f}"] if times else ["not shown", ""]
            worst = max(worst, ratio)
        rows.append((worst, [*cells, str(max(recorder.calls[label] for recorder in recorders))]))
    sizes = [cell for scale in SCALES for cell in (f"{USUAL_SIZE * scale} creatures", "Ratio")]
    table = report.table(("Interaction", *sizes, "Calls"), (cells for _, cells in sorted(rows, reverse=True)))
    sides = " and ".join(str(tour_of_the_map.side_at(scale)) for scale in SCALES)
    return (
        f"The floor: {report.timing(floor)}. Each size is played {plan.tours} times, so a p99 is the slowest."
        f" The usual fight has {stage.EARLIER_COMMANDS} earlier commands, {tour.SAVED_HORRORS} saved Horrors"
        f" and {tour.SAVED_HUNTERS} saved Hunters, and the large one {SCALES[-1]} times as many."
        f" Their maps are {sides} squares wide."
        " A time runs until the result is in public, if it has a public part."
        f" Calls are those to Discord up to then, a file's download included.\n\n{table}"
    )
