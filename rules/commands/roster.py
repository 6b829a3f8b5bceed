"""Joining, adding, revealing, correcting, resting and leaving."""

from msgspec.structs import replace

from rules import authority, limits
from rules.combat import roster
from rules.commands.base import Command, Ruling, Who, Whom, find, find_all, names_a_secret_sheet
from rules.context import Context
from rules.death import dying
from rules.events import Corrected, Reassigned, Rested
from rules.input import stats
from rules.input.fields import Stats
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal, refuse_if
from rules.visibility import views
from rules.visibility.views import mention


class Join(Command, frozen=True):
    public = True
    stats: Stats
    player: int | None = None
    saved: Sheet | None = None

    def apply(self, context: Context) -> None:
        fight, actor, saved = context.fight, context.actor, self.saved
        player = self.player or actor.id
        authority.require_may_join(fight, actor, player)
        if saved:
            if any(c.saved_by == player and c.saved and c.saved.name == saved.name for c in fight.creatures):
                raise Refusal(f"{saved.name} is already in this fight. /edit corrects a Hunter.")
            if saved.dead:
                raise Refusal(f"{saved.name} is dead. Use another name, or give them HP with /hunter edit.")
            sheet = saved.as_sheet()
            stats.revise(sheet, replace(self.stats, name=None), context.homebrew)
        else:
            sheet = stats.new_sheet(Kind.HUNTER, self.stats, context.homebrew)
        roster.require_free(context, sheet.name)
        known = (player, sheet.overseer if saved else actor.id)
        sheet.overseer = fight.overseer
        hunter = roster.admit(context, sheet, sheet.name, self.stats.pace, player=player)
        hunter.saved, hunter.saved_by = saved or sheet, player
        hunter.unclaimed = actor.id not in known and fight.overseer not in known
        if player != actor.id:
            context.tell(Reassigned(mention(hunter), player))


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

    def apply(self, context: Context) -> None:
        if self.saved:
            sheet = self.saved.as_sheet()
            stats.revise_horror(sheet, self.stats, context.homebrew)
        else:
            sheet = stats.new_sheet(Kind.HORROR, self.stats, context.homebrew)
        count = limits.within("a count", self.count, 1, limits.CREATURES)
        among = context.fight.creatures if self.hidden else context.fight.visible
        for name in roster.numbered(sheet.name, count, among):
            roster.admit(context, sheet, name, self.stats.pace, hidden=self.hidden)


class Reveal(Ruling, frozen=True):
    target: Whom

    def apply(self, context: Context) -> None:
        horrors = find_all(context, self.target)
        if seen := next((horror for horror in horrors if not horror.hidden), None):
            raise Refusal(f"{seen.name} is already in view. /horror add hidden:True adds one unseen.")
        roster.reveal(context, horrors)


class Remove(Ruling, frozen=True):
    public = True
    target: Whom

    def apply(self, context: Context) -> None:
        for leaver in find_all(context, self.target):
            roster.remove(context, leaver)


class Edit(Command, frozen=True):
    target: Who
    stats: Stats
    player: int | None = None

    def apply(self, context: Context) -> None:
        fight, typed, creature = context.fight, self.stats, find(context, self.target)
        fields = typed.given + (["player"] if self.player else [])
        if not fields:
            raise Refusal("Say what to change, such as name, hp or pace.")
        authority.require_may_correct(fight, context.actor, creature, fields)
        if typed.hp is not None:
            refuse_if(dying.why_not_alive(creature))
        if self.player and creature.is_enemy:
            raise Refusal("Only the Overseer plays a Horror. /horror ally adds a creature for a player.")
        old_name, old_hp = creature.name, creature.hp
        stats.revise(creature, typed, context.homebrew)
        if typed.pace is not None:
            creature.pace = roster.read_pace(typed.pace)
        if self.player and self.player != creature.player:
            creature.player = self.player
            context.tell(Reassigned(mention(creature), self.player))
        if creature.name != old_name:
            roster.rename(context, creature, old_name)
        told_at = len(context.events)
        new_hp, creature.hp = creature.hp, old_hp
        dying.rise(context, creature, new_hp)
        if old_hp and not new_hp:
            dying.fall(context, creature)
        if set(fields) - {"name", "player"} or not context.events:
            context.events.insert(told_at, Corrected(mention(creature), views.creature_view(fight, creature)))

    def is_public(self, context: Context) -> bool:
        return not names_a_secret_sheet(context) or not any(isinstance(e, Corrected) for e in context.events)


class Rest(Ruling, frozen=True):
    public = True
    clear_fatigue: bool = False

    def apply(self, context: Context) -> None:
        party = [
            creature for creature in context.fight.creatures if not creature.is_enemy and not creature.dead
        ]
        if not party:
            raise Refusal("There is no living Hunter here to rest.")
        for creature in party:
            creature.rest(clear_fatigue=self.clear_fatigue)
            creature.set_hp(creature.hp)
            dying.wake(context, creature)
            context.tell(Rested(mention(creature), views.health(context.fight, creature), creature.fatigue))
