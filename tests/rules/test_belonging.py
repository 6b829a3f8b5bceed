"""Whose a Hunter is, and what it is known by."""

from rules import events as e
from rules.input.fields import Stats
from rules.visibility.views import mention
from tests.rules.table import AMY, HIGH, JOHN, Table, c, duel


def test_the_table_is_told_whose_a_hunter_is():
    table = Table().do(c.Join(Stats(name="Amy", max_hp=9), AMY.id))
    assert table.told(e.StandsIn) == [e.StandsIn(mention(table["Amy"]), AMY.id)]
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
