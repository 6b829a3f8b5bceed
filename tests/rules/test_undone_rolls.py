"""Undo is no reroll."""

import pytest

from rules import engine
from rules.dice import Mode
from rules.dice.undone import Dice, Draw, replay, rewind
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.homebrew import Homebrew
from tests.rules.table import AMY, GM, JOHN, Table, c, downed, duel, strike, uncounted


def rolled(fight, command, face, undone, by=GM):
    dice = Dice(lambda _: face, undone)
    return engine.apply(fight, by, command, dice, Homebrew(), 999).fight, dice


def undone_after(fight, command, face, by=GM):
    return rewind([], rolled(fight, command, face, [], by)[1].draws, in_public=True)


def test_a_roll_made_again_shows_the_same_faces_once():
    fight, roll = downed().fight, c.DeathRoll("David")
    undone = undone_after(fight, roll, 1)
    fight, _ = rolled(fight, c.MakeCheck("Charm", creature="David"), 10, undone)
    for _ in range(2):
        fight, _ = rolled(fight, roll, 10, undone)
        assert (fight.creatures[0].marks, undone) == (1, [])


def test_another_helper_or_edge_does_not_free_the_first_pair():
    fight = Table().hunter("David", hp=0).hunter("Amy").hunter("John").fight
    undone = undone_after(fight, c.Stabilize("David", helper="Amy"), 1)
    _, dice = rolled(fight, c.Stabilize("David", helper="John", roll=Mode.EDGE), 9, undone)
    assert [face for _, face in dice.draws[0].faces] == [1, 1, 9, 9]


def test_several_undone_rolls_come_back_in_their_order():
    faces = iter([1, 2])
    first = Dice(lambda _: next(faces))
    for _ in range(2):
        first.die_for(Draw("key", []), shown=True)(6)
    again = Dice(lambda _: 6, rewind([], first.draws, in_public=True))
    assert [again.die_for(Draw("key", []), shown=True)(6) for _ in range(3)] == [1, 2, 6]
    assert again.shown == [(6, 6)]


def test_a_die_of_another_size_is_new_and_the_old_face_is_kept():
    dice = Dice(lambda _: 8, [Draw("key", [(6, 1)])])
    assert (dice.die_for(Draw("key", []), shown=True)(8), dice.draws[0].faces) == (8, [(6, 1), (8, 8)])


def test_redo_uses_up_what_undo_put_back():
    _, dice = rolled(downed().fight, c.Damage("Amy", "1d6"), 1, [])
    assert replay(rewind([], dice.draws, in_public=True), dice.draws) == []


def test_a_horrors_faces_are_not_among_those_shown():
    checks = (c.MakeCheck("Charm", 10, creature=name) for name in ("Wraith", "Amy"))
    assert [rolled(duel().fight, check, 4, [])[1].shown for check in checks] == [[], [(10, 4), (10, 4)]]


def blow(target, by=None):
    return c.MakeAttack(target, typed=AbilityText(damage="1d6", bonus=20), attacker=by)


@pytest.mark.parametrize(
    ("first", "then", "comes_back"),
    [
        ((GM, c.Damage("Amy", "1d6")), (GM, c.Damage("Amy", "1d6 fire", source="none")), True),
        ((GM, c.Damage("Amy", "1d6")), (GM, blow("Amy", "Wraith")), True),
        ((GM, c.Damage("Amy, John", "1d6")), (GM, c.Damage("John", "1d6")), True),
        ((AMY, blow("Wraith")), (GM, c.Damage("Wraith", "1d6")), True),
        ((AMY, blow("Wraith")), (AMY, c.Damage("Wraith", "1d6")), True),
        ((GM, blow("Wraith", "Amy")), (AMY, blow("Wraith")), True),
        ((AMY, c.Heal("John", "1d6")), (GM, c.Heal("John", "1d6")), True),
        ((GM, c.Damage("Amy", "1d6")), (GM, c.Damage("John", "1d6")), False),
        ((GM, c.Damage("Amy", "1d6")), (AMY, blow("Wraith")), False),
        ((GM, c.Damage("Wraith", "1d6")), (AMY, blow("Wraith")), False),
        ((AMY, blow("Wraith")), (JOHN, blow("Wraith")), False),
        ((GM, c.Damage("Amy", "1d6")), (GM, c.Heal("Amy", "1d6")), False),
    ],
)
def test_undone_damage_comes_back_for_its_target_on_any_turn_and_is_lent_to_nobody(first, then, comes_back):
    table = uncounted().hunter("John", pace=1)
    undone = undone_after(table.fight, first[1], 1, by=first[0])
    _, dice = rolled(table.next().fight, then[1], 6, undone, by=then[0])
    assert dice.draws[-1].faces == [(6, 1 if comes_back else 6)]


