"""Thresholds, overrides, grapples and treatments, where the rulebook is silent."""

import pytest

from rules import events as e
from rules import limits
from rules.dice import Mode
from rules.model.homebrew import Homebrew
from rules.statuses.table import Timing
from tests.rules.table import AMY, HIGH, JOHN, LOW, Table, c, downed, duel


@pytest.mark.parametrize(
    ("target", "options", "threshold"),
    [
        ("Amy", {"dt": 7, "source": "Ghoul"}, 7),
        ("Amy", {"source": "Ghoul"}, 16),
        ("Amy", {}, 13),
        ("Ghoul", {}, 13),
        ("Wraith", {}, None),
        ("Ghoul", {"source": "Amy"}, None),
    ],
)
def test_the_threshold_is_the_dt_or_a_sources_ct(target, options, threshold):
    table = duel().horror("Ghoul", ct=16, pace=1).afflict(target, "Mute", **options)
    assert table[target].statuses[0].threshold == threshold


def test_the_threshold_outlasts_changes_to_its_source():
    table = duel().afflict("Amy", "Mute").edit("Wraith", ct=2).do(c.Remove("Wraith"))
    assert table.next(6, 6).statuses("Amy") == ["Mute"]
    assert table.next(6, 7).statuses("Amy") == []


def test_a_missing_dt_is_asked_until_given_and_then_kept():
    table = duel().next().afflict("Amy", "Mute").next().do(c.Skip())
    assert (table.turn, table.next().next().waiting) == ("Wraith", ["threshold:Amy"])
    table.do(c.EditStatus("Amy", "Mute", dt=12), *LOW)
    assert table.next().next(6, 6).statuses("Amy") == []


@pytest.mark.parametrize(
    "answer", [c.RemoveStatus("Amy", "Mute"), c.EditStatus("Amy", "Mute", resist="none")]
)
def test_a_dt_that_is_no_longer_needed_frees_the_turn(answer):
    assert duel().next().afflict("Amy", "Mute").next().do(answer).turn == "Wraith"


def test_the_downed_still_get_their_checks():
    table = downed().afflict("David", "Mute").do(c.Skip()).next().next().next(*HIGH)
    assert (table.statuses("David"), table.waiting) == (["Prone"], ["death_roll:David"])


@pytest.mark.parametrize("status", ["Invisible", "Incorporeal"])
@pytest.mark.parametrize("options", [{"dt": 13}, {"hostile": True}])
def test_a_boon_takes_a_charm_check_when_hostile_or_given_a_dt(status, options):
    assert duel(charm="+3").afflict("Amy", status, **options).next().next(5, 5).statuses("Amy") == []


def test_blinded_beats_invisible():
    table = duel().afflict("Amy", "Invisible").afflict("Amy", "Blinded")
    assert table.do(c.MakeCheck("dex", 2, sense="sight"), by=AMY).told(e.Checked)[0].check.success is False


def test_a_length_replaces_the_check():
    table = duel().afflict("Amy", "Poisoned", damage="2d4", timing=Timing.END, turns=2).next().next(1, 2)
    assert table.told(e.Damaged)[0].roll.by_type() == {"toxic": 3}
    assert (table.next().next(4, 4).statuses("Amy"), table["Amy"].hp) == ([], 19)


def test_a_length_keeps_a_check_that_is_named_too():
    assert duel().afflict("Amy", "Mute", turns=3, resist="Charm").next().next(*HIGH).statuses("Amy") == []


def test_a_length_counts_ticks_for_burning():
    assert duel().afflict("Amy", "Burning", turns=1).next(1).statuses("Amy") == []


def test_a_status_applied_again_starts_over_as_the_newest():
    table = duel().afflict("Amy", "Burning").afflict("Amy", "Invisible").next(1).afflict("Amy", "Burning")
    assert (table.statuses("Amy"), table["Amy"].statuses[1].ticks_left) == (["Invisible", "Burning"], 3)
    assert table.afflict("Amy", "Invisible")["Amy"].ht == 12


def test_prone_applied_again_keeps_its_place():
    table = duel().afflict("Amy", "Prone").afflict("Amy", "Mute").afflict("Amy", "Prone")
    assert table.statuses("Amy") == ["Prone", "Mute"]


def test_a_prevented_tick_is_still_rolled_and_counted():
    table = duel().afflict("Amy", "Bleeding", turns=1).afflict("Amy", "Petrified").next(4)
    assert (table["Amy"].hp, table.statuses("Amy")) == (30, ["Petrified"])


