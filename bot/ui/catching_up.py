"""Catch up: one phone screen on what happened to the reader, what changed, and what they can do."""

import re
from collections.abc import Iterator

from bot.storage.log import LogEntry
from bot.ui import controls, phrases
from bot.ui.escape import bold, escape, flatten
from bot.ui.lines import REMINDER_MARK
from bot.ui.offers import on_a_turn
from bot.ui.posts import clip
from rules.model.creature import Creature, State
from rules.model.fight import Fight
from rules.text import listed
from rules.visibility import views
from rules.visibility.views import CreatureView

OWN_LINES = 4
OTHER_LINES = 4
LINE_LENGTH = 130
_IS_ROUTINE = re.compile(
    r"'s turn$|'s player is |is away, and passes|is done for this turn|\*\* first moves "
)


def post(then: Fight | None, now: Fight, own: list[Creature], steps: list[LogEntry], user: int) -> str:
    """`steps` are those about the reader's creatures, oldest first. All of it is what the table may see."""
    names = [bold(creature.name) for creature in own]
    befell = [line for step in steps if not step.undone and (line := _what_befell(step.text, names))]
    earlier = [f"-# … after {len(befell) - OWN_LINES} more"] if befell[OWN_LINES:] else []
    yours = [
        f"{bold(view.who.name)}: {_state(view)}" for view in views.creature_views(now, own[:2], full=False)
    ]
    changes = list(_changes(then, now, own)) if then else []
    more = [f"-# … and {len(changes) - OTHER_LINES} more"] if changes[OTHER_LINES:] else []
    lines = [
        "### Since your last turn",
        *earlier,
        *(befell[-OWN_LINES:] or ["Nothing has happened to you."]),
        " · ".join(yours),
    ]
    lines += ["**What changed**", *changes[:OTHER_LINES], *more] if changes else []
    lines += ["**Now**", *_what_you_can_do(now, own, user)]
    return "\n".join(clip(line, LINE_LENGTH + line.count("*")) for line in lines if line)


def _what_befell(text: str, names: list[str]) -> str:
    """A step's headlines about those creatures, after the attack that they came from. Their own, whole."""
    skipped = ("-# ", REMINDER_MARK, "**Round ")
    lines = [
        line for line in text.split("\n") if not line.startswith(skipped) and not _IS_ROUTINE.search(line)
    ]
    deed = next((line for line in lines if line.startswith(("⚔️", "✨"))), None)
    is_their_own = deed is not None and any(name in deed.partition(" with ")[0] for name in names)
    about = [
        line
        for line in lines
        if (is_their_own and not line.startswith("#"))
        or any(name in line or (line.startswith("#") and name.strip("*") in line) for name in names)
    ]
    if about and deed and deed not in about:
        about.insert(0, deed)
    about = [line for line in about if not line.startswith("It **hits**") or not about[2:]]
    sentences = (re.sub(r"(?<=Downed\*\*):.*", "", line).rstrip(".") for line in flatten("\n".join(about)))
    return " ".join(f"{sentence}." for sentence in sentences).replace("**", "")


def _state(view: CreatureView) -> str:
    statuses = (escape(applied.status.name) for applied in view.statuses if not applied.is_moot)
    return ", ".join(filter(None, (phrases.condition(view), *statuses)))


def _changes(then: Fight, now: Fight, own: list[Creature]) -> Iterator[str]:
    """The gravest first."""
    old = {view.who.id: view for view in views.creature_views(then, then.visible, full=False)}
    others = [creature for creature in now.order() if creature not in own]
    for view in sorted(
        views.creature_views(now, others, full=False), key=lambda view: view.state is State.UP
    ):
        was, state = old.pop(view.who.id, None), _state(view)
        if not was:
            yield f"{escape(view.who.name)} is new{f': {state}' if state else ''}"
        elif _state(was) != state:
            yield f"{escape(view.who.name)}: {_state(was) or 'no status'} → {state or 'no status'}"
    yield from (f"{escape(view.who.name)} has left" for key, view in old.items() if not now.find(key))


def _what_you_can_do(fight: Fight, own: list[Creature], user: int) -> list[str]:
    current = fight.current
    if owed := [line for line in controls.waiting_lines(fight) if f"<@{user}>" in line]:
        return owed[:2]
    if any(creature.away == user for creature in own):
        return ["You are away. Press **I'm back** to take your turns again."]
    if not current or fight.waiting:
        return controls.waiting_lines(fight)[:1] or ["Nobody has the turn."]
    if current not in own:
        return [f"It is {escape(current.name)}'s turn. You will be pinged for yours."]
    mine = (offer.label for offer in on_a_turn.offers(fight) if offer.action not in ("more", "next"))
    choices = listed(map(escape, mine), most=5) or "End turn"
    return [f"It is your turn: {choices}.", *filter(None, [controls.left_of_the_turn(fight, current)])]
