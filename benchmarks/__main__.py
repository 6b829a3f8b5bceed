"""Times the real bot against a bare discord.py bot, over loopback, and prints Markdown. Linux only."""

import argparse
import asyncio
import compileall
import gc
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import bot
import rules
from benchmarks import command_line, interactions, live_tables, machine, maps, paths, report, stalls, targets
from benchmarks.plan import Plan
from benchmarks.rig import Invalid

T = TypeVar("T")

TARGETS = {
    "latency": targets.latency,
    "throughput": targets.throughput,
    "burst": targets.burst,
    "autocomplete": targets.autocomplete,
    "backlog": targets.backlog,
    "memory": targets.memory,
    "disk": targets.disk,
    "tables": live_tables.capacity,
    "map": maps.replies,
    "paths": paths.searches,
    "imports": command_line.imports,
}
TABLES = {
    "interactions": ("Every interaction", interactions.timings),
    "stalls": ("One member against everyone", stalls.timings),
    "cli": ("The command line", command_line.timings),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "sections",
        nargs="*",
        metavar="section",
        help=f"{', '.join(TABLES)}, targets, or a part of targets: {', '.join(TARGETS)} (default: all)",
    )
    parser.add_argument("--quick", action="store_true", help="fewer samples, and smaller backlogs")
    parser.add_argument("--seed", type=int, default=Plan.seed, help="for the fights and the commands")
    parser.add_argument("--folder", type=Path, help="where the databases go (default: the temporary folder)")
    options = parser.parse_args()
    if unknown := set(options.sections) - {"targets", *TARGETS, *TABLES}:
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if options.folder and not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    options.sections = options.sections or ["targets", *TABLES]
    return options


def measure(name: str, section: Callable[[Plan], Awaitable[T]], plan: Plan) -> T:
    """Progress goes to stderr, so that stdout is the report alone."""
    started = perf_counter()
    result = asyncio.run(section(plan))
    print(f"{name}: {perf_counter() - started:.0f} s", file=sys.stderr)
    return result


def run(plan: Plan, sections: list[str]) -> None:
    chosen = [name for name in TARGETS if name in sections or "targets" in sections]
    if rows := [row for name in chosen for row in measure(name, TARGETS[name], plan)]:
        print(f"\n## Targets\n\n{report.targets_table(rows)}", flush=True)
    for name, (title, section) in TABLES.items():
        if name in sections:
            print(f"\n## {title}\n\n{measure(name, section, plan)}", flush=True)


def main() -> int:
    """A missed target is a result. Only a run that cannot be trusted fails."""
    options = parse_arguments()
    for package in (bot, rules):  # as an installation does; compiling at each start takes memory
        compileall.compile_dir(package.__path__[0], quiet=1)
    gc.freeze()  # keeps the driver's own collections short, since they land in the reply times
    with tempfile.TemporaryDirectory(prefix="deathmark-benchmarks-", dir=options.folder) as folder:
        plan = Plan(Path(folder).resolve(), options.seed)
        facts = [*machine.describe(plan.folder), f"Seed {plan.seed}; times and their ratios are medians"]
        print(f"# Deathmark benchmarks{' (quick run)' * options.quick}\n")
        print("\n".join(f"- {fact}" for fact in facts), flush=True)
        try:
            run(plan.quick() if options.quick else plan, options.sections)
        except Invalid as error:
            print("INVALID RUN", error, *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
