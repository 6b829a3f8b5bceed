"""What a player proposes and the Overseer allows or denies."""

from rules import attacks, authority, commands, effects
from rules.events import Decided, Requested
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import Request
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
    authority.require_able(scene.own(None, "creature", lambda creature: creature.can_act))
    if any((r.creature, r.status) == (patient.id, effect.name) and not r.volley for r in fight.requests):
        raise Refusal(
            f"The Overseer has yet to rule on treating {patient.name}'s {effect.name}. Wait for that."
        )
    fight.requests.append(Request(scene.token(), patient.id, effect.name, how))
    scene.tell(Requested(tag(patient), effect.name, how, None))


def decide(scene: Scene, command: commands.Decide) -> None:
    request = next((r for r in scene.fight.requests if r.token == command.request), None)
    if not request:
        raise Refusal("That request has been settled. Nothing more is needed.")
    scene.fight.requests.remove(request)
    creature, volley = scene.fight.creature(request.creature), request.volley
    scene.tell(Decided(tag(creature), request.status, volley.attack if volley else None, command.allow))
    if not command.allow:
        return
    if not volley:
        effects.end(scene, creature, effects.borne(creature, request.status), request.how)
        return
    if volley.attack in creature.attacks:
        creature.approvals[volley.attack.name] = scene.actor.id
    try:
        attacks.require_ready(scene, creature, volley)
    except Refusal:
        return  # the approval stands, though this attack's moment has passed
    if any(target and not target.dead for target in map(scene.fight.find, volley.targets)):
        attacks.launch(scene, creature, volley)
