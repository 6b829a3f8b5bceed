"""A fight on a map, and its pictures."""

import io

import discord
from PIL import Image

from tests.commands import skirmish
from tests.commands.abilities import learn
from tests.commands.game import GM

SQUARES = {"Amy": "B2", "David": "B8", "Ghoul 1": "F2", "Ghoul 2": "L9"}


async def place(game, squares, **options):
    for target, at in squares.items():
        assert at in (await game.gm("map place", target=target, at=at, **options)).public


async def lay_out(game, **options):
    """Amy has an Axe beside her Revolver, and the Ghouls have a Bite and a Wail. Nobody has begun."""
    bite, wail = {"damage": "1", "bonus": 20, "range": "5"}, {"damage": "4", "area": "cone 15", "bonus": 20}
    await skirmish.gather(game, ghouls=2, Bite=bite, Wail=wail)
    await learn(game, "Amy", "Axe", damage="5", range="5")
    said = await game.gm("map create", size="12x10", **options)
    await place(game, SQUARES)
    return said


async def begin(game, **options):
    await lay_out(game, **options)
    await game.click(GM, "Begin")


async def squares(game):
    return {creature["name"]: creature["square"] for creature in (await game.export())["creatures"]}


async def square(game, name):
    return (await squares(game))[name]


def with_pictures(game):
    return [message for message in game.table() if message.attachments]


def alt_text(game):
    return with_pictures(game)[-1].attachments[0].description


async def picture(game):
    """The newest."""
    return await with_pictures(game)[-1].attachments[0].read()


def file(image, kind="PNG", **options):
    saved = io.BytesIO()
    image.save(saved, kind, **options)
    return f"crypt.{kind.lower()}", saved.getvalue()


def painted(colour):
    return file(Image.new("RGB", (120, 100), colour))


def commonest_colour(png):
    """In the upper part, where the squares are."""
    return max(Image.open(io.BytesIO(png)).convert("RGB").crop((0, 0, 600, 400)).getcolors())[1]


def forbid_files(game):
    overwrites = {game.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    game.env.backend.get_guild(game.guild.id).members[game.bot.user.id].role_ids.clear()
    game.channel = game.guild.create_text_channel("bare", overwrites=overwrites)
