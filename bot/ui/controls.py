"""What comes next in a fight: the closing lines of a message, and its buttons."""

from msgspec.structs import replace

from bot.ui import offers
from bot.ui.custom_ids import Claim, JoinParty, OpenLog
from bot.ui.escape import bold, escape
from bot.ui.forms import handle
from bot.ui.offers import using, waiting
from bot.ui.posts import ROW_WIDTH, ROWS, Button, Menu, Style
from rules import authority
from rules.authority import Actor
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Phase, Prompt, TurnStep
from rules.text import counted, listed

SHOWN_PROMPTS = 6
NAMED_AT_ONCE = 25  # people, past those prompts
SHOWN_REQUESTS = 3
SHOWN_CLAIMS = 15

_ASKS = {
    Awaited.DEATH_ROLL: "{name} owes a death roll{occasion}",
    Awaited.THRESHOLD: "set the DT for {name} to shake off {status}",
    Awaited.RESISTANCE: "{name} can roll to shake off {status}, or decline",
    Awaited.FINAL_TERMS: "agree the limits of {name}'s Final Stand, then set its terms",
    Awaited.FINAL_ROLL: "{name} has one final roll",
    Awaited.FINAL_ACTION: "{name} has one last action",
    Awaited.REACTION: "{name} can react, or take the hit",
}


def buttons(fight: Fight, *extra: Button, on_tracker: bool = False, rows: int = ROWS) -> tuple[Button, ...]:
    """Latecomers find Join on the tracker, which keeps it off every turn's message."""
    left_out = ("more", "sitout") if on_tracker else ("join",) if fight.begun else ()
    later = [request.token for request in fight.requests[SHOWN_REQUESTS:]]
    shown = [
        offer for offer in offers.shown(fight) if offer.action not in left_out and offer.token not in later
    ]
    extra = tuple(dict.fromkeys(extra))
    return (*(offer.button for offer in shown[: rows * ROW_WIDTH - len(extra)]), *extra)


def menus(fight: Fight) -> tuple[Menu, ...]:
    turn, current = fight.turn, fight.current
    menu = turn and current and not fight.waiting and using.picks(fight, current, turn.token)
    return (menu,) if menu else ()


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
    """Whoever is waited for is named, since Discord pings nobody else."""
    groups = waiting.grouped(fight)
    lines = [_ask(fight, prompts) for prompts in groups[:SHOWN_PROMPTS]]
    if rest := groups[SHOWN_PROMPTS:]:
        users = list(dict.fromkeys(fight.answerer(prompts[0]) for prompts in rest))[:NAMED_AT_ONCE]
        lines.append(f"⏳ {len(rest)} more: {' '.join(f'<@{user}>' for user in users)}")
    if fight.requests:
        lines.append(f"<@{fight.overseer}> {counted(len(fight.requests), 'request')} to allow or deny.")
    return lines


def _ask(fight: Fight, prompts: list[Prompt]) -> str:
    prompt, creature = prompts[0], fight.creature(prompts[0].creature)
    last_step = fight.turn and fight.turn.steps == [TurnStep(Phase.NEXT_TURN)] and creature is fight.current
    occasion = "as the turn ends" if last_step and prompt is fight.waiting[0] else "for the hit"
    occasion = "" if fight.ended else f" {occasion}"
    names = listed((bold(bearer.name) for bearer in waiting.bearers(fight, prompt)), "and", 4)
    ask = _ASKS[prompt.kind].format(name=names, status=escape(prompt.status), occasion=occasion)
    count = sum(other.creature == prompt.creature for other in prompts)
    return f"⏳ <@{fight.answerer(prompt)}> {ask}{f' ({count} in all)' if count > 1 else ''}."


def left_of_the_turn(fight: Fight, creature: Creature) -> str:
    """A Horror's Speed, and what its abilities cost, are secret."""
    turn = fight.turn_of(creature)
    if not turn or creature.has_secret_numbers or not creature.can_act or not fight.rules.count_actions:
        return ""
    left = ["an action"] * (not turn.action_spent) + ["a bonus action"] * (not turn.bonus_spent)
    return f"Left: {', '.join([*left, f'{creature.movement_left} ft'])}"


def newly_awaited(before: Fight | None, fight: Fight, actor: Actor) -> tuple[int, ...]:
    """Whom to ping. Nobody needs telling of what they have just done themselves."""
    was, now = _awaited(before) if before else set(), _awaited(fight)
    present = (actor.id, fight.overseer if authority.oversees(fight, actor) else None)
    return tuple(sorted({user for _, user in now - was if user not in present}))[:100]


def _awaited(fight: Fight) -> set[tuple[str, int]]:
    rulings = [request.token for request in fight.requests]
    rulings += ["the end"] if not fight.ended and (fight.won or fight.lost) else []
    return {*fight.awaited_users().items(), *((token, fight.overseer) for token in rulings)}
