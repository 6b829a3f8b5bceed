"""Carrying a fight's changes back to a saved Hunter."""

import pytest
from msgspec.structs import replace

from rules.attributes import Attribute
from rules.model.carry import merge
from rules.model.sheet import Attack, Kind, Sheet

BASE = Sheet(name="Amy", kind=Kind.HUNTER, max_hp=12, hp=12, attacks=(Attack("Hex", "d6", charges=2),))


def test_hp_fatigue_and_death_carry_over_but_the_name_does_not():
    changed = replace(BASE, hp=0, dead=True, fatigue=2)
    assert merge(BASE, replace(changed, name="Aimee"), BASE) == (changed, ())


def test_changes_to_different_things_are_both_kept():
    assert merge(BASE, replace(BASE, hp=5), replace(BASE, fatigue=1)) == (replace(BASE, hp=5, fatigue=1), ())


def test_where_both_changed_the_saved_sheet_wins_and_that_is_reported():
    saved = replace(BASE, hp=7)
    assert merge(BASE, replace(BASE, hp=0, dead=True), saved) == (saved, ("HP",))


def test_hp_fits_a_maximum_that_was_lowered_elsewhere():
    base = replace(BASE, hp=3)
    assert merge(base, BASE, replace(base, max_hp=8))[0].hp == 8


def test_charges_do_not_outlive_an_attack_that_was_deleted_elsewhere():
    assert (
        merge(BASE, replace(BASE, charges_used={"Hex": 1}), replace(BASE, attacks=()))[0].charges_used == {}
    )


def test_merging_backwards_takes_a_result_back():
    changed = replace(BASE, hp=0, dead=True)
    assert merge(changed, BASE, merge(BASE, changed, BASE)[0]) == (BASE, ())


@pytest.mark.parametrize(
    ("field", "mine", "theirs", "label"),
    [
        ("max_hp", 13, 14, "maximum HP"),
        ("fatigue", 1, 2, "Fatigue"),
        ("items_used", 1, 2, "healing items"),
        ("attacks", (), (Attack("Axe", "d8"),), "attacks"),
        ("approvals", {"Hex": 1}, {"Hex": 2}, "attacks"),
        ("charges_used", {"Hex": 1}, {"Hex": 2}, "charges"),
        ("modifiers", {Attribute.CHARM: 1}, {Attribute.CHARM: 2}, "attributes"),
        ("core", Attribute.CHARM, Attribute.STRENGTH, "attributes"),
        ("given_ct", 11, 12, "CT"),
        ("given_ht", 11, 12, "HT"),
        ("base_speed", 20, 40, "Speed"),
        *[(defence, ("fire",), ("cold",), "defences") for defence in ("resistant", "vulnerable", "immune")],
    ],
)
def test_each_part_of_a_sheet_is_carried_unless_it_changed_otherwise_elsewhere(field, mine, theirs, label):
    changed, saved = replace(BASE, **{field: mine}), replace(BASE, **{field: theirs})
    assert merge(BASE, changed, BASE) == merge(BASE, changed, changed) == (changed, ())
    assert merge(BASE, changed, saved) == (saved, (label,))
