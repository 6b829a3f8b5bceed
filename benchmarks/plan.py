"""How much a run measures."""

from dataclasses import dataclass, replace
from pathlib import Path

USUAL_SIZE = 8  # creatures


@dataclass(frozen=True)
class Plan:
    folder: Path  # for the databases
    seed: int = 1
    warm_up: int = 600  # commands
    blocks: int = 25  # of each contender, in turn
    block_size: int = 20
    load_blocks: int = 9
    load_block_size: int = 500
    bursts: int = 3
    backlog: int = 10_000  # earlier commands, and other fights
    soak: int = 100_000
    tours: int = 7
    launches: int = 5

    def quick(self) -> "Plan":
        return replace(
            self, warm_up=50, blocks=3, load_blocks=3, load_block_size=200, bursts=1, backlog=1000,
            soak=1000, tours=2, launches=1,
        )  # fmt: skip
