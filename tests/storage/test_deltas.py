"""A delta turns either of its states into the other, and nothing else into anything."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.service import play
from bot.service.call import Call
from bot.storage import codec, deltas, snapshots
from rules.input.fields import Stats
from tests.rules.strategies import scripts
from tests.rules.table import GM, c
from tests.storage.test_properties import scratch, seeded, taken

# Made of pieces, so that two texts have much in common and are cut where states are.
pieces = st.sampled_from(
    [b'"id":', b'"grid":', b'"id', b"\0", b"\0\0", b"a", b"ab", b"\xff", bytes(range(256))]
)
texts = st.binary() | st.lists(pieces, max_size=12).map(b"".join)
many = settings(seeded, max_examples=400)


def check_both_ways(old, new):
    delta = deltas.between(old, new)
    assert deltas.is_delta(delta)
    assert (deltas.forward(old, delta), deltas.backward(new, delta)) == (new, old)
    return delta


@many
@given(texts, texts)
@example(b"", b"\0")
@example(b"\0a", b"a")
@example(b"aa", b"aaa")
def test_any_two_texts(old, new):
    check_both_ways(old, new)


@many
@given(st.lists(st.tuples(texts, texts, st.booleans(), st.sampled_from([b'"id":', b'"grid":'])), max_size=6))
def test_texts_that_differ_in_several_places(parts):
    old = b"".join(was + cut for was, _, _, cut in parts)
    check_both_ways(old, b"".join((now if differs else was) + cut for was, now, differs, cut in parts))


def state_of(channel):
    return codec.unpacked(channel.call(GM, Call.newest).state)


@settings(seeded, max_examples=10)
@given(scripts())
def test_the_states_of_real_play(script):
    with scratch() as channel:
        states = [state_of(channel)]
        states += (state_of(channel) for _ in taken(channel, script))
    assert not any(map(deltas.is_delta, states))
    for old, new in pairwise(states):
        check_both_ways(old, new)


def step_among(creatures, command):
    with scratch() as channel:
        channel.call(GM, play.play, c.AddHorror(Stats(name="Rat", hp=99), creatures))
        old = state_of(channel)
        channel.call(GM, play.play, command)
        return old, state_of(channel)


def test_a_steps_size_does_not_grow_with_its_fight():
    few, more = (len(check_both_ways(*step_among(n, c.Damage("Rat 1,Rat 7", "1")))) for n in (8, 190))
    assert more < 1.2 * few < 1000


@pytest.mark.parametrize(
    ("command", "kind"), [(c.Damage("Rat 1", "1"), b"d"), (c.AddHorror(Stats(name="Imp", hp=9), 9), b"z")]
)
def test_damage_to_a_delta_is_unreadable_and_never_a_wrong_state(command, kind):
    old, new = step_among(3, command)
    delta = deltas.between(old, new)
    assert delta[:1] == kind
    damaged = [delta[:length] for length in range(len(delta))] + [delta + b"\0"]
    for at, byte in enumerate(delta):
        damaged += (delta[:at] + bytes([byte ^ 1 << bit]) + delta[at + 1 :] for bit in range(8))
    for bad in damaged:
        with suppress(codec.Unreadable):
            assert deltas.forward(old, bad) == new
        with suppress(codec.Unreadable):
            assert deltas.backward(new, bad) == old


@many
@given(texts, texts, texts)
def test_a_delta_fits_no_other_text(old, new, other):
    delta = deltas.between(old, new)
    for apply, own in ((deltas.forward, old), (deltas.backward, new)):
        if other != own and old != new:
            with pytest.raises(codec.Unreadable):
                apply(other, delta)


@pytest.mark.parametrize("damage", ["7", "'d'", "x''", "x'64'", "x'7a00'", "x'ff00'"])
def test_a_damaged_snapshot_is_unreadable_both_ways(damage):
    with scratch() as channel:
        for name in ("Rat", "Imp"):
            channel.call(GM, play.play, c.AddHorror(Stats(name=name, hp=9)))
        row = channel.call(GM, Call.newest)
        parent = snapshots.find(channel.db, snapshots.find(channel.db, row.head).parent)
        channel.db.execute(f"UPDATE snapshots SET state = {damage} WHERE step = ?", (row.head,))
        with pytest.raises(codec.Unreadable):
            snapshots.before(row.state, snapshots.find(channel.db, row.head), parent)
        with pytest.raises(codec.Unreadable):
            codec.decode(snapshots.after(row.state, snapshots.find(channel.db, row.head)))
