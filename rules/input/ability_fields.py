"""The parts of an ability that people type, each declared once, in `AbilityText`.

Slash options and spreadsheet columns come from these declarations. `none` takes a part away.
"""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, get_args, get_type_hints

from msgspec import Struct

from rules import dice, limits
from rules.attributes import Attribute, read_attribute
from rules.input.fields import read_materials
from rules.model.ability import Ability, Cost, Effect, Needs
from rules.model.homebrew import Homebrew
from rules.refusal import Refusal
from rules.space.areas import SHAPES
from rules.space.squares import FEET
from rules.text import clean, is_nothing, listed, namesakes, pick, pick_several, plain_signs, quote, read_note

Changes = dict[str, object]  # by attribute of Ability
Read = Callable[[Any, Ability, Homebrew], Changes]
ARMS_REACH = FEET
NONE = "none"


class AbilityField(Struct, frozen=True, kw_only=True):
    help: str
    read: Read
    written: Callable[[Ability], object]  # as it would be typed; None or empty if it is not set
    of_attacks: bool = True  # it is an option of the `attack` commands too
    choices: tuple[str, ...] = ()
    suggest: Callable[[Homebrew], Iterable[str]] | None = None


def _text(stored: str, read: Callable[[str, Homebrew], str], **more: Any) -> AbilityField:
    return AbilityField(
        read=lambda typed, _, homebrew: {stored: "" if is_nothing(typed) else read(typed, homebrew)},
        written=lambda ability: getattr(ability, stored),
        **more,
    )


