"""Taking back a hit that has landed."""

import pytest

from rules import events as e
from tests.rules.table import (
    AMY,
    HIGH,
    c,
    downed,
    duel,
    guarded,
    strike,
    use,
)


def test_a_hit_lands_and_negating_takes_back_one_targets_share():
    table = guarded().hunter("John", pace=1).do(strike("Amy, John", damage="7", status="Burning"), *HIGH)
    assert (table["Amy"].hp, table.waiting) == (23, [])
    table.use("Amy", "Guard")
    assert (table["Amy"].hp, table.statuses("Amy"), table["Amy"].charges_used) == (30, [], {"Guard": 1})
    assert (table["John"].hp, table.statuses("John")) == (23, ["Burning"])
    assert (table["Wraith"].totals.dealt, table["Amy"].totals.taken) == (7, 0)


def test_halving_rounds_down_and_leaves_the_status():
    table = guarded("halve").hit("Amy", 7, status="Burning").use("Amy", "Guard")
    assert (table["Amy"].hp, table.statuses("Amy"), table["Wraith"].totals.dealt) == (27, ["Burning"], 3)


@pytest.mark.parametrize("effect", ["negate", "halve"])
def test_a_hit_takes_one_reaction(effect):
    guarded(effect).hit("Amy", 8).use("Amy", "Guard").refuses(use("Guard"), "no hit|passed", by=AMY)


def test_only_the_last_hit_on_them_is_taken_back():
    table = guarded().hit("Amy", 3).hit("Amy", 5).use("Amy", "Guard")
    assert table["Amy"].hp == 27
    table.refuses(use("Guard"), "no hit", by=AMY)


def test_it_outlasts_hits_on_others_but_not_the_start_of_their_turn():
    assert guarded().hit("Amy", 3).hit("Wraith", 5).use("Amy", "Guard")["Amy"].hp == 30
    guarded().hit("Amy", 3).next().refuses(use("Guard"), "no hit", by=AMY)


def test_a_friendly_status_is_not_the_next_hit():
    table = guarded().hit("Amy", 7).afflict("Amy", "Invisible").use("Amy", "Guard")
    assert (table["Amy"].hp, table.statuses("Amy")) == (30, ["Invisible"])


def test_what_has_happened_since_is_kept():
    assert guarded(hp=10).hit("Amy", 5).do(c.Heal("Amy", "2")).use("Amy", "Guard")["Amy"].hp == 12


def test_a_status_that_was_replaced_comes_back():
    table = guarded().afflict("Amy", "Poisoned", dt=7)
    before = table["Amy"].statuses
    assert table.hit("Amy", 1, status="Poisoned").use("Amy", "Guard")["Amy"].statuses == before


@pytest.mark.parametrize(("effect", "after"), [("negate", (30, 5)), ("halve", (30, 1))])
def test_the_barrier_comes_back(effect, after):
    amy = guarded(effect).do(c.Heal("Amy", "5", barrier=True)).hit("Amy", 8).use("Amy", "Guard")["Amy"]
    assert (amy.hp, amy.barrier) == after


@pytest.mark.parametrize("status", ["Stunned", "Unconscious", "Grappled"])
def test_what_the_hit_itself_did_stops_no_reaction(status):
    assert guarded().hit("Amy", 1, status=status).use("Amy", "Guard").statuses("Amy") == []


def test_those_who_could_not_act_have_none():
    guarded().afflict("Amy", "Stunned").hit("Amy", 1).forbids(use("Guard"), "Stunned")
    guarded(hp=0).hit("Amy", 1).forbids(use("Guard"), "Downed")


def test_a_tick_allows_none():
    table = guarded(hp=3).afflict("Amy", "Burning")
    table.next(1).refuses(use("Guard"), "no hit", by=AMY)
    assert (table.next().next(6)["Amy"].downed, table.waiting) == (True, [])


def test_a_target_shields_someone_else_and_their_owed_roll_goes():
    table = downed().grant("Amy", "Guard", effect="negate").hit("David", 1).hit("David", 1)
    assert (table.use("Amy", "Guard", "David").waiting, table["David"].downed) == (["death_roll:David"], True)
    table.refuses(use("Guard", "Amy, David"), "one target", by=AMY)


def test_a_horrors_reaction_shows_by_no_pause_and_undoes_its_defeat():
    table = duel().edit("Wraith", reactions=1).learn("Wraith", "Fade", effect="negate")
    table.afflict("Amy", "Grappled").next().do(c.Damage("Wraith", "50"), by=AMY)
    assert (table.fight.won, table.waiting, table.statuses("Amy")) == (True, [], [])
    wraith = table.use("Wraith", "Fade")["Wraith"]
    assert (wraith.hp, wraith.dead, wraith.reactions_used, table.told(e.Bent)) == (40, False, 1, [])
    assert (table.statuses("Amy"), table["Amy"].totals.dealt) == (["Grappled"], 0)


def test_a_player_does_not_use_a_horrors_reaction():
    table = duel().learn("Wraith", "Fade", effect="negate").hit("Wraith", 1)
    table.refuses(use("Fade", attacker="Wraith"), "Only the Overseer", by=AMY)
