"""Undo and redo over the whole snapshots of an older format and the deltas that have followed them."""

import itertools
import shutil
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.service import erasing, history, hunters, play
from bot.service.call import Call
from bot.storage import codec, deltas, files, retention
from rules.input.fields import Stats
from rules.refusal import Refusal
from tests.rules.table import c
from tests.storage.campaign import check_whole, look
from tests.storage.test_frozen import AMY, CHANNEL, FROZEN, OVERSEER, SERVER
from tests.storage.test_properties import seeded
from tests.storage.undoing import check_sizes, reachable


class Game:
    def __init__(self, db):
        self.db, self.moments = db, itertools.count(2**62, 2**22)
        db.execute("PRAGMA synchronous=OFF")
        check_sizes(db)

    def do(self, job, *args, by=OVERSEER):
        with self.db:
            result = job(Call(self.db, SERVER, CHANNEL, by, next(self.moments), 1.8e9, lambda s: s), *args)
        check_sizes(self.db)
        return result

    def play(self, *commands):
        for command in commands:
            self.do(play.play, command)

    @property
    def row(self):
        return self.do(Call.newest)

    @property
    def fight(self):
        return self.row.fight()

    def all_the_way(self, move):
        """The states passed, from the present one on."""
        states = [self.fight]
        while True:
            try:
                self.do(move)
            except Refusal as refusal:
                assert "There is nothing" in str(refusal)
                return states
            states.append(self.fight)

    def there_and_back(self):
        """Gives the states that undo and redo come to, oldest first."""
        self.all_the_way(history.redo)
        undone = self.all_the_way(history.undo)
        assert self.all_the_way(history.redo) == undone[::-1]
        return undone[::-1]

    def kinds(self):
        query = "SELECT state FROM snapshots JOIN steps ON step = id WHERE fight = ?"
        return [deltas.is_delta(state) for (state,) in self.db.execute(query, (self.row.id,))]


@pytest.fixture(params=[2, 3])
def game(request, tmp_path):
    shutil.copy(FROZEN / f"format-{request.param}.sqlite", path := tmp_path / "old.sqlite")
    with closing(files.connect(path)) as db:
        yield Game(db)


def hits(count):
    return [c.Damage("David", "1"), c.Heal("David", "1")] * (count // 2)


@settings(seeded, max_examples=8)
@given(moves=st.lists(st.sampled_from([0, 0, 1, 1, 2, 3, 4]), min_size=10, max_size=25))
def test_any_walk_comes_to_the_states_that_were_there(game, moves):
    """Each example goes on from the last."""
    line = reachable(game.db, game.row.id)
    game.all_the_way(history.redo)
    at = len(line) - 1
    for move in moves:
        if move < 3:
            step, job = (1, history.redo) if move == 2 else (-1, history.undo)
            if not 0 <= at + step < len(line):
                with pytest.raises(Refusal, match="There is nothing"):
                    game.do(job)
                continue
            game.do(job)
            at += step
        else:
            game.play(c.AddHorror(Stats(name="Imp", hp=move)))
            at += 1
            line[at:] = [game.fight]
        assert game.fight == line[at]


def test_it_undoes_from_the_deltas_into_the_old_snapshots_and_back(game):
    states = reachable(game.db, game.row.id)[:-1]  # one had been undone
    assert len(states) > 10
    for command in hits(4):
        game.play(command)
        states.append(game.fight)
    assert game.kinds().count(True) == 4
    assert game.there_and_back() == states


@pytest.mark.parametrize("steps_before", [0, 2], ids=["an old snapshot", "a delta"])
def test_a_hunter_comes_back_as_a_stand_in_and_the_steps_around_are_unharmed(game, steps_before):
    game.play(*hits(steps_before), c.Dismiss("Amy"), c.AddHorror(Stats(name="Imp", hp=3)))
    states = reachable(game.db, game.row.id)
    game.do(hunters.edit_hunter, Stats(max_hp=50), "Amy", by=AMY)
    game.do(history.undo)
    assert "back as a stand-in" in game.do(history.undo).news
    (amy,) = (hunter for hunter in game.fight.hunters if hunter.name == "Amy")
    assert amy.saved_by is None
    states[-3] = game.fight
    assert reachable(game.db, game.row.id) == states
    walked = game.there_and_back()
    assert (len(walked), walked[-3:]) == (len(states), states[-3:])
    check_whole(game.db, world := look(game.db))
    assert world.records[AMY.id, "Amy"].max_hp == 50


@pytest.mark.parametrize("undone", [0, 2, 7])
def test_pruning_leaves_the_present_and_later_steps_undo_to_it(game, undone):
    game.play(*hits(4))
    for _ in range(undone):
        game.do(history.undo)
    present, fight = game.fight, game.row.id
    for _ in range(2):
        while game.do(lambda call: retention.prune(call.db, fight)):
            pass
        assert (game.there_and_back(), len(game.kinds())) == ([present], 1)
        game.play(c.AddHorror(Stats(name="Imp", hp=3)))
        assert game.there_and_back() == [present, present := game.fight]


@pytest.mark.parametrize("undone", [0, 7])
def test_at_the_servers_limit_the_oldest_go_and_the_rest_still_undo(game, monkeypatch, undone):
    monkeypatch.setattr(retention, "BATCH_ROWS", 3)
    game.play(*hits(6))
    for _ in range(undone):
        game.do(history.undo)
    present, states = game.fight, reachable(game.db, game.row.id)
    while len(game.kinds()) > 1:
        with monkeypatch.context() as limit:
            limit.setattr(retention, "SERVER_LIMIT", retention.used_by(game.db, SERVER) - 1)
            assert game.do(lambda call: retention.make_room(call.db, SERVER))
        left = reachable(game.db, game.row.id)
        start = states.index(present) - left.index(present)
        assert left == states[start : start + len(left)]
    monkeypatch.setattr(retention, "SERVER_LIMIT", 1)
    monkeypatch.setattr(retention, "CHECK_EVERY", 1)
    game.play(*[c.AddHorror(Stats(name="Imp", hp=3))] * 3)
    assert game.there_and_back() == [game.fight]


def test_a_fight_that_grows_large_enough_to_be_compressed(game):
    mites = ",".join(f"Mite {number}" for number in range(1, 191))
    states, large = [game.fight], []
    for command in (
        c.AddHorror(Stats(name="Mite", hp=9, pace=1), 190),
        *(c.AddStatus(mites, status, dt=9) for status in ("Mute", "Slowed")),
        c.Damage("Mite 90", "1"),
        c.Remove(mites),
    ):
        game.play(command)
        states.append(game.fight)
        large.append(codec.unpacked(game.row.state) != game.row.state)
    assert large[-3:] == [True, True, False]
    assert game.there_and_back()[-len(states) :] == states


@pytest.mark.parametrize("undone", [0, 2, 6])
def test_an_erasure_ends_undo_and_later_steps_have_it_again(game, undone):
    game.play(*hits(4))
    for _ in range(undone):
        game.do(history.undo)
    game.do(erasing.begin, "Amy", by=AMY)
    sweep = erasing.Sweep()
    while game.do(lambda call: sweep.advance(call.db)):
        pass
    (present,) = game.there_and_back()
    assert (game.kinds(), present.creatures[0].name) == ([True], "Forgotten 1")
    game.play(c.AddHorror(Stats(name="Imp", hp=3)))
    assert game.there_and_back() == [present, game.fight]
