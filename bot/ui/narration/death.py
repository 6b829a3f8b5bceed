"""Words for falling, death rolls, stabilizing and the Final Stand."""

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.lines import Opens
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e
from rules.death import dying, odds


@words_for(e.Downed, Opens.STAGE)
def _downed(event: e.Downed, story: Story) -> Words:
    return f"🩸 {name(event)} is **Downed**: unconscious and Prone. Healing or stabilizing wakes them."


@words_for(e.Woke)
def _woke(event: e.Woke, story: Story) -> Words:
    return f"{name(event)} wakes, with no death marks."


@words_for(e.DeathRolled, Opens.STAGE)
def _death_rolled(event: e.DeathRolled, story: Story) -> Words:
    plain, roll = escape(event.who.name), event.roll
    headline = f"🕯️ {plain} holds on" if event.held else f"🩸 {plain} takes a death mark"
    rolled = f"Death roll {phrases.faces(roll.parts[0])} = **{roll.total}**{', a critical' * roll.critical}"
    needed = f"Needed {dying.HOLDS_ON}: a {phrases.percent(odds.HOLDING_ON)} chance"
    return f"### {headline}\n{rolled}\n-# {needed}\n{phrases.marks(event.marks)}"


@words_for(e.Died, Opens.STAGE)
def _died(event: e.Died, story: Story) -> Words:
    cause = "One blow dealt their maximum HP or more." if event.at_once else "That was the third mark."
    return f"## 💀 {escape(event.who.name)} is dead\n{cause} All that is left is a **Final Stand**."


@words_for(e.Defeated)
def _defeated(event: e.Defeated, story: Story) -> Words:
    return f"☠️ {name(event)} is **defeated**."


@words_for(e.Revived)
def _revived(event: e.Revived, story: Story) -> Words:
    return f"### {escape(event.who.name)} lives again\n{phrases.health(event.health)}".rstrip()


@words_for(e.StabilizeTried)
def _stabilize_tried(event: e.StabilizeTried, story: Story) -> Words:
    helper = bold(event.helper.name) if event.helper else "Someone"
    rolled = f"\n-# {phrases.outcome(event.check)}" if event.check else ""
    if event.check and not event.check.success:
        return f"{helper} fails to stabilize {name(event)}. No mark is added.{rolled}"
    means = phrases.MEANS[event.means]
    return f"🩹 {helper} stabilizes {name(event)} with {means}: awake at 1 HP, no marks.{rolled}"


@words_for(e.TermsSet, Opens.STAGE)
def _terms_set(event: e.TermsSet, story: Story) -> Words:
    one_roll = f"One {event.terms.attribute} roll against DT {event.terms.dt}."
    return f"### {escape(event.who.name)}'s Final Stand\n“{escape(event.terms.limits)}”\n{one_roll}"


@words_for(e.FinalRolled, Opens.STAGE)
def _final_rolled(event: e.FinalRolled, story: Story) -> Words:
    plain = escape(event.who.name)
    headline = f"🔥 {plain} rises one last time" if event.check.success else f"🕯️ {plain} lies still"
    return f"### {headline}\n{phrases.outcome(event.check)}"


@words_for(e.FinalActed, Opens.STAGE)
def _final_acted(event: e.FinalActed, story: Story) -> Words:
    return f"### {escape(event.who.name)}'s last action\n“{escape(event.action)}”"
