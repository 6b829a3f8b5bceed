"""A prepared encounter, as people type it and as it arrives."""

import pytest

from rules import engine, limits
from rules.input.fields import Stats
from rules.input.lineups import Entry, read_lineup
from rules.model.homebrew import Homebrew
from rules.refusal import Refusal
from tests.rules.table import AMY, GM, c, duel, party

BESTIARY = ["Ghoul", "Ghoul King", "Wraith", "Unit X9", "7 Sins", "Lynx", "Bête"]


@pytest.mark.parametrize(
    "typed",
    ["Ghoul x3", "ghoul X3", "Ghoul x 3", "Ghoulx3", "Ghoul ×3", "Ghoul*3", "Ghoul (x3)", "Ghouls x3",
     "3 Ghoul", "3 ghouls", "3x Ghoul", "3 x Ghoul", "  Ghoul \u00a0 x3 ,"],
)  # fmt: skip
def test_a_count(typed):
    assert read_lineup(typed, BESTIARY) == [Entry("Ghoul", 3)]


@pytest.mark.parametrize(
    "typed",
    ["Ghoul x2 hidden", "Ghoul hidden x2", "hidden Ghoul x2", "Ghoul x2 (Hidden)", "2 hidden ghouls",
     "2x Ghoul [hidden]"],
)  # fmt: skip
def test_hidden_on_either_side_of_a_count(typed):
    assert read_lineup(typed, BESTIARY) == [Entry("Ghoul", 2, True)]


@pytest.mark.parametrize(
    "typed",
    ["Ghoul x2 hidden together", "Ghoul x2 together hidden", "Ghoul together x2 (hidden)",
     "2 hidden ghouls [Together]"],
)  # fmt: skip
def test_together_in_any_order_and_for_one_entry_only(typed):
    assert read_lineup(f"{typed}, Lynx x2", BESTIARY) == [Entry("Ghoul", 2, True, True), Entry("Lynx", 2)]


def test_together_may_be_part_of_a_name():
    read = read_lineup("sewn together, sewn together together", ["Sewn Together", "Sewn"])
    assert read == [Entry("Sewn Together"), Entry("Sewn Together", together=True)]


@pytest.mark.parametrize("name", BESTIARY)
@pytest.mark.parametrize(("count", "hidden"), [(1, False), (2, False), (1, True), (2, True)])
@pytest.mark.parametrize("together", [False, True])
def test_any_name_reads_back_as_it_is_written(name, count, hidden, together):
    entry = Entry(name, count, hidden, together)
    assert read_lineup(str(entry), BESTIARY) == [entry]


@pytest.mark.parametrize("between", [", ", ",", "; ", "\n", ",,"])
def test_a_list_keeps_its_order_and_its_repeats(between):
    read = read_lineup(between.join(["wra", "bete", "wra"]), BESTIARY)
    assert read == [Entry("Wraith"), Entry("Bête"), Entry("Wraith")]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("", "List"),
        (" , ", "List"),
        ("Ghoul, Dragon", "Dragon"),
        ("Gho", "Ghoul King"),
        ("Ghoul x0", "count"),
        ("Ghoul x201", "count"),
        ("Ghoul x200, Wraith", "limit"),
        ("Ghoul x3 Wraith", "Horror"),
        ("x3", "Horror"),
    ],
)
def test_what_cannot_be_read_is_refused(typed, saying):
    with pytest.raises(Refusal, match=saying):
        read_lineup(typed, BESTIARY)


def test_hidden_may_be_part_of_a_name():
    assert read_lineup("hidden one", ["Hidden One"]) == [Entry("Hidden One")]


def test_an_empty_bestiary_is_pointed_out():
    with pytest.raises(Refusal, match="/horror save"):
        read_lineup("Ghoul", [])


def test_the_hidden_have_a_limit_of_their_own():
    most = limits.CREATURES
    assert [entry.count for entry in read_lineup(f"Ghoul x{most}, Lynx x{most} hidden", BESTIARY)] == [
        most
    ] * 2


def wave(*hidden):
    return c.AddWave(tuple(c.AddHorror(Stats(name="Ghoul", hp=9, pace=1), 2, one) for one in hidden))


def test_a_wave_looks_the_same_with_or_without_its_hidden():
    def seen(table):
        return [(type(told), told.who.name) for told in table.outcome.public_events]

    assert seen(duel().do(wave(True, False))) == seen(duel().do(wave(False)))
    duel().refuses(wave(False), "Overseer", by=AMY)


def test_a_line_up_starts_a_fight_with_the_party_seated():
    outcome = engine.start(GM, "Crypt", Homebrew(), 99, party().fight, wave(False))
    assert [creature.name for creature in outcome.fight.creatures] == ["Amy", "David", "Ghoul 1", "Ghoul 2"]
    assert outcome.secret


def test_a_name_may_start_with_hidden():
    assert read_lineup("Hidden One x2 hidden", ["Hidden One", "One"]) == [Entry("Hidden One", 2, True)]
