"""A full rest, and Fatigue for the party."""

import pytest

from rules import events as e
from rules import limits
from rules.statuses.table import BOOK
from tests.rules.table import AMY, DAVID, EVE, LOW, c, downed, duel, party, strike


def fatigue(table):
    return [hunter.fatigue for hunter in table.fight.hunters]


@pytest.mark.parametrize("status", [status.name for status in BOOK])
def test_a_rest_ends_every_status_but_a_boon(status):
    left = party().afflict("Amy", status).do(c.Rest()).statuses("Amy")
    assert left == ([status] if status in ("Invisible", "Incorporeal") else [])


@pytest.mark.parametrize(
    ("status", "terms", "stays"),
    [
        ("Poisoned", {"resist": "none"}, True),
        ("Invisible", {"turns": 9}, False),
        ("Invisible", {"dt": 9}, False),
    ],
)
def test_a_rest_goes_by_the_terms_that_a_status_was_given(status, terms, stays):
    assert bool(party().afflict("Amy", status, **terms).do(c.Rest()).statuses("Amy")) is stays


def test_a_rest_wakes_the_downed_and_drops_what_they_owe():
    table = downed(marks=2).hit("David", 1).end().do(c.Rest())
    assert (table["David"].hp, table["David"].marks, table.statuses("David"), table.waiting) == (
        14,
        0,
        [],
        [],
    )


def test_a_rest_restores_charges_and_healing_items():
    table = duel().hit("Amy", 9).do(c.Heal("Amy", "d4", 2), *LOW, 1).next()
    table.do(strike("Wraith", "Hex", damage="1", charges="1"), *LOW, by=AMY).end()
    assert (table["Amy"].items_used, table["Amy"].charges_used) == (1, {"Hex": 1})
    assert (table.do(c.Rest())["Amy"].items_used, table["Amy"].charges_used) == (0, {})


@pytest.mark.parametrize(("clear", "left"), [(False, [2, 0]), (True, [0, 0])])
def test_a_rest_removes_a_point_of_fatigue_or_all(clear, left):
    assert fatigue(party(fatigue=3).do(c.Rest(clear))) == left


def test_the_dead_do_not_rest():
    table = party().hit("David", 14).do(c.Rest())
    assert ([told.who.name for told in table.told(e.Rested)], table["David"].hp) == (["Amy"], 0)
    table.refuses(c.Rest(target="David"), "dead")


def test_between_fights_a_player_rests_only_their_own():
    table = party().hit("party", 5).do(c.Rest(), by=AMY)
    assert (table["Amy"].hp, table["David"].hp) == (30, 9)
    table.refuses(c.Rest(target="party"), "Only", by=AMY)
    table.refuses(c.Rest(), "no living Hunter", by=EVE)


def test_a_player_cannot_rest_their_way_out_of_dying():
    downed().end().refuses(c.Rest(), "Overseer", by=DAVID)


def test_in_a_fight_the_overseer_rests_hunters_and_allies():
    table = duel().ally("Dog", pace=1).hit("Amy, Dog, Wraith", 5).do(c.Rest())
    assert [table[name].hp for name in ("Amy", "Dog", "Wraith")] == [30, 9, 35]
    table.refuses(c.Rest(), "Overseer", by=AMY)
    table.refuses(c.Rest(target="Wraith"), "Horror")


def test_fatigue_goes_to_everyone_alive_or_to_those_named():
    table = party().do(c.GiveFatigue()).do(c.GiveFatigue(2, "David"))
    assert (fatigue(table), [told.total for told in table.told(e.FatigueGiven, public=True)]) == ([1, 3], [3])
    assert fatigue(table.hit("David", 14).do(c.GiveFatigue())) == [2, 3]
    table.refuses(c.GiveFatigue(1, "David"), "dead")


def test_fatigue_stays_within_its_bounds():
    assert fatigue(party(fatigue=3).do(c.GiveFatigue(-2))) == [1, 0]
    assert fatigue(party(fatigue=3).do(c.GiveFatigue(limits.MODIFIER))) == [limits.MODIFIER] * 2
    party().refuses(c.GiveFatigue(limits.MODIFIER + 1), "points")


def test_given_fatigue_counts_on_the_next_check():
    table = party().do(c.GiveFatigue(2)).do(c.MakeCheck("Charm"), 5, 5, by=AMY)
    assert table.told(e.Checked)[0].check.rolled.total == 8


def test_fatigue_is_the_overseers_to_give_and_only_to_hunters():
    party().refuses(c.GiveFatigue(-1, "Amy"), "Overseer", by=AMY)
    duel().refuses(c.GiveFatigue(1, "Wraith"), "no creature")
