"""A turn's action and bonus action, and reactions outside it."""

import pytest

from rules import events as e
from tests.rules.table import (
    AMY,
    HIGH,
    LOW,
    Table,
    c,
    downed,
    duel,
    party,
    strike,
    uncounted,
    use,
)

SWING = strike("Wraith", damage="1")
ACTIONS = {
    "attack": (SWING, LOW),
    "ability": (use("Shout"), ()),
    "stabilizing": (c.Stabilize("David"), LOW),
    "item": (c.Heal("Amy", "d4", 9), (1, 1, *LOW)),
    "escape": (c.Escape(), (*LOW, *HIGH)),
    "sprint": (c.Sprint(), ()),
}


def amys_turn(table=None):
    table = downed(table).hit("Amy", 9).learn("Amy", "Shout", text="Hey")
    for cost in ("bonus", "free", "reaction"):
        table.learn("Amy", cost, text="Hup", cost=cost)
    return table.next()


def spent(table):
    return table.fight.turn.action_spent, table.fight.turn.bonus_spent


@pytest.mark.parametrize("first", ACTIONS)
@pytest.mark.parametrize("second", ACTIONS)
def test_a_turn_has_one_action(first, second):
    table = amys_turn()
    for deed in (first, second):
        if deed == "escape":
            table.afflict("Amy", "Grappled", source="Wraith")
        if not spent(table)[0]:
            assert spent(table.do(ACTIONS[deed][0], *ACTIONS[deed][1], by=AMY)) == (True, False)
    table.refuses(ACTIONS[second][0], "action|sprinting already", by=AMY)


@pytest.mark.parametrize(
    ("command", "faces"),
    [
        (c.Damage("Wraith", "1"), ()),
        (c.Heal("Amy", "1"), ()),
        (c.Heal("Amy", "1", barrier=True), ()),
        (c.MakeCheck("Charm"), LOW),
    ],
)
def test_bookkeeping_spends_nothing_and_needs_no_turn(command, faces):
    assert spent(amys_turn().do(command, *faces, by=AMY)) == (False, False)
    assert spent(duel().do(command, *faces, by=AMY)) == (False, False)


def test_an_action_a_bonus_action_and_movement_are_apart():
    table = amys_turn().use("Amy", "bonus").do(c.Move(30), by=AMY)
    assert spent(table) == (False, True)
    assert spent(table.do(SWING, *LOW, by=AMY)) == (True, True)
    table.forbids(use("bonus"), "bonus action")


def test_the_action_buys_a_second_bonus_action():
    table = amys_turn().use("Amy", "bonus").use("Amy", "bonus")
    assert spent(table) == (True, True)
    table.forbids(SWING, "action").forbids(use("bonus"), "bonus action")


@pytest.mark.parametrize("cost", ["free", "reaction"])
def test_free_abilities_and_a_hunters_reactions_have_no_cap(cost):
    assert spent(amys_turn().use("Amy", cost).use("Amy", cost).use("Amy", cost)) == (False, False)


def test_outside_its_turn_a_creature_has_only_reactions():
    table = amys_turn().next()
    for name in ("Shout", "bonus", "free"):
        table.forbids(use(name), "only reactions")
    assert table.use("Amy", "reaction").told(e.Used)


def test_the_next_turn_has_everything_again():
    table = duel().next().do(SWING, *LOW, by=AMY).next().next()
    assert table.do(SWING, *HIGH, by=AMY)["Wraith"].hp == 39


@pytest.mark.parametrize(
    "table", [lambda: Table().hunter("Amy"), party, uncounted, lambda: uncounted().next()]
)
def test_nothing_is_counted_before_begin_between_fights_or_by_house_rule(table):
    table = table().hit("Amy", 9).learn("Amy", "Mend", healing="1")
    assert table.use("Amy", "Mend").use("Amy", "Mend").use("Amy", "Mend")["Amy"].hp == 24


def test_a_sprint_doubles_speed_for_that_turn():
    table = duel().next().do(c.Move(10), by=AMY).do(c.Sprint(), by=AMY)
    assert (table["Amy"].movement_left, table.next().next()["Amy"].movement_left) == (50, 30)


def test_a_horror_spends_a_reaction_on_anything_outside_its_turn():
    table = duel().edit("Wraith", reactions=1).learn("Wraith", "Howl", text="Awoo").next()
    assert (table.use("Wraith", "Howl")["Wraith"].reactions_used, table.told(e.Bent)) == (1, [])
    assert spent(table) == (False, False)
    table.bends(use("Howl", attacker="Wraith"), "no reactions")
