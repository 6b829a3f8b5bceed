"""The statuses that limit what their bearer may do."""

import msgspec
import pytest

from rules import events as e
from tests.rules.table import (
    AMY,
    HIGH,
    STORED,
    c,
    downed,
    duel,
    strike,
    use,
)

SWING = strike("Wraith", damage="1")


def bearing(status, *faces):
    """Amy's turn, with John to come."""
    return duel().hunter("John", pace=1).afflict("Amy", status, turns=9).next(*faces)


def test_the_confused_attack_whom_the_dice_drew_friend_or_foe():
    table = bearing("Confused", 2, 1).forbids(SWING, "chose John")
    table.forbids(strike("John, Wraith", damage="1"), "chose John")
    assert table.do(strike(None, damage="1"), *HIGH, by=AMY)["John"].hp == 29


def test_the_confused_with_no_draw_in_force_draw_as_they_attack():
    table = duel().hunter("John", pace=1).next().afflict("Amy", "Confused").do(SWING, 2, *HIGH, by=AMY)
    assert (table["John"].hp, table["Wraith"].hp) == (29, 40)


def test_the_confused_help_whom_they_like():
    assert (
        bearing("Confused", 1, 1)
        .learn("Amy", "Shield", barrier="2")
        .use("Amy", "Shield", "John")["John"]
        .barrier
        == 2
    )


def test_the_enraged_may_attack_friends():
    assert bearing("Enraged").do(strike("John", damage="1"), *HIGH, by=AMY)["John"].hp == 29


@pytest.mark.parametrize("command", [c.Sprint(), use("Shout"), c.Heal("John", "d4", 9), c.Stabilize("John")])
def test_the_enraged_spend_their_action_on_nothing_else(command):
    bearing("Enraged").learn("Amy", "Shout", text="Hey").edit("John", hp=0).forbids(
        command, "must be an attack"
    )


def test_the_enraged_have_one_bonus_action():
    table = bearing("Enraged").learn("Amy", "Shout", text="Hey", cost="bonus").use("Amy", "Shout")
    table.forbids(use("Shout"), "must be an attack")


@pytest.mark.parametrize(
    ("status", "barred", "free"),
    [
        ("Disarmed", {}, {"needs": "nothing"}),
        ("Blinded", {"range": "6"}, {"range": "5"}),
        ("Blinded", {"range": "30"}, {}),
        ("Mute", {"needs": "voice"}, {}),
    ],
)
def test_a_status_bars_only_what_it_takes_away(status, barred, free):
    table = bearing(status).forbids(strike("Wraith", damage="1", **barred), status)
    assert table.do(strike("Wraith", damage="1", **free), *HIGH, by=AMY)["Wraith"].hp == 39


def test_picking_up_is_free_and_the_weapon_is_ready_next_turn():
    table = bearing("Disarmed").do(c.PickUp(), by=AMY)
    assert (table.statuses("Amy"), table.fight.turn.action_spent, table["Amy"].movement_left) == (
        [],
        False,
        30,
    )
    assert table.forbids(SWING, "not ready").next().next().next().do(SWING, *HIGH, by=AMY)["Wraith"].hp == 39


def test_picking_up_takes_ones_turn_and_a_dropped_weapon():
    duel().afflict("Amy", "Disarmed").forbids(c.PickUp(), "turn")
    bearing("Disarmed").afflict("Amy", "Stunned").forbids(c.PickUp(), "Stunned")
    duel().next().refuses(c.PickUp(), "not Disarmed", by=AMY)


def test_the_incorporeal_hold_nobody():
    table = duel().afflict("Amy", "Grappled").afflict("Wraith", "Incorporeal")
    table.refuses(strike("Amy", status="Grappled"), "can't hold")
    assert (
        table.do(strike("Amy", damage="1", status="Grappled"), *HIGH)["Amy"].hp,
        table.statuses("Amy"),
    ) == (29, [])


@pytest.mark.parametrize(
    "by_hand",
    [
        *(c.Stabilize("David", means) for means in ("check", "tools", "item")),
        c.Heal("David", "d4", 9),
        c.Treat("David", "Prone", "Up"),
    ],
)
def test_the_incorporeal_are_helped_by_an_ability_and_not_by_hand(by_hand):
    table = downed().afflict("David", "Incorporeal").next().forbids(by_hand, "Incorporeal")
    assert table.do(c.Stabilize("David", "ability"), by=AMY)["David"].hp == 1


def test_the_terrified_are_told_what_they_may_not_approach():
    (moved,) = bearing("Terrified").do(c.Move(5), by=AMY).told(e.Moved, public=True)
    assert moved.fear.source.name == "Wraith"
    assert bearing("Mute").do(c.Move(5), by=AMY).told(e.Moved)[0].fear is None


@pytest.mark.parametrize(
    ("status", "command"),
    [("Disarmed", SWING), ("Mute", strike("Wraith", damage="1", needs="voice")), ("Enraged", c.Sprint())],
)
def test_a_status_stored_without_its_new_traits_gains_them(status, command):
    table = bearing(status)
    stored = msgspec.json.decode(msgspec.json.encode(table.fight))
    del stored["creatures"][1]["effects"][0]["status"]["traits"]
    table.fight = STORED.decode(msgspec.json.encode(stored))
    table.forbids(command, status)
