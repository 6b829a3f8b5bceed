"""Joining, turns, movement and corrections."""

from typing import Annotated, Any

import discord

from bot.cogs.base import Cog, Interaction, slash
from bot.cogs.options import HUNTER_LEVEL, StatOptions
from bot.service import adding, history, joining, suggestions
from rules.commands.absence import ComeBack, GoAway
from rules.commands.checks import Escape
from rules.commands.moving import Move
from rules.commands.turns import Next, PickUp, Skip, Sprint, Stand
from rules.input.fields import Stats
from rules.model.sheet import Kind

EVERYONE = suggestions.creatures(lambda creature: True, several=True)


class Turns(Cog):
    @slash(
        name=("A new Hunter's name, or a saved one", suggestions.saved(Kind.HUNTER)),
        player="Overseer: make a stand-in for this player",
        level=HUNTER_LEVEL,
    )
    async def join(
        self,
        interaction: Interaction,
        name: str | None = None,
        max_hp: int | None = None,
        hp: int | None = None,
        player: discord.User | None = None,
        **stats: Annotated[Any, StatOptions({Kind.HUNTER}, in_a_fight=True)],
    ) -> None:
        """Join the fight or party with a new or saved Hunter"""
        typed = Stats(name=name, max_hp=max_hp, hp=hp, **stats)
        await self.answer(interaction, joining.join, joining.Arrival(typed, player.id if player else None))

    @slash(
        target=("Who; several with commas, or party", EVERYONE),
        name="A new name",
        level=f"A Hunter's: {HUNTER_LEVEL}",
        player="Who plays this Hunter or ally",
    )
    async def edit(
        self,
        interaction: Interaction,
        target: str,
        name: str | None = None,
        hp: int | None = None,
        max_hp: int | None = None,
        player: discord.User | None = None,
        **stats: Annotated[
            Any, StatOptions(set(Kind), corrects=True, in_a_fight=True, without=("xp", "size"))
        ],
    ) -> None:
        """Correct a creature's name or numbers"""
        typed = Stats(name=name, hp=hp, max_hp=max_hp, **stats)
        await self.answer(interaction, adding.edit, typed, target, player.id if player else None)

    @slash(
        to=(
            "Overseer: who gets the next turn, out of order",
            suggestions.creatures(lambda creature: creature.in_play),
        )
    )
    async def next(self, interaction: Interaction, to: str | None = None) -> None:
        """End the current turn"""
        await self.play(interaction, Next(to))

    @slash()
    async def skip(self, interaction: Interaction) -> None:
        """Overseer: drop the oldest roll or ruling that the fight waits for"""
        await self.play(interaction, Skip())

    @slash(friend="Who plays your Hunter meanwhile, instead of the bot", back="End your absence")
    async def away(
        self, interaction: Interaction, friend: discord.User | None = None, back: bool = False
    ) -> None:
        """Have the bot make your rolls and pass your turns, until you act again"""
        await self.play(interaction, ComeBack() if back else GoAway(friend.id if friend else None))

    @slash(
        feet="How far; on a map, the most to go toward or away",
        to="On a map: a square, like C4",
        toward=("On a map: whom to go to", suggestions.seen_creatures),
        away=("On a map: whom to get away from", suggestions.seen_creatures),
    )
    async def move(
        self,
        interaction: Interaction,
        feet: int | None = None,
        to: str | None = None,
        toward: str | None = None,
        away: str | None = None,
        creature: str | None = None,
    ) -> None:
        """Spend movement; on a map, by the cheapest path"""
        await self.play(interaction, Move(feet, creature, to, toward, away))

    @slash()
    async def stand(self, interaction: Interaction, creature: str | None = None) -> None:
        """Get up from Prone, for half your Speed"""
        await self.play(interaction, Stand(creature))

    @slash()
    async def sprint(self, interaction: Interaction, creature: str | None = None) -> None:
        """Spend your action to double your Speed this turn"""
        await self.play(interaction, Sprint(creature))

    @slash()
    async def pickup(self, interaction: Interaction, creature: str | None = None) -> None:
        """Pick up your weapon, which ends Disarmed; it is ready next turn"""
        await self.play(interaction, PickUp(creature))

    @slash()
    async def escape(self, interaction: Interaction, creature: str | None = None) -> None:
        """Try to break a grapple"""
        await self.play(interaction, Escape(creature))

    @slash(reroll="Let undone rolls fall anew; the table is told")
    async def undo(self, interaction: Interaction, reroll: bool = False) -> None:
        """Overseer: take back the last change, whole; checks and rolls change nothing"""
        await self.answer(interaction, history.undo, reroll=reroll)

    @slash()
    async def redo(self, interaction: Interaction) -> None:
        """Overseer: bring back what was undone"""
        await self.answer(interaction, history.redo)
