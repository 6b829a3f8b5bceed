"""The Overseer negates, halves or spares one target's hit."""

import pytest

from rules.death.reacting import Change
from rules.input.fields import Stats
from tests.rules.table import (
    AMY,
    HOLD,
    c,
    downed,
    duel,
    guarded,
    last_action,
)


def test_each_target_of_the_last_hit_is_amended_alone():
    table = duel().hunter("John", pace=1).hunter("David", pace=1).hit("Amy, John, David", 9)
    table.amend("Amy", "halve").amend("John", "negate")
    assert [table[name].hp for name in ("Amy", "John", "David")] == [26, 30, 21]


def test_an_earlier_hit_is_past_amending():
    duel().hit("Amy", 3).hit("Wraith", 3).refuses(c.AmendHit("Amy", Change.NEGATE), "no hit")


def test_only_the_overseer_amends():
    duel().hit("Amy", 3).refuses(c.AmendHit("Amy", Change.NEGATE), "Overseer", by=AMY)


@pytest.mark.parametrize(
    ("how", "hp", "statuses"),
    [("negate", 30, ["Mute"]), ("halve", 15, ["Mute"]), ("spare", 0, ["Mute", "Prone"])],
)
def test_an_instant_death_is_taken_back_with_its_final_stand(how, hp, statuses):
    table = duel().afflict("Amy", "Mute").hit("Amy", 30).amend("Amy", how)
    assert (table["Amy"].hp, table["Amy"].dead, table.statuses("Amy"), table.waiting) == (
        hp,
        False,
        statuses,
        [],
    )


@pytest.mark.parametrize(("how", "waiting"), [("negate", []), ("spare", ["death_roll:David"])])
def test_the_downed_keep_their_marks(how, waiting):
    table = downed(marks=2).hit("David", 14).amend("David", how)
    assert (table["David"].downed, table["David"].marks, table.waiting) == (True, 2, waiting)


@pytest.mark.parametrize(("target", "amount"), [("Amy", 29), ("Wraith", 40)])
def test_only_a_hunter_killed_outright_is_spared(target, amount):
    duel(hp=5).hit(target, amount).refuses(c.AmendHit(target, Change.SPARE), "nothing to spare")


def test_a_waiting_hit_is_amended_at_no_charge():
    table = guarded().hit("Amy", 30).amend("Amy", "spare")
    assert (table["Amy"].downed, table["Amy"].charges_used, table.waiting) == (True, {}, [])


def test_one_who_died_on_their_own_turn_has_the_rest_of_it():
    table = duel().next().do(c.Move(5), by=AMY).hit("Amy", 30).amend("Amy", "negate")
    assert (table.turn, table.do(c.Move(5), by=AMY)["Amy"].movement_left) == ("Amy", 20)


def test_a_fall_is_taken_back_with_the_hold_that_it_broke():
    table = duel(hp=5).afflict("Wraith", "Grappled", source="Amy").hit("Amy", 5)
    assert table.statuses("Wraith") == []
    assert (table.amend("Amy", "negate").statuses("Wraith"), table.statuses("Amy")) == (["Grappled"], [])


@pytest.mark.parametrize(
    ("since", "faces"),
    [
        (c.DeathRoll("Amy"), HOLD),
        (c.Stabilize("Amy", "tools"), ()),
        (c.Rest(), ()),
        (c.Edit("Amy", Stats(hp=2)), ()),
        (c.End(), ()),
    ],
)
def test_what_follows_from_a_hit_makes_it_final(since, faces):
    duel(hp=5).hit("Amy", 5).do(since, *faces).refuses(c.AmendHit("Amy", Change.NEGATE), "no hit")


def test_the_final_roll_makes_it_final():
    last_action().refuses(c.AmendHit("David", Change.SPARE), "no hit")
