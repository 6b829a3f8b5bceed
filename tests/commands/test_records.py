"""One Hunter, one record: each command writes through, and undo takes it back."""

import pytest

from tests.commands.state import creature, hp, refused, shows, statuses
from tests.commands.tables import member, move, present, record, saved_hp, saved_names, saved_statuses, seat


@pytest.mark.parametrize(
    ("command", "options", "field", "value"),
    [
        ("damage", {"amount": "5"}, "hp", 7),
        ("damage", {"amount": "99"}, "dead", True),
        ("edit", {"max_hp": 20}, "max_hp", 20),
        ("edit", {"strength": "16"}, "scores", {"Strength": 16}),
        ("edit", {"level": "3"}, "level", "3"),
        ("party fatigue", {}, "fatigue", 1),
        ("party xp", {"amount": 70}, "xp", 70),
    ],
)
async def test_a_command_changes_the_record_at_once_until_it_is_undone(fight, command, options, field, value):
    before = await record(fight, "Amy")
    await fight.gm(command, target="Amy", **options)
    after = await record(fight, "Amy")
    assert getattr(after, field) == value
    await fight.gm("undo")
    assert await record(fight, "Amy") == before
    await fight.restart()
    await fight.gm("redo")
    assert await record(fight, "Amy") == after


async def test_spent_charges_are_saved_and_undone(fight):
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Flare", damage="1", charges="2")
    await fight.gm("next")
    await fight.run("Amy", "attack", 2, 3, target="Wraith", attack="Flare")
    assert (await record(fight, "Amy")).charges_used == {"Flare": 1}
    await fight.gm("undo")
    assert (await record(fight, "Amy")).charges_used == {}


async def test_hunter_show_is_never_stale(fight):
    await fight.gm("damage", target="Amy", amount="5", status="Burning")
    move(fight)
    assert shows((await fight.run("Amy", "hunter show", hunter="Amy")).private, "7/12", "Burning")


async def test_undo_crosses_the_end_of_a_fight(fight):
    await fight.gm("damage", target="David", amount="99")
    await fight.gm("encounter end")
    await fight.gm("undo")
    assert (await record(fight, "David")).dead
    await fight.gm("undo")
    assert await saved_hp(fight, "David") == [14]
    assert await present(fight) == ["Amy", "David", "Wraith"]


async def test_an_undone_rest_leaves_the_wounds_for_the_reopened_fight(fight):
    await fight.gm("damage", target="Amy", amount="9")
    for command in ("encounter end", "rest", "undo", "undo"):
        await fight.gm(command)
    await fight.gm("damage", target="Amy", amount="1")
    await fight.gm("encounter end")
    assert await saved_hp(fight, "Amy") == [2]


async def test_a_grapple_ends_with_the_fight_and_other_statuses_keep_what_is_left(fight):
    for status in ("Grappled", "Burning"):
        await fight.gm("status add", target="Amy", status=status)
    await fight.gm("next", 1)
    await fight.gm("encounter end")
    assert [(s.name, s.ticks_left) for s in (await record(fight, "Amy")).statuses] == [("Burning", 2)]
    await fight.gm("encounter start")
    assert [(s.name, s.ticks_left) for s in (await creature(fight, "Amy")).statuses] == [("Burning", 2)]


async def test_undoing_the_end_brings_the_grapple_back(fight):
    await fight.gm("status add", target="Amy", status="Grappled")
    await fight.gm("encounter end")
    await fight.gm("undo")
    assert await statuses(fight, "Amy") == {"Grappled": "Wraith"}
    assert await saved_statuses(fight, "Amy") == []


OWNERS_CHANGES = [
    ("hunter edit", {"hunter": "Amy", "max_hp": 20}),
    ("hunter attack", {"hunter": "Amy", "name": "Axe", "damage": "d8"}),
    ("hunter import", {"file": ("party.csv", b"name,max_hp\nAmy,20\n")}),
]


@pytest.mark.parametrize(("command", "options"), OWNERS_CHANGES)
async def test_an_owners_change_is_a_step_that_their_running_fight_is_told_of(fight, command, options):
    before, heard = await record(fight, "Amy"), len(fight.channel.history())
    crypt = move(fight)
    assert not (await fight.run("Amy", command, **options)).public
    fight.channel = crypt
    (told,) = crypt.history()[heard:]
    assert shows(fight.plain(told), "Amy")
    after, seated = await record(fight, "Amy"), await creature(fight, "Amy")
    assert before != after
    assert (seated.max_hp, seated.abilities) == (after.max_hp, after.abilities)
    await fight.gm("undo")
    assert await record(fight, "Amy") == before


