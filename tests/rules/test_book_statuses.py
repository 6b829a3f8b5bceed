"""The rulebook's page on statuses, a rule at a time."""

import pytest

from rules import events as e
from rules.input.ability_fields import AbilityText
from rules.statuses.table import BOOK, Timing
from tests.rules.table import AMY, HIGH, LOW, Table, c, duel, strike

SWING = c.MakeAttack("Wraith", typed=AbilityText(damage="1"))
CHECKED = {
    "Antihealing": "durability",
    "Blinded": "durability",
    "Confused": "intellect",
    "Deafened": "durability",
    "Disarmed": "dexterity",
    "Enraged": "charm",
    "Incapacitated": "durability",
    "Mute": "charm",
    "Petrified": "durability",
    "Poisoned": "durability",
    "Slowed": "strength",
    "Terrified": "charm",
    "Unconscious": "durability",
}
UNCHECKED = ("Bleeding", "Burning", "Frozen", "Grappled", "Incorporeal", "Invisible", "Prone", "Stunned")
OPENING_DICE = {"Confused": (1, 1), "Poisoned": (1,), "Bleeding": (1,), "Burning": (1,), "Frozen": (1,)}


def bearing(status, **amy):
    """Amy's turn, with a status from the Wraith."""
    return duel(**amy).afflict("Amy", status).next(*OPENING_DICE.get(status, ()))


def sensed(table, sense, *faces):
    return (
        table.do(c.MakeCheck("Awareness", 12, sense=sense), *faces, by=AMY).told(e.Checked)[0].check.success
    )


def reminders(table):
    return [event.applied.status.name for event in table.told(e.StatusRecalled, public=True)]


def test_the_book_has_21_statuses():
    assert [status.name for status in BOOK] == sorted([*CHECKED, *UNCHECKED])
    assert len(BOOK) == 21


def test_recurring_damage_lands_as_the_bearers_turn_opens():
    table = duel().afflict("Amy", "Poisoned").next(4)
    assert (table.turn, table["Amy"].hp) == ("Amy", 26)


def test_a_status_gained_on_ones_own_turn_first_ticks_a_turn_later():
    table = duel().next().afflict("Amy", "Burning", timing=Timing.END).next().next()
    assert table["Amy"].hp == 30
    assert table.next(3)["Amy"].hp == 27


def test_gaining_a_status_is_not_a_tick():
    assert duel().afflict("Amy", "Burning")["Amy"].hp == 30


def test_the_blow_that_brings_a_status_hurts_as_usual():
    table = duel().hit("Amy", 5, status="Burning")
    assert (table["Amy"].hp, table.statuses("Amy")) == (25, ["Burning"])


@pytest.mark.parametrize("status", ["Burning", "Bleeding"])
def test_fire_and_wounds_tick_three_times_and_are_gone_at_once(status):
    table = duel().afflict("Amy", status).next(1).next().next(2).next()
    assert table.statuses("Amy") == [status]
    table.next(3)
    assert (table.turn, table.statuses("Amy")) == ("Amy", [])
    assert table.next().next()["Amy"].hp == 24


@pytest.mark.parametrize("status", ["Burning", "Bleeding", "Frozen"])
def test_early_removal_cancels_the_ticks_to_come(status):
    table = duel().afflict("Amy", status).do(c.RemoveStatus("Amy", status, "dealt with"))
    assert table.next()["Amy"].hp == 30


def test_frozen_ticks_once_and_thaws_as_that_turn_closes():
    table = duel().afflict("Amy", "Frozen").next(5)
    assert (table["Amy"].hp, table.statuses("Amy")) == (25, ["Frozen"])
    assert table.next().statuses("Amy") == []


def test_a_source_can_make_frozen_last_longer():
    table = duel().afflict("Amy", "Frozen", turns=2).next(1).next().next(2)
    assert (table["Amy"].hp, table.next().statuses("Amy")) == (27, [])


@pytest.mark.parametrize(("status", "attribute"), CHECKED.items())
@pytest.mark.parametrize(("faces", "lasts"), [((5, 5), False), ((5, 4), True)])
def test_reaching_the_sources_ct_as_a_turn_closes_ends_a_status(status, attribute, faces, lasts):
    table = bearing(status, **{attribute: "+3"}).next(*faces)
    assert (status in table.statuses("Amy")) is lasts


def test_a_failed_check_comes_round_again_every_turn():
    assert bearing("Mute").next(*LOW).next().next(*LOW).next().next(*HIGH).statuses("Amy") == []


def test_the_overseer_judges_which_attribute_resists():
    table = duel(awareness="+7").afflict("Amy", "Mute", resist="Awareness").next().next(3, 3)
    assert table.statuses("Amy") == []


