"""Names, stats as typed, levels and saved sheets."""

import pytest
from msgspec.structs import replace

from rules import limits
from rules.attributes import Attribute, read_attribute, read_level
from rules.input import stats
from rules.input.fields import Stats
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.refusal import Refusal
from tests.rules.table import AMY, JOHN, Table, c

LEVELS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 26)))
BASE_HP = (
    "4 5 8 10 16 30 46 64 80 100 120 140 170 190 220 250 280 310 350 380 420 460 500 540 580 630 670 720 770"
)


def sheet(kind=Kind.HUNTER, **typed):
    return stats.new_sheet(kind, Stats(**{"name": "It", "hp": 10} | typed), Homebrew())


@pytest.mark.parametrize(
    ("typed", "modifier"),
    [
        *[("+2", 2), ("-1", -1), ("−1", -1), (" + 3 ", 3), ("0", 0), ("3", 3), ("+12", 12)],
        *[("8", -1), ("9", -1), ("10", 0), ("15", 2), ("14 (+2)", 2), ("score 5", -3), ("14.0", 2)],
    ],
)
def test_an_attribute_is_a_modifier_or_a_score(typed, modifier):
    assert sheet(charm=typed).modifier(Attribute.CHARM) == modifier


@pytest.mark.parametrize("typed", ["", "high", "2.5", "14 (+3)", "+100", "++1"])
def test_an_unreadable_attribute_is_refused(typed):
    with pytest.raises(Refusal, match="Charm"):
        sheet(charm=typed)


@pytest.mark.parametrize(("hp", "after"), [(14, 20), (13, 13), (0, 0)])
def test_a_higher_maximum_leaves_the_unhurt_unhurt(hp, after):
    assert Table().hunter("Amy", max_hp=14, hp=hp).edit("Amy", max_hp=20)["Amy"].hp == after


@pytest.mark.parametrize(
    ("kind", "typed", "ct", "ht"),
    [
        (Kind.HUNTER, {}, None, 10),
        (Kind.HUNTER, {"dexterity": "+2", "ct": 15}, 15, 12),
        (Kind.HUNTER, {"dexterity": "+2", "ht": 9}, 13, 9),
        (Kind.HUNTER, {"core": "int", "intellect": "+3"}, 14, 10),
        (Kind.HORROR, {"strength": "+3", "dexterity": "+1"}, None, 11),
        (Kind.HORROR, {"ct": 13, "dexterity": "+1"}, 13, 13),
        (Kind.HORROR, {"core": "Charm"}, 11, 11),
        (Kind.HORROR, {"level": "5", "ht": 9}, 14, 9),
        (Kind.HORROR, {"level": "5", "core": "Charm", "charm": "20"}, 16, 16),
    ],
)
def test_thresholds_are_given_or_derived(kind, typed, ct, ht):
    made = sheet(kind, **typed)
    assert (made.ct, made.base_ht, made.base_speed) == (ct, ht, 30)


def test_each_level_has_its_hp_and_scores():
    for score, level, hp in zip(range(8, 37), LEVELS, BASE_HP.split(), strict=True):
        horror, core = sheet(Kind.HORROR, level=level, hp=None), (score - 10) // 2
        assert (horror.max_hp, horror.ct, horror.base_ht) == (int(hp), 11 + core, 11 + core)
        assert horror.modifier(Attribute.STRENGTH) == core
        assert horror.modifier(Attribute.CHARM) == (score - 13) // 2


@pytest.mark.parametrize(
    ("typed", "level"), [("½", "1/2"), ("0.25", "1/4"), ("1 / 8", "1/8"), ("Level 10", "10"), ("3.0", "3")]
)
def test_a_level_as_typed(typed, level):
    assert read_level(typed) == level


@pytest.mark.parametrize(
    "typed",
    [
        *[{"hp": None}, {"hp": 0}, {"hp": 11, "max_hp": 10}, {"level": "26"}, {"speed": -5}, {"pace": 5000}],
        *[
            {"name": " \u200b"},
            {"name": "A, B"},
            {"name": "x" * 41},
            {"immune": "true"},
            {"immune": "cheese"},
        ],
    ],
)
def test_unusable_stats_are_refused(typed):
    Table().refuses(c.AddHorror(Stats(**{"name": "It", "hp": 10} | typed)), "Give|Leave|Choose")


@pytest.mark.parametrize("typed", ["fire, cold", "Cold and Fire", "fire cold", "fire/cold", "fi; cold; fire"])
def test_defences_as_typed(typed):
    assert sheet(resistant=typed).resistant == ("cold", "fire")


@pytest.mark.parametrize("typed", [" zoë  o'neil", "ZOE\u0308 O`NEIL", "zoëo’neil", "zo"])
def test_a_name_matches_however_it_is_typed(typed):
    assert Table().hunter("Zoë O’Neil", by=AMY).hit(typed, 2)["Zoë O’Neil"].hp == 28


def test_an_exact_name_wins_and_a_shared_prefix_is_refused():
    table = Table().hunter("Daniel", by=AMY).hunter("Dan", by=AMY).hit("dan", 1)
    assert (table["Dan"].hp, table["Daniel"].hp) == (29, 30)
    table.refuses(c.Damage("da", "1"), "Daniel or Dan")
    table.refuses(c.Damage("Dan, Nobody", "1"), "Nobody")


