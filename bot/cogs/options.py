"""Options that several commands have: their types, descriptions and autocomplete."""

from typing import Any, Literal, TypedDict

from msgspec import Struct

from bot.service import suggestions
from bot.service.suggestions import Suggest, creatures
from rules import limits
from rules.input.ability_fields import ABILITY_FIELDS, ABILITY_TYPES
from rules.input.fields import EVERYONE, FIELDS, TYPES
from rules.model.homebrew import HorrorHp
from rules.model.sheet import Kind

Option = tuple[str, Suggest]
Resistance = Literal["Strength", "Durability", "Intellect", "Awareness", "Dexterity", "Charm", "none"]
Sense = Literal["sight", "hearing"]


class StatOptions(Struct, frozen=True):
    """Annotates `**stats`, to give a command an option for each field that such a sheet has."""

    kinds: set[Kind]
    corrects: bool = False
    in_a_fight: bool = False
    without: tuple[str, ...] = ()  # a command has room for 25 options

    def types(self) -> dict[str, type]:
        """Those that set one kind of creature apart come first."""
        offered = [
            name
            for name, field in sorted(FIELDS.items(), key=lambda item: item[1].kinds == EVERYONE)
            if name not in self.without
            and field.kinds & self.kinds
            and (self.corrects or not field.only_corrects)
        ]
        types = {name: FIELDS[name].choices or TYPES[name] for name in offered}
        return types | {"pace": int} if self.in_a_fight else types


class AbilityOptions(Struct, frozen=True):
    """Annotates `**parts`, to give a command an option for each part of an ability."""

    only_of_attacks: bool = False

    def types(self) -> dict[str, Any]:
        return {
            name: Literal[field.choices] if field.choices else ABILITY_TYPES[name]
            for name, field in ABILITY_FIELDS.items()
            if field.of_attacks or not self.only_of_attacks
        }


class RuleOptions(TypedDict, total=False):
    automatic_death_rolls: bool | None
    players_roll_resistance: bool | None
    ticks_force_death_rolls: bool | None
    antihealing_blocks_stabilizing: bool | None
    criticals_double_dice: bool | None
    horror_hp: HorrorHp | None
    count_actions: bool | None


def rule_changes(options: RuleOptions) -> dict[str, bool | HorrorHp]:
    return {rule: value for rule, value in options.items() if isinstance(value, bool | HorrorHp)}


HUNTER_LEVEL = f"1 to {limits.HUNTER_LEVEL}; raising the one that they have sets XP back to 0"
ANYONE: Option = ("Who", creatures(lambda creature: True))
ABILITY_TEXT: dict[str, str | Option] = {
    name: (field.help, suggestions.words(field.suggest)) if field.suggest else field.help
    for name, field in ABILITY_FIELDS.items()
}
COMMON: dict[str, str | Option] = {
    "target": (
        "Who; several with commas, or party or horrors",
        creatures(lambda creature: not creature.dead, several=True),
    ),
    "creature": ("Who, if not your own Hunter", creatures(lambda creature: not creature.dead, own=True)),
    "source": ("Who caused it; none for a hazard", suggestions.sources),
    "status": ("Which status", suggestions.statuses),
    "attribute": "Which attribute",
    "dt": "The Difficulty Threshold",
    "roll": "Edge or setback",
    "sense": "The sense that it relies on",
    **{
        name: (field.help, suggest) if (suggest := suggestions.stat(field)) else field.help
        for name, field in FIELDS.items()
    },
    "pace": "Pace, instead of rolling it",
    "modifier": "Added to the roll to hit, or to the threshold to resist",
    "automatic_death_rolls": "The bot makes death rolls unasked",
    "players_roll_resistance": "Players roll or decline their resistance checks",
    "ticks_force_death_rolls": "Damage from a status forces a death roll",
    "antihealing_blocks_stabilizing": "Antihealing blocks every way to stabilize",
    "criticals_double_dice": "A critical attack rolls twice the damage dice",
    "count_actions": "A turn has one action and one bonus action",
    "horror_hp": "What players see of a Horror's HP",
}
