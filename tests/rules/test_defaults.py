"""Who is meant when a command names nobody."""

import pytest

from rules import events as e
from rules.input.fields import Stats
from tests.rules.table import (
    AMY,
    DAVID,
    GM,
    HIGH,
    HOLD,
    JOHN,
    LOW,
    Table,
    c,
    downed,
    duel,
    last_action,
    strike,
)


def checker(table, by):
    return table.do(c.MakeCheck("Charm"), *LOW, by=by).told(e.Checked)[0].who.name


def twins():
    """Before begin, Amy's player has Amy and Beth."""
    return Table().hunter("Amy").hunter("Beth", by=AMY)


def test_an_overseer_with_a_hunter_means_it_before_begin():
    assert checker(Table().hunter("Amy").hunter("Beth", by=GM), GM) == "Beth"


def test_the_living_come_before_the_dead():
    assert checker(twins().hit("Amy", 30), AMY) == "Beth"


def test_a_player_means_their_hunter_before_their_ally():
    assert checker(Table().ally("Dog", AMY).hunter("Amy"), AMY) == "Amy"


def test_the_overseer_must_choose_between_a_hunter_and_a_horror():
    Table().hunter("Amy").horror("Ghoul").refuses(c.MakeCheck("Charm"), "Say who")


def test_a_hidden_horror_is_never_meant():
    assert checker(Table().hunter("Amy").horror("Lurker", hidden=True), GM) == "Amy"


def test_standing_and_escaping_mean_whoever_is_down_or_held():
    assert twins().afflict("Beth", "Prone").do(c.Stand(), by=AMY).statuses("Beth") == []
    assert twins().afflict("Beth", "Grappled", dt=5).do(c.Escape(), *HIGH, by=AMY).statuses("Beth") == []


def test_aid_comes_from_the_hunter_who_can_act():
    table = twins().hit("Amy", 30, spare=True).do(c.Treat("Amy", "Prone", "Lifts her"), by=AMY)
    assert table.do(c.Stabilize("Amy", "tools"), by=AMY).told(e.StabilizeTried)[0].helper.name == "Beth"


@pytest.mark.parametrize(
    ("command", "faces"), [(c.Damage("Wraith", "1"), ()), (strike("Wraith", damage="1"), HIGH)]
)
def test_a_final_action_comes_before_a_living_hunters(command, faces):
    table = last_action().do(c.Join(Stats(name="Beth", max_hp=9, pace=1), DAVID.id))
    assert table.do(command, *faces, by=DAVID).told(e.FinalActed)[0].who.name == "David"


@pytest.mark.parametrize(("actor", "roller"), [(GM, "David"), (AMY, "Beth")])
def test_a_death_roll_is_the_oldest_that_the_asker_can_pay(actor, roller):
    table = twins().hunter("John").hunter("David", hp=0).edit("Amy", hp=0).edit("Beth", hp=0)
    table.hit("John", 30).hit("David, Beth, Amy", 1).do(c.DeathRoll(), *HOLD, by=actor)
    assert table.told(e.DeathRolled)[0].who.name == roller


def test_a_final_stand_command_means_the_hunter_at_that_step():
    table = Table().hunter("Amy").hunter("David").hunter("John", hp=0).hit("John", 1).hit("Amy, David", 30)
    table.refuses(c.FinalRoll(), "no Final Stand open", by=JOHN)
    table.do(c.SetTerms("Charm", 9, "A word", "Amy"))
    assert table.do(c.SetTerms("Charm", 9, "A sign")).told(e.TermsSet)[0].who.name == "David"
    table.hunter("Eve").refuses(c.FinalRoll(), "option: Amy or David")


def test_the_overseer_stabilizes_through_the_hunter_whose_turn_it_is():
    assert downed().next().do(c.Stabilize("David"), *HIGH).told(e.StabilizeTried)[0].helper.name == "Amy"


@pytest.mark.parametrize(
    "scene", [downed, lambda: downed().next().next(), lambda: Table().hunter("David", hp=0).hunter("Amy")]
)
def test_with_no_able_hunter_on_turn_the_overseer_names_a_helper_only_for_a_check(scene):
    table = scene()
    table.refuses(c.Stabilize("David"), "helper option")
    assert table.do(c.Stabilize("David", "tools")).told(e.StabilizeTried)[0].helper is None


def test_an_items_check_is_made_by_the_healer_named_and_by_a_horror_only_so():
    table, item = duel(hp=1).afflict("Amy", "Stunned"), ("Amy", "d4", 5)
    table.refuses(c.Heal(*item), "healer option")
    assert table.do(c.Heal(*item, "Wraith"), 1, *HIGH).told(e.Checked)[0].who.name == "Wraith"
    assert table.do(c.Heal(*item, "Amy"), 1, *HIGH).told(e.Checked)[0].who.name == "Amy"
