"""Workbooks, written here as the least XML that makes one."""

import io
import struct
import subprocess
import sys
import zipfile

import pytest

from bot.formats.spreadsheet import workbook
from rules.model.sheet import Kind
from rules.refusal import Refusal
from tests.formats.test_spreadsheet import contents, names, places, read

HEADER = ["Name", "Level", "HP"]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def xlsx(hidden=(), **tabs):
    """A cell is text, a number, or in bytes the XML that follows its address. So is a whole row."""

    def cell(value):
        if isinstance(value, str):
            return f't="inlineStr"><is><t>{value}</t></is>'
        return value.decode() if isinstance(value, bytes) else f"><v>{value}</v>"

    def row(number, values):
        if isinstance(values, bytes):
            return values.decode()
        cells = (f'<c r="{"ABCDEF"[n]}{number}" {cell(v)}</c>' for n, v in enumerate(values) if v is not None)
        return f'<row r="{number}">{"".join(cells)}</row>'

    listing = "".join(
        f'<sheet name="{tab}" r:id="{tab}" state="{"hidden" if tab in hidden else "visible"}"/>'
        for tab in tabs
    )
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="{tab}" Type="{schema}/worksheet" Target="worksheets/{tab}.xml"/>' for tab in tabs
    )
    root = f'<Relationship Id="book" Type="{schema}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{schema}"><sheets>{listing}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>',
    }
    for tab, rows in tabs.items():
        data = "".join(row(*numbered) for numbered in enumerate(rows, 1))
        parts[f"xl/worksheets/{tab}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    return zipped(parts)


def ods(rows, repeats=1):
    """A cell is text, a number, or in bytes its attributes. The last row is repeated."""

    def cell(value):
        if isinstance(value, bytes):
            return f"<table:table-cell {value.decode()}><text:p>?</text:p></table:table-cell>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    data = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats if row is rows[-1] else 1}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    table = f'<table:table table:name="Horrors">{data}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


@pytest.mark.parametrize("save", [lambda rows: xlsx(Horrors=rows), ods], ids=["xlsx", "ods"])
def test_a_workbook_reads_as_its_csv_does(save):
    rows = [
        ["Bestiary"],
        [*HEADER, "Notes"],
        ["Imp", 0.125, 13.999999999999998, "x" * 9000],
        ["Zoë", 2.0, "-"],
    ]
    as_csv = f"name,level,hp,notes\nImp,1/8,14,{'x' * 9000}\nZoë,2,"
    assert read(save(rows), Kind.HORROR) == read(as_csv, Kind.HORROR)


def test_the_first_visible_tab_with_a_header_is_read():
    tabs = {tab: [HEADER, [tab, 1]] for tab in ("Old", "Main", "More")}
    found = contents(xlsx(hidden=["Old"], Empty=[], Cover=[["Hello"]], **tabs), Kind.HORROR)
    assert names(found.sheets) == ["Main"]
    assert found.notes == ["I read the tab “Main”, and left out “Empty”, “Cover”, “Old” and “More”."]


def test_dates_errors_and_formulas_with_no_result_are_named():
    rows = [
        [],
        [None, *HEADER],
        [None, "Date", b's="1"><v>45295</v>', 5],
        [None, "Error", 1, b't="e"><v>#REF!</v>'],
        [None, "Unsaved", 1, b"><f>1+1</f><v></v>"],
        [None, "Half", 1, 0.5],
        [None, "Long", 1, "9" * 9000],
        [None, "Blank", 1, b't="str"><f>""</f><v></v>'],
        [None, "Sum2", 1, b"><f>1+1</f><v>2</v>"],
    ]
    found = contents(xlsx(Horrors=rows), Kind.HORROR)
    assert places(found) == [(3, "level"), (4, "hp"), (5, "hp"), (6, "hp"), (7, "hp")]
    assert "date" in found.faults[0].cause and "#REF!" in found.faults[1].cause
    assert [(one.name, one.hp) for one in found.sheets] == [("Blank", 16), ("Sum2", 2)]


def test_dates_and_errors_in_an_ods_are_named():
    date = b'office:value-type="date" office:date-value="2024-01-04"'
    error = b'office:value-type="string" office:string-value="" calcext:value-type="error"'
    found = contents(ods([HEADER, ["Date", date, 5], ["Error", 1, error]]), Kind.HORROR)
    assert places(found) == [(2, "level"), (3, "hp")]


def understated(file):
    """The last part claims to unpack to 100 bytes."""
    at = file.rindex(b"PK\x01\x02") + 24
    return file[:at] + struct.pack("<I", 100) + file[at + 4 :]


def padded():
    return xlsx(Horrors=[HEADER, b" " * workbook.UNPACKED_LIMIT])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: xlsx(Horrors=[["Hello"]]), "no header"),
        (lambda: xlsx(Horrors=[HEADER])[:200], "not a readable"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "not a readable"),
        (padded, "too big"),
        (lambda: understated(padded()), "not a readable"),
        (lambda: ods([HEADER, ["Rat", 1]], 20_000), "20,000 rows"),
        (lambda: ods([HEADER, ["x" * 2000, 1]], 10_000), "too big"),
    ],
)
def test_a_bad_workbook_is_refused(make, words):
    with pytest.raises(Refusal, match=words):
        contents(make(), Kind.HORROR)


@pytest.mark.skipif(sys.platform != "linux", reason="needs the cap on memory")
def test_a_tiny_workbook_with_a_vast_range_is_refused():
    corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    wide = b'office:value-type="float" office:value="1" table:number-columns-repeated="16000"'
    for file in (xlsx(Horrors=[HEADER, corner]), ods([HEADER, [wide]], 5000)):
        with pytest.raises(Refusal, match="too big"):
            contents(file, Kind.HORROR)


def test_the_child_has_no_token_and_limited_time(monkeypatch):
    def run(command, *, env, timeout, **_):
        assert "DISCORD_TOKEN" not in env
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.setattr(subprocess, "run", run)
    with pytest.raises(Refusal, match="too big"):
        contents(xlsx(Horrors=[HEADER]))
