"""Who is in the fight: joining, adding, revealing, correcting and leaving."""

import re

from msgspec.structs import asdict, replace

from rules import authority, commands, death, effects, limits, stats, turns, views
from rules.events import Corrected, Joined, Learned, Reassigned, Removed, Renamed, Rested
from rules.refusal import Refusal
from rules.scene import Scene, require_alive
from rules.sheet import Kind, Sheet
from rules.state import Creature
from rules.text import fold
from rules.views import tag


def join(scene: Scene, command: commands.Join) -> None:
    player, typed = command.player or scene.actor.id, command.stats
    authority.require_may_join(scene.fight, scene.actor, player)
    if command.saved:
        if any(
            c.saved_by == player and c.saved and c.saved.name == command.saved.name
            for c in scene.fight.creatures
        ):
            raise Refusal(f"{command.saved.name} is already in this fight. /edit corrects a Hunter.")
        if command.saved.dead:
            raise Refusal(
                f"{command.saved.name} is dead. Use another name, or give them HP with /hunter edit."
            )
        sheet = command.saved.as_sheet()
        stats.revise(sheet, replace(typed, name=None), scene.homebrew)
    else:
        sheet = stats.new_sheet(Kind.HUNTER, typed, scene.homebrew)
    _require_free(scene, sheet.name)
    known = (player, sheet.overseer if command.saved else scene.actor.id)
    unclaimed = scene.actor.id not in known and scene.fight.overseer not in known
    sheet.overseer = scene.fight.overseer
    hunter = _admit(scene, sheet, sheet.name, typed.pace, player=player)
    hunter.saved, hunter.saved_by, hunter.unclaimed = command.saved or sheet, player, unclaimed
    if player != scene.actor.id:
        scene.tell(Reassigned(tag(hunter), player))


def add_ally(scene: Scene, command: commands.AddAlly) -> None:
    sheet = stats.new_sheet(Kind.ALLY, command.stats, scene.homebrew)
    _require_free(scene, sheet.name)
    _admit(scene, sheet, sheet.name, command.stats.pace, player=command.player)


def add_horror(scene: Scene, command: commands.AddHorror) -> None:
    scene.secret = True
    if command.saved:
        sheet = command.saved.as_sheet()
        stats.restock(sheet, command.stats, scene.homebrew)
    else:
        sheet = stats.new_sheet(Kind.HORROR, command.stats, scene.homebrew)
    count = limits.within("a count", command.count, 1, limits.CREATURES)
    among = scene.fight.creatures if command.hidden else scene.fight.visible
    for name in _numbered(sheet.name, count, among):
        _admit(scene, sheet, name, command.stats.pace, hidden=command.hidden)


def _admit(
    scene: Scene,
    sheet: Sheet,
    name: str,
    pace: int | None,
    *,
    player: int | None = None,
    hidden: bool = False,
) -> Creature:
    fight = scene.fight
    fight.last_id += 1
    creature = Creature(
        **asdict(replace(sheet.as_sheet(), name=name)),
        id=fight.last_id,
        token=scene.token(),
        player=player,
        hidden=hidden,
        stem=sheet.name if hidden else "",
        pace=_read_pace(pace),
    )
    creature.set_hp(creature.hp)
    _arrive(scene, creature)
    if not creature.hp:
        death.fall(scene, creature)
    return creature


