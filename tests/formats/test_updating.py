"""A spreadsheet's row laid over a saved sheet, and the Hunters' level and XP."""

import pytest
from msgspec.structs import replace

from bot.formats import spreadsheet
from bot.formats.spreadsheet.updating import completed
from rules.attributes import Attribute
from rules.model.ability import Ability
from rules.model.sheet import AppliedStatus, Kind, Sheet
from rules.refusal import Refusal
from rules.statuses.table import PRONE
from tests.formats.test_spreadsheet import contents, places, read

AMY = Sheet(
    name="Amy",
    kind=Kind.HUNTER,
    max_hp=14,
    hp=5,
    statuses=[AppliedStatus(PRONE)],
    scores={Attribute.STRENGTH: 15},
    modifiers={Attribute.CHARM: 1},
    core=Attribute.STRENGTH,
    level="3",
    xp=400,
    base_speed=25,
    resistant=("fire",),
    fatigue=2,
    items_used=1,
    abilities=(Ability("Axe", "d8", charges=2), Ability("Hex", "d4", charges=2)),
    charges_used={"Axe": 1, "Hex": 2},
    approvals={"Axe": 1, "Hex": 1},
)
DOWNED = replace(AMY, hp=0, marks=2)
DEAD = replace(AMY, hp=0, dead=True, statuses=[])


def updated(text, saved=AMY):
    found = contents(text, saved.kind)
    assert found.faults == []
    return completed(*found.sheets, saved, found.fields)


@pytest.mark.parametrize("saved", [AMY, DOWNED, DEAD])
def test_a_short_file_keeps_all_that_it_has_no_column_for(saved):
    assert updated("name,max_hp\nAmy,20", saved) == replace(saved, max_hp=20)


@pytest.mark.parametrize("saved", [AMY, DOWNED, DEAD])
def test_an_export_imported_again_changes_nothing(saved):
    assert updated(spreadsheet.write(Kind.HUNTER, [saved]), saved) == saved


@pytest.mark.parametrize(
    ("hp", "text", "after"),
    [
        (14, "name,max_hp\nAmy,20", (20, 20)),
        (5, "name,max_hp\nAmy,3", (3, 3)),
        (5, "name,max_hp,hp\nAmy,14,14", (14, 14)),
        (5, "name,max_hp,hp\nAmy,14,9", (9, 14)),
        (5, "name,hp\nAmy,9/16", (9, 16)),
    ],
)
def test_wounds_stay_unless_the_file_gives_current_hp(hp, text, after):
    amy = updated(text, replace(AMY, hp=hp))
    assert (amy.hp, amy.max_hp) == after


def test_an_attribute_replaces_only_its_own_score_or_modifier():
    amy = updated("name,max_hp,str,dex\nAmy,14,+4,-1")
    assert amy.scores == {}
    assert amy.modifiers == {Attribute.STRENGTH: 4, Attribute.DEXTERITY: -1, Attribute.CHARM: 1}


def test_a_blank_cell_clears_its_value():
    amy = updated("name,max_hp,resistant,fatigue,charm\nAmy,14,,,")
    assert amy == replace(AMY, resistant=(), fatigue=0, modifiers={})


def test_hp_from_a_file_clears_marks_and_death():
    assert updated("name,max_hp,hp\nAmy,14,3", DOWNED).marks == 0
    assert not updated("name,max_hp,hp\nAmy,14,3", DEAD).dead


def test_the_dead_column_kills_and_revives():
    assert updated("name,max_hp,dead\nAmy,14,yes", DOWNED) == DEAD
    assert updated("name,max_hp,dead\nAmy,14,no", DEAD) == replace(DEAD, hp=14, dead=False)


def test_spent_charges_follow_an_attacks_name_and_its_approval_needs_the_same_terms():
    amy = updated("name,max_hp,attack,damage,charges\nAmy,14,Axe,d8,2\nAmy,,Hex,d12,2")
    assert (amy.charges_used, amy.approvals) == (AMY.charges_used, {"Axe": 1})
    amy = updated("name,max_hp,attack,damage\nAmy,14,Bow,d6")
    assert (amy.abilities, amy.charges_used, amy.approvals) == ((Ability("Bow", "d6"),), {}, {})


def test_a_horror_keeps_what_the_file_leaves_out():
    (ghoul,) = read("name,level,ct,attack,damage\nGhoul,2,15,Claw,d6", Kind.HORROR)
    assert updated("name,hp\nGhoul,50", ghoul) == replace(ghoul, max_hp=50, hp=50)


@pytest.mark.parametrize(
    "text",
    ["name,max_hp,level,xp\nAmy,14,3,1300", 'Name,HP,Lvl,Experience\nAmy,14,3rd,"1,300"',
     "name;hp;level;exp\nAmy;14;3,0;1300"],
)  # fmt: skip
def test_a_hunter_has_a_level_and_xp_which_give_no_other_number(text):
    assert read(text) == [Sheet(name="Amy", kind=Kind.HUNTER, max_hp=14, hp=14, level="3", xp=1300)]


def test_a_new_level_comes_with_the_files_xp():
    assert updated("name,max_hp,level,xp\nAmy,14,4,25") == replace(AMY, level="4", xp=25)


@pytest.mark.parametrize(
    ("row", "column"), [("14,19,0", "level"), ("14,1/2,0", "level"), ("14,3,-1", "xp"), (",3,0", "max_hp")]
)
def test_a_bad_level_or_xp_is_blamed_on_its_cell(row, column):
    assert places(contents(f"name,max_hp,level,xp\nAmy,{row}")) == [(2, column)]


def test_a_hunters_level_is_no_stand_in_for_hp():
    with pytest.raises(Refusal, match="max_hp"):
        contents("name,level\nAmy,3")


def test_a_horrors_xp_column_is_ignored():
    assert contents("name,level,xp\nGhoul,1,225", Kind.HORROR).ignored == ["xp"]


@pytest.mark.parametrize(
    ("file", "hp"),
    [("name,hp\nAmy,14/14", (14, 14)), ("name,Current HP\nAmy,9", (9, 14)), ("name,hp\nAmy,20", (20, 20))],
)
def test_a_lone_hp_column_is_taken_at_its_word(file, hp):
    assert (updated(file).hp, updated(file).max_hp) == hp


def test_a_horror_keeps_hp_of_its_own_and_a_new_level_clears_a_hunters_xp():
    (ghoul,) = read("name,level,hp\nGhoul,2,137", Kind.HORROR)
    assert updated("name,level,ct\nGhoul,2,15", ghoul).max_hp == 137
    assert updated("name,max_hp,level\nAmy,14,4").xp == 0