def _choice(stored: str, words: Iterable[str], default: object = None, **more: Any) -> AbilityField:
    def read(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
        word = re.sub(r"(?i)(?<=\w) action$", "", clean(typed))
        return {stored: default if is_nothing(typed) else pick(word, words, str, stored)}

    def written(ability: Ability) -> object:
        return None if (value := getattr(ability, stored)) == default else value

    return AbilityField(
        read=read, written=written, choices=(*map(str, words), *[NONE] * (not default)), **more
    )


def _untyped_dice(typed: str, homebrew: Homebrew) -> str:
    return dice.spell_to_keep(dice.parse_amount(typed))


def _read_damage(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
    """Dice that name no type keep the one that the ability has."""
    if is_nothing(typed):
        return {"damage": ""}
    if ability.damage and plain_signs(typed).startswith("+"):
        raise Refusal(f"Give the attack's whole damage, like {ability.damage} {clean(typed)}.")
    types = dice.types_in(ability.damage)
    keeps_type = len(types) == 1 and not any(term.label for term in dice.parse(typed))
    return {"damage": dice.spell_to_keep(homebrew.amount(typed, types.pop() if keeps_type else ""))}


def _read_status(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
    named = namesakes(typed, homebrew.statuses, lambda status: status.name)
    return (
        {"status": None, "turns": 0}
        if is_nothing(typed) and not named
        else {"status": homebrew.status(typed)}
    )


def _read_removes(typed: str, homebrew: Homebrew) -> str:
    statuses = pick_several(typed, homebrew.statuses, lambda status: status.name, "status")
    return read_note(", ".join(status.name for status in statuses), "statuses")


def _read_resist(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
    return (
        {"resist": None, "half_on_resist": False} if is_nothing(typed) else {"resist": read_attribute(typed)}
    )


def _read_on_resist(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
    return {
        "half_on_resist": not is_nothing(typed) and pick(typed, ("nothing", "half"), str, "outcome") == "half"
    }


def _read_charges(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
    charges = clean(typed).lower()
    if not is_nothing(charges) and not re.fullmatch(r"cm|[1-9][0-9]{0,2}", charges):
        raise Refusal(f"Give charges as a number, CM or none, not {quote(charges)}.")
    return {"charges": int(charges) if charges.isdigit() else None, "core_charges": charges == "cm"}


def _read_range(typed: str, ability: Ability, homebrew: Homebrew) -> Changes:
    text = plain_signs(typed).lower()
    if is_nothing(text) or text in ("melee", "touch", "self"):
        return {"range": None if is_nothing(text) else 0 if text == "self" else ARMS_REACH}
    if not (found := re.fullmatch(r"([0-9]{1,3})(?:[.,]0)? ?(?:ft\.?|feet|foot|['’′])?", text)):
        raise Refusal(f"Give the range in feet, like 30, not {quote(typed)}.")
    return {"range": int(found[1])}


def _read_area(typed: str, homebrew: Homebrew) -> str:
    text = plain_signs(typed).lower()
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in ("ft", "feet", "foot", "radius")]
    sizes = re.findall(r"[0-9]+", text)
    if (
        len(words) != 1
        or words[0] not in SHAPES
        or len(sizes) != 1
        or not 0 < int(sizes[0][:9]) <= limits.NUMBER
    ):
        raise Refusal(f"Give the area as a {listed(SHAPES)} and its feet, like line 20, not {quote(typed)}.")
    return f"{words[0]} {int(sizes[0])}"


def _status_names(homebrew: Homebrew) -> Iterable[str]:
    return (status.name for status in homebrew.statuses)


# fmt: off
class AbilityText(Struct, frozen=True, kw_only=True):
    """An ability as typed. Whatever is None stays as it is."""

    name: str = "Attack"
    damage: Annotated[str | None, AbilityField(
        help="Like 2d6+1 slashing. For a Hunter, d8 alone is CM dice", read=_read_damage,
        written=lambda ability: ability.damage,
    )] = None
    bonus: Annotated[int | None, AbilityField(
        help="The attack modifier, if not the Core Modifier", written=lambda ability: ability.bonus,
        read=lambda typed, *_: {
            "bonus": limits.within("an attack bonus", typed, -limits.MODIFIER, limits.MODIFIER)
        },
    )] = None
    status: Annotated[str | None, AbilityField(
        help="A status that it inflicts, or none", read=_read_status, suggest=_status_names,
        written=lambda ability: ability.status and ability.status.name,
    )] = None
    resist: Annotated[str | None, AbilityField(
        help="Targets resist with this against CT, instead of a roll against HT", read=_read_resist,
        written=lambda ability: ability.resist, choices=(*map(str, Attribute), NONE),
    )] = None
    charges: Annotated[str | None, AbilityField(
        help="Uses before it runs out: a number, CM or none", read=_read_charges,
        written=lambda ability: "CM" if ability.core_charges else ability.charges,
    )] = None
    healing: Annotated[str | None, _text(
        "healing", _untyped_dice, help="HP that it restores; its user's, if it deals damage",
        of_attacks=False,
    )] = None
    barrier: Annotated[str | None, _text(
        "barrier", _untyped_dice, help="Damage that it absorbs, like 5 or 1d6", of_attacks=False,
    )] = None
    turns: Annotated[int | None, AbilityField(
        help="A fixed length for its status; 0 for the usual", written=lambda ability: ability.turns or None,
        read=lambda typed, *_: {"turns": limits.within("turns", typed, 0, limits.NUMBER)},
    )] = None
    removes: Annotated[str | None, _text(
        "removes", _read_removes, help="Statuses that it ends", suggest=_status_names, of_attacks=False,
    )] = None
    text: Annotated[str | None, _text(
        "text", lambda typed, _: read_note(typed, "a text"), help="Words shown when it is used",
        of_attacks=False,
    )] = None
    on_resist: Annotated[str | None, AbilityField(
        help="What someone who resists takes", read=_read_on_resist, choices=("nothing", "half"),
        written=lambda ability: "half" * ability.half_on_resist,
    )] = None
    automatic: Annotated[bool | None, AbilityField(
        help="It hits with no roll", read=lambda typed, *_: {"automatic": typed},
        written=lambda ability: ability.automatic or None, of_attacks=False,
    )] = None
    cost: Annotated[str | None, _choice("cost", Cost, Cost.ACTION, help="An action by default")] = None
    effect: Annotated[str | None, _choice(
        "effect", Effect, of_attacks=False,
        help="Stabilize someone, negate or halve a hit, or ward off an instant death",
    )] = None
    needs: Annotated[str | None, _choice(
        "needs", Needs, help="By default a weapon, for a Hunter's attack with no charges",
    )] = None
    range: Annotated[str | None, AbilityField(
        help="In feet", read=_read_range, written=lambda ability: ability.range,
    )] = None
    area: Annotated[str | None, _text("area", _read_area, help="Like line 20 or cone 15")] = None
    material: Annotated[str | None, _text(
        "material", lambda typed, _: read_materials(typed), help="What it is made of, like silver",
    )] = None
    # fmt: on

    @property
    def given(self) -> dict[str, Any]:
        return {name: typed for name in ABILITY_FIELDS if (typed := getattr(self, name)) is not None}


_HINTS = get_type_hints(AbilityText, include_extras=True)
ABILITY_FIELDS: dict[str, AbilityField] = {
    name: hint.__metadata__[0] for name, hint in _HINTS.items() if name != "name"
}
ABILITY_TYPES: dict[str, type] = {name: get_args(get_args(_HINTS[name])[0])[0] for name in ABILITY_FIELDS}


def stored_by(name: str) -> tuple[str, ...]:
    """The attributes of Ability that hold that field."""
    return {"charges": ("charges", "core_charges"), "on_resist": ("half_on_resist",)}.get(name, (name,))
