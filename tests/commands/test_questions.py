"""What the bot asks rather than guesses: scores or modifiers, and what to do with a file's bad rows."""

import pytest

from tests.commands.game import GM

CHOICES = ["All scores", "All modifiers", "Mixed"]


async def bestiary(game):
    return await game.suggest(GM, "horror show", "horror")


@pytest.mark.parametrize(("answer", "ht"), [("All scores", 6), ("All modifiers", 12), ("Mixed", 12)])
async def test_a_join_waits_for_the_answer_across_a_restart(game, answer, ht):
    await game.gm("encounter start")
    asked = await game.run("Amy", "join", name="Amy", max_hp=12, strength="14", dexterity="2")
    assert (asked.buttons, asked.public, (await game.export())["creatures"]) == (CHOICES, "", [])
    assert "All scores: STR 14 (+2) · DEX 2 (-4)\nAll modifiers: STR +14 · DEX +2\nMixed" in asked.private
    await game.restart()
    button = game.button("Amy", answer)
    await game.click_again("Amy", button)
    assert (await game.creature("Amy"))["ht"] == ht
    assert "out of date" in (await game.click_again("Amy", button)).private


@pytest.mark.parametrize(
    ("who", "command", "options"),
    [
        (GM, "horror add", {"name": "Rat", "hp": 5, "pace": 1}),
        (GM, "horror ally", {"name": "Rat", "hp": 5, "pace": 1}),
        (GM, "horror save", {"name": "Rat", "hp": 5}),
        (GM, "edit", {"target": "Amy"}),
        ("Amy", "hunter edit", {"hunter": "Amy"}),
    ],
)
async def test_every_command_that_takes_attributes_asks(fight, who, command, options):
    assert (await fight.run(who, command, dexterity="5", **options)).buttons == CHOICES
    said = await fight.click(who, "All scores")
    assert "DEX 5 (-3)" in said.private + said.public
    assert options.get("name") != "Rat" or command == "horror ally" or "DEX" not in said.public


async def test_the_join_form_asks_too(game):
    await game.gm("encounter start")
    await game.submit(
        "Amy", await game.click("Amy", "Join"), name="Amy", max_hp="9", attributes="Str 14 Dex 3"
    )
    await game.click("Amy", "All scores")
    assert (await game.creature("Amy"))["ht"] == 6


async def test_a_file_is_asked_about_once_and_then_its_bad_rows_are_named_together(game):
    file = b"name,level,str,int\nHound,1,17,2\nMoth,huge,,\nRat,1,5,5\nVast,99,,\n"
    assert (await game.gm("horror import", file=("b.csv", file))).buttons == CHOICES
    said = await game.click(GM, "All scores")
    assert all(words in said.private for words in ("Row 3", "Row 5", "INT 2 (-4)", "STR 5 (-3)"))
    assert await bestiary(game) == []
    assert (await game.click(GM, "Import the rest")).buttons == []
    assert await bestiary(game) == ["Hound", "Rat"]


async def test_more_faults_than_a_message_holds_are_all_in_a_file(game):
    rows = "".join(f"Moth {number},huge\n" for number in range(80))
    said = await game.gm("horror import", file=("b.csv", f"name,level\n{rows}Rat,1".encode()))
    assert (len(said.messages), said.buttons) == (1, ["Import the rest"])
    assert (await said.file()).decode().count("column level") == 80


async def test_a_file_with_no_good_row_offers_nothing(game):
    assert (await game.gm("horror import", file=("b.csv", b"name,level\nMoth,huge"))).buttons == []
