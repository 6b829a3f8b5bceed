"""Who may do what. Commands, buttons and autocomplete all ask here."""

from collections.abc import Callable

from msgspec import Struct

from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.refusal import Refusal, refuse_if
from rules.statuses.table import Trait
from rules.text import candidates, fold, listed, namesakes, pick, pick_several, quote, split_list

SIDES = {"party": Kind.HUNTER, "horrors": Kind.HORROR}


class Actor(Struct, frozen=True):
    id: int
    name: str = ""
    manages_channel: bool = False
    manages_server: bool = False
    roles: tuple[int, ...] = ()


def oversees(fight: Fight, actor: Actor) -> bool:
    return actor.id == fight.overseer or actor.id in fight.co_overseers


def require_overseer(fight: Fight, actor: Actor, deed: str = "do that") -> None:
    if not oversees(fight, actor):
        raise Refusal(f"Only the Overseer can {deed}. Ask them.")


def require_overseer_or_manager(overseer: int, actor: Actor, deed: str) -> None:
    """For what must not wait on an absent Overseer."""
    if actor.id != overseer and not actor.manages_channel:
        raise Refusal(f"Only the Overseer, or someone who may manage this channel, can {deed}.")


def require_manager(actor: Actor) -> None:
    if not actor.manages_server:
        raise Refusal("Changing settings takes the Manage Server permission. Ask someone who has it.")


def require_may_start(homebrew: Homebrew, actor: Actor) -> None:
    if homebrew.overseer_role not in (None, *actor.roles) and not actor.manages_server:
        raise Refusal("Starting an encounter takes a role on this server. /settings names it.")


def require_control(fight: Fight, actor: Actor, creature: Creature) -> None:
    if actor.id not in (creature.player, creature.away) and not oversees(fight, actor):
        whose = f"{creature.name}'s player or the Overseer" if creature.player else "the Overseer"
        raise Refusal(f"Only {whose} can act for {creature.name}.")


def require_ownership(fight: Fight, actor: Actor, creature: Creature) -> None:
    """For changing its sheet, which a borrower may not."""
    require_control(fight, actor, creature)
    if creature.away not in (None, actor.id):
        require_overseer(fight, actor, "change the sheet of a borrowed Hunter")


def out_of_turn(fight: Fight, creature: Creature) -> str | None:
    waits = fight.begun and not fight.turn_of(creature) and not fight.prompt(creature, Awaited.FINAL_ACTION)
    return f"It is not {creature.name}'s turn." if waits else None


def second_try(tried: bool, deed: str) -> str | None:
    return f"There is one try to {deed} a turn." if tried else None


def unable(creature: Creature) -> str | None:
    cause = creature.cause_of(Trait.CANNOT_ACT)
    return cause and f"{creature.name} is {cause} and can't act."


def unable_even_at_the_last(fight: Fight, creature: Creature) -> str | None:
    """A Final Stand's action is the one thing that the dead can do."""
    return None if fight.prompt(creature, Awaited.FINAL_ACTION) else unable(creature)


def why_not_hit(fight: Fight, actor: Actor, targets: list[Creature]) -> str | None:
    for target in () if oversees(fight, actor) else targets:
        if not target.is_enemy and target.player != actor.id:
            return f"You can hit Horrors and your own Hunter, and {target.name} is neither."
    return None


def why_not_heal(fight: Fight, actor: Actor, targets: list[Creature]) -> str | None:
    is_barred = not oversees(fight, actor) and any(target.is_enemy for target in targets)
    return "Only the Overseer can help a Horror." if is_barred else None


def needs_approval(fight: Fight, creature: Creature, ability: Ability) -> bool:
    """A player's ability that inflicts a status, negates, halves or wards, until it is allowed here."""
    if not ability.takes_approval or not creature.player:
        return False
    approved_by = creature.approvals.get(ability.name) if ability in creature.abilities else None
    return {approved_by, creature.player}.isdisjoint((fight.overseer, *fight.co_overseers))


