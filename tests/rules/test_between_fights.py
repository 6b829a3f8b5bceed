"""A fight ends into a party, and the next fight seats it."""

import pytest

from rules import engine
from rules import events as e
from rules.input.fields import Stats
from rules.model.creature import Totals
from rules.model.homebrew import Homebrew
from rules.model.record import record_of
from rules.refusal import Refusal
from tests.rules.table import (
    AMY,
    DAVID,
    GM,
    HIGH,
    HOLD,
    JOHN,
    LOW,
    MARK,
    Table,
    c,
    downed,
    duel,
    party,
    strike,
)


def test_only_hunters_stay_and_the_removed_are_among_them():
    table = downed().ally("Dog", AMY, pace=1).horror("Lurker", hidden=True).do(c.Remove("David")).end()
    assert [creature.name for creature in table.fight.creatures] == ["David", "Amy"]
    assert (table.benched, table.turn, table.fight.begun) == ([], None, False)


def test_marks_last_into_the_next_fight_where_the_third_kills():
    table = downed(marks=2).end().start_next()
    assert (table["David"].marks, table.statuses("David")) == (2, ["Prone"])
    assert table.death_roll(*MARK)["David"].dead


def test_healing_between_fights_clears_marks():
    assert downed(marks=2).end().do(c.Heal("David", "1"), by=AMY).start_next()["David"].marks == 0


def test_a_status_has_the_ticks_that_it_had_left():
    table = duel().afflict("Amy", "Burning").next(2).end().start_next()
    assert table["Amy"].statuses[0].ticks_left == 2
    table.begin(*LOW, 3).next(4)
    assert (table["Amy"].hp, table.statuses("Amy")) == (21, [])


def test_a_status_has_the_turns_that_it_had_left():
    table = duel().afflict("Amy", "Mute", turns=3).next().end().start_next().begin(*LOW)
    assert table.next().statuses("Amy") == ["Mute"]
    assert table.next().statuses("Amy") == []


def test_a_status_whose_last_turn_has_started_ends_with_the_fight():
    assert duel().afflict("Amy", "Stunned").end().statuses("Amy") == ["Stunned"]
    assert duel().afflict("Amy", "Stunned").next().end().statuses("Amy") == []


@pytest.mark.parametrize("hold", [{"source": "Wraith"}, {"source": "David"}, {"dt": 12}])
def test_a_grapple_ends_with_the_fight(hold):
    assert duel().hunter("David", pace=1).afflict("Amy", "Grappled", **hold).end().statuses("Amy") == []


@pytest.mark.parametrize(("faces", "left"), [((6, 6), ["Mute"]), ((6, 7), [])])
def test_a_horrors_threshold_outlasts_it_and_stays_secret(faces, left):
    table = duel().afflict("Amy", "Mute").end().start_next()
    (seated,) = table.told(e.Seated, public=True)
    assert seated.hunters[0].statuses[0].threshold is None
    assert seated.hunters[0].numbers.creature.statuses[0].threshold is None
    assert table.begin(*LOW).next(*faces).statuses("Amy") == left
    assert table.told(e.Resisted)[0].check.against.value == 13
    assert table.told(e.Resisted, public=True)[0].check.against is None


def test_fatigue_charges_and_xp_last_and_the_recap_starts_again():
    table = duel(fatigue=2, xp=40).hit("Amy", 5).next()
    table.do(strike("Wraith", "Hex", damage="1", charges="1"), *LOW, by=AMY)
    record = record_of(table.fight, table["Amy"])
    amy = table.end().start_next()["Amy"]
    assert record_of(table.fight, amy) == record
    assert (amy.fatigue, amy.xp, amy.charges_left(amy.abilities[0])) == (2, 40, 0)
    assert (amy.pace, amy.totals) == (None, Totals(hp_trail=[25]))


def test_an_owed_death_roll_is_still_owed():
    table = downed().hit("David", 1).end()
    assert table.waiting == table.start_next().waiting == ["death_roll:David"]
    assert table.death_roll(*HOLD).waiting == []


def test_a_final_stand_is_played_out_after_the_fight():
    table = downed().hit("David", 14).end().do(c.SetTerms("Charm", 9, "A word"))
    table.do(c.FinalRoll(), *HIGH, by=DAVID).do(c.FinalAct("Farewell"), by=DAVID)
    assert (table.waiting, table["David"].dead) == ([], True)


def test_a_ruling_on_a_status_is_not_waited_for_after_the_fight():
    table = duel().next().afflict("Amy", "Mute").next()
    assert table.waiting == ["threshold:Amy"]
    assert (table.end().waiting, table.statuses("Amy")) == ([], ["Mute"])


def test_the_dead_stay_in_the_party_and_sit_fights_out_until_revived():
    table = downed().hit("David", 14).end().start_next()
    assert (table.names, table.benched, table.waiting) == (["Amy"], ["David"], [])
    assert table.end().do(c.Revive("David", 3)).start_next().names == ["David", "Amy"]


def test_a_copy_goes_when_the_fight_ends_with_all_that_it_owed():
    table = duel().do(c.Join(Stats(name="John", max_hp=9, hp=0, pace=1), as_copy=True), by=JOHN)
    table.hit("John", 1).end()
    assert (table.names, table.waiting) == (["Amy"], [])


def test_a_stand_in_stays_and_is_still_unsaved():
    table = Table().do(c.Join(Stats(name="Amy", max_hp=9), AMY.id)).end().start_next()
    assert (table["Amy"].player, table["Amy"].stands_in) == (AMY.id, True)


def test_co_overseers_last_until_the_next_fight_starts():
    table = duel().do(c.SetCoOverseer(JOHN.id)).end()
    assert (table.fight.co_overseers, table.start_next().fight.co_overseers) == ([JOHN.id], [])


def test_a_newcomer_never_takes_the_id_of_someone_from_the_last_fight():
    table = duel().horror("Rat", pace=1)
    old = {creature.id for creature in table.fight.creatures}
    assert table.end().start_next().horror("Ghoul")["Ghoul"].id not in old


def test_seating_leaves_the_party_that_it_was_given_alone():
    table = duel().afflict("Amy", "Mute", turns=3).next().end()
    old, before = table.fight, table.fight.copy()
    table.start_next()
    assert old == before


@pytest.mark.parametrize(
    ("status", "ails"), [("Poisoned", True), ("Stunned", True), ("Prone", False), ("Invisible", False)]
)
def test_the_end_names_those_whom_a_round_would_change(status, ails):
    assert bool(duel().afflict("Amy", status).end().told(e.Ailing, public=True)) is ails


@pytest.mark.parametrize(
    "command", [c.Begin(), c.Next(), c.End(), c.AddHorror(Stats(name="Rat", hp=1)), c.Move(5, "Amy")]
)
def test_what_needs_a_fight_is_refused_between_them(command):
    party().refuses(command, "No encounter")


def test_a_party_starts_with_no_fight_by_someone_who_may_oversee():
    outcome = engine.start_party(GM, Homebrew(), 1)
    assert (outcome.fight.ended, outcome.public_events) == (True, [e.PartyStarted(GM.id)])
    with pytest.raises(Refusal, match="role"):
        engine.start_party(AMY, Homebrew(overseer_role=7), 1)
