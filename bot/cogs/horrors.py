"""/horror: the Overseer's creatures, and their bestiary."""

from typing import Annotated, Any

import discord

from bot.cogs.base import Interaction, slash
from bot.cogs.options import ABILITY_TEXT, AbilityOptions, StatOptions
from bot.cogs.saved import SavedCommands
from bot.service import adding, saved, suggestions, teaching
from rules.commands.roster import Reveal
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.sheet import Kind

SAVED = ("Which Horror", suggestions.saved(Kind.HORROR))
NAME = ("A new name, or one from your bestiary", suggestions.saved(Kind.HORROR))
HP = "Its HP, instead of its level's"


class Horrors(
    SavedCommands, group_name="horror", group_description="Horrors in the fight, and your bestiary"
):
    kind = Kind.HORROR

    @slash(
        name=NAME,
        hp=HP,
        count="How many; they are numbered",
        hidden="Keep it secret until you reveal it",
        together="They share one Pace, so their turns follow each other",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        level: str | None = None,
        hp: int | None = None,
        count: int = 1,
        hidden: bool = False,
        together: bool = False,
        **stats: Annotated[Any, StatOptions({Kind.HORROR}, in_a_fight=True)],
    ) -> None:
        """Overseer: add a Horror to the fight; its numbers stay secret"""
        typed = Stats(name=name, level=level, hp=hp, **stats)
        await self.answer(interaction, adding.add_horror, typed, count, hidden, together)

    @slash(target=("Which, or a whole group; several with commas", suggestions.groups(lambda c: c.hidden)))
    async def reveal(self, interaction: Interaction, target: str) -> None:
        """Overseer: bring a hidden Horror into view"""
        await self.play(interaction, Reveal(target))

    @slash(name="Its name", hp=HP, player="Who controls it, if not you")
    async def ally(
        self,
        interaction: Interaction,
        name: str,
        level: str | None = None,
        hp: int | None = None,
        player: discord.User | None = None,
        **stats: Annotated[Any, StatOptions({Kind.ALLY}, in_a_fight=True)],
    ) -> None:
        """Overseer: add an ally, whose numbers are public"""
        typed = Stats(name=name, level=level, hp=hp, **stats)
        await self.answer(interaction, adding.add_ally, typed, player.id if player else None)

    @slash(name=NAME, hp=HP)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        level: str | None = None,
        hp: int | None = None,
        **stats: Annotated[Any, StatOptions({Kind.HORROR})],
    ) -> None:
        """Put a Horror in your private bestiary, or change one"""
        typed = Stats(name=name, level=level, hp=hp, **stats)
        await self.answer(interaction, saved.save_horror, typed)

    @slash(
        horror=SAVED,
        name=("The attack's name", suggestions.saved_abilities(kind)),
        remove="Drop it",
        **ABILITY_TEXT,
    )
    async def attack(
        self,
        interaction: Interaction,
        horror: str,
        name: str,
        remove: bool = False,
        **typed: Annotated[Any, AbilityOptions(only_of_attacks=True)],
    ) -> None:
        """Give a Horror in your bestiary an attack"""
        await self.answer(
            interaction, teaching.teach, self.kind, horror, AbilityText(name=name, **typed), remove
        )

    @slash(
        horror=SAVED,
        name=("The ability's name", suggestions.saved_abilities(kind)),
        remove="Drop it",
        **ABILITY_TEXT,
    )
    async def ability(
        self,
        interaction: Interaction,
        horror: str,
        name: str | None = None,
        remove: bool = False,
        **parts: Annotated[Any, AbilityOptions()],
    ) -> None:
        """Save an ability: healing, a barrier, a reaction and more; with no options, a form asks"""
        await self.answer(
            interaction, teaching.by_options, self.kind, horror, name, AbilityText(**parts), remove
        )

    @slash(horror=SAVED)
    async def show(self, interaction: Interaction, horror: str) -> None:
        """Show a Horror from your bestiary"""
        await self.answer(interaction, saved.show_horror, horror)

    @slash(horror=SAVED)
    async def delete(self, interaction: Interaction, horror: str) -> None:
        """Delete a Horror from your bestiary"""
        await self.answer(interaction, saved.delete, self.kind, horror)
