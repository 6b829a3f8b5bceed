"""The Overseer's `/join player:` makes a stand-in, who is saved only if their player accepts."""

import pytest

from tests.commands.game import GM
from tests.commands.state import refused
from tests.commands.tables import member, move, present, record, saved_hp, saved_names, seat


async def stand_in(game):
    return await game.gm("join", player=game.people["John"], name="John", max_hp=9)


async def test_a_stand_in_stays_in_the_party_unsaved_even_if_its_player_plays_it(party):
    await stand_in(party)
    await party.run("John", "damage", target="John", amount="2")
    for command in ("encounter start", "encounter end"):
        await party.gm(command)
        assert (await member(party, "John")).hp == 7
    assert await saved_names(party, "John") == []


async def test_accepting_saves_the_stand_in_as_it_is_now(party):
    await stand_in(party)
    await party.gm("damage", target="John", amount="2")
    await party.restart()
    await party.click("John", "Accept")
    assert (await saved_hp(party, "John"), await seat(party, "John")) == ([7], party.channel.id)
    await party.gm("damage", target="John", amount="2")
    assert await saved_hp(party, "John") == [5]
    await refused(party, party.click("John", "Accept"))


@pytest.mark.parametrize("who", [GM, "Amy"])
async def test_only_its_player_accepts(party, who):
    await stand_in(party)
    await refused(party, party.click(who, "Accept"))


async def test_only_the_overseer_makes_one(party):
    await refused(party, party.run("Amy", "join", player=party.people["John"], name="John", max_hp=9))


async def test_party_show_offers_accept_to_the_player_alone(party):
    await stand_in(party)
    assert "Accept John" in (await party.run("John", "party show")).buttons
    assert "Accept John" not in (await party.run("Amy", "party show")).buttons


async def test_undoing_an_accept_unsaves_the_hunter(party):
    await stand_in(party)
    await party.click("John", "Accept")
    await party.gm("undo")
    assert await saved_names(party, "John") == []
    assert (await member(party, "John")).stands_in


async def test_a_stand_in_reads_nothing_of_a_saved_namesake(party):
    await party.run("John", "hunter create", name="John", max_hp=30, strength="+3")
    await stand_in(party)
    john = await member(party, "John")
    assert (john.max_hp, john.modifiers) == (9, {})


@pytest.mark.parametrize(("answer", "max_hp"), [("Use my saved Hunter", 30), ("Save the stand-in", 9)])
async def test_with_a_saved_namesake_the_player_says_which_is_true(party, answer, max_hp):
    await party.run("John", "hunter create", name="John", max_hp=30)
    before = await record(party, "John")
    await stand_in(party)
    assert not (await party.click("John", "Accept")).public
    assert (await record(party, "John"), await seat(party, "John")) == (before, None)
    await party.click("John", answer)
    assert (await record(party, "John")).max_hp == (await member(party, "John")).max_hp == max_hp
    await party.gm("undo")
    assert (await record(party, "John"), await seat(party, "John")) == (before, None)


async def test_accepting_takes_the_namesake_from_their_other_table(fight):
    crypt = move(fight)
    await fight.run("John", "encounter start")
    await fight.run("John", "join", player=fight.people["Amy"], name="Amy", max_hp=1)
    await fight.click("Amy", "Accept")
    await fight.click("Amy", "Use my saved Hunter")
    assert await seat(fight, "Amy") == fight.channel.id
    assert await present(fight, crypt) == ["David", "Wraith"]


async def test_one_hunter_too_many_joins_as_a_stand_in(party):
    rows = "".join(f"H{number},5\n" for number in range(25))
    await party.run("John", "hunter import", file=("party.csv", f"name,max_hp\n{rows}".encode()))
    await party.run("John", "join", name="John", max_hp=5)
    assert (await member(party, "John")).stands_in
    await refused(party, party.click("John", "Accept"))
    await party.run("John", "hunter delete", hunter="H0")
    await party.click("John", "Accept")
    assert await saved_hp(party, "John") == [5]