@pytest.mark.parametrize(("command", "options"), OWNERS_CHANGES)
async def test_their_party_is_told_too_and_its_overseer_can_undo_it(party, command, options):
    before, logged = await record(party, "Amy"), (await party.gm("log")).private
    heard, crypt = len(party.channel.history()), move(party)
    await party.run("Amy", command, **options)
    party.channel = crypt
    assert len(crypt.history()) == heard + 1
    assert (await party.gm("log")).private.count("Amy") > logged.count("Amy")
    await party.gm("undo")
    assert await record(party, "Amy") == before


async def test_undoing_a_join_restores_the_record_that_it_changed(game):
    await game.run("Amy", "hunter create", name="Amy", max_hp=12)
    await game.gm("encounter start")
    await game.run("Amy", "join", name="Amy", hp=3)
    assert await saved_hp(game, "Amy") == [3]
    await game.gm("undo")
    assert (await saved_hp(game, "Amy"), await seat(game, "Amy")) == ([12], None)


async def test_undo_brings_back_a_hunter_who_has_left_as_a_stand_in(party):
    await party.run("Amy", "party leave")
    await party.gm("undo")
    assert (await member(party, "Amy")).stands_in
    await party.gm("damage", target="Amy", amount="5")
    assert (await saved_hp(party, "Amy"), await seat(party, "Amy")) == ([12], None)


async def test_undo_seats_a_removed_hunter_again_unless_they_have_changed_since(party):
    await party.gm("party remove", target="Amy, David")
    await party.run("Amy", "hunter edit", hunter="Amy", max_hp=20)
    await party.gm("undo")
    assert (await member(party, "Amy")).stands_in
    assert (await record(party, "Amy")).max_hp == 20
    assert await seat(party, "David") == party.channel.id


async def test_a_rename_never_takes_the_place_of_another_saved_hunter(fight):
    await fight.run("Amy", "hunter create", name="Beth", max_hp=9)
    await refused(fight, fight.gm("edit", target="Amy", name="Beth"))
    await refused(fight, fight.run("Amy", "hunter edit", hunter="Amy", name="Beth"))


async def forget(game, who):
    await game.run(who, "hunter forget")
    await game.click(who, "Delete them all")


async def delete(game, who):
    await game.run(who, "hunter delete", hunter=who)


@pytest.mark.parametrize("erase", [delete, forget])
async def test_a_hunter_deleted_in_a_fight_fights_on_as_a_copy_and_stays_deleted(fight, erase):
    await erase(fight, "Amy")
    name = "Amy" if erase is delete else "Forgotten 1"
    assert (await member(fight, name)).is_copy
    await fight.gm("damage", target=name, amount="2")
    assert await hp(fight, name) == 10
    await fight.gm("encounter end")
    assert await present(fight) == ["David"]
    for command in ("undo",) * 4 + ("redo",) * 4:
        await fight.gm(command)
        assert await saved_names(fight, "Amy") == []


@pytest.mark.parametrize("erase", [delete, forget])
async def test_a_hunter_deleted_between_fights_leaves_the_party_and_stays_deleted(party, erase):
    await erase(party, "Amy")
    assert await present(party) == ["David"]
    await party.gm("undo")
    if erase is delete:
        assert (await member(party, "Amy")).stands_in
    else:  # an erasure ends undo
        assert await present(party) == ["David"]
    assert await saved_names(party, "Amy") == []
    assert await saved_names(party, "David") == ["David"]


async def test_forget_clears_the_players_own_table_and_prepared_encounters(game):
    await game.run("Amy", "hunter create", name="Amy", max_hp=12)
    await game.run("Amy", "damage", target="Amy", amount="2")
    await game.run("Amy", "horror save", name="Imp", hp=3)
    await game.run("Amy", "encounter prepare", name="Attic", horrors="Imp")
    await forget(game, "Amy")
    await refused(game, game.run("Amy", "undo"))
    assert await game.suggest("Amy", "encounter load", "name") == []
