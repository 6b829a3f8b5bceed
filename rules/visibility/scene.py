"""The map as one audience may see it. A picture is made from this alone, so it can tell no more."""

from msgspec import Struct

from rules.model.creature import Creature, State
from rules.model.fight import Fight
from rules.model.sheet import Kind
from rules.space.ground import each, ground_of
from rules.space.paths import Routes, Walker
from rules.space.squares import FEET, STEPS, Box, Square
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import Health


class Piece(Struct, frozen=True):
    name: str
    kind: Kind
    box: Box
    state: State
    health: Health | None
    marks: int
    statuses: tuple[str, ...]
    has_turn: bool
    is_secret: bool  # only the Overseer sees it


class Scene(Struct, frozen=True):
    width: int
    letters: str  # as a grid's, with "?" under fog unless it is the Overseer's
    background: str
    pieces: tuple[Piece, ...]
    trail: tuple[Square, ...]
    walker: Walker | None  # whoever has the turn, if their reach may be shown
    feet: int
    marked: tuple[Square, ...] = ()  # an area that is being aimed

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, len(self.letters) // self.width)

    def reachable(self) -> list[Square]:
        if not self.walker:
            return []
        routes = Routes(ground_of(self.letters.lower(), self.width), self.walker, self.feet)
        return [square for square in each(routes.reachable()) if square != self.walker.at.corner]


def scene_of(fight: Fight, *, full: bool) -> Scene | None:
    if not (grid := fight.grid):
        return None
    pieces, current = [], fight.current
    for creature in views.roster(fight, full=full):
        seen = fight.seen_at(creature)
        if box := seen or (full and creature.box):
            health = views.health(fight, creature)
            statuses = tuple(applied.name for applied in creature.statuses) if creature.hp else ()
            shown = health if full else health.public()
            pieces.append(
                Piece(
                    creature.name,
                    creature.kind,
                    box,
                    creature.state,
                    shown,
                    creature.marks,
                    statuses,
                    creature is current,
                    not seen,
                )
            )
    walker, feet = None, 0
    if current and fight.turn_of(current) and (full or not current.has_secret_numbers):
        feet = 0 if current.status_with(Trait.PRONE) else current.movement_left
        walker = walker_of(fight, current, full=False) if feet >= FEET and current.square else None
    letters = grid.letters if full else grid.ground(full=False).letters
    return Scene(
        grid.width, letters, grid.background, tuple(pieces), grid.trail, walker, feet if walker else 0
    )


def walker_of(fight: Fight, creature: Creature, *, full: bool, is_bound: bool = True) -> Walker:
    """Unless `full`, it knows only what the table does. If it `is_bound`, fear and confusion steer it."""
    assert creature.box
    foes: list[Box] = []
    others: list[Box] = []
    for other in fight.creatures:
        if other is not creature and not other.dead and (box := other.box if full else fight.seen_at(other)):
            (foes if other.hp and other.is_enemy != creature.is_enemy else others).append(box)
    feared, heading = None, None
    if is_bound:
        fear, turn = creature.status_with(Trait.AFRAID), fight.turn_of(creature)
        source = fight.find(fear.source) if fear else None
        feared = fight.seen_at(source) if source and source is not creature and not source.dead else None
        heading = STEPS.get(turn.direction) if turn and creature.status_with(Trait.CONFUSED) else None
    return Walker(creature.box, tuple(foes), tuple(others), feared, heading)
