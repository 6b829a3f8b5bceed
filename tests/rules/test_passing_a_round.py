"""Time between fights: one turn for each Hunter, when the Overseer says so."""

import pytest

from rules import events as e
from rules.statuses.table import Timing
from tests.rules.table import AMY, HIGH, HOLD, LOW, MARK, Table, c, downed, duel, party

ROUND = c.PassRound()


def test_everyone_ticks_once_a_round_until_the_last_tick():
    table = party().afflict("party", "Bleeding").do(ROUND, 1, 2)
    assert (table["Amy"].hp, table["David"].hp, len(table.told(e.Ailing))) == (29, 12, 1)
    table.do(ROUND, 1, 1).do(ROUND, 1, 1)
    assert (table["Amy"].hp, table.statuses("Amy"), table.told(e.Ailing)) == (27, [], [])


def test_a_turn_runs_in_its_usual_order():
    table = party().afflict("Amy", "Stunned").afflict("Amy", "Bleeding", timing=Timing.END)
    table.afflict("Amy", "Poisoned", dt=12).do(ROUND, 6, 4, *HIGH)
    steps = [(type(told), told.status) for told in table.outcome.events[1:-1]]
    assert steps == [
        (e.Damaged, "Poisoned"),
        (e.Damaged, "Bleeding"),
        (e.Resisted, "Poisoned"),
        (e.StatusEnded, "Stunned"),
    ]


def test_a_round_counts_towards_the_next_fight():
    table = party().afflict("Amy", "Mute", turns=2).do(ROUND).start_next().begin(*HIGH, *LOW)
    assert (table.statuses("Amy"), table.next().statuses("Amy")) == (["Mute"], [])


def test_the_downed_are_asked_for_a_death_roll_before_another_round():
    table = downed().end().do(ROUND)
    assert table.waiting == ["death_roll:David"]
    table.refuses(ROUND, "waiting")
    assert table.death_roll(*MARK).do(ROUND)["David"].marks == 1


def test_a_tick_on_the_downed_costs_a_roll_of_its_own():
    table = party().afflict("David", "Bleeding").edit("David", hp=0).do(ROUND, 1)
    assert table.waiting == ["death_roll:David"] * 2


def test_automatic_death_rolls_are_made_at_once():
    table = party(Table(automatic_death_rolls=True)).edit("David", hp=0).do(ROUND, *HOLD)
    assert (table.waiting, table.told(e.DeathRolled)[0].held) == ([], True)


def test_a_missing_dt_holds_up_nobody_elses_turn():
    table = party().afflict("Amy", "Mute").afflict("David", "Bleeding").do(ROUND, 3)
    assert (table.waiting, table["David"].hp) == (["threshold:Amy"], 11)
    table.do(c.EditStatus("Amy", "Mute", dt=9), *HIGH)
    assert (table.waiting, table.statuses("Amy")) == ([], [])


def test_players_roll_their_own_resistance_under_the_house_rule():
    table = party(Table(players_roll_resistance=True)).afflict("Amy", "Mute", dt=9).do(ROUND)
    assert table.do(c.Resist("Amy"), *HIGH, by=AMY).statuses("Amy") == []


def test_a_tick_that_kills_ends_the_turn_and_its_final_stand_holds_up_no_round():
    table = party().afflict("David", "Poisoned", dt=9, damage="14").afflict("Amy", "Bleeding").do(ROUND, 1)
    assert (table["David"].dead, table.waiting) == (True, ["final_terms:David"])
    assert table.do(ROUND, 1)["Amy"].hp == 28


@pytest.mark.parametrize(
    ("scene", "saying"),
    [
        (lambda: duel().afflict("Amy", "Burning"), "running"),
        (lambda: party().afflict("Amy", "Prone"), "Nobody"),
    ],
)
def test_no_round_passes_in_a_fight_or_for_nothing(scene, saying):
    scene().refuses(ROUND, saying)


def test_only_the_overseer_passes_a_round():
    downed().end().refuses(ROUND, "Overseer", by=AMY)