def test_a_source_can_forbid_the_check():
    assert duel().afflict("Amy", "Mute", resist="none").next().next().statuses("Amy") == ["Mute"]


def test_a_source_without_ct_leaves_the_dt_to_the_overseer():
    table = duel().afflict("Wraith", "Mute", source="Amy").next()
    assert table.waiting == ["threshold:Wraith"]
    assert table.do(c.EditStatus("Wraith", "Mute", dt=9), 4, 5).statuses("Wraith") == []


@pytest.mark.parametrize("status", ["Burning", "Bleeding", "Frozen", "Stunned"])
def test_a_status_of_fixed_length_takes_no_check(status):
    table = duel().next().afflict("Amy", status, source="Wraith").next()
    assert (table.statuses("Amy"), table.turn) == ([status], "Wraith")


@pytest.mark.parametrize("status", ["Grappled", "Prone"])
def test_a_status_with_its_own_way_out_takes_no_check(status):
    table = bearing(status).next()
    assert (table.statuses("Amy"), table.turn) == ([status], "Wraith")


@pytest.mark.parametrize("status", [*CHECKED, *UNCHECKED])
def test_the_story_can_end_any_status(status):
    table = duel().afflict("Amy", status).do(c.RemoveStatus("Amy", status, "a kind word"))
    assert status not in table.statuses("Amy")
    assert table.told(e.StatusEnded)[0].reason == "a kind word"


def test_what_the_story_allows_is_the_overseers_call():
    table = bearing("Burning").do(c.Treat("Amy", "Burning", "I roll in the mud"), by=AMY)
    assert table.do(c.Decide(table.fight.requests[0].token, allow=False)).statuses("Amy") == ["Burning"]


def test_checks_come_before_expiries():
    table = duel().afflict("Amy", "Stunned").afflict("Amy", "Mute").next().next(*LOW)
    assert [type(event) for event in table.outcome.events[:3]] == [e.TurnEnding, e.Resisted, e.StatusEnded]


def test_a_sources_own_timing_wins():
    table = duel().afflict("Amy", "Burning", timing=Timing.END).next()
    assert (table["Amy"].hp, table.next(6)["Amy"].hp) == (30, 24)


@pytest.mark.parametrize("status", ["Incapacitated", "Stunned", "Frozen", "Petrified", "Unconscious"])
def test_five_statuses_stop_all_moving_and_acting(status):
    table = bearing(status)
    assert table["Amy"].speed == 0
    for command in (c.Move(5), SWING, c.Damage("Wraith", "1"), c.Heal("Amy", "1")):
        table.refuses(command, status, by=AMY)


def test_antihealing_cancels_healing():
    assert bearing("Antihealing", hp=5).do(c.Heal("Amy", "9"))["Amy"].hp == 5


@pytest.mark.parametrize(
    ("status", "sides", "kind"),
    [("Bleeding", 4, "true"), ("Burning", 6, "fire"), ("Frozen", 6, "cold"), ("Poisoned", 6, "toxic")],
)
def test_each_ticking_status_has_its_die_and_type(status, sides, kind):
    table = bearing(status)
    assert (table.sides, table.told(e.Damaged)[0].roll.by_type()) == ([sides], {kind: 1})


def test_blinded_fails_sight_checks_and_has_no_range():
    table = bearing("Blinded")
    assert "0 ft" in table.told(e.StatusRecalled)[0].applied.status.text
    assert (sensed(table, "sight"), sensed(table, "hearing", *HIGH)) == (False, True)


def test_confused_draws_a_target_and_a_direction():
    table = duel().hunter("John", pace=1).afflict("Amy", "Confused").next(2, 5)
    (drawn,) = table.told(e.ConfusionRolled)
    assert (table.sides, drawn.target.name, drawn.direction) == ([2, 8], "John", "south")


def test_deafened_fails_hearing_checks():
    table = bearing("Deafened")
    assert (sensed(table, "hearing"), sensed(table, "sight", *HIGH)) == (False, True)


def test_disarmed_is_recalled_on_the_turn_and_on_attacks():
    table = bearing("Disarmed")
    punch = strike("Wraith", damage="1", needs="nothing")
    assert reminders(table) == reminders(table.do(punch, *LOW, by=AMY)) == ["Disarmed"]


def test_enraged_is_told_to_go_for_whoever_is_closest():
    assert "nearest" in bearing("Enraged").told(e.StatusRecalled)[0].applied.status.text


def test_grappled_has_no_speed():
    table = bearing("Grappled")
    assert (table["Amy"].speed, table["Amy"].can_act) == (0, True)
    table.refuses(c.Move(1), "Grappled", by=AMY)


