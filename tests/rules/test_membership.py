"""Coming to a table and going from it, and who may bring each about."""

import pytest
from msgspec.structs import replace

from rules import events as e
from rules.input.fields import Stats
from rules.model.record import record_of
from rules.model.sheet import Kind, Sheet
from tests.rules.table import AMY, DAVID, EVE, GM, JOHN, LOW, Table, c, downed, duel, party

SAVED = Sheet(name="Amy", kind=Kind.HUNTER, max_hp=20, hp=7, xp=40)
BACK = c.Join(Stats(name="Amy"))


def stand_in():
    return Table().do(c.Join(Stats(name="amy", max_hp=9), AMY.id))


def amend(table, who="Amy", **changes):
    return c.ReviseRecords({who: replace(record_of(table.fight, table[who]), **changes)})


@pytest.mark.parametrize(
    ("options", "by", "belonging"),
    [
        ({}, AMY, (AMY.id, False, False)),
        ({"player": AMY.id}, GM, (None, True, False)),
        ({"may_save": False}, AMY, (None, True, False)),
        ({"as_copy": True}, AMY, (None, False, True)),
    ],
)
def test_only_a_players_own_join_is_saved(options, by, belonging):
    amy = Table().do(c.Join(Stats(name="Amy", max_hp=9), **options), by=by)["Amy"]
    assert (amy.player, (amy.saved_by, amy.stands_in, amy.is_copy)) == (AMY.id, belonging)


def test_a_player_joins_for_nobody_else_and_takes_nobodys_name():
    party().refuses(c.Join(Stats(name="Eve", max_hp=9), EVE.id), "Overseer", by=AMY)
    party().refuses(c.Join(Stats(name="amy", max_hp=9)), "already", by=EVE)
    party().start_next().do(c.SitOut("Amy")).refuses(c.Join(Stats(name="amy", max_hp=9)), "already", by=EVE)


def test_the_dead_cannot_join():
    Table().refuses(c.Join(Stats(), saved=replace(SAVED, hp=0, dead=True)), "dead", by=AMY)
    party().hit("Amy", 30).start_next().refuses(BACK, "dead", by=AMY)


def test_joining_again_is_at_most_a_correction():
    table = party().hit("Amy", 5)
    table.refuses(BACK, "already", by=AMY)
    table.do(c.Join(Stats(name="amy", max_hp=40)), by=AMY)
    assert (table.names, table["Amy"].hp, table["Amy"].max_hp) == (["Amy", "David"], 25, 40)
    duel().refuses(c.Join(Stats(name="Amy", max_hp=40)), "Overseer", by=AMY)


def test_a_stand_in_is_accepted_once_by_their_player():
    table = stand_in()
    accept = c.Accept(table["amy"].id)
    for actor in (GM, EVE):
        table.refuses(accept, "Only", by=actor)
    assert (table.do(accept, by=AMY)["amy"].saved_by, table["amy"].max_hp) == (AMY.id, 9)
    table.refuses(accept, "once", by=AMY)


def test_accepting_with_a_saved_hunter_puts_that_in_the_stand_ins_place():
    table = stand_in().afflict("amy", "Burning")
    table.do(c.Accept(table["amy"].id, SAVED), by=AMY)
    assert record_of(table.fight, table["Amy"]) == SAVED


def test_a_copy_cannot_be_accepted():
    table = Table().do(c.Join(Stats(), saved=SAVED, as_copy=True), by=AMY)
    table.refuses(c.Accept(table["Amy"].id), "Only", by=AMY)


def test_an_amendment_leaves_the_fights_own_state_alone():
    table = duel().afflict("Amy", "Grappled").afflict("Amy", "Burning").next(1)
    before = table["Amy"]
    table.do(amend(table, name="Bea", max_hp=40), by=AMY)
    assert (table["Bea"].statuses, table["Bea"].max_hp, table.turn) == (before.statuses, 40, "Bea")
    assert [type(told) for told in table.outcome.public_events] == [e.Renamed, e.Corrected]


def test_an_amendment_to_no_hp_downs_and_one_to_some_drops_the_owed_roll():
    table = duel()
    assert (len(table.do(amend(table, hp=0), by=AMY).told(e.Downed)), table.statuses("Amy")) == (1, ["Prone"])
    table = downed().hit("David", 1)
    assert table.do(amend(table, "David", hp=3), by=DAVID).waiting == []


