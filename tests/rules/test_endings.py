"""An attack that ends its turn, a fight that is lost, and Horrors that were never seen."""

import pytest

from rules import events as e
from rules.input.fields import Stats
from tests.rules.table import AMY, HIGH, LOW, Table, c, downed, duel, guarded, last_action


def clawed(table=None):
    return (table or duel()).learn("Wraith", "Claw", damage="3")


def claw(table, *faces):
    return table.use("Wraith", "Claw", "Amy", *faces, ends_turn=True)


@pytest.mark.parametrize(("faces", "hp"), [((9, 9), 27), (LOW, 30)])
def test_an_attack_can_end_its_turn(faces, hp):
    table = claw(clawed(), *faces)
    assert (table["Amy"].hp, table.turn) == (hp, "Amy")
    assert clawed().use("Wraith", "Claw", "Amy", *faces).turn == "Wraith"


@pytest.mark.parametrize(
    ("other", "turn"),
    [
        ({"damage": "1"}, "Amy"),
        ({"damage": "1", "cost": "bonus"}, "Wraith"),
        ({"damage": "1", "cost": "free"}, "Wraith"),
        ({"damage": "1", "cost": "reaction"}, "Amy"),
        ({"effect": "negate"}, "Amy"),
    ],
    ids=str,
)
def test_the_turn_goes_on_while_it_can_pay_for_something_else(other, turn):
    assert claw(clawed().learn("Wraith", "Other", **other), *LOW).turn == turn


def test_a_bonus_action_leaves_the_action_and_the_last_of_them_ends_the_turn():
    table = clawed().learn("Wraith", "Nip", damage="1", cost="bonus")
    assert table.use("Wraith", "Nip", "Amy", *LOW, ends_turn=True).turn == "Wraith"
    assert claw(table, *LOW).turn == "Amy"


def test_an_ability_with_no_charges_left_keeps_no_turn():
    table = clawed().learn("Wraith", "Spit", damage="1", cost="free", charges="1")
    assert claw(table.use("Wraith", "Spit", "Amy", *LOW), *LOW).turn == "Amy"


@pytest.mark.parametrize(("faces", "turn"), [(HIGH, "Wraith"), (LOW, "Amy")])
def test_the_turn_goes_on_if_whoever_is_next_could_react(faces, turn):
    assert claw(clawed(guarded()), *faces).turn == turn


def test_someone_later_in_the_order_can_react_after_the_turn_has_ended():
    table = claw(clawed(guarded(table=Table().hunter("David", pace=15))), *HIGH)
    assert table.turn == "David"
    assert table.use("Amy", "Guard")["Amy"].hp == 30


def test_the_turn_ends_only_after_the_roll_that_its_hit_asks_for():
    table = clawed(downed()).use("Wraith", "Claw", "David", ends_turn=True)
    assert (table.turn, table.waiting) == ("Wraith", ["death_roll:David"])
    assert table.death_roll(9, 9).turn == "Amy"


def test_an_attack_out_of_turn_ends_nobodys():
    assert claw(clawed().next(), *LOW).turn == "Amy"


def test_a_players_attack_never_ends_their_turn():
    table = duel().learn("Amy", "Axe", damage="3").next()
    assert table.use("Amy", "Axe", "Wraith", *LOW, ends_turn=True).turn == "Amy"


def test_a_fight_is_lost_once_every_hunter_has_made_their_final_stand():
    table = duel().do(c.AddAlly(Stats(name="Dog", hp=9, pace=1))).hit("Amy", 30)
    assert (table["Amy"].dead, table.fight.lost) == (True, False)
    assert not table.do(c.SetTerms("Strength", 10, "Pinned")).fight.lost
    assert not table.do(c.FinalRoll(), *HIGH, by=AMY).fight.lost
    assert table.do(c.FinalAct("A last word"), by=AMY).fight.lost
    assert not table.do(c.Revive("Amy", 1)).fight.lost


def test_a_fight_with_a_hunter_alive_or_with_none_at_all_is_not_lost():
    assert not last_action().do(c.Skip()).fight.lost
    assert not Table().horror("Rat").fight.lost


def test_the_end_tells_only_the_overseer_of_the_living_horrors_still_hidden():
    table = duel().horror("Lurker", hidden=True).horror("Rat", hidden=True).hit("Rat", 40).end()
    (told,) = table.told(e.NeverRevealed)
    assert [horror.name for horror in told.horrors] == ["Lurker"]
    assert (table.told(e.NeverRevealed, public=True), table.outcome.secret) == ([], False)
    assert not duel().end().told(e.NeverRevealed)
