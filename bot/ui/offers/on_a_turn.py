"""The buttons of whoever has the turn."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from bot.ui import phrases
from bot.ui.custom_ids import OpenSheet
from bot.ui.escape import bold
from bot.ui.forms import POSITIVE, by_handle, handle
from bot.ui.offers import moving, reacting, targeting, using
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import Button, Post, Style
from rules import limits
from rules.combat import movement
from rules.commands.base import Command
from rules.commands.checks import Escape, MakeCheck
from rules.commands.damage import Damage, Heal
from rules.commands.death import DeathRoll, Stabilize
from rules.commands.moving import Move
from rules.commands.requests import Treat
from rules.commands.turns import Next, PickUp, Stand
from rules.death import stabilizing
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.space.squares import FEET
from rules.statuses import resisting
from rules.statuses.resisting import SENSES
from rules.statuses.table import Trait


def offers(fight: Fight) -> Iterator[Offer]:
    if not fight.turn or not (creature := fight.current):
        return
    token, who = fight.turn.token, creature.id
    if creature.downed:
        yield Offer("last", token, "Death roll and end turn", Style.GRAVE, lambda _: DeathRoll(who), creature)
        return
    yield Offer("next", token, "End turn", Style.MAIN, lambda _: Next(), creature)
    if not creature.can_act:
        return
    for patient in _patients(fight, creature):
        yield stabilize(patient, creature)
    as_seen = _as_the_table_sees(fight, creature)
    if not resisting.why_nothing_to_escape(fight, creature) and not resisting.why_not_escape(
        as_seen, creature
    ):
        yield Offer("escape", token, "Escape", Style.GOOD, lambda _: Escape(who), creature)
    if creature.status_with(Trait.NO_WEAPON):
        yield Offer("pickup", token, "Pick up", Style.GOOD, lambda _: PickUp(who), creature)
    if creature.status_with(Trait.PRONE) and not movement.why_not_stand(fight, creature):
        yield Offer("stand", token, "Stand", Style.GOOD, lambda _: Stand(who), creature)
    yield from using.offers(fight, creature, token)
    if creature.square and not movement.why_not_move(
        fight, creature, 0 if creature.has_secret_numbers else FEET
    ):
        yield moving.offer(fight, creature, token)

    def more(press: Press) -> Post:
        buttons = (*(offer.button for offer in behind()), Button("Sheet", OpenSheet(handle(creature))))
        buttons += (reacting.overseers_panel(fight, "Amend or react").button,) * press.by_overseer
        return Post(f"What does {bold(creature.name)} do?", buttons)

    behind = partial(_behind_more, fight, creature, token)
    yield Offer("more", token, "More…", Style.PLAIN, more, creature, behind)


def _as_the_table_sees(fight: Fight, creature: Creature) -> Fight:
    """What a Horror's abilities cost is secret, so its public buttons must not tell what it has spent."""
    if creature.has_secret_numbers and fight.turn:
        return replace(fight, turn=replace(fight.turn, action_spent=False, bonus_spent=False))
    return fight


def last_action(fight: Fight, hunter: Creature, token: str) -> Iterator[Offer]:
    yield from using.offers(fight, hunter, token)
    yield from (stabilize(patient, hunter) for patient in _patients(fight, hunter))
    yield Offer("heal", token, "Heal", Style.GOOD, partial(_heal, fight, hunter), hunter)


def _heal(fight: Fight, healer: Creature, form: Press) -> Command:
    form.title = "Heal"
    offered = (c for c in fight.order() if not c.dead and (form.by_overseer or not c.is_enemy))
    return Heal(
        form.creatures(fight, "Who", sorted(offered, key=lambda c: c.is_enemy)),
        form.text("amount", "Healing, or an item's size", "5, 2d4, or d4 for a bandage"),
        form.optional_number("item_dt", "The item's DT, if it is an item", within=POSITIVE),
        healer.id,
        form.word("barrier", "Is it a barrier instead?", ["A barrier"], required=False) is not None,
    )


def stabilize(patient: Creature, helper: Creature | None) -> Offer:
    command = Stabilize(patient.id, helper=helper.id if helper else None)
    token, label = patient.token, f"Stabilize {patient.name}"
    if helper and helper.dead:  # several Final Stands can be open at once
        token, label = f"{token}.{handle(helper)}", f"{helper.name}: stabilize {patient.name}"
    return Offer("stabilize", token, label, Style.GOOD, lambda _: command, helper)


def _patients(fight: Fight, helper: Creature) -> list[Creature]:
    if helper.is_enemy or stabilizing.why_not_stabilize(fight, helper):
        return []
    return [c for c in fight.creatures if c.downed and not stabilizing.why_not_be_stabilized(fight, c)]


def _behind_more(fight: Fight, creature: Creature, token: str) -> Iterator[Offer]:
    who, living = creature.id, [other for other in fight.order() if not other.dead]

    def offer(action: str, label: str, take: Callable[[Press], Command]) -> Offer:
        return Offer(action, token, label, Style.PLAIN, take, creature)

    def hurt(form: Press) -> Command:
        form.title = "Deal damage"
        targets = form.creatures(fight, "Target", [*targeting.targets(fight, creature, form), creature])
        return Damage(targets, form.text("amount", "Damage", "7, or 2d6+1 fire"), source=who)

    def move(form: Press) -> Command:
        fear = creature.status_with(Trait.AFRAID)
        feared = fight.find(fear.source) if fear else None
        form.title = f"Move, but not toward {feared.name}" if feared and not feared.hidden else "Move"
        return Move(form.number("feet", f"Feet ({creature.movement_left} left)", within=POSITIVE), who)

    def check(form: Press) -> Command:
        form.title = "Make a check"
        attribute, dt, mode = form.attribute(), form.optional_number("dt", "DT", within=POSITIVE), form.mode()
        return MakeCheck(
            attribute, dt, mode, form.word("sense", "Does it rely on a sense?", SENSES, required=False), who
        )

    def treat(form: Press) -> Command:
        form.title = "Treat a status"
        borne = {f"{handle(c)}:{s.name}": f"{c.name}: {s.name}" for c in living for s in c.statuses}
        patient, _, status = "".join(form.choices("ailment", "Whose, and which", borne)).partition(":")
        how = form.text(
            "how", "What do you do?", "I smother the flames with my coat", length=limits.NOTE_LENGTH
        )
        return Treat(by_handle(fight, patient).id if patient else who, status, how)

    def aid(form: Press) -> Command:
        form.title = "Stabilize"
        patients = form.creatures(fight, "Who", (other for other in living if other.downed), most=1)
        means = "".join(form.choices("means", "With", phrases.MEANS))
        return Stabilize(next(iter(patients), who), means, who, form.mode())

    if using.may_improvise(fight, creature):
        yield offer("strike", "New attack", partial(using.new_attack, fight, creature))
    yield offer("damage", "Damage", hurt)
    yield offer("heal", "Heal", partial(_heal, fight, creature))
    yield moving.going(creature, token) if creature.square else offer("move", "Move", move)
    if not creature.is_sprinting and not movement.why_not_sprint(fight, creature):
        yield moving.sprinting(creature, token)
    yield offer("check", "Check", check)
    yield offer("treat", "Treat a status", treat)
    if _patients(fight, creature):
        yield offer("aid", "Stabilize another way", aid)
