"""The part of a Hunter that goes from table to table."""

import msgspec
import pytest
from msgspec.structs import replace

from rules import engine
from rules import events as e
from rules.combat import adopting
from rules.input.fields import Stats
from rules.model.homebrew import Homebrew
from rules.model.record import made_consistent, record_of, statuses_at
from rules.visibility import views
from tests.rules.table import AMY, GM, JOHN, LOW, Table, c, downed, duel, party


def record(table, name="Amy"):
    return record_of(table.fight, table[name])


def joined(saved, overseer=GM):
    table = Table()
    table.fight.overseer = overseer.id
    return table.do(c.Join(Stats(), saved=saved), by=AMY)


def silenced():
    """Amy's record, Mute against the Wraith's secret 13."""
    return record(duel().afflict("Amy", "Mute"))


def test_a_record_holds_nothing_of_the_fight():
    early = duel().afflict("Amy", "Mute", turns=2)
    late = (
        duel().next().do(c.Move(5), by=AMY).next().afflict("Amy", "Mute", turns=2).afflict("Amy", "Grappled")
    )
    assert record(early) == record(late)
    assert [(s.name, s.source, s.last_turn) for s in record(late).statuses] == [("Mute", None, 2)]


def test_taking_a_record_leaves_the_creature_alone():
    table = duel().afflict("Amy", "Burning")
    record(table).statuses[0].ticks_left = 1
    assert (table["Amy"].statuses[0].ticks_left, table["Amy"].statuses[0].source) == (3, table["Wraith"].id)


def test_statuses_count_from_the_turns_that_their_new_bearer_has_had():
    table = duel().afflict("Amy", "Mute", turns=2)
    (applied,) = statuses_at(table.fight, record(table), 5)
    assert (applied.ticked_on, applied.last_turn) == (5, 7)


@pytest.mark.parametrize("overseer", [GM, JOHN])
def test_a_record_is_the_same_at_any_table(overseer):
    saved = record(downed(marks=2).afflict("David", "Poisoned").do(c.Skip()), "David")
    assert record(joined(saved, overseer), "David") == saved


def test_only_a_secret_threshold_has_a_keeper():
    table = duel().afflict("Amy", "Mute").afflict("Amy", "Slowed", dt=12)
    assert [applied.keeper for applied in record(table).statuses] == [GM.id, None]


def test_its_keeper_sees_a_threshold_again_and_another_overseer_does_not():
    assert views.threshold(joined(silenced())["Amy"].statuses[0]).value == 13
    assert views.threshold(joined(silenced(), JOHN)["Amy"].statuses[0]) is None


@pytest.mark.parametrize(("faces", "left"), [((6, 6), ["Mute"]), ((6, 7), [])])
def test_another_overseers_threshold_is_rolled_against_unseen(faces, left):
    table = joined(silenced(), JOHN).do(c.Begin(), *LOW, by=JOHN).do(c.Next(), *faces, by=AMY)
    assert (table.statuses("Amy"), table.told(e.Resisted)[0].check.against) == (left, None)


def test_a_new_dt_is_nobodys_secret():
    (applied,) = record(joined(silenced(), JOHN).do(c.EditStatus("Amy", "Mute", dt=9), by=JOHN)).statuses
    assert (applied.threshold, applied.threshold_is_secret, applied.keeper) == (9, False, None)


@pytest.mark.parametrize(("overseer", "threshold"), [(GM, 13), (JOHN, None)])
def test_a_file_holds_only_its_own_overseers_thresholds(overseer, threshold):
    (amy,) = adopting.for_export(joined(silenced(), overseer).fight).creatures
    assert amy.statuses[0].threshold == threshold


def test_any_hp_brings_back_the_dead_and_only_the_downed_have_marks():
    david = record(downed(marks=2), "David")
    dead = made_consistent(replace(david, dead=True))
    assert made_consistent(david) == david
    assert (dead.dead, dead.marks, dead.statuses) == (True, 0, [])
    assert made_consistent(replace(david, hp=1)).marks == 0
    assert not made_consistent(replace(dead, hp=1)).dead


def imported(file, records, old_party=None):
    table = Table()
    table.outcome = engine.adopt(GM, file.fight, Homebrew(), 999, records, old_party)
    table.fight = table.outcome.fight
    return table


def test_a_file_that_agrees_with_the_record_imports_as_it_is():
    file = duel().afflict("Amy", "Burning").afflict("Amy", "Grappled").next(1)
    table = imported(file, {file["Amy"].id: record(file)})
    assert (table.fight, table.told(e.RecordStands)) == (file.fight, [])


def test_the_record_stands_until_its_owner_takes_the_files_version():
    file = duel().hit("Amy", 9)
    saved, take = replace(record(duel()), level="2"), c.TakeFileVersion(file["Amy"].id)
    table = imported(file, {file["Amy"].id: saved})
    (told,) = table.told(e.RecordStands, public=True)
    assert (record(table), told.saved.health.points, told.in_file.health.points) == (
        saved,
        (30, 30),
        (21, 30),
    )
    table.refuses(take, "owner")
    assert record(table.do(take, by=AMY)) == record(file)
    table.refuses(take, "already", by=AMY)


def test_the_files_version_shows_players_no_secret_and_lapses_with_the_fight():
    file = duel().afflict("Amy", "Mute")
    table = imported(file, {file["Amy"].id: record(duel())})
    assert b'"threshold":13' not in msgspec.json.encode(table.outcome.public_events)
    assert table["Amy"].offered
    assert table.end()["Amy"].offered is None


def test_a_files_hunter_with_no_record_is_a_stand_in_and_the_rest_of_the_party_sits_out():
    table = imported(duel(), {}, party().fight)
    assert (table["Amy"].stands_in, len(table.told(e.StandsIn)), table.benched) == (True, 1, ["David"])


def test_the_turn_of_a_hunter_who_has_died_since_the_export_passes_on():
    file = duel().next()
    table = imported(file, {file["Amy"].id: replace(record(file), hp=0, dead=True)})
    assert table.hit("Wraith", 1).turn == "Wraith"


def test_a_players_own_table_changes_only_when_a_record_does():
    stored = adopting.own_table(None, AMY.id, [silenced()], "a")
    assert adopting.own_table(stored, AMY.id, [silenced()], "b") == stored
    (amy,) = adopting.own_table(stored, AMY.id, [replace(silenced(), hp=3)], "b").creatures
    assert (amy.hp, amy.saved_by, views.threshold(amy.statuses[0])) == (3, AMY.id, None)
