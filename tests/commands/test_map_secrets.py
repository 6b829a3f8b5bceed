"""The twin test on a map: what is hidden or under fog changes no pixel and no word."""

import re
from hashlib import sha256

from PIL import Image

from tests.commands import maps, skirmish
from tests.commands.abilities import learn
from tests.commands.game import GM, new_game, options
from tests.commands.test_secrets import with_the_channel


async def play(game, scheming):
    seen = []

    async def note(said):
        seen.extend([said.public, str(sorted(said.pinged))])
        for message in game.channel.history(viewer=game.people["Amy"]):
            for file in message.attachments:
                seen.append(f"{file.description} picture {sha256(await file.read()).digest()}")
        seen.extend(with_the_channel(game, []))

    async def secretly(command, **typed):
        if scheming:
            before = await game.export()
            said = await game.gm(command, **typed)
            assert not said.public and said.result.response.ephemeral
            assert await game.export() != before

    async def amy(command, **typed):
        await note(await game.run("Amy", command, **typed))

    async def click(who, label):
        await note(await game.click(who, label))

    background = Image.linear_gradient("L").resize((36, 30)).convert("RGB")
    if scheming:
        background.paste("red", (24, 0, 36, 30))
    await skirmish.gather(game, ghouls=2, Bite={"damage": "1", "bonus": 20, "range": "5"})
    await learn(game, "Amy", "Bomb", damage="4", area="sphere 15", range="30")
    await game.gm("encounter prepare", name="Vault", horrors="Ghoul hidden")
    for command, typed in [
        ("create", {"size": "12x10", "image": maps.file(background)}), ("fog", {"area": "I1-L10"})
    ]:  # fmt: skip
        await game.gm(f"map {command}", prepared="Vault", **typed)
    await game.gm("encounter load", name="Vault")
    await maps.place(game, {"Amy": "D2", "David": "B8", "Ghoul 1": "H2"})
    await game.gm("map place", target="Ghoul 2", at="L9")
    await secretly("map place", target="Ghoul 2", at="I3", size=2)
    await secretly("map terrain", area="I5-J6", kind="wall")
    await secretly("map terrain", area="I1-I2", kind="difficult")
    await secretly("horror add", name="Lurker", hp=9, hidden=True)
    await secretly("map place", target="Lurker", at="E1", size=3)
    await secretly("map place", target="Ghoul 3", at="D3")
    await click(GM, "Begin")
    await click("Amy", "Move")
    await amy("map show")
    for typed in ({"to": "I3"}, {"to": "I5"}, {"toward": "Ghoul 2"}, {"away": "Lurker"}, {"to": "D3"}):
        await amy("move", **typed)
    await amy("attack", target="Ghoul 2", attack="Revolver")
    for command, option in (("move", "toward"), ("move", "away"), ("use", "at"), ("map place", "target")):
        seen.append(str(await game.suggest("Amy", command, option)))
    (bomb,) = [label for label in options(game.table()[-1]) if label.startswith("Bomb")]
    await note(await game.pick("Amy", bomb))
    await click("Amy", "Use Bomb")
    await secretly("move", creature="Lurker", to="E4")
    await secretly("damage", target="Lurker", amount="1")
    await amy("move", to="F4")
    await note(await game.run("John", "join", name="John", max_hp=9, pace=1))
    await note(await game.gm("horror add", name="Rat", hp=3, pace=1))
    await note(await game.gm("status add", target="Amy", status="Enraged", resist="none"))
    await click("Amy", "End turn")
    await click("David", "End turn")
    await note(await game.gm("move", to="K9" if scheming else "J8"))
    await click(GM, "End turn")
    await secretly("map place", target="Ghoul 2", at="J7", size=1)
    await note(await game.gm("move", to="G9"))
    await note(await game.gm("undo"))
    await amy("log")
    await amy("tracker")
    await amy("sheet", creature="Ghoul 2")
    return re.sub(r"<t:\d+:R>", "", "\n".join(seen)), await (await game.gm("map show")).file()


async def test_players_cannot_tell_twin_maps_apart(tmp_path):
    async with new_game(tmp_path / "plain.db") as game:
        plain, plain_whole = await play(game, scheming=False)
    async with new_game(tmp_path / "tricky.db") as game:
        tricky, tricky_whole = await play(game, scheming=True)
    assert plain.splitlines() == tricky.splitlines()
    assert plain_whole != tricky_whole
    assert len({line for line in plain.splitlines() if " picture b" in line}) > 8
    assert all(words in plain for words in ("would catch", "under fog", "into the fog", "out of the fog"))
