"""Making and revising a sheet from typed stats."""

from msgspec.structs import replace

from rules import limits
from rules.attributes import BASE_HP, Attribute, read_level
from rules.input import scores
from rules.input.fields import FIELDS, Stats
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import read_name


def new_sheet(kind: Kind, stats: Stats, homebrew: Homebrew) -> Sheet:
    max_hp = _typed_maximum(replace(stats, level=None) if kind is Kind.HUNTER else stats)
    if max_hp is None:
        raise Refusal("Give max_hp too." if kind is Kind.HUNTER else "Give a level or hp too.")
    limits.within("maximum HP", max_hp, 1, limits.HP)
    sheet = Sheet(name=read_name(stats.name or ""), kind=kind, max_hp=max_hp, hp=max_hp)
    revise(sheet, stats, homebrew)
    return sheet


def revise(sheet: Sheet, stats: Stats, homebrew: Homebrew) -> None:
    old_level = sheet.level
    for name, field in FIELDS.items():
        if field.read and (typed := getattr(stats, name)) is not None:
            if field.exclusive and sheet.kind not in field.kinds:
                raise Refusal(f"{sheet.name} has no {name}. Leave it out.")
            setattr(sheet, field.stored, field.read(typed, sheet, homebrew))
    if stats.xp is None and has_levelled_up(old_level, sheet):
        sheet.xp = 0
    if stats.max_hp is not None:
        unhurt = sheet.hp == sheet.max_hp
        sheet.max_hp = limits.within("maximum HP", stats.max_hp, 1, limits.HP)
        sheet.hp = sheet.max_hp if unhurt else min(sheet.hp, sheet.max_hp)
    if stats.hp is not None:
        sheet.hp = limits.within("HP", stats.hp, 0, sheet.max_hp)
    given = {a: typed for a in Attribute if (typed := getattr(stats, a.lower())) is not None}
    read = scores.read(sheet.name, given, stats.reading)
    sheet.scores = {a: n for a, n in sheet.scores.items() if a not in given} | read.scores
    sheet.modifiers = {a: n for a, n in sheet.modifiers.items() if a not in given} | read.modifiers


def has_levelled_up(old_level: str | None, sheet: Sheet) -> bool:
    """A Hunter's XP returns to 0 at each new level. The first that is given only says where they are."""
    return sheet.kind is Kind.HUNTER and old_level is not None and int(sheet.level or 0) > int(old_level)


def revise_horror(horror: Sheet, stats: Stats, homebrew: Homebrew) -> None:
    """Revises a saved Horror: its `hp` sets the maximum, as a level does unless one was given."""
    follows_level = horror.level is not None and horror.max_hp == BASE_HP[horror.level]
    max_hp = _typed_maximum(stats) if follows_level else _typed_maximum(replace(stats, level=None))
    revise(horror, replace(stats, name=None, max_hp=max_hp), homebrew)


def _typed_maximum(stats: Stats) -> int | None:
    max_hp = stats.hp if stats.max_hp is None else stats.max_hp
    if max_hp is None and stats.level is not None:
        return BASE_HP[read_level(stats.level)]
    return max_hp
