"""Barriers, which absorb damage."""

import pytest

from tests.rules.table import c, downed, duel


def shielded(table, name="Amy", amount=5):
    return table.do(c.Heal(name, str(amount), barrier=True))


@pytest.mark.parametrize(("amount", "hp", "barrier"), [(6, 30, 2), (10, 30, 0), (14, 28, 0)])
def test_it_absorbs_after_reductions(amount, hp, barrier):
    amy = shielded(duel(resistant="fire")).hit("Amy", amount, type="fire")["Amy"]
    assert (amy.hp, amy.barrier) == (hp, barrier)


@pytest.mark.parametrize(("amount", "dead"), [(34, False), (35, True)])
def test_it_absorbs_before_the_lethal_rule(amount, dead):
    assert shielded(duel(hp=1)).hit("Amy", amount)["Amy"].dead is dead


def test_it_is_not_healing_and_wakes_nobody():
    david = shielded(downed(marks=1).afflict("David", "Antihealing"), "David")["David"]
    assert (david.hp, david.marks, david.barrier) == (0, 1, 5)


@pytest.mark.parametrize(("amount", "waiting"), [(5, []), (6, ["death_roll:David"])])
def test_only_damage_that_passes_it_forces_a_death_roll(amount, waiting):
    assert shielded(downed(), "David").hit("David", amount).waiting == waiting


def test_it_absorbs_a_tick():
    amy = shielded(duel()).afflict("Amy", "Burning").next(4)["Amy"]
    assert (amy.hp, amy.barrier) == (30, 1)


@pytest.mark.parametrize(("second", "barrier"), [(3, 5), (8, 8)])
def test_of_two_the_greater_stays(second, barrier):
    assert shielded(shielded(duel()), amount=second)["Amy"].barrier == barrier


@pytest.mark.parametrize("command", [c.End(), c.Rest()])
def test_it_ends_with_the_fight_or_a_rest(command):
    assert shielded(duel()).do(command)["Amy"].barrier == 0


def test_it_is_no_healing_item():
    duel(hp=1).refuses(c.Heal("Amy", "d4", 9, barrier=True), "no healing item")