def test_ending_one_incapacity_leaves_another():
    table = duel().afflict("Amy", "Stunned").afflict("Amy", "Frozen").do(c.RemoveStatus("Amy", "Stunned"))
    assert not table["Amy"].can_act


def test_prone_outlasts_unconscious():
    assert duel().afflict("Amy", "Unconscious").next().next(*HIGH).statuses("Amy") == ["Prone"]


def test_dice_too_long_to_read_back_are_refused():
    duel().refuses(c.AddStatus("Amy", "Burning", damage="+".join("1" * 60)), "Use fewer")


def test_at_the_limit_of_statuses_one_can_still_be_renewed():
    server = Homebrew()
    table = duel(Table(server))
    for number in range(limits.STATUSES_PER_CREATURE):
        table.afflict("Amy", server.define_status(f"Hex {number}", "Bad", "", "", []).name)
    table.refuses(c.AddStatus("Amy", "Mute"), "limit")
    assert table.edit("Amy", hp=0).afflict("Amy", "Hex 0").statuses("Amy")[-1] == "Hex 0"


@pytest.mark.parametrize(("faces", "statuses"), [((6, 5, 5, 5), []), ((5, 5, 5, 5), ["Grappled"])])
def test_the_held_roll_first_and_a_tie_holds(faces, statuses):
    assert duel().afflict("Amy", "Grappled").next().do(c.Escape(), *faces, by=AMY).statuses("Amy") == statuses


def test_with_no_grappler_escape_is_against_the_dt():
    table = duel(strength="+2").afflict("Amy", "Grappled", dt=12).next()
    assert table.do(c.Escape(), 5, 5, by=AMY).statuses("Amy") == []


def test_with_neither_escape_waits_for_a_dt():
    table = duel().next().afflict("Amy", "Grappled").do(c.Escape(), by=AMY)
    assert table.waiting == ["threshold:Amy"]
    assert table.do(c.EditStatus("Amy", "Grappled", dt=10), 5, 5).statuses("Amy") == []


def test_a_waiting_escape_lapses_when_the_held_can_no_longer_act():
    table = duel().next().afflict("Amy", "Grappled").do(c.Escape(), by=AMY)
    assert table.afflict("Amy", "Stunned").waiting == []


@pytest.mark.parametrize("fate", [c.Damage("John", "5"), c.Damage("John", "30"), c.Remove("John")])
def test_a_grapple_ends_with_its_grappler(fate):
    table = duel().hunter("John", hp=5, pace=1).afflict("Wraith", "Grappled", source="John")
    assert table.do(fate).statuses("Wraith") == []


def test_a_grappler_felled_by_the_same_blow_holds_nobody():
    assert duel().edit("Wraith", hp=1).hit("Wraith, Amy", 1, status="Grappled").statuses("Amy") == []


def test_the_incorporeal_cannot_be_held():
    table = duel().afflict("Amy", "Grappled").afflict("Amy", "Incorporeal")
    table.refuses(c.AddStatus("Amy", "Grappled"), "Incorporeal")
    assert table.hit("Amy", 1, status="Grappled").statuses("Amy") == ["Incorporeal"]


def test_a_treatment_holds_nothing_up_and_is_decided_once():
    treatment = c.Treat("Amy", "burn", "I roll")
    table = duel().next().afflict("Amy", "Burning").do(treatment, by=AMY)
    table.refuses(treatment, "yet to rule", by=AMY)
    allow = c.Decide(table.fight.requests[0].token, allow=True)
    assert table.next().do(allow).statuses("Amy") == []
    table.refuses(allow, "settled")


def test_a_treatment_lapses_with_its_status():
    table = duel().afflict("Amy", "Burning", turns=1).do(c.Treat("Amy", "Burning", "I roll"), by=AMY)
    assert table.next(1).fight.requests == []


def test_a_check_knows_two_senses():
    duel().refuses(c.MakeCheck("Charm", sense="smell"), "sight or hearing", by=AMY)


@pytest.mark.parametrize(("status", "tick"), [("Mute", ()), ("Burning", (1,))])
def test_a_new_length_counts_from_the_edit(status, tick):
    table = duel().afflict("Amy", status).next(*tick).do(c.EditStatus("Amy", status, turns=1))
    assert table.next().statuses("Amy") == [status]
    assert table.next(*tick).next().statuses("Amy") == []


