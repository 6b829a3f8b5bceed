"""Figures, and Markdown tables of them."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    bot: str
    baseline: str
    ratio: str
    target: str
    met: bool | None  # None if the run is too short to tell, or there is no target


def p99(samples: Sequence[float]) -> float:
    """By nearest rank, so of fewer than 100 samples it is the largest."""
    return sorted(samples)[math.ceil(0.99 * len(samples)) - 1]


def timing(seconds: Sequence[float]) -> str:
    return f"{median(seconds) * 1000:,.2f} ms (p99 {p99(seconds) * 1000:,.2f})"


def time_row(
    measure: str, bot: Sequence[float], baseline: Sequence[float], most: float, against: str = "floor"
) -> Row:
    ratio = median(bot) / median(baseline)
    return Row(
        measure, timing(bot), f"{against}: {timing(baseline)}", f"{ratio:.2f}", f"≤ {most:g}", ratio <= most
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def targets_table(rows: Iterable[Row]) -> str:
    headings = ("Measure", "Deathmark", "Against", "Ratio", "Target", "Result")
    results = {True: "met", False: "**missed**", None: "too short to tell"}
    return table(headings, ((*row[:-1], results[row.met] if row.target else "") for row in rows))