@pytest.mark.parametrize(("strength", "statuses"), [("+3", []), ("+1", ["Grappled"])])
def test_breaking_a_grapple_pits_strength_against_strength(strength, statuses):
    table = bearing("Grappled", strength=strength).edit("Wraith", strength="+2")
    assert table.do(c.Escape(), 5, 5, 5, 5, by=AMY).statuses("Amy") == statuses


@pytest.mark.parametrize(
    ("kind", "hp"),
    [("ballistic", 30), ("impact", 30), ("piercing", 30), ("slashing", 30), ("fire", 25), (None, 25)],
)
def test_incorporeal_lets_physical_blows_pass_through(kind, hp):
    assert bearing("Incorporeal").hit("Amy", 5, type=kind)["Amy"].hp == hp


def test_invisible_adds_2_ht_and_wins_sight_checks():
    table = bearing("Invisible", dexterity="+1")
    assert table["Amy"].ht == 13
    assert (sensed(table, "sight"), sensed(table, "hearing", *LOW)) == (True, False)


def test_mute_is_recalled_on_the_turn():
    assert reminders(bearing("Mute")) == ["Mute"]


@pytest.mark.parametrize("kind", ["true", "fire", None])
def test_petrified_shrugs_off_every_kind_of_damage(kind):
    assert bearing("Petrified").hit("Amy", 99, type=kind)["Amy"].hp == 30


def test_petrified_is_moved_only_by_bending_the_rule():
    bearing("Petrified").forbids(c.Move(5), "Petrified").bends(c.Move(5, "Amy"), "Petrified")


def test_poison_ticks_for_as_long_as_it_lasts():
    table = bearing("Poisoned")
    for _ in range(4):
        table.next(*LOW).next(1)
    assert table["Amy"].hp == 25


def test_prone_cannot_walk():
    bearing("Prone").refuses(c.Move(5), "Prone", by=AMY)


@pytest.mark.parametrize(("speed", "left"), [(30, 15), (25, 13)])
def test_getting_up_takes_the_lesser_half_of_speed(speed, left):
    table = bearing("Prone", speed=speed).do(c.Stand(), by=AMY)
    assert (table["Amy"].movement_left, table.statuses("Amy")) == (left, [])


@pytest.mark.parametrize(("speed", "slowed"), [(30, 15), (25, 12)])
def test_slowed_halves_speed(speed, slowed):
    assert bearing("Slowed", speed=speed)["Amy"].speed == slowed


def test_stunned_lasts_through_the_following_turn():
    table = duel().next().afflict("Amy", "Stunned").next().next()
    assert (table.turn, table["Amy"].can_act) == ("Amy", False)
    assert table.next()["Amy"].can_act


def test_terrified_is_told_whom_not_to_approach():
    assert bearing("Terrified").told(e.StatusRecalled, public=True)[0].applied.source.name == "Wraith"


def test_unconscious_neither_sees_nor_hears():
    table = bearing("Unconscious")
    assert (sensed(table, "sight"), sensed(table, "hearing")) == (False, False)


def test_unconscious_drops_prone_and_is_hit_without_a_roll():
    table = duel().afflict("Amy", "Unconscious").do(c.MakeAttack("Amy", typed=AbilityText(damage="4")))
    assert (table.statuses("Amy"), table["Amy"].hp) == (["Unconscious", "Prone"], 26)


def test_getting_up_is_priced_on_speed_after_other_penalties():
    table = bearing("Prone").afflict("Amy", "Slowed").do(c.Stand(), by=AMY)
    assert (table["Amy"].feet_spent, table["Amy"].movement_left) == (7, 8)


def test_getting_up_at_speed_30_takes_15_unspent_feet():
    duel().next().do(c.Move(16), by=AMY).afflict("Amy", "Prone").refuses(c.Stand(), "15 ft", by=AMY)
    table = duel().next().do(c.Move(15), by=AMY).afflict("Amy", "Prone").do(c.Stand(), by=AMY)
    assert table["Amy"].movement_left == 0


@pytest.mark.parametrize("status", ["Grappled", "Stunned"])
def test_whatever_stops_movement_stops_getting_up(status):
    bearing(status).afflict("Amy", "Prone").refuses(c.Stand(), status, by=AMY)


def test_the_books_example_of_a_poisoning():
    table = Table().hunter("David", pace=9).hunter("Amy", pace=5).horror("Horror", ct=13, pace=18).begin()
    table.afflict("David", "Poisoned").next(4).next(*LOW).do(c.Treat("David", "poi", "A tonic"), by=AMY)
    table.do(c.Decide(table.fight.requests[0].token, allow=True)).next().next()
    assert (table["David"].hp, table.statuses("David")) == (26, [])
