"""The benchmark's script keeps up with the bot."""

from pathlib import Path

import pytest

from benchmarks import seeding
from benchmarks.interactions import require_coverage
from benchmarks.live_tables import QuietTable, requests_of_a_round
from benchmarks.recorder import Recorder
from benchmarks.rig import Invalid, open_rig
from benchmarks.tour import Tour
from benchmarks.traffic import Route

SCALE = 4  # enough creatures for every list to have a second page


async def test_the_tour_uses_every_interaction_and_none_is_refused(tmp_path: Path) -> None:
    async with open_rig(tmp_path) as rig:
        recorder = Recorder(rig)
        with seeding.filling(rig) as db:
            tour = Tour(recorder, db, seed=1, scale=SCALE)
        async with rig.running():
            await tour.table.open()
            await tour.run()
    require_coverage(recorder)
    assert recorder.calls["`/heal`"] == 1  # closing the message before it is no part of the reply
    assert recorder.calls["button `panel/lunge`"] > 1  # the panel is answered first, and the table told after
    for name in ("`/heal`", "button `panel/next`", "menu `pick/attack`"):
        recorder.used.remove(name)
        with pytest.raises(Invalid, match=name):
            require_coverage(recorder)


async def test_each_kind_of_refusal_voids_a_run(tmp_path: Path) -> None:
    async with open_rig(tmp_path) as rig, rig.running():
        do, table = Recorder(rig), QuietTable(rig)
        amy, david = table.players["Amy"], table.players["David"]
        await table.begin()
        with pytest.raises(Invalid, match="Nobody"):
            await do.slash(amy, "damage", target="**Nobody**", amount="1")
        with pytest.raises(Invalid, match="Refused"):  # which offers to ask the Overseer
            await do.slash(david, "attack", target="Ghoul 1", attack="Revolver")
        await do.press(amy, "more")
        with pytest.raises(Invalid, match="banana"):  # which offers the form again
            await do.fill(amy, "damage", amount="2d banana")
        await do.prepare(table.overseer, "next", to="Ghoul 1")
        await do.press(table.overseer, "attacks")
        await do.prepare(table.overseer, "next")
        with pytest.raises(Invalid, match="moved on"):
            await do.press(table.overseer, "panel/lunge")


async def test_a_round_by_buttons_is_played_and_its_requests_are_told_apart(tmp_path: Path) -> None:
    async with open_rig(tmp_path) as rig:
        made, clicks = await requests_of_a_round(rig, count=1, pace=0)
    assert made[Route.OTHER_BY_TOKEN] >= clicks
    assert made[Route.TRACKER_EDIT]
    assert made[Route.OTHER_AS_THE_BOT] == 1  # the next round's ping, which no click on the panel can post
    assert not made[Route.EDIT_AS_THE_BOT]
