"""What each option of an ability does when it is used."""

import pytest

from rules import events as e
from rules.dice import Mode
from tests.rules.table import (
    AMY,
    HIGH,
    LOW,
    c,
    decide,
    downed,
    duel,
    strike,
    use,
)


def knowing(table=None, **typed):
    """Amy's turn. She has 20 of 30 HP, a CT of 14 and the ability Art."""
    table = (table or duel(hp=20, core="str", strength="+3")).next().learn("Amy", "Art", **typed)
    return decide(table) if table.fight.requests else table


def test_healing_needs_no_roll_and_no_target_means_oneself():
    assert knowing(healing="1d6").use("Amy", "Art", None, 4)["Amy"].hp == 24


def test_one_roll_heals_every_target_and_wakes_the_downed():
    table = knowing(downed().hit("Amy", 9), healing="1d6").use("Amy", "Art", "Amy, David", 4)
    assert (table["Amy"].hp, table["David"].hp) == (25, 4)


def test_helpful_parts_mix():
    table = knowing(healing="2", barrier="3", status="Invisible", removes="Burning, Mute", text="Hush")
    table.afflict("Amy", "Burning").afflict("Amy", "Slowed").use("Amy", "Art")
    assert (table["Amy"].hp, table["Amy"].barrier, table.statuses("Amy")) == (22, 3, ["Slowed", "Invisible"])
    assert table.told(e.Used, public=True)[0].text == "Hush"


@pytest.mark.parametrize(("faces", "after"), [(HIGH, (35, 22, 3)), (LOW, (40, 20, 0))])
def test_beside_damage_healing_and_a_barrier_go_to_the_user_on_a_hit(faces, after):
    table = knowing(damage="5", healing="2", barrier="3").use("Amy", "Art", "Wraith", *faces)
    assert (table["Wraith"].hp, table["Amy"].hp, table["Amy"].barrier) == after


def test_turns_gives_the_status_a_fixed_length_and_no_check():
    table = knowing(status="Slowed", turns=2).use("Amy", "Art", "Wraith", *HIGH)
    assert [table.next().next().statuses("Wraith") for _ in range(2)] == [["Slowed"], []]


@pytest.mark.parametrize(
    ("on_resist", "faces", "hp", "statuses"),
    [("half", (7, 7), 37, []), ("nothing", (7, 7), 40, []), ("half", (7, 6), 33, ["Mute"])],
)
def test_resisting_is_against_the_users_ct(on_resist, faces, hp, statuses):
    table = knowing(damage="7", status="Mute", resist="Charm", on_resist=on_resist).use(
        "Amy", "Art", "Wraith", *faces
    )
    assert (table["Wraith"].hp, table.statuses("Wraith")) == (hp, statuses)


def test_half_is_taken_after_defences_and_each_target_checks_alone():
    table = duel(vulnerable="fire").hunter("John", pace=1)
    table.do(strike("Amy, John", damage="1d8 fire", resist="dex", on_resist="half"), *HIGH, *LOW, 7)
    assert (table["Amy"].hp, table["John"].hp) == (23, 23)


def test_an_automatic_attack_needs_no_roll():
    table = knowing(damage="5", status="Mute", automatic=True).use("Amy", "Art", "Wraith")
    assert (table["Wraith"].hp, table.statuses("Wraith")) == (35, ["Mute"])


@pytest.mark.parametrize(("modifier", "hp"), [(2, 35), (1, 40)])
def test_a_modifier_adds_to_the_bonus(modifier, hp):
    assert (
        knowing(damage="5", bonus=1).use("Amy", "Art", "Wraith", 5, 5, modifier=modifier)["Wraith"].hp == hp
    )


@pytest.mark.parametrize(("modifier", "hp"), [(1, 35), (0, 40)])
def test_a_modifier_adds_to_the_threshold_that_is_resisted(modifier, hp):
    assert (
        knowing(damage="5", resist="dex").use("Amy", "Art", "Wraith", 7, 7, modifier=modifier)["Wraith"].hp
        == hp
    )


def test_an_ability_takes_edge():
    assert knowing(damage="5").use("Amy", "Art", "Wraith", *LOW, *HIGH, roll=Mode.EDGE)["Wraith"].hp == 35


@pytest.mark.parametrize(("charges", "uses"), [("2", 2), ("CM", 3)])
def test_charges_run_out_until_a_rest(charges, uses):
    table = knowing(text="Hup", cost="free", charges=charges)
    for _ in range(uses):
        table.use("Amy", "Art")
    assert table.forbids(use("Art"), "no charges").do(c.Rest()).use("Amy", "Art").told(e.Used)


def test_an_ability_stabilizes_with_no_check_and_only_the_downed():
    table = knowing(downed(marks=2), effect="stabilize")
    table.refuses(use("Art"), "not Downed", by=AMY)
    assert (table.use("Amy", "Art", "David")["David"].hp, table["David"].marks) == (1, 0)


def test_a_player_helps_no_horror_and_an_attack_needs_a_target():
    knowing(healing="1").forbids(use("Art", "Wraith"), "help a Horror")
    knowing(damage="1").refuses(use("Art"), "Say whom", by=AMY)


@pytest.mark.parametrize(("ability", "target"), [("Art", "Wraith"), (None, "Wraith")])
def test_attack_still_uses_a_saved_attack(ability, target):
    table = knowing(damage="5").learn("Amy", "Mend", healing="1")
    assert table.do(strike(target, ability), *HIGH, by=AMY)["Wraith"].hp == 35
