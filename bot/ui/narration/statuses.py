"""Words for statuses and checks."""

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.lines import Line, Weight
from bot.ui.narration.story import WORDS, Story, Words, name, words_for
from rules import events as e
from rules.model.creature import State
from rules.statuses.table import PRONE
from rules.text import listed


@words_for(e.StatusApplied)
def _status_applied(event: e.StatusApplied, story: Story) -> Words:
    if event.changed and story.has(e.Resisted, event.who):
        return ""
    line = f"{name(event)} is {'now ' if event.changed else ''}{phrases.status_name(event.applied)}."
    return (
        f"{line}\n-# {phrases.workings(event.applied.status)}" if story.first(event.applied.status) else line
    )


@words_for(e.StatusIgnored)
def _status_ignored(event: e.StatusIgnored, story: Story) -> Words:
    return f"{escape(event.status)} does nothing: {name(event)} is {escape(event.because)}."


@words_for(e.StatusEnded)
def _status_ended(event: e.StatusEnded, story: Story) -> Words:
    return f"{name(event)} is no longer {bold(event.status)} ({escape(event.reason)})."


@words_for(e.StatusRecalled)
def _status_recalled(event: e.StatusRecalled, story: Story) -> Words:
    downed = any(turn.who == event.who and turn.view.state is State.DOWNED for turn in story.all(e.TurnBegan))
    if downed and event.applied.status == PRONE:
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
        f"-# {phrases.check(own)} against {phrases.check(other)}{tie}"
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
    result = "shakes off" if event.check.success else "is still"
    return f"🎲 {name(event)} {result} {bold(event.status)}.\n-# {phrases.outcome(event.check)}"


@words_for(e.EscapeAwaited)
def _escape_awaited(event: e.EscapeAwaited, story: Story) -> Words:
    return f"{name(event)} tries to break free."


@words_for(e.EscapeRolled)
def _escape_rolled(event: e.EscapeRolled, story: Story) -> Words:
    result = "breaks free" if event.check.success else "is still held"
    grappler = f" against {escape(event.grappler.name)}" if event.grappler else ""
    hold = f" {phrases.check_roll(event.hold)}" if event.hold else ""
    return f"🎲 {name(event)} {result}.\n-# {phrases.check(event.check)}{grappler}{hold}"
