"""What the defeated are worth, who gets it, and a Hunter's level."""

import pytest

from rules import events as e
from rules import limits
from rules.attributes import LEVELS, Attribute
from rules.input.fields import Stats
from tests.rules.table import AMY, DAVID, JOHN, Table, c, duel, party

WORTH = (
    "1 5 20 70 225 650 1300 2050 2900 3900 5000 6200 7500 8900 10400 "
    "11500 13500 15000 17000 19000 20500 22500 25000 27000 29000 31000 33000 36000 38000"
)


def victory(level="1"):
    return Table().hunter("Amy").hunter("David").horror("Ghoul", level=level).hit("Ghoul", 40)


def award(table):
    return table.do(c.GiveAward(table.fight.awards[0]))


def xp(table):
    return {hunter.name: hunter.xp for hunter in table.fight.hunters}


@pytest.mark.parametrize(("level", "worth"), list(zip(LEVELS, map(int, WORTH.split()), strict=True)))
def test_a_defeated_horror_is_worth_what_the_site_says(level, worth):
    assert victory(level).end().told(e.XpEarned) == [e.XpEarned(worth, 0)]


def test_only_the_overseer_hears_of_it_and_nobody_has_it_yet():
    table = victory().end()
    assert (table.told(e.XpEarned, public=True), xp(table)) == ([], {"Amy": 0, "David": 0})


def test_survivors_allies_and_horrors_with_no_level_are_worth_nothing():
    table = victory().horror("Wraith", level="9").ally("Dog", level="3").horror("Rat").hit("Dog, Rat", 40)
    assert table.end().told(e.XpEarned) == [e.XpEarned(225, 1)]
    assert (duel().end().told(e.XpEarned), duel().hit("Wraith", 40).end().fight.awards) == ([], ())


def test_clearing_away_the_defeated_loses_no_xp_and_it_counts_in_one_fight():
    table = victory().horror("Wraith", level="9").do(c.Remove("Ghoul, Wraith")).end()
    assert table.told(e.XpEarned) == [e.XpEarned(225, 0)]
    assert table.start_next().end().told(e.XpEarned) == []


def test_a_horror_that_is_revived_and_defeated_again_counts_once():
    table = victory().do(c.Revive("Ghoul", 1)).hit("Ghoul", 1).end()
    assert table.told(e.XpEarned) == [e.XpEarned(225, 0)]


def test_each_hunter_gets_the_whole_award_downed_or_not():
    table = award(victory().edit("David", hp=0).end())
    assert (xp(table), table.fight.awards) == ({"Amy": 225, "David": 225}, ())


@pytest.mark.parametrize("absence", [c.SitOut("David"), c.Remove("David"), c.Damage("David", "30")])
def test_the_absent_the_dead_and_latecomers_get_none(absence):
    table = victory().do(absence).end().hunter("John")
    assert xp(award(table)) == {"Amy": 225, "David": 0, "John": 0}


def test_an_award_can_wait_until_the_next_fight():
    table = victory().end().start_next().do(c.SitOut("David"))
    assert xp(award(table)) == {"Amy": 225, "David": 225}


def test_an_award_with_nobody_left_to_get_it_is_refused():
    table = victory().end().do(c.Dismiss("party"))
    table.refuses(c.GiveAward(table.fight.awards[0]), "No Hunter")


def test_the_oldest_award_lapses():
    table = victory("0").end()
    for _ in range(limits.OPEN_OFFERS):
        table.start_next().horror("Ghoul", level="1").hit("Ghoul", 40).end()
    assert [waiting.xp for waiting in table.fight.awards] == [225] * limits.OPEN_OFFERS


def test_any_amount_can_be_given_or_taken_within_bounds():
    table = party().do(c.GiveXp(100)).do(c.GiveXp(50, "Amy")).do(c.GiveXp(-120))
    assert xp(table) == {"Amy": 30, "David": 0}
    assert table.do(c.GiveXp(limits.XP))["Amy"].xp == limits.XP
    table.refuses(c.GiveXp(limits.XP + 1), "amount")


def test_a_player_gives_no_xp():
    table = victory().end()
    table.refuses(c.GiveXp(1), "Overseer", by=DAVID)
    table.refuses(c.GiveAward(table.fight.awards[0]), "Overseer", by=DAVID)


def test_a_hunters_level_changes_no_other_number():
    amy = party(level="1").edit("Amy", level="18")["Amy"]
    assert (amy.level, amy.max_hp, amy.ct, amy.ht) == ("18", 30, None, 10)
    assert set(map(amy.modifier, Attribute)) == {0}
    Table().refuses(c.Join(Stats(name="John", level="3")), "max_hp", by=JOHN)


@pytest.mark.parametrize(
    ("typed", "left"),
    [({"level": "10"}, 0), ({"level": "9"}, 500), ({"level": "2"}, 500), ({"level": "10", "xp": 7}, 7)],
)
def test_raising_a_level_sets_xp_back_unless_it_is_given_too(typed, left):
    assert party(level="9", xp=500).do(c.Edit("Amy", Stats(**typed)), by=AMY)["Amy"].xp == left


@pytest.mark.parametrize("level", ["0", "1/2", "19", "-1", "high"])
def test_a_hunters_level_is_1_to_18(level):
    party().refuses(c.Edit("Amy", Stats(level=level)), "1 to 18")


@pytest.mark.parametrize(("typed", "saying"), [(Stats(level="3"), "level"), (Stats(xp=3), "xp")])
def test_a_horror_in_a_fight_takes_no_new_level_and_no_xp(typed, saying):
    duel().refuses(c.Edit("Wraith", typed), saying)
