"""A creature's numbers, and a status's terms, written out."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.ui import phrases
from bot.ui.escape import bold, escape
from rules import authority
from rules.attributes import Attribute
from rules.input.fields import FIELDS
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.sheet import Kind, Sheet
from rules.statuses.table import Status, Trait
from rules.text import counted, listed
from rules.visibility.views import CreatureView


def rating(attribute: Attribute, modifier: int, score: int | None) -> str:
    """Like `STR +2` or `STR 14 (+2)`, kept on one line."""
    number = f"{modifier:+}" if score is None else f"{score} ({modifier:+})"
    return f"{attribute[:3].upper()} {number}".replace(" ", "\N{NO-BREAK SPACE}")


def numbers(sheet: Sheet, *, brief: bool = False) -> str:
    """One line of stats. `brief` leaves out Pace, and the attributes that were never given."""
    fighter = sheet if isinstance(sheet, Creature) else None
    shown = [
        a for a in Attribute if not brief or a in sheet.scores or a in sheet.modifiers or sheet.stat_level
    ]
    parts = [
        f"Level {sheet.level}" if sheet.level else "",
        *(rating(a, sheet.modifier(a), sheet.scores.get(a)) for a in shown),
        f"core {core}{'' if sheet.chosen_core else ' (their best)'}"
        if (core := sheet.core_attribute)
        else "",
        f"HT {fighter.ht if fighter else sheet.base_ht}",
        f"CT {sheet.ct}" if sheet.ct is not None else "",
        f"Speed {fighter.speed if fighter else sheet.base_speed} ft",
        f"Pace {fighter.pace}" if fighter and fighter.pace is not None and not brief else "",
        f"Fatigue {sheet.fatigue}, counted in" if sheet.fatigue else "",
        *(escape(field.shown(sheet)) for field in FIELDS.values() if field.shown),
        f"{counted(sheet.items_used, 'healing item')} used" if sheet.items_used else "",
    ]
    return " · ".join(filter(None, parts))


def attacks(sheet: Sheet) -> Iterator[str]:
    return (f"- {phrases.ability(attack, sheet.charges_left(attack))}" for attack in sheet.abilities)


def saved_line(sheet: Sheet) -> str:
    hp = f"{sheet.hp}/{sheet.max_hp} HP" if sheet.kind is Kind.HUNTER else f"{sheet.max_hp} HP"
    hp += f" + {sheet.barrier} barrier" if sheet.barrier else ""
    hp += f" · Downed {phrases.marks(sheet.marks)}" if sheet.downed else ""
    fatigue = f" · Fatigue {sheet.fatigue}" if sheet.fatigue else ""
    return f"{bold(sheet.name)} · {'Dead' if sheet.dead else hp + fatigue}"


def saved(sheet: Sheet) -> str:
    return "\n".join([saved_line(sheet), f"-# {numbers(sheet)}", *attacks(sheet)])


def in_fight(view: CreatureView, *, is_fighting: bool = True) -> str:
    lines = [
        f"### {escape(view.who.name)}{' (hidden)' if view.who.hidden else ''}",
        phrases.condition(view, with_bar=True),
    ]
    if view.numbers:
        creature = view.numbers.creature
        movement = f"{creature.movement_left} ft of movement left" if is_fighting else ""
        lines += [numbers(creature), movement, *attacks(creature)]
    return "\n".join(
        [*filter(None, lines), *(f"- {phrases.status_line(applied)}" for applied in view.statuses)]
    )


def what_differs(view: CreatureView, other: CreatureView) -> str:
    """What is true of one version of a Hunter and not of the other."""
    facts, others = _facts(view), _facts(other)
    return listed([fact for fact in facts if fact not in others] or facts[:1], "and", 6)


def _facts(view: CreatureView) -> list[str]:
    assert view.numbers
    hunter = view.numbers.creature
    rested = replace(hunter.as_sheet(), fatigue=0, xp=0)
    return [
        phrases.condition(view),
        *map(phrases.status_name, view.statuses),
        f"{hunter.xp:,} XP",
        f"Fatigue {hunter.fatigue}",
        *(part for part in numbers(rested).split(" · ") if part != "0 XP"),
        *(phrases.ability(attack, hunter.charges_left(attack)) for attack in hunter.abilities),
    ]


def not_allowed(fight: Fight, creature: Creature) -> str:
    names = [escape(a.name) for a in creature.abilities if authority.needs_approval(fight, creature, a)]
    return (
        f"\n-# Not allowed by the Overseer yet: {listed(names, 'and', 15)}. Saving one again asks."
        if names
        else ""
    )


def status_terms(status: Status) -> str:
    ends = []
    if status.turns and status.counts_ticks:
        ends.append(f"right after tick {status.turns}")
    elif status.turns:
        ends.append(
            "when its bearer's next turn ends"
            if status.turns == 1
            else f"after {status.turns} of its bearer's turns"
        )
    if status.resist:
        ends.append(f"on a successful {status.resist} check as its bearer's turn ends")
    if status.resist_if_hostile:
        ends.append(f"on a {status.resist_if_hostile} check if it is hostile or has a DT")
    if Trait.HELD in status.traits:
        ends.append("by winning opposed Strength with `/escape`")
    if Trait.PRONE in status.traits:
        ends.append("with `/stand`")
    return ", or ".join(ends) or "when the Overseer removes it"
