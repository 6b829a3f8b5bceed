"""What the demo opens on: a fight on a map in one channel, and a party between fights in another."""

from functools import partial

from bot.demo.stage import Stage

HINT = (
    'Press Begin, then use "Viewing as" at the top to be whoever is pinged. As me, press Join. '
    "Replies may land below the fold, so scroll down."
)
CELLAR_HINT = (
    "This party is between fights. As Amy or David, press Roll. "
    "As the Overseer, type /encounter load and choose The Drowned Hag to meet a prepared boss."
)


async def set_up_the_crypt(stage: Stage) -> None:
    """Amy and David are on the map, with attacks. John is left to press Join."""
    assert stage.bot.user
    await stage.bot.user.edit(username="Deathmark")
    await stage.type("Overseer", "horror save", name="Ghoul", level="1", vulnerable="fire", reactions=1)
    await stage.type(
        "Overseer", "horror attack", horror="Ghoul", name="Claw", damage="1d6+2 slashing", range="5"
    )
    await stage.type(
        "Overseer",
        "horror attack",
        horror="Ghoul",
        name="Bite",
        damage="1d4 piercing",
        status="Poisoned",
        range="5",
    )
    await _prepare_the_crypt(stage)
    await stage.type("Overseer", "party start")
    await stage.type("Amy", "join", name="Amy", max_hp=12, intellect="+2", dexterity="14", core="Dexterity")
    await stage.type("Amy", "hunter attack", hunter="Amy", name="Revolver", damage="d6 ballistic", range="40")
    await stage.type(
        "David", "join", name="David", max_hp=14, strength="+2", durability="+1", core="Strength"
    )
    await stage.type(
        "David", "hunter attack", hunter="David", name="Hatchet", damage="d8 slashing", range="5"
    )
    await stage.type("Overseer", "encounter load", name="The Crypt")
    await stage.people["John"].send(stage.channel, HINT)


async def _prepare_the_crypt(stage: Stage) -> None:
    """Two Ghouls among the pillars, and their hidden master in a vault under fog."""
    overseer = partial(stage.type, "Overseer")
    await overseer("horror save", name="Wraith", level="2", size="2")
    await overseer(
        "horror ability", horror="Wraith", name="Wail", damage="1d8 mental", resist="Charm", area="cone 20"
    )
    await overseer("encounter prepare", name="The Crypt", horrors="Ghoul x2 together, Wraith hidden")
    lay_out = partial(overseer, prepared="The Crypt")
    await lay_out("map create", size="12x9")
    await lay_out("map terrain", area="A1-B2, A8-B9, E3, E7, I1-I4, I6-I9", kind="wall")
    await lay_out("map terrain", area="F4-G5, G6", kind="difficult")
    await lay_out("map fog", area="J1-L9")
    for target, at in (("party", "B5"), ("Ghoul 1", "G3"), ("Ghoul 2", "H7"), ("Wraith", "K4")):
        await lay_out("map place", target=target, at=at)


async def set_up_the_cellar(stage: Stage) -> None:
    """Amy and David have a second Hunter each, since a Hunter is in one party at a time."""
    overseer, hag = partial(stage.type, "Overseer"), {"horror": "Drowned Hag"}
    await overseer("horror save", name="Drowned Hag", level="3", size="2", regenerates=3, weak_to="silver")
    await overseer("horror attack", **hag, name="Grasp", damage="1d8 impact", status="Grappled")
    await overseer("horror attack", **hag, name="Jet", damage="2d6 cold", resist="Dexterity", area="line 30")
    await overseer("encounter prepare", name="The Drowned Hag", horrors="Drowned Hag")
    await overseer("map create", size="10x8", prepared="The Drowned Hag")
    await overseer("map terrain", area="E3-G6", kind="difficult", prepared="The Drowned Hag")
    await overseer("party start")
    for player, name, core in (("Amy", "Mara", "dexterity"), ("David", "Tobias", "strength")):
        await stage.type(player, "join", name=name, max_hp=16, **{core: "15"})
        await stage.type(
            player,
            "hunter attack",
            hunter=name,
            name="Silver knife",
            damage="d6 piercing",
            range="5",
            material="silver",
        )
    await overseer("check", attribute="Awareness", dt=12, ask=True)
    await stage.people["John"].send(stage.channel, CELLAR_HINT)
