"""Attacks in one step."""

import pytest

from rules import events as e
from rules.dice import Mode
from rules.input.ability_fields import AbilityText
from tests.rules.table import (
    AMY,
    DAVID,
    HIGH,
    JOHN,
    LOW,
    Table,
    c,
    decide,
    downed,
    duel,
    last_action,
    strike,
    uncounted,
)


def against_level(level, **house_rules):
    return Table(**house_rules).horror("Wraith", level=level, pace=18).hunter("Amy", pace=12).begin()


@pytest.mark.parametrize(("faces", "hp"), [((4, 3, 5), 25), ((3, 3), 30)])
def test_a_horror_hits_by_reaching_ht_with_its_cm(faces, hp):
    assert against_level("5").do(strike("Amy", damage="d6"), *faces)["Amy"].hp == hp


@pytest.mark.parametrize(("roll", "hp"), [(Mode.EDGE, 25), (Mode.SETBACK, 30)])
def test_edge_keeps_the_higher_pair_and_setback_the_lower(roll, hp):
    assert duel().do(strike("Amy", roll=roll, damage="5"), 8, 1, 5, 5)["Amy"].hp == hp


@pytest.mark.parametrize(("modifier", "dice"), [("+3", 3), ("0", 1), ("-2", 1)])
def test_a_hunters_weapon_rolls_cm_dice_and_at_least_one(modifier, dice):
    table = uncounted(core="str", strength=modifier).do(
        strike("Wraith", damage="d8"), *HIGH, *[2] * dice, by=AMY
    )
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
    assert (table["Amy"].hp, table["John"].hp, table["John"].statuses[0].threshold) == (30, 26, 13)


def test_an_attack_on_the_downed_needs_no_roll_and_is_one_hit():
    assert downed().do(strike("David", damage="2", status="Mute")).waiting == ["death_roll:David"]


@pytest.mark.parametrize(("faces", "statuses"), [((5, 5), []), ((5, 4), ["Terrified"])])
def test_a_resisted_attack_is_the_targets_check_against_ct(faces, statuses):
    table = duel(charm="+3").do(strike("Amy", status="Terrified", resist="Charm"), *faces)
    assert table.statuses("Amy") == statuses


def test_a_resisted_attack_needs_a_ct_or_a_dt():
    table = uncounted()
    table.refuses(strike("Wraith", damage="5", resist="dex"), "no CT", by=AMY)
    assert table.do(strike("Wraith", dt=11, damage="5", resist="dex"), 5, 5, by=AMY)["Wraith"].hp == 35


def test_a_players_status_attack_is_approved_once():
    table = uncounted().do(strike("Wraith", "Torch", damage="2", status="Burning"), by=AMY)
    assert (table["Wraith"].hp, table.waiting) == (40, [])
    assert decide(table, *HIGH).statuses("Wraith") == ["Burning"]
    assert table.do(strike("Wraith", "torch"), *HIGH, by=AMY)["Wraith"].hp == 36


def test_a_denied_attack_does_nothing_and_is_asked_again():
    table = decide(uncounted().do(strike("Wraith", "Torch", status="Burning"), by=AMY), allow=False)
    assert (table.statuses("Wraith"), len(table.do(strike("Wraith"), by=AMY).fight.requests)) == ([], 1)


def test_approval_lapses_with_a_changed_attack_or_another_overseer():
    def approved():
        return decide(uncounted().do(strike("Wraith", "Torch", status="Burning"), by=AMY), *LOW)

    assert approved().do(strike("Wraith", "Torch", status="Petrified"), by=AMY).fight.requests
    elsewhere = approved()
    elsewhere.fight.overseer = JOHN.id
    assert elsewhere.do(strike("Wraith", "Torch"), by=AMY).fight.requests


def test_approval_goes_with_a_fight_that_is_handed_over():
    table = decide(torch(), *LOW).do(c.HandOver(JOHN.id))
    assert table.do(strike("Wraith", "Torch"), *HIGH, by=AMY).statuses("Wraith") == ["Burning"]


def test_an_attack_approved_too_late_is_not_made():
    table = uncounted().do(strike("Wraith", "Torch", status="Burning"), by=AMY).afflict("Amy", "Stunned")
    assert decide(table).statuses("Wraith") == []


def test_a_grapple_that_cannot_hold_is_refused_before_any_roll():
    duel().refuses(strike("Amy", status="Grappled"), "can't hold", by=AMY)
    last_action().refuses(strike("Wraith", status="Grappled"), "can't hold", by=DAVID)


def test_charges_are_spent_hit_or_miss_and_return_with_a_rest():
    table = uncounted().do(strike("Wraith", "Hex", damage="1", charges="1"), *LOW, by=AMY)
    table.refuses(strike("Wraith", "Hex"), "no charges", by=AMY)
    assert table.do(c.Rest()).do(strike("Wraith", "Hex"), *HIGH, by=AMY)["Wraith"].hp == 39


