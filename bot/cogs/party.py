"""/party: the Hunters of a channel, between fights and in them."""

import discord

from bot.cogs.base import Group, Interaction, slash
from bot.service import lookups, opening, parties, suggestions
from rules.commands.party import Disband, Dismiss, GiveFatigue, GiveXp, PassRound
from rules.model.sheet import Kind

SOME = ("Who, if not the whole party; several with commas", suggestions.members)


class Party(Group, group_name="party", group_description="The Hunters who play in this channel"):
    @slash()
    async def start(self, interaction: Interaction) -> None:
        """Gather a party here with no fight, with you as its Overseer"""
        await self.answer(interaction, opening.start_party)

    @slash()
    async def show(self, interaction: Interaction) -> None:
        """See the party in private; the Overseer sees every sheet"""
        await self.answer(interaction, lookups.tracker)

    @slash()
    async def round(self, interaction: Interaction) -> None:
        """Overseer: between fights, let one turn pass for each Hunter"""
        await self.play(interaction, PassRound())

    @slash(amount="XP for each; below 0 takes some back", target=SOME)
    async def xp(self, interaction: Interaction, amount: int, target: str | None = None) -> None:
        """Overseer: give XP"""
        await self.play(interaction, GiveXp(amount, target))

    @slash(points="Points to add for each; 1 by default, and below 0 removes some", target=SOME)
    async def fatigue(self, interaction: Interaction, points: int = 1, target: str | None = None) -> None:
        """Overseer: give Fatigue"""
        await self.play(interaction, GiveFatigue(points, target))

    @slash(hunter=("Which Hunter, if you have several", suggestions.saved(Kind.HUNTER)))
    async def leave(self, interaction: Interaction, hunter: str | None = None) -> None:
        """Take your Hunter out of their party"""
        await self.answer(interaction, parties.leave, hunter)

    @slash(target=("Who; several with commas", suggestions.members))
    async def remove(self, interaction: Interaction, target: str) -> None:
        """Overseer: take a Hunter out of the party"""
        await self.play(interaction, Dismiss(target))

    @slash(user="The new Overseer")
    async def overseer(self, interaction: Interaction, user: discord.User) -> None:
        """Hand the party to another Overseer"""
        await self.answer(interaction, parties.hand_over, user.id)

    @slash()
    async def disband(self, interaction: Interaction) -> None:
        """Overseer: break the party up; each player keeps their Hunter"""
        await self.play(interaction, Disband())
