"""/settings."""

from typing import Unpack

import discord

from bot.cogs.base import Cog, Interaction, slash
from bot.cogs.options import RuleOptions, rule_changes
from bot.service import settings, suggestions


class Server(Cog):
    @slash(
        overseer_role="The role needed to start encounters; @everyone for none",
        edit_status=("Open a custom status's form", suggestions.custom_statuses),
    )
    async def settings(
        self,
        interaction: Interaction,
        overseer_role: discord.Role | None = None,
        edit_status: str | None = None,
        **rules: Unpack[RuleOptions],
    ) -> None:
        """This server's house rules, custom statuses and damage types"""
        role = overseer_role.id if overseer_role else None
        await self.answer(interaction, settings.change, rule_changes(rules), role, edit_status)
