"""The demo, in a browser at phone width and as a transcript."""

import asyncio
import os
import re
from functools import partial
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot import cli
from bot.demo import browser
from tests.demo.screen import CHROMIUM, open_demo

in_a_browser = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


@pytest.fixture
def pictures(tmp_path, pytestconfig):
    return Path("docs/images") if pytestconfig.getoption("--update-docs") else tmp_path


async def let_the_ghouls_idle(screen, *ghouls):
    await screen.be("Overseer")
    for ghoul in ghouls:
        await screen.shows_the_map(f"{ghoul}'s turn")
        await screen.press("End turn")


@in_a_browser
async def test_a_fight_is_won_and_a_friend_rescued_on_buttons_alone(pictures):
    async with open_demo() as screen:
        await screen.shows("below the fold")
        for opening in (await screen.shows_the_map("Ghoul 1 G3; Ghoul 2 H7."), screen.messages.last):
            await expect(opening).to_be_in_viewport(ratio=0.9)
        await screen.be("John")
        await screen.press("Join")
        await screen.submit({"Maximum HP": "11", "Each score": "Str +1, Dex 8"})
        await screen.shows_the_map("John")
        await screen.be("Overseer")
        await screen.press("Begin", 6, 7, 2, 3, 10, 9, 1, 1)
        await screen.shows("Ghoul 1's turn")
        await screen.press("Attack")
        await screen.press("Claw → David", 6, 6, 6)
        await screen.shows("Whom does Ghoul 2 attack?")
        await screen.press("Claw → David", 6, 6, 5)

        await screen.be("Amy")
        await screen.shows_the_map("David B4 (downed)")
        await screen.press("Move")
        await screen.press("Away from Ghoul 2")
        await screen.shows("Amy moves 30 ft")
        await screen.pick("Revolver → Ghoul 1", 6, 5, 5, 4)
        await screen.shows("Ghoul 1 is hit for 9")
        await screen.capture(pictures / "turn.png")
        await screen.press("End turn")

        await screen.be("David")
        await screen.shows("David's turn")
        await screen.press("Death roll", 4, 4)
        await screen.shows("John's turn")
        await expect(screen.messages.nth(-2)).to_contain_text("David takes a death mark")
        await screen.capture(pictures / "death-roll.png", screen.messages.nth(-2))
        tracker = screen.messages.filter(has_text="Details")
        await screen.capture(pictures / "tracker.png", tracker)
        shown = await tracker.inner_text()
        assert "1 of 3 marks" in shown and "Ghoul 1 Wounded" in shown and "Wraith" not in shown

        await screen.be("John")
        await screen.shows_the_map("John's turn")
        await screen.capture(pictures / "map.png", screen.messages.last)
        await screen.press("Stabilize David", 6, 6)
        await screen.shows("John fails to stabilize David")
        await screen.press("End turn")
        await let_the_ghouls_idle(screen, "Ghoul 1", "Ghoul 2")

        await screen.be("Amy")
        await screen.press("Stabilize David", 9, 9)
        await screen.shows("Amy first moves")
        await screen.shows("David 1/14")
        await screen.press("End turn")
        await screen.be("David")
        await screen.press("Stand")
        await screen.shows("stands")
        await screen.pick("Hatchet → Ghoul 2", 6, 5, 8, 8)
        await screen.shows("Ghoul 2 is defeated")
        await screen.press("End turn")
        await screen.be("John")
        await screen.press("End turn")
        await let_the_ghouls_idle(screen, "Ghoul 1")
        await screen.be("Amy")
        await screen.pick("Revolver → Ghoul 1", 6, 5, 5, 4)
        await screen.shows_the_map("Ghoul 1 C3 (defeated); Ghoul 2 C5 (defeated)")


@in_a_browser
async def test_a_party_investigates_between_two_fights(pictures):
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


@in_a_browser
async def test_a_hit_waits_for_a_reaction(pictures):
    async with open_demo() as screen:
        await screen.stage.type(
            "Amy", "hunter ability", hunter="Amy", name="Dodge", effect="negate", charges="1"
        )
        await screen.be("Amy")
        await screen.be("Overseer")
        await screen.press("Allow")
        await screen.press("Begin", 6, 7, 2, 3, 10, 9)
        await screen.shows("Ghoul 1's turn")
        await screen.type("damage", target="party", amount="12 slashing")
        await screen.be("Amy")
        await screen.shows("about to fell Amy")
        await screen.capture(pictures / "reaction.png", screen.messages.last)
        await screen.press("Amy: Dodge")
        await screen.shows("12/12 HP")


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
async def test_the_second_channel_has_a_party_and_a_prepared_boss():
    async with open_demo(in_the_cellar=True) as screen:
        await screen.be("Amy")
        await screen.press("Roll", 6, 7)
        await expect(screen.messages.filter(has_text="Awareness check")).to_contain_text("success")
        await screen.stage.type("Overseer", "encounter load", name="The Drowned Hag")
        await screen.be("Overseer")
        await screen.shows_the_map("Drowned Hag I4-J5")


async def test_enter_moves_the_page_to_the_other_channel(monkeypatch, capsys):
    keys, typist = os.pipe()
    opened, loop, enough = [], asyncio.get_running_loop(), asyncio.Event()

    def open_page(url):
        opened.append(url)
        loop.call_soon_threadsafe(enough.set) if opened[1:] else os.write(typist, b"\n")

    monkeypatch.setattr("sys.stdin", os.fdopen(keys))
    monkeypatch.setattr("webbrowser.open", open_page)
    serving = asyncio.create_task(browser.serve(None))
    await enough.wait()
    serving.cancel()
    await asyncio.wait([serving])
    os.close(typist)
    assert re.findall(r"demo's #(\w+)", capsys.readouterr().out) == ["crypt", "cellar"]


def test_the_transcript_plays_both_example_scenes(capsys):
    assert cli.main(["demo", "--transcript"]) == 0
    printed = capsys.readouterr().out
    assert "Death roll [4, 4] = 8" in printed
    assert "Intellect check [7, 7] + 2 = 16" in printed
    assert "David is no longer Poisoned" in printed
