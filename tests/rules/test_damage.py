"""Damage, healing and death, where the rulebook is silent."""

import pytest

from rules import events as e
from rules.dice import Mode
from rules.input.fields import Stats
from rules.model.creature import State
from tests.rules.table import AMY, DAVID, HIGH, HOLD, LOW, MARK, Table, c, downed, duel, last_action

BANDAGE = c.Heal("David", "bandage", item_dt=12)


@pytest.mark.parametrize(
    ("defences", "amount", "taken"),
    [
        ({"resistant": "fire"}, "7 fire", 3),
        ({"vulnerable": "fire"}, "7 fire", 14),
        ({"resistant": "fire", "vulnerable": "fire"}, "7 fire", 7),
        ({"immune": "fire", "vulnerable": "fire"}, "7 fire", 0),
        ({"resistant": "fire, cold"}, "3 fire + 3 cold", 2),
        ({"resistant": "fire"}, "3 fire + 1 cold + 3 fire", 4),
        ({"immune": "fire"}, "7 true", 7),
        ({"immune": "fire"}, "7", 7),
        ({}, "5 - 5", 0),
    ],
)
def test_defences_work_on_each_type_apart(defences, amount, taken):
    assert Table().hunter("Amy", **defences).hit("Amy", amount)["Amy"].hp == 30 - taken


def test_hp_stays_between_zero_and_the_maximum():
    table = Table().hunter("Amy", hp=3)
    assert (table.hit("Amy", 9)["Amy"].hp, table.do(c.Heal("Amy", "99"))["Amy"].hp) == (0, 30)


def test_several_targets_share_one_roll():
    table = Table().horror("Ghoul", count=2).hit("ghoul 1, Ghoul 2, GHOUL 1", "1d6+1", 3)
    assert [ghoul.hp for ghoul in table.fight.creatures] == [36, 36]
    assert [ghoul.hp for ghoul in table.do(c.Heal("Ghoul 1,Ghoul 2", "1d4"), 2).fight.creatures] == [38, 38]


def test_the_downed_are_blind_and_stay_prone_after_waking():
    table = downed().do(c.MakeCheck("Awareness", 2, sense="sight"), by=DAVID)
    assert table.told(e.Checked)[0].check.success is False
    assert table.do(c.Heal("David", "1")).statuses("David") == ["Prone"]


def test_the_types_of_one_hit_add_up_to_a_lethal_one():
    assert downed().hit("David", "7 fire + 7 cold")["David"].dead


def test_each_tick_is_measured_alone():
    table = duel(max_hp=7, hp=1).afflict("Amy", "Burning").afflict("Amy", "Poisoned").next(6, 6)
    assert (table["Amy"].state, table.waiting) == (State.DOWNED, ["death_roll:Amy"])
    assert duel(max_hp=6).afflict("Amy", "Burning").afflict("Amy", "Poisoned").next(6)["Amy"].dead


def test_a_horror_at_zero_is_defeated_until_revived():
    table = duel().afflict("Wraith", "Mute").hit("Wraith", 40)
    assert (table["Wraith"].state, table.statuses("Wraith"), table.waiting) == (State.DEFEATED, [], [])
    table.refuses(c.Heal("Wraith", "5"), "defeated")
    table.refuses(c.Edit("Wraith", Stats(hp=5)), "defeated")
    assert table.do(c.Revive("Wraith"))["Wraith"].hp == 1
    table.refuses(c.Revive("Wraith"), "alive")


def test_death_clears_statuses_marks_and_owed_rolls():
    table = downed(marks=2).hit("David", 1).hit("David", 1).death_roll(*MARK)
    assert (table.statuses("David"), table["David"].marks, table.waiting) == ([], 0, ["final_terms:David"])


def test_a_correction_above_zero_wakes_and_is_shown_so():
    table = downed(marks=2).edit("David", hp=5)
    card = table.told(e.Corrected)[0].view
    assert (table["David"].marks, card.marks, card.state) == (0, 0, State.UP)


