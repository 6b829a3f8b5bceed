"""CSV as spreadsheets and people save it."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.formats import spreadsheet
from rules.attributes import Attribute
from rules.input.scores import Reading, Unclear
from rules.model.ability import Ability
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal

seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)
CLEAN = 'name,max_hp,strength,dexterity,resistant,attack,damage\nZoë,14,+2,-1,"cold, fire",Axe,d8 slashing\n'
ZOE = Sheet(
    name="Zoë",
    kind=Kind.HUNTER,
    max_hp=14,
    hp=14,
    modifiers={Attribute.STRENGTH: 2, Attribute.DEXTERITY: -1},
    resistant=("cold", "fire"),
    abilities=(Ability("Axe", "d8 slashing"),),
)


def contents(text, kind=Kind.HUNTER, reading=None):
    return spreadsheet.read(kind, text if isinstance(text, bytes) else text.encode(), Homebrew(), 25, reading)


def read(text, kind=Kind.HUNTER, reading=None):
    found = contents(text, kind, reading)
    assert found.faults == []
    return found.sheets


def names(things):
    return [thing.name for thing in things]


def places(found):
    return [(fault.row, fault.column) for fault in found.faults]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN + "Total,14,2,-1",
        "Our party,,\n,,\n\n" + CLEAN + ",,,\n\n",
        "sep=;\nNAME;Max HP;STR;Dex;Resistances;Attack;Damage\nZoë;14,0;mod 2;-1;Fire, Cold;Axe;D8 Slashing",
        "dex\tdamage\tname\tattack\tHP\tstr\tresistant\n−1\td8 slashing\tZoe\u0308\tAxe\t14.0\t2\tcold/fire",
        " name , max_hp , str , dex , resistant , attack , damage\n"
        ' Zoë , 14 , +2, -1, "fire cold", Axe, d8 slash',
        ",name,hp,str,dex,resistant,attack,damage,notes\n"
        ",Zoë,14,2,-1,cold;fire,,,brave\n,,,,,,Axe,d8 slashing,",
    ],
)
def test_each_way_of_saving_gives_the_same_hunter(text):
    assert read(text) == [ZOE]


def test_an_attack_with_no_name_beside_it_belongs_to_the_row_above():
    ada, bo = read("name,hp,attack,damage\nAda,5,,\nBo,5,,\nAda,,Gun,d6\n,,Knife,d4")
    assert ([attack.name for attack in ada.abilities], bo.abilities) == (["Gun", "Knife"], ())


@pytest.mark.parametrize("nothing", ["-", "--", "—", "–", "N/A", "n/a", "none", "None", "NULL", " "])
@pytest.mark.parametrize("kind", spreadsheet.COLUMNS)
def test_a_cell_that_says_nothing_is_empty(nothing, kind):
    others = [column for column in spreadsheet.COLUMNS[kind] if column not in ("name", "hp")]
    text = f"name,hp,{','.join(others)}\nAmy,5" + f",{nothing}" * len(others)
    assert read(text, kind) == [Sheet(name="Amy", kind=kind, max_hp=5, hp=5)]


@pytest.mark.parametrize(
    ("header", "row", "hp"),
    [
        ("hp", '"1,200"', (1200, 1200)),
        ("hp", "18 (4d6+4)", (18, 18)),
        ("hp", "1.4E+01", (14, 14)),
        ("hp", "10/14", (10, 14)),
        ("max_hp", "10 / 14", (10, 14)),
        ("hp,max_hp", "10/14,14", (10, 14)),
        ("hp,dead", "0/14,yes", (0, 14)),
    ],
)
def test_a_hunters_hp(header, row, hp):
    (amy,) = read(f"name,{header}\nAmy,{row}")
    assert (amy.hp, amy.max_hp) == hp


def test_a_horror_as_a_stat_block_gives_it():
    text = "name,level,current hp,max hp,speed,damage\nImp,0.13,,,30ft,7 (2d6) fire\nHag,CR 2,3,9,40',2.0"
    found = [(h.level, h.hp, h.max_hp, h.base_speed, h.abilities) for h in read(text, Kind.HORROR)]
    assert found == [
        ("1/8", 5, 5, 30, (Ability("Attack", "2d6 fire"),)),
        ("2", 9, 9, 40, (Ability("Attack", "2"),)),
    ]
    assert places(contents("name,hp\nRat,10/14", Kind.HORROR)) == [(2, "hp")]


def test_numbered_attack_columns_and_attacks_with_no_name():
    header = "name,hp,Attack 1,Damage 1,Attack #2,Attack 2 Damage,Bonus 2\n"
    (amy,) = read(header + "Amy,5,-,d4,Gun,d6,+3\n,,,d8,,,\nAmy,5,Attack 2,d10,-,-,-")
    expected = [("Attack", "d4"), ("Gun", "d6", 3), ("Attack 3", "d8"), ("Attack 2", "d10")]
    assert amy.abilities == tuple(Ability(*attack) for attack in expected)
    assert places(contents(header + "Amy,5,Axe,d4,Gun,big,")) == [(2, "damage 2")]


def test_every_bad_cell_is_named_and_its_creature_left_out_whole():
    found = contents(
        "name,max_hp,hp,str,dex,speed,immune,attack,damage,status,mood\n"
        "Al,5,,,,,,Axe,d6\n"
        "Bea,5,6,big,+200,fast,cake,Hex,lots,Cursed\n"
        ",,,,,,,Gun,d8\n"
        "Cy,5,,,,,,Axe,d6\n"
        "Di,5\n"
        "Cy,,,,,,,Gun,d0\n"
        ",5,,,,,,Axe,d6\n"
        ",,,,,,,Gun,d8\n"
    )
    bea = [(3, column) for column in ("hp", "strength", "dexterity", "speed", "immune", "damage", "status")]
    assert places(found) == [*bea, (7, "damage"), (8, "name")]
    assert [(one.name, names(one.abilities)) for one in found.sheets] == [("Al", ["Axe"]), ("Di", [])]
    assert found.ignored == ["mood"]


@pytest.mark.parametrize(
    ("text", "row", "column", "words"),
    [
        ("name,max_hp\nAmy,12\n\nDavid,lots", 4, "max_hp", "lots"),
        ("name,max_hp\nAmy,12.5", 2, "max_hp", "whole number"),
        ("name,max_hp\nAmy,1.200", 2, "max_hp", "plain digits"),
        ("name;max_hp\nAmy;1,5", 2, "max_hp", "plain digits"),
        ("name,max_hp,hp\nAmy,12,13", 2, "hp", "0 to 12"),
        ("name,max_hp,hp\nAmy,0,3", 2, "max_hp", "from 1"),
        ("name,max_hp,hp\nAmy,lots,3", 2, "max_hp", "lots"),
        ("name,max_hp,hp\nAmy,12,3/14", 2, "hp", "disagrees"),
        ("name,hp\nAmy,14/10", 2, "hp", "0 to 10"),
        ("name,hp\nAmy,14-Oct", 2, "hp", "date"),
        ("name,hp\n#REF!,5", 2, "name", "#REF!"),
        ("name,hp,dead\nAmy,5,yes", 2, "dead", "no HP"),
        ("name,max_hp,str\nAmy,,2", 2, "max_hp", "Give max_hp"),
        ("name,max_hp\n,12", 2, "name", "Give a name"),
        ("name,max_hp\nN/A,12", 2, "name", "Give a name"),
        ("name,max_hp\nAmy,12\nAMY,9", 3, "name", "listed twice"),
        ("name,hp,attack\nAmy,12,Axe", 2, "damage", "Give it damage"),
        ("name,hp,attack,damage\nAmy,12,+4,d6", 2, "attack", "bonus"),
        ("name,hp,attack,damage\nAmy,12,Axe,d6\n,,axe,d8", 3, "attack", "two attacks"),
        ("name,hp,damage\nAmy,12,1" + "\n,,1" * 15, 17, "damage", "15 attacks"),
        ("name,hp,damage\nAmy,12,1\nTotal,12\n,,1", 4, "name", "Give a name"),
        ("name,max_hp,immune\nAmy,12,fire,cold", 2, "immune", "more cells than the header"),
        ("name,hp,ct\nAmy,1,200,", 2, "ct", "more cells than the header"),
        ('name,hp,ct\nAmy,5,9\nBo,5,"', 3, "ct", "ditto"),
        ('name,hp,notes\nAl,5,"tall\nBea,6,\nCy,7,6 ft 2"', 2, "notes", "2 more lines"),
        ('notes,name,hp\n"tall,Al,5\n6 ft 2",Cy,7', 2, "notes", "1 more line"),
        ('name,notes,hp\nAl,"tall,5\nCy,6 ft 2",7', 2, "notes", "1 more line"),
        pytest.param("name,hp\na" + "\u0301\u0316" * 400_000 + ",5", 2, "name", "300 characters", id="long"),
    ],
)
def test_a_bad_cell_is_named_with_its_cause(text, row, column, words):
    found = contents(text)
    assert places(found) == [(row, column)]
    assert words in found.faults[0].cause


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,max_hp,str,Strength\nAmy,12,1,2", "mean the same"),
        ("name,max_hp\n", "no rows"),
        ("Amy,12", "no header"),
        ("name,level\nAmy,2", "Add a max_hp"),
        ("name,hp,ct\nAmy,5,9\nname,ct,hp\nBo,9,5", "Row 3 starts a table"),
        ("name,max_hp\nZoë,5".encode("cp1252"), "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        pytest.param("name,max_hp\n" + "".join(f"H{n},5\n" for n in range(26)), "limit is 25", id="Hunters"),
        pytest.param("name,hp" + "\n" * 20_002, "20,000 rows", id="rows"),
        pytest.param("name,hp" + "," * 200, "200 columns", id="columns"),
        pytest.param("name,hp,ct,ht" + "\n,x,x,x" * 5001, "20,000 cells.*row 2, column name", id="faults"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, words):
    with pytest.raises(Refusal, match=words):
        contents(text)


@pytest.mark.parametrize(
    "notes",
    [
        ('"', "loud", "late"),
        ('"', "loud", '"'),
        ('"', '"', '"'),
        ('"', '"loud, big"', "late"),
        ('"', "loud", '6 ft 2"'),
        ('"tall', "loud", "late"),
        ('"Ace" to friends', "loud", "late"),
        ('"tall,\nand dark, too, I hear\n\nsays ""hi"""', '"\nloud\n"', '""'),
        ("\u0301\u0316" * 400_000, '"' + "a,b\t" * 50_000 + '"', ""),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("layout", ["{0},{1},{2}", "{0},{2},{1}", "{2},{0},{1}", "{0},{2},{2},{1}"])
