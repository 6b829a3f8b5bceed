"""Who is in the fight: arriving, being named and numbered, and leaving."""

import re

from msgspec.structs import replace

from rules import limits
from rules.actions import approvals
from rules.combat import turns
from rules.context import Context
from rules.death import dying
from rules.events import About, Dropped, Joined, Renamed
from rules.model.creature import Creature
from rules.model.fight import Awaited
from rules.model.record import new_creature
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.statuses import applying
from rules.text import fold
from rules.visibility import views
from rules.visibility.views import mention


def admit(
    context: Context,
    sheet: Sheet,
    name: str,
    pace: int | None,
    *,
    player: int | None = None,
    hidden: bool = False,
    group: str | None = None,
) -> Creature:
    creature = new_creature(context.fight, replace(sheet, name=name), context.token(), player)
    creature.hidden, creature.stem, creature.pace = hidden, sheet.name if hidden else "", read_pace(pace)
    creature.group = group
    arrive(context, creature)
    if not creature.hp:
        dying.fall(context, creature)
    return creature


def arrive(context: Context, creature: Creature) -> None:
    fight = context.fight
    while not creature.hidden and any(other.key == creature.key for other in fight.visible):
        # Someone who has been renamed had this name first.
        creature.first_name = f"{creature.first_name or creature.name},"
    fight.creatures.append(creature)
    limits.room_for(sum(c.hidden == creature.hidden for c in fight.creatures), limits.CREATURES, "creatures")
    _make_way(context, creature)
    context.tell(Joined(mention(creature), views.creature_view(fight, creature)))
    turns.enter(context, creature)
    approvals.ask(context, creature, creature.abilities)


def reveal(context: Context, horrors: list[Creature]) -> None:
    """A revealed Horror is numbered as if it had only now been added."""
    fight = context.fight
    for horror in horrors:
        alike = sum(other.stem == horror.stem for other in horrors)
        horror.name = numbered(horror.stem, alike, fight.visible + fight.benched)[0]
        horror.hidden, horror.waits_in_fog, horror.stem = False, False, ""
        fight.creatures.remove(horror)
        arrive(context, horror)


def reveal_those_out_of_the_fog(context: Context) -> None:
    if grid := context.fight.grid:
        waiting = (c for c in context.fight.creatures if c.waits_in_fog and c.hidden and not c.dead)
        reveal(context, [c for c in waiting if c.box and grid.holds(c.box) and not all(grid.fogged(c.box))])


def numbered(stem: str, count: int, among: list[Creature]) -> list[str]:
    """Free names for `count` of a kind. The numbers go on from the highest that is taken."""
    taken = {fold(creature.name) for creature in among}
    pattern = re.compile(re.escape(fold(stem)) + "([0-9]{0,3})")
    highest = max((int(found[1] or 1) for name in taken if (found := pattern.fullmatch(name))), default=0)
    if count == 1 and not highest:
        return [stem]
    numbers = (*range(highest + 1, limits.NUMBER + 1), *range(1, highest + 1))
    free = (f"{stem} {number}" for number in numbers if f"{fold(stem)}{number}" not in taken)
    return [name for name, _ in zip(free, range(count), strict=False)]


def require_free(context: Context, name: str, bearer: Creature | None = None) -> None:
    rivals = context.fight.creatures if bearer and bearer.hidden else context.fight.visible
    if any(
        fold(rival.name) == fold(name) and rival is not bearer for rival in (*rivals, *context.fight.benched)
    ):
        raise Refusal(f"{name} is here already. Choose another name.")


def _make_way(context: Context, claimant: Creature) -> None:
    """A hidden Horror gives up its name rather than be noticed through a clash."""
    for horror in context.fight.creatures:
        if horror.hidden and horror is not claimant and fold(horror.name) == fold(claimant.name):
            old_name, horror.name = horror.name, numbered(horror.stem, 1, context.fight.creatures)[0]
            context.tell(Renamed(mention(horror), old_name))


def read_pace(pace: int | None) -> int | None:
    return None if pace is None else limits.within("a Pace", pace, -limits.NUMBER, limits.NUMBER)


def rename(context: Context, creature: Creature, old_name: str) -> None:
    """For a creature whose name has just been changed."""
    require_free(context, creature.name, creature)
    if creature.hidden:
        creature.stem = creature.name
    else:
        creature.first_name = creature.first_name or old_name
    _make_way(context, creature)
    context.tell(Renamed(mention(creature), old_name))


def remove(context: Context, leaver: Creature, news: About) -> None:
    context.fight.creatures.remove(leaver)
    context.tell(news)
    for kind in (Awaited.REACTION, Awaited.DEATH_ROLL):
        if context.fight.prompt(leaver, kind):
            context.tell(Dropped(mention(leaver), kind))
    dying.cancel_waiting(context, leaver)
    applying.release_grapples(context, leaver)
    for creature in context.fight.creatures:
        for applied in creature.statuses:
            applied.source = None if applied.source == leaver.id else applied.source
