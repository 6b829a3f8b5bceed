"""Events in words. It says whatever an event holds, so give it only what its readers may see."""

from collections.abc import Iterator
from itertools import groupby

from bot.ui import phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.recap import recap
from rules import death, limits, odds
from rules import events as e
from rules.homebrew import HouseRules
from rules.sheet import Kind
from rules.state import State
from rules.statuses import PRONE
from rules.text import listed
from rules.turns import AWAITED
from rules.views import Card, Check, Throw

MEANS = {"check": "bare hands", "tools": "medical tools", "ability": "an ability", "item": "a healing item"}
UNSAVED = {
    e.Why.NO_ROOM: f"their player has {limits.SAVED_HUNTERS} saved Hunters. `/hunter delete` makes room.",
    e.Why.GONE: "no saved Hunter has that name now. `/hunter edit` corrects a renamed one.",
    e.Why.UNCLAIMED: "their player took no part in this fight. They can use `/hunter edit`.",
}
WELCOME = (
    "**Players:** press **Join**. On your turn, use the buttons on the newest message.\n"
    "**Overseer:** add Horrors with `/horror add`, then press **Begin**."
)


def narrate(events: list[e.Event]) -> str:
    lines: list[str] = []
    told: set[object] = set()  # a roll or a status that several targets share is spelled out once
    attack = any(isinstance(event, e.Attacked) for event in events)
    for event in _worth_telling(events):
        if isinstance(event, e.Damaged | e.Healed):
            lines.append(_hp_change(event, with_faces=id(event.roll) not in told, with_source=not attack))
            told.add(id(event.roll))
        elif isinstance(event, e.Afflicted):
            lines.append(_affliction(event, explained=event.effect.status not in told))
            told.add(event.effect.status)
        elif isinstance(event, e.Joined | e.HeldBack):
            if type(event) not in told:
                lines += (
                    _arrivals(events) if isinstance(event, e.Joined) else [_held_back(events, event.round)]
                )
                told.add(type(event))
        elif isinstance(event, e.About):
            name = bold(event.who.name)
            words = _turns(event, name) or _deeds(event, name) or _statuses(event, name)
            lines.append(words or _death(event, name) or _roster(event, name))
        else:
            lines.append(_fight(event))
    return "\n".join(lines)


def _worth_telling(events: list[e.Event]) -> Iterator[e.Event]:
    """Leaves out what the lines around it say already, and rolls with nothing to show."""

    happened = {(type(event), event.who) for event in events if isinstance(event, e.About)}
    turn_began = any(isinstance(event, e.TurnBegan) for event in events)
    downed = False
    for event in events:
        match event:
            case e.TurnBegan():
                downed = event.card.state is State.DOWNED
            case e.PaceRolled(throw=None):
                continue
            case e.TurnEnding() if turn_began:
                continue
            case e.Aimed(check=Check(attribute=None, against=None, decided_by="")):
                if (e.Damaged, event.who) in happened:
                    continue
            case e.Afflicted(changed=True) if (e.Resisted, event.who) in happened:
                continue
            case e.Hindered() if downed and event.effect.status == PRONE:
                continue
        yield event


def subjects(events: list[e.Event]) -> set[str]:
    return {who.key for event in events if isinstance(event, e.About) for who in event.involved}


def _fight(event: e.Event) -> str:
    match event:
        case e.RoundBegan():
            order = listed((escape(who.name) for who in event.order), "and then", 12)
            return f"**Round {event.round}** begins{f': {order}' if order else ''}."
        case e.Started():
            opening = f"## {escape(event.name)}\n<@{event.overseer}> is the Overseer."
            return f"{opening} The fight goes on from its export." if event.imported else opening
        case e.Ended():
            return recap(event)
        case e.HandedOver():
            return f"<@{event.user}> is now the Overseer."
        case e.Deputized():
            return f"<@{event.user}> is {'no longer' if event.removed else 'now'} a co-Overseer."
        case e.RulesSet():
            now, before = _rules(event.rules, event.reminder_hours), _rules(*event.before)
            return "\n".join(
                ["**This fight's rules**", *([rule for rule in now if rule not in before] or now)]
            )
        case e.NobodyLeft():
            return "Nobody is left to take a turn."
        case e.Carried():
            kept, unsaved = (f"{'dead' if s.dead else f'{s.hp} HP'}" for s in (event.kept, event.unsaved))
            hp = f" It stays {kept}, not {unsaved}." if "HP" in event.conflicts else ""
            return (
                f"⚠️ {bold(event.kept.name)}'s saved {listed(event.conflicts, 'and')} changed elsewhere "
                f"meanwhile, so this fight's was not saved.{hp} `/hunter edit` corrects it."
            )
        case e.Unsaved():
            state = "dead" if event.sheet.dead else f"{event.sheet.hp}/{event.sheet.max_hp} HP"
            return f"⚠️ {bold(event.sheet.name)} ({state}) is not saved: {UNSAVED[event.why]}"
    raise TypeError(event)