def test_a_secret_reroll_frees_only_what_the_table_never_saw():
    seen, unseen = Draw("a", [(6, 1)], seen=True), Draw("b", [(6, 2)])
    assert rewind([unseen], [seen, unseen], in_public=False, reroll=True) == [seen, unseen]
    assert rewind([seen], [seen], in_public=True, reroll=True) == []


def test_an_undone_roll_is_kept_for_its_own_creature_even_under_a_new_name():
    table = Table().hunter("David", hp=0).hunter("Amy", hp=0)
    undone, fight = undone_after(table.fight, c.DeathRoll("David"), 1), table.edit("David", name="Dave").fight
    draws = [rolled(fight, c.DeathRoll(name), 9, undone)[1].draws[0].faces for name in ("Amy", "Dave")]
    assert draws == [[(10, 9)] * 2, [(10, 1)] * 2]


def test_joining_again_under_the_same_name_does_not_free_pace():
    table = duel()
    undone = undone_after(table.fight, c.Join(Stats(name="John", max_hp=9)), 1)
    fight, _ = rolled(table.horror("Ghoul", pace=1).fight, c.Join(Stats(name="JOHN", max_hp=9)), 9, undone)
    assert fight.creatures[-1].pace == 2


def test_another_healer_does_not_free_an_items_check():
    fight = Table().hunter("David", hp=1).hunter("Amy").hunter("John").fight
    undone = undone_after(fight, c.Heal("David", "d4", 9, "Amy"), 1)
    assert rolled(fight, c.Heal("David", "d4", 9, "John"), 4, undone)[1].shown == []


def test_a_flat_amount_does_not_use_up_undone_dice():
    fight = duel().fight
    undone = undone_after(fight, c.Damage("Amy", "1d6"), 1)
    rolled(fight, c.Damage("Amy", "3"), 6, undone)
    assert rolled(fight, c.Damage("Amy", "1d6"), 6, undone)[1].draws[0].faces == [(6, 1)]


def test_the_faces_of_a_secret_command_are_not_shown():
    fight = duel().horror("Lurker", hidden=True).fight
    assert rolled(fight, c.Damage("Lurker", "1d6", source="Amy"), 4, [])[1].shown == []


def test_each_new_face_is_shown():
    dice = Dice(lambda sides: sides)
    die = dice.die_for(Draw("key", []), shown=True)
    assert ([die(4), die(6)], dice.shown) == ([4, 6], [(4, 4), (6, 6)])


def test_an_attack_does_not_free_undone_damage():
    fight = downed().fight
    undone = undone_after(fight, c.Damage("David", "1d6"), 1)
    assert rolled(fight, strike("David", damage="1d6"), 6, undone)[1].draws[0].faces == [(6, 1)]


def test_another_kind_of_grapple_does_not_free_an_undone_escape():
    undone = undone_after(duel().afflict("Amy", "Grappled").fight, c.Escape("Amy"), 1)
    fight = duel().afflict("Amy", "Grappled", dt=9).fight
    assert rolled(fight, c.Escape("Amy"), 9, undone)[1].draws[0].faces == [(10, 1)] * 2
