"""The twin test: two fights that differ only in secrets look the same to the players."""

import re

from bot.demo.stage import parts
from tests.commands import skirmish
from tests.commands.game import ASK, GM, menus, new_game

# Outcomes and health words may differ by right, so the twins' numbers are chosen to keep them the same.
PLAIN = {"level": "8", "hp": 900, "ct": 23, "ht": 7, "charm": "-9", "strength": "+20"}
TRICKY = {
    "level": "12", "hp": 950, "ct": 29, "ht": 4, "charm": "-7", "strength": "+31", "resistant": "fire",
    "vulnerable": "cold", "immune": "toxic", "reactions": 9, "speed": 45,
}  # fmt: skip


async def play(game, stats, scheming):
    """Everything that Amy gets to see. The scheming Overseer also does much in secret."""
    game.dice.default = 6
    seen = []

    async def secretly(command, **options):
        if scheming:
            assert not (await game.gm(command, **options)).public

    async def do(who, command, **options):
        said = await game.run(who, command, **options)
        if not said.result.response.ephemeral:  # Discord shows everyone what a public command was given
            seen.append(str(options))
        seen.extend([said.public, str(sorted(said.pinged))])  # a message's closing lines do not last
        if who == "Amy" and said.result.response.attachments:
            seen.append((await said.file()).decode())

    async def look():
        seen.append(game.tracker)
        for command, options in [
            ("tracker", {}), ("status list", {}), ("log", {"download": True}), ("log", {"creature": "Ghoul"}),
            ("sheet", {"creature": "Ghoul"}), ("sheet", {}), ("odds", {}), ("horror list", {}),
            ("odds", {"dt": 9, "attribute": "Charm", "creature": "Ghoul"}), ("sheet", {"creature": "Lurker"}),
            ("damage", {"target": "gh", "amount": "0"}), ("horror show", {"horror": "Ghoul"}),
        ]:  # fmt: skip
            await do("Amy", command, **options)
        for command, option, filled in [
            ("damage", "target", {}), ("horror reveal", "target", {}), ("status remove", "status", {}),
            ("attack", "attack", {"attacker": "Ghoul"}), ("horror add", "name", {}), ("log", "creature", {}),
        ]:  # fmt: skip
            seen.append(str(await game.suggest("Amy", command, option, **filled)))

    await game.gm("horror save", name="Ghoul", **stats)
    await game.gm("horror attack", horror="Ghoul", name="Bite", damage="d4", status="Poisoned", charges="CM")
    await secretly("horror attack", horror="Ghoul", name="Doom", damage="9d6")
    await secretly("horror save", name="Lurker", hp=5)
    await do(GM, "encounter start")
    await secretly("horror add", name="Lurker", hidden=True)
    await secretly("horror add", name="Ghoul", hidden=True, count=2)
    await secretly("horror add", name="David", hp=5, hidden=True)
    await do("Amy", "join", name="Amy", max_hp=60, pace=2)
    await do("David", "join", name="David", max_hp=60, pace=1)
    await do(GM, "horror add", name="Ghoul")
    await do(GM, "encounter begin")
    await secretly("status add", target="Lurker", status="Invisible")
    await secretly("damage", target="Lurker", amount="1d4")
    await secretly("undo")
    await secretly("redo")
    await secretly("edit", target="Ghoul", awareness="+1")
    await do(GM, "damage", target="Amy", amount="1")
    await do(GM, "undo")
    await do(GM, "attack", target="Amy", attack="Bite")
    await do(GM, "attack", target="David", damage="1", resist="Charm", status="Confused")
    await do(GM, "status add", target="Amy", status="Grappled")
    await do(GM, "check", attribute="Charm", dt=15)
    await do(GM, "move", feet=5)
    await do("Amy", "attack", target="Ghoul", damage="9 fire + 9 cold + 9 toxic")
    await game.click("Amy", ASK)
    await game.click(GM, "Allow")
    await secretly("edit", target="Ghoul", hp=940)
    await do("Amy", "damage", target="Ghoul", amount="40 cold")
    await do(GM, "undo")
    await do(GM, "heal", target="Ghoul", amount="1")
    await do(GM, "status add", target="Ghoul", status="Burning")
    await do(GM, "status add", target="Ghoul", status="Mute", dt=12)
    await do(GM, "next")
    await do("Amy", "escape")
    await do(GM, "edit", target="Amy", hp=0)
    await look()
    for _ in range(2):
        await do(GM, "deathroll" if _ == 0 else "next")
    arrival = await game.gm("horror add", name="Ghoul", hidden=scheming, pace=1)
    assert arrival.result.response.ephemeral
    if scheming:
        arrival = await game.gm("horror reveal", target="Ghoul 3")
    seen.append(arrival.public)
    await do("Amy", "roll", dice="d10")
    await do("Amy", "odds", dt=10)
    await game.click("Amy", "fair")
    await do(GM, "encounter end")
    await do("Amy", "log")
    return with_the_channel(game, seen)


