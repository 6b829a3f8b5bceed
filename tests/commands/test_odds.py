"""A Downed Hunter's odds, with something between them and the next tick."""

import re

from tests.commands.abilities import learn
from tests.commands.game import GM


async def chances(game):
    said = await game.run("Amy", "odds", creature="Amy")
    return [float(found) for found in re.findall(r"(?m)^•.*?([\d.]+)%", said.private)]


async def test_a_barrier_that_absorbs_every_tick_gives_the_odds_of_having_none(fight):
    await fight.gm("status add", target="Amy", status="Bleeding")
    await fight.gm("edit", target="Amy", hp=0)
    bleeding = await chances(fight)
    await fight.gm("heal", target="Amy", amount="500", barrier=True)
    shielded = await chances(fight)
    assert shielded[-1] > bleeding[-1]
    await fight.gm("status remove", target="Amy", status="Bleeding")
    assert await chances(fight) == shielded


async def test_a_ward_counts_once_it_is_allowed(fight):
    await fight.gm("edit", target="Amy", max_hp=1, hp=0)
    await fight.gm("status add", target="Amy", status="Burning")
    bare = await chances(fight)
    await fight.run("Amy", "hunter ability", hunter="Amy", name="Locket", effect="ward", charges="1")
    assert await chances(fight) == bare
    await fight.click(GM, "Allow")
    once = await chances(fight)
    assert once[0] > bare[0]
    await learn(fight, "Amy", "Locket", charges="3")
    assert (await chances(fight))[1] > once[1]
