"""Rules that the Overseer bends, and a player's plea that they do."""

import pytest

from rules import events as e
from rules.commands.requests import plea_of
from rules.model.fight import Plea
from rules.refusal import Refusal
from tests.rules.table import AMY, GM, HIGH, LOW, c, decide, downed, duel, strike, use

SWING = strike("Wraith", damage="1d6")


def test_the_overseers_command_goes_through_and_says_what_it_bends():
    table = duel().bends(c.MakeAttack("Wraith", typed=SWING.typed, attacker="Amy"), "turn", *HIGH, 4)
    assert (table["Wraith"].hp, len(table.told(e.Bent, public=True))) == (36, 1)


def test_a_rule_bent_for_a_horror_is_told_in_private():
    bite = strike("Amy", damage="1")
    table = duel().do(bite, *LOW).bends(bite, "action", *HIGH)
    assert (table["Amy"].hp, table.told(e.Bent, public=True)) == (29, [])


def test_a_lawful_command_bends_nothing():
    assert duel().next().do(SWING, *LOW).told(e.Bent) == []


def test_a_refusal_names_every_rule_and_draws_no_die():
    table = duel().afflict("Amy", "Disarmed").forbids(SWING, "turn.*Disarmed")
    assert table.sides == []


@pytest.mark.parametrize("actor", [GM, AMY])
@pytest.mark.parametrize(
    "command", [c.Heal("David", "1"), use("Mend", "David", attacker="Amy"), c.Stand("Amy")]
)
def test_what_cannot_be_done_at_all_is_refused_to_everyone(command, actor):
    table = downed().learn("Amy", "Mend", healing="1").hit("David", 14)
    with pytest.raises(Refusal) as refusal:
        table.do(command, by=actor)
    assert refusal.type is Refusal
    table.refuses(c.AskToBend(plea_of(AMY, command)), "dead|not Prone", by=AMY)


def test_a_plea_rolls_nothing_and_holds_nothing_up():
    table = duel().plead(SWING)
    (pleaded,) = table.told(e.Pleaded, public=True)
    assert (pleaded.who.name, [who.name for who in pleaded.targets], len(pleaded.rules)) == (
        "Amy",
        ["Wraith"],
        1,
    )
    assert (table["Wraith"].hp, table.next().turn) == (40, "Amy")


def test_allow_carries_it_out_as_the_player_once():
    table = duel().plead(SWING)
    token = table.fight.requests[0].token
    decide(table, *HIGH, 4)
    assert (table["Wraith"].hp, table["Amy"].totals.dealt, table.fight.requests) == (36, 4, [])
    table.forbids(SWING, "turn").refuses(c.Decide(token, True), "settled")


def test_deny_changes_nothing():
    assert decide(duel().plead(SWING), allow=False).fight == duel().fight


def test_only_the_overseer_decides():
    table = duel().plead(SWING)
    table.refuses(c.Decide(table.fight.requests[0].token, True), "Overseer", by=AMY)


def test_a_newer_plea_replaces_the_older():
    table = decide(duel().plead(SWING).plead(c.Move(5)))
    assert (len(table.told(e.Moved)), table.fight.requests) == (1, [])


def test_there_is_no_plea_for_what_is_lawful():
    duel().next().refuses(c.AskToBend(plea_of(AMY, SWING)), "No rule", by=AMY)


@pytest.mark.parametrize("command", [c.Move(5, "Wraith"), c.Damage("Wraith", "1", status="Mute")])
def test_a_plea_gives_no_say_that_is_the_overseers(command):
    duel().refuses(c.AskToBend(plea_of(GM, command)), "Only the Overseer", by=AMY)


@pytest.mark.parametrize("plea", [Plea(AMY.id, "Next", "{}"), Plea(AMY.id, "Move", '{"feet": "far"}')])
def test_a_plea_that_cannot_be_read_is_refused(plea):
    duel().refuses(c.AskToBend(plea), "older version", by=AMY)


@pytest.mark.parametrize("since", [c.Damage("Wraith", "40"), c.Remove("Wraith")])
def test_a_plea_allowed_too_late_lapses(since):
    table = decide(duel().plead(SWING).do(since))
    assert (bool(table.told(e.Decided)[0].lapsed), table.told(e.Attacked)) == (True, [])


@pytest.mark.parametrize("since", [c.End(), c.Remove("Amy"), c.Damage("Amy", "30")])
def test_a_plea_goes_with_the_fight_or_its_creature(since):
    assert duel().plead(SWING).do(since).fight.requests == []


def test_an_allowed_treatment_is_not_asked_about_twice():
    table = (
        duel().afflict("Amy", "Burning").afflict("Amy", "Stunned").plead(c.Treat("Amy", "Burning", "Rolls"))
    )
    assert (decide(table).statuses("Amy"), table.fight.requests) == (["Stunned"], [])
