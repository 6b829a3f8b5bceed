"""A command that makes no sense where the fight stands is refused with the reason."""

import pytest

from rules.input.fields import Stats
from rules.statuses.table import Timing
from tests.rules.table import AMY, GM, HIGH, JOHN, Table, c, downed, duel, last_action, strike


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (c.EditStatus("Amy", "Mute"), "Say what to change"),
        (c.Edit("Amy", Stats()), "Say what to change"),
        (c.AddStatus("Amy", "Mute", timing=Timing.END), "no damage to time"),
        (c.AddStatus("Amy", "Grappled", source="Amy"), "can't hold"),
        (c.RemoveStatus("Amy", "Mute"), "no statuses"),
        (c.Resist("Amy"), "no check to make"),
        (c.Escape("Amy"), "not Grappled"),
        (c.Stand("Amy"), "not Prone"),
        (c.FinalRoll(), "No Final Stand is open"),
        (c.Reveal("Wraith"), "already in view"),
        (c.Damage(" , ", "1"), "no creature called"),
        (c.Edit("Wraith", Stats(), AMY.id), "plays a Horror"),
        (c.AddAlly(Stats(name="amy", hp=5)), "already"),
        (c.AddAlly(Stats(hp=5)), "a name"),
        (c.HandOver(GM.id), "already"),
        (c.SetCoOverseer(GM.id), "already"),
        (c.SetCoOverseer(JOHN.id, remove=True), "not a co-Overseer"),
        (c.Heal("Amy", "bandage"), "item_dt"),
        (c.Heal("Amy", "2d4", 9), "size alone"),
        (c.Heal("Wraith", "d4", 9), "one Hunter"),
        (c.Heal("Amy, Wraith", "d4", 9), "one Hunter"),
    ],
)
def test_in_a_plain_fight(command, saying):
    duel(hp=5).next().refuses(command, saying)


@pytest.mark.parametrize(
    "command",
    [
        c.AddStatus("David", "Mute"),
        c.Damage("David", "1"),
        strike("David", damage="1"),
        c.MakeCheck("Charm", creature="David"),
    ],
)
def test_the_dead_are_past_harm_and_checks(command):
    last_action().refuses(command, "David is dead")


def test_an_owed_death_roll_is_no_final_stand():
    downed().hit("David", 1).refuses(c.FinalRoll(), "No Final Stand is open")


def test_a_final_stand_says_which_step_is_next():
    table = downed().hit("David", 14).do(c.SetTerms("Charm", 9, "A word"))
    table.refuses(c.FinalAct("Runs"), "/finalstand roll")
    table.do(c.FinalRoll(), *HIGH).refuses(c.FinalRoll(), "/finalstand act")


def test_nobody_is_made_a_co_overseer_twice():
    Table().do(c.SetCoOverseer(JOHN.id)).refuses(c.SetCoOverseer(JOHN.id), "already")


def test_a_rest_needs_a_living_hunter():
    Table().horror("Ghoul").refuses(c.Rest(), "no living Hunter")


def test_antihealing_saves_the_item():
    duel(hp=5).afflict("Amy", "Antihealing").refuses(c.Heal("Amy", "d4", 9), "waste the item", by=AMY)


def test_escaping_takes_a_creature_that_can_act():
    duel().afflict("Amy", "Grappled").afflict("Amy", "Stunned").next().forbids(c.Escape("Amy"), "can't act")


@pytest.mark.parametrize("dt", [None, 12])
def test_escaping_waits_for_a_check_that_is_due(dt):
    table = duel(Table(players_roll_resistance=True)).afflict("Amy", "Grappled").next()
    table.afflict("Amy", "Mute", dt=dt).next().refuses(c.Escape("Amy"), "already waiting")


def test_a_hidden_horror_is_never_waited_on_for_a_dt():
    table = Table().horror("Lurker", hidden=True).afflict("Lurker", "Grappled")
    table.refuses(c.Escape("Lurker"), "DT first")


def test_the_turn_is_not_handed_to_a_hidden_horror():
    duel().horror("Lurker", hidden=True).refuses(c.Next("Lurker"), "takes no turns")


def test_a_player_does_not_move_while_their_turn_is_ending():
    duel().next().afflict("Amy", "Mute").next().forbids(c.Move(5), "not Amy's turn")


@pytest.mark.parametrize(
    ("scene", "awaited"),
    [
        (lambda: duel().next().afflict("Amy", "Mute").next(), "Amy's DT"),
        (
            lambda: duel(Table(players_roll_resistance=True)).afflict("Amy", "Mute").next().next(),
            "Amy's resist",
        ),
        (lambda: downed().hit("David", 14), "David's Final Stand terms"),
        (lambda: downed().hit("David", 14).do(c.SetTerms("Charm", 9, "A word")), "David's final roll"),
        (last_action, "David's last action"),
    ],
)
def test_a_turn_that_cannot_end_says_what_it_waits_for(scene, awaited):
    scene().refuses(c.Next(), awaited)
