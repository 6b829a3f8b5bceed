"""What a friend may do with a borrowed Hunter."""

from tests.commands import maps, skirmish
from tests.commands.state import creature
from tests.commands.tables import member


async def lend(game, friend="David"):
    await game.run("Amy", "away", friend=game.people[friend])


async def test_they_cannot_edit_it(party):
    await lend(party)
    await party.refused("David", "edit", "borrowed", target="Amy", name="Dolt", max_hp=1)


async def test_they_cannot_lend_it_on_and_have_it_again_when_they_return(party):
    skirmish.invite(party, "Eve")
    await lend(party)
    await party.run("David", "away", friend=party.people["Eve"])
    assert (await member(party, "Amy")).is_unattended
    assert (await member(party, "David")).player == party.people["Eve"].id
    await party.run("David", "away", back=True)
    assert (await member(party, "Amy")).player == party.people["David"].id


async def test_they_can_still_join_with_their_own(ghouls):
    skirmish.invite(ghouls, "Eve")
    await lend(ghouls, "Eve")
    await ghouls.run("Eve", "join", name="Eve", max_hp=10)
    assert (await creature(ghouls, "Eve")).player == ghouls.people["Eve"].id


async def test_a_move_out_of_turn_offers_no_step_to_whoever_has_it(mapped):
    await lend(mapped)
    said = await mapped.run("David", "move", to="L1", creature="David")
    assert said.buttons == ["Ask the Overseer"]
    assert await maps.square(mapped, "Amy") == "B2"