def test_an_amendment_that_kills_passes_the_turn_on():
    table = duel().next()
    assert table.do(amend(table, hp=0, dead=True), by=AMY).turn == "Wraith"


def test_an_amendment_takes_nobodys_name():
    table = party()
    table.refuses(amend(table, name="david"), "already", by=AMY)


@pytest.mark.parametrize("by", [AMY, GM])
def test_the_owner_or_the_overseer_withdraws_a_hunter(by):
    table = party()
    withdraw = c.Withdraw((table["Amy"].id,), leaves_copies=True)
    table.refuses(withdraw, "Overseer", by=DAVID)
    assert table.do(withdraw, by=by).names == ["David"]


def test_a_hunter_withdrawn_from_a_fight_may_leave_a_copy_until_it_ends():
    table = duel()
    table.do(c.Withdraw((table["Amy"].id,), leaves_copies=True), by=AMY)
    assert (table["Amy"].is_copy, table["Amy"].saved_by, table.end().names) == (True, None, [])


@pytest.mark.parametrize("by", [AMY, GM])
def test_whoever_sits_out_comes_back_by_joining(by):
    table = party().hit("Amy", 5).start_next()
    table.refuses(c.SitOut("Amy"), "Only", by=DAVID)
    assert (table.do(c.SitOut("Amy"), by=by).names, table.benched) == (["David"], ["Amy"])
    table.begin(9, 9).do(BACK, *LOW, by=AMY)
    assert (table.names, table.benched, table["Amy"].hp) == (["David", "Amy"], [], 25)


def test_sitting_out_is_for_a_fight_that_has_yet_to_begin():
    duel().refuses(c.SitOut("Amy"), "begun", by=AMY)
    party().refuses(c.SitOut("Amy"), "No encounter", by=AMY)


def test_being_removed_and_joining_again_gives_no_second_turn():
    table = duel().hunter("David", pace=1).next().next().do(c.Remove("Amy")).do(BACK, by=AMY)
    assert (table.next().turn, table.fight.round) == ("Wraith", 2)


def test_a_player_leaves_with_their_own_hunter_only():
    table = party().hunter("Bea", by=AMY)
    table.refuses(c.Leave(), "Say who", by=AMY)
    table.refuses(c.Leave("David"), "yours", by=AMY)
    table.refuses(c.Leave("Amy"), "no Hunter", by=GM)
    assert table.do(c.Leave("bea"), by=AMY).do(c.Leave(), by=AMY).names == ["David"]


def test_a_hunter_whom_someone_else_plays_is_still_their_owners_to_take():
    table = party().do(c.Edit("Amy", Stats(), EVE.id))
    table.refuses(c.Leave(), "no Hunter", by=EVE)
    assert table.do(c.Leave(), by=AMY).names == ["David"]


def test_leaving_a_fight_drops_what_was_owed_and_passes_the_turn_on():
    table = downed().next().next().next()
    assert table.waiting == ["death_roll:David"]
    table.do(c.Leave(), by=DAVID)
    assert (table.waiting, table.turn, table.end().names) == ([], "Wraith", ["Amy"])


def test_the_overseer_dismisses_hunters_even_those_who_sit_out():
    table = party().start_next().do(c.SitOut("Amy")).horror("Ghoul")
    table.refuses(c.Dismiss("Amy"), "Overseer", by=DAVID)
    table.refuses(c.Dismiss("Ghoul"), "no creature")
    assert table.do(c.Dismiss("Amy, David")).fight.hunters == []


@pytest.mark.parametrize("by", [GM, replace(EVE, manages_channel=True)])
def test_the_overseer_or_a_manager_disbands_the_party_between_fights(by):
    downed().refuses(c.Disband(), "running", by=by)
    table = downed().hit("David", 1).end().do(c.Disband(), by=by)
    assert (table.fight.disbanded, table.fight.hunters, table.waiting) == (True, [], [])


@pytest.mark.parametrize("by", [AMY, JOHN])
def test_neither_a_player_nor_a_co_overseer_disbands_it(by):
    party().do(c.SetCoOverseer(JOHN.id)).refuses(c.Disband(), "Only", by=by)
