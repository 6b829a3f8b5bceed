"""A hit that would fell someone who can react waits for them."""

import pytest

from rules import events as e
from tests.rules.table import (
    AMY,
    JOHN,
    c,
    guarded,
    use,
)


def threatened(effect="negate", amount=12):
    return guarded(effect, hp=10).hit("Amy", amount, status="Burning")


@pytest.mark.parametrize(
    ("amount", "hp", "waiting"), [(9, 1, []), (10, 10, ["reaction:Amy"]), (30, 10, ["reaction:Amy"])]
)
def test_only_a_hit_that_would_down_or_kill_waits(amount, hp, waiting):
    table = threatened(amount=amount)
    assert (table["Amy"].hp, table.waiting, bool(table.told(e.Threatened, public=True))) == (
        hp,
        waiting,
        bool(waiting),
    )


def test_a_barrier_that_keeps_them_up_means_no_wait():
    assert guarded(hp=10).do(c.Heal("Amy", "3", barrier=True)).hit("Amy", 12)["Amy"].hp == 1


def test_there_is_no_wait_for_a_reaction_that_is_not_ready():
    assert guarded(hp=10).afflict("Amy", "Stunned").hit("Amy", 10)["Amy"].downed
    assert guarded(hp=10, charges="1").hit("Amy", 1).use("Amy", "Guard").hit("Amy", 10)["Amy"].downed


def test_it_holds_up_the_turn_but_not_the_other_targets():
    table = guarded(hp=10).hunter("John", pace=1).hit("Amy, John", 12)
    table.refuses(c.Next(), "reaction")
    assert table["John"].hp == 18


@pytest.mark.parametrize(
    ("effect", "amount", "hp", "statuses"),
    [("negate", 40, 10, []), ("halve", 13, 4, ["Burning"]), ("halve", 40, 0, ["Prone", "Burning"])],
)
def test_reacting_settles_it(effect, amount, hp, statuses):
    table = threatened(effect, amount).use("Amy", "Guard")
    assert (table["Amy"].hp, table["Amy"].dead, table.statuses("Amy"), table.waiting) == (
        hp,
        False,
        statuses,
        [],
    )


@pytest.mark.parametrize("skipped", [False, True])
def test_taking_it_or_a_skip_lands_it_whole(skipped):
    table = threatened()
    table.do(c.Skip()) if skipped else table.do(c.TakeHit(table["Amy"].id), by=AMY)
    assert (table["Amy"].downed, table.statuses("Amy"), table["Amy"].charges_used) == (
        True,
        ["Prone", "Burning"],
        {},
    )
    table.forbids(use("Guard"), "passed").refuses(c.TakeHit(table["Amy"].id), "No hit", by=AMY)


def test_nobody_takes_anothers_hit_for_them():
    table = threatened().hunter("John", pace=1)
    table.refuses(c.TakeHit(table["Amy"].id), "Only Amy's player", by=JOHN)


def test_two_hits_wait_in_order():
    table = threatened().hit("Amy", 40).use("Amy", "Guard")
    assert (table.waiting, table.do(c.Skip())["Amy"].dead) == (["reaction:Amy"], True)


@pytest.mark.parametrize(("since", "hp"), [(c.Heal("Amy", "10"), 8), (c.AddStatus("Amy", "Stunned"), 0)])
def test_it_lands_once_there_is_nothing_to_wait_for(since, hp):
    table = threatened().do(since)
    assert (table["Amy"].hp, table.waiting) == (hp, [])


def test_it_lands_as_the_fight_ends():
    table = threatened().end()
    assert table.waiting == []
    assert table["Amy"].downed


def test_it_goes_with_its_target():
    assert threatened().do(c.Remove("Amy")).waiting == []


def test_it_outlasts_its_dealer_but_for_a_grapple():
    table = guarded(hp=10).hit("Amy", 12, status="Grappled").do(c.Remove("Wraith")).do(c.Skip())
    assert (table["Amy"].hp, table.statuses("Amy")) == (0, ["Prone"])
