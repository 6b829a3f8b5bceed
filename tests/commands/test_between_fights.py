"""The engine runs with no fight: at a party, and on the Hunters of a player who has none."""

import pytest

from tests.commands.game import GM
from tests.commands.state import refused, shows
from tests.commands.tables import move, record, saved_hp, saved_statuses, seat


@pytest.fixture(params=["party", "alone"])
async def overseer(request, game):
    """Whoever oversees Amy's two Hunters, Amy and Beth."""
    if request.param == "party":
        await game.gm("party start")
    command = "join" if request.param == "party" else "hunter create"
    await game.run("Amy", command, name="Amy", max_hp=12, intellect="+2", core="Intellect")
    await game.run("Amy", command, name="Beth", max_hp=9)
    return GM if request.param == "party" else "Amy"


@pytest.fixture
def step(game, overseer):
    """Runs a command that changes Amy's record, and sees that it is logged, undone and redone."""

    async def log():
        return await (await game.run(overseer, "log", download=True)).file()

    async def run(command, *faces, by=overseer, **options):
        before = await record(game, "Amy")
        assert (await game.run(by, command, *faces, **options)).public
        after, logged = await record(game, "Amy"), await log()
        await game.run(overseer, "undo")
        assert await record(game, "Amy") == before
        assert await log() != logged
        await game.run(overseer, "redo")
        assert await record(game, "Amy") == after
        return after

    return run


async def test_damage_heal_edit_and_rest(step):
    assert (await step("damage", 3, 4, target="Amy", amount="2d6 fire")).hp == 5
    assert (await step("heal", by="Amy", target="Amy", amount="2", healer="Beth")).hp == 7
    assert (await step("edit", target="Amy", fatigue=2)).fatigue == 2
    rested = await step("rest")
    assert (rested.hp, rested.fatigue) == (12, 1)


async def test_statuses_and_treating(step):
    amy = {"target": "Amy", "status": "Poisoned"}
    assert (await step("status add", dt=12, **amy)).statuses[0].threshold == 12
    assert (await step("status edit", dt=9, **amy)).statuses[0].threshold == 9
    assert (await step("status remove", **amy)).statuses == []
    await step("status add", **amy)
    assert (await step("treat", how="An antidote", **amy)).statuses == []


async def test_death_rolls_and_stabilizing(step):
    assert (await step("edit", target="Amy", hp=0)).downed
    assert (await step("deathroll", 2, 3, by="Amy")).marks == 1
    stable = await step("stabilize", 8, 9, by="Amy", target="Amy", helper="Beth")
    assert (stable.hp, stable.marks) == (1, 0)


async def test_the_final_stand_and_reviving(game, overseer, step):
    assert (await step("damage", target="Amy", amount="99")).dead
    await step("finalstand set", attribute="Strength", dt=10, limits="One arm")
    await step("finalstand roll", 8, 9, by="Amy")
    await step("finalstand act", by="Amy", action="Bars the door")
    assert "Bars the door" in (await game.run("Amy", "log")).private
    revived = await step("revive", target="Amy", hp=4)
    assert (revived.dead, revived.hp) == (False, 4)


async def test_a_round_passes(step):
    await step("status add", target="Amy", status="Burning")
    assert (await step("party round", 4)).hp == 8


async def test_checks_sheets_and_odds(game, overseer):
    amy = {"attribute": "Intellect", "creature": "Amy"}
    assert shows((await game.run("Amy", "check", 7, 8, **amy)).public, 17)
    assert shows((await game.run("Amy", "log")).private, 17)
    assert shows((await game.run("Amy", "sheet", creature="Amy")).private, "12/12", "INT +2")
    assert "36%" in (await game.run("Amy", "odds", dt=15, **amy)).private
    await game.run(overseer, "edit", target="Amy", hp=0)
    assert "55%" in (await game.run("Amy", "odds")).private


async def test_undo_is_no_reroll_even_across_a_restart(game, overseer):
    await game.run(overseer, "damage", 3, 4, target="Amy", amount="2d6")
    await game.restart()
    await game.click(overseer, "Undo")
    assert await saved_hp(game, "Amy") == [12]
    await game.run(overseer, "damage", target="Amy", amount="2d6")
    assert await saved_hp(game, "Amy") == [5]


