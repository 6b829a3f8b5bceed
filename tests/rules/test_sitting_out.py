"""A Hunter who sits out keeps their name and their debts, and can be brought in."""

from rules.input.fields import Stats
from tests.rules.table import AMY, DAVID, EVE, c, downed, party


def test_a_horror_leaves_them_their_name():
    table = party().start_next().do(c.SitOut("Amy")).horror("Amy").do(c.Join(Stats(name="Amy")), by=AMY)
    assert {"Amy", "Amy 2"} <= set(table.names)


def test_a_player_cannot_sit_out_an_owed_roll():
    downed().hit("David", 1).end().start_next().refuses(c.SitOut("David"), "owes", by=DAVID)


def test_the_dead_are_revived_into_the_fight():
    table = party().hit("Amy", 30).do(c.Skip()).start_next()
    table.refuses(c.Heal("Amy", "3"), "sits this fight out")
    assert table.do(c.Revive("Amy", 3))["Amy"].hp == 3


def test_a_hunter_called_party_takes_no_more_than_their_share():
    assert party().hunter("Party", by=EVE).do(c.GiveXp(5))["Amy"].xp == 5
