"""The forms and menus behind buttons. A field is named after the blank in the command that it fills."""

from collections.abc import Iterable
from math import ceil
from zlib import crc32

from bot.ui import controls, phrases
from bot.ui.escape import bold
from bot.ui.narration import MEANS
from bot.ui.posts import CHOICES, ROW_WIDTH, ROWS, Button, Field, Form, Menu, Post, Style
from rules import limits, offers
from rules.attributes import Attribute
from rules.checks import SENSES
from rules.dice import Mode
from rules.offers import Offer
from rules.refusal import Refusal
from rules.sheet import Kind
from rules.state import Creature, Fight
from rules.stats import find_attack

NEW_HUNTER = ",new"  # no name has a comma


def handle(creature: Creature) -> str:
    """A short reference that gives away nothing but the name."""
    return f"{crc32(creature.name.encode()):x}"


def by_handle(creatures: Iterable[Creature], wanted: str) -> Creature:
    if found := next((creature for creature in creatures if handle(creature) == wanted), None):
        return found
    raise Refusal("That creature has left the fight or has a new name. Start again from the newest message.")


def choice(name: str, label: str, options: dict[str, str], *, most: int = 1, required: bool = True) -> Field:
    if not options:
        raise Refusal("There is nobody who needs that right now.")
    chosen = tuple(options) if required and len(options) == 1 else ()
    prompt = f"The first {CHOICES}; the slash command takes any" if len(options) > CHOICES else "Choose"
    return Field(name, label, required=required, menu=Menu(prompt, name, options, most, chosen))


def _same(words: Iterable[str]) -> dict[str, str]:
    return {str(word): str(word) for word in words}


def _creatures(creatures: Iterable[Creature]) -> dict[str, str]:
    return {handle(creature): creature.name for creature in creatures}


def _targets(fight: Fight, attacker: Creature, *, overseer: bool) -> list[Creature]:
    """The other side first. A player is offered only those whom they may hit."""
    others = [c for c in fight.order() if not c.dead and c is not attacker and (overseer or c.is_horror)]
    return sorted(others, key=lambda creature: creature.is_horror == attacker.is_horror)


_NOTE = limits.NOTE_LENGTH
_ATTRIBUTE = choice("attribute", "Attribute", _same(Attribute))
_DT = Field("dt", "Difficulty Threshold (DT)", "15", number=True)
_MODE = choice("roll", "Edge or setback", _same(Mode), required=False)


def for_offer(fight: Fight, offer: Offer, *, overseer: bool) -> Form | None:
    """The form that an offer needs, if it needs one."""
    owner, living = offer.owner, [creature for creature in fight.order() if not creature.dead]
    if not owner:
        return None
    fields: tuple[Field, ...]
    match offer.action:
        case "dt":
            title, fields = f"{owner.name}'s {offer.subject}", (_DT,)
        case "terms":
            bounds = Field("limits", "Limits agreed with the player", "One arm is free", length=_NOTE)
            title, fields = f"{owner.name}'s Final Stand", (bounds, _ATTRIBUTE, _DT)
        case "act":
            title, fields = f"{owner.name}'s last act", (Field("action", "What do you do?", length=_NOTE),)
        case "strike" | "attacks":
            targets = _creatures(_targets(fight, owner, overseer=overseer))
            title, fields = f"{owner.name} attacks", (
                choice("target", "Target", targets, most=CHOICES),
                Field("damage", "Damage", "2d6+1 slashing"),
                Field("bonus", "Attack modifier", "The Core Modifier if empty", required=False, number=True),
                _MODE,
                Field("attack", "Name, to keep it as a button", required=False, length=limits.NAME_LENGTH),
            )  # fmt: skip
        case "damage":
            targets = _creatures([*_targets(fight, owner, overseer=overseer), owner])
            amount = Field("amount", "Damage", "7, or 2d6+1 fire")
            title, fields = "Deal damage", (choice("target", "Target", targets, most=CHOICES), amount)
        case "heal":
            targets = _creatures(
                sorted((c for c in living if overseer or not c.is_horror), key=lambda c: c.is_horror)
            )
            title, fields = "Heal", (
                choice("target", "Who", targets, most=CHOICES),
                Field("amount", "Healing, or an item's size", "5, 2d4, or d4 for a bandage"),
                Field("item_dt", "The item's DT, if it is an item", required=False, number=True),
            )  # fmt: skip
        case "aid":
            downed = _creatures(c for c in living if c.kind is Kind.HUNTER and c.downed)
            title, fields = (
                "Stabilize",
                (choice("target", "Who", downed), choice("means", "With", MEANS), _MODE),
            )
        case "treat":
            ailments = {f"{handle(c)}:{e.name}": f"{c.name}: {e.name}" for c in living for e in c.effects}
            how = Field("how", "What do you do?", "I smother the flames with my coat", length=_NOTE)
            title, fields = "Treat a status", (choice("ailment", "Whose, and which", ailments), how)
        case "move":
            title, fields = "Move", (Field("feet", f"Feet ({owner.movement_left} left)", number=True),)
        case "check":
            sense = choice("sense", "Does it rely on a sense?", _same(SENSES), required=False)
            title, fields = (
                "Make a check",
                (_ATTRIBUTE, Field("dt", "DT", required=False, number=True), _MODE, sense),
            )
        case _:
            return None
    return Form(title, offer.key, fields)


