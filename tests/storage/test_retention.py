"""A server's storage limit, and what goes first."""

import pytest

from bot.service import history, logs, opening, play, saved
from bot.service.call import Call
from bot.storage import codec, retention
from rules.input.fields import Stats
from rules.refusal import Refusal
from tests.rules.table import GM, c
from tests.storage.channel import Channel, new_channel


@pytest.fixture
def channel(tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "CHECK_EVERY", 1)
    monkeypatch.setattr(retention, "BATCH_ROWS", 2)
    with new_channel(tmp_path / "test.db") as channel:
        channel.call(GM, play.play, c.AddHorror(Stats(name="Rat", hp=999), 5))
        yield channel


def hit(channel, times):
    for _ in range(times):
        channel.call(GM, play.play, c.Damage("Rat 1", "1"))


def count(channel, table):
    return channel.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def limit_to_what_is_used(channel, monkeypatch):
    monkeypatch.setattr(retention, "SERVER_LIMIT", retention.used_by(channel.db, 1))


def measured(channel):
    steps = "SELECT total(length(CAST(public_text || full_text AS BLOB)) + 200) FROM steps"
    states = (f"SELECT total(length(state)) FROM {table}" for table in ("snapshots", "heads"))
    return sum(channel.db.execute(query).fetchone()[0] for query in (steps, *states))


def test_the_oldest_undo_steps_go_first_and_the_log_stays(channel, monkeypatch):
    hit(channel, 35)
    limit_to_what_is_used(channel, monkeypatch)
    hit(channel, 5)
    assert measured(channel) == retention.used_by(channel.db, 1) <= retention.SERVER_LIMIT
    assert count(channel, "steps") == 42
    kept = count(channel, "snapshots")
    assert 10 < kept < 32
    monkeypatch.undo()
    for _ in range(kept - 1):
        channel.call(GM, history.undo)
    assert channel.fight.creatures[0].hp == 999 - 40 + kept - 1


def test_an_older_fight_gives_up_its_undo_before_a_newer(channel, monkeypatch):
    hit(channel, 60)
    other = Channel(channel.db, 2, channel.moments)
    other.call(GM, opening.start, "Attic")
    other.call(GM, play.play, c.AddHorror(Stats(name="Rat", hp=999), 5))
    limit_to_what_is_used(channel, monkeypatch)
    hit(other, 5)
    assert count(channel, "snapshots") < count(channel, "steps")
    monkeypatch.undo()
    for _ in range(6):
        other.call(GM, history.undo)
    assert other.fight.creatures == []


def test_with_no_undo_left_the_longest_log_loses_its_start_and_play_goes_on(channel, monkeypatch):
    hit(channel, 5)
    limit_to_what_is_used(channel, monkeypatch)
    hit(channel, 60)
    assert measured(channel) == retention.used_by(channel.db, 1) <= retention.SERVER_LIMIT
    assert (channel.fight.creatures[0].hp, count(channel, "steps") < 60) == (934, True)
    with pytest.raises(Refusal, match="nothing earlier"):
        for _ in range(2):  # a batch of the log may have made room for one step's delta
            channel.call(GM, history.undo)


def test_saved_sheets_never_go_so_one_too_many_is_refused(channel, monkeypatch):
    channel.call(GM, saved.save_horror, Stats(name="Imp", hp=1))
    monkeypatch.setattr(retention, "SERVER_LIMIT", 1)
    with pytest.raises(Refusal, match="has used its"):
        channel.call(GM, saved.save_horror, Stats(name="Hag", hp=1))
    assert count(channel, "sheets") == 1


def test_a_purge_takes_one_server_whole_in_small_batches(channel):
    hit(channel, 5)
    channel.call(GM, saved.save_horror, Stats(name="Imp", hp=1))
    channel.db.execute("UPDATE servers SET left_at = 5")
    channel.db.execute("INSERT INTO servers (id) VALUES (2)")
    assert not retention.purge(channel.db, 4)
    batches = sum(1 for _ in iter(lambda: retention.purge(channel.db, 5), False))
    assert batches > 5
    assert count(channel, "servers") == 1
    assert not any(count(channel, table) for table in ("fights", "steps", "snapshots", "heads", "sheets"))


def test_a_large_fight_is_stored_compressed_and_the_cache_stays_within_its_bytes(channel, monkeypatch):
    monkeypatch.setattr(codec, "CACHE_SIZE", 2**18)
    channel.call(GM, play.play, c.AddHorror(Stats(name="Mite", hp=9), 190))
    channel.call(GM, play.play, c.AddStatus(",".join(f"Mite {n}" for n in range(1, 191)), "Mute", dt=9))
    channel.call(GM, play.play, c.AddStatus(",".join(f"Mite {n}" for n in range(1, 191)), "Slowed", dt=9))
    hit(channel, 10)
    state = channel.call(GM, Call.newest).state
    assert len(state) < 10_000
    assert sum(size for _, size in codec._cache.entries.values()) <= 2**18
    before = channel.fight
    monkeypatch.setattr(codec, "_cache", codec._Cache())
    assert codec.decode(state) == before


def test_a_log_too_large_to_send_is_refused_before_it_is_all_read(channel, monkeypatch):
    hit(channel, 50)
    monkeypatch.setattr(logs, "FILE_LIMIT", 500)
    read = []
    channel.db.row_factory = lambda _, row: read.append(row) or row
    with pytest.raises(Refusal, match="too large"):
        channel.call(GM, logs.show_log, None, False, None, True)
    assert len(read) < 20
