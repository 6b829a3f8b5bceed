"""A database of each format, frozen in mid-turn, opens and plays on. These files are never rewritten.

In each, the Overseer has undone Amy's end-of-turn death roll of 2 and 3, so it is awaited again.
From format 3, John is in a party in the next channel, and the Overseer has a prepared encounter.
From format 4, that has a map, and so has a fight in a third channel. `freeze.py` makes the newest file.
"""

import itertools
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.service import clicks, ending, history, importing, live, logs, play, prepared, tables
from bot.service.call import Call
from bot.storage import backgrounds, files, migrations, unanswered
from bot.ui.custom_ids import AnswerReading
from rules.authority import Actor
from rules.input.ability_fields import AbilityText
from rules.input.scores import Reading
from rules.model.sheet import Kind
from tests.rules.table import c
from tests.storage.campaign import check_whole, look
from tests.storage.undoing import check_sizes

FROZEN = Path(__file__).parent / "frozen"
SERVER, CHANNEL = 1456074443980800032, 1456074443980800035
OVERSEER, AMY = Actor(1456074443980800037), Actor(1456074443980800038)
MAP_CHANNEL = CHANNEL - 1
JPEG = b"\xff\xd8"
OPEN_BUTTON = "death:143503fe00000058.1"


@pytest.fixture(params=range(2, migrations.NEWEST + 1))
def version(request):
    return request.param


@pytest.fixture
def call(version, tmp_path):
    path = Path(shutil.copy(FROZEN / f"format-{version}.sqlite", tmp_path))
    moments = itertools.count(2**62)
    with closing(files.connect(path)) as db:
        yield lambda actor, channel=CHANNEL: Call(
            db, SERVER, channel, actor, next(moments), 0.0, lambda sides: sides
        )


def told(call, job, *args):
    """All that the table is shown."""
    job(call, *args)
    return "\n".join(update.row.story for update in call.updates)


def test_it_opens_whole(call):
    fight = call(AMY).running().fight
    assert [(c.name, c.hp, c.hidden, [effect.name for effect in c.statuses]) for c in fight.creatures] == [
        ("Amy", 0, False, ["Prone"]),
        ("David", 11, False, ["Hexed", "Poisoned"]),
        ("Ghoul", 10, False, []),
        ("Lurker", 9, True, []),
    ]
    assert (fight.round, fight.current.name, fight.requests[0].how) == (1, "Amy", "A tonic")
    check_sizes(db := call(AMY).db)
    check_whole(db, look(db))
    assert call(AMY).homebrew().status("Hexed").ht_bonus == -2
    assert "Crypt: the end" in logs.show_log(call(AMY), None, False, 1, False).private.text


def test_its_open_prompt_is_answered_with_the_undone_faces(call):
    text = told(call(AMY), clicks.click, OPEN_BUTTON, [], None)
    assert "[2, 3]" in text
    assert "David's turn" in text


def test_it_redoes_and_undoes_to_the_start(call):
    history.redo(call(OVERSEER))
    assert call(AMY).running().fight.creatures[0].marks == 1
    for _ in range(12):
        history.undo(call(OVERSEER))
    assert call(AMY).running().fight.creatures == []


def test_its_saved_sheets_are_kept_and_new_ones_can_be_saved(call):
    importing.import_file(call(AMY), importing.Upload(Kind.HORROR, b"name,hp\nRat,2"))
    assert call(AMY).saved(Kind.HORROR).names() == ["Rat"]
    assert "the end" in told(call(OVERSEER), ending.end)
    assert [sheet.hp for sheet in call(AMY).saved(Kind.HUNTER).all()] == [0]
    assert call(OVERSEER).saved(Kind.HORROR).names() == ["Ghoul"]


@pytest.mark.parametrize("version", [3, 4])
def test_its_party_undoes_and_is_seated_in_its_prepared_encounter(call):
    (john,) = tables.find(call(OVERSEER, CHANNEL + 1)).fight.hunters
    assert (john.hp, john.xp, john.status_named("Poisoned").threshold) == (5, 30, 12)
    history.undo(call(OVERSEER, CHANNEL + 1))
    assert call(OVERSEER).saved(Kind.HUNTER, john.saved_by).get("John").xp == 0
    prepared.load(call(OVERSEER, CHANNEL + 1), "Cellar")
    fight = call(OVERSEER, CHANNEL + 1).running().fight
    assert [(c.hp, c.hidden) for c in fight.creatures] == [(5, False), (10, False), (10, False), (10, True)]