def _in_sight(game):
    for message in game.channel.history(viewer=game.people["Amy"]):
        yield game.plain(message)
        yield from (f"{getattr(p, 'label', '')} {getattr(p, 'custom_id', '')}" for p in parts(message))
        for menu in menus(message):
            yield from (menu.placeholder, *(f"{option.label} {option.value}" for option in menu.options))


def with_the_channel(game, seen):
    seen += _in_sight(game)
    ids = {}  # numbered as they appear, so that a key with a secret command's id stands out
    return [
        re.sub(r"[0-9a-f]{15,}", lambda found: f"ID{ids.setdefault(found[0], len(ids))}", text)
        for text in seen
    ]


async def test_players_cannot_tell_twin_fights_apart(tmp_path):
    async with new_game(tmp_path / "plain.db") as game:
        plain = await play(game, PLAIN, scheming=False)
    async with new_game(tmp_path / "tricky.db") as game:
        tricky = await play(game, TRICKY, scheming=True)
        full_log = (await (await game.gm("log", download=True)).file()).decode()
    assert "\n".join(plain).splitlines() == "\n".join(tricky).splitlines()
    assert all(words in "\n".join(plain) for words in ("It **hits**", "Undone", "the end", "alive after"))
    assert all(secret in full_log for secret in ("Lurker", "940/950 HP", "resists fire", "CT 29"))


async def play_abilities(game, scheming):
    """The scheming Overseer's Hag has reactions, other costs, regeneration, a weakness and notes.

    It makes no reaction, since the table is told of one that is made.
    """
    game.dice.default = 6
    seen = []

    async def watched(action):
        said = await action
        (tracker,) = game.trackers()
        seen.extend([said.public, str(sorted(said.pinged)), game.tracker])
        for message in (tracker, *(m for m in said.messages if not m.flags.ephemeral)):
            seen.extend(f"{getattr(p, 'label', '')} {getattr(p, 'custom_id', '')}" for p in parts(message))
        return said

    secrets = {"reactions": 2, "regenerates": 3, "weak_to": "silver", "notes": "Fears bells"}
    await game.gm("horror save", name="Hag", hp=900, ct=11, **secrets if scheming else {})
    for name, shared, own in [
        ("Claw", {"damage": "2"}, {"cost": "bonus", "charges": "1"}),
        ("Spit", {"damage": "1"}, {"cost": "reaction"}),
        ("Wail", {"damage": "4", "resist": "Charm", "on_resist": "half"}, {"cost": "free", "needs": "voice"}),
    ]:
        await game.gm("horror ability", horror="Hag", name=name, **shared, **own if scheming else {})
    if scheming:
        await game.gm("horror ability", horror="Hag", name="Mist", effect="negate")
    await game.gm("encounter start")
    await game.run("Amy", "join", name="Amy", max_hp=60, pace=2)
    await game.run("Amy", "hunter ability", hunter="Amy", name="Axe", damage="5", material="silver")
    await game.gm("horror add", name="Hag", pace=9)
    await game.gm("damage", target="Hag", amount="50")
    await watched(game.gm("encounter begin"))
    await watched(game.gm("status add", target="Hag", status="Grappled", source="Amy", dt=30))
    for name in ("Claw", "Claw", "Wail"):
        await watched(game.gm("use", ability=name, target="Amy"))
    await watched(game.gm("undo"))
    await watched(game.gm("redo"))
    await watched(game.gm("next"))
    await watched(game.run("Amy", "use", ability="Axe", target="Hag"))
    await watched(game.click("Amy", "Amend"))
    await watched(game.gm("amend", target="Hag", how="halve"))
    await watched(game.run("Amy", "use", ability="Axe", target="Hag"))
    await watched(game.click("Amy", ASK))
    await watched(game.click(GM, "Allow"))
    await watched(game.click("Amy", "End turn"))
    await watched(game.click("Amy", "Attack"))
    await game.run("Amy", "use", ability="Mist", creature="Hag")
    await game.run("Amy", "sheet", creature="Hag")
    await game.run("Amy", "tracker")
    seen.append(str(await game.suggest("Amy", "use", "ability", creature="Hag")))
    await game.run("Amy", "encounter export")
    await watched(game.run("Amy", "damage", target="Hag", amount="999"))
    await watched(game.gm("encounter end"))
    seen.append((await (await game.run("Amy", "log", download=True)).file()).decode())
    return with_the_channel(game, seen)


