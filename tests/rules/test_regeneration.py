"""Regeneration."""

import pytest

from rules import events as e
from tests.rules.table import (
    c,
    downed,
    duel,
    party,
)


def troll(hp):
    """Amy's turn, with the Wraith's next."""
    return duel().next().edit("Wraith", hp=hp, regenerates=5)


@pytest.mark.parametrize(("before", "after"), [(10, 15), (38, 40), (40, 40)])
def test_it_comes_as_the_turn_starts_up_to_the_maximum(before, after):
    table = troll(before).next()
    assert (table["Wraith"].hp, len(table.told(e.Regenerated))) == (after, after > before)
    assert (table.told(e.Regenerated, public=True), table.next()["Wraith"].hp) == ([], after)


def test_it_comes_before_any_tick():
    assert troll(1).afflict("Wraith", "Burning").next(4)["Wraith"].hp == 2


def test_antihealing_stops_it():
    assert troll(10).afflict("Wraith", "Antihealing").next()["Wraith"].hp == 10


def test_the_defeated_stay_so():
    assert troll(10).hit("Wraith", 10).next()["Wraith"].hp == 0


def test_it_wakes_a_hunter_in_public():
    table = downed(marks=2).edit("David", regenerates=2).next().next()
    assert (table["David"].hp, table["David"].marks, len(table.told(e.Regenerated, public=True))) == (2, 0, 1)


def test_it_comes_in_a_round_that_passes():
    assert party().edit("Amy", hp=0, regenerates=2).do(c.PassRound())["Amy"].hp == 2
