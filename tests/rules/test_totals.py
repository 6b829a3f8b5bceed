"""What is kept for the recap."""

import pytest

from rules import events as e
from rules.model.creature import Totals
from tests.rules.table import AMY, HOLD, LOW, MARK, Table, c, downed, duel, last_action


def tally(table, name):
    return table[name].totals.dealt, table[name].totals.taken


def test_damage_to_a_hunter_adds_up_as_taken():
    table = duel(resistant="fire").hit("Amy", "6 fire").hit("Amy", 4)
    assert (tally(table, "Wraith"), tally(table, "Amy")) == ((7, 0), (0, 7))


def test_damage_to_a_horror_counts_as_rolled_unless_it_plainly_passed_through():
    table = duel().edit("Wraith", resistant="fire").afflict("Wraith", "Incorporeal")
    table.do(c.Damage("Wraith", "6 fire + 4 impact"), by=AMY)
    assert (tally(table, "Amy"), tally(table, "Wraith")) == ((6, 0), (0, 6))


def test_nothing_is_counted_for_a_horror_while_it_is_hidden():
    table = duel().horror("Lurker", hidden=True).hit("Lurker", 3, source="Amy").hit("Amy", 2, source="Lurker")
    assert (tally(table, "Amy"), tally(table, "Lurker")) == ((0, 2), (0, 0))


def test_hurting_oneself_is_not_damage_dealt():
    table = duel().hit("Amy", 3, source="Amy")
    assert (tally(table, "Amy"), table.told(e.Damaged)[0].source) == ((0, 3), None)


@pytest.mark.parametrize(
    ("targets", "source", "dealer"),
    [("Amy", None, "Wraith"), ("Amy", "Ghoul", "Ghoul"), ("Ghoul", None, None), ("Amy, Ghoul", None, None)],
)
def test_without_a_source_damage_to_the_other_side_is_the_current_creatures(targets, source, dealer):
    told = duel().horror("Ghoul", pace=1).hit(targets, 1, source=source).told(e.Damaged)[0]
    assert (told.source and told.source.name) == dealer


def test_a_player_who_takes_damage_is_not_its_dealer():
    assert tally(duel().do(c.Damage("Amy", "3"), by=AMY), "Amy") == (0, 3)


def test_a_tick_is_dealt_by_its_source():
    assert tally(duel().afflict("Amy", "Burning").next(4), "Wraith") == (4, 0)


def test_death_rolls_that_held_are_counted():
    table = downed()
    for faces in (HOLD, MARK, HOLD):
        table.do(c.DeathRoll("David"), *faces)
    assert table["David"].totals.death_rolls_held == 2


def test_a_final_stand_is_remembered_until_a_revival():
    table = last_action().do(c.FinalAct("Burns the map"))
    assert table["David"].totals.final_stand == "Burns the map"
    assert table.do(c.Revive("David"))["David"].totals.final_stand == ""
    table.hit("David", 14).do(c.SetTerms("Charm", 9, "A word")).do(c.FinalRoll(), *LOW)
    assert "failed" in table["David"].totals.final_stand


def test_an_ordinary_blow_is_no_final_stand():
    assert duel().do(c.Damage("Wraith", "3"), by=AMY)["Amy"].totals == Totals(3, 0, 0, "", [30])


def test_a_hunters_trail_has_each_change_of_hp():
    table = duel(hp=20).hit("Amy", 5).do(c.Heal("Amy", "5")).hit("Amy", 0).do(c.Rest()).hit("Wraith", 1)
    assert (table["Amy"].totals.hp_trail, table["Wraith"].totals.hp_trail) == ([20, 15, 20, 30], [])


def test_a_full_trail_is_halved_and_keeps_its_start_and_its_dips():
    amy = Table().hunter("Amy", max_hp=99)["Amy"]
    for dip in range(1, 17):
        amy.set_hp(dip + 50)
        amy.set_hp(dip)
    assert amy.totals.hp_trail == [99, *range(1, 16), 66, 16]


def test_halving_a_trail_does_not_move_a_dip_earlier():
    amy = Table().hunter("Amy", max_hp=99)["Amy"]
    for hp in range(32, 0, -1):
        amy.set_hp(hp)
    assert amy.totals.hp_trail == [99, *range(31, 2, -2), 2, 1]
