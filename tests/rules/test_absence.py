"""A player is away, has lent their Hunter, or does not answer."""

import pytest

from rules import engine
from rules import events as e
from rules.input.fields import Stats
from rules.model.homebrew import Homebrew
from tests.rules.table import (
    AMY,
    DAVID,
    EVE,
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
    guarded,
    last_action,
    party,
)


def trio(table=None):
    """The Wraith's turn, then Amy's and David's."""
    return duel((table or Table()).hunter("David", pace=5))


def lent():
    return trio().do(c.GoAway(DAVID.id), by=AMY)


def awaited(table):
    return list(table.fight.awaited_users().values())


def passed(table):
    return [(told.who.name, told.is_away) for told in table.told(e.TurnPassed, public=True)]


def owing_a_death_roll():
    return downed().hit("David", 1), DAVID, HOLD


def owing_a_check():
    table = trio(Table(players_roll_resistance=True)).afflict("Amy", "Slowed", dt=11)
    return table.next().next(), AMY, HIGH


def owing_a_final_roll():
    return downed().hit("David", 14).do(c.SetTerms("Strength", 10, "One arm is free")), DAVID, LOW


def owing_a_reaction():
    return guarded(hp=10).hit("Amy", 10), AMY, ()


OWED = [
    (
        owing_a_death_roll,
        "death_roll:David",
        lambda table: table["David"].downed and not table["David"].marks,
    ),
    (owing_a_check, "resistance:Amy", lambda table: (table.statuses("Amy"), table.turn) == ([], "David")),
    (owing_a_final_roll, "final_roll:David", lambda table: "failed" in table["David"].totals.final_stand),
    (owing_a_reaction, "reaction:Amy", lambda table: table["Amy"].downed and not table["Amy"].charges_used),
]


@pytest.mark.parametrize("by_overseer", [False, True], ids=["gone away", "passed for"])
@pytest.mark.parametrize(("scene", "prompt", "is_settled"), OWED, ids=[prompt for _, prompt, _ in OWED])
def test_the_bot_answers_what_a_player_owes(scene, prompt, is_settled, by_overseer):
    table, player, faces = scene()
    assert table.waiting == [prompt]
    table.do(c.PassFor() if by_overseer else c.GoAway(), *faces, by=GM if by_overseer else player)
    assert not table.waiting
    assert is_settled(table)


def test_a_hit_that_landed_in_their_absence_can_still_be_reacted_to():
    table = guarded(hp=10).do(c.GoAway(), by=AMY).hit("Amy", 10)
    assert (table["Amy"].hp, table.waiting) == (0, [])
    assert table.use("Amy", "Guard")["Amy"].hp == 10


def test_an_absent_players_last_action_is_the_overseers_to_take():
    table = last_action().do(c.GoAway(), by=DAVID)
    assert (table.waiting, awaited(table)) == (["final_action:David"], [GM.id])
    table.refuses(c.PassFor(), "No player")


def test_a_last_action_is_given_up_by_a_skip_and_never_by_passing():
    table = last_action()
    table.refuses(c.PassFor(), "No player")
    table.do(c.Skip())
    assert (table.waiting, len(table.told(e.Skipped)), table.turn) == ([], 1, "Wraith")


@pytest.mark.parametrize(
    "scene",
    [trio, Table, lambda: downed().hit("David", 14), lambda: trio().next().afflict("Amy", "Slowed").next()],
    ids=["a Horror's turn", "not begun", "terms", "a DT"],
)
def test_there_is_no_passing_for_the_overseer(scene):
    scene().refuses(c.PassFor(), "No player")


def test_only_the_overseer_passes_for_someone():
    trio().next().refuses(c.PassFor(), "Overseer", by=DAVID)


def test_passing_ends_one_turn_and_makes_the_rolls_of_its_end():
    table = trio(Table(players_roll_resistance=True)).afflict("Amy", "Slowed", dt=11).next()
    table.do(c.PassFor(), *HIGH)
    assert (passed(table), table.statuses("Amy"), table.turn) == ([("Amy", False)], [], "David")
    assert table.next().next().turn == "Amy"


