"""Every option of an ability in a spreadsheet, and columns that only share an option's name."""

import csv
import io
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from bot.formats import spreadsheet
from bot.formats.spreadsheet.updating import completed
from rules import limits
from rules.attributes import Attribute
from rules.input.abilities import read_ability
from rules.input.ability_fields import ABILITY_FIELDS, AbilityText
from rules.input.scores import Reading
from rules.model.ability import Ability
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from tests.formats.test_spreadsheet import contents, places, read

VALUES = ("=1+1", "-", "+2", "@a", "12", "1.50", "3-4", "1e5", "50%", "12:30", "Jan 5", "TRUE", "1/4", "$5")
WORDS = (*VALUES, "None", "N/A", "—", "null", '"', '"Hi"', "'", "'None", "'Tis", "Total", "#REF!", "name")
TEXTS = (*WORDS, ",", ", and so,", 'a, "b"; c', '",', "=" * 300, "é" * 300)
MATERIALS = ("silver", "cold iron, salt", "12", "=a", "n/a.", "wood of an ash", "fire")
CUSTOM = ("None", "-", "=Hex", "12", "Hot/Cold", "Renamed", "Deleted")
OPTIONS = {
    "damage": ("d8", "2d6+1 fire", "3", "1d4 holy + 2 cold"),
    "bonus": (0, -2, 5),
    "status": ("Burning", "Invisible", *CUSTOM),
    "resist": ("Charm", "Strength"),
    "charges": ("1", "CM"),
    "healing": ("1d6", "4", "d8"),
    "barrier": ("5", "2d4+1"),
    "turns": (1, 12),
    "removes": ("Poisoned, Prone", "Non", "=Hex", "12", "Hot", "Renamed, Deleted"),
    "text": TEXTS,
    "on_resist": ("half",),
    "automatic": (True,),
    "cost": ("action", "bonus", "reaction", "free"),
    "effect": ("stabilize", "negate", "halve", "ward"),
    "needs": ("weapon", "voice", "nothing"),
    "range": ("0", "5", "120"),
    "area": ("line 20", "sphere 5"),
    "material": MATERIALS,
}


def ability(name="Hex", **typed):
    return read_ability(AbilityText(name=name, **typed), Homebrew())


def hag(*abilities, **more):
    return Sheet(name="Hag", kind=Kind.HORROR, max_hp=9, hp=9, abilities=abilities, **more)


def random_ability(name, chance, server):
    while True:
        typed = {field: chance.choice(values) for field, values in OPTIONS.items() if chance.random() < 0.3}
        with suppress(Refusal):
            made = read_ability(AbilityText(name=name, **typed), server)
            return replace(made, text=typed.get("text", ""))


@pytest.mark.parametrize("kind", spreadsheet.COLUMNS)
def test_every_option_and_field_survives_an_export(kind):
    chance, server, used = random.Random(13), Homebrew(), set()
    server.set_damage_types("holy")
    for name in CUSTOM:
        server.define_status(name, "Odd", "", "", [])
    files = []
    for _ in range(60):
        sheets = []
        for name in chance.sample(WORDS, 3):
            own = {"level": chance.choice((None, "1", "18")), "xp": chance.choice((0, 1300))}
            if kind is Kind.HORROR:
                own = {"regenerates": chance.choice((0, 7)), "notes": chance.choice(TEXTS)}
                own["weak_to"] = chance.choice(("", *MATERIALS[:4], *MATERIALS[5:]))
            known = tuple(
                random_ability(n, chance, server) for n in chance.sample(WORDS, chance.randint(0, 9))
            )
            used |= {f for one in known for f, field in ABILITY_FIELDS.items() if field.written(one)}
            sheets.append(Sheet(name=name, kind=kind, max_hp=9, hp=9, abilities=known, **own))
        files.append((sheets, spreadsheet.write(kind, sheets)))
    server.define_status("New name", "Odder", "", "", [], replacing="Renamed")
    server.delete_status("Deleted")
    for sheets, old_file in files:
        followed = [replace(sheet, abilities=server.follow(sheet.abilities)) for sheet in sheets]
        for file in (old_file, spreadsheet.write(kind, followed)):
            found = spreadsheet.read(kind, file, server.for_files(), 25)
            assert (found.faults, found.notes, found.ignored) == ([], [], [])
            for one, saved in zip(found.sheets, followed, strict=True):
                one.abilities = server.follow(one.abilities)
                assert one == saved == completed(one, saved, found.fields)
    assert used == set(ABILITY_FIELDS)


