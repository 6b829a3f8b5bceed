"""What must be true of a fight, beyond its types. An imported one is held to it."""

from collections.abc import Iterator

from rules import dice, limits
from rules.attributes import HUNTER_LEVELS, LEVELS, Attribute
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import FINAL_STAND, Awaited, Fight, Phase, Prompt
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.space.areas import area_of
from rules.space.ground import filled
from rules.space.squares import STEPS, Box
from rules.statuses.table import Status
from rules.text import clean, fold, quote


def faults(fight: Fight) -> Iterator[str]:
    creatures = {creature.id: creature for creature in fight.creatures}
    if len(creatures) != len(fight.creatures) or any(not 0 < key <= fight.last_id for key in creatures):
        yield "the creatures' ids are repeated or out of range"
    if len({fold(creature.name) for creature in fight.creatures}) != len(fight.creatures):
        yield "two creatures share a name"
    if len(fight.visible) > limits.CREATURES:
        yield "it has too many creatures"
    if fault := _map_fault(fight):
        yield fault
    for creature in fight.creatures:
        for fault in _creature_faults(fight, creature, creatures):
            yield f"{quote(creature.name)} {fault}"
    if not all(_fits(prompt, creatures.get(prompt.creature)) for prompt in fight.waiting):
        yield "it waits for something that cannot happen"
    for request in fight.requests:
        asker = creatures.get(request.creature)
        if (
            not asker
            or asker.hidden
            or not (request.aimed or request.abilities or request.plea or asker.status_named(request.status))
        ):
            yield "a request is about nothing"
        if request.aimed and not _sound_ability(request.aimed.ability):
            yield "a requested attack has unreadable dice"
    named = [item.token for items in (fight.waiting, fight.requests, fight.creatures) for item in items]
    if len(set(named)) != len(named):
        yield "two of its tokens are the same"
    turn, current = fight.turn, fight.current
    if turn and not (fight.begun and (turn.steps or current)):
        yield "the turn belongs to nobody in play"
    if turn and turn.steps and not (fight.waiting and turn.steps[-1].phase is Phase.NEXT_TURN):
        yield "the turn is stuck"
    if turn and turn.direction and turn.direction not in STEPS:
        yield "the turn has an unknown direction"
    if current and current.hidden:
        yield "a hidden Horror has the turn"
    if fight.begun and not turn and not fight.waiting and any(c.in_play for c in fight.creatures):
        yield "it is nobody's turn"


def _map_fault(fight: Fight) -> str | None:
    if (grid := fight.grid) and (len(grid.letters) % grid.width or grid.box.height > limits.MAP_SIDE):
        return "its map is no rectangle of a size that a map can have"
    marked = (*grid.trail, *filter(None, [grid.entrance])) if grid else ()
    boxes = [c.box for c in fight.creatures if c.box] + [Box(*square) for square in marked]
    if not all(grid and grid.holds(box) for box in boxes) or any(hunter.square for hunter in fight.benched):
        return "something is off the map"
    taken = grid.ground(full=False).walls if grid else 0
    for creature in fight.creatures:
        if not creature.dead and (box := fight.seen_at(creature)):
            if filled(box) & taken:
                return f"{quote(creature.name)} is in a wall or on someone"
            taken |= filled(box)
    return None


def _creature_faults(fight: Fight, creature: Creature, creatures: dict[int, Creature]) -> Iterator[str]:
    yield from _sheet_faults(creature)
    hunter = creature.kind is Kind.HUNTER
    if (creature.downed and not creature.makes_death_rolls) or (creature.marks and not creature.downed):
        yield "is in a state that its HP rules out"
    if creature.hidden != bool(creature.stem) or (creature.hidden and not creature.is_enemy):
        yield "cannot be hidden so"
    if (creature.is_enemy and creature.player) or (creature.saved_by and (creature.is_copy or not hunter)):
        yield "cannot belong to a player so"
    if creature.away and not creature.player:
        yield "is away with no player"
    if creature.last_round > fight.round or creature.first_round > fight.round + 1:
        yield "is ahead of the round"
    if len({applied.name for applied in creature.statuses}) != len(creature.statuses):
        yield "has a status twice"
    for applied in creature.statuses:
        if not _sound_status(applied.status) or (
            applied.source is not None and applied.source not in creatures
        ):
            yield f"has a damaged {quote(applied.name)}"


def _sheet_faults(sheet: Sheet) -> Iterator[str]:
    if not _sound_name(sheet.name):
        yield "is not a usable name"
    if not sheet.max_hp or sheet.hp > sheet.max_hp or (sheet.dead and sheet.hp):
        yield "has HP out of bounds"
    if sheet.level not in (None, *(HUNTER_LEVELS if sheet.kind is Kind.HUNTER else LEVELS)):
        yield "has an unknown level"
        return
    if any(
        abs(number) > limits.MODIFIER for number in (*map(sheet.rested_modifier, Attribute), sheet.fatigue)
    ):
        yield "has a modifier out of bounds"
    names = {ability.name for ability in sheet.abilities}
    counted = {*sheet.charges_used, *sheet.approvals}
    if len(names) != len(sheet.abilities) or counted - names or not all(map(_sound_ability, sheet.abilities)):
        yield "has a damaged attack"


def _fits(prompt: Prompt, creature: Creature | None) -> bool:
    if not creature or creature.hidden:
        return False
    if prompt.kind is Awaited.DEATH_ROLL:
        return creature.downed and not prompt.status
    if prompt.kind is Awaited.REACTION:
        applied = prompt.blow and prompt.blow.applied
        return bool(prompt.blow) and not (
            creature.dead or prompt.status or (applied and not _sound_status(applied.status))
        )
    if prompt.kind in FINAL_STAND:
        has_terms = prompt.terms is not None or prompt.kind is Awaited.FINAL_TERMS
        return creature.dead and has_terms and not prompt.status
    applied = creature.status_named(prompt.status)
    return applied is not None and (prompt.kind is Awaited.THRESHOLD or applied.status.resist is not None)


def _sound_name(name: str) -> bool:
    return name == clean(name) and "," not in name and bool(fold(name))


def _sound_ability(ability: Ability) -> bool:
    sound_status = ability.status is None or _sound_status(ability.status)
    return (
        _sound_name(ability.name)
        and all(map(_readable, (ability.damage, ability.healing, ability.barrier)))
        and sound_status
        and (not ability.area or area_of(ability.area) is not None)
    )


def _sound_status(status: Status) -> bool:
    return _sound_name(status.name) and _readable(status.tick)


def _readable(amount: str) -> bool:
    try:
        return not amount or bool(dice.respell(amount))
    except Refusal:
        return False