def join(key: str, name: str) -> Form:
    fields = (
        Field("name", "Hunter's name", value=name[: limits.NAME_LENGTH], length=limits.NAME_LENGTH),
        Field("max_hp", "Maximum HP", "14", number=True),
        Field("hp", "Current HP, if hurt", required=False, number=True),
        Field("attributes", "Attributes, as modifiers or scores", "Str +1, Dex 14, Int -1", required=False),
        choice("core", "Core attribute", _same(Attribute), required=False),
    )
    return Form("Join the fight", key, fields)


def more(fight: Fight, owner: Creature) -> Post:
    rest = [Button(controls.MORE[o.action], o.key) for o in offers.offers(fight) if o.action in controls.MORE]
    return Post(f"What does {bold(owner.name)} do?", (*rest, Button("Sheet", f"sheet:{handle(owner)}")))


def aim(fight: Fight, attacker: Creature, choices: list[Offer], *, overseer: bool) -> Post:
    """Whom to attack: a button for each attack on each foe if they fit, then menus in the rows left."""
    targets = _targets(fight, attacker, overseer=overseer)
    if not targets:
        raise Refusal("There is nobody to attack right now.")
    foes = [target for target in targets if target.is_horror != attacker.is_horror]
    buttons = [
        Button(
            f"{offer.subject} → {foe.name}" if choices[1:] else foe.name,
            f"{offer.key}|{handle(foe)}",
            Style.GRAVE,
        )
        for offer in choices
        for foe in foes
    ]
    if len(buttons) > (room := (ROWS - 1) * ROW_WIDTH):
        buttons = [] if choices[1:] else buttons[:room]
    free_rows = ROWS - ceil(len(buttons) / ROW_WIDTH) if targets[1:] or not buttons else 0
    prompt = "{}: several or others" if buttons else "{}: choose targets"
    menus = [Menu(prompt.format(o.subject), o.key, _creatures(targets), CHOICES) for o in choices[:free_rows]]
    attacks = [find_attack(attacker, offer.subject) for offer in choices[:ROWS]]
    lines = [f"-# {phrases.attack(attack, attacker.charges_left(attack))}" for attack in attacks]
    if (targets[1:] and len(menus) < len(choices)) or len(targets) > CHOICES:
        lines.append("-# `/attack` has the rest.")
    return Post("\n".join([f"Whom does {bold(attacker.name)} attack?", *lines]), tuple(buttons), tuple(menus))
