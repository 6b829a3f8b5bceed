"""Words for statuses and checks."""

from msgspec.structs import replace

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.lines import Line, Weight
from bot.ui.narration.story import WORDS, Story, Words, name, words_for
from rules import events as e
from rules.text import listed
from rules.visibility.views import Check, Mention


@words_for(e.StatusApplied)
def _status_applied(event: e.StatusApplied, story: Story) -> Words:
    if event.changed and story.has(e.Resisted, event.who):
        return ""
    status = phrases.status_name(event.applied)
    verbs = ("is", "is now") if phrases.is_a_state(event.applied.status.name) else ("gains", "now has")
    verb = verbs[event.changed]
    line = f"{name(event)} {verb} {status}."
    return (
        f"{line}\n-# {phrases.workings(event.applied.status)}" if story.first(event.applied.status) else line
    )


@words_for(e.StatusIgnored)
def _status_ignored(event: e.StatusIgnored, story: Story) -> Words:
    return f"{escape(event.status)} does nothing: {name(event)} is {escape(event.because)}."


@words_for(e.StatusEnded)
def _status_ended(event: e.StatusEnded, story: Story) -> Words:
    verb = "is no longer" if phrases.is_a_state(event.status) else "no longer has"
    return f"{name(event)} {verb} {bold(event.status)} ({escape(event.reason)})."


@words_for(e.StatusRecalled)
def _status_recalled(event: e.StatusRecalled, story: Story) -> Words:
    if event.applied.is_moot:
        return ""
    return [Line(f"• {phrases.status_line(event.applied, with_tick=False)}", Weight.REMINDER)]


@words_for(e.ConfusionRolled)
def _confusion_rolled(event: e.ConfusionRolled, story: Story) -> Words:
    deeds = [f"targets {bold(event.target.name)}"] if event.target else []
    deeds += [f"moves {event.direction}"] if event.direction else []
    return f"🎲 Confusion: {name(event)} {' and '.join(deeds)}."


@words_for(e.Checked)
def _checked(event: e.Checked, story: Story) -> Words:
    return f"🎲 {name(event)}: {phrases.outcome(event.check)}"


@words_for(e.Opposed)
def _opposed(event: e.Opposed, story: Story) -> Words:
    assert event.defender, "one with a hidden defender is secret"
    own, other = event.check, event.defence
    is_tie = own.rolled and other.rolled and own.rolled.total == other.rolled.total
    tie = "; the defender wins a tie" if is_tie else ""
    return (
        f"🎲 {name(event)} {'wins' if own.success else 'loses'} against {bold(event.defender.name)}.\n"
        f"-# {_whose(event.who, own)} against {_whose(event.defender, other)}{tie}"
    )


@words_for(e.Secretly)
def _secretly(event: e.Secretly, story: Story) -> Words:
    words = WORDS[type(event.event)](event.event, story)
    return f"{words}\n-# Only you see this." if event is story.all(e.Secretly)[-1] else words


@words_for(e.CheckAsked)
def _check_asked(event: e.CheckAsked, story: Story) -> Words:
    names = listed((bold(who.name) for who in event.of), "and")
    return f"The Overseer asks {names} for {event.attribute} checks."


@words_for(e.Resisted)
def _resisted(event: e.Resisted, story: Story) -> Words:
    still = "is still" if phrases.is_a_state(event.status) else "still has"
    result = "shakes off" if event.check.success else still
    return f"🎲 {name(event)} {result} {bold(event.status)}.\n-# {phrases.outcome(event.check)}"


@words_for(e.EscapeAwaited)
def _escape_awaited(event: e.EscapeAwaited, story: Story) -> Words:
    return f"{name(event)} tries to break free."


@words_for(e.EscapeRolled)
def _escape_rolled(event: e.EscapeRolled, story: Story) -> Words:
    result = "breaks free" if event.check.success else "is still held"
    hold = replace(event.check, rolled=event.hold, critical=False)
    against = f" against {_whose(event.grappler, hold)}" if event.grappler else ""
    return f"🎲 {name(event)} {result}.\n-# {_whose(event.who, event.check)}{against}"


def _whose(who: Mention, check: Check) -> str:
    return f"{escape(who.name)}'s {phrases.check(check)}"
