"""Reach and placing where an ability, an approval or an import comes at them sideways."""

import pytest

from rules import engine
from rules import events as e
from rules.model.record import record_of
from tests.rules.maps import crypt
from tests.rules.table import AMY, GM, LOW, c, decide, strike, use


@pytest.mark.parametrize("by", [AMY, GM])
def test_a_line_at_someone_too_far_gives_the_distance(by):
    table = crypt().learn("Amy", "Ray", damage="1", area="line 20")
    rule, nearer = table.stopped(use("Ray", at="Ghoul", attacker="Amy", asks_first=True), by=by)
    assert "55 ft away" in rule and nearer


def test_an_import_whose_record_revives_a_hunter_gives_them_a_free_square():
    table = crypt()
    record = record_of(table.fight, table["David"])
    table.hit("David", 99).do(c.Skip()).go("A2")
    fight = engine.adopt(GM, table.fight, table.homebrew, 99, {table["David"].id: record}).fight
    assert fight.creatures[0].square != fight.creatures[1].square


def test_a_blinded_reaction_with_no_range_reaches_only_the_adjacent():
    table = (
        crypt(David="K1")
        .grant("Amy", "Guard", effect="negate")
        .afflict("Amy", "Blinded", resist="none")
        .next()
    )
    table.hit("David", 3).forbids(use("Guard", "David"), "ft away")


def test_an_attack_allowed_later_still_needs_its_range():
    table = crypt(Ghoul="B3").do(strike("Ghoul", "Hex", status="Mute", range="5"), by=AMY).place(Ghoul="L3")
    assert decide(table, *LOW).told(e.Bent)