def test_a_correction_to_zero_downs_with_no_roll():
    table = duel().edit("Amy", hp=0)
    assert (table["Amy"].state, table.waiting, table.statuses("Amy")) == (State.DOWNED, [], ["Prone"])


def test_healing_of_nothing_or_under_antihealing_leaves_the_marks():
    table = downed(marks=1).do(c.Heal("David", "0")).afflict("David", "Antihealing").do(c.Skip())
    david = table.do(c.Heal("David", "5"))["David"]
    assert (david.hp, david.marks) == (0, 1)


@pytest.mark.parametrize(
    ("command", "rolls"),
    [
        (c.Damage("David", "2", status="Mute"), 1),
        (c.Damage("David", "0", status="Mute"), 1),
        (c.Damage("David", "0"), 0),
        (c.Damage("David", "5 fire"), 0),
        (c.AddStatus("David", "Invisible"), 0),
        (c.AddStatus("David", "Incorporeal"), 0),
        (c.AddStatus("David", "Invisible", hostile=True), 1),
        (c.AddStatus("David", "Petrified", hostile=False), 0),
    ],
)
def test_what_counts_as_one_hit_on_the_downed(command, rolls):
    assert len(downed(immune="fire").do(command).waiting) == rolls


def test_the_downing_blow_asks_no_roll_even_with_a_status():
    assert duel(hp=1).hit("Amy", 1, status="Mute").waiting == []


@pytest.mark.parametrize("aid", [c.Heal("David", "1"), c.Stabilize("David", "tools")])
def test_an_owed_roll_comes_before_aid(aid):
    table = downed().next().hit("David", 1)
    table.forbids(aid, "owes a death roll")
    assert table.do(c.Skip()).do(aid, by=AMY)["David"].hp == 1


def test_only_the_downed_roll_for_death_or_are_stabilized():
    duel().refuses(c.DeathRoll("Amy"), "not Downed")
    duel().refuses(c.Stabilize("Amy", "tools"), "not Downed")


def test_stabilizing_takes_edge_and_a_known_means():
    table = downed().next()
    table.refuses(c.Stabilize("David", "luck"), "means", by=AMY)
    assert table.do(c.Stabilize("David", roll=Mode.EDGE), *LOW, *HIGH, by=AMY)["David"].hp == 1


def test_antihealing_stops_only_an_item_from_stabilizing():
    table = downed().afflict("David", "Antihealing").do(c.Skip())
    table.next().forbids(c.Stabilize("David", "item"), "Antihealing")
    assert table.do(c.Stabilize("David", "tools"))["David"].hp == 1


def test_final_terms_can_change_until_the_roll():
    table = downed().hit("David", 14).do(c.SetTerms("Charm", 20, "A word")).do(c.SetTerms("Charm", 2, "Two"))
    assert table.do(c.FinalRoll(), *LOW, by=DAVID).waiting == ["final_action:David"]
    table.refuses(c.SetTerms("Charm", 20, "Three"), "roll is made")


def test_the_hunter_stays_dead_after_the_final_action():
    table = last_action()
    table.refuses(c.Heal("David", "5"), "dead", by=DAVID)
    table.do(c.Damage("Wraith", "5"), by=DAVID)
    assert (table["David"].state, table["Wraith"].hp, table.waiting) == (State.DEAD, 35, [])


def patient(**david):
    return Table().hunter("Amy", intellect="+2").hunter("David", **{"hp": 1} | david)


@pytest.mark.parametrize(("check", "hp"), [((5, 5), 8), ((5, 4), 4)])
def test_an_item_heals_the_recipients_cm_dice_halved_on_a_failed_check(check, hp):
    table = patient(core="Charm", charm="+3").do(BANDAGE, 1, 2, 4, *check, by=AMY)
    assert (table.sides, table["David"].hp) == ([4, 4, 4, 10, 10], hp)


