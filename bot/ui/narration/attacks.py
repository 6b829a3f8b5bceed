"""Words for abilities, hits, damage and healing."""

from collections.abc import Iterable

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e


@words_for(e.Learned)
def _learned(event: e.Learned, story: Story) -> Words:
    if any(event.attack in asked.abilities for asked in story.all(e.ApprovalAsked)):
        return f"{name(event)} saves {phrases.ability(event.attack)}."
    return phrases.learned(event.who.name, event.attack, removed=event.removed)


@words_for(e.Attacked)
def _attacked(event: e.Attacked, story: Story) -> Words:
    rolled = f"\n-# To hit: {phrases.check_roll(event.rolled)}" if event.rolled else ""
    means = "" if event.attack == "Attack" else f" with {bold(event.attack)}"
    deed = "reacts" if event.reaction else "attacks"
    critical = ": **a critical**" if event.critical else ""
    return f"⚔️ {name(event)} {deed}{means}{critical}.{_quoted(event.text)}{rolled}"


def _quoted(text: str) -> str:
    return text and f"\n“{escape(text)}”"


@words_for(e.Used)
def _used(event: e.Used, story: Story) -> Words:
    return f"✨ {name(event)} uses {bold(event.ability)}.{_quoted(event.text)}"


@words_for(e.Shielded)
def _shielded(event: e.Shielded, story: Story) -> Words:
    is_rolled = any(part.faces for part in event.roll.parts) and story.first(id(event.roll))
    now = f" → {phrases.health(event.health)}" if event.health and event.health.points else "."
    working = f"\n-# {phrases.working(event.roll)}" if is_rolled else ""
    return f"🛡️ {name(event)} is given a barrier of **{event.roll.total}**{now}{working}"


@words_for(e.Regenerated)
def _regenerated(event: e.Regenerated, story: Story) -> Words:
    return f"{name(event)} regenerates **{event.amount}** → {phrases.health(event.health)}"


@words_for(e.Warded)
def _warded(event: e.Warded, story: Story) -> Words:
    return f"🧿 That would kill {name(event)} outright, but {bold(event.ability)} holds death off."


@words_for(e.WardNotAllowed)
def _ward_not_allowed(event: e.WardNotAllowed, story: Story) -> Words:
    return (
        f"{bold(event.ability)} did nothing, since the Overseer has not allowed it. **Amend** can spare them."
    )


@words_for(e.Threatened)
def _threatened(event: e.Threatened, story: Story) -> Words:
    is_rolled = any(part.faces for part in event.roll.parts) and story.first(id(event.roll))
    working = f"\n-# {phrases.working(event.roll)}" if is_rolled else ""
    return f"A hit of **{event.amount}** is about to fell {name(event)}.{working}"


@words_for(e.HitChanged)
def _hit_changed(event: e.HitChanged, story: Story) -> Words:
    deed = f"spares {name(event)}" if event.how == "spare" else f"{event.how}s the hit on {name(event)}"
    cause = f"{bold(event.by.name)}'s {bold(event.ability)}" if event.by else "The Overseer"
    now = phrases.health(event.health)
    deed += "".join(f", and its {escape(status)}" for status in event.statuses)
    return f"{cause} {deed}{f' → {now}' if now else '.'}"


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
    change, types = event.change, list(event.roll.by_type() if event.roll else ())
    if change or (event.stopped_by and not event.apparent):
        deed = f"takes **{change.amount if change else 0}**"
    else:
        deed = f"is hit for **{event.apparent}**"
    deed += f" {escape(types[0]) if len(types) == 1 and types[0] else 'damage'}"
    is_amended = story.has(e.HitChanged, event.who)
    deed += " instead" * is_amended
    source = event.source.name if event.source and not (story.all(e.Attacked) or is_amended) else ""
    return _hp_change(
        event, story, deed, event.status or source, map(escape, change.reasons if change else ())
    )


@words_for(e.Healed)
def _healed(event: e.Healed, story: Story) -> Words:
    deed = f"heals **{event.change.amount}**" if event.change else f"is healed for **{event.apparent}**"
    is_told = bool(story.all(e.Used)) or bool(story.all(e.Attacked)) or event.source == event.who
    deed += f", thanks to {bold(event.source.name)}" if event.source and not (is_told or event.status) else ""
    is_capped = event.change and event.change.amount < event.apparent
    reasons = ["halved"] * event.halved + ["capped at full HP"] * bool(is_capped)
    return _hp_change(event, story, deed, event.status, reasons)


def _hp_change(
    event: e.Damaged | e.Healed, story: Story, deed: str, cause: str, reasons: Iterable[str]
) -> str:
    roll, shown = event.roll, event.change.amount if event.change else event.apparent
    as_typed = roll and len(roll.parts) == 1 and not roll.parts[0].faces and shown == roll.total
    notes = [phrases.working(roll)] if roll and story.first(id(roll)) and not as_typed else []
    notes += [f"{escape(event.stopped_by)} applies"] if event.stopped_by else []
    notes += reasons
    now = phrases.health(event.health)
    line = f"{name(event)} {deed}{f' from {escape(cause)}' if cause else ''}{f' → {now}' if now else '.'}"
    return f"{line}\n-# {' · '.join(notes)}" if notes else line
