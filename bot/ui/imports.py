"""What an import understood, and the questions that typed numbers and files can raise."""

from contextlib import suppress

from bot.formats.spreadsheet import Contents
from bot.ui import phrases, sheets
from bot.ui.custom_ids import AnswerReading, ImportTheRest
from bot.ui.escape import bold, escape, without_markup
from bot.ui.logbook import excerpt
from bot.ui.posts import TEXT_LIMIT, Button, Post, Style, length
from rules.attributes import modifier_of
from rules.input import scores
from rules.input.scores import Reading, Unclear
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import counted, listed

READINGS = {Reading.SCORES: "All scores", Reading.MODIFIERS: "All modifiers", Reading.MIXED: "Mixed"}
SHOWN_SHEETS = 3
REPORT = "import.txt"


def scores_or_modifiers(unclear: Unclear, question: int) -> Post:
    lines, buttons = [f"Are {bold(unclear.name)}'s numbers scores or modifiers? Nothing has changed yet."], []
    for reading, label in READINGS.items():
        with suppress(Refusal):  # a reading that passes a limit is not offered
            read = scores.read(unclear.name, unclear.typed, reading)
            modifiers = read.modifiers | {name: modifier_of(score) for name, score in read.scores.items()}
            result = " · ".join(sheets.rating(a, modifiers[a], read.scores.get(a)) for a in unclear.typed)
            meaning = f" (scores from {scores.LEAST_SURE_SCORE} up)" if reading is Reading.MIXED else ""
            lines.append(f"**{label}**{meaning}: {result}")
            buttons.append(Button(label, AnswerReading(question, reading)))
    lines.append("-# A number with a sign, like +2, is always a modifier. In a file, “All” means every row.")
    return Post("\n".join(lines), tuple(buttons))


def faulty(kind: Kind, contents: Contents, question: int) -> Post:
    """Every bad cell, and what could be imported without them."""
    rows = len({fault.row for fault in contents.faults})
    head = f"Nothing is imported yet: I can't read {counted(rows, 'row')}."
    faults = [
        f"- Row {fault.row}, column {escape(fault.column)}: {escape(fault.cause)}"
        for fault in contents.faults
    ]
    if not contents.sheets:
        return _report(contents, [head, *faults], ["Mend the file and send it again."])
    rest = f"The rest is {counted(len(contents.sheets), kind.title())}: {_names(contents.sheets)}."
    button = Button("Import the rest", ImportTheRest(question), Style.GOOD)
    return _report(
        contents, [head, *faults], [rest, "Mend the file and send it again, or import the rest."], button
    )


def imported(kind: Kind, contents: Contents, replaced: list[Sheet]) -> Post:
    lines = [f"Imported {counted(len(contents.sheets), kind.title())}: {_names(contents.sheets)}."]
    if replaced:
        lines.append(f"That updated the saved {_names(replaced)}.")
    if rows := sorted({fault.row for fault in contents.faults}):
        lines.append(f"Left out for now: the creatures of row {listed(map(str, rows), 'and')}.")
    return _report(contents, lines, [])


def _report(contents: Contents, opening: list[str], closing: list[str], *buttons: Button) -> Post:
    """One message. What does not fit in it is in a file."""
    notes = [f"-# {escape(note)}" for note in contents.notes]
    if contents.ignored:
        unknown = listed((escape(heading[:30]) for heading in contents.ignored), "and")
        notes.append(f"-# Columns that I don't know, and left out: {unknown}. The template has mine.")
    understood = [_understood(sheet) for sheet in contents.sheets[:SHOWN_SHEETS]]
    whole = "\n".join([*opening, *notes, *understood, *closing])
    if length(whole) <= TEXT_LIMIT and len(contents.sheets) <= SHOWN_SHEETS:
        return Post(whole, buttons)
    ending = "\n".join([*closing, "-# The attached file has all that I found."])
    start = excerpt([*opening, *notes, *understood], TEXT_LIMIT - length(ending) - 1)
    lines = [f"Row {fault.row}, column {fault.column}: {fault.cause}" for fault in contents.faults]
    lines += [*contents.notes, *(f"Unknown column: {heading}" for heading in contents.ignored)]
    lines += (without_markup(f"\n{_understood(sheet)}") for sheet in contents.sheets)
    return Post(f"{start}\n{ending}", buttons, file=(REPORT, "\n".join(lines).encode()))


def _understood(sheet: Sheet) -> str:
    parts = [sheets.numbers(sheet, brief=True), *map(phrases.ability, sheet.abilities)]
    return f"{sheets.saved_line(sheet)}\n-# {' · '.join(parts)}"


def _names(found: list[Sheet]) -> str:
    return listed((bold(sheet.name) for sheet in found), "and")