def test_three_items_a_rest_and_none_at_full_hp():
    table = patient()
    for _ in range(3):
        table.do(BANDAGE, 1, *HIGH, by=AMY)
    table.refuses(BANDAGE, "3 healing items", by=AMY)
    table.do(c.Rest()).refuses(BANDAGE, "full HP", by=AMY)
    assert table.hit("David", 9).do(BANDAGE, 4, *HIGH, by=AMY)["David"].hp == 25


def test_the_downed_do_not_treat_themselves_by_default():
    table = downed().next().next().do(BANDAGE, 3, *HOLD)
    assert table.told(e.Checked)[0].who.name == "Amy"
    Table().hunter("David", hp=0).refuses(BANDAGE, "healer")


def test_fatigue_lowers_modifiers_ht_and_pace():
    table = Table().hunter("Amy", fatigue=2, dexterity="+1", awareness="+1").begin(5, 5)
    assert (table["Amy"].pace, table["Amy"].ht) == (10, 9)
    assert table.do(c.MakeCheck("Charm"), 5, 5).told(e.Checked)[0].check.rolled.total == 8


@pytest.mark.parametrize(("clear", "fatigue"), [(False, 2), (True, 0)])
def test_a_rest_restores_the_living_party_alone(clear, fatigue):
    table = downed(marks=1, fatigue=3).hit("Amy", 30).hit("Wraith", 5).do(c.Rest(clear))
    assert (table["David"].hp, table["David"].marks, table["David"].fatigue) == (14, 0, fatigue)
    assert (table["Amy"].hp, table["Wraith"].hp) == (0, 35)


def test_a_penalty_turns_neither_damage_into_healing_nor_healing_into_damage():
    table = duel(hp=20).hit("Amy", "1d4 - 3", 1)
    assert (table["Amy"].hp, table.do(c.Heal("Amy", "1d4 - 3"), 1)["Amy"].hp) == (20, 20)


def test_the_downed_do_not_fall_again():
    assert not downed().hit("David", 1).told(e.Downed)


def test_a_status_that_does_not_take_is_no_hit():
    assert downed().afflict("David", "Prone").waiting == []


def test_waking_drops_that_hunters_owed_rolls_and_no_other_wait():
    table = downed().hunter("John", hp=0, pace=1).next().afflict("David", "Mute").do(c.Skip()).next().next()
    table.hit("David, John", 1).edit("David", hp=3)
    assert table.waiting == ["threshold:David", "death_roll:John"]


def test_another_hunters_owed_roll_does_not_hold_up_healing():
    assert downed().hit("David", 1).hit("Amy", 5).do(c.Heal("Amy", "2"))["Amy"].hp == 27


def test_the_dead_can_be_renamed():
    assert last_action().edit("David", name="Dave")["Dave"].dead


def test_an_item_heals_at_least_one_die():
    assert (
        duel(hp=5, core="str", strength="-1").next().do(c.Heal("Amy", "d4", 9), 3, *HIGH, by=AMY)["Amy"].hp
        == 8
    )


def test_a_rest_gives_back_all_items_and_adds_no_fatigue():
    amy = duel(hp=5).next().do(c.Heal("Amy", "d4", 9), 3, *HIGH, by=AMY).do(c.Rest())["Amy"]
    assert (amy.items_used, amy.fatigue) == (0, 0)


def test_a_rest_takes_one_point_of_fatigue_by_default():
    assert duel(fatigue=3).do(c.Rest())["Amy"].fatigue == 2


def test_a_grapple_whose_grappler_falls_to_the_same_blow_is_no_hit():
    table = downed(immune="fire").hit("Wraith, David", "40 fire", status="Grappled")
    assert table.waiting == []


def test_true_damage_ignores_even_a_defence_against_it_from_a_file():
    table = duel()
    table["Amy"].immune = ("true",)
    assert table.hit("Amy", "4 true")["Amy"].hp == 26
