"""Words for rounds, turns and movement."""

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.lines import Line, Opens, Weight
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e
from rules.combat.turns import AWAITED
from rules.model.creature import State
from rules.model.fight import Awaited
from rules.text import listed
from rules.visibility.views import Numbers


@words_for(e.PaceRolled)
def _pace_rolled(event: e.PaceRolled, story: Story) -> Words:
    return f"🎲 {name(event)} rolls Pace {phrases.check_roll(event.rolled)}." if event.rolled else ""


@words_for(e.HeldBack)
def _held_back(event: e.HeldBack, story: Story) -> Words:
    if not story.first(e.HeldBack):
        return ""
    names = listed((escape(other.who.name) for other in story.all(e.HeldBack)), "and")
    return f"-# First turn in round {event.round}: {names}."


@words_for(e.RoundBegan, Opens.TURN)
def _round_began(event: e.RoundBegan, story: Story) -> Words:
    order = listed((escape(who.name) for who in event.order), "and then", 12)
    return f"**Round {event.round}** begins{f': {order}' if order else ''}."


@words_for(e.TurnBegan, Opens.TURN)
def _turn_began(event: e.TurnBegan, story: Story) -> Words:
    lines = [Line(f"### {escape(event.who.name)}'s turn", Weight.DETAIL)]
    if event.view.state is State.DOWNED:
        lines.append(Line("Unconscious: can't move or act.", Weight.REMINDER))
    return lines


@words_for(e.TurnEnding)
def _turn_ending(event: e.TurnEnding, story: Story) -> Words:
    return "" if story.all(e.TurnBegan) else f"{name(event)} is done for this turn."


@words_for(e.WentAway)
def _went_away(event: e.WentAway, story: Story) -> Words:
    if event.friend:
        return f"{name(event)}'s player is away, and <@{event.friend}> plays for them until they are back."
    return f"{name(event)}'s player is away. I make their rolls and pass their turns until they are back."


@words_for(e.CameBack)
def _came_back(event: e.CameBack, story: Story) -> Words:
    return f"{name(event)}'s player is back."


@words_for(e.TurnPassed)
def _turn_passed(event: e.TurnPassed, story: Story) -> Words:
    return (
        f"{name(event)} is away, and passes."
        if event.is_away
        else f"The Overseer passes {name(event)}'s turn."
    )


@words_for(e.NobodyLeft)
def _nobody_left(event: e.NobodyLeft, story: Story) -> Words:
    return "Nobody is left to take a turn."


@words_for(e.Skipped)
def _skipped(event: e.Skipped, story: Story) -> Words:
    if event.declined:
        return f"{name(event)} declines the {AWAITED[event.kind]}."
    return f"The Overseer skips {name(event)}'s {AWAITED[event.kind]}."


@words_for(e.Dropped)
def _dropped(event: e.Dropped, story: Story) -> Words:
    what = {Awaited.REACTION: "hit", Awaited.FINAL_TERMS: "Final Stand"}.get(event.kind, AWAITED[event.kind])
    return f"⚠️ The {what} that was waiting for {name(event)} is dropped."


@words_for(e.Stood)
def _stood(event: e.Stood, story: Story) -> Words:
    return f"{name(event)} stands up{_feet_left(event.numbers)}."


@words_for(e.Moved)
def _moved(event: e.Moved, story: Story) -> Words:
    line = f"{name(event)} moves {event.feet} ft{_feet_left(event.numbers)}."
    line += f"\nConfused: the way is {event.direction}." if event.direction else ""
    if not event.fear:
        return line
    feared = bold(event.fear.source.name) if event.fear.source else "what they fear"
    return f"{line}\n{escape(event.fear.status.name)}: not toward {feared}."


@words_for(e.ActionTraded)
def _action_traded(event: e.ActionTraded, story: Story) -> Words:
    return "-# A second bonus action takes the action."


@words_for(e.Sprinted)
def _sprinted(event: e.Sprinted, story: Story) -> Words:
    return f"{name(event)} sprints{_feet_left(event.numbers)}."


@words_for(e.PickedUp)
def _picked_up(event: e.PickedUp, story: Story) -> Words:
    return f"{name(event)} picks up their weapon.{'' if event.is_ready else ' It is ready next turn.'}"


def _feet_left(numbers: Numbers | None) -> str:
    return f": {numbers.creature.movement_left} ft left" if numbers else ""