def test_no_note_takes_a_row_or_moves_a_cell(notes, layout):
    rows = [("name", "hp", "notes"), *zip(("Al", "Bea", "Cy"), "567", notes, strict=True), ("Di", 8, "")]
    found = read("\n".join(layout.format(*row) for row in rows))
    assert [(one.name, one.hp) for one in found] == [("Al", 5), ("Bea", 6), ("Cy", 7), ("Di", 8)]


def test_a_ditto_mark_for_a_name_adds_an_attack():
    (amy,) = read('name,hp,attack,damage\nAmy,5,Axe,d6\n",,Gun,d8\n",,Kick,1')
    assert names(amy.abilities) == ["Axe", "Gun", "Kick"]


@pytest.mark.parametrize(
    "total",
    [",Total,45", ",TOTALS:,9", ",Grand total,", ",Average,7.5", ",Sum (2),#REF!", "Total,,9", "Total,2,9"],
)
def test_a_total_is_no_creature(total):
    found = contents(f"#,name,hp\n1,Average Joe,5\n2,Nan,4\n{total}")
    assert (names(found.sheets), found.faults) == (["Average Joe", "Nan"], [])
    assert "row 4" in found.notes[0]


def test_a_repeated_header_and_a_column_with_no_heading_are_noted():
    found = contents("name,hp,\nAl,5,tall\nName,HP,\nBea,6,")
    assert names(found.sheets) == ["Al", "Bea"]
    assert found.notes == [
        "I left out cells with no heading: column 3.",
        "I left out the repeated header: row 3.",
    ]


