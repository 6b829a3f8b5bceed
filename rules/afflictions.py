"""The Overseer's status commands, with a source's overrides."""

from msgspec.structs import replace

from rules import commands, dice, effects, harm, limits, views
from rules.attributes import read_attribute
from rules.events import Afflicted
from rules.refusal import Refusal
from rules.scene import Scene
from rules.stats import NOTHING
from rules.statuses import Status
from rules.text import fold, read_note
from rules.views import tag


def add(scene: Scene, command: commands.AddStatus) -> None:
    status = scene.homebrew.status(command.status)
    if command.hostile is not None:
        status = replace(status, hostile=command.hostile)
    status = _overridden(scene, status, command)
    targets = scene.living_targets(command.target)
    prepared = effects.prepare_for_each(scene, targets, status, command.source, command.dt)
    for target, effect in zip(targets, prepared, strict=True):
        if cause := effects.immunity(target, status):
            raise Refusal(f"{target.name} is {cause} and can't be {status.name}. Remove {cause} first.")
        harm.hit(scene, target, None, effect)


def edit(scene: Scene, command: commands.EditStatus) -> None:
    if command == commands.EditStatus(command.target, command.status):
        raise Refusal("Say what to change: dt, resist, turns, damage or timing.")
    for bearer in scene.targets(command.target):
        effect = effects.borne(bearer, command.status)
        effect.status = _overridden(scene, effect.status, command)
        if command.dt is not None:
            effect.threshold, effect.threshold_is_secret = command.dt, False
            effect.status = effects.made_resistible(effect.status)
            effects.require_use_for_dt(effect.status, has_source=effect.source is not None)
        if command.turns is not None:
            effects.start_counting(bearer, effect)
        scene.tell(Afflicted(tag(bearer), views.effect_view(scene.fight, bearer, effect), changed=True))


def remove(scene: Scene, command: commands.RemoveStatus) -> None:
    reason = read_note(command.reason, "a reason") if command.reason else "removed by the Overseer"
    for bearer in scene.targets(command.target):
        effects.end(scene, bearer, effects.borne(bearer, command.status), reason)


def _overridden(scene: Scene, status: Status, command: commands.EditStatus) -> Status:
    if command.dt is not None:
        limits.within("a DT", command.dt, 1, limits.NUMBER)
    if command.turns is not None:  # a fixed length replaces the check, unless one is named too
        status = replace(status, turns=limits.within("turns", command.turns, 1, limits.NUMBER), resist=None)
    if command.resist is not None:
        resist = None if fold(command.resist) in NOTHING else read_attribute(command.resist)
        status = replace(status, resist=resist, resist_if_hostile=None)
    if command.damage is not None:
        usual_type = dice.respell(status.tick)[0].label if status.tick else ""
        types = () if status.heals else scene.homebrew.damage_types
        status = replace(
            status, tick=dice.spell_to_keep(dice.parse_amount(command.damage, types, usual_type))
        )
    if command.timing is not None:
        if not status.tick:
            raise Refusal(f"{status.name} has no damage to time. Give damage too, or leave timing out.")
        status = replace(status, timing=command.timing)
    return status
