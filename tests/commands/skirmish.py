"""Hunters with Revolvers against Ghouls with Claws, where every attack hits."""

from tests.commands.game import GM, labels, menus

HUNTERS = ("Amy", "David", "John", "Eve")
TURN_BUTTONS = {"End turn", "Death roll and end turn", "More…", "Skip", "Begin"}


def invite(game, *names):
    for name in names:
        if name not in game.people:
            game.people[name] = game.guild.add_member(game.env.create_user(name))


async def gather(game, hunters=HUNTERS[:2], ghouls=3, **abilities):
    """The Hunters go first, in this order. A Revolver deals 3, and a Claw 2. Every die shows 6."""
    game.dice.default = 6
    invite(game, *hunters)
    await game.gm("horror save", name="Ghoul", hp=40, ht=1, ct=12)
    for name, options in ({"Claw": {"damage": "2 slashing", "bonus": 20}} | abilities).items():
        await game.gm("horror ability", horror="Ghoul", name=name, **options)
    await game.gm("encounter start", name="Crypt")
    for place, who in enumerate(hunters):
        await game.run(who, "join", name=who, max_hp=20, pace=30 - place)
        await game.run(who, "hunter attack", hunter=who, name="Revolver", damage="3")
    await game.gm("horror add", name="Ghoul", count=ghouls, pace=5)


async def begin(game, *who, **more):
    await gather(game, *who, **more)
    return await game.click(GM, "Begin")


async def open_the_panel(game):
    """Amy and David do nothing, and the Overseer presses Attack."""
    for who in HUNTERS[:2]:
        await game.click(who, "End turn")
    return await game.click(GM, "Attack")


def newest(game):
    return game.plain(game.table()[-1])


def transcript(game):
    return "\n".join(map(game.plain, game.table()))


def with_controls(game):
    return [message.id for message in game.table() if labels(message) or menus(message)]


def only_the_newest_has_controls(game):
    return with_controls(game) == [game.table()[-1].id]