def test_unclear_numbers_wait_for_a_reading():
    text = "name,hp,str,int\nHound,20,17,2"
    with pytest.raises(Unclear):
        contents(text)
    assert read(text, reading=Reading.SCORES)[0].scores == {Attribute.STRENGTH: 17, Attribute.INTELLECT: 2}
    assert read(text, reading=Reading.MIXED)[0].modifiers == {Attribute.INTELLECT: 2}


@pytest.mark.parametrize(
    ("kind", "abilities"), [(Kind.HUNTER, ["Hatchet", "Flare", "Mend"]), (Kind.HORROR, ["Claw", "Howl"])]
)
def test_a_template_needs_no_question(kind, abilities):
    assert [names(one.abilities) for one in read(spreadsheet.template(kind), kind)] == [abilities]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "'=x", "1/4", 'Zoë "Ace"; Jr', "None", "'None", "-", "—", "N/A",
     "Total", '"', "#REF!", "007", "Name"],
)  # fmt: skip
@pytest.mark.parametrize("kind", [Kind.HUNTER, Kind.HORROR])
def test_an_export_has_no_formula_and_imports_unchanged(name, kind):
    modifiers = {Attribute.STRENGTH: 9, Attribute.CHARM: -3, Attribute.AWARENESS: 0}
    scores = {Attribute.DEXTERITY: 15, Attribute.INTELLECT: 2}
    level = "1/2" if kind is Kind.HORROR else None
    attacks = (
        Ability("Kick", "2", core_charges=True),
        Ability(name, "1d4 fire + 1d6 untyped", -1, charges=2),
    )
    sheet = Sheet(
        name=name,
        kind=kind,
        level=level,
        max_hp=9,
        hp=9,
        modifiers=modifiers,
        scores=scores,
        abilities=attacks,
    )
    sheets = [replace(sheet, name="Al"), replace(sheet, name="Bea"), sheet]
    file = spreadsheet.write(kind, sheets)
    cells = [cell for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))) for cell in row]
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-1"}
    for reading in (None, *Reading):
        assert read(file, kind, reading) == sheets


