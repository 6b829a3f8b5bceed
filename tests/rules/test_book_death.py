"""The rulebook's page on death, a rule at a time."""

import pytest

from rules import events as e
from rules.input.ability_fields import AbilityText
from rules.model.creature import State
from tests.rules.table import AMY, DAVID, HIGH, HOLD, LOW, MARK, Table, c, downed, last_action


def test_losing_the_last_hp_downs_a_hunter():
    table = Table().hunter("David", hp=5).hit("David", 4)
    assert table["David"].state is State.UP
    assert table.hit("David", 1)["David"].state is State.DOWNED


def test_the_downed_neither_move_nor_act_nor_react():
    table = downed()
    swing = c.MakeAttack("Wraith", typed=AbilityText(damage="1"))
    table.refuses(swing, "Downed", by=DAVID)
    table.next().next()
    for command in (swing, c.Move(5), c.Stand(), c.Damage("Wraith", "1"), c.Heal("Amy", "1")):
        table.refuses(command, "Downed", by=DAVID)
    assert table["David"].speed == 0


def test_downed_is_still_alive():
    table = downed()
    assert not table["David"].dead
    assert table.waiting == []


def test_every_own_turn_spent_downed_closes_with_a_death_roll():
    table = downed()
    for number in (1, 2):
        assert table.next().next().waiting == []
        assert (table.next().waiting, table.turn) == (["death_roll:David"], "David")
        assert table.death_roll(*HOLD).fight.round == number + 1


def test_damage_to_the_downed_calls_for_a_death_roll():
    assert downed().hit("David", 1).hit("David", 1).waiting == ["death_roll:David"] * 2


def test_a_hostile_status_on_the_downed_calls_for_a_death_roll():
    assert downed().afflict("David", "Mute").waiting == ["death_roll:David"]


@pytest.mark.parametrize("stats", [{"durability": "+7", "core": "dur"}, {"fatigue": 5}])
def test_nothing_is_added_to_the_two_dice_of_a_death_roll(stats):
    table = downed(**stats).hit("David", 1).death_roll(3, 7)
    assert table.sides == [10, 10]
    assert table.told(e.DeathRolled)[0].roll.total == 10


@pytest.mark.parametrize("faces", [(5, 6), (10, 1), (10, 10)])
def test_eleven_and_up_holds_and_changes_nothing(faces):
    david = downed(marks=1).hit("David", 1).death_roll(*faces)["David"]
    assert (david.state, david.marks) == (State.DOWNED, 1)


@pytest.mark.parametrize("faces", [(5, 5), (1, 1)])
def test_ten_and_under_is_one_mark(faces):
    assert downed().hit("David", 1).death_roll(*faces)["David"].marks == 1


def test_the_third_mark_kills():
    table = downed(marks=2)
    assert table["David"].state is State.DOWNED
    assert table.hit("David", 1).death_roll(*MARK)["David"].state is State.DEAD


def test_cleared_marks_do_not_return_with_the_next_fall():
    table = downed(marks=2).do(c.Heal("David", "1")).hit("David", 1)
    assert (table["David"].state, table["David"].marks) == (State.DOWNED, 0)


def test_stabilizing_spends_the_helpers_action():
    table = downed().next().do(c.Stabilize("David"), *LOW, by=AMY)
    table.forbids(c.Stabilize("David", "tools"), "spent this turn's action")


@pytest.mark.parametrize("means", ["tools", "ability", "item"])
def test_equipment_or_an_ability_stabilizes_with_no_roll(means):
    table = downed().next().do(c.Stabilize("David", means), by=AMY)
    assert table["David"].hp == 1
    assert table.told(e.StabilizeTried)[0].means == means


@pytest.mark.parametrize(("faces", "hp"), [((6, 7), 1), ((6, 6), 0)])
def test_bare_handed_stabilizing_is_intellect_against_15(faces, hp):
    assert downed().next().do(c.Stabilize("David"), *faces, by=AMY)["David"].hp == hp


def test_the_stabilized_wake_at_1_hp_without_marks():
    david = downed(marks=2).next().do(c.Stabilize("David"), *HIGH, by=AMY)["David"]
    assert (david.state, david.hp, david.marks) == (State.UP, 1, 0)


