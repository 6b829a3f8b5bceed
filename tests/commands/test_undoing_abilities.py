"""Undo and redo of abilities, reactions and requests."""

import pytest

from tests.commands.abilities import add_horror, learn
from tests.commands.game import ASK, GM
from tests.commands.state import hp
from tests.commands.tables import record, table


def typed(who, command, **options):
    return lambda game: game.run(who, command, **options)


def pressed(who, label):
    return lambda game: game.click(who, label)


def hit(target, amount):
    return typed(GM, "damage", target=target, amount=amount)


def learned(name, **options):
    return lambda game: learn(game, "Amy", name, **options)


def hag(game):
    return add_horror(game, "Hag", {"Mist": {"effect": "negate", "charges": "1"}}, reactions=1, regenerates=3)


async def set_terms(game):
    await game.submit(GM, await game.click(GM, "Set terms"), limits="None", attribute=["Charm"], dt="5")


AXE = typed("Amy", "use", ability="Axe", target="Wraith")
BLINK = learned("Blink", effect="negate", charges="1")
SAVE = typed("Amy", "hunter ability", hunter="Amy", name="Locket", effect="ward")
# The last step of each is the one to undo.
SCENES = {
    "attack": [AXE],
    "barrier": [learned("Aegis", barrier="1d6", charges="1"), typed("Amy", "use", ability="Aegis")],
    "absorbing": [typed(GM, "heal", target="Amy", amount="3", barrier=True), hit("Amy", "5")],
    "saving": [SAVE],
    "approval": [SAVE, pressed(GM, "Allow")],
    "asking": [AXE, AXE, pressed("Amy", ASK)],
    "allowing": [AXE, AXE, pressed("Amy", ASK), pressed(GM, "Allow")],
    "denying": [AXE, AXE, pressed("Amy", ASK), pressed(GM, "Deny")],
    "reaction": [BLINK, hit("Amy", "5"), pressed("Amy", "Amy: Blink")],
    "waiting": [BLINK, hit("Amy", "12")],
    "late reaction": [BLINK, hit("Amy", "12"), pressed("Amy", "Amy: Blink")],
    "skipping": [BLINK, hit("Amy", "12"), pressed(GM, "Skip")],
    "ward": [learned("Locket", effect="ward", charges="1"), hit("Amy", "99")],
    "sparing": [hit("Amy", "99"), typed(GM, "amend", target="Amy", how="spare")],
    "horror's reaction": [hag, hit("Hag", "5"), pressed(GM, "Amend"), pressed(GM, "Hag: Mist")],
    "regeneration": [hag, hit("Hag", "5"), typed(GM, "next", to="Hag")],
    "sprint": [typed("Amy", "sprint")],
    "pickup": [typed(GM, "status add", target="Amy", status="Disarmed"), typed("Amy", "pickup")],
    "house rule": [typed(GM, "encounter rules", count_actions=False)],
    "final action": [hit("Amy", "99"), set_terms, pressed("Amy", "Final roll"), AXE],
}


async def everything(game):
    return await table(game), await record(game, "Amy")


@pytest.mark.parametrize("scene", SCENES)
async def test_undo_and_redo_restore_the_fight_and_the_record(armed, scene):
    *set_up, last = SCENES[scene]
    for step in set_up:
        await step(armed)
    before = await everything(armed)
    await last(armed)
    after = await everything(armed)
    assert after != before
    await armed.gm("undo")
    assert await everything(armed) == before
    await armed.gm("redo")
    assert await everything(armed) == after


async def test_an_undone_reaction_can_be_chosen_again(armed):
    await BLINK(armed)
    await armed.gm("damage", target="Amy", amount="12")
    await armed.click("Amy", "take the hit")
    await armed.gm("undo")
    await armed.click("Amy", "Amy: Blink")
    assert await hp(armed, "Amy") == 12
