"""Death rolls, stabilizing, the Final Stand and reviving."""

from typing import Literal

from bot.cogs.base import Cog, Group, Interaction, slash
from bot.service.suggestions import creatures
from rules.attributes import Attribute
from rules.commands.death import DeathRoll, FinalAct, FinalRoll, Revive, SetTerms, Stabilize
from rules.dice import Mode
from rules.model.creature import State

FALLEN = ("Whose, if it is not clear", creatures(lambda creature: creature.state is State.DEAD, own=True))


class Death(Cog):
    @slash(hunter=("Whose, if it is not clear", creatures(lambda creature: creature.downed, own=True)))
    async def deathroll(self, interaction: Interaction, hunter: str | None = None) -> None:
        """Make a Downed Hunter's death roll"""
        await self.play(interaction, DeathRoll(hunter))

    @slash(
        target=("The Downed Hunter", creatures(lambda creature: creature.downed)),
        means="Only the check rolls: Intellect against DT 15",
        helper=(
            "Who does it, if not your own Hunter",
            creatures(lambda creature: creature.can_act, own=True),
        ),
    )
    async def stabilize(
        self,
        interaction: Interaction,
        target: str,
        means: Literal["check", "tools", "ability", "item"] = "check",
        helper: str | None = None,
        roll: Mode = Mode.NORMAL,
    ) -> None:
        """Spend your action to bring a Downed neighbour to 1 HP"""
        await self.play(interaction, Stabilize(target, means, helper, roll))

    @slash(target=("Who", creatures(lambda creature: creature.dead)), hp="HP to come back with; 1 by default")
    async def revive(self, interaction: Interaction, target: str, hp: int = 1) -> None:
        """Overseer: overrule a death or a defeat"""
        await self.play(interaction, Revive(target, hp))


class FinalStand(Group, group_name="finalstand", group_description="A dead Hunter's last roll and action"):
    @slash(limits="What is and is not possible, as agreed with the player", hunter=FALLEN)
    async def set(
        self, interaction: Interaction, attribute: Attribute, dt: int, limits: str, hunter: str | None = None
    ) -> None:
        """Overseer: set the Final Stand's terms"""
        await self.play(interaction, SetTerms(attribute, dt, limits, hunter))

    @slash(hunter=FALLEN)
    async def roll(self, interaction: Interaction, hunter: str | None = None) -> None:
        """Make the final roll"""
        await self.play(interaction, FinalRoll(hunter))

    @slash(action="What you do", hunter=FALLEN)
    async def act(self, interaction: Interaction, action: str, hunter: str | None = None) -> None:
        """Take your last action"""
        await self.play(interaction, FinalAct(action, hunter))
