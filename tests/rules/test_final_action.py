"""What a Final Stand's action can be spent on."""

import pytest

from rules import events as e
from tests.rules.table import (
    DAVID,
    HIGH,
    LOW,
    c,
    downed,
    last_action,
    use,
)


def standing():
    """David has his action, out of turn. John is Downed."""
    table = last_action().hunter("John", hp=0, pace=1).learn("David", "Axe", damage="5")
    return table.learn("David", "Mend", healing="3").learn("David", "Shout", text="Run", cost="free")


@pytest.mark.parametrize(
    ("command", "faces", "hp"),
    [
        (use("Axe", "Wraith"), HIGH, (35, 0)),
        (use("Axe", "Wraith"), LOW, (40, 0)),
        (use("Mend", "John"), (), (40, 3)),
        (use("Shout"), (), (40, 0)),
        (c.Heal("John", "2"), (), (40, 2)),
        (c.Heal("John", "d4", 9), (4, *HIGH), (40, 4)),
        (c.Stabilize("John"), HIGH, (40, 1)),
        (c.Stabilize("John"), LOW, (40, 0)),
        (c.FinalAct("Farewell"), (), (40, 0)),
    ],
)
def test_it_buys_one_deed_and_the_hunter_stays_dead(command, faces, hp):
    table = standing().do(command, *faces, by=DAVID)
    assert (table["Wraith"].hp, table["John"].hp) == hp
    assert (table["David"].dead, table.waiting, len(table.told(e.FinalActed))) == (True, [], 1)
    assert not table.fight.turn.action_spent
    table.refuses(use("Axe", "Wraith"), "dead", by=DAVID)


def test_it_does_not_heal_the_dead_hunter():
    standing().refuses(use("Mend"), "dead", by=DAVID)


def test_it_needs_a_charge_like_any_use():
    table = (
        downed()
        .learn("David", "Hex", damage="1", charges="1")
        .do(use("Hex", "Wraith", attacker="David"), *LOW)
    )
    table.hit("David", 14).do(c.SetTerms("Strength", 10, "Pinned")).do(c.FinalRoll(), *HIGH, by=DAVID)
    table.forbids(use("Hex", "Wraith"), "no charges", by=DAVID)
