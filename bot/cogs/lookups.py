"""Looking things up, rolling freely, and every button."""

from typing import Any, cast

import discord

from bot.cogs.base import Cog, Interaction, slash
from bot.cogs.options import ANYONE, Sense
from bot.delivery import components
from bot.service import clicks, logs, lookups, rolls, submitting, suggestions
from rules.attributes import Attribute
from rules.dice import Mode
from rules.model.sheet import Kind


class Lookups(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self.answer(interaction, clicks.click, data["custom_id"], data.get("values", []), None)
        elif interaction.type is discord.InteractionType.modal_submit:
            form = dict(components.submitted(data["components"]))
            await self.answer(interaction, submitting.submit, data["custom_id"], form)

    @slash()
    async def tracker(self, interaction: Interaction) -> None:
        """See the whole fight in private; the Overseer sees every number"""
        self.bot.access.try_again(interaction.channel_id or 0)
        await self.answer(interaction, lookups.tracker)

    @slash(creature=ANYONE)
    async def sheet(self, interaction: Interaction, creature: str | None = None) -> None:
        """See one creature's numbers, attacks and statuses"""
        await self.answer(interaction, lookups.sheet, creature)

    @slash(
        creature=("Only what concerns this creature", suggestions.logged_creatures),
        since_my_turn="Only what has happened since your last turn",
        fight=("An earlier fight in this channel", suggestions.past_fights),
        download="As a Markdown file",
    )
    async def log(
        self,
        interaction: Interaction,
        creature: str | None = None,
        since_my_turn: bool = False,
        fight: int | None = None,
        download: bool = False,
    ) -> None:
        """Read what happened, with every roll"""
        await self.answer(interaction, logs.show_log, creature, since_my_turn, fight, download)

    @slash(
        dice="Like 2d10+3, 2d10+Str or 4d6kh3, and a comment if you like",
        private="Only you see it",
        hunter=("Whose attribute, if you have several Hunters", suggestions.saved(Kind.HUNTER)),
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        roll: Mode = Mode.NORMAL,
        private: bool = False,
        hunter: str | None = None,
    ) -> None:
        """Roll any dice, in or out of a fight"""
        await self.answer(interaction, rolls.roll, dice, roll, private, hunter)

    @slash(
        dt="A check's DT; leave it out for a Downed Hunter's odds",
        modifier="Added to the roll",
        creature=ANYONE,
    )
    async def odds(
        self,
        interaction: Interaction,
        dt: int | None = None,
        attribute: Attribute | None = None,
        modifier: int = 0,
        roll: Mode = Mode.NORMAL,
        sense: Sense | None = None,
        creature: str | None = None,
    ) -> None:
        """The exact chance of a check, or of a Downed Hunter staying alive"""
        if dt is None:
            await self.answer(interaction, rolls.survival_odds, creature)
        else:
            await self.answer(interaction, rolls.check_odds, dt, attribute, modifier, roll, creature, sense)

    @slash()
    async def help(self, interaction: Interaction) -> None:
        """How to play, in one screen"""
        await self.answer(interaction, lookups.help_page)
