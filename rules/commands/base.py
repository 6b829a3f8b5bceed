"""What every command is, and how it finds what it names."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum, auto
from typing import ClassVar

from msgspec import Struct

from rules import authority, limits
from rules.context import Context
from rules.death import dying
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.sheet import AppliedStatus, Kind
from rules.refusal import Refusal, refuse_if
from rules.text import fold, namesakes, pick, split_list, unaccented, without_number

Who = str | int  # a name as typed, or the id behind a button
Whom = str | tuple[int, ...]  # names with commas, or ids
NOBODY = "none"


class Scope(IntEnum):
    """Where a command works. Each takes in those above it."""

    FIGHT = auto()
    PARTY = auto()
    ANYWHERE = auto()  # on a player's own Hunters too, with no party


class Command(Struct, frozen=True):
    scope: ClassVar[Scope] = Scope.FIGHT
    overseer_only: ClassVar[bool] = False
    only_looks: ClassVar[bool] = False  # if it changes nothing, undo passes over it
    # Discord shows everyone the options of a command that is answered in public.
    public: ClassVar[bool] = False

    @abstractmethod
    def apply(self, context: Context) -> None: ...

    def is_public(self, context: Context) -> bool:
        """Asked once it is applied. One that names a hidden Horror never is."""
        return self.public

    @property
    def arrivals(self) -> int:
        """How many creatures it may add, which tells how long it takes."""
        return 0

    @property
    def names(self) -> str | None:
        """Whom it is about, as typed. Between fights, that tells which table is meant."""
        options = (getattr(self, option, None) for option in ("target", "creature", "hunter"))
        return next((typed for typed in options if isinstance(typed, str)), None)


class Ruling(Command, frozen=True):
    overseer_only = True


class Deed(Command, frozen=True):
    """What a creature does, under rules that the Overseer may bend. It heeds them before it rolls."""

    kinds: ClassVar[dict[str, type["Deed"]]] = {}

    def __init_subclass__(cls) -> None:
        Deed.kinds[cls.__name__] = cls

    @property
    @abstractmethod
    def deed(self) -> str:
        """As in “Amy asks to …”, without the targets."""


def _by_id(fight: Fight, creature_id: int) -> Creature:
    if not (creature := fight.find(creature_id)):
        raise Refusal("Someone that this is about has left the fight.")
    return creature


def find(context: Context, who: Who) -> Creature:
    fight = context.fight
    creature = _by_id(fight, who) if isinstance(who, int) else authority.named(fight, context.actor, who)
    return _noted(context, [creature])[0]


def find_all(context: Context, whom: Whom) -> list[Creature]:
    if isinstance(whom, str):
        return _noted(context, authority.all_named(context.fight, context.actor, whom))
    return _noted(context, [_by_id(context.fight, who) for who in whom])


def _noted(context: Context, creatures: list[Creature]) -> list[Creature]:
    context.named += creatures
    context.names_the_hidden |= any(creature.hidden for creature in creatures)
    return creatures


def find_living(context: Context, whom: Whom) -> list[Creature]:
    creatures = find_all(context, whom)
    for creature in creatures:
        refuse_if(dying.why_not_alive(creature))
    return creatures


def living_hunters(context: Context) -> list[Creature]:
    hunters = [c for c in context.fight.creatures if c.kind is Kind.HUNTER and not c.dead]
    refuse_if(None if hunters else "The party has nobody living here. Players press Join first.")
    return hunters


def find_own(
    context: Context, who: Who | None, option: str, fits: Callable[[Creature], object] | None = None
) -> Creature:
    """The creature that the actor acts for."""
    if who is None:
        return _noted(context, [authority.default_creature(context.fight, context.actor, option, fits)])[0]
    creature = find(context, who)
    authority.require_control(context.fight, context.actor, creature)
    return creature


def means_nobody(context: Context, who: Who | None) -> bool:
    """`none` does, unless it is someone's name."""
    known = authority.known_to(context.fight, context.actor)
    return isinstance(who, str) and fold(who) == NOBODY and not namesakes(who, known, lambda c: c.name)


def names_a_secret_sheet(context: Context) -> bool:
    return any(creature.has_secret_numbers for creature in context.named)


def find_status(bearer: Creature, typed: str) -> AppliedStatus:
    if not bearer.statuses:
        raise Refusal(f"{bearer.name} has no statuses. /status list shows who has.")
    return pick(typed, bearer.statuses, lambda applied: applied.name, f"status on {bearer.name}")


def read_dt(dt: int) -> int:
    return limits.within("a DT", dt, 1, limits.NUMBER)


def with_groups(fight: Fight, whom: Whom, among: list[Creature]) -> Whom:
    """Ghoul, or Ghouls, stands for Ghoul 1 to 4, unless it is someone's own name."""
    if not isinstance(whom, str):
        return whom

    by_stem, names = defaultdict(list), {unaccented(creature.name) for creature in among}
    for horror in (creature for creature in among if creature.is_enemy):
        by_stem[unaccented(without_number(horror.name))].append(horror)

    def members(typed: str) -> list[str]:
        name = unaccented(typed)
        alike = (
            by_stem.get(name) or by_stem.get(name.removesuffix("s")) or by_stem.get(name.removesuffix("es"))
        )
        if not alike or name in names:
            return [typed]
        groups = {horror.group for horror in alike if not horror.hidden}
        return [c.name for c in alike if not groups or not c.hidden or (c.group and c.group in groups)]

    return ",".join(dict.fromkeys(name for part in split_list(whom) for name in members(part))) or whom
