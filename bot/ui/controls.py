"""What comes next in a fight: the closing lines of a message, and its buttons."""

from collections import Counter

from bot.ui.escape import bold, escape
from bot.ui.narration import holding_on
from bot.ui.posts import ROW_WIDTH, ROWS, Button, Style
from rules import offers
from rules.offers import Offer
from rules.state import Ask, Fight, Phase, Prompt, Step
from rules.text import counted

SHOWN_PROMPTS = 6
SHOWN_REQUESTS = 3

# The offers that get a button on every result; {} is the offer's subject.
LABELS = {
    "death": ("Death roll: {}", Style.GRAVE),
    "last": ("Death roll and end turn", Style.GRAVE),
    "dt": ("Set DT: {}", Style.MAIN),
    "resist": ("Resist {}", Style.MAIN),
    "decline": ("Decline", Style.PLAIN),
    "terms": ("Set terms: {}", Style.MAIN),
    "final": ("Final roll: {}", Style.GRAVE),
    "act": ("Final action: {}", Style.MAIN),
    "skip": ("Skip", Style.PLAIN),
    "allow": ("Allow {}", Style.GOOD),
    "deny": ("Deny {}", Style.PLAIN),
    "join": ("Join", Style.GOOD),
    "begin": ("Begin", Style.MAIN),
    "end": ("End fight", Style.GOOD),
    "next": ("End turn", Style.MAIN),
    "stabilize": ("Stabilize {}", Style.GOOD),
    "escape": ("Escape", Style.GOOD),
    "stand": ("Stand", Style.GOOD),
    "attack": ("{}", Style.GRAVE),
    "attacks": ("Attack", Style.GRAVE),
    "more": ("More…", Style.PLAIN),
}
# Those that wait behind More.
MORE = {
    "strike": "New attack",
    "damage": "Damage",
    "heal": "Heal",
    "aid": "Stabilize another way",
    "treat": "Treat a status",
    "move": "Move",
    "check": "Check",
}
_ASKS = {
    Ask.DEATH_ROLL: "make {name}'s death roll {occasion}",
    Ask.THRESHOLD: "set the DT for {name} to get rid of {status}",
    Ask.RESISTANCE: "roll for {name} to shake off {status}, or decline",
    Ask.FINAL_TERMS: "agree the limits of {name}'s Final Stand, then set its terms",
    Ask.FINAL_ROLL: "make {name}'s final roll",
    Ask.FINAL_ACTION: "take {name}'s last action: describe it, or use `/attack`, `/damage` or `/heal`",
}


def buttons(fight: Fight, *extra: Button, on_tracker: bool = False) -> tuple[Button, ...]:
    """Latecomers find Join on the tracker, which keeps it off every turn's message."""
    left_out = "more" if on_tracker else "join" if fight.begun else None
    later = [request.token for request in fight.requests[SHOWN_REQUESTS:]]
    shown = [
        offer
        for offer in offers.foremost(fight)
        if offer.action in LABELS and offer.action != left_out and offer.token not in later
    ]
    shown.sort(key=lambda offer: offer.action == "begin")
    return (*map(button, shown[: ROWS * ROW_WIDTH - len(extra)]), *extra)


def button(offer: Offer) -> Button:
    label, style = LABELS[offer.action]
    return Button(label.format(offer.subject), offer.key, style)


def waiting_lines(fight: Fight) -> list[str]:
    counts = Counter((prompt.creature, prompt.kind) for prompt in fight.waiting)
    firsts = {(prompt.creature, prompt.kind): prompt for prompt in reversed(fight.waiting)}
    lines = [_ask(fight, firsts[key], count) for key, count in list(counts.items())[:SHOWN_PROMPTS]]
    if len(counts) > SHOWN_PROMPTS:
        lines.append(f"⏳ and {len(counts) - SHOWN_PROMPTS} more after those.")
    if fight.requests:
        lines.append(f"<@{fight.overseer}> {counted(len(fight.requests), 'request')} to allow or deny.")
    return lines


def _ask(fight: Fight, prompt: Prompt, count: int) -> str:
    creature = fight.creature(prompt.creature)
    last_step = fight.turn and fight.turn.steps == [Step(Phase.NEXT_TURN)] and creature is fight.current
    occasion = "as the turn ends" if last_step and prompt is fight.waiting[0] else "for the hit"
    ask = _ASKS[prompt.kind].format(name=bold(creature.name), status=escape(prompt.status), occasion=occasion)
    return f"⏳ <@{offers.answerer(fight, prompt)}> {ask}{f' ({count} in all)' if count > 1 else ''}."


def closing(before: Fight | None, fight: Fight) -> tuple[list[str], tuple[int, ...]]:
    """The lines that say what is next, and who is newly waited for."""
    if fight.ended:
        return [], ()
    was, now = _awaited(before) if before else {}, _awaited(fight)
    lines, current = waiting_lines(fight), fight.current
    if any(prompt.kind is Ask.DEATH_ROLL and prompt.token not in was for prompt in fight.waiting):
        lines.append(f"-# {holding_on()}")
    if offers.won(fight) and not (before and offers.won(before)):
        lines.append("No Horror in view is left standing.")
    same_turn = before and before.turn and fight.turn and before.turn.token == fight.turn.token
    if current and fight.turn and not fight.waiting:
        if same_turn:
            del now[fight.turn.token]
            lines.append(f"-# Still {escape(current.name)}'s turn.")
        else:
            lines.append(f"<@{now[fight.turn.token]}> you're up.")
    pinged = dict.fromkeys(user for token, user in now.items() if token not in was)
    return lines, tuple(pinged)[:100]


def _awaited(fight: Fight) -> dict[str, int]:
    return offers.awaited(fight) | {request.token: fight.overseer for request in fight.requests}
