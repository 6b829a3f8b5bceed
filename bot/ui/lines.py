"""Lines of a message, marked by weight, so that the tracker and the log can choose among them."""

from enum import Enum, auto
from typing import NamedTuple

from bot.ui.escape import flatten
from bot.ui.posts import length

GIST_LENGTH = 200
REMINDER_MARK = "\x1f"  # starts a reminder in the stored log; no typed text can hold it


class Weight(Enum):
    HEADLINE = auto()  # what happened
    DETAIL = auto()  # how, which the tracker leaves out
    REMINDER = auto()  # what is true anyway, which the log's pages leave out too


class Opens(Enum):
    """Why a line may start a message of its own."""

    TURN = auto()
    STAGE = auto()  # it is too grave to be written into another


class Line(NamedTuple):
    text: str
    weight: Weight = Weight.HEADLINE
    opens: Opens | None = None


def lines_of(text: str) -> list[Line]:
    """Small print is detail, and the rest is headlines."""
    return [
        Line(line, Weight.DETAIL if line.startswith("-# ") else Weight.HEADLINE) for line in text.split("\n")
    ]


def as_message(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


def as_logged(lines: list[Line]) -> str:
    return "\n".join(REMINDER_MARK * (line.weight is Weight.REMINDER) + line.text for line in lines)


def gist(lines: list[Line]) -> str:
    """The start of a result, which the tracker repeats in case its message never arrived."""
    headlines = [line for line in lines if line.weight is Weight.HEADLINE]
    return " · ".join(line for line in flatten(as_message(headlines[:2])) if length(line) <= GIST_LENGTH)
