"""Whose a Hunter is, what it is known by, and who may go back in time."""

import pytest
from msgspec.structs import replace

from rules import events as e
from rules.input.fields import Stats
from rules.model.sheet import Kind, Sheet
from rules.visibility.views import mention
from tests.rules.table import AMY, GM, HIGH, JOHN, LOW, Table, c, duel

SAVED = Sheet(name="Amy", kind=Kind.HUNTER, max_hp=9, hp=9)


def brought_in(by, last_overseer):
    table = Table().do(c.SetCoOverseer(JOHN.id))
    return table.do(c.Join(Stats(), AMY.id, replace(SAVED, overseer=last_overseer)), by=by)


@pytest.mark.parametrize(
    ("by", "last_overseer", "unclaimed"),
    [(AMY, 99, False), (GM, GM.id, False), (JOHN, GM.id, False), (JOHN, JOHN.id, False), (GM, 99, True)],
)
def test_only_a_stranger_leaves_a_saved_hunter_unclaimed(by, last_overseer, unclaimed):
    assert brought_in(by, last_overseer)["Amy"].unclaimed is unclaimed


def test_a_hunter_is_claimed_by_their_player_taking_part_and_by_nobody_else():
    table = brought_in(GM, 99)
    assert table.do(c.MakeCheck("Charm", creature="Amy"), *LOW, by=JOHN)["Amy"].unclaimed
    assert not table.do(c.MakeCheck("Charm"), *LOW, by=AMY)["Amy"].unclaimed


def test_a_new_hunter_made_for_a_player_is_claimed_and_the_table_is_told_whose_it_is():
    table = Table().do(c.Join(Stats(name="Amy", max_hp=9), AMY.id))
    assert not table["Amy"].unclaimed
    assert table.told(e.Reassigned) == [e.Reassigned(mention(table["Amy"]), AMY.id)]
    table.do(c.Edit("Amy", Stats(), JOHN.id))
    assert table.outcome.events == [e.Reassigned(mention(table["Amy"]), JOHN.id)]
    assert not table.do(c.Edit("Amy", Stats(), JOHN.id)).told(e.Reassigned)


def test_a_key_outlasts_renames_and_is_never_shared_in_view():
    table = Table().horror("Rat").edit("Rat", name="Boss").edit("Boss", name="King")
    table.horror("Rat").edit("Rat", name="Queen").horror("Rat")
    assert [table[name].key for name in ("King", "Queen", "Rat")] == ["rat", "rat,", "rat,,"]


def test_a_hidden_horror_has_no_say_in_anyones_key():
    table = Table().horror("Amy", hidden=True).hunter("Amy").edit("Amy", name="Bea")
    assert table["Bea"].key == "amy"


def test_a_newcomer_whose_place_has_passed_is_told_when_they_act():
    table = duel().hunter("John", *HIGH, dexterity="+9")
    assert table.told(e.HeldBack) == [e.HeldBack(mention(table["John"]), 2)]