@pytest.mark.parametrize("name", ["Total", "Average", "None", "—", "7"])
def test_an_exports_names_need_no_apostrophe(name):
    rat = Sheet(name="Rat", kind=Kind.HORROR, max_hp=5, hp=5)
    odd = replace(rat, name=name, max_hp=10, hp=10, abilities=(Ability("Bite", "1"), Ability(name, "2")))
    sheets = [rat, replace(rat, name="Bat"), odd]
    assert read(spreadsheet.write(Kind.HORROR, sheets).replace(b"'", b""), Kind.HORROR) == sheets


@pytest.mark.parametrize("total", ["Total,,10,,,,,,,,,,60", "Average,,5,,,,,,,,,,30", "Total,,99"])
def test_a_total_below_an_export_is_no_creature(total):
    sheets = [Sheet(name=name, kind=Kind.HORROR, max_hp=5, hp=5) for name in ("Rat", "Bat")]
    assert read(spreadsheet.write(Kind.HORROR, sheets) + total.encode(), Kind.HORROR) == sheets


CELLS = st.sampled_from(
    ["", "Amy", "5", "-1", "1/4", "fire", "d6", "Mute", "Charm", "yes", "CM", '"', "9" * 30, "-", "3/5", "14"]
)


@seeded
@given(
    st.sampled_from(list(spreadsheet.COLUMNS)),
    st.lists(
        st.sampled_from(spreadsheet.COLUMNS[Kind.HUNTER] + spreadsheet.COLUMNS[Kind.HORROR]), max_size=4
    ),
    st.lists(st.lists(CELLS | st.text(max_size=5), max_size=4), max_size=3),
)
def test_any_table_is_refused_or_survives_a_round_trip(kind, columns, rows):
    lines = [["name", "hp", *columns], *([f"N{n}", "5", *row] for n, row in enumerate(rows))]
    sheets = []
    with suppress(Refusal):
        found = contents("\n".join(map(",".join, lines)), kind, Reading.MIXED)
        assert found.faults or len(found.sheets) >= len(rows)
        sheets = found.sheets
    assert not sheets or read(spreadsheet.write(kind, sheets), kind) == sheets


@seeded
@given(st.binary(max_size=200))
def test_stray_bytes_are_refused(data):
    with pytest.raises(Refusal):
        read(data)


@pytest.mark.parametrize(("typed", "size"), [("", 1), ("2", 2), (" Large", 2), ("3X3", 3), ("2 x 2", 2)])
def test_a_horrors_size_as_people_write_it(typed, size):
    (ogre,) = contents(f"name,hp,size\nOgre,30,{typed}", Kind.HORROR).sheets
    assert ogre.size == size


@pytest.mark.parametrize("typed", ["2", "2.0", "2×2", "2 x 2", "Large", "2 squares"])
def test_a_horrors_size_is_read_as_people_write_it(typed):
    assert [sheet.size for sheet in contents(f"name,hp,size\nOgre,30,{typed}", Kind.HORROR).sheets] == [2]
