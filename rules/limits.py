"""Ceilings on what a table can ask for, all well above real play."""

from typing import Annotated

from msgspec import Meta

from rules.refusal import Refusal

CREATURES = 200  # in view, and as many again hidden
STATUSES_PER_CREATURE = 30
ABILITIES_PER_CREATURE = 15
WAITING = 500
REQUESTS = 20
CO_OVERSEERS = 10
CUSTOM_STATUSES = 100
CUSTOM_DAMAGE_TYPES = 50
FORMER_NAMES = 200  # of custom statuses, and as many of damage types
UNDONE_ROLLS = 2000
SAVED_HUNTERS = 25  # per player and server
SAVED_HORRORS = 1000  # per Overseer and server
PREPARED_ENCOUNTERS = 200  # per Overseer and server
ASKED_AT_ONCE = 15  # creatures in a group check, whose results share one message
OPEN_OFFERS = 10  # a table's group checks, and as many XP awards; the oldest lapses

NAME_LENGTH = 40
TITLE_LENGTH = 80
NOTE_LENGTH = 300
EXPRESSION_LENGTH = 200
DICE = 100  # per expression
SIDES = 1000
PRODUCT = 1_000_000  # the most that `*` can give
HP = 99_999
XP = 9_999_999
HUNTER_LEVEL = 18
NUMBER = 999  # thresholds, feet, turns, charges
MODIFIER = 99
REMINDER_HOURS = 720
MAP_SIDE = 52  # squares
CREATURE_SIDE = 3

# The same ceilings as types, which guard whatever is decoded from a file.
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH + 4)]  # with room for a number
Title = Annotated[str, Meta(max_length=TITLE_LENGTH)]
Note = Annotated[str, Meta(max_length=NOTE_LENGTH)]
Points = Annotated[int, Meta(ge=0, le=HP)]
Experience = Annotated[int, Meta(ge=0, le=XP)]
Number = Annotated[int, Meta(ge=0, le=NUMBER)]
Signed = Annotated[int, Meta(ge=-NUMBER, le=NUMBER)]
Count = Annotated[int, Meta(ge=0, le=10**15)]
Coordinate = Annotated[int, Meta(ge=0, lt=MAP_SIDE)]
Width = Annotated[int, Meta(ge=1, le=CREATURE_SIDE)]
UserId = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Token = Annotated[str, Meta(pattern=r"\A[0-9a-f.]{1,24}\Z")]


def within(label: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"Give {label} from {low} to {high:,}.")
    return value


def room_for(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise Refusal(f"The limit is {limit:,} {things}. Remove some first.")
