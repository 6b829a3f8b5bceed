"""What comes next in a fight: the closing lines of a message, and its buttons."""

from collections import Counter

from msgspec.structs import replace

from bot.ui import offers, phrases
from bot.ui.custom_ids import Claim, JoinParty, OpenLog
from bot.ui.escape import bold, escape
from bot.ui.forms import handle
from bot.ui.posts import ROW_WIDTH, ROWS, Button, Style
from rules import authority
from rules.authority import Actor
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Phase, Prompt, TurnStep
from rules.text import counted

SHOWN_PROMPTS = 6
SHOWN_REQUESTS = 3
SHOWN_CLAIMS = 15

_ASKS = {
    Awaited.DEATH_ROLL: "make {name}'s death roll{occasion}",
    Awaited.THRESHOLD: "set the DT for {name} to get rid of {status}",
    Awaited.RESISTANCE: "roll for {name} to shake off {status}, or decline",
    Awaited.FINAL_TERMS: "agree the limits of {name}'s Final Stand, then set its terms",
    Awaited.FINAL_ROLL: "make {name}'s final roll",
    Awaited.FINAL_ACTION: "take {name}'s last action",
    Awaited.REACTION: "react for {name}, or take the hit",
}


def buttons(fight: Fight, *extra: Button, on_tracker: bool = False) -> tuple[Button, ...]:
    """Latecomers find Join on the tracker, which keeps it off every turn's message."""
    left_out = "more" if on_tracker else "join" if fight.begun else None
    later = [request.token for request in fight.requests[SHOWN_REQUESTS:]]
    shown = [offer for offer in offers.shown(fight) if offer.action != left_out and offer.token not in later]
    return (*(offer.button for offer in shown[: ROWS * ROW_WIDTH - len(extra)]), *extra)


def claims(before: Fight | None, fight: Fight) -> list[Button]:
    """For the players of each new stand-in, and of each Hunter of whom a file has another version."""
    known = {hunter.id for hunter in before.hunters} if before else ()
    open_ = [c for c in fight.creatures if c.id not in known and c.player and (c.stands_in or c.offered)]
    return [
        Button(
            f"Take the file's version of {c.name}" if c.offered else f"Accept {c.name}",
            Claim(fight.overseer, handle(c), from_file=c.offered is not None),
        )
        for c in open_[:SHOWN_CLAIMS]
    ]


def join_party(party: Fight) -> Button:
    return Button("Join", JoinParty(party.overseer), Style.GOOD)


def between_fights(party: Fight, reader: Actor, *paging: Button) -> tuple[Button, ...]:
    """The buttons under `/party show`."""
    own = replace(party, creatures=authority.hunters_of(party, reader.id))
    awards = (offer.button for offer in offers.awards(party) if authority.oversees(party, reader))
    join = [] if authority.takes_part(party, reader) else [join_party(party)]
    return buttons(party, *awards, *claims(None, own)[:5], *join, Button("Log", OpenLog()), *paging)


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
    last_step = fight.turn and fight.turn.steps == [TurnStep(Phase.NEXT_TURN)] and creature is fight.current
    occasion = "as the turn ends" if last_step and prompt is fight.waiting[0] else "for the hit"
    occasion = "" if fight.ended else f" {occasion}"
    ask = _ASKS[prompt.kind].format(name=bold(creature.name), status=escape(prompt.status), occasion=occasion)
    return f"⏳ <@{fight.answerer(prompt)}> {ask}{f' ({count} in all)' if count > 1 else ''}."


def closing(before: Fight | None, fight: Fight) -> tuple[list[str], tuple[int, ...]]:
    """The lines that say what is next, and who is newly waited for."""
    was, now = _awaited(before) if before else {}, _awaited(fight)
    lines, current = waiting_lines(fight), fight.current
    if any(prompt.kind is Awaited.DEATH_ROLL and prompt.token not in was for prompt in fight.waiting):
        lines.append(f"-# {phrases.holding_on()}")
    if fight.won and not (before and before.won):
        lines.append("No Horror in view is left standing.")
    same_turn = before and before.turn and fight.turn and before.turn.token == fight.turn.token
    if current and fight.turn and not fight.waiting:
        if same_turn:
            del now[fight.turn.token]
            lines.append(f"-# Still {escape(current.name)}'s turn.{_left(fight, current)}")
        else:
            lines.append(f"<@{now[fight.turn.token]}> you're up.{_left(fight, current)}")
    pinged = dict.fromkeys(user for token, user in now.items() if token not in was)
    return lines, tuple(pinged)[:100]


def _left(fight: Fight, creature: Creature) -> str:
    """A Horror's Speed, and what its abilities cost, are secret."""
    turn = fight.turn_of(creature)
    if not turn or creature.has_secret_numbers or not creature.can_act or not fight.rules.count_actions:
        return ""
    left = ["action"] * (not turn.action_spent) + ["bonus action"] * (not turn.bonus_spent)
    return f" Left: {', '.join([*left, f'{creature.movement_left} ft'])}."


def _awaited(fight: Fight) -> dict[str, int]:
    return fight.awaited_users() | {request.token: fight.overseer for request in fight.requests}
