"""Attacks, damage, healing and checks."""

from typing import Annotated, Any

from bot.cogs.base import Cog, Interaction, slash
from bot.cogs.options import ABILITY_TEXT, ANYONE, COMMON, AbilityOptions, Sense
from bot.service import checks, suggestions
from rules.attributes import Attribute
from rules.commands.abilities import MakeAttack, UseAbility
from rules.commands.checks import MakeCheck
from rules.commands.damage import Damage, Heal
from rules.commands.hits import AmendHit
from rules.commands.party import Rest
from rules.commands.requests import Treat
from rules.death.reacting import Change
from rules.dice import Mode
from rules.input.ability_fields import AbilityText

LIVING = suggestions.creatures(lambda creature: not creature.dead, several=True)
CHECKERS = suggestions.creatures(lambda creature: not creature.dead, own=True, several=True)


class Combat(Cog):
    @slash(
        attack=("A saved attack, or a new name to save this one under", suggestions.abilities),
        attacker=COMMON["creature"],
        dt="The DT to resist, instead of the attacker's CT",
        **ABILITY_TEXT,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        attack: str | None = None,
        roll: Mode = Mode.NORMAL,
        attacker: str | None = None,
        dt: int | None = None,
        modifier: int = 0,
        **typed: Annotated[Any, AbilityOptions(only_of_attacks=True)],
    ) -> None:
        """Roll to hit, deal damage and inflict a status, in one step"""
        await self.play(
            interaction, MakeAttack(target, attack, AbilityText(**typed), attacker, roll, dt, modifier)
        )

    @slash(
        ability=("A saved ability or attack", suggestions.abilities),
        target=("Who, if not yourself; several with commas, or party or horrors", LIVING),
        at=("On a map: a square or a creature, to aim an area at", suggestions.seen_creatures),
        dt="The DT to resist, instead of the user's CT",
    )
    async def use(
        self,
        interaction: Interaction,
        ability: str,
        target: str | None = None,
        at: str | None = None,
        roll: Mode = Mode.NORMAL,
        modifier: int = 0,
        creature: str | None = None,
        dt: int | None = None,
    ) -> None:
        """Use a saved ability"""
        await self.play(
            interaction, UseAbility(target, ability, AbilityText(), creature, roll, dt, modifier, at=at)
        )

    @slash(target=ANYONE, how="To spare is to make an instant death into being Downed")
    async def amend(self, interaction: Interaction, target: str, how: Change) -> None:
        """Overseer: change the last hit on one creature"""
        await self.play(interaction, AmendHit(target, how))

    @slash(
        amount="Like 7, 2d6+1, or 2d8 slashing + 1d6 fire",
        type=("The damage type", suggestions.damage_types),
        status=("Overseer: a status that comes with it", suggestions.statuses),
        dt="Overseer: the DT of that status's check",
        spare="Overseer: it can't kill outright",
        material="What it is made of, like silver",
    )
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        type: str | None = None,
        status: str | None = None,
        source: str | None = None,
        dt: int | None = None,
        spare: bool = False,
        material: str | None = None,
    ) -> None:
        """Deal damage, with no roll to hit"""
        await self.play(interaction, Damage(target, amount, type, status, source, spare, dt, material))

    @slash(
        amount="Like 5 or 2d4; for an item its size, like d4",
        barrier="Give a barrier, which absorbs damage, instead of HP",
        item_dt="Makes it a healing item, with this DT",
        healer=("Who heals, if not your own Hunter", suggestions.creatures(lambda creature: True, own=True)),
    )
    async def heal(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        item_dt: int | None = None,
        healer: str | None = None,
        barrier: bool = False,
    ) -> None:
        """Restore HP, or give a barrier"""
        await self.play(interaction, Heal(target, amount, item_dt, healer, barrier))

    @slash(target=ANYONE, status=("Which status", suggestions.borne_statuses), how="What you do about it")
    async def treat(self, interaction: Interaction, target: str, status: str, how: str) -> None:
        """Ask the Overseer to end a status, such as by smothering flames"""
        await self.play(interaction, Treat(target, status, how))

    @slash(
        creature=("Who, if not your own Hunter; several with commas, or party", CHECKERS),
        secret="Overseer: only you see it",
        ask="Overseer: let the players roll, with one button",
        against=("An opposed check: who defends", suggestions.creatures(lambda creature: not creature.dead)),
        defence="Overseer: the defender's attribute, if it is another",
    )
    async def check(
        self,
        interaction: Interaction,
        attribute: Attribute,
        dt: int | None = None,
        roll: Mode = Mode.NORMAL,
        creature: str | None = None,
        ask: bool = False,
        secret: bool = False,
        against: str | None = None,
        defence: Attribute | None = None,
        sense: Sense | None = None,
    ) -> None:
        """Roll 2d10 and an attribute"""
        command = MakeCheck(attribute, dt, roll, sense, creature, secret, against, defence, ask)
        await self.answer(interaction, checks.check, command)

    @slash(clear_fatigue="Remove all Fatigue, not one point", target=("Who, if not everyone", CHECKERS))
    async def rest(
        self, interaction: Interaction, clear_fatigue: bool = False, target: str | None = None
    ) -> None:
        """A full rest: the Overseer's restores the party, and a player's their own Hunters"""
        await self.play(interaction, Rest(clear_fatigue, target))
