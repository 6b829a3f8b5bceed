"""Words for attacks, damage and healing."""

from collections.abc import Iterable

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e


@words_for(e.Learned)
def _learned(event: e.Learned, story: Story) -> Words:
    return phrases.learned(event.who.name, event.attack, removed=event.removed)


@words_for(e.Attacked)
def _attacked(event: e.Attacked, story: Story) -> Words:
    rolled = f"\n-# To hit: {phrases.check_roll(event.rolled)}" if event.rolled else ""
    means = "" if event.attack == "Attack" else f" with {bold(event.attack)}"
    deed = "reacts" if event.reaction else "attacks"
    return f"⚔️ {name(event)} {deed}{means}{': **a critical**' if event.critical else ''}.{rolled}"


@words_for(e.Aimed)
def _aimed(event: e.Aimed, story: Story) -> Words:
    check = event.check
    if check.attribute:
        return f"{name(event)} {'fails to resist' if event.hit else 'resists'}.\n-# {phrases.outcome(check)}"
    why = escape(check.decided_by) or (f"HT {check.against.value}" if check.against else "")
    if not why and story.has(e.Damaged, event.who):
        return ""
    return f"It **{'hits' if event.hit else 'misses'}** {name(event)}{f' ({why})' if why else ''}."


@words_for(e.Damaged)
def _damaged(event: e.Damaged, story: Story) -> Words:
    change, types = event.change, list(event.roll.by_type())
    if change or (event.stopped_by and not event.apparent):
        deed = f"takes **{change.amount if change else 0}**"
    else:
        deed = f"is hit for **{event.apparent}**"
    deed += f" {escape(types[0]) if len(types) == 1 and types[0] else 'damage'}"
    source = event.source.name if event.source and not story.all(e.Attacked) else ""
    return _hp_change(
        event, story, deed, event.status or source, map(escape, change.reasons if change else ())
    )


@words_for(e.Healed)
def _healed(event: e.Healed, story: Story) -> Words:
    deed = f"heals **{event.change.amount}**" if event.change else f"is healed for **{event.apparent}**"
    return _hp_change(event, story, deed, event.status, ["halved"] * event.halved)


def _hp_change(
    event: e.Damaged | e.Healed, story: Story, deed: str, cause: str, reasons: Iterable[str]
) -> str:
    roll, shown = event.roll, event.change.amount if event.change else event.apparent
    as_typed = len(roll.parts) == 1 and not roll.parts[0].faces and shown == roll.total
    notes = [phrases.working(roll)] if story.first(id(roll)) and not as_typed else []
    notes += [f"{escape(event.stopped_by)} applies"] if event.stopped_by else []
    notes += reasons
    now = phrases.health(event.health)
    line = f"{name(event)} {deed}{f' from {escape(cause)}' if cause else ''}{f' → {now}' if now else '.'}"
    return f"{line}\n-# {' · '.join(notes)}" if notes else line