def test_a_ward_that_costs_an_action_still_does():
    sheets = [hag(ability(effect="ward", cost="action"))]
    assert read(spreadsheet.write(Kind.HORROR, sheets), Kind.HORROR) == sheets


@pytest.mark.parametrize("text", VALUES)
def test_text_stays_text_in_a_spreadsheet(text):
    file = spreadsheet.write(Kind.HORROR, [hag(Ability(text, "1", text=text, material=text), notes=text)])
    (row,) = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert {row[column] for column in ("attack", "text", "material", "notes")} == {f"'{text}"}


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("healing", "lots"), ("barrier", "1d0"), ("turns", "ages"), ("turns", "-1"), ("removes", "Gout"),
        ("text", "x" * 301), ("on_resist", "some"), ("automatic", "maybe"), ("cost", "5 gp"), ("cost", "B"),
        ("effect", "Stab"), ("effect", "Knocks down"), ("needs", "no"), ("range", "20/60"), ("range", "far"),
        ("area", "Swamp"), ("area", "20"), ("material", "a pinch of sulphur"), ("regenerates", "yes"),
        ("weak_to", "Fire damage"), ("weak_to", "silver and cold"), ("weak_to", "anything that is holy"),
        # These are sound alone.
        ("turns", "2"), ("on_resist", "half"), ("effect", "negate"),
    ],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_a_bad_cell_is_blamed_on_its_own_column(column, cell):
    found = contents(f"name,hp,attack,damage,{column}\nHag,9,Hex,d6,{cell}", Kind.HORROR)
    assert (places(found), found.sheets) == ([(2, column)], [])


@pytest.mark.parametrize(
    ("cells", "column"),
    [("negate,bonus,,", "cost 2"), (",,1d6,Charm", "resist 2"), ("ward,,1d6,", "effect 2")],
)
def test_parts_at_odds_are_blamed_on_the_one_that_does_not_fit(cells, column):
    header = "name,hp,Ability 2,Effect 2,Cost 2,Healing 2,Resist 2"
    assert places(contents(f"{header}\nAmy,9,Hex,{cells}")) == [(2, column)]


@pytest.mark.parametrize("cell", ["bonus", "Bonus Action", "BONUS.", "ｂｏｎｕｓ"])
def test_a_cost_as_people_write_it(cell):
    (found,) = read(f"name,hp,attack,damage,cost\nHag,9,Hex,d6,{cell}", Kind.HORROR)
    assert found == hag(ability(damage="d6", cost="bonus"))


FREE_TEXT = [("range", "30"), ("cost", "free"), ("effect", "ward"), ("text", "Smells"), ("area", "Swamp"),
             ("material", "bone"), ("healing", "5")]  # fmt: skip


@pytest.mark.parametrize(("column", "cell"), FREE_TEXT)
def test_a_file_with_no_attacks_leaves_such_a_column_out_and_keeps_saved_abilities(column, cell):
    found, saved = contents(f"name,hp,{column}\nHag,9,{cell}", Kind.HORROR), hag(ability(damage="d6"))
    assert (found.sheets, found.faults, found.ignored) == ([hag()], [], [column])
    assert completed(*found.sheets, saved, found.fields) == saved


@pytest.mark.parametrize(("column", "cell"), FREE_TEXT)
def test_a_row_with_no_attack_grows_no_nameless_ability(column, cell):
    found = contents(f"name,hp,attack,damage,{column}\nHag,9,,,{cell}", Kind.HORROR)
    assert (places(found), found.sheets) == ([(2, column)], [])
    assert "rename" in found.faults[0].cause


def test_notes_that_are_not_kept_are_named_and_spoil_nothing():
    rows = f"Hag,9,Hex,d6,{'x' * 400}\nHag,,Claw,d4,Only at night\n,,Bite,d8,Rarely\n,,,,From the book"
    found = contents(f"name,hp,attack,damage,notes\n{rows}", Kind.HORROR)
    assert [(one.notes, len(one.abilities)) for one in found.sheets] == [("x" * 299 + "…", 3)]
    assert found.notes == [
        "I left out notes past 300 characters: row 2.",
        "I left out notes that are not on a creature's first row: row 3, row 4 and row 5.",
    ]


