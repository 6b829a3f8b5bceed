"""/hunter: a player's saved Hunters."""

from typing import Annotated, Any

from bot.cogs.base import Interaction, slash
from bot.cogs.options import ABILITY_TEXT, HUNTER_LEVEL, AbilityOptions, StatOptions
from bot.cogs.saved import SavedCommands
from bot.service import hunters, saved, suggestions, teaching
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.sheet import Kind

SAVED = ("Which Hunter", suggestions.saved(Kind.HUNTER))


class Hunters(SavedCommands, group_name="hunter", group_description="Your saved Hunters"):
    kind = Kind.HUNTER

    @slash(name="Their name", level=HUNTER_LEVEL)
    async def create(
        self,
        interaction: Interaction,
        name: str | None = None,
        max_hp: int | None = None,
        **stats: Annotated[Any, StatOptions({Kind.HUNTER})],
    ) -> None:
        """Make a Hunter; with no options, a form asks for their scores"""
        await self.answer(interaction, hunters.create, Stats(name=name, max_hp=max_hp, **stats))

    @slash(hunter=SAVED)
    async def show(self, interaction: Interaction, hunter: str) -> None:
        """Show a saved Hunter"""
        await self.answer(interaction, hunters.show, hunter)

    @slash(
        hunter=SAVED, name="A new name", level=HUNTER_LEVEL, hp="Current HP; above 0 it brings back the dead"
    )
    async def edit(
        self,
        interaction: Interaction,
        hunter: str,
        name: str | None = None,
        hp: int | None = None,
        max_hp: int | None = None,
        **stats: Annotated[Any, StatOptions({Kind.HUNTER}, corrects=True)],
    ) -> None:
        """Change a saved Hunter"""
        typed = Stats(name=name, hp=hp, max_hp=max_hp, **stats)
        await self.answer(interaction, hunters.edit_hunter, typed, hunter)

    @slash(
        hunter=SAVED,
        name=("The attack's name", suggestions.saved_abilities(kind)),
        remove="Drop it",
        **ABILITY_TEXT,
    )
    async def attack(
        self,
        interaction: Interaction,
        hunter: str,
        name: str,
        remove: bool = False,
        **typed: Annotated[Any, AbilityOptions(only_of_attacks=True)],
    ) -> None:
        """Save an attack, which becomes a button on your turns"""
        await self.answer(
            interaction, teaching.teach, self.kind, hunter, AbilityText(name=name, **typed), remove
        )

    @slash(
        hunter=SAVED,
        name=("The ability's name", suggestions.saved_abilities(kind)),
        remove="Drop it",
        **ABILITY_TEXT,
    )
    async def ability(
        self,
        interaction: Interaction,
        hunter: str,
        name: str | None = None,
        remove: bool = False,
        **parts: Annotated[Any, AbilityOptions()],
    ) -> None:
        """Save an ability: healing, a barrier, a reaction and more; with no options, a form asks"""
        await self.answer(
            interaction, teaching.by_options, self.kind, hunter, name, AbilityText(**parts), remove
        )

    @slash(hunter=SAVED)
    async def delete(self, interaction: Interaction, hunter: str) -> None:
        """Delete a saved Hunter"""
        await self.answer(interaction, saved.delete, self.kind, hunter)

    @slash()
    async def forget(self, interaction: Interaction) -> None:
        """Delete all that you have saved, and erase your name from every log"""
        await self.answer(interaction, hunters.offer_to_forget)
