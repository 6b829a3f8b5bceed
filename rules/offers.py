"""The next steps that a fight offers. A button works exactly as long as its offer stands."""

from collections.abc import Iterator

from msgspec import Struct

from rules import authority, death, movement
from rules import commands as c
from rules.authority import Actor
from rules.refusal import Refusal
from rules.state import FOR_THE_OVERSEER, Ask, Creature, Fight, Prompt
from rules.stats import Stats
from rules.statuses import Trait


class Offer(Struct, frozen=True):
    """`command` is ready to apply, or has blanks for a form to fill."""

    action: str
    token: str
    command: c.Command
    owner: Creature | None = None  # whose player may take it
    subject: str = ""

    @property
    def key(self) -> str:
        return f"{self.action}:{self.token}"


def offers(fight: Fight) -> list[Offer]:
    """Everything on offer."""
    found = foremost(fight)
    more = next((offer for offer in found if offer.action == "more"), None)
    return [*found, *_behind_more(fight, more.owner, more.token)] if more and more.owner else found


def foremost(fight: Fight) -> list[Offer]:
    """The likely next steps, what is being waited for first."""
    if fight.ended:
        return []
    found: list[Offer] = []
    asked: set[tuple[int, Ask]] = set()
    for prompt in fight.waiting:
        if (prompt.creature, prompt.kind) not in asked:
            asked.add((prompt.creature, prompt.kind))
            found += _answers(prompt, fight.creature(prompt.creature))
    if fight.waiting:
        found.append(Offer("skip", fight.waiting[0].token, c.Skip()))
    for request in fight.requests:
        what = request.volley.attack.name if request.volley else request.status
        subject = f"{fight.creature(request.creature).name}'s {what}"
        found.append(Offer("allow", request.token, c.Decide(request.token, True), subject=subject))
        found.append(Offer("deny", request.token, c.Decide(request.token, False), subject=subject))
    current = fight.current
    if not fight.begun:
        found += _before_begin(fight)
    elif current and not fight.waiting:
        found += _on_turn(fight, current)
    if fight.begun and not fight.waiting and won(fight):
        found.append(Offer("end", fight.token, c.End()))
    return [*found, joining(fight)]


def won(fight: Fight) -> bool:
    """Every Horror in view is defeated. A hidden one must make no difference."""
    fates = {creature.dead for creature in fight.creatures if creature.is_horror and not creature.hidden}
    return fates == {True}


def joining(fight: Fight) -> Offer:
    return Offer("join", fight.token, c.Join(Stats()))


def claim(fight: Fight, actor: Actor, key: str) -> Offer:
    """The offer behind a button, if it still stands and is this person's to take."""
    offer = next((offer for offer in offers(fight) if offer.key == key), None)
    if not offer:
        raise Refusal("That button is out of date. Use the ones on the newest message or the tracker.")
    if offer.command.overseer_only:
        authority.require_overseer(fight, actor)
    if offer.owner:
        authority.require_control(fight, actor, offer.owner)
    return offer


def awaited(fight: Fight) -> dict[str, int]:
    """Who is holding the fight up, by the token of the turn or prompt that they hold."""
    if fight.ended:
        return {}
    if fight.waiting:
        return {prompt.token: answerer(fight, prompt) for prompt in fight.waiting}
    current = fight.current
    return {fight.turn.token: current.player or fight.overseer} if fight.turn and current else {}


def answerer(fight: Fight, prompt: Prompt) -> int:
    player = None if prompt.kind in FOR_THE_OVERSEER else fight.creature(prompt.creature).player
    return player or fight.overseer


def _answers(prompt: Prompt, creature: Creature) -> Iterator[Offer]:
    name, token = creature.name, prompt.token
    match prompt.kind:
        case Ask.DEATH_ROLL:
            yield Offer("death", token, c.DeathRoll(name), creature, name)
        case Ask.THRESHOLD:
            yield Offer("dt", token, c.EditStatus(name, prompt.status), creature, prompt.status)
        case Ask.RESISTANCE:
            yield Offer("resist", token, c.Resist(name), creature, prompt.status)
            yield Offer("decline", token, c.Resist(name, decline=True), creature)
        case Ask.FINAL_TERMS:
            yield Offer("terms", token, c.SetTerms("", 0, "", name), creature, name)
        case Ask.FINAL_ROLL:
            yield Offer("final", token, c.FinalRoll(name), creature, name)
        case Ask.FINAL_ACTION:
            yield Offer("act", token, c.FinalAct("", name), creature, name)


def _before_begin(fight: Fight) -> Iterator[Offer]:
    for hunter in _unattended(fight):
        yield Offer("death", hunter.token, c.DeathRoll(hunter.name), hunter, hunter.name)
        if not death.stabilizing_blocked_by(fight, hunter):
            yield Offer("stabilize", hunter.token, c.Stabilize(hunter.name), subject=hunter.name)
    if any(creature.in_play for creature in fight.creatures):
        yield Offer("begin", fight.token, c.Begin())


def _on_turn(fight: Fight, creature: Creature) -> Iterator[Offer]:
    turn, name = fight.turn_of(creature), creature.name
    assert turn, "a turn that is ending waits on a prompt"
    if creature.downed:
        yield Offer("last", turn.token, c.DeathRoll(name), creature)
        return
    yield Offer("next", turn.token, c.Next(), creature)
    if not creature.can_act:
        return
    for hunter in _patients(fight, creature):
        yield Offer("stabilize", hunter.token, c.Stabilize(hunter.name, helper=name), creature, hunter.name)
    if creature.effect_with(Trait.HELD) and not turn.tried_escaping:
        yield Offer("escape", turn.token, c.Escape(name), creature)
    can_move = not creature.stopped_by and creature.movement_left >= movement.standing_cost(creature)
    if creature.effect_with(Trait.PRONE) and can_move:
        yield Offer("stand", turn.token, c.Stand(name), creature)
    if creature.is_horror or not creature.attacks:  # a Horror's attacks are secret, so one button serves all
        yield Offer("attacks", turn.token, c.MakeAttack("", attacker=name), creature)
    for index, attack in enumerate(creature.attacks):
        if creature.charges_left(attack) != 0:
            token = f"{turn.token}.{creature.token}.{index}"
            aim = c.MakeAttack("", attack.name, attacker=name)
            yield Offer("lunge" if creature.is_horror else "attack", token, aim, creature, attack.name)
    yield Offer("more", turn.token, c.Command(), creature)


def _behind_more(fight: Fight, creature: Creature, token: str) -> Iterator[Offer]:
    name = creature.name
    yield Offer("strike", token, c.MakeAttack("", attacker=name), creature)
    yield Offer("damage", token, c.Damage("", "", source=name), creature)
    yield Offer("heal", token, c.Heal("", "", healer=name), creature)
    yield Offer("move", token, c.Move(0, name), creature)
    yield Offer("check", token, c.MakeCheck("", creature=name), creature)
    yield Offer("treat", token, c.Treat("", "", ""), creature)
    if _patients(fight, creature):
        yield Offer("aid", token, c.Stabilize("", helper=name), creature)


def _patients(fight: Fight, helper: Creature) -> list[Creature]:
    if helper.is_horror or not fight.turn or fight.turn.tried_stabilizing:
        return []
    return [hunter for hunter in _unattended(fight) if not death.stabilizing_blocked_by(fight, hunter)]


def _unattended(fight: Fight) -> Iterator[Creature]:
    """Downed Hunters who owe no roll."""
    for creature in fight.creatures:
        if creature.downed and not fight.prompt(creature, Ask.DEATH_ROLL):
            yield creature
