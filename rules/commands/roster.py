"""Adding, revealing, correcting and removing creatures."""

from collections import defaultdict

from rules import authority, limits
from rules.actions import approvals
from rules.combat import party, roster
from rules.commands.base import Command, Ruling, Scope, Whom, find_all, names_a_secret_sheet
from rules.context import Context
from rules.death import dying
from rules.events import Corrected, Reassigned, Removed
from rules.input import stats
from rules.input.fields import Stats
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal, refuse_if
from rules.text import split_list, unaccented, without_number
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

    def apply(self, context: Context) -> None:
        if self.saved:
            sheet = self.saved.as_sheet()
            stats.revise_horror(sheet, self.stats, context.homebrew)
        else:
            sheet = stats.new_sheet(Kind.HORROR, self.stats, context.homebrew)
        count = limits.within("a count", self.count, 1, limits.CREATURES)
        among = (context.fight.creatures if self.hidden else context.fight.visible) + context.fight.benched
        group = context.token() if self.together else None
        for name in roster.numbered(sheet.name, count, among):
            roster.admit(context, sheet, name, self.stats.pace, hidden=self.hidden, group=group)


def _with_groups(fight: Fight, whom: Whom, among: list[Creature]) -> Whom:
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


class Reveal(Ruling, frozen=True):
    target: Whom

    def apply(self, context: Context) -> None:
        hidden = [creature for creature in context.fight.creatures if creature.hidden]
        horrors = find_all(context, _with_groups(context.fight, self.target, hidden))
        if seen := next((horror for horror in horrors if not horror.hidden), None):
            raise Refusal(f"{seen.name} is already in view. /horror add hidden:True adds one unseen.")
        roster.reveal(context, horrors)


class AddWave(Ruling, frozen=True):
    horrors: tuple[AddHorror, ...]

    def apply(self, context: Context) -> None:
        for arrival in sorted(self.horrors, key=lambda arrival: arrival.hidden):
            arrival.apply(context)


class Remove(Ruling, frozen=True):
    """A Hunter stays in the party."""

    public = True
    target: Whom

    def apply(self, context: Context) -> None:
        for leaver in find_all(context, _with_groups(context.fight, self.target, context.fight.creatures)):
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
            creature.player, creature.away = self.player, None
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