def _arrive(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    while not creature.hidden and any(other.key == creature.key for other in fight.visible):
        # Someone who has been renamed had this name first.
        creature.first_name = f"{creature.first_name or creature.name},"
    fight.creatures.append(creature)
    limits.room_for(sum(c.hidden == creature.hidden for c in fight.creatures), limits.CREATURES, "creatures")
    _make_way(scene, creature)
    scene.tell(Joined(tag(creature), views.card(fight, creature)))
    turns.enter(scene, creature)


def reveal(scene: Scene, command: commands.Reveal) -> None:
    """A revealed Horror is numbered as if it had only now been added."""
    fight, horrors = scene.fight, scene.targets(command.target)
    for horror in horrors:
        if not horror.hidden:
            raise Refusal(f"{horror.name} is already in view. /horror add hidden:True adds one unseen.")
    for horror in horrors:
        alike = sum(other.stem == horror.stem for other in horrors)
        horror.name = _numbered(horror.stem, alike, fight.visible)[0]
        horror.hidden, horror.stem = False, ""
        fight.creatures.remove(horror)
        _arrive(scene, horror)


def _numbered(stem: str, count: int, among: list[Creature]) -> list[str]:
    """Free names for `count` of a kind. The numbers go on from the highest that is taken."""
    taken = {fold(creature.name) for creature in among}
    pattern = re.compile(re.escape(fold(stem)) + "([0-9]{0,3})")
    highest = max((int(found[1] or 1) for name in taken if (found := pattern.fullmatch(name))), default=0)
    if count == 1 and not highest:
        return [stem]
    numbers = (*range(highest + 1, limits.NUMBER + 1), *range(1, highest + 1))
    free = (f"{stem} {number}" for number in numbers if f"{fold(stem)}{number}" not in taken)
    return [name for name, _ in zip(free, range(count), strict=False)]


def _require_free(scene: Scene, name: str, bearer: Creature | None = None) -> None:
    rivals = scene.fight.creatures if bearer and bearer.hidden else scene.fight.visible
    if any(fold(rival.name) == fold(name) and rival is not bearer for rival in rivals):
        raise Refusal(f"{name} is already in this fight. Choose another name.")


def _make_way(scene: Scene, claimant: Creature) -> None:
    """A hidden Horror gives up its name rather than be noticed through a clash."""
    for horror in scene.fight.creatures:
        if horror.hidden and horror is not claimant and fold(horror.name) == fold(claimant.name):
            old_name, horror.name = horror.name, _numbered(horror.stem, 1, scene.fight.creatures)[0]
            scene.tell(Renamed(tag(horror), old_name))


def _read_pace(pace: int | None) -> int | None:
    return None if pace is None else limits.within("a Pace", pace, -limits.NUMBER, limits.NUMBER)


def edit(scene: Scene, command: commands.Edit) -> None:
    fight, typed = scene.fight, command.stats
    creature = scene.named(command.target)
    fields = typed.given + (["player"] if command.player else [])
    if not fields:
        raise Refusal("Say what to change, such as name, hp or pace.")
    authority.require_may_correct(fight, scene.actor, creature, fields)
    if typed.hp is not None:
        require_alive(creature)
    if command.player and creature.is_horror:
        raise Refusal("Only the Overseer plays a Horror. /horror ally adds a creature for a player.")
    old_name, old_hp = creature.name, creature.hp
    stats.revise(creature, typed, scene.homebrew)
    if typed.pace is not None:
        creature.pace = _read_pace(typed.pace)
    if command.player and command.player != creature.player:
        creature.player = command.player
        scene.tell(Reassigned(tag(creature), command.player))
    if creature.name != old_name:
        _require_free(scene, creature.name, creature)
        if creature.hidden:
            creature.stem = creature.name
        else:
            creature.first_name = creature.first_name or old_name
        _make_way(scene, creature)
        scene.tell(Renamed(tag(creature), old_name))
    told = scene.asides if creature.is_horror else scene.events
    told_at = len(told)
    new_hp, creature.hp = creature.hp, old_hp
    death.rise(scene, creature, new_hp)
    if old_hp and not new_hp:
        death.fall(scene, creature)
    if set(fields) - {"name", "player"} or not scene.events:
        scene.secret |= creature.is_horror
        told.insert(told_at, Corrected(tag(creature), views.card(fight, creature)))


def learn(scene: Scene, command: commands.Learn) -> None:
    for creature in scene.targets(command.creature):
        authority.require_control(scene.fight, scene.actor, creature)
        attack = stats.teach(creature, command.attack, scene.homebrew, remove=command.remove)
        scene.secret |= creature.is_horror
        told = scene.asides if creature.is_horror else scene.events
        told.append(Learned(tag(creature), attack, command.remove))


def remove(scene: Scene, command: commands.Remove) -> None:
    for leaver in scene.targets(command.target):
        scene.fight.creatures.remove(leaver)
        scene.leavers.append(leaver)
        death.drop_business(scene, leaver)
        scene.tell(Removed(tag(leaver)))
        effects.release_grapples(scene, leaver)
        for creature in scene.fight.creatures:
            for effect in creature.effects:
                effect.source = None if effect.source == leaver.id else effect.source


def rest(scene: Scene, command: commands.Rest) -> None:
    party = [creature for creature in scene.fight.creatures if not creature.is_horror and not creature.dead]
    if not party:
        raise Refusal("There is no living Hunter here to rest.")
    for creature in party:
        creature.rest(clear_fatigue=command.clear_fatigue)
        creature.set_hp(creature.hp)
        death.wake(scene, creature)
        scene.tell(Rested(tag(creature), views.health(scene.fight, creature), creature.fatigue))