async def test_players_cannot_tell_twin_horrors_apart_by_their_abilities(tmp_path):
    async with new_game(tmp_path / "plain.db") as game:
        plain = await play_abilities(game, scheming=False)
    async with new_game(tmp_path / "tricky.db") as game:
        tricky = await play_abilities(game, scheming=True)
        full_log = (await (await game.gm("log", download=True)).file()).decode()
    assert "\n".join(plain).splitlines() == "\n".join(tricky).splitlines()
    assert all(name in "\n".join(plain) for name in ("Claw", "Wail", "Axe"))
    assert all(secret in full_log for secret in ("regenerates", "silver", "charges"))


async def play_by_buttons(game, scheming):
    """Each version of every public message, through the panel, reminders, an absence and Catch up."""
    seen = []

    async def watched(action):
        said = await action
        seen.extend([str(sorted(said.pinged)), *_in_sight(game)])

    async def secretly(command, **options):
        if scheming:
            await game.gm(command, **options)

    await skirmish.gather(game, **{"Doom": {"damage": "9d6"}} if scheming else {})
    await secretly("edit", target="Ghoul 1", ct=19, speed=45, resistant="fire")
    await secretly("horror add", name="Lurker", hp=77, count=9, hidden=True, together=True)
    await watched(game.click(GM, "Begin"))
    await watched(game.pick("Amy", "Revolver → Ghoul 1"))
    await secretly("damage", target="Lurker 1", amount="5")
    await watched(game.click("Amy", "More"))
    await watched(game.submit("Amy", await game.click("Amy", "Damage"), target=["Ghoul 2"], amount="x"))
    await watched(game.run("David", "away"))
    await watched(game.click("Amy", "End turn"))
    await watched(game.click(GM, "Attack"))
    for who in ("Amy", "David", "Amy"):
        await watched(game.click(GM, f"Claw → {who}"))
    await watched(game.click("Amy", "Catch up"))
    await watched(game.gm("encounter rules", reminder_hours=1))
    for _ in range(2):
        await watched(game.wait(1.1))
    await watched(game.click(GM, "Pass their turn"))
    await watched(game.gm("damage", target="Ghoul 1, Ghoul 2, Ghoul 3", amount="40"))
    await watched(game.click("Amy", "End fight"))
    await game.click(GM, "End fight")
    if scheming:
        await game.click(GM, "End it anyway")
    return with_the_channel(game, seen)


async def test_players_cannot_tell_twin_fights_apart_by_their_messages_and_menus(tmp_path):
    async with new_game(tmp_path / "plain.db") as game:
        plain = "\n".join(await play_by_buttons(game, scheming=False))
    async with new_game(tmp_path / "tricky.db") as game:
        tricky = "\n".join(await play_by_buttons(game, scheming=True))
    assert plain.splitlines() == tricky.splitlines()
    assert all(
        words in plain for words in ("Revolver → Ghoul 3", "What changed", "has waited 2 h", "the end")
    )


async def test_a_command_that_names_a_hidden_horror_is_answered_in_private(fight):
    await fight.gm("horror add", name="Lurker", hp=9, ct=12, hidden=True)
    for command, options in [
        ("status add", {"target": "Amy", "status": "Terrified", "source": "Lurker"}),
        ("damage", {"target": "Amy, Lurker", "amount": "1"}),
    ]:
        said = await fight.gm(command, **options)
        assert said.result.response.ephemeral
        assert "Amy" in said.public
        assert "Lurker" not in said.public + fight.tracker
