"""`party` and `horrors` as targets."""

import pytest

from rules import events as e
from tests.rules.table import AMY, Table, c, duel, party


def crowd():
    """David is Downed, John is dead, Eve sits out, the Rat is defeated and the Lurker is hidden."""
    table = Table().hunter("Amy").hunter("David", hp=0).hunter("John").hunter("Eve").ally("Dog")
    table.horror("Ghoul", count=2).horror("Rat").horror("Lurker", hidden=True)
    return table.hit("John, Rat", 40).do(c.Skip()).do(c.SitOut("Eve"))


def struck(table):
    return [told.who.name for told in table.told(e.Damaged)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("party", ["Amy", "David"]),
        (" PARTY ", ["Amy", "David"]),
        ("Horrors", ["Ghoul 1", "Ghoul 2"]),
        ("party, dog", ["Amy", "David", "Dog"]),
        ("party, Amy, party", ["Amy", "David"]),
        ("horrors,party", ["Ghoul 1", "Ghoul 2", "Amy", "David"]),
        ("horrors, Lurker", ["Ghoul 1", "Ghoul 2", "Lurker"]),
    ],
)
def test_a_side_is_those_of_it_in_play_once_each(typed, meant):
    assert struck(crowd().hit(typed, 1)) == meant


def test_a_hidden_horror_makes_no_difference_to_a_side():
    assert not crowd().hit("horrors", 1).outcome.secret
    alone, watched, blow = Table().hunter("Amy"), Table().hunter("Amy"), c.Damage("horrors", "1")
    watched.horror("Lurker", hidden=True)
    assert watched.refuses(blow, "nobody", by=AMY) == alone.refuses(blow, "nobody", by=AMY)


def test_someones_own_name_comes_first():
    assert struck(duel().ally("Party", pace=1).hit("party", 1)) == ["Party"]


def test_a_side_gives_a_player_no_more_say():
    assert struck(crowd().do(c.Damage("horrors", "1"), by=AMY)) == ["Ghoul 1", "Ghoul 2"]
    party().forbids(c.Damage("party", "1"), "David is neither")


def test_a_status_is_taken_from_those_of_a_side_who_have_it():
    table = party().afflict("David", "Mute").afflict("party", "Prone").do(c.RemoveStatus("party", "mute"))
    assert table.statuses("Amy") == table.statuses("David") == ["Prone"]
    table.refuses(c.RemoveStatus("party", "Mute"), "status")
