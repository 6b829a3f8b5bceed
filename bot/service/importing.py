"""Saved Hunters and Horrors to and from spreadsheets."""

from collections.abc import Callable

from msgspec import Struct

from bot.formats import spreadsheet
from bot.formats.spreadsheet import Contents
from bot.formats.spreadsheet.updating import completed
from bot.service import hunters
from bot.service.call import Call
from bot.service.questions import Question, may_ask
from bot.service.saved import EMPTY
from bot.storage import sheets
from bot.ui import imports
from bot.ui.posts import Post, Reply, in_private
from rules.input.scores import Reading
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.text import counted, fold


class Upload(Struct, frozen=True):
    """A file, with its sender's answers so far."""

    kind: Kind
    file: bytes
    reading: Reading | None = None
    rest: bool = False  # leave out the rows that cannot be read


@may_ask
def import_file(call: Call, upload: Upload) -> Reply:
    saved_sheets, homebrew = call.saved(upload.kind), call.homebrew()
    known = saved_sheets.stored()

    def saved(name: str) -> Sheet | None:
        return sheets.decode(stored, homebrew) if (stored := known.get(fold(name))) else None

    def prepare() -> tuple[list[Sheet], list[sheets.EncodedSheet], Post]:
        contents = _read(upload, homebrew, saved_sheets.limit, saved)
        if contents.faults and not upload.rest:
            return [], [], imports.faulty(upload.kind, contents, call.id)
        replaced = []
        for place, sheet in enumerate(contents.sheets):
            if old := saved(sheet.name):
                contents.sheets[place] = completed(sheet, old, contents.fields)
                replaced.append(sheet)
        return (
            contents.sheets,
            sheets.encoded(*contents.sheets),
            imports.imported(upload.kind, contents, replaced),
        )

    found, rows, report = call.aside("file", prepare, given=(homebrew, known))
    if report.buttons:
        raise Question(report)
    if upload.kind is Kind.HUNTER:
        hunters.save(call, {sheet.name: sheet for sheet in found})
    elif rows:
        saved_sheets.put_encoded(rows)
    return Reply(private=report)


def _read(upload: Upload, homebrew: Homebrew, most: int, saved: Callable[[str], Sheet | None]) -> Contents:
    contents = spreadsheet.read(
        upload.kind, upload.file, homebrew.for_files(), most, upload.reading, saved=saved
    )
    for sheet in contents.sheets:
        sheet.abilities = homebrew.follow(sheet.abilities)
    return contents


def export(call: Call, kind: Kind) -> Reply:
    saved_sheets = call.saved(kind)
    if not (count := saved_sheets.count()):
        return in_private(EMPTY[kind])
    every = saved_sheets.all()
    file = call.aside("file", lambda: spreadsheet.write(kind, list(every)))
    return in_private(f"{counted(count, kind.title())}.", file=(f"{kind}s.csv", file))


def template(call: Call, kind: Kind) -> Reply:
    text = (
        f"Fill in this template, save it as CSV UTF-8, `.xlsx` or `.ods`, and attach it to `/{kind} import`."
    )
    return in_private(text, file=(f"{kind}-template.csv", spreadsheet.template(kind)))
