"""The table, the people and the named creatures that a tour's scenes share."""

from sqlite3 import Connection

from benchmarks import seeding
from benchmarks.plan import USUAL_SIZE
from benchmarks.recorder import Recorder
from benchmarks.tables import FightTable

EARLIER_COMMANDS = 40  # at the usual size; the scale multiplies them, and the creatures
HERO, VILLAIN = "Tamsin Vale", "Weeping Stag"  # they join the generated cast, and take the first turns


class Stage:
    def __init__(self, recorder: Recorder, db: Connection, seed: int | str, scale: int) -> None:
        self.do = recorder
        self.table = table = FightTable(recorder.rig, seed, USUAL_SIZE * scale - 2)
        self.scale = scale
        self.overseer = table.overseer
        self.player = recorder.rig.discord.add_user(table.channel, "Newcomer")
        self.patient, self.martyr = table.mix.hunters[:2]
        seeding.add_fight(db, table, earlier=EARLIER_COMMANDS * scale, begun=False)

    async def undo(self, steps: int = 1) -> None:
        for _ in range(steps):
            await self.do.prepare(self.overseer, "undo")
