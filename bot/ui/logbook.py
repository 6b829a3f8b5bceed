"""The log, as a page of a message and as a Markdown file."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from bot.storage.log import LogEntry
from bot.ui.escape import escape, flatten
from bot.ui.lines import REMINDER_MARK
from bot.ui.posts import length, pages

_HEADING = re.compile(r"^#+ (.*)")
_MENTION = re.compile(r"<@([0-9]+)>")


def page(steps: list[LogEntry], limit: int) -> list[str]:
    """As many of the steps as fit, from the first on."""
    kept: list[str] = []
    for text in (_entry(step, limit) for step in steps):
        if length("\n".join([*kept, text])) > limit:
            break
        kept.append(text)
    return kept


def _entry(step: LogEntry, limit: int) -> str:
    """What happened, without the reminders that opened a turn."""
    lines = [line for line in step.text.split("\n") if line and not line.startswith(REMINDER_MARK)]
    if step.undone:
        lines = [f"~~{line}~~" for line in flatten("\n".join(lines))]
    else:
        lines = [_HEADING.sub(r"**\1**", line).removeprefix("> ") for line in lines]
    byline = f"-# ▸ {escape(step.actor)} · <t:{int(step.at)}:R>{' · undone' if step.undone else ''}"
    return excerpt([byline, *lines], limit, "… The download has the rest.")


def excerpt(lines: list[str], limit: int, more: str = "…") -> str:
    """As many whole lines as fit."""
    first, *rest = pages(lines, limit - length(more) - 1) or [""]
    return f"{first}\n{more}" if rest else first


def markdown(name: str, steps: Iterable[LogEntry]) -> Iterator[str]:
    yield f"# {escape(name)}\n"
    for step in steps:
        when = f"{datetime.fromtimestamp(step.at, UTC):%Y-%m-%d %H:%M} UTC"
        lines = flatten(_MENTION.sub(r"User \1", step.text.replace(REMINDER_MARK, "")))
        yield f"\n**{escape(step.actor)}**, {when}{' (undone)' if step.undone else ''}\n\n"
        yield "  \n".join(f"> ~~{line}~~" if step.undone else f"> {line}" for line in lines) + "\n"
