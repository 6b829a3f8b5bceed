"""The Overseer's map commands."""

from msgspec.structs import replace

from rules import limits
from rules.combat import placing
from rules.commands.base import Ruling, find_all, with_groups
from rules.context import Context
from rules.events import EntranceSet, FogSet, MapMade, MapRemoved, Placed, TerrainSet
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.grid import Grid, Terrain
from rules.model.sheet import Kind
from rules.refusal import Refusal, refuse_if
from rules.space.ground import filled, union
from rules.space.squares import Box, Square, name_of, name_of_box, read_boxes, read_size, read_square
from rules.statuses.table import Trait
from rules.text import fold
from rules.visibility import views
from rules.visibility.views import Place, mention

NO_MAP = "There is no map here. The Overseer makes one with /map create."


def grid_of(fight: Fight) -> Grid:
    if not fight.grid:
        raise Refusal(NO_MAP)
    return fight.grid


class CreateMap(Ruling, frozen=True):
    size: str
    background: str = ""

    def apply(self, context: Context) -> None:
        fight, (width, height) = context.fight, read_size(self.size)
        refuse_if("There is a map already. Use /map remove first." if fight.grid else None)
        fight.grid = Grid(width, Terrain.FLOOR.letter * (width * height), self.background)
        context.tell(MapMade(width, height))
        placing.settle(context)
        if any(not creature.square for creature in fight.visible if not creature.dead):
            raise Refusal("That is too small for everyone in the fight. Give a larger size.")

    def is_public(self, context: Context) -> bool:
        """Discord would show everyone the whole background, fog or no fog."""
        return not self.background


class RemoveMap(Ruling, frozen=True):
    public = True

    def apply(self, context: Context) -> None:
        grid_of(context.fight)
        context.fight.grid = None
        for creature in context.fight.creatures:
            creature.square, creature.waits_in_fog = None, False
        context.tell(MapRemoved())


class SetTerrain(Ruling, frozen=True):
    public = True
    area: str
    terrain: Terrain

    def apply(self, context: Context) -> None:
        fight, letter = context.fight, self.terrain.letter
        old = grid_of(fight)
        boxes = read_boxes(self.area, old.box)
        fight.grid = old.changed(boxes, lambda was: letter.upper() if was.isupper() else letter)
        areas = tuple(Place(name_of_box(box), any(old.fogged(box))) for box in boxes)
        context.names_the_hidden |= any(area.secret for area in areas)
        context.tell(TerrainSet(areas, self.terrain, fight.grid.ground(full=False) != old.ground(full=False)))
        in_view = [creature for creature in fight.creatures if fight.seen_at(creature)]
        placing.settle(context)
        if crowded := next((creature for creature in in_view if not creature.square), None):
            raise Refusal(f"That leaves no room for {crowded.name}. Give a smaller area.")


class SetFog(Ruling, frozen=True):
    public = True
    area: str
    reveal: bool = False

    def apply(self, context: Context) -> None:
        old = grid_of(context.fight)
        boxes = read_boxes(self.area, old.box)
        context.fight.grid = old.changed(boxes, str.lower if self.reveal else str.upper)
        if context.fight.grid == old:
            raise Refusal(
                "No fog is there."
                if self.reveal
                else "That is under fog already. Give reveal:True to lift it."
            )
        context.tell(FogSet(tuple(Place(name_of_box(box), secret=False) for box in boxes), self.reveal))


class PlaceOnMap(Ruling, frozen=True):
    """Several are put around the square. `party` also says where Hunters arrive from now on."""

    public = True
    target: str
    at: str
    size: int | None = None

    def apply(self, context: Context) -> None:
        fight = context.fight
        grid = grid_of(fight)
        square, is_party = read_square(self.at, grid.box), fold(self.target) == "party"
        has_nobody = is_party and not any(c.kind is Kind.HUNTER and c.in_play for c in fight.creatures)
        creatures = [] if has_nobody else find_all(context, with_groups(fight, self.target, fight.creatures))
        creatures.sort(key=lambda creature: creature.hidden)  # so that they take no square from the rest
        for creature in creatures if self.size is not None else ():
            creature.size = limits.within("a size", self.size or 0, 1, limits.CREATURE_SIDE)
        width = creatures[0].size if creatures else 1
        box = Box(*square, width, width)
        refuse_if(
            None
            if grid.holds(box)
            else f"{creatures and creatures[0].name} is {width} squares wide, and does not fit there."
        )
        refuse_if(
            f"There is a wall at {name_of_box(box)}. Choose another square."
            if filled(box) & grid.ground(full=True).walls
            else None
        )
        is_secret = any(grid.fogged(box))
        context.names_the_hidden |= is_secret
        if is_party:
            fight.grid = replace(grid, entrance=square)
            context.tell(EntranceSet(Place(name_of(square), is_secret)))
        self._put(context, creatures, square, full=is_secret)
        placing.settle(context, creatures)

    @staticmethod
    def _put(context: Context, creatures: list[Creature], square: Square, *, full: bool) -> None:
        fight, moving = context.fight, {creature.id for creature in creatures}
        ground = grid_of(fight).ground(full=full).open
        staying = (c for c in fight.creatures if c.id not in moving and not c.dead)
        taken = union(filter(None, (c.box if full else fight.seen_at(c) for c in staying)))
        for number, creature in enumerate(creatures):
            if cause := creature.cause_of(Trait.NO_DAMAGE):
                context.heed(creature, f"{creature.name} is {cause}, and can't be moved.")
            was_seen = bool(fight.seen_at(creature))
            free = placing.free_square(fight, creature, ground & ~taken, square) if number else square
            creature.square = free or creature.square
            taken |= filled(creature.box) if creature.box else 0
            context.tell(Placed(mention(creature), views.place(fight, creature), was_seen))
            if fight.grid and (was_seen or fight.seen_at(creature)):
                fight.grid = replace(fight.grid, trail=())
        placing.end_parted_holds(context, creatures)
