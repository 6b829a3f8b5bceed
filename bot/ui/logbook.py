"""The log, as a page of a message and as a Markdown file."""

from datetime import UTC, datetime

from bot.storage.log import Entry
from bot.ui.escape import escape, flatten
from bot.ui.posts import length, pages


def page(steps: list[Entry], limit: int) -> list[str]:
    """As many of the steps as fit, from the first on."""
    kept: list[str] = []
    for text in (_entry(step, limit) for step in steps):
        if length("\n".join([*kept, text])) > limit:
            break
        kept.append(text)
    return kept


def _entry(step: Entry, limit: int) -> str:
    lines = [f"~~{line}~~" if step.undone else line for line in flatten(step.text)]
    heading = f"-# {escape(step.actor)} · <t:{int(step.at)}:R>{' · undone' * step.undone}"
    return excerpt([heading, *lines], limit, "… The download has the rest.")


def excerpt(lines: list[str], limit: int, more: str = "…") -> str:
    """As many whole lines as fit."""
    first, *rest = pages(lines, limit - length(more) - 1) or [""]
    return f"{first}\n{more}" if rest else first


def markdown(name: str, steps: list[Entry]) -> bytes:
    parts = [f"# {escape(name)}"]
    for step in steps:
        when = f"{datetime.fromtimestamp(step.at, UTC):%Y-%m-%d %H:%M} UTC"
        parts.append(f"**{escape(step.actor)}**, {when}{' (undone)' * step.undone}")
        parts.append("  \n".join(f"> {line}" for line in flatten(step.text)))
    return "\n\n".join(parts).encode() + b"\n"
