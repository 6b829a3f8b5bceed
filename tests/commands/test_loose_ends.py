"""Hunters are never left where nobody can reach them."""

from tests.commands.state import refused, shows
from tests.commands.tables import move, seat
from tests.commands.test_channels import delete_unseen


async def test_a_partys_channel_deleted_while_the_bot_was_down_frees_its_hunters(party):
    await delete_unseen(party, move(party))
    assert await seat(party, "Amy") is None


async def test_nobody_is_handed_a_second_party_in_one_channel(party):
    await party.run("John", "party start")
    await party.click("David", "Join")
    await refused(party, party.gm("party overseer", user=party.people["John"]))


async def test_an_undone_roll_of_an_asked_check_can_be_made_again(party):
    await party.gm("check", attribute="Charm", ask=True)
    await party.click("Amy", "Roll", 3, 4)
    await party.click("David", "Roll", 1, 2)
    await party.gm("undo")
    assert shows((await party.click("David", "Roll")).public, "Amy", 7, "David", 3)


async def test_a_hunter_who_sits_out_has_a_sheet(party):
    await party.gm("encounter start")
    await party.click("Amy", "Sit out")
    assert "12/12" in (await party.run("Amy", "sheet")).private
