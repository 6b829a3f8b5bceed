"""The most that a table can have still fits Discord's limits, which `Game` checks on every reply."""

import pytest

from rules import limits
from tests.commands.abilities import press
from tests.commands.game import GM, check_limits
from tests.commands.state import creature, exported

LONG = {"text": "*_" * 150, "charges": "999", "range": "999", "area": "sphere 999", "material": "silver"}
KINDS = {
    "attacks": {"damage": "1 fire + 1 cold + 1 toxic", "status": "Prone", "healing": "1", "barrier": "1"},
    "help": {"healing": "1", "barrier": "1", "removes": "Prone, Mute, Blinded, Burning, Incorporeal"},
    "ripostes": {"damage": "1", "cost": "reaction"},
    "negations": {"effect": "negate"},
}


def long(start, filler):
    return start.ljust(limits.NAME_LENGTH, filler)


def check_form(said):
    modal = said.result.modal
    assert len(modal["title"]) <= 45
    assert len(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    for field in modal["components"]:
        control = field["component"]
        assert len(field["label"]) <= 45
        assert len(control.get("options", ())) <= 25
        assert len(control.get("value") or "") <= control.get("max_length", 4000)


@pytest.mark.parametrize("filler", ["W", "𝔚"])
@pytest.mark.parametrize("kind", KINDS)
async def test_fifteen_long_abilities_among_two_hundred_creatures(game, kind, filler):
    game.dice.default = 6
    hunter, boss, mite = (long(start, filler) for start in ("Amy", "Boss", "Mite"))
    names = [long(f"Rite {letter}", filler) for letter in "ABCDEFGHIJKLMNO"]
    await game.run("Amy", "hunter create", name=hunter, max_hp=50)
    await game.gm("horror save", name=boss, hp=500, ct=5, notes="*_" * 150)
    for name in names:
        await game.run("Amy", "hunter ability", hunter=hunter, name=name, **LONG, **KINDS[kind])
        await game.gm("horror ability", horror=boss, name=name, **LONG, **KINDS[kind])
    check_form(await game.run("Amy", "hunter ability", hunter=hunter, name=names[0]))
    await game.gm("encounter start")
    await game.run("Amy", "join", name=hunter, pace=20)
    if (await exported(game)).requests:
        await game.click(GM, "Allow")
    await game.gm("horror add", name=boss, pace=10, count=2)
    await game.gm("horror add", name=mite, hp=5, ct=5, pace=1, count=limits.CREATURES - 3)
    begun = await game.gm("encounter begin")
    assert len((await creature(game, hunter)).abilities) == limits.ABILITIES_PER_CREATURE
    assert len((await exported(game)).creatures) == limits.CREATURES

    if kind != "negations":
        targets = await press(game, "Amy", begun, begun.buttons[1])
        if kind != "help":
            check_form(await game.click("Amy", "Edge, setback"))
        assert (await game.click("Amy", targets.buttons[0])).public
    await game.gm("damage", target="party, horrors", amount="1")
    assert (await game.click(GM, "Amend")).buttons
    await game.gm("next")
    if (await game.click(GM, "Attack")).buttons and kind != "help":
        check_form(await game.click(GM, "Edge, setback"))
    await game.gm("damage", target="party", amount="99")
    for who, command, options in [
        ("Amy", "sheet", {}), ("Amy", "hunter show", {"hunter": hunter}), ("Amy", "log", {}),
        (GM, "sheet", {"creature": f"{boss} 1"}), (GM, "horror show", {"horror": boss}), (GM, "tracker", {}),
    ]:  # fmt: skip
        assert (await game.run(who, command, **options)).messages
    for message in game.channel.history(viewer=game.people[GM]):
        check_limits(message)
