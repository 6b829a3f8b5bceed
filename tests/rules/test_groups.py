"""Horrors that come and go as a group, and one DT for a status on several creatures."""

import pytest

from rules import events as e
from rules.input.fields import Stats
from tests.rules.table import HIGH, LOW, Table, c, duel


def pack(name="Ghoul", count=2, *, hidden=False, together=True, pace=None):
    return c.AddHorror(Stats(name=name, hp=9, pace=pace), count, hidden, together=together)


def paces(table):
    return {creature.name: creature.pace for creature in table.fight.creatures if creature.name != "Amy"}


def left(table):
    return sorted((c.name, c.hidden) for c in table.fight.creatures if c.name not in ("Amy", "Wraith"))


def test_each_group_rolls_one_pace():
    table = Table().do(pack()).do(pack("Rat")).do(pack("Bat", together=False)).begin(1, 1, 2, 2, 3, 3, 4, 4)
    assert paces(table) == {"Ghoul 1": 2, "Ghoul 2": 2, "Rat 1": 4, "Rat 2": 4, "Bat 1": 6, "Bat 2": 8}


def test_the_groups_of_one_wave_roll_apart():
    table = duel().do(c.AddWave((pack(), pack("Rat"))), 1, 1, 2, 2)
    assert paces(table) == {"Wraith": 18, "Ghoul 1": 2, "Ghoul 2": 2, "Rat 1": 4, "Rat 2": 4}


def test_a_typed_pace_serves_the_whole_group():
    assert paces(Table().do(pack(pace=7)).begin()) == {"Ghoul 1": 7, "Ghoul 2": 7}


def test_one_that_is_revealed_later_takes_its_groups_pace():
    table = duel().do(pack(hidden=True)).do(c.Reveal("Ghoul 1"), 3, 4).do(c.Reveal("Ghoul"))
    assert paces(table) == {"Wraith": 18, "Ghoul": 7, "Ghoul 2": 7}


@pytest.mark.parametrize(
    ("name", "typed"), [("Ghoul", "ghoul"), ("Ghoul", "Ghouls"), ("Bête", "bete"), ("Lynx", "Lynxes")]
)
def test_a_groups_name_reveals_and_removes_all_of_it(name, typed):
    table = Table().do(pack(name, hidden=True, together=False)).do(pack("Rat", 1, hidden=True))
    assert left(table.do(c.Reveal(typed))) == [(f"{name} 1", False), (f"{name} 2", False), ("Rat", True)]
    assert left(table.do(c.Remove(typed))) == [("Rat", True)]


def test_a_list_may_mix_groups_and_their_members():
    table = Table().do(pack()).do(pack("Rat")).do(c.Remove("Ghoul, Ghoul 1, Rat 2"))
    assert left(table) == [("Rat 1", False)]


def test_someones_own_name_is_not_a_group():
    table = Table().do(pack()).do(pack("Rat", 1)).edit("Rat", name="Ghouls")
    assert left(table.do(c.Remove("Ghouls"))) == [("Ghoul 1", False), ("Ghoul 2", False)]


def test_hunters_are_no_group():
    Table().hunter("Amy").ally("Dog 1").ally("Dog 2").refuses(c.Remove("Dog"), "Dog 1")


def test_removing_a_group_spares_the_hidden_who_came_apart_from_it():
    table = Table().do(pack()).do(pack(hidden=True)).do(c.Remove("Ghoul"))
    assert [hidden for _, hidden in left(table)] == [True, True]
    assert left(table.do(c.Remove("Ghoul"))) == []


@pytest.mark.parametrize(("together", "spared"), [(True, 0), (False, 1)])
def test_removing_a_group_takes_the_hidden_who_came_together_with_it(together, spared):
    table = Table().do(pack(hidden=True, together=together)).do(c.Reveal("Ghoul 1")).do(c.Remove("Ghouls"))
    assert len(left(table)) == spared


def hunters():
    return Table().hunter("Amy", pace=9).hunter("David", pace=8).hunter("John", pace=7).begin()


def dts(table, status="Slowed"):
    return [table[name].status_named(status).threshold for name in ("Amy", "David", "John")]


def set_dt(table, name, dt, *faces):
    return table.do(c.EditStatus(name, "Slowed", dt=dt), *faces)


@pytest.mark.parametrize(
    "command",
    [c.AddStatus("party", "Slowed"), c.Damage("party", "1", status="Slowed")],
    ids=["added", "dealt"],
)
def test_one_dt_is_asked_for_a_status_on_several(command):
    table = hunters().do(command).next()
    assert table.waiting == ["threshold:Amy"]
    assert dts(set_dt(table, "Amy", 12, *LOW)) == [12, 12, 12]
    assert (table.next(*HIGH).waiting, table.statuses("David")) == ([], [])


def test_the_dt_serves_no_one_who_got_the_status_apart():
    table = hunters().afflict("Amy, David", "Slowed").afflict("John", "Slowed").afflict("party", "Mute")
    assert dts(set_dt(table.next(), "Amy", 12, *LOW)) == [12, 12, None]
    assert dts(table, "Mute") == [None] * 3


def test_a_dt_that_was_not_asked_for_is_one_creatures_alone():
    table = set_dt(hunters().afflict("party", "Slowed"), "David", 15)
    assert dts(table) == [None, 15, None]
    assert dts(set_dt(table.next(), "Amy", 12, *LOW)) == [12, 15, 12]


def test_one_dt_settles_every_check_that_waits_for_it():
    table = hunters().end().afflict("party", "Slowed").do(c.PassRound())
    assert len(table.waiting) == 3
    assert (len(set_dt(table, "David", 12, *LOW * 3).told(e.Resisted)), table.waiting) == (3, [])
