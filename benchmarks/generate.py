"""Seeded creatures, and an endless mix of commands that no roll of the dice can get refused."""

import csv
import io
from dataclasses import dataclass
from random import Random
from typing import Any

from rules.attributes import Attribute
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind

SYLLABLES = ("ba", "cor", "dé", "el", "fen", "gri", "hol", "is", "jo", "ka", "lu", "mor", "nö", "ra", "th")
EPITHETS = ("", "", "", " the Pale", " O'Hare", " of the Mire", "-Voss", " Jr.", " Ashgrove")
ATTACKS = ("Cleaver", "Rusted Hook", "Flare Gun", "Grasp", "Wail", "Bone Saw")
HARM = ("7", "1d8+2 piercing", "2d6+1 slashing", "1d10 cold", "1d8 impact + 1d6 fire")
HEALING = ("25", "4d8+6", "6d6+4")
HP = (2000, 5000)  # with healing that outweighs the harm, nobody falls however long the fight runs
LASTING = ("Blinded", "Invisible", "Deafened", "Disarmed", "Enraged", "Mute", "Terrified")  # until removed
PASSING = ("Bleeding", "Burning", "Poisoned", "Slowed")  # these tick, or end on a check
SHARES = {"damage": 20, "attack": 20, "next": 20, "heal": 15, "status": 15, "check": 10}


@dataclass(frozen=True)
class Move:
    """A slash command. `hunter` names the one whose player sends it; with None the Overseer does."""

    hunter: str | None
    path: str
    options: dict[str, Any]


def names(random: Random, count: int) -> list[str]:
    found: dict[str, str] = {}
    while len(found) < count:
        stem = "".join(random.choices(SYLLABLES, k=random.randint(2, 4))).title()
        found[stem] = stem + random.choice(EPITHETS)
    return list(found.values())


def spreadsheet(random: Random, kind: Kind, sheet_names: list[str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("name", "max_hp" if kind is Kind.HUNTER else "level", "dexterity", "attack", "damage"))
    for name in sheet_names:
        size, dexterity = random.randint(8, 20), f"+{random.randint(0, 3)}"
        writer.writerow((name, size, dexterity, random.choice(ATTACKS), random.choice(HARM)))
    return text.getvalue().encode()


class Mix:
    """One fight's cast and commands. It remembers the statuses that it may remove."""

    def __init__(self, seed: int | str, size: int) -> None:
        self.random = Random(seed)
        self.everyone = names(self.random, size)
        party = min(size // 2, max(4, size // 5))
        self.hunters, self.horrors = self.everyone[:party], self.everyone[party:]
        self.attacks = {
            name: AbilityText(
                name=self.random.choice(ATTACKS), damage=self.random.choice(HARM[1:]), needs="nothing"
            )
            for name in self.everyone
        }
        self._lasting: list[tuple[str, str]] = []

    def stats(self, name: str) -> Stats:
        random = self.random
        typed: dict[str, Any] = {attribute.lower(): f"{random.randint(-1, 4):+}" for attribute in Attribute}
        if name in self.hunters:
            return Stats(name=name, max_hp=random.randint(*HP), core=random.choice(list(Attribute)), **typed)
        resistant = random.choice((None, "fire", "cold, piercing"))
        level = str(random.randint(1, 8))
        return Stats(name=name, level=level, hp=random.randint(*HP), resistant=resistant, **typed)

    def opening(self) -> list[Move]:
        """About as many statuses as the mix keeps up: one for each creature, unevenly spread."""
        return [add() for _ in self.everyone[::2] for add in (self._add_lasting, self._add_passing)]

    def move(self) -> Move:
        random = self.random
        hunter, horror = random.choice(self.hunters), random.choice(self.horrors)
        player, actor, target = random.choice(((hunter, hunter, horror), (None, horror, hunter)))
        match random.choices(list(SHARES), list(SHARES.values()))[0]:
            case "damage":
                return Move(player, "damage", {"target": target, "amount": random.choice(HARM)})
            case "attack":
                attack = self.attacks[actor].name
                return Move(player, "attack", {"target": target, "attack": attack, "attacker": actor})
            case "heal":
                return Move(player, "heal", {"target": actor, "amount": random.choice(HEALING)})
            case "check":
                attribute, dt = random.choice(list(Attribute)).value, random.randint(8, 18)
                return Move(player, "check", {"attribute": attribute, "dt": dt, "creature": actor})
            case "status" if random.random() < 1 / 3:
                return self._add_passing()
            case "status" if len(self._lasting) <= len(self.everyone) // 2:
                return self._add_lasting()
            case "status":
                bearer, status = self._lasting.pop(random.randrange(len(self._lasting)))
                return Move(None, "status remove", {"target": bearer, "status": status})
        return Move(None, "next", {})

    def _add_lasting(self) -> Move:
        bearer, status = self.random.choice(self.everyone), self.random.choice(LASTING)
        if (bearer, status) not in self._lasting:
            self._lasting.append((bearer, status))
        return Move(None, "status add", {"target": bearer, "status": status, "resist": "none"})

    def _add_passing(self) -> Move:
        bearer, status = self.random.choice(self.everyone), self.random.choice(PASSING)
        dt = self.random.randint(10, 15)
        check = {"dt": dt} if Homebrew().status(status).resist else {}
        return Move(None, "status add", {"target": bearer, "status": status, **check})
