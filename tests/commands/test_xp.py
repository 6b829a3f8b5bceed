"""Awards, XP and levels."""

import pytest

from tests.commands.game import GM
from tests.commands.state import refused, shows
from tests.commands.tables import record


async def xp(game, *people):
    return [(await record(game, who)).xp for who in people or ("Amy", "David")]


@pytest.fixture
async def won(fight):
    """Two defeated Ghouls are worth 450 XP. The Ogre stands, and the Wraith has no level."""
    await fight.gm("horror add", name="Ghoul", level="1", count=2, pace=1)
    await fight.gm("horror add", name="Ogre", level="3", pace=1)
    await fight.gm("damage", target="Ghoul 1, Ghoul 2, Wraith", amount="200")
    return fight


async def test_the_overseer_alone_is_told_what_the_defeated_are_worth(won):
    said = await won.gm("encounter end")
    assert shows(said.private, 450)
    assert "XP" not in said.public + (await won.run("Amy", "log")).private
    await won.run("Amy", "party show")
    with pytest.raises(LookupError):
        won.button("Amy", "Award")
    assert await xp(won) == [0, 0]


async def test_award_gives_each_the_whole_of_it_once(won):
    await won.gm("encounter end")
    await won.restart()
    await won.click(GM, "Award")
    assert await xp(won) == [450, 450]
    await refused(won, won.click(GM, "Award"))
    await won.gm("undo")
    assert await xp(won) == [0, 0]
    assert "Award 450 XP" in (await won.gm("party show")).buttons


async def test_only_whoever_oversees_now_awards(won):
    await won.gm("encounter end")
    await won.gm("party overseer", user=won.people["John"])
    await refused(won, won.click(GM, "Award"))
    await won.run("John", "party show")
    await won.click("John", "Award")
    assert await xp(won) == [450, 450]


async def test_the_dead_the_absent_and_latecomers_get_none(won):
    await won.run("John", "join", name="John", max_hp=9, pace=2)
    await won.gm("damage", target="David", amount="99")
    await won.gm("encounter remove", target="John")
    await won.gm("encounter end")
    await won.run("Amy", "join", name="Beth", max_hp=9)
    await won.click(GM, "Award")
    assert await xp(won, "Amy", "David", "John") == [450, 0, 0]
    assert (await record(won, "Amy", "Beth")).xp == 0


async def test_a_defeated_horror_that_was_removed_counts_and_the_award_waits_through_the_next_fight(won):
    await won.gm("encounter remove", target="Ghoul 1")
    await won.gm("encounter end")
    await won.gm("encounter start")
    await won.click(GM, "Award")
    assert await xp(won) == [450, 450]


async def test_ending_a_fight_again_gives_no_second_award(won):
    await won.gm("encounter end")
    first = won.button(GM, "Award")
    await won.gm("undo")
    await won.gm("encounter end")
    await won.click(GM, "Award")
    await refused(won, won.click_again(GM, first))


async def test_party_xp_gives_any_amount(party):
    await party.gm("party xp", amount=123)
    await party.gm("party xp", amount=-23, target="David")
    assert await xp(party) == [123, 100]


@pytest.mark.parametrize(
    ("who", "command", "option"), [("Amy", "hunter edit", "hunter"), (GM, "edit", "target")]
)
async def test_a_level_changes_no_number_except_that_raising_it_clears_xp(party, who, command, option):
    await party.run(who, command, level="3", **{option: "Amy"})
    await party.gm("party xp", amount=100)
    expected = await record(party, "Amy")
    numbers = (expected.ct, expected.base_ht, expected.core_modifier)
    for expected.level, expected.xp in [("2", 100), ("5", 0)]:
        await party.run(who, command, level=expected.level, **{option: "Amy"})
        amy = await record(party, "Amy")
        assert (amy, (amy.ct, amy.base_ht, amy.core_modifier)) == (expected, numbers)
