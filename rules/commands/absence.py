"""Going away, coming back, and passing for a player who does not answer."""

from rules.combat import absence
from rules.commands.base import Command, Ruling, Scope
from rules.context import Context
from rules.model.fight import Fight, Prompt
from rules.refusal import Refusal, refuse_if


class GoAway(Command, frozen=True):
    public, scope = True, Scope.PARTY
    friend: int | None = None

    def apply(self, context: Context) -> None:
        everyone, user = (*context.fight.creatures, *context.fight.benched), context.actor.id
        own = [creature for creature in everyone if creature.player == user]
        refuse_if(None if own else "You have no Hunter here, so nothing waits for you.")
        refuse_if("Name someone else as the friend, or leave it out." if self.friend == user else None)
        if self.friend and any(c.away == self.friend for c in everyone):
            raise Refusal("They are away too. Name someone else, or leave friend out.")
        context.events.clear()  # they were never back
        for creature in own:
            absence.go_away(context, creature, self.friend)


class ComeBack(Command, frozen=True):
    """Any command brings a player back. This one does nothing more."""

    public, scope = True, Scope.PARTY

    def apply(self, context: Context) -> None:
        refuse_if(None if context.events else "You are not away. Nothing more is needed.")


def awaited_of_players(fight: Fight) -> list[Prompt]:
    rolls = (prompt for prompt in fight.waiting if prompt.kind in absence.AUTOMATIC)
    return [prompt for prompt in rolls if fight.answerer(prompt) != fight.overseer]


def why_not_pass_for(fight: Fight) -> str | None:
    has_turn = not fight.waiting and fight.current and fight.runner(fight.current) != fight.overseer
    return (
        None if has_turn or awaited_of_players(fight) else "No player's roll or turn is holding the fight up."
    )


class PassFor(Ruling, frozen=True):
    """Makes the rolls that players owe. If the turn is one of theirs too, it ends."""

    public = True

    def apply(self, context: Context) -> None:
        fight = context.fight
        refuse_if(why_not_pass_for(fight))
        if fight.turn and fight.current and fight.runner(fight.current) != fight.overseer:
            fight.turn.is_passed = fight.runner(fight.current) in fight.awaited_users().values()
        for prompt in awaited_of_players(fight):
            if any(prompt is other for other in fight.waiting):
                absence.answer(context, prompt)
