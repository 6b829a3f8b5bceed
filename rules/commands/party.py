"""Who is in the party, and what befalls it between fights: rounds, rest, Fatigue and XP."""

from msgspec.structs import replace

from rules import authority, limits
from rules.combat import party, turns
from rules.commands.base import Command, Ruling, Scope, Whom, find_all, find_living, living_hunters
from rules.context import Context
from rules.death import dying
from rules.events import Disbanded, FatigueGiven, Rested, RoundPassed, SatOut, XpGiven
from rules.model.creature import Creature
from rules.model.fight import FINAL_STAND, Awaited, Award, Fight
from rules.refusal import Refusal, refuse_if
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.text import listed, pick_several
from rules.visibility import views
from rules.visibility.views import mention


def _members(context: Context, typed: str) -> list[Creature]:
    """Hunters by name, with those who sit out."""
    return authority.all_named(replace(context.fight, creatures=context.fight.hunters), context.actor, typed)


def _living_party(context: Context, typed: str | None) -> list[Creature]:
    hunters = _members(context, typed) if typed else living_hunters(context)
    for hunter in hunters:
        refuse_if(dying.why_not_alive(hunter))
    return hunters


def why_not_sit_out(fight: Fight) -> str | None:
    late = fight.begun or fight.ended
    return "The fight has begun. The Overseer can /encounter remove a Hunter." if late else None


class SitOut(Command, frozen=True):
    public = True
    target: Whom

    def apply(self, context: Context) -> None:
        refuse_if(why_not_sit_out(context.fight))
        for hunter in find_all(context, self.target):
            authority.require_control(context.fight, context.actor, hunter)
            if context.fight.prompt(hunter, *Awaited):
                authority.require_overseer(
                    context.fight, context.actor, f"excuse the roll that {hunter.name} owes"
                )
            party.bench(context, hunter, SatOut(mention(hunter)))


class Leave(Command, frozen=True):
    public, scope = True, Scope.PARTY
    hunter: str | None = None

    def apply(self, context: Context) -> None:
        own = [c for c in context.fight.hunters if context.actor.id == (c.saved_by or c.away or c.player)]
        if not own:
            raise Refusal("You have no Hunter in this party.")
        if self.hunter is None and own[1:]:
            raise Refusal(f"Say who with the hunter option: {listed(c.name for c in own)}.")
        for hunter in (
            pick_several(self.hunter, own, lambda c: c.name, "Hunter of yours") if self.hunter else own
        ):
            party.dismiss(context, hunter)


class Dismiss(Ruling, frozen=True):
    public, scope = True, Scope.PARTY
    target: str

    def apply(self, context: Context) -> None:
        for hunter in _members(context, self.target):
            party.dismiss(context, hunter)


class Disband(Command, frozen=True):
    public, scope = True, Scope.PARTY

    def apply(self, context: Context) -> None:
        fight = context.fight
        authority.require_overseer_or_manager(fight.overseer, context.actor, "disband the party")
        refuse_if(None if fight.ended else "A fight is running. Use /encounter end first.")
        fight.creatures, fight.waiting, fight.requests, fight.disbanded = [], [], [], True
        fight.group_checks = fight.awards = fight.hits = ()
        context.tell(Disbanded())


def why_not_pass_round(fight: Fight) -> str | None:
    if not fight.ended:
        return "A fight is running, so /next moves time on."
    if not any(party.is_ailing(c) or (c.regenerates and 0 < c.hp < c.max_hp) for c in fight.creatures):
        return "Nobody is dying or afflicted, so a round would change nothing."
    return turns.why_not_go_on(
        replace(fight, waiting=[p for p in fight.waiting if p.kind not in FINAL_STAND])
    )


class PassRound(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE

    def apply(self, context: Context) -> None:
        fight = context.fight
        refuse_if(why_not_pass_round(fight))
        fight.token = context.token()
        context.tell(RoundPassed())
        for hunter in [hunter for hunter in fight.creatures if not hunter.dead]:
            turns.pass_turn(context, hunter)
        turns.settle(context)
        party.tell_who_ails(context)


class Rest(Command, frozen=True):
    """The Overseer rests everyone. Between fights, a player rests their own."""

    public, scope = True, Scope.ANYWHERE
    clear_fatigue: bool = False
    target: Whom | None = None

    def apply(self, context: Context) -> None:
        fight, actor = context.fight, context.actor
        if not fight.ended:
            authority.require_overseer(fight, actor, "call a rest during a fight")
        mine = [c for c in authority.controlled_by(fight, actor) if not c.is_enemy and not c.dead]
        resting = mine if self.target is None else find_living(context, self.target)
        if not resting:
            raise Refusal("There is no living Hunter here for you to rest.")
        for creature in resting:
            authority.require_control(fight, actor, creature)
            if creature.downed:
                authority.require_overseer(fight, actor, "let a Downed Hunter rest")
            refuse_if(f"{creature.name} is a Horror. Use /heal instead." if creature.is_enemy else None)
            self._rest(context, creature)

    def _rest(self, context: Context, creature: Creature) -> None:
        creature.rest(clear_fatigue=self.clear_fatigue)
        creature.set_hp(creature.hp)
        context.fight.forget_hit(creature)
        dying.wake(context, creature)
        context.tell(Rested(mention(creature), views.health(context.fight, creature), creature.fatigue))
        for applied in creature.statuses.copy():
            status = applied.status
            if status.turns or status.resist or {Trait.HELD, Trait.PRONE} & set(status.traits):
                applying.end(context, creature, applied, "rested")


class GiveFatigue(Ruling, frozen=True):
    public, scope = True, Scope.PARTY
    points: int = 1
    target: str | None = None

    def apply(self, context: Context) -> None:
        limits.within("points", self.points, -limits.MODIFIER, limits.MODIFIER)
        for hunter in _living_party(context, self.target):
            hunter.fatigue = max(0, min(hunter.fatigue + self.points, limits.MODIFIER))
            context.tell(FatigueGiven(mention(hunter), hunter.fatigue))


class GiveXp(Ruling, frozen=True):
    public, scope = True, Scope.PARTY
    amount: int
    target: str | None = None

    def apply(self, context: Context) -> None:
        limits.within("an amount", self.amount, -limits.XP, limits.XP)
        _give_xp(context, _living_party(context, self.target), self.amount)


class GiveAward(Ruling, frozen=True):
    """Each Hunter who fought and lives gets the whole of it."""

    public, scope = True, Scope.PARTY
    award: Award

    def apply(self, context: Context) -> None:
        fight = context.fight
        hunters = [hunter for hunter in fight.hunters if hunter.id in self.award.hunters and not hunter.dead]
        if not hunters:
            raise Refusal(
                "No Hunter from that fight is alive and in the party. /party xp gives XP to others."
            )
        fight.awards = tuple(award for award in fight.awards if award != self.award)
        _give_xp(context, hunters, self.award.xp)


def _give_xp(context: Context, hunters: list[Creature], amount: int) -> None:
    for hunter in hunters:
        hunter.xp = max(0, min(hunter.xp + amount, limits.XP))
        context.tell(XpGiven(mention(hunter), amount, hunter.xp))
