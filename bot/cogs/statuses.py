"""/status."""

from typing import TypedDict, Unpack

from bot.cogs.base import Group, Interaction, slash
from bot.cogs.options import Option, Resistance
from bot.service import lookups, suggestions
from rules.commands.statuses import AddStatus, EditStatus, RemoveStatus
from rules.statuses.table import Timing


class Overrides(TypedDict, total=False):
    dt: int | None
    resist: Resistance | None
    turns: int | None
    damage: str | None
    timing: Timing | None


OVERRIDES: dict[str, str | Option] = {
    "dt": "The DT of its check, instead of the source's CT",
    "resist": "The attribute of its check, or none",
    "turns": "A fixed length, in the bearer's turns",
    "damage": "Its damage each turn, like 2d4",
    "timing": "When in the turn its damage comes",
}
BEARERS: Option = ("Who; several with commas", suggestions.creatures(lambda c: c.statuses, several=True))
BORNE: Option = ("Which status", suggestions.borne_statuses)


class Statuses(Group, group_name="status", group_description="Apply, change and look up statuses"):
    @slash(hostile="Whether it forces a Downed Hunter's death roll", **OVERRIDES)
    async def add(
        self,
        interaction: Interaction,
        target: str,
        status: str,
        source: str | None = None,
        hostile: bool | None = None,
        **overrides: Unpack[Overrides],
    ) -> None:
        """Overseer: apply a status"""
        await self.play(
            interaction,
            AddStatus(target, status, source=source, hostile=hostile, **overrides),
        )

    @slash(target=BEARERS, status=BORNE, **OVERRIDES)
    async def edit(
        self,
        interaction: Interaction,
        target: str,
        status: str,
        **overrides: Unpack[Overrides],
    ) -> None:
        """Overseer: change a status's DT, check, length or damage"""
        await self.play(interaction, EditStatus(target, status, **overrides))

    @slash(target=BEARERS, status=BORNE, reason="Why, for the table")
    async def remove(
        self, interaction: Interaction, target: str, status: str, reason: str | None = None
    ) -> None:
        """Overseer: end a status"""
        await self.play(interaction, RemoveStatus(target, status, reason))

    @slash("list", target=BEARERS)
    async def list_(self, interaction: Interaction, target: str | None = None) -> None:
        """What is on whom, and how it ends"""
        await self.answer(interaction, lookups.statuses, target)

    @slash()
    async def info(self, interaction: Interaction, status: str) -> None:
        """What a status does"""
        await self.answer(interaction, lookups.status_info, status)