WAIL = ability(damage="2d6", status="Mute", turns=2, resist="Charm", on_resist="half", range="30", text="Eek")


@pytest.mark.parametrize(
    ("old", "columns", "cells", "new"),
    [
        (WAIL, "damage", "3d6", replace(WAIL, damage="3d6")),
        (WAIL, "range", "60", replace(WAIL, range=60)),
        (WAIL, "turns", "3", replace(WAIL, turns=3)),
        (WAIL, "damage,status", "2d6,", replace(WAIL, status=None, turns=0)),
        (WAIL, "damage,resist", "2d6,", replace(WAIL, resist=None, half_on_resist=False)),
        (WAIL, "damage,automatic", "2d6,yes",
         replace(WAIL, resist=None, half_on_resist=False, automatic=True)),
        (ability(healing="1d6"), "damage,charges", ",2", ability(healing="1d6", charges="2")),
        (ability(text="Hi"), "effect", "negate", ability(text="Hi", effect="negate")),
        (ability(effect="halve"), "effect,damage", ",d6", ability(damage="d6")),
        (ability(effect="halve"), "damage", "d6", ability(damage="d6")),
    ],
    ids=range(10),
)  # fmt: skip
def test_a_short_file_keeps_the_parts_of_an_ability_that_it_has_no_column_for(old, columns, cells, new):
    saved = hag(old, regenerates=2, weak_to="silver", notes="Old")
    file = f"name,hp,attack,{columns}\nHag,9,Hex,{cells}".encode()
    found = spreadsheet.read(Kind.HORROR, file, Homebrew(), 25, saved={"Hag": saved}.get)
    assert found.faults == []
    assert completed(*found.sheets, saved, found.fields) == replace(saved, abilities=(new,))


def test_exports_of_the_first_version_import_as_they_did():
    shared = (
        "strength,durability,intellect,awareness,dexterity,charm,core,ct,ht,speed,resistant,vulnerable,immune"
    )
    attack = "attack,damage,bonus,status,resist,charges"
    (zoe,) = read(
        f"\ufeffname,max_hp,hp,{shared},fatigue,dead,{attack}\r\n"
        'Zoë,14,9,18,,,,-1,,Strength,,,30,"cold, fire",,,1,,Axe,d8 slashing,-1,,,\r\n'
        "Zoë,,,,,,,,,,,,,,,,,,'=Hex,,,Mute,Charm,CM\r\n"
        "Zoë,,,,,,,,,,,,,,,,,,Fade,,,Invisible,,2\r\n",
        reading=Reading.MIXED,
    )
    assert (zoe.hp, zoe.max_hp, zoe.fatigue, zoe.resistant) == (9, 14, 1, ("cold", "fire"))
    assert [zoe.rested_modifier(one) for one in (Attribute.STRENGTH, Attribute.DEXTERITY)] == [4, -1]
    assert zoe.abilities == (
        Ability("Axe", "d8 slashing", -1),
        ability("=Hex", status="Mute", resist="Charm", charges="CM"),
        ability("Fade", status="Invisible", charges="2"),
    )
    file = f"name,level,hp,{shared},reactions,{attack}\r\n'49er,'1/4,8,,,,,,,,,,30,,,,1,12,1d6 + 1,,,,\r\n"
    miner = replace(hag(Ability("12", "1d6 + 1")), name="'49er", level="1/4", hp=8, max_hp=8, reactions=1)
    assert read(file, Kind.HORROR) == [miner]


def test_an_export_of_a_full_bestiary_is_within_the_size_limit():
    longest = replace(WAIL, text="x" * limits.NOTE_LENGTH, area="sphere 20", material="silver")
    known = [replace(longest, name=f"{number:x<40}") for number in range(limits.ABILITIES_PER_CREATURE)]
    sheet = replace(hag(*known, notes=longest.text), name="x" * limits.NAME_LENGTH)
    assert len(spreadsheet.write(Kind.HORROR, [sheet] * limits.SAVED_HORRORS)) <= spreadsheet.SIZE_LIMIT
