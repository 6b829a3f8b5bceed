"""Small pieces of wording that many messages share."""

from fractions import Fraction

from msgspec.structs import replace

from bot.ui.escape import escape
from bot.ui.posts import clip
from rules import dice
from rules.death import dying, odds
from rules.dice import Mode, Part, Roll
from rules.model.ability import Ability, Cost, Effect, Needs
from rules.model.creature import State
from rules.model.homebrew import FEATURES, HorrorHp, HouseRules
from rules.statuses.table import BOOK_NAMES, Status, Trait
from rules.text import counted
from rules.visibility.views import Check, CheckRoll, CreatureView, Health, StatusView, Threshold

BAR_CELLS = 6
MEANS = {"check": "bare hands", "tools": "medical tools", "ability": "an ability", "item": "a healing item"}
COSTS = {Cost.ACTION: "", Cost.BONUS: "a bonus action", Cost.REACTION: "a reaction", Cost.FREE: "free"}
EFFECTS = {
    Effect.STABILIZE: "stabilizes",
    Effect.NEGATE: "a reaction that negates a hit",
    Effect.HALVE: "a reaction that halves a hit",
    Effect.WARD: "turns an instant death into being Downed",
}
SPARKS = "▁▂▃▄▅▆▇█"


def percent(chance: Fraction) -> str:
    """Exact up to two decimals. Only a certainty reads 0% or 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "under 0.01%"
    if 0 < 1 - chance < Fraction(1, 10_000):
        return "over 99.99%"
    return f"{float(chance * 100):.2f}".rstrip("0").rstrip(".") + "%"


def faces(part: Part) -> str:
    if not part.term.keep:
        return str(list(part.faces))
    kept, shown = part.term.kept(part.faces), []
    for face in part.faces:
        shown.append(str(face) if face in kept else f"~~{face}~~")
        if face in kept:
            kept.remove(face)
    return f"[{', '.join(shown)}]"


def working(roll: Roll) -> str:
    """An expression with its faces, like `2d6 [3, 4] + 1 fire`."""

    def term(index: int) -> str:
        part = roll.parts[index]
        if not part.faces:
            return str(part.term)
        return f"{'' if part.term.count else 1}{part.term} {faces(part)}"

    terms = tuple([replace(part.term, label=escape(part.term.label)) for part in roll.parts])
    written = dice.spell(terms, term, untyped="").replace(" * ", r" \* ")
    return f"{written}, each type rounded down" if roll.rounded_apart else written


def discarded(roll: Roll) -> str:
    if roll.mode is Mode.NORMAL or not roll.discarded:
        return ""
    others = " ".join(faces(part) for part in roll.discarded.parts if part.faces)
    return f", with {roll.mode} (not {others})" if others else ""


def check_roll(value: CheckRoll) -> str:
    modifier = f" {'+' if value.modifier > 0 else '−'} {abs(value.modifier)}" if value.modifier else ""
    return f"{faces(value.roll.parts[0])}{modifier} = **{value.total}**{discarded(value.roll)}"


def against(threshold: Threshold | None) -> str:
    return f" against {threshold.label} {threshold.value}" if threshold else ""


def check(value: Check) -> str:
    """A check up to its outcome, like `Charm check [5, 6] + 3 = 14 against DT 14`."""
    rolled = f" {check_roll(value.rolled)}" if value.rolled else ""
    decided = f", no roll ({escape(value.decided_by)})" if value.decided_by else ""
    critical = ", a critical" if value.critical else ""
    return f"{value.attribute} check{rolled}{against(value.against)}{decided}{critical}"


def outcome(value: Check) -> str:
    return check(value) + {True: ": **success**", False: ": **failure**", None: ""}[value.success]


def bar(hp: int, most: int) -> str:
    """Full only at full HP, and empty only at none."""
    cells = BAR_CELLS if hp == most else min(BAR_CELLS - 1, -(-hp * BAR_CELLS // most))
    return "▰" * cells + "▱" * (BAR_CELLS - cells)


def sparkline(trail: list[int], most: int) -> str:
    top = max(most, *trail)
    return "".join(SPARKS[-(-hp * (len(SPARKS) - 1) // top)] for hp in trail)


def health(value: Health | None) -> str:
    if value and value.points:
        return (
            f"{value.points[0]}/{value.points[1]} HP{f' + {value.barrier} barrier' if value.barrier else ''}"
        )
    return (value and value.word) or ""


def mark_dots(count: int) -> str:
    return "●" * count + "○" * (dying.FATAL_MARKS - count)


def marks(count: int) -> str:
    return f"{mark_dots(count)} {count} of {dying.FATAL_MARKS} marks"


def holding_on() -> str:
    return f"{dying.HOLDS_ON} or more holds on: a {percent(odds.HOLDING_ON)} chance."


def condition(view: CreatureView, *, with_bar: bool = False) -> str:
    if view.state is State.DOWNED:
        barrier = f" + {view.health.barrier} barrier" if view.health and view.health.barrier else ""
        return f"Downed {marks(view.marks)}{barrier}"
    if view.state is not State.UP:
        return view.state.title()
    if with_bar and view.health and view.health.points:
        return f"{bar(*view.health.points)} {health(view.health)}"
    return health(view.health)


def remainder(applied: StatusView) -> str:
    """What is left of a status, or what ends it."""
    status, ends = applied.status, []
    dt = f" DT {applied.threshold.value}" if applied.threshold else ""
    if applied.ticks_left is not None:
        ends.append(f"{counted(applied.ticks_left, 'tick')} left")
    if applied.turns_left is not None:
        ends.append(f"{counted(applied.turns_left, 'turn')} left" if applied.turns_left else "ends this turn")
    if status.resist:
        ends.append(f"{status.resist} check{dt}")
    if Trait.HELD in status.traits:
        ends.append(f"escape {escape(applied.source.name)}" if applied.source else f"escape{dt}")
    if Trait.PRONE in status.traits:
        ends.append("until awake and up" if applied.is_moot else "stand up")
    return " or ".join(ends) or "until removed"


def is_a_state(status: str) -> bool:
    """Whether one can say “Amy is …” of it. A custom status may have any name."""
    return status in BOOK_NAMES and status != "Antihealing"


def description(status: Status) -> str:
    """The book's statuses describe their own numbers. A custom one's are added to its text."""
    if status.name in BOOK_NAMES:
        return escape(status.text)
    terms = ("speed_percent", "ht_bonus", "traits")
    features = (
        label for label, (term, v) in FEATURES.items() if term in terms and getattr(status, term) == v
    )
    return "; ".join([escape(status.text.rstrip(".")), *features])


def workings(status: Status) -> str:
    """What a status does."""
    tick = f"{'heals ' if status.heals else ''}{escape(status.tick)} at each turn's {status.timing}"
    return f"{description(status)}; {tick}" if status.tick else description(status)


def status_name(applied: StatusView) -> str:
    """A status with its source and what is left of it."""
    named = applied.source and Trait.HELD not in applied.status.traits  # a grapple's remainder names it
    source = f"from {escape(applied.source.name)}; " if applied.source and named else ""
    return f"**{escape(applied.status.name)}** ({source}{remainder(applied)})"


def status_line(applied: StatusView, *, with_tick: bool = True) -> str:
    return f"{status_name(applied)}: {workings(applied.status) if with_tick else description(applied.status)}"


def learned(name: str, value: Ability, *, removed: bool) -> str:
    return f"**{escape(name)}** {'drops' if removed else 'can now use'} {ability(value)}."


def ability(value: Ability, charges_left: int | None = None) -> str:
    charges = (
        "CM charges" if value.core_charges else counted(value.charges, "charge") if value.charges else ""
    )
    length = f" for {counted(value.turns, 'turn')}" if value.turns else ""
    parts = [
        escape(value.damage),
        escape(value.material),
        value.healing and f"heals {escape(value.healing)}",
        value.barrier and f"a barrier of {escape(value.barrier)}",
        f"{escape(value.status.name)}{length}" if value.status else "",
        value.removes and f"ends {escape(value.removes)}",
        EFFECTS[value.effect] if value.effect else "",
        f"resisted with {value.resist}{' for half' * value.half_on_resist}" if value.resist else "",
        "no roll" * value.automatic,
        f"{value.bonus:+} to hit" if value.bonus is not None else "",
        f"{value.range} ft" if value.range is not None else "",
        value.area,
        "" if value.is_only_about_hits else COSTS[value.cost],
        f"needs {'' if value.needs is Needs.NOTHING else 'a '}{value.needs}" if value.needs else "",
        f"{counted(charges_left, 'charge')} left" if charges_left is not None else charges,
        value.text and f"“{escape(clip(value.text, 60))}”",
    ]
    return f"**{escape(value.name)}** ({', '.join(filter(None, parts))})"


def house_rules(rules: HouseRules) -> list[str]:
    horror_hp = {HorrorHp.WORD: "as a word", HorrorHp.EXACT: "exactly", HorrorHp.HIDDEN: "not at all"}
    return [
        f"• Death rolls: {'automatic' if rules.automatic_death_rolls else 'by the player'}",
        f"• Resistance checks: {'by the player' if rules.players_roll_resistance else 'automatic'}",
        f"• Ticks force death rolls: {'yes' if rules.ticks_force_death_rolls else 'no'}",
        f"• Antihealing blocks stabilizing: {'yes' if rules.antihealing_blocks_stabilizing else 'no'}",
        f"• Criticals double damage dice: {'yes' if rules.criticals_double_dice else 'no'}",
        f"• Actions are counted: {'yes' if rules.count_actions else 'no'}",
        f"• Horror HP shown: {horror_hp[rules.horror_hp]}",
    ]


def rules_of_a_fight(rules: HouseRules, reminder_hours: float) -> list[str]:
    reminder = f"after {reminder_hours:g} h" if reminder_hours else "off"
    return [*house_rules(rules), f"• Reminders: {reminder}"]
