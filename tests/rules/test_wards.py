"""Wards, which turn an instant death into being Downed."""

import pytest

from rules import events as e
from tests.rules.table import (
    AMY,
    MARK,
    c,
    guarded,
    use,
)


def test_it_works_by_itself_and_is_named():
    table = guarded("ward").hit("Amy", 99)
    assert (table["Amy"].downed, table["Amy"].charges_used, table.waiting) == (True, {"Guard": 1}, [])
    assert ([told.ability for told in table.told(e.Warded, public=True)], table.told(e.Died)) == (
        ["Guard"],
        [],
    )
    guarded("ward").refuses(use("Guard"), "by itself", by=AMY)


@pytest.mark.parametrize(("amount", "spare"), [(29, False), (30, True)])
def test_it_is_spent_only_on_an_instant_death(amount, spare):
    assert guarded("ward", hp=1).hit("Amy", amount, spare=spare)["Amy"].charges_used == {}


def test_it_works_for_the_downed_while_it_has_charges():
    table = guarded("ward").hit("Amy", 30).hit("Amy", 30)
    assert (table["Amy"].downed, table.waiting) == (True, ["death_roll:Amy"])
    assert table.hit("Amy", 30)["Amy"].dead


def test_it_works_on_a_tick():
    assert guarded("ward").afflict("Amy", "Burning", damage="30").next()["Amy"].downed


def test_it_does_not_stop_a_third_mark():
    table = guarded("ward", hp=0)
    for _ in range(3):
        table.do(c.DeathRoll("Amy"), *MARK)
    assert table["Amy"].dead


@pytest.mark.parametrize(("how", "hp"), [("negate", 30), ("halve", 15), ("spare", 0)])
def test_amending_the_hit_gives_its_charge_back(how, hp):
    amy = guarded("ward").hit("Amy", 30).amend("Amy", how)["Amy"]
    assert (amy.hp, amy.dead, amy.charges_used) == (hp, False, {})


def test_a_reaction_is_offered_first():
    table = guarded("ward").grant("Amy", "Dodge", effect="negate").hit("Amy", 30)
    assert (table.waiting, table["Amy"].charges_used) == (["reaction:Amy"], {})
    assert table.do(c.Skip())["Amy"].downed