def test_names_are_unique():
    table = Table().hunter("Amy").hunter("John")
    table.refuses(c.Join(Stats(name="A MY", hp=5)), "already")
    table.refuses(c.Edit("John", Stats(name="amy")), "already")
    assert table.edit("Amy", name="AMY").names == ["AMY", "John"]


def test_horrors_of_a_kind_are_numbered_onwards():
    table = Table().horror("Ghoul", count=2).horror("Ghoul").horror("Rat").horror("Rat")
    assert table.names == ["Ghoul 1", "Ghoul 2", "Ghoul 3", "Rat", "Rat 2"]


def test_a_fight_has_room_for_only_so_many():
    table = Table().horror("R" * limits.NAME_LENGTH, count=limits.CREATURES)
    table.refuses(c.Join(Stats(name="Amy", hp=5)), "limit")


def test_a_lower_maximum_pulls_hp_down():
    assert Table().hunter("Amy").edit("Amy", max_hp=8)["Amy"].hp == 8


def test_a_saved_hunter_joins_as_they_were_and_only_once():
    join = c.Join(Stats(), saved=sheet(max_hp=12, hp=4, fatigue=1))
    table = Table().do(join, by=AMY)
    assert (table["It"].hp, table["It"].fatigue) == (4, 1)
    table.refuses(join, "already", by=AMY)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ({}, (10, 10)),
        ({"hp": 25}, (25, 25)),
        ({"level": "2"}, (10, 10)),
        ({"max_hp": 25}, (25, 25)),
        ({"max_hp": 25, "hp": 5}, (5, 25)),
    ],
)
def test_a_saved_horror_takes_new_hp(typed, points):
    horror = Table().do(c.AddHorror(Stats(**typed), saved=sheet(Kind.HORROR)))["It"]
    assert (horror.hp, horror.max_hp) == points


@pytest.mark.parametrize(("typed", "attribute"), [(" AWR ", "Awareness"), ("chr", "Charm")])
def test_an_attribute_by_its_short_name(typed, attribute):
    assert read_attribute(typed) == attribute


@pytest.mark.parametrize(("typed", "level"), [("0.125", "1/8"), ("0,5", "1/2")])
def test_a_level_as_a_decimal(typed, level):
    assert read_level(typed) == level


@pytest.mark.parametrize(("typed", "modifier"), [("3", 3), ("Score 5", -3)])
def test_what_is_plain_for_a_horror_too(typed, modifier):
    assert sheet(Kind.HORROR, charm=typed).modifier(Attribute.CHARM) == modifier


def test_a_given_ct_wins_and_fatigue_leaves_a_derived_one_alone():
    assert (sheet(Kind.HORROR, level="5", ct=9).ct, sheet(Kind.HORROR, level="5", fatigue=2).ct) == (9, 14)


@pytest.mark.parametrize("nothing", ["None", "-", ""])
def test_a_core_and_a_defence_can_be_taken_away(nothing):
    amy = Table().hunter("Amy", core="str", immune="fire").edit("Amy", core=nothing, immune=nothing)["Amy"]
    assert (amy.core, amy.immune) == (None, ())


def test_true_damage_is_refused_among_other_defences():
    with pytest.raises(Refusal, match="True damage"):
        sheet(resistant="fire, true")


@pytest.mark.parametrize(("max_hp", "hp"), [(4, 4), (20, 6)])
def test_a_new_maximum_only_ever_lowers_hp(max_hp, hp):
    revised = sheet(max_hp=10, hp=6)
    stats.revise(revised, Stats(max_hp=max_hp), Homebrew())
    assert revised.hp == hp


def test_options_change_a_saved_hunter_and_not_the_sheet_that_was_passed_in():
    saved = sheet()
    joined = Table().do(c.Join(Stats(name="i", charm="+2"), saved=saved), by=AMY)["It"]
    assert (joined.modifier(Attribute.CHARM), joined.saved_by, saved) == (2, AMY.id, sheet())


def test_options_leave_a_saved_horrors_sheet_and_name_alone():
    saved = sheet(Kind.HORROR)
    table = Table().do(c.AddHorror(Stats(name="i", charm="+2"), saved=saved))
    assert (table.names, saved) == (["It"], sheet(Kind.HORROR))


def test_a_saved_hunter_is_kept_out_only_by_itself():
    table = (
        Table()
        .ally("Dog", AMY)
        .hunter("Amy")
        .do(c.Join(Stats(), saved=sheet()), by=JOHN)
        .edit("It", name="John")
    )
    assert table.do(c.Join(Stats(), saved=sheet()), by=AMY).names == ["Dog", "Amy", "John", "It"]


def test_a_saved_hunter_who_died_does_not_join():
    Table().refuses(c.Join(Stats(), saved=replace(sheet(), hp=0, dead=True)), "is dead", by=AMY)


@pytest.mark.parametrize(
    ("present", "added"),
    [
        (["Rat 2", "Rat 7", "Rat King"], ["Rat 8", "Rat 9"]),
        (["Rat King"], ["Rat 1", "Rat 2"]),
        (["Rat 998", "Rat 1"], ["Rat 999", "Rat 2"]),
        (["Rat 999"], ["Rat 1", "Rat 2"]),
    ],
)
def test_numbers_go_on_from_the_highest_and_then_fill_the_gaps(present, added):
    table = Table()
    for name in present:
        table.horror(name)
    assert table.horror("Rat", count=2).names == present + added
