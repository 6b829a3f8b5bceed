"""Options that several commands have: their types, descriptions and autocomplete."""

from typing import Literal, TypedDict

from bot.service import suggestions
from bot.service.suggestions import Suggest, creatures
from rules.attributes import Attribute
from rules.homebrew import HorrorHp

Option = tuple[str, Suggest]
Resistance = Literal["Strength", "Durability", "Intellect", "Awareness", "Dexterity", "Charm", "none"]
Sense = Literal["sight", "hearing"]


class SheetOptions(TypedDict, total=False):
    strength: str | None
    durability: str | None
    intellect: str | None
    awareness: str | None
    dexterity: str | None
    charm: str | None
    core: Attribute | None
    ct: int | None
    ht: int | None
    speed: int | None
    resistant: str | None
    vulnerable: str | None
    immune: str | None


class StatOptions(SheetOptions, total=False):
    pace: int | None


class AttackOptions(TypedDict, total=False):
    damage: str | None
    bonus: int | None
    status: str | None
    resist: Resistance | None
    charges: str | None


class RuleOptions(TypedDict, total=False):
    automatic_death_rolls: bool | None
    players_roll_resistance: bool | None
    ticks_force_death_rolls: bool | None
    antihealing_blocks_stabilizing: bool | None
    criticals_double_dice: bool | None
    horror_hp: HorrorHp | None


def rule_changes(options: RuleOptions) -> dict[str, bool | HorrorHp]:
    return {rule: value for rule, value in options.items() if isinstance(value, bool | HorrorHp)}


ANYONE: Option = ("Who", creatures(lambda creature: True))
ATTACK_TEXT: dict[str, str | Option] = {
    "damage": "Like 2d6+1 slashing. For a Hunter, d8 alone is CM dice",
    "status": ("A status that a hit inflicts, or none", suggestions.statuses),
    "resist": "Targets resist with this against CT, instead of a roll against HT",
}
COMMON: dict[str, str | Option] = {
    "target": ("Who; several with commas", creatures(lambda creature: not creature.dead, several=True)),
    "creature": ("Who, if not your own Hunter", creatures(lambda creature: not creature.dead, own=True)),
    "source": ("Who caused it; none for a hazard", suggestions.sources),
    "status": ("Which status", suggestions.statuses),
    "attribute": "Which attribute",
    "dt": "The Difficulty Threshold",
    "roll": "Edge or setback",
    "sense": "The sense that it relies on",
    "level": ("0, 1/8, 1/4, 1/2, or 1 to 25: sets HP, CT, HT and attributes", suggestions.levels),
    "max_hp": "Maximum HP",
    "hp": "Current HP",
    **{attribute.lower(): "A modifier like +2, or a score like 14" for attribute in Attribute},
    "core": "The core attribute",
    "ct": "Core Threshold",
    "ht": "Hit Threshold",
    "speed": "Speed in feet",
    "pace": "Pace, instead of rolling it",
    "resistant": ("Damage types that are halved, with commas", suggestions.defences),
    "vulnerable": ("Damage types that are doubled, with commas", suggestions.defences),
    "immune": ("Damage types that do nothing, with commas", suggestions.defences),
    "fatigue": "Points of Fatigue",
    "reactions": "Attacks that it may make outside its turn each round",
    "bonus": "The attack modifier, if not the Core Modifier",
    "charges": "Uses before it runs out: a number, CM or none",
    "automatic_death_rolls": "The bot makes death rolls unasked",
    "players_roll_resistance": "Players roll or decline their resistance checks",
    "ticks_force_death_rolls": "Damage from a status forces a death roll",
    "antihealing_blocks_stabilizing": "Antihealing blocks every way to stabilize",
    "criticals_double_dice": "A critical attack rolls twice the damage dice",
    "horror_hp": "What players see of a Horror's HP",
}
