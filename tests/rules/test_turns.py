"""Pace, rounds and the order of a turn's steps."""

import pytest

from rules import events as e
from rules.statuses.table import Timing
from tests.rules.table import AMY, DAVID, HOLD, LOW, Table, c, downed, duel


def trio():
    return Table().hunter("Amy", pace=12).hunter("David", pace=9).horror("Ghoul", pace=5).begin()


def test_pace_is_rolled_in_joining_order_for_those_without_one():
    table = Table().hunter("Amy", dexterity="+2", awareness="+1").hunter("David", pace=9).horror("Ghoul")
    table.begin(1, 2, 10, 9)
    assert [(one.name, one.pace) for one in table.fight.order()] == [("Ghoul", 19), ("David", 9), ("Amy", 6)]


def test_a_tie_goes_to_awareness_and_then_to_the_earlier_joiner():
    table = Table().hunter("John", pace=9).hunter("Amy", pace=9).hunter("David", pace=9, awareness="+1")
    assert table.begin().names == ["David", "John", "Amy"]


def test_a_newcomer_below_the_turn_plays_this_round():
    table = trio().hunter("John", 5, 5).next()
    assert (table.fight.round, table.turn) == (1, "John")


def test_a_newcomer_above_the_turn_waits_for_the_next_round():
    table = trio().hunter("John", pace=20)
    assert [table.next().turn for _ in range(3)] == ["David", "Ghoul", "John"]


def test_changing_pace_moves_no_turn_and_repeats_none():
    table = trio().afflict("Amy", "Burning").edit("Amy", pace=1).edit("Ghoul", pace=30)
    assert [table.turn, table.next().turn, table.next().turn] == ["Amy", "Ghoul", "David"]
    assert (table.next().turn, table.fight.round, table["Amy"].hp) == ("Ghoul", 2, 30)


def test_the_fallen_are_passed_over_but_the_helpless_are_not():
    table = trio().hit("Ghoul", 40).afflict("David", "Stunned")
    assert [table.next().turn for _ in range(2)] == ["David", "Amy"]


@pytest.mark.parametrize("exit", [c.Remove("Ghoul"), c.Damage("Ghoul", "40")])
def test_leaving_on_ones_own_turn_skips_its_end(exit):
    table = trio().next().next().afflict("Ghoul", "Mute", dt=12).do(exit)
    assert (table.fight.round, table.turn) == (2, "Amy")


def test_after_a_death_on_ones_own_turn_the_next_waits_for_the_final_stand():
    table = trio().hit("Amy", 30)
    assert not table.told(e.TurnBegan)
    assert [began.who.name for began in table.do(c.Skip()).told(e.TurnBegan)] == ["David"]


def test_a_horror_killed_by_its_opening_tick_passes_the_turn_on():
    assert trio().edit("Ghoul", hp=1).afflict("Ghoul", "Burning").next().next(1).turn == "Amy"


@pytest.mark.parametrize("arrival", [c.Revive("Ghoul"), c.Reveal("Lurker")])
def test_with_nobody_left_the_turn_waits_for_an_arrival(arrival):
    table = Table().horror("Ghoul", pace=5).horror("Lurker", pace=3, hidden=True).begin().hit("Ghoul", 40)
    assert table.turn is None
    table.refuses(c.Next(), "Nobody")
    assert table.do(arrival).turn == arrival.target


def test_a_fight_begins_once_and_only_with_someone_in_view():
    Table().horror("Lurker", hidden=True).refuses(c.Begin(), "Nobody")
    trio().refuses(c.Begin(), "already")


def test_removing_or_reviving_drops_what_was_awaited():
    assert downed().hit("David", 1).do(c.Remove("David")).waiting == []
    assert downed().hit("David", 14).do(c.Revive("David")).waiting == []


def test_before_begin_nothing_is_limited_per_turn():
    table = Table().hunter("Amy").hunter("David", hp=0).death_roll(*HOLD).death_roll(*HOLD)
    table.do(c.Stabilize("David"), *LOW, by=AMY).do(c.Stabilize("David"), *LOW, by=AMY)
    table.do(c.Move(30), by=AMY).do(c.Move(30), by=AMY).refuses(c.Next(), "not begun")


def test_movement_left_follows_current_speed_and_returns_with_the_turn():
    table = trio().do(c.Move(20), by=AMY)
    table.refuses(c.Move(11), "10 ft left", by=AMY)
    assert table.afflict("Amy", "Slowed", resist="none")["Amy"].movement_left == 0
    assert table.next().next().next()["Amy"].movement_left == 15


def test_a_turn_opens_with_the_oldest_tick_and_confusion_last():
    table = duel().afflict("Amy", "Confused").afflict("Amy", "Bleeding").afflict("Amy", "Burning")
    assert table.next(1, 1, 1, 1).sides == [4, 6, 1, 8]


