"""When a picture is sent, what stands in for it, and its background."""

import subprocess
import sys
import threading

import pytest
from PIL import Image

from bot.picture import drawing
from tests.commands import maps, skirmish
from tests.commands.game import GM
from tests.commands.maps import alt_text, commonest_colour, painted, picture, with_pictures
from tests.commands.state import exported, shows
from tests.commands.tables import fight_file, move

DAY = 24


@pytest.fixture
def drawn(monkeypatch):
    """The thread of each drawing."""
    threads, png = [], drawing.png
    monkeypatch.setattr(drawing, "png", lambda *a, **k: threads.append(threading.get_ident()) or png(*a, **k))
    return threads


async def test_the_newest_message_alone_has_the_changed_map(mapped):
    seen = {await picture(mapped)}
    for command, options in [
        ("move", {"to": "C3"}), ("damage", {"target": "Amy", "amount": "3"}), ("next", {}),
        ("status add", {"target": "Amy", "status": "Mute"}), ("map terrain", {"area": "H5", "kind": "wall"}),
    ]:  # fmt: skip
        await mapped.gm(command, **options)
        assert with_pictures(mapped) == mapped.table()[-1:]
        assert await picture(mapped) not in seen
        seen.add(await picture(mapped))


async def test_an_unchanged_map_is_not_drawn_again_and_stays(mapped, drawn):
    before = await picture(mapped)
    assert (await mapped.run("David", "away")).posted
    await mapped.restart()
    assert (await mapped.gm("encounter rules", reminder_hours=5)).posted
    assert (drawn, await picture(mapped)) == ([], before)
    await mapped.run("Amy", "move", to="C3")
    assert (len(drawn), with_pictures(mapped)[-1]) == (1, mapped.table()[-1])


async def test_it_survives_an_edit_and_is_replaced_in_place(mapped, drawn):
    before, message = await picture(mapped), mapped.table()[-1]
    await mapped.click("Amy", "More…")
    said = await mapped.submit("Amy", await mapped.click("Amy", "Check"), attribute=["Charm"])
    assert "Charm check" in said.public and not said.posted
    assert (drawn, await picture(mapped)) == ([], before)
    await mapped.pick("Amy", "Revolver → Ghoul 1")
    assert [(m.id, len(m.attachments)) for m in with_pictures(mapped)] == [(message.id, 1)]
    assert await picture(mapped) != before


async def test_it_is_drawn_off_the_event_loop_and_the_databases_thread(mapped, drawn):
    await mapped.run("Amy", "move", to="C3")
    (thread,) = drawn
    assert thread not in (
        threading.get_ident(),
        await mapped.bot.database.run(lambda _: threading.get_ident()),
    )


async def test_the_alt_text_has_each_position_and_names_as_they_are(mapped):
    await mapped.run("John", "join", name="明美", max_hp=9, pace=1)
    await maps.place(mapped, {"明美": "C9"})
    await mapped.gm("edit", target="David", hp=0)
    assert alt_text(mapped) == (
        "A map of A1-L10. It is Amy's turn. "
        "Positions: Amy B2; David B8 (downed); Ghoul 1 F2; Ghoul 2 L9; 明美 C9."
    )


async def test_a_crowd_leaves_the_party_in_the_alt_text(mapped):
    await mapped.gm("horror add", name="Pale Thing From Under The Stairs", hp=3, count=60, pace=99)
    assert len(alt_text(mapped)) <= 1024
    assert shows(alt_text(mapped), "Amy B2", "David B8") and alt_text(mapped).endswith(" more.")
    assert (await mapped.run("Amy", "map show")).private.endswith(" more.")


async def test_without_attach_files_positions_are_in_words(game, drawn):
    maps.forbid_files(game)
    await maps.begin(game)
    await game.run("Amy", "move", to="C3")
    words = "Map: Amy C3; David B8; Ghoul 1 F2; Ghoul 2 L9."
    assert words in skirmish.newest(game)
    assert (await game.run("Amy", "map show")).private == words
    await skirmish.open_the_panel(game)
    assert "would catch Amy" in (await game.click(GM, "Wail → Amy")).private
    assert not drawn