def test_passing_a_downed_hunters_turn_makes_their_death_roll():
    table = downed().next().next().do(c.PassFor(), *MARK)
    assert (table["David"].marks, table.turn) == (1, "Wraith")


def test_rolling_for_one_player_leaves_anothers_turn_alone():
    table = downed().next().hit("David", 1).do(c.PassFor(), *HOLD)
    assert (table.waiting, passed(table), table.turn) == ([], [], "Amy")


def test_a_passed_turn_still_waits_for_the_overseers_dt():
    table = trio().next().afflict("Amy", "Slowed").do(c.PassFor())
    assert table.waiting == ["threshold:Amy"]
    assert table.do(c.EditStatus("Amy", "Slowed", dt=11), *LOW).turn == "David"


def test_an_absent_players_turn_passes_by_itself():
    table = trio().do(c.GoAway(), by=AMY)
    assert [(told.who.name, told.friend) for told in table.told(e.WentAway, public=True)] == [("Amy", None)]
    assert (passed(table.next()), table.turn) == ([("Amy", True)], "David")


def test_going_away_on_ones_own_turn_ends_it():
    assert trio().next().do(c.GoAway(), by=AMY).turn == "David"


def test_an_absent_hunters_turn_has_its_tick_and_death_roll():
    table = downed().do(c.GoAway(), by=DAVID).next().next(*MARK)
    assert (table["David"].marks, table.turn) == (1, "Wraith")
    table = trio().afflict("Amy", "Burning").do(c.GoAway(), by=AMY).next(3)
    assert (table["Amy"].hp, table.turn) == (27, "David")


def test_an_absent_hunter_rolls_a_group_check_unasked():
    table = trio().do(c.GoAway(), by=AMY).do(c.MakeCheck("Charm", 9, creature="party", ask=True), *HIGH)
    assert [told.who.name for told in table.told(e.Checked)] == ["Amy"]


def test_a_players_ally_goes_with_them():
    table = trio().do(c.AddAlly(Stats(name="Dog", hp=9, pace=8), AMY.id)).do(c.GoAway(), by=AMY)
    assert passed(table.next()) == [("Amy", True), ("Dog", True)]


def test_with_every_player_away_the_horrors_turn_comes_round():
    table = trio().do(c.GoAway(), by=AMY).do(c.GoAway(), by=DAVID).next()
    assert (table.turn, table.fight.round) == ("Wraith", 2)


@pytest.mark.parametrize("hidden", [0, 1])
def test_with_nobody_there_to_take_a_turn_the_fight_waits_for_the_overseer(hidden):
    table = trio()
    for _ in range(hidden):
        table.horror("Lurker", hidden=True)
    table.do(c.GoAway(), by=AMY).do(c.GoAway(), by=DAVID).hit("Wraith", 40)
    assert (table.turn, table.fight.round, awaited(table)) == ("Amy", 1, [GM.id])
    assert (table.next().turn, table.next().turn, table.fight.round) == ("David", "Amy", 2)
    assert table.do(c.ComeBack(), by=DAVID).turn == "David"


@pytest.mark.parametrize("command", [c.ComeBack(), c.Damage("Amy", "1")], ids=["saying so", "acting"])
@pytest.mark.parametrize("friend", [None, DAVID.id])
def test_a_player_comes_back(command, friend):
    table = trio().do(c.GoAway(friend), by=AMY).do(command, by=AMY)
    assert [told.who.name for told in table.told(e.CameBack, public=True)] == ["Amy"]
    assert (table["Amy"].away, table.next().turn, awaited(table)) == (None, "Amy", [AMY.id])


def test_nobody_elses_command_brings_them_back():
    table = trio().do(c.GoAway(), by=AMY).hit("Amy", 1)
    table.refuses(c.ComeBack(), "not away", by=DAVID)
    assert table["Amy"].is_unattended


