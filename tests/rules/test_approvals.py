"""The Overseer's one Allow for a player's ability."""

import pytest

from rules import events as e
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from tests.rules.table import (
    AMY,
    HIGH,
    Table,
    c,
    decide,
    duel,
    guarded,
    party,
    use,
)


def asked(table):
    return [request.abilities for request in table.fight.requests]


@pytest.mark.parametrize(
    "typed",
    [
        {"status": "Mute"},
        {"status": "Invisible"},
        {"effect": "negate"},
        {"effect": "halve"},
        {"effect": "ward"},
    ],
)
def test_it_is_asked_on_saving_but_not_for_a_horror(typed):
    table = duel().learn("Amy", "Art", **typed)
    assert (asked(table), len(table.told(e.ApprovalAsked, public=True)), table.waiting) == ([("Art",)], 1, [])
    assert asked(duel().learn("Wraith", "Art", **typed)) == []


@pytest.mark.parametrize(
    "typed",
    [{"damage": "9"}, {"healing": "9"}, {"barrier": "9"}, {"removes": "Mute"}, {"effect": "stabilize"}],
)
def test_the_rest_need_none(typed):
    assert asked(duel().learn("Amy", "Art", **typed)) == []


def test_it_is_asked_when_the_hunter_joins():
    table = decide(Table().hunter("Amy").learn("Amy", "Art", effect="ward"), allow=False).do(c.SitOut("Amy"))
    assert asked(table.do(c.Join(Stats(name="Amy")), by=AMY)) == [("Art",)]


def test_one_allow_covers_all_that_were_asked_and_lasts_into_the_next_fight():
    table = party().learn("Amy", "Hex", status="Mute").learn("Amy", "Charm", effect="ward").start_next()
    assert asked(table) == [("Hex", "Charm")]
    decide(table).end().start_next().horror("Wraith").use("Amy", "Hex", "Wraith", *HIGH)
    assert (asked(table), table.statuses("Wraith")) == ([], ["Mute"])


def test_a_change_is_asked_about_again_and_saving_the_same_is_not():
    assert asked(guarded().learn("Amy", "Guard", charges="2")) == []
    assert asked(guarded().learn("Amy", "Guard", charges="9")) == [("Guard",)]


def test_nothing_is_allowed_unseen():
    table = duel().learn("Amy", "Hex", status="Mute")
    stale = c.Decide(table.fight.requests[0].token, True)
    table.learn("Amy", "Hex", status="Petrified").refuses(stale, "settled")


@pytest.mark.parametrize(
    "change",
    [c.Learn("Amy", AbilityText(name="Hex"), True), c.Learn("Amy", AbilityText(name="Hex", status="none"))],
)
def test_the_question_goes_when_there_is_nothing_to_allow(change):
    assert asked(duel().learn("Amy", "Hex", damage="1", status="Mute").do(change)) == []


@pytest.mark.parametrize("effect", ["negate", "halve", "ward"])
def test_until_then_a_reaction_or_ward_does_nothing(effect):
    assert duel().learn("Amy", "Guard", effect=effect).hit("Amy", 30)["Amy"].dead


def test_until_then_a_reaction_breaks_a_rule():
    duel().learn("Amy", "Guard", effect="negate").hit("Amy", 3).forbids(use("Guard"), "not allowed")


def test_until_then_each_use_of_a_status_is_asked_about_and_costs_nothing():
    table = duel().next().learn("Amy", "Hex", status="Mute", charges="1").use("Amy", "Hex", "Wraith")
    assert (len(table.told(e.Requested)), table.fight.turn.action_spent, table["Amy"].charges_used) == (
        1,
        False,
        {},
    )
    table.do(c.Decide(table.fight.requests[-1].token, True), *HIGH)
    assert (table.statuses("Wraith"), table.fight.turn.action_spent, asked(table)) == (["Mute"], True, [])
