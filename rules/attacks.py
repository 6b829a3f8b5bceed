"""An attack in one step: the roll against HT or the check against CT, the damage and the status."""

from msgspec.structs import replace

from rules import authority, commands, dice, effects, final_stand, harm, limits, stats, views
from rules.events import Aimed, Attacked, Hindered, Requested
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sheet import Attack, Kind
from rules.state import Creature, Request, Volley
from rules.stats import AttackText
from rules.statuses import Trait
from rules.text import candidates
from rules.views import Check, Threshold, Throw, tag


def attack(scene: Scene, command: commands.MakeAttack) -> None:
    fight = scene.fight
    targets = scene.living_targets(command.target)
    attacker = _attacker(scene, command.attacker, targets)
    if unseen := next((creature for creature in (attacker, *targets) if creature.hidden), None):
        raise Refusal(f"{unseen.name} is hidden. Use /horror reveal first, or /damage to keep it secret.")
    authority.require_may_hit(fight, scene.actor, attacker, targets)
    if command.dt is not None:
        limits.within("a DT", command.dt, 1, limits.NUMBER)
    chosen = _choose(scene, attacker, command)
    if chosen.status and command.dt is not None:
        authority.require_overseer(fight, scene.actor, "set the DT of a status")
    if command.dt is not None and not chosen.resist:
        if not chosen.status:
            raise Refusal("That attack is rolled against HT, so a dt does nothing. Give resist too.")
        effects.require_use_for_dt(effects.made_resistible(chosen.status), has_source=True)
    volley = Volley(chosen, tuple(target.id for target in targets), command.roll, command.dt)
    require_ready(scene, attacker, volley)
    approved = chosen in attacker.attacks and attacker.approvals.get(chosen.name)
    if chosen.status and not scene.by_overseer and approved not in (fight.overseer, *fight.co_overseers):
        if any(request.creature == attacker.id and request.volley for request in fight.requests):
            raise Refusal(f"{attacker.name} already has an attack waiting for the Overseer's approval.")
        attacker.token = scene.token()
        fight.requests.append(Request(scene.token(), attacker.id, chosen.status.name, volley=volley))
        scene.tell(Requested(tag(attacker), chosen.status.name, "", chosen))
    else:
        launch(scene, attacker, volley)


def _attacker(scene: Scene, typed: str | None, targets: list[Creature]) -> Creature:
    """The Overseer means whoever has the turn, and a Final Stand's action only where that makes no sense."""
    current = scene.fight.current
    last_blow = all(target.is_horror for target in targets) and (not current or current in targets)
    if scene.by_overseer and not last_blow:
        return scene.own(typed, "attacker")
    return scene.own(typed, "attacker", lambda creature: final_stand.has_action(scene, creature))


def _choose(scene: Scene, attacker: Creature, command: commands.MakeAttack) -> Attack:
    """A saved attack, with any changes for this once; or typed damage, which a new name saves."""
    typed, homebrew = command.typed, scene.homebrew
    scene.secret |= attacker.is_horror and (typed.bonus, typed.charges) != (None, None)
    if command.attack is None:
        if typed.charges:
            raise Refusal("Name the attack with the attack option, so that its charges can be counted.")
        if typed != AttackText():
            return stats.read_attack(typed, homebrew)
        if len(attacker.attacks) != 1:
            raise Refusal("Choose a saved attack, or give damage dice.")
        return attacker.attacks[0]
    known = candidates(command.attack, attacker.attacks, lambda saved: saved.name)
    if not known and (typed.damage or typed.status):
        return stats.teach(attacker, replace(typed, name=command.attack), homebrew, remove=False)
    saved = stats.find_attack(attacker, command.attack)
    chosen = stats.revised_attack(saved, typed, homebrew)
    if (chosen.charges, chosen.core_charges) != (saved.charges, saved.core_charges):
        command_name = "/horror attack" if attacker.is_horror else "/hunter attack"
        raise Refusal(f"Leave charges out: {saved.name} has its own. {command_name} changes them.")
    return chosen


