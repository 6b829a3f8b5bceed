"""A weakness to a material."""

import pytest

from rules import events as e
from tests.rules.table import (
    AMY,
    HIGH,
    duel,
    strike,
)


def werewolf(**stats):
    return duel().next().edit("Wraith", weak_to="silver, cold iron", **stats)


@pytest.mark.parametrize(
    ("material", "hp"),
    [("Silver", 30), ("cold iron", 30), ("silver, cold iron", 30), ("iron", 35), (None, 35)],
)
def test_its_material_doubles_damage_once(material, hp):
    assert werewolf().hit("Wraith", 5, material=material)["Wraith"].hp == hp
    assert werewolf().do(strike("Wraith", damage="5", material=material), *HIGH, by=AMY)["Wraith"].hp == hp


@pytest.mark.parametrize(("defence", "hp"), [("resistant", 36), ("vulnerable", 20), ("immune", 40)])
def test_it_comes_after_the_other_defences(defence, hp):
    assert werewolf(**{defence: "fire"}).hit("Wraith", 5, type="fire", material="silver")["Wraith"].hp == hp


def test_the_table_sees_only_what_was_rolled():
    table = werewolf().learn("Amy", "Axe", damage="5", material="silver").use("Amy", "Axe", "Wraith", *HIGH)
    (shown,) = table.told(e.Damaged, public=True)
    assert (table["Wraith"].hp, shown.apparent, shown.change, table["Amy"].totals.dealt) == (30, 5, None, 5)


@pytest.mark.parametrize("stats", [{"weak_to": "silver"}, {"regenerates": 3}, {"notes": "Fears bells"}])
def test_a_horrors_new_values_are_set_in_secret(stats):
    table = duel().edit("Wraith", **stats)
    assert (table.outcome.secret, table.outcome.public_events) == (True, [])
    assert {name: getattr(table["Wraith"], name) for name in stats} == stats