def test_an_edit_leaves_the_threshold_and_the_ticks_left_alone():
    table = duel().afflict("Amy", "Burning").next(1).do(c.EditStatus("Amy", "Burning", damage="2"))
    (burning,) = table["Amy"].statuses
    assert (burning.threshold, burning.threshold_is_secret, burning.ticks_left) == (13, True, 2)


def test_a_tick_moved_to_the_end_of_the_turn_does_not_land_twice_in_it():
    table = duel().afflict("Amy", "Burning").next(3).do(c.EditStatus("Amy", "Burning", timing=Timing.END))
    assert table.next()["Amy"].hp == 27


def test_damage_added_to_a_status_without_any_is_untyped():
    assert duel().afflict("Amy", "Mute", damage="2")["Amy"].statuses[0].status.tick == "2"


def test_a_dt_given_later_lets_a_boon_be_resisted():
    table = duel().afflict("Amy", "Invisible").do(c.EditStatus("Amy", "Invisible", dt=12))
    assert table.next().next(*HIGH).statuses("Amy") == []


@pytest.mark.parametrize("options", [{}, {"hostile": True, "resist": "None"}, {"hostile": True, "turns": 2}])
def test_a_boon_takes_no_check_by_default_or_when_the_check_is_replaced(options):
    assert duel().afflict("Amy", "Invisible", **options).next().next().statuses("Amy") == ["Invisible"]


def test_the_hunter_whose_turn_it_is_is_no_source_unasked():
    assert duel(ct=15).next().afflict("Wraith", "Mute")["Wraith"].statuses[0].threshold is None


def test_only_a_grapple_needs_a_standing_source_and_a_solid_target():
    table = downed().afflict("Amy", "Incorporeal").afflict("Amy", "Mute", source="David")
    assert table.statuses("Amy") == ["Incorporeal", "Mute"]


def test_a_grapple_outlasts_the_fall_or_removal_of_anyone_else():
    table = duel().hunter("John", pace=1).afflict("Amy", "Grappled").edit("John", hp=0).do(c.Remove("John"))
    assert [effect.source for effect in table["Amy"].statuses] == [table["Wraith"].id]


def test_a_hidden_horror_is_let_go_and_forgets_a_source_that_leaves():
    table = duel().horror("Lurker", hidden=True).afflict("Lurker", "Grappled").afflict("Lurker", "Mute")
    assert [(one.name, one.source) for one in table.do(c.Remove("Wraith"))["Lurker"].statuses] == [
        ("Mute", None)
    ]


def test_a_waiting_escape_is_rolled_once_a_grappler_is_named():
    table = duel().hunter("John", pace=1).next().afflict("Amy", "Grappled").do(c.Escape(), by=AMY)
    table.afflict("Amy", "Grappled", *LOW, *HIGH, source="John")
    assert (table.waiting, table.statuses("Amy")) == ([], ["Grappled"])


def test_a_waiting_check_keeps_its_button_through_other_commands():
    table = duel().next().afflict("Amy", "Mute").next()
    waiting = table.fight.waiting
    assert table.hit("Wraith", 1).fight.waiting == waiting


def test_treatments_of_different_statuses_wait_side_by_side():
    table = duel().hunter("John", pace=1).afflict("Amy", "Mute").afflict("Amy", "Burning")
    table.do(c.Treat("Amy", "Mute", "Tea"), by=JOHN).do(c.Treat("Amy", "Burning", "Water"), by=JOHN)
    assert [request.how for request in table.do(c.RemoveStatus("Amy", "Mute")).fight.requests] == ["Water"]


def test_a_plain_check_takes_edge():
    table = duel().do(c.MakeCheck("Charm", 15, Mode.EDGE), *LOW, *HIGH, by=AMY)
    assert table.told(e.Checked)[0].check.success


@pytest.mark.parametrize(("status", "speed"), [("Mute", 200), ("Slowed", 100)])
def test_even_a_great_speed_is_kept_or_halved_exactly(status, speed):
    assert duel(speed=200).afflict("Amy", status)["Amy"].speed == speed


def test_a_status_with_no_threshold_shows_none():
    assert duel().next().afflict("Amy", "Mute").told(e.StatusApplied)[0].applied.threshold is None


def test_a_rolled_check_is_decided_by_no_status():
    assert duel().do(c.MakeCheck("Charm", 9), *LOW).told(e.Checked)[0].check.decided_by == ""


def test_a_fall_that_is_given_damage_ticks_on_the_next_turn():
    table = duel().edit("Amy", hp=0).edit("Amy", hp=9).do(c.EditStatus("Amy", "Prone", damage="2"))
    assert table.next()["Amy"].hp == 7