def test_a_turn_closes_with_ticks_then_checks_then_expiries_then_the_death_roll():
    table = duel(hp=1).afflict("Amy", "Stunned").afflict("Amy", "Mute")
    table.afflict("Amy", "Poisoned", timing=Timing.END).next().next(1, *LOW, *LOW)
    steps = [(type(event), getattr(event, "status", "")) for event in table.outcome.events]
    assert steps == [
        (e.TurnEnding, ""),
        (e.Damaged, "Poisoned"),
        (e.Downed, ""),
        (e.Resisted, "Mute"),
        (e.Resisted, "Poisoned"),
        (e.StatusEnded, "Stunned"),
    ]
    assert table.waiting == ["death_roll:Amy"]


def test_ticks_land_together_and_their_rolls_queue():
    table = downed().afflict("David", "Burning").afflict("David", "Bleeding").do(c.Skip()).do(c.Skip())
    assert table.next().next(1, 1).waiting == ["death_roll:David"] * 2


def test_an_awaited_roll_holds_the_turn_and_nothing_else():
    table = downed().hit("David", 1)
    table.refuses(c.Next(), "David's death roll")
    assert table.hit("Amy", 2)["Amy"].hp == 28


def test_skip_drops_the_oldest_wait():
    table = downed().hit("David", 1).hit("Amy", 30).do(c.Skip())
    assert table.waiting == ["final_terms:Amy"]
    table.do(c.Skip()).refuses(c.Skip(), "No roll")


def test_a_death_roll_on_ones_own_turn_ends_it():
    assert downed().next().next().do(c.DeathRoll(), *HOLD, by=DAVID).turn == "Wraith"


def test_an_owed_roll_on_ones_own_turn_leaves_it_open():
    table = downed().next().next().hit("David", 1).death_roll(*HOLD)
    assert (table.turn, table.waiting) == ("David", [])


def test_the_turn_can_be_handed_to_someone_who_has_not_had_one():
    table = trio().do(c.Next("Ghoul"))
    table.refuses(c.Next("Amy"), "has had a turn")
    assert [table.turn, table.next().turn, table.next().turn] == ["Ghoul", "David", "Amy"]


def test_the_last_turn_of_a_round_can_hand_on_the_first_of_the_next():
    table = trio().next().next().do(c.Next("David"))
    assert (table.fight.round, table.turn, table.next().turn) == (2, "David", "Amy")


def test_a_handed_turn_outlasts_a_wait():
    table = trio().afflict("Amy", "Mute").do(c.Next("Ghoul"))
    assert table.do(c.Skip()).turn == "Ghoul"


def test_an_ended_fight_takes_no_turns():
    table = trio().hit("Ghoul", 7, source="Amy").do(c.End())
    amy, _, ghoul = table.told(e.Ended)[0].standings
    assert (amy.totals.dealt, ghoul.totals.taken) == (7, 7)
    table.refuses(c.Next(), "No encounter")


def test_before_begin_the_order_is_that_of_joining():
    assert Table().hunter("Amy", pace=1).hunter("David", pace=9).names == ["Amy", "David"]


def test_a_pace_of_zero_is_below_one_and_fatigue_counts_in_a_tie():
    table = Table().hunter("Amy", pace=0).hunter("David", pace=1, fatigue=1).hunter("John", pace=1)
    assert table.begin().names == ["John", "David", "Amy"]


def test_statuses_that_run_out_together_all_end():
    table = duel().afflict("Amy", "Stunned").afflict("Amy", "Mute", turns=1)
    assert table.next().next().statuses("Amy") == []


def test_a_turn_handed_to_someone_who_then_falls_goes_to_the_next_in_order():
    table = trio().afflict("Amy", "Mute").do(c.Next("Ghoul")).hit("Ghoul", 40)
    assert [began.who.name for began in table.do(c.Skip()).told(e.TurnBegan)] == ["David"]


def test_a_waiting_newcomer_can_be_handed_a_turn_in_this_round():
    table = duel().next().hunter("John", pace=20).do(c.Next("John"))
    assert (table.turn, table.fight.round) == ("John", 1)


def test_a_turn_handed_on_to_the_next_round_gives_way_to_a_newcomer_in_this_one():
    table = duel().next().afflict("Amy", "Mute").do(c.Next("Wraith")).hunter("John", pace=1).do(c.Skip())
    assert (table.turn, table.fight.round) == ("John", 1)


def test_no_turn_begins_for_the_defeated():
    table = trio().hit("Ghoul", 40).next().next()
    assert [began.who.name for began in table.told(e.TurnBegan)] == ["Amy"]
