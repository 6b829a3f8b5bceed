"""Slow work in one channel holds up no other, and no reply floods its own."""

import threading

from bot.formats import spreadsheet
from bot.storage import codec
from bot.ui.posts import MOST_MESSAGES
from rules import engine
from rules.text import LONGEST_CACHED, cached_if_short
from tests.commands.game import GM


def threads_of(monkeypatch, module, name):
    """The threads on which a function is called from now on."""
    seen, real = set(), getattr(module, name)
    monkeypatch.setattr(
        module, name, lambda *args, **options: seen.add(threading.get_ident()) or real(*args, **options)
    )
    return seen


async def busy_threads(game):
    return {threading.get_ident(), await game.bot.database.run(lambda db: threading.get_ident())}


async def test_a_file_is_read_off_the_event_loop_and_the_database_thread(game, monkeypatch):
    threads = threads_of(monkeypatch, spreadsheet, "read")
    await game.gm("horror import", file=("b.csv", b"name,hp\nRat,3"))
    assert threads
    assert not threads & await busy_threads(game)


async def test_a_large_fight_is_played_aside_and_rolls_its_dice_once(fight, monkeypatch):
    monkeypatch.setattr(codec, "LARGE", 10)
    threads = threads_of(monkeypatch, engine, "apply")
    await fight.gm("damage", 4, target="Amy", amount="1d6")
    await fight.gm("undo")
    await fight.gm("redo")
    assert (await fight.creature("Amy"))["hp"] == 8
    assert "the end" in (await fight.gm("encounter end")).public
    assert not threads & await busy_threads(fight)


async def test_a_huge_result_takes_a_few_messages_and_ends_with_what_is_next(fight):
    stem = "Pale Thing From Under The Old Stairs"
    await fight.gm("horror add", name=stem, hp=30, count=190, pace=1)
    names = ",".join(f"{stem} {number}" for number in range(1, 151))
    said = await fight.gm("damage", target=names, amount="99", status="Mute")
    assert len(said.messages) == MOST_MESSAGES
    assert ("left out" in said.public, "End turn" in said.buttons) == (True, True)
    assert (await (await fight.gm("log", download=True)).file()).decode().count("defeated") == 150


async def test_a_long_list_of_statuses_is_one_message(fight):
    await fight.gm("horror add", name="Rat", hp=30, count=100, pace=1)
    names = ",".join(f"Rat {number}" for number in range(1, 101))
    await fight.gm("status add", target=names, status="Mute")
    assert len((await fight.run(GM, "status list", target=names)).messages) == 1


def test_long_text_is_never_cached():
    calls = []
    convert = cached_if_short(lambda text: calls.append(text) or text)
    for text in ("x" * LONGEST_CACHED, "x" * (LONGEST_CACHED + 1)) * 2:
        convert(text)
    assert list(map(len, calls)) == [LONGEST_CACHED, LONGEST_CACHED + 1, LONGEST_CACHED + 1]