def _rules(rules: HouseRules, reminder_hours: float) -> list[str]:
    reminder = f"after {reminder_hours:g} h" if reminder_hours else "off"
    return [*phrases.house_rules(rules), f"• Reminders: {reminder}"]


def _turns(event: e.About, name: str) -> str:
    match event:
        case e.TurnBegan():
            state = " · ".join(filter(None, (f"Round {event.round}", phrases.condition(event.card))))
            downed = "\nUnconscious: can't move or act." if event.card.state is State.DOWNED else ""
            return f"### {escape(event.who.name)}'s turn\n-# {state}{downed}"
        case e.TurnEnding():
            return f"{name}'s turn is ending."
        case e.Hindered():
            return f"• {phrases.status_line(event.effect, with_tick=False)}"
        case e.Bewildered():
            target = f"targets {bold(event.target.name)} and " if event.target else ""
            return f"🎲 Confusion: {name} {target}moves {event.direction}."
        case e.PaceRolled(throw=Throw() as throw):
            return f"🎲 {name} rolls Pace {phrases.throw(throw)}."
        case e.Skipped():
            if event.declined:
                return f"{name} declines the {AWAITED[event.kind]}."
            return f"The Overseer skips {name}'s {AWAITED[event.kind]}."
    return ""


def _hp_change(event: e.Damaged | e.Healed, *, with_faces: bool, with_source: bool) -> str:
    roll, toll = event.roll, event.toll
    amounts = roll.by_type()
    rolled = sum(amounts.values())
    cause, notes = event.status, [f"{escape(event.stopped_by)} applies"] if event.stopped_by else []
    if isinstance(event, e.Damaged):
        kind = escape(next(iter(amounts))) if len(amounts) == 1 else ""
        cause = cause or (event.source.name if event.source and with_source else "")
        untouched = event.stopped_by and not event.apparent
        deed = (
            f"takes **{toll.amount if toll else 0}**"
            if toll or untouched
            else f"is hit for **{event.apparent}**"
        )
        deed += f" {kind or 'damage'}"
        notes += map(escape, toll.reasons if toll else ())
    else:
        deed = f"heals **{toll.amount}**" if toll else f"is healed for **{event.apparent}**"
        notes += ["halved"] if event.halved else []
    plain = (
        len(roll.parts) == 1
        and not roll.parts[0].faces
        and (toll.amount if toll else event.apparent) == rolled
    )
    if with_faces and not plain:
        notes.insert(0, phrases.working(roll))
    now = phrases.health(event.health)
    line = f"{bold(event.who.name)} {deed}{f' from {escape(cause)}' if cause else ''}"
    line += f" → {now}" if now else "."
    return f"{line}\n-# {' · '.join(notes)}" if notes else line


def _affliction(event: e.Afflicted, *, explained: bool) -> str:
    line = f"{bold(event.who.name)} is {'now ' if event.changed else ''}{phrases.status_name(event.effect)}."
    return f"{line}\n-# {phrases.workings(event.effect.status)}" if explained else line


def _statuses(event: e.About, name: str) -> str:
    match event:
        case e.Unaffected():
            return f"{escape(event.status)} does nothing: {name} is {escape(event.because)}."
        case e.Freed():
            return f"{name} is no longer {bold(event.status)} ({escape(event.reason)})."
        case e.Resisted():
            result = "shakes off" if event.check.success else "is still"
            return f"🎲 {name} {result} {bold(event.status)}.\n-# {phrases.outcome(event.check)}"
        case e.Straining():
            return f"{name} tries to break free."
        case e.Struggled():
            result = "breaks free" if event.check.success else "is still held"
            grappler = f" against {escape(event.grappler.name)}" if event.grappler else ""
            hold = f" {phrases.throw(event.hold)}" if event.hold else ""
            return f"🎲 {name} {result}.\n-# {phrases.check(event.check)}{grappler}{hold}"
        case e.Requested():
            if event.attack:
                return f"{name} wants to use {phrases.attack(event.attack)}."
            helper = bold(event.helper.name) if event.helper else "Someone"
            return f"{helper} tries to end {name}'s {bold(event.status)}: “{escape(event.how)}”"
        case e.Decided():
            what = f"{name}'s {escape(event.attack.name)}" if event.attack else f"treating {name} so"
            lapsed = f" It comes too late. {escape(event.lapsed)}" if event.lapsed else ""
            return f"The Overseer {'allows' if event.allowed else 'denies'} {what}.{lapsed}"
    return ""