def test_a_horrors_ability_has_cm_charges():
    table = against_level("3").do(strike("Amy", "Wail", damage="1", charges="CM"), *LOW)
    table.do(strike("Amy", "Wail"), *LOW).bends(strike("Amy", "Wail"), "no charges", *LOW)


def test_charges_belong_to_a_saved_attack():
    table = uncounted()
    table.refuses(strike("Amy", damage="1", charges="2"), "Name the attack")
    table.do(strike("Wraith", "Hex", status="Mute", charges="2"), by=AMY)
    table.do(c.Learn("Amy", AbilityText(name="Hex"), remove=True), by=AMY)
    assert decide(table, *HIGH)["Amy"].charges_used == {}


def test_a_horrors_reactions_are_counted_by_the_round():
    lash = c.MakeAttack("Amy", typed=AbilityText(damage="1"), attacker="Wraith")
    table = duel().edit("Wraith", reactions=1).do(lash, *LOW).do(lash, *LOW).next().do(lash, *LOW)
    table.bends(lash, "no reactions", *LOW)
    assert table.next().next().do(lash, *HIGH).told(e.Attacked)[0].reaction
    assert not table.told(e.Bent)


def test_fatigue_weighs_on_a_typed_bonus():
    table = uncounted(fatigue=2).do(strike("Wraith", damage="1", bonus=5), 1, 1, by=AMY)
    assert table.told(e.Attacked)[0].rolled.total == 5


def test_a_hidden_horror_neither_attacks_nor_is_attacked():
    table = duel().horror("Lurker", hidden=True)
    table.refuses(strike("Lurker", damage="1"), "hidden")
    table.refuses(c.MakeAttack("Amy", typed=AbilityText(damage="1"), attacker="Lurker"), "hidden")


def torch(table=None):
    """Amy has asked to set the Wraith alight."""
    return (table or uncounted()).do(strike("Wraith", "Torch", status="Burning"), by=AMY)


@pytest.mark.parametrize("resist", [None, "dex"])
def test_a_player_gives_no_dt_to_an_attack_with_a_status(resist):
    typed = strike("Wraith", dt=30, status="Poisoned", resist=resist)
    duel(ct=12).refuses(typed, "Only the Overseer can set the DT", by=AMY)


def test_approval_does_not_let_a_player_give_the_dt():
    decide(torch(), *LOW).refuses(strike("Wraith", "Torch", dt=30), "Only the Overseer", by=AMY)


def test_the_overseers_dt_on_an_attack_is_its_statuss_threshold():
    assert duel().do(strike("Amy", dt=7, status="Poisoned"), *HIGH)["Amy"].statuses[0].threshold == 7


def test_a_player_does_not_attack_another_players_hunter():
    uncounted().hunter("John", pace=1).forbids(strike("John", damage="1"), "John is neither")


def test_a_co_overseers_approval_counts():
    table = torch(uncounted().do(c.SetCoOverseer(JOHN.id)))
    table.do(c.Decide(table.fight.requests[0].token, True), *LOW, by=JOHN)
    assert table.do(strike("Wraith"), *HIGH, by=AMY).statuses("Wraith") == ["Burning"]


def test_an_unsaved_attack_does_not_borrow_a_saved_ones_approval():
    table = decide(uncounted().do(strike("Wraith", "Attack", status="Mute"), by=AMY), *LOW)
    assert table.do(strike("Wraith", status="Petrified"), by=AMY).fight.requests


def test_each_attacker_has_one_attack_awaiting_approval():
    table = uncounted().hunter("John", pace=1).afflict("Amy", "Burning")
    table.do(c.Treat("Amy", "Burning", "Water"), by=AMY).do(strike("Wraith", status="Mute"), by=JOHN)
    torch(table).refuses(strike("Wraith", status="Mute"), "already has an attack waiting", by=AMY)


def test_a_ruling_settles_the_request_that_it_names():
    table = torch(uncounted().hunter("John", pace=1)).do(strike("Wraith", status="Mute"), by=JOHN)
    assert table.do(c.Decide(table.fight.requests[1].token, True), *HIGH).statuses("Wraith") == ["Mute"]


def test_a_request_goes_with_its_attacker_alone():
    table = torch(uncounted().hunter("John", pace=1)).do(strike("Wraith", status="Mute"), by=JOHN)
    assert [request.status for request in table.do(c.Remove("Amy")).fight.requests] == ["Mute"]


def test_an_attack_and_a_treatment_of_the_same_status_are_separate_requests():
    table = torch().afflict("Amy", "Burning").do(c.Treat("Amy", "Burning", "Water"), by=AMY)
    (request,) = table.do(c.RemoveStatus("Amy", "Burning")).fight.requests
    assert request.aimed.ability.name == "Torch"


@pytest.mark.parametrize("leave", [c.Remove("Ghoul"), c.Damage("Ghoul", "40")])
def test_an_approved_attack_passes_over_targets_that_are_gone(leave):
    def ruled(targets, *faces):
        table = uncounted().horror("Ghoul", pace=1).do(strike(targets, status="Mute"), by=AMY)
        return [aimed.who.name for aimed in decide(table.do(leave), *faces).told(e.Aimed)]

    assert (ruled("Ghoul, Wraith", *HIGH), ruled("Ghoul")) == (["Wraith"], [])


