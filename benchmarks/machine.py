"""The hardware and the versions that a run's figures belong to."""

import os
import platform
import re
import sqlite3
from importlib.metadata import version
from pathlib import Path

LIBRARIES = ("discord.py", "aiohttp", "aiosqlite", "msgspec")


def describe(folder: Path) -> list[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return [
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores,"
        f" {memory:.1f} GiB; load average {os.getloadavg()[0]:.2f} at the start",
        f"{platform.system()} {platform.release()}; databases on {_file_system(folder)}",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}",
    ]


def _file_system(folder: Path) -> str:
    mounts = dict(line.split()[1:3] for line in Path("/proc/mounts").read_text().splitlines())
    kind = next(mounts[str(place)] for place in (folder, *folder.parents) if str(place) in mounts)
    return kind + " (**in memory, so commits cost nothing: use --folder**)" * (kind == "tmpfs")
