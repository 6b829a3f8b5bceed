"""The buttons that a fight offers, and who is waited for."""

import pytest

from rules import commands as c
from rules import offers
from rules.refusal import Refusal
from tests.rules.table import AMY, DAVID, GM, HIGH, HOLD, LOW, Table, downed, duel, last_action


def actions(table):
    return [offer.action for offer in offers.offers(table.fight)]


def key(table, action):
    return next(offer.key for offer in offers.offers(table.fight) if offer.action == action)


@pytest.mark.parametrize(
    ("scene", "action", "actor", "faces"),
    [
        (lambda: Table().hunter("Amy", pace=1), "begin", GM, ()),
        (lambda: Table().hunter("Amy", pace=1).begin(), "next", AMY, ()),
        (lambda: Table().hunter("David", hp=0), "death", DAVID, HOLD),
        (lambda: Table().hunter("David", hp=0).hunter("Amy"), "stabilize", AMY, LOW),
        (lambda: downed().hit("David", 1).hit("David", 1), "death", DAVID, HOLD),
        (lambda: downed().hit("David", 1).hit("David", 1), "skip", GM, ()),
        (lambda: downed().next().next(), "last", DAVID, HOLD),
        (lambda: downed().next(), "stabilize", AMY, LOW),
        (lambda: duel().afflict("Amy", "Grappled").next(), "escape", AMY, (*LOW, *HIGH)),
        (lambda: duel().afflict("Amy", "Prone").next(), "stand", AMY, ()),
        (lambda: downed().hit("David", 14).do(c.SetTerms("Charm", 9, "A word")), "final", DAVID, HIGH),
    ],
)
def test_a_second_click_is_out_of_date(scene, action, actor, faces):
    table = scene()
    button = key(table, action)
    table.do(offers.claim(table.fight, actor, button).command, *faces, by=actor)
    with pytest.raises(Refusal, match="out of date"):
        offers.claim(table.fight, actor, button)


@pytest.mark.parametrize("action", ["death", "skip"])
def test_a_button_is_not_for_the_wrong_person(action):
    table = downed().hit("David", 1)
    with pytest.raises(Refusal, match="Only"):
        offers.claim(table.fight, AMY, key(table, action))


def test_a_moment_played_again_has_new_buttons():
    table = duel()
    before, first = table.fight, key(table.next(), "next")
    table.fight = before
    assert key(table.next(), "next") != first


def test_what_would_be_refused_is_not_offered():
    assert actions(Table().horror("Lurker", hidden=True)) == ["join"]
    assert "stand" not in actions(duel().afflict("Amy", "Prone").afflict("Amy", "Grappled").next())
    assert actions(duel().afflict("Amy", "Stunned").next()) == ["next", "join"]
    assert actions(duel().do(c.End())) == []
    table = downed(Table(antihealing_blocks_stabilizing=True)).afflict("David", "Antihealing").do(c.Skip())
    assert not {"stabilize", "aid"} & set(actions(table.next()))


@pytest.mark.parametrize(
    ("scene", "first", "actor"),
    [
        (duel, "next", GM),
        (lambda: duel().next(), "next", AMY),
        (lambda: duel().next().afflict("Amy", "Mute").next(), "dt", GM),
        (lambda: downed().hit("David", 1), "death", DAVID),
        (lambda: downed().hit("David", 14), "terms", GM),
        (last_action, "act", DAVID),
    ],
)
def test_whoever_holds_the_fight_up_is_awaited_and_offered_first(scene, first, actor):
    table = scene()
    assert (actions(table)[0], list(offers.awaited(table.fight).values())) == (first, [actor.id])
