"""Words for the fight as a whole, and for who is in it."""

from itertools import groupby

from bot.ui import phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.lines import Line, Weight
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e
from rules.model.sheet import Kind
from rules.text import listed
from rules.visibility.views import CreatureView


@words_for(e.Started)
def _started(event: e.Started, story: Story) -> Words:
    opening = f"## {escape(event.name)}\n<@{event.overseer}> is the Overseer."
    return f"{opening} The fight goes on from its export." if event.imported else opening


@words_for(e.HandedOver)
def _handed_over(event: e.HandedOver, story: Story) -> Words:
    return f"<@{event.user}> is now the Overseer."


@words_for(e.CoOverseerSet)
def _co_overseer_set(event: e.CoOverseerSet, story: Story) -> Words:
    return f"<@{event.user}> is {'no longer' if event.removed else 'now'} a co-Overseer."


@words_for(e.RulesSet)
def _rules_set(event: e.RulesSet, story: Story) -> Words:
    now = phrases.rules_of_a_fight(event.rules, event.reminder_hours)
    before = phrases.rules_of_a_fight(*event.before)
    changed = [rule for rule in now if rule not in before]
    return [Line("**This fight's rules**"), *(Line(rule, Weight.DETAIL) for rule in changed or now)]


@words_for(e.Joined)
def _joined(event: e.Joined, story: Story) -> Words:
    """Those who arrive together with the same numbers share a line."""
    if not story.first(e.Joined):
        return ""
    lines = []
    for (numbers, _), alike in groupby(story.all(e.Joined), lambda one: (stats_of(one.view), one.who.hidden)):
        first, *others = (arrival.who for arrival in alike)
        verb = "lie{} hidden" if first.hidden else "appear{}" if first.kind is Kind.HORROR else "join{}"
        names = listed((bold(who.name) for who in (first, *others)), "and")
        lines.append(f"{names} {verb.format('' if others else 's')}{numbers}")
    return "\n".join(lines)


def stats_of(view: CreatureView) -> str:
    if not view.numbers:
        return "."
    return f": {phrases.health(view.health)}\n-# {sheets.numbers(view.numbers.creature, brief=True)}"


@words_for(e.Corrected)
def _corrected(event: e.Corrected, story: Story) -> Words:
    return f"{name(event)} is corrected{stats_of(event.view)}"


@words_for(e.Renamed)
def _renamed(event: e.Renamed, story: Story) -> Words:
    return f"{bold(event.old_name)} is now called {name(event)}."


@words_for(e.Reassigned)
def _reassigned(event: e.Reassigned, story: Story) -> Words:
    return f"<@{event.player}> plays {name(event)}."


@words_for(e.Removed)
def _removed(event: e.Removed, story: Story) -> Words:
    names = [bold(other.who.name) for other in story.all(e.Removed)]
    return (
        f"{listed(names, 'and')} leave{'' if names[1:] else 's'} the fight." if story.first(e.Removed) else ""
    )


@words_for(e.Rested)
def _rested(event: e.Rested, story: Story) -> Words:
    fatigue = f", Fatigue {event.fatigue}" if event.fatigue else ""
    return f"{name(event)} rests → {phrases.health(event.health)}{fatigue}"
