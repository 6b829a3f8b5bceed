"""/map."""

import discord

from bot.cogs.base import Group, Interaction, slash
from bot.picture import uploads
from bot.service import maps, suggestions
from rules.commands.maps import PlaceOnMap, RemoveMap, SetFog, SetTerrain
from rules.model.grid import Terrain

PREPARED = ("A prepared encounter, to lay out in private", suggestions.prepared_encounters)
AREA = "A rectangle like C1-E3, or all; several with commas"


class Maps(Group, group_name="map", group_description="The fight's map"):
    @slash(
        size="Squares across by down, like 12x10", image="A background, stretched to fit", prepared=PREPARED
    )
    async def create(
        self,
        interaction: Interaction,
        size: str,
        image: discord.Attachment | None = None,
        prepared: str | None = None,
    ) -> None:
        """Overseer: put the fight on a map of 5 ft squares"""
        if image is None:
            await self.answer(interaction, maps.create, size, None, prepared)
        else:
            await self.answer_with_file(
                interaction,
                image,
                uploads.SIZE_LIMIT,
                lambda call, data: maps.create(call, size, data, prepared),
            )

    @slash(
        target=("Who; several with commas, a group, or party", suggestions.on_the_map),
        at="A square, like C4",
        size="Squares wide: 1, 2 or 3",
        prepared=PREPARED,
    )
    async def place(
        self,
        interaction: Interaction,
        target: str,
        at: str,
        size: int | None = None,
        prepared: str | None = None,
    ) -> None:
        """Overseer: put a creature on a square"""
        await self.answer(interaction, maps.change, PlaceOnMap(target, at, size), prepared)

    @slash(area=AREA, kind="Walls block paths and sight; difficult ground costs double", prepared=PREPARED)
    async def terrain(
        self, interaction: Interaction, area: str, kind: Terrain, prepared: str | None = None
    ) -> None:
        """Overseer: make squares wall, difficult ground or floor"""
        await self.answer(interaction, maps.change, SetTerrain(area, kind), prepared)

    @slash(area=AREA, reveal="Lift the fog instead", prepared=PREPARED)
    async def fog(
        self, interaction: Interaction, area: str, reveal: bool = False, prepared: str | None = None
    ) -> None:
        """Overseer: hide squares from the players, or reveal them"""
        await self.answer(interaction, maps.change, SetFog(area, reveal), prepared)

    @slash(prepared=PREPARED)
    async def show(self, interaction: Interaction, prepared: str | None = None) -> None:
        """See the whole map in private; the Overseer sees through fog"""
        await self.answer(interaction, maps.show, prepared)

    @slash(prepared=PREPARED)
    async def remove(self, interaction: Interaction, prepared: str | None = None) -> None:
        """Overseer: play on without the map"""
        await self.answer(interaction, maps.change, RemoveMap(), prepared)
