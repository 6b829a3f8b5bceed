from rules import authority
from tests.rules.table import AMY, EVE, GM, c, duel


def test_a_hand_over_approves_nothing_of_a_hunter_that_the_overseer_only_borrows():
    table = duel().learn("Amy", "Guard", effect="negate")
    table.do(c.Decide(table.fight.requests[-1].token, False))
    table.do(c.GoAway(GM.id), by=AMY).do(c.HandOver(EVE.id)).do(c.ComeBack(), by=AMY)
    assert authority.needs_approval(table.fight, table["Amy"], table["Amy"].abilities[0])
