"""What a player proposes and the Overseer allows or denies."""

from rules import attacks, authority, commands, effects
from rules.events import Decided, Requested
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import Creature, Request, Volley
from rules.text import read_note
from rules.views import tag


def treat(scene: Scene, command: commands.Treat) -> None:
    fight = scene.fight
    patient = scene.named(command.target)
    effect = effects.borne(patient, command.status)
    how = read_note(command.how, "a treatment")
    if scene.by_overseer:
        effects.end(scene, patient, effect, how)
        return
    helper = scene.own(None, "creature", lambda creature: creature.can_act)
    authority.require_able(helper)
    if any((r.creature, r.status) == (patient.id, effect.name) and not r.volley for r in fight.requests):
        raise Refusal(
            f"The Overseer has yet to rule on treating {patient.name}'s {effect.name}. Wait for that."
        )
    fight.requests.append(Request(scene.token(), patient.id, effect.name, how))
    scene.tell(Requested(tag(patient), effect.name, how, None, tag(helper)))


def decide(scene: Scene, command: commands.Decide) -> None:
    request = next((r for r in scene.fight.requests if r.token == command.request), None)
    if not request:
        raise Refusal("That request has been settled. Nothing more is needed.")
    scene.fight.requests.remove(request)
    creature, volley = scene.fight.creature(request.creature), request.volley
    lapsed = _lapse(scene, creature, volley) if volley and command.allow else ""
    scene.tell(
        Decided(tag(creature), request.status, volley.attack if volley else None, command.allow, lapsed)
    )
    if not command.allow:
        return
    if not volley:
        effects.end(scene, creature, effects.borne(creature, request.status), request.how)
        return
    if volley.attack in creature.attacks:
        creature.approvals[volley.attack.name] = scene.actor.id
    if not lapsed:
        attacks.launch(scene, creature, volley)


def _lapse(scene: Scene, attacker: Creature, volley: Volley) -> str:
    """Why the attack cannot be made by now. Its approval stands all the same."""
    try:
        attacks.require_ready(scene, attacker, volley)
    except Refusal as refusal:
        return str(refusal)
    standing = any(target and not target.dead for target in map(scene.fight.find, volley.targets))
    return "" if standing else "Its target is gone."
