"""Attacks in one step."""

import pytest

from rules import commands as c
from rules import events as e
from rules.dice import Mode
from rules.stats import AttackText
from tests.rules.table import AMY, DAVID, HIGH, JOHN, LOW, Table, downed, duel, last_action


def strike(target, name=None, roll=Mode.NORMAL, dt=None, **typed):
    return c.MakeAttack(target, name, AttackText(**typed), roll=roll, dt=dt)


def decide(table, *faces, allow=True):
    return table.do(c.Decide(table.fight.requests[0].token, allow), *faces)


@pytest.mark.parametrize(("faces", "hp"), [((4, 3, 5), 25), ((3, 3), 30)])
def test_a_horror_hits_by_reaching_ht_with_its_cm(faces, hp):
    assert duel().edit("Wraith", level="5").do(strike("Amy", damage="d6"), *faces)["Amy"].hp == hp


@pytest.mark.parametrize(("roll", "hp"), [(Mode.EDGE, 25), (Mode.SETBACK, 30)])
def test_edge_keeps_the_higher_pair_and_setback_the_lower(roll, hp):
    assert duel().do(strike("Amy", roll=roll, damage="5"), 8, 1, 5, 5)["Amy"].hp == hp


@pytest.mark.parametrize(("modifier", "dice"), [("+3", 3), ("0", 1), ("-2", 1)])
def test_a_hunters_weapon_rolls_cm_dice_and_at_least_one(modifier, dice):
    table = duel(core="str", strength=modifier).do(strike("Wraith", damage="d8"), *HIGH, *[2] * dice, by=AMY)
    assert table["Wraith"].hp == 40 - 2 * dice


@pytest.mark.parametrize(("doubles", "faces", "hp"), [(False, (3,), 26), (True, (3, 3), 23)])
def test_a_critical_doubles_dice_only_by_house_rule(doubles, faces, hp):
    table = duel(Table(criticals_double_dice=doubles)).do(strike("Amy", damage="1d6+1"), 10, 10, *faces)
    assert (table.told(e.Attacked, public=True)[0].critical, table["Amy"].hp) == (True, hp)


def test_a_critical_can_still_miss():
    assert duel(ht=21).do(strike("Amy", damage="5"), 10, 10)["Amy"].hp == 30


def test_one_roll_meets_each_targets_own_ht():
    table = duel().hunter("John", pace=1).afflict("Amy", "Invisible")
    table.do(strike("Amy, John", damage="1d6", status="Poisoned"), 5, 6, 4)
    assert (table["Amy"].hp, table["John"].hp, table["John"].effects[0].threshold) == (30, 26, 13)


def test_an_attack_on_the_downed_needs_no_roll_and_is_one_hit():
    assert downed().do(strike("David", damage="2", status="Mute")).waiting == ["death_roll:David"]


@pytest.mark.parametrize(("faces", "statuses"), [((5, 5), []), ((5, 4), ["Terrified"])])
def test_a_resisted_attack_is_the_targets_check_against_ct(faces, statuses):
    table = duel(charm="+3").do(strike("Amy", status="Terrified", resist="Charm"), *faces)
    assert table.statuses("Amy") == statuses


def test_a_resisted_attack_needs_a_ct_or_a_dt():
    table = duel()
    table.refuses(strike("Wraith", damage="5", resist="dex"), "no CT", by=AMY)
    assert table.do(strike("Wraith", dt=11, damage="5", resist="dex"), 5, 5, by=AMY)["Wraith"].hp == 35


def test_a_players_status_attack_is_approved_once():
    table = duel().do(strike("Wraith", "Torch", damage="2", status="Burning"), by=AMY)
    assert (table["Wraith"].hp, table.waiting) == (40, [])
    assert decide(table, *HIGH).statuses("Wraith") == ["Burning"]
    assert table.do(strike("Wraith", "torch"), *HIGH, by=AMY)["Wraith"].hp == 36


def test_a_denied_attack_does_nothing_and_is_asked_again():
    table = decide(duel().do(strike("Wraith", "Torch", status="Burning"), by=AMY), allow=False)
    assert (table.statuses("Wraith"), len(table.do(strike("Wraith"), by=AMY).fight.requests)) == ([], 1)


def test_approval_lapses_with_a_changed_attack_or_another_overseer():
    def approved():
        return decide(duel().do(strike("Wraith", "Torch", status="Burning"), by=AMY), *LOW)

    assert approved().do(strike("Wraith", "Torch", status="Petrified"), by=AMY).fight.requests
    assert approved().do(c.HandOver(JOHN.id)).do(strike("Wraith", "Torch"), by=AMY).fight.requests


def test_an_attack_approved_too_late_is_not_made():
    table = duel().do(strike("Wraith", "Torch", status="Burning"), by=AMY).afflict("Amy", "Stunned")
    assert decide(table).statuses("Wraith") == []


def test_a_grapple_that_cannot_hold_is_refused_before_any_roll():
    duel().refuses(strike("Amy", status="Grappled"), "can't hold", by=AMY)
    last_action().refuses(strike("Wraith", status="Grappled"), "can't hold", by=DAVID)


def test_charges_are_spent_hit_or_miss_and_return_with_a_rest():
    table = duel().do(strike("Wraith", "Hex", damage="1", charges="1"), *LOW, by=AMY)
    table.refuses(strike("Wraith", "Hex"), "no charges", by=AMY)
    assert table.do(c.Rest()).do(strike("Wraith", "Hex"), *HIGH, by=AMY)["Wraith"].hp == 39


def test_a_horrors_ability_has_cm_charges():
    table = duel().edit("Wraith", level="3").do(strike("Amy", "Wail", damage="1", charges="CM"), *LOW)
    table.do(strike("Amy", "Wail"), *LOW).refuses(strike("Amy", "Wail"), "no charges")


def test_charges_belong_to_a_saved_attack():
    table = duel()
    table.refuses(strike("Amy", damage="1", charges="2"), "Name the attack")
    table.do(strike("Wraith", "Hex", status="Mute", charges="2"), by=AMY)
    table.do(c.Learn("Amy", AttackText(name="Hex"), remove=True), by=AMY)
    assert decide(table, *HIGH)["Amy"].charges_used == {}


def test_a_horrors_reactions_are_counted_by_the_round():
    lash = c.MakeAttack("Amy", typed=AttackText(damage="1"), attacker="Wraith")
    table = duel().edit("Wraith", reactions=1).do(lash, *LOW).do(lash, *LOW).next().do(lash, *LOW)
    table.refuses(lash, "no reactions")
    assert table.next().next().do(lash, *HIGH).told(e.Attacked)[0].reaction


def test_fatigue_weighs_on_a_typed_bonus():
    table = duel(fatigue=2).do(strike("Wraith", damage="1", bonus=5), 1, 1, by=AMY)
    assert table.told(e.Attacked)[0].throw.total == 5


def test_a_hidden_horror_neither_attacks_nor_is_attacked():
    table = duel().horror("Lurker", hidden=True)
    table.refuses(strike("Lurker", damage="1"), "hidden")
    table.refuses(c.MakeAttack("Amy", typed=AttackText(damage="1"), attacker="Lurker"), "hidden")