def test_the_newest_has_todays_tables_and_uses_each(tmp_path):
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    path = Path(shutil.copy(FROZEN / f"format-{migrations.NEWEST}.sqlite", tmp_path))
    with files.reading(path) as db, closing(files.connect(tmp_path / "new.sqlite")) as new:
        parts = db.execute(schema).fetchall()
        assert parts == new.execute(schema).fetchall()
        tables = [name for kind, name, _ in parts if kind == "table"]
        assert [name for name in tables if not db.execute(f"SELECT 1 FROM {name}").fetchone()] == []


def background_of(call, fight):
    return backgrounds.find(call(AMY).db, SERVER, fight.grid.background)


@pytest.mark.parametrize("version", [4])
def test_its_map_and_its_absent_player_are_there_and_undo(call):
    fight = call(AMY, MAP_CHANNEL).running().fight
    assert [(c.name, c.hp, c.square, c.size, c.is_unattended) for c in fight.creatures] == [
        ("Dara", 5, (1, 1), 1, True),
        ("Hag", 20, (4, 3), 2, False),
    ]
    assert fight.grid.letters == "fffwffFF" * 2 + "fffwffff" + "f" * 24
    assert background_of(call, fight).startswith(JPEG)
    for _ in range(10):
        history.undo(call(OVERSEER, MAP_CHANNEL))
    assert call(AMY, MAP_CHANNEL).running().fight.creatures == []
    for _ in range(10):
        history.redo(call(OVERSEER, MAP_CHANNEL))
    assert call(AMY, MAP_CHANNEL).running().fight == fight


@pytest.mark.parametrize("version", [4])
def test_its_prepared_map_is_laid_out(call):
    prepared.load(call(OVERSEER, CHANNEL + 1), "Cellar")
    fight = call(OVERSEER, CHANNEL + 1).running().fight
    assert fight.grid.letters == "ffwfff" * 2 + "f" * 12
    assert background_of(call, fight).startswith(JPEG)


@pytest.mark.parametrize("version", [4])
def test_what_a_kill_kept_back_and_its_open_question_are_there(call):
    db = call(AMY).db
    closed, opened = live.unfinished(db)
    (command,) = unanswered.every(db)
    assert (closed.row.is_open, opened.row.step, opened.row.story) == (False, command.id, command.result)
    assert live.MISSED in opened.post.text
    assert opened.post.picture
    ((user, question),) = db.execute("SELECT user, id FROM questions")
    answer = AnswerReading(question, Reading.MODIFIERS).custom_id
    assert "**Jo** joins" in told(call(Actor(user), MAP_CHANNEL), clicks.click, answer, [], None)


def davids_turn(call, status, **terms):
    """David has the status as 0.1 stored it, with no trait that binds. Gives a way to act as his player."""
    db = call(AMY).db
    row = call(AMY).newest()
    stored = json.loads(row.state)
    david = stored["fight"]["creatures"][1]
    david["effects"] = [{"status": {"name": status, "text": "As it was", "resist": "Charm", **terms}}]
    db.execute("UPDATE heads SET state = ? WHERE fight = ?", (json.dumps(stored).encode(), row.id))
    clicks.click(call(AMY), OPEN_BUTTON, [], None)
    return lambda command: play.play(call(Actor(david["player"])), command)


@pytest.mark.parametrize(
    ("status", "terms", "ability", "rule"),
    [
        ("Disarmed", {"traits": ["hinders_attacks"]}, {"damage": "1d6"}, "needs a weapon"),
        ("Mute", {}, {"damage": "1d6", "needs": "voice"}, "needs a voice"),
        ("Enraged", {}, {"text": "He hums"}, "Enraged"),
    ],
)
def test_its_stored_statuses_now_bind(call, status, terms, ability, rule):
    do = davids_turn(call, status, **terms)
    do(c.Learn("David", AbilityText(name="Trick", **ability)))
    before, refusal = call(AMY).running().fight, do(c.UseAbility("Ghoul", "Trick")).private
    assert rule in refusal.text
    assert [button.label for button in refusal.buttons] == ["Ask the Overseer"]
    assert call(AMY).running().fight == before


def test_its_stored_terrified_is_named_on_moving(call):
    assert "Terrified" in davids_turn(call, "Terrified")(c.Move(5)).news