def test_a_friend_plays_a_lent_hunter():
    table = lent().next()
    assert (table.turn, awaited(table)) == ("Amy", [DAVID.id])
    table.refuses(c.Next(), "Amy", by=JOHN)
    assert table.do(c.Next(), by=DAVID).turn == "David"
    assert (table["Amy"].away, table["Amy"].saved_by) == (AMY.id, AMY.id)


def test_the_owner_takes_a_lent_turn_back_by_playing_it():
    table = lent().next().do(c.Move(5), by=AMY)
    assert (table.turn, awaited(table), table["Amy"].feet_spent) == ("Amy", [AMY.id], 5)
    table.refuses(c.Next(), "Amy", by=DAVID)


@pytest.mark.parametrize(("onward", "runner"), [(JOHN.id, JOHN.id), (None, GM.id)])
def test_a_borrowed_hunter_is_not_lent_onward_and_waits_for_its_borrower(onward, runner):
    table = lent().do(c.GoAway(onward), by=DAVID)
    assert [table.fight.runner(table[name]) for name in ("Amy", "David")] == [GM.id, runner]
    table.do(c.ComeBack(), by=DAVID)
    assert [table.fight.runner(table[name]) for name in ("Amy", "David")] == [DAVID.id, DAVID.id]
    assert table.do(c.ComeBack(), by=AMY).fight.runner(table["Amy"]) == AMY.id


def test_choosing_another_friend_is_no_coming_back():
    table = lent().do(c.GoAway(JOHN.id), by=AMY)
    assert (table["Amy"].player, table.told(e.CameBack)) == (JOHN.id, [])


@pytest.mark.parametrize(
    ("actor", "friend", "saying"),
    [(EVE, None, "no Hunter"), (DAVID, DAVID.id, "someone else"), (DAVID, AMY.id, "away too")],
)
def test_who_cannot_go_away_or_be_the_friend(actor, friend, saying):
    lent().refuses(c.GoAway(friend), saying, by=actor)


def test_a_friend_cannot_take_a_lent_hunter_out_of_the_party():
    party().do(c.GoAway(JOHN.id), by=AMY).refuses(c.Leave(), "no Hunter", by=JOHN)


def test_a_friend_cannot_accept_a_lent_stand_in():
    table = Table().do(c.Join(Stats(name="Amy", max_hp=9), AMY.id)).do(c.GoAway(JOHN.id), by=AMY)
    table.refuses(c.Accept(table["Amy"].id), "player can accept", by=JOHN)
    assert table.do(c.Accept(table["Amy"].id), by=AMY)["Amy"].saved_by == AMY.id


def test_giving_a_hunter_to_another_player_ends_the_absence():
    table = trio().do(c.GoAway(), by=AMY).do(c.Edit("Amy", Stats(), JOHN.id))
    assert awaited(table.next()) == [JOHN.id]


@pytest.mark.parametrize(("friend", "runner"), [(None, GM.id), (JOHN.id, JOHN.id)])
def test_an_absence_lasts_into_the_next_fight(friend, runner):
    table = trio().do(c.GoAway(friend), by=AMY).end().start_next()
    assert table.fight.runner(table["Amy"]) == runner
    assert table.do(c.ComeBack(), by=AMY).fight.runner(table["Amy"]) == AMY.id


def test_a_borrower_seats_a_hunter_who_sat_out_but_does_not_change_them():
    table = lent().end().start_next().do(c.SitOut("Amy"))
    table.refuses(c.Join(Stats(name="Amy", max_hp=99)), "borrowed Hunter", by=DAVID)
    assert table.do(c.Join(Stats(name="Amy")), by=DAVID)["Amy"].away == AMY.id


def test_a_loan_is_still_a_loan_after_an_import_that_leaves_the_hunter_out():
    old_party = lent().end().fight
    fight = engine.adopt(GM, Table().horror("Rat").fight, Homebrew(), 99, {}, old_party).fight
    (amy,) = (hunter for hunter in fight.benched if hunter.name == "Amy")
    assert (amy.player, amy.away, amy.lent_to) == (DAVID.id, AMY.id, DAVID.id)
