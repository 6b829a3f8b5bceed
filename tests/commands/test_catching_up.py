"""Catch up: one phone screen on what happened to you, what changed, and what you can do."""

import pytest

from tests.commands.game import GM
from tests.commands.skirmish import HUNTERS, begin, open_the_panel
from tests.commands.state import shows, turn


async def catch_up(game, who="Amy"):
    said = await game.click(who, "Catch up")
    assert (len(said.messages), said.public) == (1, "")
    assert len(said.private.splitlines()) <= 16
    assert len(said.private) <= 900
    return said.private


async def test_it_tells_of_one_round(ghouls):
    await ghouls.gm("damage", target="Amy", amount="1 cold")
    await ghouls.click("Amy", "End turn")
    await ghouls.pick("David", "Revolver → Ghoul 1")
    await ghouls.click("David", "End turn")
    await ghouls.click(GM, "Attack")
    for who in ("Amy", "David", "David"):
        await ghouls.click(GM, f"Claw → {who}")
    assert (await catch_up(ghouls)).splitlines() == [
        "Since your last turn",
        "⚔️ Ghoul 1 attacks with Claw. Amy takes 2 slashing → 17/20 HP.",
        "Amy: 17/20 HP",
        "What changed",
        "David: 20/20 HP → 16/20 HP",
        "Ghoul 1: Unhurt → Hurt",
        "Now",
        "It is your turn: Revolver.",
        "Left: an action, a bonus action, 30 ft",
    ]
    assert "It is Amy's turn" in await catch_up(ghouls, "David")


@pytest.mark.parametrize("stem", ["Rat", "Pale Thing From Under The Old Stairs"])
async def test_it_fits_one_screen_in_a_large_fight(game, stem):
    await begin(game, HUNTERS, ghouls=1)
    await game.gm("horror add", name=stem, hp=30, ct=12, count=60, pace=1)
    await game.click("Amy", "End turn")
    await game.gm("damage", target="horrors", amount="5", status="Prone")
    for number in range(1, 9):
        await game.gm("attack", attacker=f"{stem} {number}", target="party", damage="1 cold", attack="Bite")
    await game.gm("encounter rules", reminder_hours=1)
    await game.wait(1.5)
    assert shows(await catch_up(game), "12/20 HP", "What changed", "Now")


async def test_it_leaves_out_what_was_undone_and_what_is_secret(ghouls):
    await open_the_panel(ghouls)
    await ghouls.gm("horror add", name="Lurker", hp=77, ct=19, hidden=True)
    await ghouls.gm("status add", target="Amy", status="Mute", source="Lurker")
    await ghouls.gm("damage", target="Ghoul 1, Lurker", amount="3")
    await ghouls.gm("damage", target="Amy", amount="5 fire")
    await ghouls.gm("undo")
    for _ in range(3):
        await ghouls.gm("next")
    text = await catch_up(ghouls)
    assert shows(text, "Mute", "Ghoul 1")
    assert not [secret for secret in ("Lurker", "77", "19", "37", "40", "fire") if secret in text]


async def test_it_tells_someone_away_how_to_come_back(ghouls):
    await ghouls.run("David", "away")
    for _ in range(4):
        await ghouls.gm("next")
    assert "Press I'm back" in await catch_up(ghouls, "David")
    assert "Now" in await catch_up(ghouls, "John")


@pytest.mark.parametrize("stem", ["Rat", "Pale Thing From Under The Old Stairs"])
async def test_it_fits_one_screen_on_ones_own_turn(game, stem):
    await begin(game, HUNTERS, ghouls=1)
    await game.gm("horror add", name=stem, hp=30, ct=12, count=8, pace=1)
    await game.click("Amy", "End turn")
    await game.gm("damage", target="horrors", amount="5", status="Prone")
    for number in range(1, 9):
        await game.gm("attack", attacker=f"{stem} {number}", target="party", damage="1 cold", attack="Bite")
    while await turn(game) != "Amy":
        await game.gm("next")
    assert "It is your turn" in await catch_up(game)
