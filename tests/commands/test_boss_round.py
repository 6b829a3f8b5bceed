"""A whole round against a boss, played by buttons."""

from tests.commands.abilities import add_horror, aim, learn, press
from tests.commands.game import GM
from tests.commands.state import creature, exported, hp, shows, statuses, turn, waiting

HUNTERS = ("Amy", "David", "John", "Mara")


async def set_up(game):
    game.people["Mara"] = game.guild.add_member(game.env.create_user("Mara"))
    await game.gm("encounter start", name="The moor")
    for who, max_hp, pace in zip(HUNTERS, (20, 20, 5, 30), (14, 13, 12, 11), strict=True):
        await game.run(who, "join", name=who, max_hp=max_hp, strength="+2", core="Strength", pace=pace)
    await learn(game, "Amy", "Silver axe", damage="1d8 slashing", material="silver")
    await learn(game, "David", "Aegis", barrier="5")
    await learn(game, "John", "Locket", effect="ward", charges="1")
    await learn(game, "Mara", "Blink", effect="negate", charges="1")
    await learn(game, "Mara", "Rifle", damage="1d10 piercing", range="60")
    howl = {"damage": "2d6", "status": "Terrified", "resist": "Charm", "on_resist": "half", "area": "cone 30"}
    abilities = {"Howl": howl, "Riposte": {"damage": "1d8", "cost": "reaction"}}
    await add_horror(game, "Werewolf", abilities, hp=100, regenerates=4, weak_to="silver", reactions=1)
    await game.click(GM, "Begin")


async def test_a_boss_round_against_four_hunters_takes_no_typed_command(game):
    await set_up(game)
    game.typed = 0

    # Amy and David resist the howl. It would kill John outright, but for his ward.
    checks = (9, 8, 9, 8, 2, 3, 2, 3)
    howled = await game.choose(GM, await game.click(GM, "Attack"), "Howl", HUNTERS, *checks, 6, 5)
    assert [await hp(game, who) for who in HUNTERS] == [15, 15, 0, 19]
    assert [who for who in ("Amy", "David", "Mara") if "Terrified" in await statuses(game, who)] == ["Mara"]
    john = await creature(game, "John")
    assert john.downed
    assert john.charges_used == {"Locket": 1}
    assert shows(howled.public, "Locket")

    await game.click("Mara", "Mara: Blink")
    assert (await hp(game, "Mara"), await statuses(game, "Mara")) == (30, {})

    await aim(game, "Amy", "Silver axe", "Werewolf", 7, 6, 7)
    assert await hp(game, "Werewolf") == 100 - 2 * 7
    await game.click("Amy", "End turn")

    await aim(game, "David", "Aegis", "Amy")
    assert (await creature(game, "Amy")).barrier == 5
    await game.click(GM, "More…")
    await game.click(GM, "Amend or react")
    await press(game, GM, await game.click(GM, "Werewolf: Riposte"), "Riposte → Amy", 8, 7, 8)
    amy = await creature(game, "Amy")
    assert (amy.hp, amy.barrier) == (15 - (8 - 5), 0)
    assert (await creature(game, "Werewolf")).reactions_used == 1
    await game.click("David", "End turn")

    await game.click("John", "Death roll", 9, 8, 7, 6)  # he shakes off his terror, and holds on
    await aim(game, "Mara", "Rifle", "Werewolf", 7, 6, 9)
    assert await hp(game, "Werewolf") == 86 - 9
    await game.click("Mara", "End turn")

    assert await hp(game, "Werewolf") == 77 + 4
    assert ((await exported(game)).round, await turn(game), await waiting(game)) == (2, "Werewolf", [])
    assert game.typed == 0
