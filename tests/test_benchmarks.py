"""The benchmark's script keeps up with the bot."""

from pathlib import Path

import pytest

from benchmarks import seeding
from benchmarks.interactions import require_coverage
from benchmarks.recorder import Recorder
from benchmarks.rig import Invalid, open_rig
from benchmarks.tour import Tour

SCALE = 4  # enough creatures for every list to have a second page


async def test_the_tour_uses_every_interaction_and_none_is_refused(tmp_path: Path) -> None:
    async with open_rig(tmp_path) as rig:
        recorder = Recorder(rig)
        with seeding.filling(rig) as db:
            tour = Tour(recorder, db, seed=1, scale=SCALE)
        async with rig.running():
            await tour.table.open()
            await tour.run()
            with pytest.raises(Invalid, match="Refused"):
                await recorder.slash(tour.player, "damage", target="**Nobody**", amount="1")
    require_coverage(recorder)
    recorder.used.remove("`/heal`")
    with pytest.raises(Invalid, match="/heal"):
        require_coverage(recorder)
