"""A saved attack or Horror changes only in what was given, and follows the server's custom statuses."""

import pytest

from bot.service.call import Call
from rules.authority import Actor
from rules.model.ability import Ability
from rules.model.sheet import Kind
from tests.commands.game import GM
from tests.commands.test_settings import HEX, define


async def saved(game, name, kind=Kind.HORROR, who=GM):
    actor = Actor(game.people[who].id)
    return await game.bot.database.run(
        lambda db: Call(db, game.guild.id, game.channel.id, actor, 0, 0, None).saved(kind).find(name)
    )


async def test_damage_given_to_a_saved_attack_is_for_that_use_only(fight):
    await fight.run(
        "Amy", "hunter attack", hunter="Amy", name="Flare", damage="1d4 fire", bonus=3, charges="2"
    )
    await fight.gm("edit", target="Wraith", vulnerable="fire")
    await fight.gm("next")
    await fight.run("Amy", "attack", 5, 5, 4, 4, target="Wraith", attack="flare", damage="2d4")
    assert (await fight.creature("Wraith"))["hp"] == 24
    assert "Flare (1d4 fire, +3 to hit, 1 charge left)" in (await fight.run("Amy", "sheet")).private


async def test_saving_an_attack_again_changes_only_what_is_given(game):
    await game.gm("horror save", name="Hag", hp=9)
    await game.gm(
        "horror attack", horror="Hag", name="Hex", damage="1 cold", status="Mute", resist="Charm", charges="2"
    )
    await game.gm("horror attack", horror="Hag", name="Claw", damage="1")
    await game.gm("horror attack", horror="Hag", name="HEX", bonus=4)
    hex_, _ = (await saved(game, "Hag")).abilities
    assert (hex_.name, hex_.damage, hex_.status.name, hex_.resist, hex_.charges) == (
        "Hex",
        "1 cold",
        "Mute",
        "Charm",
        2,
    )
    await game.gm("horror attack", horror="Hag", name="Hex", status="none", resist="none", charges="none")
    assert (await saved(game, "Hag")).abilities[0] == Ability("Hex", "1 cold", 4)


@pytest.mark.parametrize(
    ("first", "hp"), [({"level": "1"}, 30), ({"level": "1", "hp": 99}, 99), ({"hp": 99}, 99)]
)
async def test_a_new_level_leaves_hp_that_was_given(game, first, hp):
    await game.gm("horror save", name="Élan", **first)
    await game.gm("horror save", name="elan", level="2")
    horror = await saved(game, "Elan")
    assert (horror.name, horror.level, horror.hp, horror.max_hp) == ("Élan", "2", hp, hp)


async def test_an_attack_reaches_numbered_copies_and_no_other_horror(fight):
    await fight.gm("horror save", name="Mite 1", hp=5)
    await fight.gm("horror add", name="Mite 10", hp=5, pace=1)
    await fight.gm("horror attack", horror="Mite 1", name="Bite", damage="1")
    assert await fight.suggest(GM, "attack", "attack", attacker="Mite 10") == []


async def armed(game):
    await define(game, **HEX)
    await game.gm("horror save", name="Hag", hp=9, resistant="holy")
    await game.gm("horror attack", horror="Hag", name="Curse", damage="1 holy", status="Hexed")


async def edit(game, old, **changes):
    await game.submit(GM, await game.gm("settings", edit_status=old), **HEX | changes)


async def test_saved_attacks_follow_an_edited_status_in_a_fight_and_out(fight):
    await armed(fight)
    await fight.gm("horror add", name="Hag", pace=1)
    await edit(fight, "Hexed", name="Cursed", tick="5 cold")
    await define(fight, **HEX)  # another status takes the old name
    assert (await saved(fight, "Hag")).abilities[0].status.tick == "5 cold"
    await fight.gm("attack", 9, 9, target="Amy", attacker="Hag")
    await fight.gm("next")
    amy = await fight.creature("Amy")
    assert (amy["statuses"], amy["hp"]) == (["Cursed"], 6)


@pytest.mark.parametrize(("name", "now"), [("Cursed", "Cursed"), ("", "Hexed")])
@pytest.mark.parametrize("export_first", [True, False])
async def test_an_export_reads_after_its_status_and_type_have_gone(game, name, now, export_first):
    await armed(game)
    early = await (await game.gm("horror export")).file()
    await edit(game, "Hexed", name=name)
    await game.submit(GM, await game.click(GM, "Damage types"), types="")
    before, late = await saved(game, "Hag"), await (await game.gm("horror delete", horror="Hag")).file()
    await game.gm("horror import", file=("h.csv", early if export_first else late))
    assert await saved(game, "Hag") == before
    assert (before.abilities[0].status.name, before.resistant) == (now, ("holy",))
    await game.refused(GM, "horror save", "no damage type", name="Imp", hp=1, immune="holy")


async def test_a_renamed_status_replaces_itself_under_its_old_name(fight):
    await define(fight, **HEX)
    await fight.gm("status add", target="Amy", status="Hexed")
    await edit(fight, "Hexed", name="Jinxed")
    await fight.gm("status add", target="Amy", status="Jinxed")
    assert (await fight.creature("Amy"))["statuses"] == ["Jinxed"]


async def test_extra_dice_do_not_silently_replace_a_saved_attacks(fight):
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Axe", damage="3d8")
    await fight.refused("Amy", "attack", "like 3d8 +1d6", target="Wraith", attack="Axe", damage="+1d6")
