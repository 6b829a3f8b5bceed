"""How much a run measures."""

from dataclasses import dataclass, replace
from pathlib import Path

USUAL_SIZE = 8  # creatures
REAL_PACE = 10.0  # seconds between the clicks at a live table


@dataclass(frozen=True)
class Plan:
    folder: Path  # for the databases
    seed: int = 1
    warm_up: int = 600  # commands
    blocks: int = 25  # of each contender, in turn
    block_size: int = 20
    load_blocks: int = 5
    load_block_size: int = 2000  # long enough to outlast the pause of a busy tracker
    bursts: int = 3
    backlog: int = 10_000  # earlier commands, and other fights
    soak: int = 100_000
    stored: int = 3000  # commands, whose growth of the database is measured
    pace: float = REAL_PACE
    tours: int = 7
    launches: int = 5

    def quick(self) -> "Plan":
        return replace(
            self, warm_up=50, blocks=3, load_blocks=3, load_block_size=200, bursts=1, backlog=1000,
            soak=1000, stored=500, pace=1, tours=2, launches=1,
        )  # fmt: skip
