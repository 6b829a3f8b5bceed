"""A dead Hunter's last roll and last action."""

from rules import commands, limits
from rules.attributes import read_attribute
from rules.events import FinalActed, FinalRolled, TermsSet
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import FINAL_STAND, Ask, Creature, Prompt, Terms
from rules.text import read_note
from rules.views import Threshold, tag

_NEXT_STEP = {
    Ask.FINAL_TERMS: "The Overseer sets its terms first, with /finalstand set.",
    Ask.FINAL_ROLL: "The final roll comes first: /finalstand roll.",
    Ask.FINAL_ACTION: "The roll is made. What is left is the action: /finalstand act.",
}


def set_terms(scene: Scene, command: commands.SetTerms) -> None:
    hunter, stand = _open_stand(scene, command.hunter, Ask.FINAL_TERMS, Ask.FINAL_ROLL)
    stand.terms = Terms(
        read_attribute(command.attribute),
        limits.within("a DT", command.dt, 1, limits.NUMBER),
        read_note(command.limits, "limits"),
    )
    stand.kind, stand.token = Ask.FINAL_ROLL, scene.token()
    scene.tell(TermsSet(tag(hunter), stand.terms))


def roll(scene: Scene, command: commands.FinalRoll) -> None:
    hunter, stand = _open_stand(scene, command.hunter, Ask.FINAL_ROLL)
    assert stand.terms
    check = scene.check(hunter, "final", stand.terms.attribute, Threshold(stand.terms.dt))
    scene.tell(FinalRolled(tag(hunter), check))
    if check.success:
        hunter.record.final_stand = "The final roll succeeded."
        stand.kind, stand.token = Ask.FINAL_ACTION, scene.token()
    else:
        hunter.record.final_stand = "The final roll failed."
        scene.fight.waiting.remove(stand)


def act(scene: Scene, command: commands.FinalAct) -> None:
    hunter, _ = _open_stand(scene, command.hunter, Ask.FINAL_ACTION)
    spend_action(scene, hunter, read_note(command.action, "an action"))


def has_action(scene: Scene, creature: Creature) -> bool:
    return scene.fight.prompt(creature, Ask.FINAL_ACTION) is not None


def spend_action(scene: Scene, creature: Creature | None, action: str) -> None:
    """Closes the creature's Final Stand with this action, if it has one to spend."""
    if creature and has_action(scene, creature):
        scene.fight.drop_prompts(creature, Ask.FINAL_ACTION)
        creature.record.final_stand = action
        scene.tell(FinalActed(tag(creature), action))


def _open_stand(scene: Scene, typed: str | None, *stages: Ask) -> tuple[Creature, Prompt]:
    fight = scene.fight
    stands = [prompt for prompt in fight.waiting if prompt.kind in FINAL_STAND]
    if not stands:
        raise Refusal("No Final Stand is open. One opens when a Hunter dies.")
    ready = [stand for stand in stands if stand.kind is stages[0]] or stands
    hunter = scene.own(typed, "hunter", lambda c: any(stand.creature == c.id for stand in ready))
    stand = fight.prompt(hunter, *FINAL_STAND)
    if not stand:
        raise Refusal(f"{hunter.name} has no Final Stand open.")
    if stand.kind not in stages:
        raise Refusal(_NEXT_STEP[stand.kind])
    return hunter, stand
