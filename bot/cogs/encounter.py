"""/encounter: the fight as a whole."""

from typing import Unpack

import discord

from bot.cogs.base import Group, Interaction, slash
from bot.cogs.options import RuleOptions, rule_changes
from bot.formats import export
from bot.service import ending, opening, parties, prepared, settings, suggestions
from rules.commands.encounter import SetCoOverseer, SetRules
from rules.commands.roster import Remove
from rules.commands.turns import Begin

PREPARED = ("Which prepared encounter", suggestions.prepared_encounters)


class Encounter(Group, group_name="encounter", group_description="Start, run and end a fight"):
    @slash(name="What to call it")
    async def start(self, interaction: Interaction, name: str | None = None) -> None:
        """Start a fight here, with you as its Overseer and your party seated"""
        await self.answer(interaction, opening.start, name)

    @slash()
    async def begin(self, interaction: Interaction) -> None:
        """Overseer: roll Pace and start round 1"""
        await self.play(interaction, Begin())

    @slash()
    async def end(self, interaction: Interaction) -> None:
        """Overseer: end the fight with a recap"""
        await self.answer(interaction, ending.end)

    @slash(user="The new Overseer")
    async def overseer(self, interaction: Interaction, user: discord.User) -> None:
        """Hand the fight to another Overseer"""
        await self.answer(interaction, parties.hand_over, user.id)

    @slash("co-overseer", user="Who", remove="Take the role away instead")
    async def co_overseer(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Overseer: share your powers and secrets with someone"""
        await self.play(interaction, SetCoOverseer(user.id, remove))

    @slash(target=("Who, or a whole group; several with commas", suggestions.groups(lambda creature: True)))
    async def remove(self, interaction: Interaction, target: str) -> None:
        """Overseer: take a creature out of the fight"""
        await self.play(interaction, Remove(target))

    @slash(reminder_hours="Nudge whoever is waited for after this long; 0 is off")
    async def rules(
        self, interaction: Interaction, reminder_hours: float | None = None, **rules: Unpack[RuleOptions]
    ) -> None:
        """See this fight's house rules and reminders; the Overseer can change them"""
        await self.answer(interaction, settings.of_the_fight, SetRules(rule_changes(rules), reminder_hours))

    @slash()
    async def export(self, interaction: Interaction) -> None:
        """Overseer: download the fight as a file"""
        await self.answer(interaction, opening.export_fight)

    @slash("import", file="A file from /encounter export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Carry on an exported fight here, with you as its Overseer"""
        await self.answer_with_file(interaction, file, export.SIZE_LIMIT, opening.import_fight)

    @slash(
        name="What to call it; players see this once it starts",
        horrors=("From your bestiary, like Ghoul x3, Wraith hidden", suggestions.lineup),
    )
    async def prepare(self, interaction: Interaction, name: str, horrors: str) -> None:
        """Keep a private line-up of Horrors for later"""
        await self.answer(interaction, prepared.prepare, name, horrors)

    @slash(name=PREPARED)
    async def load(self, interaction: Interaction, name: str) -> None:
        """Start a prepared encounter, or add it to the running fight as a wave"""
        await self.answer(interaction, prepared.load, name)

    @slash("list")
    async def list_(self, interaction: Interaction) -> None:
        """List your prepared encounters"""
        await self.answer(interaction, prepared.show_all)

    @slash(name=PREPARED)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a prepared encounter"""
        await self.answer(interaction, prepared.delete, name)
