"""The command tree as a whole, and autocomplete."""

from discord import app_commands

from tests.commands.game import GM

NAMING = {"target", "creature", "source", "hunter", "horror", "helper", "healer", "attacker", "to", "status"}
NAMING |= {"toward", "away"}


def size(node):
    parts = [*node.get("options", ()), *node.get("choices", ())]
    return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(
        map(size, parts)
    )


async def test_every_command_is_described_within_discords_limits(game):
    tree = game.bot.tree
    assert all(size(command.to_dict(tree)) <= 8000 for command in tree.get_commands())
    for command in tree.walk_commands():
        for part in (command, *getattr(command, "parameters", ())):
            assert 2 < len(part.description) <= 100
            assert not part.description.endswith("…")
            assert len(part.name) <= 32
            assert len(getattr(part, "choices", ())) <= 25
        assert len(getattr(command, "parameters", None) or getattr(command, "commands", ())) <= 25


async def test_every_creature_and_status_option_autocompletes(game):
    commands = [c for c in game.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    naming = [option for command in commands for option in command.parameters if option.name in NAMING]
    naming.remove(
        next(option for option in naming if (option.command.name, option.name) == ("move", "to"))
    )  # a square
    assert len(naming) > 40
    assert all(option.autocomplete for option in naming)


async def test_the_bot_asks_for_no_privileged_intent(game):
    assert game.bot.intents.value == 1


async def test_autocomplete_offers_what_fits_the_option_and_the_asker(fight):
    await fight.gm("horror add", name="Lurker", hp=5, hidden=True)
    await fight.gm("status add", target="Lurker", status="Invisible")
    await fight.gm("edit", target="David", hp=0)
    assert await fight.suggest(GM, "damage", "target", "amy, ") == [
        "amy, David",
        "amy, Wraith",
        "amy, Lurker",
        "amy, party",
    ]
    assert await fight.suggest("Amy", "damage", "target", "r") == ["Wraith", "party"]
    assert await fight.suggest("Amy", "stabilize", "target") == ["David"]
    assert await fight.suggest("Amy", "move", "creature") == ["Amy"]
    assert await fight.suggest(GM, "horror reveal", "target") == ["Lurker"]
    assert await fight.suggest(GM, "status remove", "status", target="Lurker") == ["Invisible"]
    assert await fight.suggest("Amy", "status remove", "status") == ["Prone"]
    assert await fight.suggest(GM, "horror add", "level", "1/") == ["1/8", "1/4", "1/2"]
    assert await fight.suggest(GM, "horror add", "immune", "fire,co") == ["fire, cold", "fire, corruption"]
    assert len(await fight.suggest(GM, "horror add", "level")) == 25


async def test_help_opens_on_the_askers_role(fight):
    assert "Running a fight" in (await fight.gm("help")).private
    assert "Playing a Hunter" in (await fight.run("Amy", "help")).private
    assert "Running a fight" in (await fight.click("Amy", "For the Overseer")).private


async def test_statuses_can_be_looked_up(fight):
    await fight.gm("status add", target="Amy", status="Frozen")
    assert "Amy\n- Frozen (from Wraith; 1 turn left)" in (await fight.run("John", "status list")).private
    assert (await fight.run("John", "status list", target="David")).private == "No statuses."
    assert "right after tick 3" in (await fight.run("John", "status info", status="bleed")).private