def _is_reaction(scene: Scene, attacker: Creature) -> bool:
    return attacker.reactions is not None and scene.fight.begun and scene.fight.current is not attacker


def require_ready(scene: Scene, attacker: Creature, volley: Volley) -> None:
    authority.require_may_act(scene.fight, attacker)
    if attacker.charges_left(volley.attack) == 0:
        raise Refusal(f"{volley.attack.name} has no charges left. Choose another attack.")
    if _is_reaction(scene, attacker) and attacker.reactions_used >= (attacker.reactions or 0):
        raise Refusal(f"{attacker.name} has no reactions left this round. /edit reactions changes that.")
    if volley.attack.resist and volley.dt is None and attacker.ct is None:
        raise Refusal(f"{attacker.name} has no CT to resist. Use /attack with a dt, or /edit in a ct.")
    if volley.attack.damage:
        _damage_dice(attacker, volley.attack)  # too many are refused, hit or miss
    status = volley.attack.status
    for target in filter(None, map(scene.fight.find, volley.targets)):
        if status and effects.cannot_hold(attacker, target, status):
            raise Refusal(f"{attacker.name} can't hold {target.name}. Choose another attack or target.")


def _damage_dice(attacker: Creature, chosen: Attack) -> dice.Expression:
    count = max(1, attacker.core_modifier) if attacker.kind is Kind.HUNTER else 1
    return dice.with_open_counts(dice.respell(chosen.damage), count)


def launch(scene: Scene, attacker: Creature, volley: Volley) -> None:
    """One attack roll and one damage roll serve every target."""
    fight, chosen = scene.fight, volley.attack
    targets = [target for target in map(fight.find, volley.targets) if target and not target.dead]
    reaction = _is_reaction(scene, attacker)
    attacker.token = scene.token()
    attacker.reactions_used += reaction
    if attacker.charges_left(chosen) is not None and any(a.name == chosen.name for a in attacker.attacks):
        attacker.charges_used[chosen.name] = attacker.charges_used.get(chosen.name, 0) + 1
    final_stand.spend_action(scene, attacker, f"A last attack on {harm.names(targets)}.")
    throw = None
    if not chosen.resist and not all(target.cause_of(Trait.HELPLESS) for target in targets):
        bonus = attacker.core_modifier if chosen.bonus is None else chosen.bonus - attacker.fatigue
        throw = scene.throw(attacker, "attack", bonus, volley.mode)
    critical = throw is not None and throw.roll.critical
    scene.tell(Attacked(tag(attacker), chosen.name, throw, critical, reaction))
    for effect in attacker.effects:
        if Trait.HINDERS_ATTACKS in effect.status.traits:
            scene.tell(Hindered(tag(attacker), views.effect_view(fight, attacker, effect)))
    struck = [target for target in targets if _lands(scene, attacker, target, volley, throw)]
    roll = None
    if struck and chosen.damage:
        terms = _damage_dice(attacker, chosen)
        doubles = critical and fight.rules.criticals_double_dice
        roll = scene.roll(attacker, "damage", dice.doubled(terms) if doubles else terms, at=struck)
    status = chosen.status
    prepared = [effects.prepare(scene, t, status, attacker, volley.dt) if status else None for t in struck]
    for target, infliction in zip(struck, prepared, strict=True):
        harm.hit(scene, target, roll, infliction, dealer=attacker)


def _lands(scene: Scene, attacker: Creature, target: Creature, volley: Volley, throw: Throw | None) -> bool:
    if volley.attack.resist:
        against = Threshold(volley.dt) if volley.dt else Threshold(attacker.ct or 0, "CT", attacker.is_horror)
        check = scene.check(target, "resist attack", volley.attack.resist, against, volley.mode.reversed)
        hit = not check.success
    else:
        helpless = target.cause_of(Trait.HELPLESS) or ""
        hit = bool(helpless) or (throw is not None and throw.total >= target.ht)
        check = Check(None, None, Threshold(target.ht, "HT", target.is_horror), hit, decided_by=helpless)
    scene.tell(Aimed(tag(target), check, hit))
    return hit
