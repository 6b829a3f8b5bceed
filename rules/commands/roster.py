"""Adding, revealing, correcting and removing creatures."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from rules import authority, limits
from rules.actions import approvals
from rules.combat import party, placing, roster
from rules.commands.base import Command, Ruling, Scope, Whom, find_all, names_a_secret_sheet, with_groups
from rules.context import Context
from rules.death import dying
from rules.events import Corrected, LayoutUnused, MapMade, Reassigned, Removed
from rules.input import stats
from rules.input.fields import Stats
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.grid import Layout, Placement
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal, refuse_if
from rules.text import fold
from rules.visibility import views
from rules.visibility.views import mention


class AddAlly(Ruling, frozen=True):
    public = True
    stats: Stats
    player: int | None = None

    def apply(self, context: Context) -> None:
        sheet = stats.new_sheet(Kind.ALLY, self.stats, context.homebrew)
        roster.require_free(context, sheet.name)
        roster.admit(context, sheet, sheet.name, self.stats.pace, player=self.player)


class AddHorror(Ruling, frozen=True):
    stats: Stats
    count: int = 1
    hidden: bool = False
    saved: Sheet | None = None
    together: bool = False  # they share one Pace

    @property
    def arrivals(self) -> int:
        return self.count

    @property
    def size(self) -> int:
        return self.saved.size if self.saved else 1

    @property
    def kind_key(self) -> str:
        """What a layout knows it by."""
        return fold(self.saved.name if self.saved else "")

    def apply(self, context: Context) -> None:
        self.add(context, context.token() if self.together else None)

    def add(self, context: Context, group: str | None) -> list[Creature]:
        if self.saved:
            sheet = self.saved.as_sheet()
            stats.revise_horror(sheet, self.stats, context.homebrew)
        else:
            sheet = stats.new_sheet(Kind.HORROR, self.stats, context.homebrew)
        count = limits.within("a count", self.count, 1, limits.CREATURES)
        among = (context.fight.creatures if self.hidden else context.fight.visible) + context.fight.benched
        return [
            roster.admit(context, sheet, name, self.stats.pace, hidden=self.hidden, group=group)
            for name in roster.numbered(sheet.name, count, among)
        ]


class Reveal(Ruling, frozen=True):
    target: Whom

    def apply(self, context: Context) -> None:
        hidden = [creature for creature in context.fight.creatures if creature.hidden]
        horrors = find_all(context, with_groups(context.fight, self.target, hidden))
        if seen := next((horror for horror in horrors if not horror.hidden), None):
            raise Refusal(f"{seen.name} is already in view. /horror add hidden:True adds one unseen.")
        roster.reveal(context, horrors)


class AddWave(Ruling, frozen=True):
    """Its layout is used only by a fight that has no map yet. Those whom it has under fog arrive hidden."""

    horrors: tuple[AddHorror, ...]
    layout: Layout | None = None
    is_being_laid_out: bool = False  # so everyone keeps the name and order of the line-up

    @property
    def arrivals(self) -> int:
        return sum(arrival.count for arrival in self.horrors)

    def apply(self, context: Context) -> None:
        fight, layout = context.fight, self.layout
        for arrival, group, places, is_fogged in sorted(
            self._parts(context), key=lambda part: part[0].hidden
        ):
            horrors = arrival.add(context, group)
            for horror, place in zip(horrors, () if fight.grid else places, strict=False):
                horror.square, horror.size, horror.waits_in_fog = place[0], place[1] or horror.size, is_fogged
        if layout and fight.grid:
            context.tell(LayoutUnused())
        elif layout:
            fight.grid = layout.grid
            context.tell(MapMade(layout.grid.box.width, layout.grid.box.height))
            placing.settle(context)

    def _parts(self, context: Context) -> Iterator[tuple[AddHorror, str | None, list[Placement], bool]]:
        """Each arrival with its group and squares, and apart from it, those of it who are under fog."""
        layout = self.layout
        left = {name: iter(places) for name, places in layout.places.items()} if layout else {}
        for arrival in sorted(self.horrors, key=lambda arrival: arrival.hidden):
            group = context.token() if arrival.together else None
            places = list(islice(left.get(arrival.kind_key, ()), arrival.count))
            may_hide = not arrival.hidden and not self.is_being_laid_out
            fogged = [
                p for p in places if layout and may_hide and layout.is_under_fog(p[0], p[1] or arrival.size)
            ]
            if rest := arrival.count - len(fogged):
                yield replace(arrival, count=rest), group, [p for p in places if p not in fogged], False
            if fogged:
                yield replace(arrival, count=len(fogged), hidden=True), group, fogged, True

    def layout_in(self, fight: Fight) -> Layout | None:
        """Of a fight that has these Horrors and nobody else."""
        places: dict[str, list[Placement]] = {}
        horrors = iter(fight.creatures)
        for arrival in sorted(self.horrors, key=lambda arrival: arrival.hidden):
            some = islice(horrors, arrival.count)
            own = [(c.square, None if c.size == arrival.size else c.size) for c in some if c.square]
            places.setdefault(arrival.kind_key, []).extend(own)
        return Layout(replace(fight.grid, trail=()), places) if fight.grid else None


class Remove(Ruling, frozen=True):
    """A Hunter stays in the party."""

    public = True
    target: Whom

    def apply(self, context: Context) -> None:
        for leaver in find_all(context, with_groups(context.fight, self.target, context.fight.creatures)):
            context.fight.xp_of_the_removed += party.worth(leaver)
            stays = leaver.kind is Kind.HUNTER and not leaver.is_copy
            (party.bench if stays else roster.remove)(context, leaver, Removed(mention(leaver)))


class Edit(Command, frozen=True):
    scope = Scope.ANYWHERE
    target: Whom
    stats: Stats
    player: int | None = None

    def apply(self, context: Context) -> None:
        creatures = find_all(context, self.target)
        if self.stats.name is not None and creatures[1:]:
            raise Refusal("Rename one creature at a time.")
        for creature in creatures:
            self._correct(context, creature)

    def _correct(self, context: Context, creature: Creature) -> None:
        fight, typed, first_event = context.fight, self.stats, len(context.events)
        fields = typed.given + (["player"] if self.player else [])
        if not fields:
            raise Refusal("Say what to change, such as name, hp or pace.")
        authority.require_may_correct(fight, context.actor, creature, fields)
        if typed.hp is not None:
            refuse_if(dying.why_not_alive(creature))
        if typed.level is not None and creature.kind is not Kind.HUNTER:
            raise Refusal(f"{creature.name}'s level gave it its numbers. Change those instead.")
        if self.player and creature.is_enemy:
            raise Refusal("Only the Overseer plays a Horror. /horror ally adds a creature for a player.")
        old_name, old_hp = creature.name, creature.hp
        if typed.hp is not None or typed.max_hp is not None:
            fight.forget_hit(creature)
        stats.revise(creature, typed, context.homebrew)
        if typed.pace is not None:
            creature.pace = roster.read_pace(typed.pace)
        if self.player and self.player != creature.player:
            creature.player, creature.away, creature.lent_to = self.player, None, None
            context.tell(Reassigned(mention(creature), self.player))
            approvals.ask(context, creature, creature.abilities)
        if creature.name != old_name:
            roster.rename(context, creature, old_name)
        told_at = len(context.events)
        new_hp, creature.hp = creature.hp, old_hp
        dying.rise(context, creature, new_hp)
        if old_hp and not new_hp:
            dying.fall(context, creature)
        if set(fields) - {"name", "player"} or len(context.events) == first_event:
            context.events.insert(told_at, Corrected(mention(creature), views.creature_view(fight, creature)))

    def is_public(self, context: Context) -> bool:
        return not names_a_secret_sheet(context) or not any(isinstance(e, Corrected) for e in context.events)
