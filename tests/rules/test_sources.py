"""Who is credited with damage and statuses, and where a DT has a use."""

import pytest

from rules import events as e
from tests.rules.table import AMY, GM, HIGH, Table, c, duel, last_action, strike


def credited(table):
    (damaged,) = table.told(e.Damaged)
    return damaged.source and damaged.source.name


def test_a_horror_that_can_act_is_the_source_on_its_turn():
    table = duel().hit("Amy", 2, status="Mute")
    assert (credited(table), table["Amy"].statuses[0].threshold, table["Wraith"].totals.dealt) == (
        "Wraith",
        13,
        2,
    )


@pytest.mark.parametrize(
    ("scene", "options"),
    [
        (duel, {"source": "none"}),
        (duel, {"source": " NONE"}),
        (lambda: duel().afflict("Wraith", "Unconscious"), {}),
        (lambda: duel().afflict("Wraith", "Stunned"), {}),
        (lambda: duel().next(), {}),
    ],
)
def test_a_hazard_is_nobodys_doing(scene, options):
    table = scene().hit("Amy", 2, status="Mute", **options)
    (mute,) = table["Amy"].statuses
    assert (credited(table), mute.source, mute.threshold) == (None, None, None)
    assert table.afflict("Amy", "Slowed", **options)["Amy"].statuses[-1].source is None


def test_a_hunter_is_never_credited_for_having_the_turn():
    table = duel().next().hit("Wraith", 3)
    assert (credited(table), table["Amy"].totals.dealt) == (None, 0)


def test_a_player_who_hurts_themselves_on_a_horrors_turn_does_not_blame_it():
    assert credited(duel().do(c.Damage("Amy", "1"), by=AMY)) is None


def test_a_creature_called_none_is_still_a_source():
    assert credited(duel().horror("None", pace=1).hit("Amy", 1, source="none")) == "None"


def test_a_player_cannot_hit_a_horror_as_nobody():
    duel().refuses(c.Damage("Wraith", "1", source="none"), "Only the Overseer", by=AMY)


def test_damage_takes_a_dt_for_its_status():
    (mute,) = duel().hit("Amy", 1, status="Mute", dt=16)["Amy"].statuses
    assert (mute.threshold, mute.threshold_is_secret) == (16, False)


@pytest.mark.parametrize(
    "command",
    [
        c.Damage("Amy", "1", dt=12),
        c.Damage("Amy", "1", status="Burning", dt=12),
        c.Damage("Amy", "1", status="Grappled", source="Wraith", dt=12),
        c.AddStatus("Amy", "Prone", dt=12),
        c.AddStatus("Amy", "Mute", dt=12, turns=2),
        c.AddStatus("Amy", "Mute", dt=12, resist="none"),
        c.AddStatus("Amy", "Grappled", dt=12, source="Wraith"),
        c.EditStatus("Amy", "Grappled", dt=12),
        c.EditStatus("Amy", "Bleeding", dt=12),
        strike("Amy", damage="1", dt=12),
        strike("Amy", status="Burning", dt=12),
        strike("Amy", status="Grappled", dt=12),
    ],
)
def test_a_dt_that_would_do_nothing_is_refused(command):
    duel().afflict("Amy", "Grappled").afflict("Amy", "Bleeding").refuses(command, "dt")


@pytest.mark.parametrize(
    "command",
    [
        c.AddStatus("Amy", "Grappled", dt=12),
        c.AddStatus("Amy", "Invisible", dt=12),
        c.AddStatus("Amy", "Burning", dt=12, resist="Dexterity"),
    ],
)
def test_a_dt_that_a_check_or_an_escape_uses_is_kept(command):
    assert duel().do(command)["Amy"].statuses[0].threshold == 12


def test_the_overseers_attack_on_a_horrors_turn_leaves_a_final_action_alone():
    table = last_action().do(strike("Amy", damage="3"), *HIGH, by=GM)
    assert (table.told(e.Attacked)[0].who.name, table.waiting) == ("Wraith", ["final_action:David"])


def test_the_overseers_attack_on_the_acting_horror_is_the_final_action():
    table = last_action().do(strike("Wraith", damage="3"), *HIGH, by=GM)
    assert (table.told(e.Attacked)[0].who.name, table.waiting) == ("David", [])


def test_a_won_final_roll_is_on_record_even_with_no_action():
    assert last_action().do(c.Skip())["David"].totals.final_stand == "The final roll succeeded."


@pytest.mark.parametrize("amount", ["d4", "bandage", "d4+1"])
def test_an_items_size_without_its_dt_is_refused(amount):
    Table().hunter("Amy", hp=1).refuses(c.Heal("Amy", amount), "item_dt.*1d4")


@pytest.mark.parametrize(("amount", "apparent"), [("15 ballistic", 0), ("15 ballistic + 4 fire", 4)])
def test_what_a_status_stops_does_not_show_as_a_hit(amount, apparent):
    table = duel().afflict("Wraith", "Incorporeal").hit("Wraith", amount)
    assert table.told(e.Damaged, public=True)[0].apparent == apparent
