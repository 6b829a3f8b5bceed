"""The generated parts of the docs match the code. `pytest --update-docs` rewrites them."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cogs import COGS
from bot.ui import phrases, sheets
from rules.input.fields import EVERYONE, FIELDS
from rules.statuses.table import BOOK

ROOT = Path(__file__).parent.parent
MARK = "<!-- Generated from the code, down to the closing mark: pytest --update-docs -->\n"
END = "<!-- End of the generated part. -->"

SHARED_STATS = [
    name for name, field in FIELDS.items() if field.kinds == EVERYONE and name not in ("name", "hp")
]


def status_table():
    rows = [f"| {s.name} | {phrases.workings(s)} | {sheets.status_terms(s)} |" for s in BOOK]
    return ["| Status | What it does | It ends |", "|---|---|---|", *rows]


def option_row(option):
    choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
    name = f"**`{option.name}`**" if option.required else f"`{option.name}`"
    return f"| {name} | {option.description}{f': {choices}' if choices else ''} |"


def command_reference():
    commands = [
        c for cog in COGS for c in cog(None).walk_app_commands() if isinstance(c, app_commands.Command)
    ]
    lines, stats = [], {}
    for command in sorted(commands, key=lambda command: command.qualified_name):
        options = {option.name: option for option in command.parameters}
        shared = {name: options.pop(name) for name in SHARED_STATS} if "immune" in options else {}
        stats |= shared
        rows = [*map(option_row, options.values()), *["| [stats](#stats) | |"] * bool(shared)]
        table = ["| Option | Meaning |", "|---|---|", *rows, ""] if rows else []
        lines += [f"### /{command.qualified_name}", "", f"{command.description}.", "", *table]
    return [*lines, "## Stats", "", "| Option | Meaning |", "|---|---|", *map(option_row, stats.values())]


@pytest.mark.parametrize(
    ("page", "generate"), [("rules.md", status_table), ("commands.md", command_reference)]
)
def test_generated_pages_are_current(page, generate, pytestconfig):
    file = ROOT / "docs" / page
    before, rest = file.read_text(encoding="utf-8").split(MARK)
    current = before + MARK + "\n" + "\n".join(generate()) + "\n\n" + rest[rest.index(END) :]
    if pytestconfig.getoption("--update-docs"):
        file.write_text(current, encoding="utf-8")
    assert file.read_text(encoding="utf-8") == current


def test_every_link_between_pages_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