def _death(event: e.About, name: str) -> str:
    plain = escape(event.who.name)
    match event:
        case e.Downed():
            return f"🩸 {name} is **Downed**: unconscious and Prone. Healing or stabilizing wakes them."
        case e.Woke():
            return f"{name} wakes, with no death marks."
        case e.DeathRolled():
            faces = phrases.faces(event.roll.parts[0])
            headline = f"🕯️ {plain} holds on" if event.held else f"🩸 {plain} takes a death mark"
            rolled = (
                f"Death roll {faces} = **{event.roll.total}**{', a critical' if event.roll.critical else ''}"
            )
            needed = f"Needed {death.HOLDS_ON}: a {phrases.percent(odds.HOLDING_ON)} chance"
            return f"### {headline}\n{rolled}\n-# {needed}\n{phrases.marks(event.marks)}"
        case e.Died():
            cause = "One blow, as great as their maximum HP." if event.at_once else "The third mark."
            return f"## 💀 {plain} is dead\n{cause} All that is left is a **Final Stand**."
        case e.Defeated():
            return f"☠️ {name} is **defeated**."
        case e.Revived():
            return f"### {plain} lives again\n{phrases.health(event.health)}".rstrip()
        case e.Tended():
            helper = bold(event.helper.name) if event.helper else "Someone"
            rolled = f"\n-# {phrases.outcome(event.check)}" if event.check else ""
            if event.check and not event.check.success:
                return f"{helper} can't stabilize {name}. No mark is added.{rolled}"
            return (
                f"🩹 {helper} stabilizes {name} with {MEANS[event.means]}: awake at 1 HP, no marks.{rolled}"
            )
        case e.TermsSet():
            one_roll = f"One {event.terms.attribute} roll against DT {event.terms.dt}."
            return f"### {plain}'s Final Stand\n“{escape(event.terms.limits)}”\n{one_roll}"
        case e.FinalRolled():
            headline = f"🔥 {plain} rises one last time" if event.check.success else f"🕯️ {plain} lies still"
            return f"### {headline}\n{phrases.outcome(event.check)}"
        case e.FinalActed():
            return f"### {plain}'s last act\n“{escape(event.action)}”"
    return ""


def holding_on() -> str:
    return f"{death.HOLDS_ON} or more holds on: a {phrases.percent(odds.HOLDING_ON)} chance."


def _deeds(event: e.About, name: str) -> str:
    match event:
        case e.Attacked():
            rolled = f"\n-# To hit: {phrases.throw(event.throw)}" if event.throw else ""
            means = "" if event.attack == "Attack" else f" with {bold(event.attack)}"
            deed = "reacts" if event.reaction else "attacks"
            return f"⚔️ {name} {deed}{means}{': **a critical**' if event.critical else ''}.{rolled}"
        case e.Aimed():
            if event.check.attribute:
                result = "fails to resist" if event.hit else "resists"
                return f"{name} {result}.\n-# {phrases.outcome(event.check)}"
            threshold = event.check.against
            why = escape(event.check.decided_by) or (f"HT {threshold.value}" if threshold else "")
            return f"It **{'hits' if event.hit else 'misses'}** {name}{f' ({why})' if why else ''}."
        case e.Checked():
            return f"🎲 {name}: {phrases.outcome(event.check)}"
        case e.Stood() | e.Moved():
            deed = f"moves {event.feet} ft" if isinstance(event, e.Moved) else "stands up"
            left = f": {event.numbers.creature.movement_left} ft left" if event.numbers else ""
            return f"{name} {deed}{left}."
        case e.Rested():
            fatigue = f", Fatigue {event.fatigue}" if event.fatigue else ""
            return f"{name} rests → {phrases.health(event.health)}{fatigue}"
        case e.Learned():
            return phrases.learned(event.who.name, event.attack, removed=event.removed)
    return ""


def _held_back(events: list[e.Event], round_: int) -> str:
    names = listed((escape(event.who.name) for event in events if isinstance(event, e.HeldBack)), "and")
    return f"-# First turn in round {round_}: {names}."


def _arrivals(events: list[e.Event]) -> Iterator[str]:
    """Those who arrive together with the same numbers share a line."""
    arrivals = (event for event in events if isinstance(event, e.Joined))
    for stats, alike in groupby(arrivals, lambda arrival: _stats(arrival.card)):
        first, *others = (arrival.who for arrival in alike)
        verb = "lie{} hidden" if first.hidden else "appear{}" if first.kind is Kind.HORROR else "join{}"
        names = listed((bold(who.name) for who in (first, *others)), "and")
        yield f"{names} {verb.format('' if others else 's')}{stats}"


def _roster(event: e.About, name: str) -> str:
    match event:
        case e.Corrected():
            return f"{name} is corrected{_stats(event.card)}"
        case e.Renamed():
            return f"{bold(event.old_name)} is now called {name}."
        case e.Reassigned():
            return f"<@{event.player}> plays {name}."
        case e.Removed():
            return f"{name} leaves the fight."
    raise TypeError(event)


def _stats(card: Card) -> str:
    if not card.numbers:
        return "."
    return f": {phrases.health(card.health)}\n-# {sheets.numbers(card.numbers.creature, brief=True)}"
