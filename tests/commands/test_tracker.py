"""The pinned tracker."""

import discord

from bot.ui.posts import PANEL_LIMIT, length
from tests.commands.game import GM, labels


async def test_it_is_pinned_and_edited_in_place(fight):
    (pinned,) = fight.channel.pinned_messages()
    await fight.gm("damage", target="David", amount="7", status="Burning")
    await fight.gm("damage", target="Wraith", amount="25")
    await fight.gm("edit", target="Amy", hp=0)
    await fight.gm("damage", target="Amy", amount="1")
    assert fight.trackers()[0].id == pinned.id
    assert fight.tracker.splitlines()[:8] == [
        "Crypt",
        "Round 1 · Wraith's turn",
        "➤ Wraith Wounded",
        "Amy Downed ○○○ 0 of 3 marks",
        "David ▰▰▰▱▱▱ 7/14 HP",
        "Burning (3 ticks left)",
        "",
        "⏳ @Amy Amy owes a death roll for the hit.",
    ]
    assert labels(fight.trackers()[0])[0] == "Death roll: Amy"


async def test_it_comes_back_after_being_deleted(fight):
    await fight.trackers()[0].delete()
    await fight.gm("damage", target="Amy", amount="3")
    assert "9/12 HP" in fight.tracker
    await fight.trackers()[0].delete()
    await fight.run("John", "tracker")
    assert fight.channel.pinned_messages()[0].id == fight.trackers()[0].id


async def test_without_the_pin_permission_it_works_and_the_overseer_is_told_once(game):
    no_pins = {game.guild.default_role: discord.PermissionOverwrite(pin_messages=False)}
    game.env.backend.get_guild(game.guild.id).members[game.bot.user.id].role_ids.clear()
    game.channel = game.guild.create_text_channel("bare", overwrites=no_pins)
    assert "can't pin" in (await game.gm("encounter start")).private
    assert "can't pin" not in (await game.gm("horror add", name="Ghoul", hp=5)).private
    assert "Ghoul Unhurt" in game.tracker
    assert not game.channel.pinned_messages()


async def test_ending_unpins_it_and_undoing_that_pins_it_again(fight):
    await fight.gm("encounter end")
    assert "The fight is over" in fight.tracker
    assert not fight.channel.pinned_messages()
    assert not labels(fight.trackers()[0])
    await fight.click(GM, "Undo")
    assert fight.channel.pinned_messages()


async def test_a_hundred_creatures_with_five_statuses_each_stay_within_discords_limits(game):
    stem = "Pale *Thing* From Under The Old Stairs"
    await game.gm("encounter start")
    await game.gm("horror add", name=stem, hp=30, ct=12, count=100, pace=10)
    for first in range(1, 101, 50):
        names = ",".join(f"{stem} {number}" for number in range(first, first + 50))
        for status in ("Mute", "Slowed", "Terrified", "Deafened", "Incapacitated"):
            await game.gm("status add", target=names, status=status, dt=30)
    await game.gm("encounter begin")
    await game.gm("next", *[1] * 10, to=f"{stem} 90")
    assert length(game.tracker) <= PANEL_LIMIT
    assert game.tracker.splitlines()[2].startswith(f"➤ {stem} 90 Unhurt · Mute, Slowed")
    assert "more. Details lists everyone" in game.tracker
    said = await game.click("Amy", "Details")
    seen = said.private
    while any(label.startswith("Next") for label in said.buttons):
        said = await game.click("Amy", "Next")
        seen += said.private
    assert all(f"{stem} {number} Unhurt" in seen for number in range(1, 101))


async def test_the_overseers_view_has_every_number_and_the_players_has_none(fight):
    await fight.gm("horror add", name="Lurker", hp=77, hidden=True, resistant="fire")
    full = (await fight.click(GM, "Details")).private
    assert "Wraith ▰▰▰▰▰▰ 40/40 HP\nHT 13 · CT 13" in full
    assert "Lurker (hidden) ▰▰▰▰▰▰ 77/77 HP" in full
    assert "resistant to fire" in full
    public = (await fight.run("Amy", "tracker")).private
    assert "Wraith Unhurt" in public
    assert "Lurker" not in public


async def test_horror_hp_shows_as_the_house_rule_says(fight):
    await fight.gm("encounter rules", horror_hp="exact")
    assert "Wraith ▰▰▰▰▰▰ 40/40 HP" in fight.tracker
    await fight.gm("encounter rules", horror_hp="hidden")
    assert (await fight.gm("damage", target="Wraith", amount="39")).public.startswith(
        "Wraith is hit for 39 damage.\n"
    )
    assert "➤ Wraith\n" in fight.tracker


async def test_a_thread_has_a_fight_and_a_tracker_of_its_own(fight):
    parent = fight.channel
    await fight.bot.get_channel(parent.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    await fight.env.settle()
    (fight.channel,) = parent.threads
    await fight.run("John", "encounter start", name="Cellar")
    assert fight.tracker.startswith("Cellar")
    fight.channel = parent
    assert fight.tracker.startswith("Crypt")
