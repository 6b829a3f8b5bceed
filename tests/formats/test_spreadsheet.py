"""CSV as spreadsheets and people save it."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import spreadsheet
from rules.attributes import Attribute
from rules.homebrew import Homebrew
from rules.refusal import Refusal
from rules.sheet import Attack, Kind, Sheet

seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)
CLEAN = 'name,max_hp,strength,dexterity,resistant,attack,damage\nZoë,14,+2,-1,"cold, fire",Axe,d8 slashing\n'
ZOE = Sheet(
    name="Zoë",
    kind=Kind.HUNTER,
    max_hp=14,
    hp=14,
    modifiers={Attribute.STRENGTH: 2, Attribute.DEXTERITY: -1},
    resistant=("cold", "fire"),
    attacks=(Attack("Axe", "d8 slashing"),),
)


def read(text, kind=Kind.HUNTER):
    return spreadsheet.read(kind, text if isinstance(text, bytes) else text.encode(), Homebrew(), 25)[0]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN + "Total,14,2,-1",
        "Our party,,\n,,\n\n" + CLEAN + ",,,\n\n",
        "sep=;\nNAME;Max HP;STR;Dex;Resistances;Attack;Damage\nZoë;14,0;14;8;Fire, Cold;Axe;D8 Slashing",
        "dex\tdamage\tname\tattack\tHP\tstr\tresistant\n−1\td8 slashing\tZoe\u0308\tAxe\t14.0\t2\tcold/fire",
        " name , max_hp , str , dex , resistant , attack , damage\n"
        ' Zoë , 14 , 15 (+2), 9, "fire cold", Axe, d8 slash',
        ",name,hp,str,dex,resistant,attack,damage,notes\n"
        ",Zoë,14,2,-1,cold;fire,,,brave\n,,,,,,Axe,d8 slashing,",
    ],
)
def test_each_way_of_saving_gives_the_same_hunter(text):
    assert read(text) == [ZOE]


def test_an_attack_with_no_name_beside_it_belongs_to_the_row_above():
    ada, bo = read("name,hp,attack,damage\nAda,5,,\nBo,5,,\nAda,,Gun,d6\n,,Knife,d4")
    assert ([attack.name for attack in ada.attacks], bo.attacks) == (["Gun", "Knife"], ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,max_hp\nAmy,12\n\nDavid,lots", "Row 4, column max_hp"),
        ("name,max_hp\nAmy,12.5", "Row 2, column max_hp"),
        ("name,max_hp\nAmy,1.200", "plain digits"),
        ("name,max_hp,hp\nAmy,12,13", "Row 2, column hp"),
        ("name,max_hp,str\nAmy,,2", "Row 2, column max_hp"),
        ("name,max_hp\n,12", "Row 2, column name"),
        ("name,max_hp\nAmy,12\nAMY,9", "listed twice"),
        ("name,max_hp,attack,status\nAmy,12,Hex,Cursed", "Row 2, column status"),
        ("name,max_hp,damage\nAmy,12,d6", "Row 2, column attack"),
        ("name,max_hp,immune\nAmy,12,fire,cold", "more cells than the header"),
        ("name,max_hp,str,Strength\nAmy,12,1,2", "mean the same"),
        ("name,max_hp\n", "no rows"),
        ("Amy,12", "no header"),
        ("name,max_hp\nZoë,5".encode("cp1252"), "CSV UTF-8"),
        ("name,max_hp\n" + "".join(f"H{n},5\n" for n in range(26)), "limit is 25"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_a_horrors_bare_five_and_a_level_that_became_a_date_are_refused():
    with pytest.raises(Refusal, match=r"column strength.*\+5, or score 5"):
        read("name,hp,str\nRat,3,5", Kind.HORROR)
    with pytest.raises(Refusal, match="column level"):
        read("name,level\nRat,04-Jan", Kind.HORROR)


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "'=x", "1/4", 'Zoë "Ace"; Jr'])
@pytest.mark.parametrize("kind", [Kind.HUNTER, Kind.HORROR])
def test_an_export_has_no_formula_and_imports_unchanged(name, kind):
    modifiers = {Attribute.STRENGTH: 5, Attribute.CHARM: -3}
    level = "1/2" if kind is Kind.HORROR else None
    attacks = (Attack(name, "1d4 fire + 1d6 untyped", -1, charges=2), Attack("Kick", "2", core_charges=True))
    sheet = Sheet(name=name, kind=kind, level=level, max_hp=9, hp=9, modifiers=modifiers, attacks=attacks)
    file = spreadsheet.write(kind, [sheet])
    cells = [cell for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))) for cell in row]
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-1", "-3"}
    assert read(file, kind) == [sheet]


CELLS = st.sampled_from(
    ["", "Amy", "5", "-1", "1/4", "fire", "d6", "Mute", "Charm", "yes", "CM", '"', "9" * 30]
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
    sheets = None
    with suppress(Refusal):
        sheets = read("\n".join(map(",".join, lines)), kind)
    assert sheets is None or read(spreadsheet.write(kind, sheets), kind) == sheets


@seeded
@given(st.binary(max_size=200))
def test_stray_bytes_are_refused(data):
    with pytest.raises(Refusal):
        read(data)