def require_may_correct(fight: Fight, actor: Actor, creature: Creature, fields: list[str]) -> None:
    require_ownership(fight, actor, creature)
    if creature.kind is not Kind.HUNTER or "player" in fields:
        require_overseer(fight, actor, "change that")
    if fight.begun and fields != ["name"]:
        require_overseer(fight, actor, "change more than a name once the fight has begun")


def require_may_join(fight: Fight, actor: Actor, player: int) -> None:
    if player != actor.id:
        require_overseer(fight, actor, "join for someone else")
    if fight.begun and hunters_of(fight, player):
        require_overseer(fight, actor, "add a second Hunter to a running fight")


def hunters_of(fight: Fight, player: int) -> list[Creature]:
    return [c for c in fight.creatures if (c.away or c.player) == player and c.kind is Kind.HUNTER]


def takes_part(fight: Fight, actor: Actor) -> bool:
    return oversees(fight, actor) or any(
        actor.id in (c.player, c.saved_by, c.away, c.lent_to) for c in fight.hunters
    )


def known_to(fight: Fight, actor: Actor) -> list[Creature]:
    return fight.creatures if oversees(fight, actor) else fight.visible


def controlled_by(fight: Fight, actor: Actor) -> list[Creature]:
    return [c for c in known_to(fight, actor) if actor.id in (c.player, c.away) or oversees(fight, actor)]


def named(fight: Fight, actor: Actor, typed: str) -> Creature:
    _require_present(fight, actor, typed)
    return pick(typed, known_to(fight, actor), lambda creature: creature.name, "creature")


def _require_present(fight: Fight, actor: Actor, typed: str) -> None:
    for name in split_list(typed) if fight.benched else ():
        if not candidates(name, known_to(fight, actor), lambda creature: creature.name):
            for hunter in namesakes(name, fight.benched, lambda creature: creature.name):
                raise Refusal(_sits_out(hunter))


def _sits_out(hunter: Creature) -> str:
    return f"{hunter.name} sits this fight out. {'/revive' if hunter.dead else 'Join'} brings them in."


def all_named(fight: Fight, actor: Actor, typed: str) -> list[Creature]:
    _require_present(fight, actor, typed)
    known, sides = known_to(fight, actor), _sides(fight, actor, typed)
    if sides:
        for side, members in sides.items():
            refuse_if(None if members else f"{quote(side)} is nobody right now. Name a creature.")
        parts = (sides.get(fold(part)) or [part] for part in split_list(typed))
        typed = ",".join(name for names in parts for name in names)
    return pick_several(typed, known, lambda creature: creature.name, "creature")


def names_a_side(fight: Fight, actor: Actor, typed: str) -> bool:
    return bool(_sides(fight, actor, typed))


def _sides(fight: Fight, actor: Actor, typed: str) -> dict[str, list[str]]:
    """The names of those in play on each side that is typed, unless that is someone's own name."""
    return {
        side: [
            creature.name for creature in fight.creatures if creature.kind is SIDES[side] and creature.in_play
        ]
        for side in map(fold, split_list(typed))
        if side in SIDES and not namesakes(side, known_to(fight, actor), lambda creature: creature.name)
    }


def default_creature(
    fight: Fight, actor: Actor, option: str, fits: Callable[[Creature], object] | None = None
) -> Creature:
    """Whom the actor means by naming nobody. Those whom the command `fits` come first."""
    overseer = oversees(fight, actor)
    mine = [creature for creature in controlled_by(fight, actor) if not creature.hidden]
    if not mine:
        for hunter in fight.benched:
            refuse_if(_sits_out(hunter) if hunter.player == actor.id else None)
        raise Refusal("Nobody has joined yet." if overseer else "You have no Hunter here. Use /join first.")
    narrowings: list[Callable[[Creature], object] | None] = [
        fits,
        lambda c: fight.turn and c.id == fight.turn.creature,
        lambda c: c.player == actor.id,
        lambda c: not c.dead,
        lambda c: c.kind is Kind.HUNTER and not overseer,
    ]
    for narrowing in filter(None, narrowings):
        mine = list(filter(narrowing, mine)) or mine
    if len(mine) > 1:
        raise Refusal(f"Say who with the {option} option: {listed(c.name for c in mine)}.")
    return mine[0]
