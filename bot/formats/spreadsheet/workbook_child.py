"""The process that opens a workbook: its bytes on standard input, and lines of JSON on standard output."""

import io
import re
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from msgspec import json
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from bot.formats.spreadsheet import cells, workbook
from bot.formats.spreadsheet.columns import HEADING_LENGTH, column_of, is_header, shown
from bot.formats.spreadsheet.grid import MOST_COLUMNS, NO_HEADER, TITLE_ROWS, Row, check_size
from rules.refusal import Refusal
from rules.text import listed, quote

_NO_VALUE = "#VALUE!"
# Calamine reads these two as empty cells: an error in an .ods, and an .xlsx formula saved with no result.
_ODS_ERROR = re.compile(rb'<table:table-cell [^<>]*calcext:value-type="error"[^<>]*>')
_ODS_VALUE = re.compile(rb' office:[-\w]+="[^"]*"')
_UNCALCULATED = re.compile(
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def main() -> None:
    _limit_resources()
    try:
        output = _lines(sys.stdin.buffer.read())
    except BaseException as error:  # a damaged file raises many kinds, and a panic in Rust is no Exception
        output = json.encode(workbook.Summary(refusal=_cause(error)))
    sys.stdout.buffer.write(output)


def _cause(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, MemoryError) or "limit exceeded" in str(error):  # calamine's own, on cells
        return workbook.TOO_BIG
    return "That is not a readable .xlsx or .ods file. Save it again as one, or as CSV UTF-8."


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, workbook.MEMORY_LIMIT),
            (resource.RLIMIT_CPU, workbook.SECONDS_LIMIT),  # ends it even if the bot has gone
            (resource.RLIMIT_CORE, 0),
        ):
            least = min(n for n in (most, *resource.getrlimit(kind)) if n != resource.RLIM_INFINITY)
            with suppress(ValueError, OSError):  # macOS may refuse to cap the address space
                resource.setrlimit(kind, (least, least))


def _lines(file: bytes) -> bytes:
    book = CalamineWorkbook.from_filelike(_unpacked(file))
    tab, header, headings = _first_table(book)
    notes = []
    if others := [quote(shown(name)) for name in book.sheet_names if name != tab.name]:
        notes.append(f"I read the tab {quote(shown(tab.name))}, and left out {listed(others, 'and')}.")
    last_row, last_column = tab.end or (0, 0)
    check_size(last_row + 1, last_column + 1)
    # One character too many is enough to show that a cell is too long.
    lengths = [cells.LIST_LENGTH + 1 if column_of(heading) else HEADING_LENGTH for heading in headings]
    output = bytearray(json.encode(workbook.Summary(headings, notes)))
    rows: Sequence[Sequence[object]] = tab.to_python(skip_empty_area=False, preserve_errors=True)
    for number, values in enumerate(rows[header:], header + 1):
        texts = [_text(value)[:length] for value, length in zip(values, lengths, strict=True)]
        if any(texts):
            output += b"\n" + json.encode(Row(number, texts))
        if len(output) > workbook.TEXT_LIMIT:
            raise Refusal(workbook.TOO_BIG)
    return bytes(output)


def _unpacked(file: bytes) -> io.BytesIO:
    """The same archive with no compression, so that calamine gets no more than the sizes that it states."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as source, zipfile.ZipFile(unpacked, "w") as target:
        if sum(part.file_size for part in source.infolist()) > workbook.UNPACKED_LIMIT:
            raise Refusal(workbook.TOO_BIG)
        for part in source.infolist():
            with source.open(part) as content:
                target.writestr(part.filename, _with_errors_shown(content.read(part.file_size)))
    unpacked.seek(0)
    return unpacked


def _with_errors_shown(xml: bytes) -> bytes:
    error = _NO_VALUE.encode()
    as_text = b' office:value-type="string" office:string-value="%b" calcext:' % error
    xml = _ODS_ERROR.sub(lambda tag: _ODS_VALUE.sub(b"", tag[0]).replace(b" calcext:", as_text, 1), xml)
    return _UNCALCULATED.sub(rb'<c \1 t="e"><v>%b</v></c>' % error, xml)


def _first_table(book: CalamineWorkbook) -> tuple[CalamineSheet, int, list[str]]:
    """The first visible tab that has a header, the header's row number, and its headings."""
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            tab = book.get_sheet_by_name(about.name, load_merged_cells=False)
            for number, values in enumerate(tab.to_python(skip_empty_area=False, nrows=TITLE_ROWS), 1):
                headings = [_text(value)[:HEADING_LENGTH] for value in values[:MOST_COLUMNS]]
                if is_header(headings):
                    return tab, number, headings
    raise Refusal(NO_HEADER)


def _text(value: object) -> str:
    match value:
        case str() | int():
            return str(value).strip()
        case float():
            return f"{round(value, 9) + 0:.15g}"  # without the noise that formulas leave, or a minus zero
        case CellError():
            return value.value if cells.ERROR.fullmatch(value.value) else _NO_VALUE
    return cells.DATE


if __name__ == "__main__":
    main()