def test_botched_stabilizing_leaves_the_marks_alone():
    table = downed(marks=2).next().do(c.Stabilize("David"), *LOW, by=AMY)
    assert (table["David"].marks, table.waiting) == (2, [])


def test_healing_wakes_the_downed_with_that_much_hp_and_no_marks():
    david = downed(marks=2).do(c.Heal("David", "6"), by=AMY)["David"]
    assert (david.hp, david.marks, david.can_act) == (6, 0, True)


@pytest.mark.parametrize(("amount", "state"), [(11, State.DOWNED), (12, State.DEAD), (13, State.DEAD)])
def test_one_blow_worth_the_maximum_kills_outright(amount, state):
    assert Table().hunter("David", max_hp=12, hp=3).hit("David", amount)["David"].state is state


@pytest.mark.parametrize(("amount", "state"), [(23, State.UP), (24, State.DEAD)])
def test_a_lethal_blow_is_measured_after_defences(amount, state):
    table = Table().hunter("David", max_hp=12, resistant="fire").hit("David", amount, type="fire")
    assert table["David"].state is state


def test_separate_blows_never_add_up_to_a_lethal_one():
    assert Table().hunter("David", max_hp=12).hit("David", 11).hit("David", 11)["David"].downed


def test_instant_death_allows_no_roll_and_no_stabilizing():
    table = downed().hit("David", 14)
    table.refuses(c.DeathRoll(), "dead", by=DAVID)
    table.refuses(c.Stabilize("David", "tools"), "dead")


def test_the_story_can_spare_a_hunter_from_instant_death():
    assert Table().hunter("David", max_hp=12).hit("David", 50, spare=True)["David"].downed


def test_either_kind_of_death_opens_a_final_stand():
    assert downed().hit("David", 14).waiting == ["final_terms:David"]
    assert downed(marks=2).do(c.DeathRoll("David"), *MARK).waiting == ["final_terms:David"]


@pytest.mark.parametrize(("faces", "waiting"), [((6, 6), ["final_action:David"]), ((6, 5), [])])
def test_the_final_roll_is_made_once_on_the_overseers_attribute_and_dt(faces, waiting):
    table = downed(charm="+2", strength="+7").hit("David", 14).do(c.SetTerms("Charm", 14, "A word"))
    assert table.do(c.FinalRoll(), *faces, by=DAVID).waiting == waiting
    table.refuses(c.FinalRoll(), "roll is made|No Final Stand", by=DAVID)


@pytest.mark.parametrize(
    "action",
    [
        c.FinalAct("I burn the ledger"),
        c.Damage("Wraith", "5"),
        c.Heal("Amy", "5"),
        c.MakeAttack("Wraith", typed=AbilityText(damage="5")),
    ],
)
def test_a_won_final_roll_buys_exactly_one_action(action):
    table = last_action().do(action, *(HIGH if isinstance(action, c.MakeAttack) else ()), by=DAVID)
    assert len(table.told(e.FinalActed)) == 1
    table.refuses(action, "dead|No Final Stand", by=DAVID)


def test_the_limits_come_before_the_final_roll():
    table = downed().hit("David", 14)
    table.refuses(c.FinalRoll(), "terms first", by=DAVID)
    assert table.do(c.SetTerms("str", 12, "Pinned")).told(e.TermsSet, public=True)[0].terms.limits == "Pinned"


def test_the_player_does_not_choose_the_limits():
    downed().hit("David", 14).refuses(c.SetTerms("Strength", 2, "Anything"), "Only the Overseer", by=DAVID)


def test_the_books_example_of_a_rescue():
    table = Table().hunter("David", max_hp=14, hp=10, pace=5).hunter("Amy", intellect="+2", pace=12)
    table.horror("Horror", pace=18).begin().hit("David", 10).hit("David", 3).death_roll(4, 4)
    assert table["David"].marks == 1
    table.next().do(c.Stabilize("David"), 7, 7, by=AMY)
    assert table.told(e.StabilizeTried)[0].check.rolled.total == 16
    assert (table["David"].hp, table["David"].marks) == (1, 0)