async def test_the_servers_house_rules_apply(game, overseer):
    await game.run(overseer, "edit", target="Amy", hp=0)
    await game.gm("settings", automatic_death_rolls=True)
    await game.run(overseer, "party round", 2, 3)
    assert (await record(game, "Amy")).marks == 1


async def test_a_fights_own_house_rules_end_with_it(fight):
    await fight.gm("encounter rules", automatic_death_rolls=True)
    await fight.gm("edit", target="Amy", hp=0)
    await fight.gm("encounter end")
    assert "Death roll: Amy" in (await fight.gm("party round")).buttons


async def test_a_stranger_changes_nothing(game, overseer):
    await game.run(overseer, "damage", target="Amy", amount="1")
    await refused(game, game.run("John", "damage", target="Amy", amount="1"))
    await refused(game, game.run("John", "heal", target="Amy", amount="1"))
    await refused(game, game.run("John", "edit", target="Amy", hp=1))
    await refused(game, game.run("John", "rest", target="Amy"))
    await refused(game, game.run("John", "undo"))
    await refused(game, game.click("John", "Undo"))


async def test_what_needs_turns_is_refused(game, overseer):
    await refused(game, game.run(overseer, "next"))
    await refused(game, game.run("Amy", "move", feet=5, creature="Amy"))
    await refused(game, game.run("Amy", "attack", target="Beth", damage="1"))


async def test_autocomplete_offers_the_hunters_and_their_statuses(game, overseer):
    await game.run(overseer, "status add", target="Beth", status="Burning")
    assert await game.suggest(overseer, "status remove", "target") == ["Beth"]
    await game.run(overseer, "edit", target="Amy", hp=0)
    assert await game.suggest(overseer, "damage", "target") == ["Amy", "Beth", "party"]
    assert await game.suggest(overseer, "check", "creature", "Amy, b") == ["Amy, Beth"]
    assert await game.suggest("Amy", "stabilize", "target") == ["Amy"]
    assert await game.suggest("Amy", "treat", "status", target="Beth") == ["Burning"]
    move(game)
    assert await game.suggest("Amy", "sheet", "creature") == ["Amy", "Beth"]
    assert await game.suggest("John", "sheet", "creature") == []


async def test_autocomplete_offers_a_player_their_own_and_the_overseer_every_member(party):
    assert await party.suggest("Amy", "check", "creature") == ["Amy"]
    await party.gm("encounter start")
    await party.click("Amy", "Sit out")
    assert sorted(await party.suggest(GM, "party remove", "target")) == ["Amy", "David"]


async def test_in_a_party_a_player_is_not_their_own_overseer(party):
    await party.gm("status add", target="Amy", status="Burning")
    await refused(party, party.run("Amy", "status remove", target="Amy", status="Burning"))
    await refused(party, party.run("Amy", "undo"))
    await party.run("Amy", "treat", target="Amy", status="Burning", how="Rolling")
    assert await saved_statuses(party, "Amy") == ["Burning"]
    await party.click(GM, "Allow")
    assert await saved_statuses(party, "Amy") == []


async def test_elsewhere_a_command_goes_to_the_hunters_table(party):
    crypt = move(party)
    await party.run("Amy", "damage", target="Amy", amount="2")
    assert await saved_hp(party, "Amy") == [10]
    await refused(party, party.run("Amy", "status add", target="Amy", status="Invisible"))
    party.channel = crypt
    await party.gm("undo")
    assert await saved_hp(party, "Amy") == [12]


async def test_playing_beside_a_party_does_not_join_it(party):
    await party.run("John", "hunter create", name="John", max_hp=9)
    await party.run("John", "damage", target="John", amount="2")
    await party.gm("damage", target="party", amount="1")
    assert (await saved_hp(party, "John"), await seat(party, "John")) == ([7], None)


async def test_undo_at_ones_own_table_stops_at_a_change_from_outside(game):
    await game.run("Amy", "hunter create", name="Amy", max_hp=12)
    await game.run("Amy", "damage", target="Amy", amount="2")
    await game.run("Amy", "hunter edit", hunter="Amy", max_hp=20)
    await refused(game, game.run("Amy", "undo"))
