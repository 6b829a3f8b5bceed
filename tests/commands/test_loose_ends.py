"""Hunters are never left where nobody can reach them."""

from tests.commands.game import GM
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


async def test_a_hunter_who_sits_out_has_a_sheet(party):
    await party.gm("encounter start")
    await party.click("Amy", "Sit out")
    assert "12/12" in (await party.run("Amy", "sheet")).private


async def test_an_old_export_brings_back_no_hit_that_was_dodged(party):
    await party.run("Amy", "hunter ability", hunter="Amy", name="Dodge", effect="negate")
    await party.click(GM, "Allow")
    await party.gm("encounter start")
    await party.gm("damage", target="Amy", amount="40")
    file = await (await party.gm("encounter export")).file()
    await party.click("Amy", "Dodge")
    await party.gm("encounter end")
    await party.gm("encounter import", file=("fight.json", file))
    await party.gm("encounter end")
    assert "12/12" in (await party.run("Amy", "hunter show", hunter="Amy")).private


async def test_the_log_of_a_hunter_with_no_party_is_their_own(party):
    await party.run("John", "hunter create", name="Jack", max_hp=9)
    await party.run("John", "damage", target="Jack", amount="2")
    assert "7/9" in (await party.run("John", "log")).private


async def test_a_barrier_goes_with_its_hunter_until_a_fight_ends(party):
    await party.gm("heal", target="Amy", amount="5", barrier=True)
    move(party)
    await party.gm("encounter start")
    await party.click("Amy", "Join")
    await party.gm("damage", target="Amy", amount="3")
    assert "12/12 HP + 2 barrier" in (await party.run("Amy", "hunter show", hunter="Amy")).private
    await party.gm("encounter end")
    assert "barrier" not in (await party.run("Amy", "hunter show", hunter="Amy")).private


async def test_an_undone_roll_of_an_asked_check_can_be_made_again(party):
    await party.gm("check", attribute="Charm", ask=True)
    await party.click("Amy", "Roll", 3, 4)
    await party.click("David", "Roll", 1, 2)
    await party.gm("undo")
    assert shows((await party.click("David", "Roll")).public, "Amy", 7, "David", 3)
