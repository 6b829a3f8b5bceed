"""Checks: plain ones, resisting a status, and escaping a grapple."""

from rules import authority, commands, effects, limits, views
from rules.attributes import Attribute, read_attribute
from rules.events import Checked, Resisted, Skipped, Straining, Struggled
from rules.refusal import Refusal
from rules.scene import Scene, require_alive
from rules.state import Ask, Creature, Effect
from rules.statuses import Trait
from rules.text import listed
from rules.views import Check, Threshold, tag

SENSES = ("sight", "hearing")


def foregone(creature: Creature, sense: str | None) -> tuple[bool, str] | None:
    """The outcome of a check that a status decides without a roll, and that status."""
    deciding = {"sight": ((Trait.BLIND, False), (Trait.UNSEEN, True)), "hearing": ((Trait.DEAF, False),)}
    for trait, success in deciding.get(sense or "", ()):
        if cause := creature.cause_of(trait):
            return success, cause
    return None


def make_check(scene: Scene, command: commands.MakeCheck) -> None:
    creature = require_alive(scene.own(command.creature, "creature"))
    attribute = read_attribute(command.attribute)
    if command.sense not in (None, *SENSES):
        raise Refusal(f"Give sense as {listed(SENSES)}, or leave it out.")
    against = None if command.dt is None else Threshold(limits.within("a DT", command.dt, 1, limits.NUMBER))
    if decided := foregone(creature, command.sense):
        check = Check(attribute, None, against, decided[0], decided_by=decided[1])
    else:
        check = scene.check(creature, "check", attribute, against, command.roll)
    scene.tell(Checked(tag(creature), check))
    if creature.is_horror and check.throw and not against:
        scene.secret = True  # with no outcome to show, the total is all that there is


def offer_resistance(scene: Scene, bearer: Creature, effect: Effect) -> None:
    if not effect.status.resist:
        return
    if effect.threshold is None:
        scene.ask(Ask.THRESHOLD, bearer, effect.name)
    elif scene.fight.rules.players_roll_resistance and bearer.player:
        scene.ask(Ask.RESISTANCE, bearer, effect.name)
    else:
        _roll_resistance(scene, bearer, effect)


def resist(scene: Scene, command: commands.Resist) -> None:
    bearer = scene.own(command.creature, "creature")
    prompt = scene.fight.prompt(bearer, Ask.RESISTANCE)
    if not prompt:
        raise Refusal(f"{bearer.name} has no check to make now. Checks come as their turn ends.")
    scene.fight.waiting.remove(prompt)
    if command.decline:
        scene.tell(Skipped(tag(bearer), prompt.kind, declined=True))
    else:
        _roll_resistance(scene, bearer, effects.borne(bearer, prompt.status))


def _roll_resistance(scene: Scene, bearer: Creature, effect: Effect) -> None:
    assert effect.status.resist
    check = scene.check(bearer, f"resist {effect.name}", effect.status.resist, views.threshold(effect))
    scene.tell(Resisted(tag(bearer), effect.name, check))
    if check.success:
        effects.detach(scene, bearer, effect)


def reconsider(scene: Scene) -> None:
    """Takes up again each waiting check whose status has been changed or replaced since."""
    for prompt in [prompt for prompt in scene.fight.waiting if prompt.status]:
        bearer = scene.fight.creature(prompt.creature)
        effect = effects.borne(bearer, prompt.status)
        if prompt.to_escape:
            if not bearer.can_act:
                scene.fight.waiting.remove(prompt)
            elif effect.threshold is not None or effect.source:
                scene.fight.waiting.remove(prompt)
                _struggle(scene, bearer, effect)
        elif not effect.status.resist or (effect.threshold is None) != (prompt.kind is Ask.THRESHOLD):
            scene.fight.waiting.remove(prompt)
            offer_resistance(scene, bearer, effect)


def escape(scene: Scene, command: commands.Escape) -> None:
    fight = scene.fight
    held = scene.own(command.creature, "creature", lambda creature: creature.effect_with(Trait.HELD))
    grapple = held.effect_with(Trait.HELD)
    if not grapple:
        raise Refusal(f"{held.name} is not Grappled, so there is nothing to escape.")
    authority.require_able(held)
    authority.require_own_turn(fight, scene.actor, held)
    if fight.prompt(held, Ask.THRESHOLD, Ask.RESISTANCE):
        raise Refusal(f"{held.name} is already waiting on a check. Settle that first.")
    if turn := fight.turn_of(held):
        authority.require_first_try(fight, scene.actor, turn.tried_escaping, "escape")
        turn.tried_escaping = True
    if grapple.source or grapple.threshold is not None:
        _struggle(scene, held, grapple)
    elif held.hidden:
        raise Refusal("Give the grapple a DT first, with /status edit.")
    else:
        scene.tell(Straining(tag(held)))
        scene.ask(Ask.THRESHOLD, held, grapple.name, to_escape=True)


def _struggle(scene: Scene, held: Creature, grapple: Effect) -> None:
    """Opposed Strength, where a tie holds; with no grappler, a check against the DT."""
    strength, hold = Attribute.STRENGTH, None
    if grappler := scene.fight.find(grapple.source):
        throw = scene.throw(held, "escape", held.modifier(strength))
        hold = scene.throw(grappler, "hold", grappler.modifier(strength))
        check = Check(strength, throw, None, throw.total > hold.total, throw.roll.critical)
    else:
        check = scene.check(held, "escape", strength, views.threshold(grapple))
    scene.tell(Struggled(tag(held), check, views.tag_if_any(grappler), hold))
    if check.success:
        effects.detach(scene, held, grapple)
