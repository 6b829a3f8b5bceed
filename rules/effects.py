"""Putting a status on a creature and taking it off."""

from msgspec.structs import replace

from rules import limits, views
from rules.events import Afflicted, Freed, Unaffected
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import Creature, Effect
from rules.statuses import PRONE, Status, Trait
from rules.text import pick
from rules.views import tag


def prepare(
    scene: Scene, target: Creature, status: Status, source: Creature | None, dt: int | None = None
) -> Effect:
    """Fixes the threshold: the DT, else the source's CT."""
    if dt is not None or status.hostile:
        status = made_resistible(status)
    if source and cannot_hold(source, target, status):
        raise Refusal(f"{source.name} can't hold {target.name}. Name another source, or give a dt.")
    effect = Effect(status, source.id if source else None, dt, ticked_on=target.turns)
    if dt is None and source and source.ct is not None:
        effect.threshold, effect.threshold_is_secret = source.ct, source.is_horror
    start_counting(target, effect)
    return effect


def prepare_for_each(
    scene: Scene, targets: list[Creature], status: Status, typed_source: str | None, dt: int | None
) -> list[Effect]:
    """The status as the Overseer typed it. With neither source nor DT, it comes from the acting Horror."""
    source = scene.source(typed_source)
    if dt is not None:
        limits.within("a DT", dt, 1, limits.NUMBER)
        require_use_for_dt(made_resistible(status), has_source=source is not None)
    acting = scene.acting_horror if typed_source is None and dt is None else None
    return [prepare(scene, t, status, source or (acting if acting is not t else None), dt) for t in targets]


def require_use_for_dt(status: Status, *, has_source: bool) -> None:
    if status.resist or (Trait.HELD in status.traits and not has_source):
        return
    if Trait.HELD in status.traits:
        raise Refusal("An escape is rolled against the grappler, so a dt does nothing. Leave it out.")
    raise Refusal(
        f"No check ends {status.name} here, so a dt does nothing. Leave it out, or give /status add a resist."
    )


def cannot_hold(source: Creature, target: Creature, status: Status) -> bool:
    return Trait.HELD in status.traits and (source is target or not source.hp)


def made_resistible(status: Status) -> Status:
    """A boon such as Invisible takes a check only once it has a DT or is hostile."""
    if status.resist_if_hostile and not status.turns:
        return replace(status, resist=status.resist_if_hostile)
    return status


def start_counting(bearer: Creature, effect: Effect) -> None:
    turns = effect.status.turns or None
    effect.ticks_left = turns if effect.status.counts_ticks else None
    effect.last_turn = bearer.turns + turns if turns and not effect.status.counts_ticks else None


def immunity(target: Creature, status: Status) -> str | None:
    return target.cause_of(Trait.INTANGIBLE) if Trait.HELD in status.traits else None


def attach(scene: Scene, target: Creature, effect: Effect) -> bool:
    """Applies the effect, in place of an older one of its name. False if it did not take."""
    traits, old = effect.status.traits, target.effect_named(effect.name)
    if (source := scene.fight.find(effect.source)) and cannot_hold(source, target, effect.status):
        return False  # the same blow has felled the grappler
    if because := "already Prone" if old and Trait.PRONE in traits else immunity(target, effect.status):
        scene.tell(Unaffected(tag(target), effect.name, because))
        return False
    target.effects = [other for other in target.effects if other is not old] + [effect]
    if not old:
        limits.room_for(len(target.effects), limits.STATUSES_PER_CREATURE, "statuses on one creature")
    scene.tell(Afflicted(tag(target), views.effect_view(scene.fight, target, effect)))
    if Trait.HELPLESS in traits and (prone := fall_prone(target)):
        scene.tell(Afflicted(tag(target), views.effect_view(scene.fight, target, prone)))
    if Trait.INTANGIBLE in traits and (grapple := target.effect_with(Trait.HELD)):
        end(scene, target, grapple, f"now {effect.name}")
    return True


def fall_prone(creature: Creature) -> Effect | None:
    if creature.effect_with(Trait.PRONE):
        return None
    creature.effects.append(Effect(PRONE))
    return creature.effects[-1]


def detach(scene: Scene, bearer: Creature, effect: Effect) -> None:
    """Takes the effect off, with whatever was being asked about it."""
    fight, about = scene.fight, (bearer.id, effect.name)
    bearer.effects.remove(effect)
    fight.waiting = [p for p in fight.waiting if (p.creature, p.status) != about]
    fight.requests = [r for r in fight.requests if r.volley or (r.creature, r.status) != about]


def end(scene: Scene, bearer: Creature, effect: Effect, reason: str) -> None:
    detach(scene, bearer, effect)
    scene.tell(Freed(tag(bearer), effect.name, reason))


def release_grapples(scene: Scene, grappler: Creature) -> None:
    for held in scene.fight.creatures:
        if held.effects and (grapple := held.effect_with(Trait.HELD)) and grapple.source == grappler.id:
            end(scene, held, grapple, "the hold is gone")


def borne(bearer: Creature, typed: str) -> Effect:
    if not bearer.effects:
        raise Refusal(f"{bearer.name} has no statuses. /status list shows who has.")
    return pick(typed, bearer.effects, lambda effect: effect.name, f"status on {bearer.name}")