def test_one_of_several_saved_attacks_is_chosen_by_name():
    table = uncounted().learn("Amy", "Axe", damage="3").learn("Amy", "Bow", damage="5")
    table.refuses(strike("Wraith"), "Choose a saved attack", by=AMY)
    hp = [table.do(strike("Wraith", name), *HIGH, by=AMY)["Wraith"].hp for name in ("bow", "axe")]
    assert (hp, table["Amy"].charges_used) == ([35, 32], {})


def test_retyping_an_attack_keeps_its_spent_charges_and_deleting_it_does_not():
    table = duel().do(strike("Amy", "Wail", damage="1", charges="2"), *LOW)
    table.do(strike("Amy", "Claw", damage="1", charges="2"), *LOW).learn("Wraith", "WAIL", damage="2")
    assert table["Wraith"].charges_used == {"Claw": 1, "Wail": 1}
    assert table.do(c.Learn("Wraith", AbilityText(name="claw"), True))["Wraith"].charges_used == {"Wail": 1}


def test_retyping_an_attack_unchanged_keeps_its_approval():
    table = decide(torch(), *LOW).do(strike("Wraith", "Torch", status="Burning"), *HIGH, by=AMY)
    assert table.statuses("Wraith") == ["Burning"]


def test_an_ability_with_cm_charges_has_at_least_one():
    table = against_level("0").do(strike("Amy", "Wail", damage="1", charges=" cm "), *LOW)
    table.bends(strike("Amy", "Wail"), "no charges", *LOW)


def test_charges_lowered_below_those_spent_leave_none():
    table = duel().do(strike("Amy", "Wail", damage="1", charges="3"), *LOW).do(strike("Amy", "Wail"), *LOW)
    table.learn("Wraith", "Wail", charges="1").bends(strike("Amy", "Wail"), "no charges", *LOW)


def test_no_reactions_means_none_but_only_once_there_are_turns():
    lash = c.MakeAttack("Amy", typed=AbilityText(damage="1"), attacker="Wraith")
    table = Table().horror("Wraith", reactions=0, pace=1).hunter("Amy", pace=9).do(lash, *HIGH)
    table.begin().bends(lash, "no reactions", *LOW)


def test_one_target_who_can_dodge_calls_for_the_roll():
    table = downed().do(strike("Amy, David", damage="1"), *LOW)
    assert (table["Amy"].hp, table.waiting) == (30, ["death_roll:David"])


@pytest.mark.parametrize(("roll", "hp"), [(Mode.EDGE, 25), (Mode.SETBACK, 30)])
def test_the_attackers_edge_is_a_setback_for_whoever_resists(roll, hp):
    assert duel().do(strike("Amy", roll=roll, damage="5", resist="dex"), *HIGH, *LOW)["Amy"].hp == hp


def test_a_horror_rolls_one_die_of_an_open_count_and_no_more_on_a_plain_hit():
    table = against_level("5", criticals_double_dice=True)
    assert table.do(strike("Amy", damage="d6"), *HIGH, 4)["Amy"].hp == 26


def test_a_critical_doubles_the_dice_kept_too():
    table = duel(Table(criticals_double_dice=True))
    assert table.do(strike("Amy", damage="2d6kh1"), 10, 10, 1, 6, 2, 5)["Amy"].hp == 19


@pytest.mark.parametrize("core", [None, "str"])
def test_fatigue_weighs_on_the_core_modifier(core):
    table = uncounted(fatigue=2, core=core).do(strike("Wraith", damage="1"), 3, 3, by=AMY)
    assert table.told(e.Attacked)[0].rolled.total == 4


def test_only_what_hinders_an_attack_is_recalled_on_it():
    table = duel().afflict("Wraith", "Mute").afflict("Wraith", "Blinded").do(strike("Amy", damage="1"), *LOW)
    assert [(h.who.name, h.applied.status.name) for h in table.told(e.StatusRecalled)] == [
        ("Wraith", "Blinded")
    ]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ({"bonus": 1}, "damage, or a status"),
        ({"damage": "1", "charges": "0"}, "a number, CM"),
        ({"damage": "1", "charges": "2x"}, "a number, CM"),
        ({"damage": "1", "name": "Cut, thrust"}, "commas"),
    ],
)
def test_an_unusable_attack_is_not_saved(typed, saying):
    duel().refuses(c.Learn("Amy", AbilityText(**typed)), saying)


def test_an_approved_attack_with_no_target_left_is_not_made():
    assert not decide(torch().hit("Wraith", 40)).told(e.Attacked)


def test_a_critical_changes_no_number_by_default():
    assert duel().do(strike("Amy", damage="1d6"), 10, 10, 3)["Amy"].hp == 27


def test_an_unused_attack_that_is_retyped_has_all_its_new_charges():
    amy = duel().learn("Amy", "Hex", damage="1").learn("Amy", "Hex", damage="2", charges="3")["Amy"]
    assert amy.charges_left(amy.abilities[0]) == 3
