"""Bad input is refused in private, and what people type stays text."""

import re

import discord
import pytest
import simcord

from bot.demo.stage import parts
from bot.ui.escape import escape
from tests.commands.game import GM

REFUSALS = [
    (GM, "encounter start", "already running", {}),
    (GM, "encounter begin", "already begun", {}),
    (GM, "damage", "no creature called “Nobody”", {"target": "Amy, Nobody", "amount": "5"}),
    (GM, "damage", "from 1 to 100", {"target": "Amy", "amount": "9999999d999999999"}),
    (GM, "damage", "can't read", {"target": "Amy", "amount": "2d6**2"}),
    (GM, "damage", "range as dice", {"target": "Amy", "amount": "2-7 fire"}),
    ("Amy", "roll", "repeat", {"dice": "3#2d10"}),
    (GM, "damage", "negative", {"target": "Amy", "amount": "-5"}),
    (GM, "damage", "no damage type", {"target": "Amy", "amount": "5 sadness"}),
    (GM, "damage", "no creature", {"target": "x" * 6000, "amount": "5"}),
    (GM, "status add", "could be Incapacitated or Incorporeal", {"target": "Amy", "status": "inc"}),
    (GM, "status remove", "has no statuses", {"target": "Amy", "status": "Mute"}),
    (GM, "horror add", "level or hp", {"name": "Ghoul"}),
    (GM, "horror add", "from 1 to 200", {"name": "Ghoul", "hp": 5, "count": 10**9}),
    (GM, "edit", "from 0 to 12", {"target": "Amy", "hp": 2**53 - 1}),
    (GM, "skip", "No roll or ruling", {}),
    (GM, "redo", "nothing to redo", {}),
    (GM, "log", "no such fight", {"fight": 2**53 - 1}),
    (GM, "encounter rules", "from 0", {"reminder_hours": -1.0}),
    ("Amy", "next", "Only the Overseer", {}),
    ("Amy", "encounter end", "Only the Overseer", {}),
    ("Amy", "encounter export", "Only the Overseer", {}),
    ("Amy", "damage", "David is neither", {"target": "David", "amount": "1"}),
    ("Amy", "move", "not Amy's turn", {"feet": 5}),
    ("Amy", "deathroll", "not Downed", {}),
    ("Amy", "finalstand roll", "No Final Stand", {}),
    ("Amy", "join", "second Hunter", {"name": "Beth", "max_hp": 5}),
    ("Amy", "settings", "Manage Server", {"automatic_death_rolls": True}),
    ("Amy", "roll", "can't read", {"dice": "lots"}),
    ("Amy", "hunter edit", "no saved Hunter", {"hunter": "Beth", "hp": 1}),
    ("John", "join", "is here already", {"name": "AMY", "max_hp": 5}),
    ("John", "check", "Use /join", {"attribute": "Charm"}),
]


async def test_each_refusal_is_private_says_why_and_stores_nothing(fight):
    for who, command, words, options in REFUSALS:
        await fight.refused(who, command, words, **options)


async def test_with_no_encounter_a_command_says_how_to_start_one(game):
    await game.refused("Amy", "next", "/encounter start")
    await game.refused("Amy", "join", "/encounter start")
    await game.refused(GM, "undo", "no fight here")
    assert await game.suggest("Amy", "damage", "target") == []


async def test_commands_are_not_offered_in_a_dm(game):
    with pytest.raises(simcord.SetupError, match="context"):
        await game.people["Amy"].user.slash("roll", dice="d6")


async def test_a_command_that_arrives_from_a_dm_all_the_same_is_refused(game):
    game.bot.tree.allowed_contexts = discord.app_commands.AppCommandContext(guild=True, dm_channel=True)
    await game.bot.tree.sync()
    response = (await game.people["Amy"].user.slash("next")).response
    assert response.ephemeral
    assert "server's channels" in response.content


async def test_someone_who_manages_the_channel_can_replace_an_absent_overseer(fight):
    amy = fight.people["Amy"]
    await fight.refused("Amy", "encounter overseer", "manage this channel", user=amy)
    moderators = fight.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    fight.people["Mod"] = fight.guild.add_member(fight.env.create_user("Mod"), roles=[moderators])
    assert "@Amy is now the Overseer" in (await fight.run("Mod", "encounter overseer", user=amy)).public
    await fight.refused(GM, "encounter end", "Only the Overseer")


NASTY = [
    "@everyone @here",
    "`` **_~~||x",
    "[a](https://b.example) [c](d)",
    "<t:1:R> <#1> <:a:1> </x:1>",
    "# a\n> b\r\n-# c",
    "\u202eevil\u2066\u200f",
    "trailing\\",
    "1. :skull: discord.gg/x",
]


@pytest.mark.parametrize("text", [*NASTY, "mention"])
async def test_names_and_notes_neither_ping_nor_format_in_sends_and_edits(game, text):
    text = game.people["John"].mention if text == "mention" else text
    await game.gm("encounter start", name=text)
    await game.run("Amy", "join", name=text, max_hp=5, pace=1)
    await game.gm("encounter begin")
    await game.gm("status add", target=text, status="Mute")
    await game.run("Amy", "treat", target=text, status="Mute", how=text)
    await game.run("Amy", "roll", 3, dice=f"d6 # {text}")
    await game.gm("damage", target=text, amount="5")
    await game.gm("finalstand set", attribute="Charm", dt=2, limits=text)
    await game.run("Amy", "finalstand roll", 5, 5)
    await game.run("Amy", "finalstand act", action=text)
    await game.gm("undo")
    await game.gm("encounter end")
    await game.gm("log")
    await game.gm("status info", status=text)
    messages = game.channel.history(viewer=game.people[GM])
    assert not any(m.mention_everyone or "John" in game.pinged_by(m) for m in messages)
    shown = "\n".join(
        t for m in messages for t in (m.content, *(getattr(p, "content", "") for p in parts(m)))
    )
    assert escape(text) in shown
    assert text not in shown.replace(escape(text), "")
    for request in game.env.http_requests:
        if isinstance(request.json, dict) and (body := request.json.get("data", request.json)).get(
            "components"
        ):
            assert body["allowed_mentions"]["parse"] == []


@pytest.mark.parametrize("text", NASTY)
def test_escaped_text_has_no_live_markup(text):
    bare = re.sub(r"\\.", "", escape(text))
    assert not re.search(r"[*_~`|<>\[\]@\\\n\u202e\u2066\u200f]|:\S|^[#+-]|^\d\.|\w/\w", bare)


def test_a_right_to_left_name_is_isolated_from_the_numbers_after_it():
    assert escape("שלום") == "\u2068שלום\u2069"


async def test_a_bot_cannot_be_given_a_role_in_the_fight(fight):
    robot = fight.guild.add_member(fight.env.create_user("Robot", bot=True))
    await fight.refused(GM, "encounter overseer", "Name a person", user=robot)
    await fight.refused(GM, "edit", "Name a person", target="Amy", player=robot)


async def test_a_fight_that_decodes_but_makes_no_sense_can_still_be_ended(fight):
    prompt = b'"waiting":[{"kind":"death_roll","creature":99,"token":"1"}],"last_id"'

    def damage(db):
        (state,) = db.execute("SELECT state FROM heads").fetchone()
        broken = state.replace(b'"last_id"', prompt).replace(b'"max_hp":12', b'"max_hp":0')
        db.execute("UPDATE heads SET state = ?", (broken.replace(b'"hp_trail":[12]', b'"hp_trail":[0,0]'),))

    await fight.bot.database.run(damage)
    assert "could not be read" in (await fight.gm("encounter end")).public
