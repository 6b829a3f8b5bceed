"""Plays the fights of `test_frozen` into a new database: python -m tests.storage.freeze

It is run for a format until that is released, and the file is never rewritten afterwards.
"""

import io
import itertools
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from bot.service import clicks, ending, erasing, history, joining, maps, opening, play, prepared, saved
from bot.service.call import Call
from bot.storage import files, messages, migrations, servers, unanswered
from bot.storage.unanswered import Unanswered
from rules.authority import Actor
from rules.commands.maps import PlaceOnMap, SetFog, SetTerrain
from rules.input.fields import Stats
from rules.model.grid import Terrain
from rules.model.homebrew import Homebrew
from rules.statuses.table import Status
from tests.rules.table import c

FROZEN = Path(__file__).parent / "frozen"
SERVER, CHANNEL = 1456074443980800032, 1456074443980800035
OVERSEER, AMY = Actor(1456074443980800037, "Overseer"), Actor(1456074443980800038, "Amy")
DAVID, JOHN, GONE = (Actor(AMY.id + n, name) for n, name in enumerate(("David", "John", "Gone"), 1))
PARTY_CHANNEL, MAP_CHANNEL = CHANNEL + 1, CHANNEL - 1
OPEN_BUTTON = "death:143503fe00000058.1"
FIRST_STEP, NOW = 1456074443980800064, 1767225600.0


def floor(colour="sienna"):
    Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


class Stage:
    def __init__(self, db):
        self.db, self.steps, self.channel = db, itertools.count(FIRST_STEP), CHANNEL

    def do(self, actor, job, *args, faces=(), is_shown=True):
        """Each die that is not given shows 1."""
        dice = itertools.chain(faces, itertools.repeat(1))
        call = Call(self.db, SERVER, self.channel, actor, next(self.steps), NOW, lambda _: next(dice))
        call.may_attach = True
        reply = job(call, *args)
        for row in (update.row for update in call.updates if is_shown):
            if row.is_open:
                messages.note_shown(self.db, row.key, row.step + 1000, row.start, len(row.story))
            else:
                messages.delete(self.db, row.key)
        return call, reply

    def play(self, actor, command, **how):
        return self.do(actor, play.play, command, **how)

    def join(self, actor, **stats):
        self.do(actor, joining.join, joining.Arrival(Stats(name=actor.name, **stats)))


def crypt(stage):
    stage.do(OVERSEER, opening.start, "Crypt")
    stage.play(OVERSEER, c.AddHorror(Stats(name="Wraith", hp=40)))
    stage.play(OVERSEER, c.Begin())
    stage.do(OVERSEER, ending.end)
    stage.do(OVERSEER, opening.start, "Attic")
    stage.join(AMY, max_hp=12, hp=4, pace=20)
    stage.join(DAVID, max_hp=14, pace=15)
    for command in (
        c.AddHorror(Stats(name="Ghoul", hp=10, pace=10)),
        c.AddHorror(Stats(name="Lurker", hp=9, pace=5), hidden=True),
        c.Begin(),
        c.AddStatus("David", "Hexed"),
        c.AddStatus("David", "Poisoned", dt=12),
        c.Damage("David", "3"),
    ):
        stage.play(OVERSEER, command)
    stage.play(AMY, c.Treat("David", "Poisoned", "A tonic"))
    stage.play(OVERSEER, c.Damage("Amy", "4"))
    stage.steps = itertools.count(FIRST_STEP + 24)  # so that its button is that of the older files
    stage.play(AMY, c.Next())
    stage.do(AMY, clicks.click, OPEN_BUTTON, [], None, faces=(2, 3))
    stage.do(OVERSEER, history.undo)


def party(stage):
    stage.do(OVERSEER, saved.save_horror, Stats(name="Ghoul", hp=10))
    stage.do(OVERSEER, prepared.prepare, "Cellar", "Ghoul x2, Ghoul hidden")
    stage.do(OVERSEER, maps.create, "6x4", floor("grey"), "Cellar")
    stage.do(OVERSEER, maps.change, SetTerrain("C1-C2", Terrain.WALL), "Cellar")
    stage.do(OVERSEER, opening.start_party)
    stage.join(JOHN, max_hp=9, hp=5)
    stage.play(OVERSEER, c.AddStatus("John", "Poisoned", dt=12))
    stage.play(OVERSEER, c.GiveXp(30))


def marsh(stage):
    """Its last command was stored just before a kill."""
    stage.do(OVERSEER, opening.start, "Marsh")
    stage.do(DAVID, joining.join, joining.Arrival(Stats(name="Dara", max_hp=8, pace=9)))
    stage.play(OVERSEER, c.AddHorror(Stats(name="Hag", hp=20, pace=20)))
    stage.do(OVERSEER, maps.create, "8x6", floor(), None)
    for command in (
        SetTerrain("D1-D3", Terrain.WALL),
        SetFog("G1-H2"),
        PlaceOnMap("Dara", "B2"),
        PlaceOnMap("Hag", "E4", 2),
        c.Begin(),
    ):
        stage.play(OVERSEER, command)
    stage.play(DAVID, c.GoAway())
    stage.do(JOHN, joining.join, joining.Arrival(Stats(name="Jo", max_hp=9, charm="5")))  # leaves a question
    call, reply = stage.play(OVERSEER, c.Damage("Dara", "d6"), faces=[3], is_shown=False)
    command = Unanswered(call.id, SERVER, call.channel, OVERSEER.id, "expired", 1, reply.news, False)
    unanswered.add(stage.db, command)


def fill(db):
    stage = Stage(db)
    servers.note_registered_commands(db, "frozen")
    servers.save_homebrew(
        db, SERVER, Homebrew(custom_statuses=(Status(name="Hexed", text="Cursed", ht_bonus=-2),))
    )
    stage.do(GONE, erasing.begin)
    sweep = erasing.Sweep()
    while sweep.advance(db):
        pass
    for channel, scene in ((CHANNEL, crypt), (PARTY_CHANNEL, party), (MAP_CHANNEL, marsh)):
        stage.channel = channel
        scene(stage)


def freeze(target):
    with tempfile.TemporaryDirectory() as folder, closing(files.connect(Path(folder) / "new.sqlite")) as db:
        with db:
            fill(db)
        target.unlink(missing_ok=True)
        db.execute("VACUUM INTO ?", (str(target),))
    with closing(sqlite3.connect(target)) as db:
        db.executescript("PRAGMA page_size=1024; VACUUM")


if __name__ == "__main__":
    freeze(FROZEN / f"format-{migrations.NEWEST}.sqlite")
