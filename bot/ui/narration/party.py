"""Words for the party: who is in it, whose records those are, and what befalls it between fights."""

from bot.ui import phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.narration.roster import stats_of
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e
from rules.text import counted
from rules.visibility.views import CreatureView


def _state(view: CreatureView) -> str:
    return ", ".join(
        [
            phrases.condition(view),
            *(escape(applied.status.name) for applied in view.statuses if not applied.is_moot),
        ]
    )


def _roll_call(hunters: tuple[CreatureView, ...]) -> list[str]:
    return [f"{bold(view.who.name)}: {_state(view)}" for view in hunters]


@words_for(e.PartyStarted)
def _party_started(event: e.PartyStarted, story: Story) -> Words:
    return f"## A party gathers\n<@{event.overseer}> is the Overseer."


@words_for(e.Seated)
def _seated(event: e.Seated, story: Story) -> Words:
    return "\n".join(_roll_call(event.hunters))


@words_for(e.Ailing)
def _ailing(event: e.Ailing, story: Story) -> Words:
    return "\n".join(["-# Still dying or afflicted:", *_roll_call(event.hunters)])


@words_for(e.SatOut)
def _sat_out(event: e.SatOut, story: Story) -> Words:
    return f"{name(event)} sits this fight out. **Join** brings them back."


@words_for(e.LeftParty)
def _left_party(event: e.LeftParty, story: Story) -> Words:
    if event.as_copy:
        return f"{name(event)} is no longer saved, and fights on as a copy."
    return f"{name(event)} leaves the party{' for another table' if event.for_another_table else ''}."


@words_for(e.Disbanded)
def _disbanded(event: e.Disbanded, story: Story) -> Words:
    return "The party is disbanded. Each player keeps their saved Hunter."


@words_for(e.RoundPassed)
def _round_passed(event: e.RoundPassed, story: Story) -> Words:
    return "**A round passes.**"


@words_for(e.StandsIn)
def _stands_in(event: e.StandsIn, story: Story) -> Words:
    return f"<@{event.player}> plays {name(event)}, a stand-in who is saved only if they press **Accept**."


@words_for(e.Copied)
def _copied(event: e.Copied, story: Story) -> Words:
    return f"-# This {escape(event.who.name)} is a copy. Nothing that happens to them is saved."


@words_for(e.Accepted)
def _accepted(event: e.Accepted, story: Story) -> Words:
    return f"{name(event)} is now a saved Hunter{stats_of(event.view)}"


@words_for(e.RecordStands)
def _record_stands(event: e.RecordStands, story: Story) -> Words:
    return (
        f"⚠️ The file's {name(event)} differs. The saved one stands. <@{event.owner}> may change that.\n"
        f"-# Saved: {sheets.what_differs(event.saved, event.in_file)}. "
        f"In the file: {sheets.what_differs(event.in_file, event.saved)}."
    )


@words_for(e.XpEarned)
def _xp_earned(event: e.XpEarned, story: Story) -> Words:
    unknown = counted(event.without_level, "defeated Horror")
    note = (
        f"\n-# {unknown} had no level, and so no XP. `/party xp` gives any amount."
        if event.without_level
        else ""
    )
    return f"The defeated are worth **{event.xp:,} XP** to each Hunter.{note}"


@words_for(e.XpGiven)
def _xp_given(event: e.XpGiven, story: Story) -> Words:
    verb = "gains" if event.amount >= 0 else "loses"
    return f"{name(event)} {verb} {abs(event.amount):,} XP → {event.total:,} XP"


@words_for(e.FatigueGiven)
def _fatigue_given(event: e.FatigueGiven, story: Story) -> Words:
    return f"{name(event)} now has Fatigue {event.total}."
