"""The demo, in a browser at phone width and as a transcript."""

from functools import partial
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot import cli
from tests.demo.screen import CHROMIUM, open_demo


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
async def test_a_fight_is_played_in_the_browser(tmp_path, pytestconfig):
    pictures = Path("docs/images") if pytestconfig.getoption("--update-docs") else tmp_path
    async with open_demo() as screen:
        await screen.be("John")
        await screen.press("Join")
        await screen.submit({"Maximum HP": "11", "Each score": "Str +1, Dex 8"})
        await expect(screen.messages.filter(has_text="John joins").first).to_be_visible()
        await screen.be("Overseer")
        await screen.press("Begin", 6, 7, 2, 3, 10, 9, 1, 2, 1, 1)
        await screen.shows("Ghoul 1's turn")
        await screen.type("status add", target="Amy", status="Burning")
        await screen.shows("Amy is Burning")
        await screen.type("damage", target="David", amount="13 slashing")
        await screen.shows("1/14 HP")
        await screen.type("damage", 3, target="David", amount="1d4 piercing")
        await screen.shows("Downed")
        await screen.press("End turn", 4)
        await screen.be("Amy")
        await screen.shows("takes 4 fire")
        await screen.pick("Revolver → Ghoul 1", 6, 5, 5, 4)
        await screen.shows("Ghoul 1 is hit for 9")
        await screen.capture(pictures / "turn.png")
        await screen.press("End turn")
        await screen.be("David")
        await screen.shows("David's turn")
        await screen.press("Death roll", 4, 4)
        await screen.shows("John's turn")
        await expect(screen.messages.nth(-2)).to_contain_text("David takes a death mark")
        await screen.capture(pictures / "death-roll.png")
        tracker = screen.messages.filter(has_text="Details")
        await screen.capture(pictures / "tracker.png", tracker)
        shown = await tracker.inner_text()
    assert "1 of 3 marks" in shown
    assert "Ghoul 1 Wounded" in shown
    assert "Wraith" not in shown


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
async def test_a_party_investigates_between_two_fights(tmp_path, pytestconfig):
    pictures = Path("docs/images") if pytestconfig.getoption("--update-docs") else tmp_path
    async with open_demo() as screen:
        overseer = partial(screen.stage.type, "Overseer")
        await overseer("damage", target="horrors", amount="16")
        await screen.be("Amy")
        await screen.be("Overseer")
        await screen.shows("defeated")
        await screen.type("encounter end")
        await screen.press("Award 450 XP")
        await screen.shows("David gains 450 XP")
        await screen.stage.type("John", "join", name="John", max_hp=11, awareness="15")
        await overseer("check", attribute="Awareness", dt=13, ask=True)
        await screen.be("John")
        await screen.press("Roll", 6, 7)
        await screen.be("David")
        await screen.press("Roll", 2, 3)
        await screen.shows("failure")
        await screen.capture(pictures / "party.png")
        await overseer("damage", target="David", amount="14 piercing", spare=True)
        await screen.be("Overseer")
        await screen.press("Pass a round")
        await screen.be("David")
        await screen.press("Death roll", 2, 2)
        await screen.be("Overseer")
        await screen.shows("death mark")
        await screen.type("encounter start")
        await expect(screen.messages.filter(has_text="Sit out").last).to_contain_text("David: Downed ●○○")


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
async def test_a_hit_waits_for_a_reaction(tmp_path, pytestconfig):
    pictures = Path("docs/images") if pytestconfig.getoption("--update-docs") else tmp_path
    async with open_demo() as screen:
        await screen.stage.type(
            "Amy", "hunter ability", hunter="Amy", name="Dodge", effect="negate", charges="1"
        )
        await screen.be("Amy")
        await screen.be("Overseer")
        await screen.press("Allow")
        await screen.press("Begin", 6, 7, 2, 3, 10, 9, 1, 2)
        await screen.shows("Ghoul 1's turn")
        await screen.type("damage", target="party", amount="12 slashing")
        await screen.be("Amy")
        await screen.shows("about to fell Amy")
        await screen.capture(pictures / "reaction.png")
        await screen.press("Amy: Dodge")
        await screen.shows("12/12 HP")


def test_the_transcript_plays_both_example_scenes(capsys):
    assert cli.main(["demo", "--transcript"]) == 0
    printed = capsys.readouterr().out
    assert "Death roll [4, 4] = 8" in printed
    assert "Intellect check [7, 7] + 2 = 16" in printed
    assert "David is no longer Poisoned" in printed
