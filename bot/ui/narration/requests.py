"""Words for what players ask of the Overseer, and for the rules that bend."""

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e
from rules.text import listed


@words_for(e.Requested)
def _requested(event: e.Requested, story: Story) -> Words:
    if event.attack:
        return f"{name(event)} wants to use {phrases.ability(event.attack)}."
    helper = bold(event.helper.name) if event.helper else "Someone"
    return f"{helper} treats {name(event)} for {bold(event.status)}: “{escape(event.how)}”"


@words_for(e.ApprovalAsked)
def _approval_asked(event: e.ApprovalAsked, story: Story) -> Words:
    just_saved = {learned.attack for learned in story.all(e.Learned)}
    each = (
        bold(ability.name) if ability in just_saved else phrases.ability(ability)
        for ability in event.abilities
    )
    return f"{name(event)} asks the Overseer to allow {listed(each, 'and', 15)}."


@words_for(e.Pleaded)
def _pleaded(event: e.Pleaded, story: Story) -> Words:
    targets = f" → {listed((bold(who.name) for who in event.targets), 'and')}" if event.targets else ""
    return f"{name(event)} asks to {escape(event.deed)}{targets}.\n-# {escape(' '.join(event.rules))}"


@words_for(e.Bent)
def _bent(event: e.Bent, story: Story) -> Words:
    return f"-# This bends a rule: {escape(event.rule)}"


@words_for(e.Decided)
def _decided(event: e.Decided, story: Story) -> Words:
    names = (event.attack.name,) if event.attack else event.abilities
    what = (
        f"what {name(event)} asks"
        if event.is_plea
        else f"the treatment of {name(event)} for {escape(event.status)}"
    )
    what = f"{name(event)}'s {listed(map(escape, names), 'and')}" if names else what
    lapsed = f" It comes too late. {escape(event.lapsed)}" if event.lapsed else ""
    return f"The Overseer {'allows' if event.allowed else 'denies'} {what}.{lapsed}"
