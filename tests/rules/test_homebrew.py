"""House rules, custom statuses and custom damage types."""

import pytest

from rules import events as e
from rules.model.homebrew import FEATURES, Homebrew, HouseRules
from rules.refusal import Refusal
from tests.rules.table import AMY, HIGH, MARK, Table, c, downed, duel


def custom(tick="", turns="", *features):
    server = Homebrew()
    server.define_status("Hexed", "Cursed", tick, turns, list(features))
    return Table(server)


def test_death_rolls_can_be_automatic():
    table = downed(Table(automatic_death_rolls=True)).hit("David", 1, *MARK).next().next().next(*MARK)
    assert (table["David"].marks, table.turn) == (2, "Wraith")


@pytest.mark.parametrize(("decline", "faces", "statuses"), [(False, HIGH, []), (True, (), ["Mute"])])
def test_players_can_roll_or_decline_their_own_checks(decline, faces, statuses):
    table = duel(Table(players_roll_resistance=True)).afflict("Amy, Wraith", "Mute", dt=12).next(*HIGH).next()
    assert table.waiting == ["resistance:Amy"]
    table.do(c.Resist("Amy", decline), *faces, by=AMY)
    assert (table.statuses("Amy"), table.turn) == (statuses, "Wraith")


def test_ticks_can_be_spared_their_death_rolls():
    table = downed(Table(ticks_force_death_rolls=False)).afflict("David", "Burning").do(c.Skip())
    assert table.next().next(3).waiting == []


def test_antihealing_can_block_all_stabilizing():
    table = downed(Table(antihealing_blocks_stabilizing=True)).afflict("David", "Antihealing").do(c.Skip())
    table.next().forbids(c.Stabilize("David", "tools"), "Antihealing")


def test_a_fight_keeps_its_rules_until_its_overseer_changes_them():
    table = downed()
    table.homebrew.rules = HouseRules(automatic_death_rolls=True)
    assert table.hit("David", 1).waiting == ["death_roll:David"]
    assert table.do(c.SetRules({"automatic_death_rolls": True}), *MARK)["David"].marks == 1


@pytest.mark.parametrize("hours", [-1, 721, float("nan")])
def test_a_reminder_has_bounds(hours):
    Table().refuses(c.SetRules({}, hours), "reminder_hours")


def test_a_custom_status_ticks_hinders_and_runs_out():
    table = duel(custom("1d8 cold", "1 turn", "Ticks at turn end", "Speed halved", "HT -2"))
    amy = table.afflict("Amy", "hex").next()["Amy"]
    assert (amy.hp, amy.speed, amy.ht) == (30, 15, 8)
    assert (table.next(8)["Amy"].hp, table.statuses("Amy")) == (22, [])


def test_a_custom_status_can_incapacitate_until_a_check():
    table = duel(custom("", "", "Can't move or act", "Ends on a check: Charm")).afflict("Amy", "Hexed").next()
    assert (table["Amy"].can_act, table.next(*HIGH)["Amy"].can_act) == (False, True)


def test_a_healing_tick_wakes_the_downed():
    table = downed(custom("heals 1d4", "", "Not hostile"), marks=2).afflict("David", "Hexed").next().next(3)
    assert (table["David"].hp, table["David"].marks) == (3, 0)


def test_applied_effects_outlive_their_definitions():
    server = Homebrew()
    server.set_damage_types("Holy Fire")
    server.define_status("Hexed", "Cursed", "1d4 holy", "", [])
    table = duel(Table(server), vulnerable="holy fire").afflict("Amy", "Hexed")
    server.delete_status("Hexed")
    server.set_damage_types("")
    assert table.next(3)["Amy"].hp == 24


def test_custom_types_are_kept_as_the_dice_parser_reads_them():
    server = Homebrew()
    server.set_damage_types("Holy damage\nｖｏｉｄ, fire damage, holy")
    assert server.custom_types == ("holy", "void")


@pytest.mark.parametrize(
    ("name", "tick", "turns", "features", "saying"),
    [
        ("burning", "", "", [], "already"),
        ("HEXED", "", "", [], "already"),
        ("New", "lots", "", [], "dice"),
        ("New", "+".join("1" * 60), "", [], "Use fewer"),
        ("New", "", "soon", [], "number of turns"),
        ("New", "", "", ["Speed 0", "Speed halved"], "only one"),
    ],
)
def test_an_unusable_status_is_refused_and_not_kept(name, tick, turns, features, saying):
    server = custom().homebrew
    with pytest.raises(Refusal, match=saying):
        server.define_status(name, "Text", tick, turns, features)
    assert len(server.custom_statuses) == 1


@pytest.mark.parametrize(
    ("feature", "speed"),
    [("Speed 0", 0), ("Speed halved", 100), ("Speed half as much again", 300), ("Speed doubled", 400)],
)
def test_a_custom_status_scales_speed(feature, speed):
    assert duel(custom("", "", feature), speed=200).afflict("Amy", "Hexed")["Amy"].speed == speed


def test_a_custom_status_moves_ht_by_up_to_five():
    labels = [label for label in FEATURES if label.startswith("HT")]
    hts = [duel(custom("", "", label)).afflict("Amy", "Hexed")["Amy"].ht for label in labels]
    assert hts == [5, 6, 7, 8, 9, 11, 12, 13, 14, 15]


@pytest.mark.parametrize(
    ("tick", "turns", "terms"),
    [(" Heals  1d4", " 2  Rounds", ("1d4", True, 2)), ("3 healing", "", ("3", True, 0))],
)
def test_a_custom_status_as_typed(tick, turns, terms):
    status = Homebrew().define_status(" Mending\n", " Knits\nwounds", tick, turns, [])
    assert (status.name, status.text) == ("Mending", "Knits wounds")
    assert (status.tick, status.heals, status.turns) == terms


def test_a_healing_tick_has_no_damage_type():
    with pytest.raises(Refusal, match="healing is only"):
        custom("heals 1d4 fire")
    duel(custom("heals 1d4")).refuses(c.AddStatus("Amy", "Hexed", damage="2 fire"), "healing is only")


def test_a_healing_tick_names_its_status():
    assert duel(custom("heals 2")).afflict("Amy", "Hexed").next().told(e.Healed)[0].status == "Hexed"


def test_replacing_or_deleting_a_status_leaves_the_others():
    server = custom().homebrew
    server.define_status("Blessed", "Lucky", "", "", [])
    server.define_status("Hexed", "Worse", "", "", [], replacing="HEXED")
    assert [status.text for status in server.custom_statuses] == ["Lucky", "Worse"]
    server.delete_status("bless")
    assert [status.name for status in server.custom_statuses] == ["Hexed"]


@pytest.mark.parametrize("typed", ["d6", "void 2", "very holy fire", "untyped"])
def test_a_damage_type_that_dice_could_not_carry_is_refused(typed):
    with pytest.raises(Refusal, match="words of letters"):
        Homebrew().set_damage_types(typed)


def test_a_type_of_two_words_is_one_defence():
    server = Homebrew()
    server.set_damage_types("holy fire")
    assert duel(Table(server), immune="Holy Fire, cold blast")["Amy"].immune == ("blast", "cold", "holy fire")


def test_automatic_death_rolls_answer_no_other_wait():
    assert downed(Table(automatic_death_rolls=True)).hit("David", 14).waiting == ["final_terms:David"]


def test_a_player_who_does_not_decline_rolls():
    table = duel(Table(players_roll_resistance=True)).afflict("Amy", "Mute").next().next()
    assert table.do(c.Resist("Amy"), *HIGH, by=AMY).statuses("Amy") == []