WITHOUT_A_MAP = """
import asyncio, sys
from pathlib import Path
from bot.demo.stage import Stage, running

async def play():
    async with running(Path(sys.argv[1]), lambda sides: 1) as (env, bot):
        stage = Stage(env, bot)
        await stage.type("Overseer", "encounter start")
        await stage.type("Amy", "join", name="Amy", max_hp=9)
        await stage.type("Overseer", "encounter begin")
        for command, options in (("move", {"feet": 5}), ("map create", {"size": "9x9"})):
            await stage.type("Overseer", command, **options)
            print("PIL" in sys.modules, "anyascii" in sys.modules)

asyncio.run(play())
"""


def test_pillow_is_imported_only_for_the_first_map(tmp_path):
    command = [sys.executable, "-c", WITHOUT_A_MAP, tmp_path / "test.db"]
    assert subprocess.check_output(command, text=True).splitlines() == ["False False", "True True"]


async def backgrounds(game):
    return await game.bot.database.run(
        lambda db: db.execute("SELECT count(*) FROM backgrounds").fetchone()[0]
    )


async def is_blue(game):
    red, green, blue = commonest_colour(await picture(game))
    return blue > 100 > red + green


async def test_a_background_is_kept_after_its_link_has_gone(game, monkeypatch):
    said = await maps.lay_out(game, image=painted("blue"))
    assert said.result.response.ephemeral, "or Discord would show everyone the upload"
    assert "12 by 10" in said.public
    monkeypatch.setattr("discord.Attachment.read", None)
    await game.restart()
    await game.click(GM, "Begin")
    monkeypatch.undo()
    assert await is_blue(game)


async def test_a_background_is_stored_once_and_dropped_once_nothing_can_use_it(game):
    await maps.begin(game, image=painted("blue"))
    await game.gm("encounter prepare", name="Vault", horrors="Ghoul")
    await game.gm("map create", size="12x10", image=painted("blue"), prepared="Vault")
    await game.gm("map remove")
    await game.gm("map create", size="12x10", image=painted("red"))
    assert await backgrounds(game) == 2
    await game.gm("map remove")
    await game.wait(7)
    await game.gm("undo")
    assert commonest_colour(await (await game.gm("map show")).file())[0] > 100
    await game.gm("encounter end")
    await game.gm("encounter start")
    await game.gm("encounter end")
    await game.wait(9 * DAY)
    await game.gm("roll", dice="d6")
    await game.wait(7)
    assert await backgrounds(game) == 1
    await game.gm("map remove", prepared="Vault")
    await game.wait(7)
    assert await backgrounds(game) == 0


async def test_a_prepared_or_imported_fight_has_its_background(game):
    await game.gm("horror save", name="Ghoul", hp=9)
    await game.gm("encounter prepare", name="Vault", horrors="Ghoul")
    await game.gm("map create", size="12x10", image=painted("blue"), prepared="Vault")
    await game.gm("encounter load", name="Vault")
    assert await is_blue(game)
    file = await fight_file(game)
    move(game)
    await game.gm("encounter import", file=file)
    assert await is_blue(game)
    await game.bot.database.run(lambda db: db.execute("DELETE FROM backgrounds").rowcount)
    await game.restart()
    await game.gm("map place", target="Ghoul", at="A1")
    assert not await is_blue(game)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: painted("red")[1] + bytes(10 * 2**20), "10 MiB"),
        (lambda: maps.file(Image.new("1", (5001, 5000)))[1], "25 megapixels"),
        (lambda: b"%PDF-1.7", "no picture"),
        (lambda: maps.file(Image.radial_gradient("L"))[1][:900], "damaged"),
    ],
)
async def test_a_bad_background_is_refused_with_the_cause(ghouls, upload, cause):
    await ghouls.refused(GM, "map create", cause, size="12x10", image=("crypt.png", upload()))
    assert not (await exported(ghouls)).grid


async def test_nothing_is_decoded_or_kept_for_a_map_that_is_refused(mapped):
    junk = ("crypt.png", b"junk")
    await mapped.refused("Amy", "map create", "Overseer", size="9x9", image=junk)
    await mapped.refused("Amy", "map create", "prepared", size="9x9", image=junk, prepared="Vault")
    await mapped.refused(GM, "map create", "already", size="9x9", image=painted("red"))
