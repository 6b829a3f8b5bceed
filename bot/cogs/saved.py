"""The subcommands that /hunter and /horror have in common."""

from typing import ClassVar

import discord

from bot.cogs.base import Group, Interaction, slash
from bot.formats import spreadsheet
from bot.service import importing, saved
from rules.model.sheet import Kind


class SavedCommands(Group):
    kind: ClassVar[Kind]

    @slash("list")
    async def list_(self, interaction: Interaction) -> None:
        """List those that you have saved"""
        await self.answer(interaction, saved.show_all, self.kind)

    @slash("import", file="A CSV, .xlsx or .ods file; leave it out to get a template")
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """Save several from a spreadsheet"""
        if file is None:
            await self.answer(interaction, importing.template, self.kind)
            return
        await self.answer_with_file(
            interaction,
            file,
            spreadsheet.SIZE_LIMIT,
            lambda call, data: importing.import_file(call, importing.Upload(self.kind, data)),
        )

    @slash()
    async def export(self, interaction: Interaction) -> None:
        """Download those that you have saved, as a spreadsheet"""
        await self.answer(interaction, importing.export, self.kind)
