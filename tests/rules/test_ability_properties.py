"""What holds of reactions, pleas and a Horror's secrets, wherever random play has got to."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from bot.ui import offers
from rules import engine
from rules import events as e
from rules.authority import Actor
from rules.commands.requests import plea_of
from rules.death.reacting import Change
from rules.dice.undone import Dice
from rules.input.ability_fields import AbilityText
from rules.model.homebrew import HorrorHp
from rules.refusal import Refusal, RuleBroken
from tests.rules import strategies
from tests.rules.table import GM, c
from tests.rules.test_properties import HOMEBREW, apply, play, random_play

HITS = (("1", None), ("3", "Unconscious"), ("2", "Incorporeal"), ("4", "Burning"), ("999", None))


def condition(fight):
    """Everyone, but for the name of their buttons, the recap's line of HP and the order of their statuses."""
    return [
        replace(
            one,
            token="",
            totals=replace(one.totals, hp_trail=[]),
            statuses=sorted(one.statuses, key=lambda s: s.name),
        )
        for one in fight.creatures
    ]


@random_play
def test_negating_a_hit_at_once_restores_everyone(script, seed):
    for step, outcome in enumerate(play(script, seed)):
        overseer, (amount, status) = Actor(outcome.fight.overseer), HITS[step % len(HITS)]
        fight = replace(outcome.fight, rules=replace(outcome.fight.rules, automatic_death_rolls=False))
        fight.creatures = [
            replace(one, away=None) for one in fight.creatures
        ]  # their rolls are automatic too
        for target in fight.creatures:
            try:
                hit = apply(fight, overseer, c.Damage((target.id,), amount, status=status)).fight
            except Refusal:
                continue
            moved_on = (hit.turn and hit.turn.token) != (fight.turn and fight.turn.token)
            if moved_on or any(prompt.blow or prompt.creature == target.id for prompt in fight.waiting):
                continue
            undone = apply(hit, overseer, c.AmendHit(target.id, Change.NEGATE)).fight
            assert (condition(undone), undone.turn) == (condition(fight), fight.turn)


def broken_rules(script, seed):
    """Each player's command that a rule refuses, with the fight that it met and the dice that it drew."""
    fight = engine.start(GM, None, HOMEBREW, 1).fight
    for moment, (actor, step) in enumerate(script, 2):
        command = strategies.aimed(fight, step)
        try:
            fight = apply(fight, actor, command, seed + moment, moment).fight
        except RuleBroken:
            dice = Dice(lambda sides: 1)
            with suppress(RuleBroken):
                engine.apply(fight, actor, command, dice, HOMEBREW, moment)
            yield fight, actor, command, [face for draw in dice.draws for face in draw.faces]
        except Refusal:
            pass


@random_play
def test_a_command_that_breaks_a_rule_draws_no_die_and_is_carried_out_once_allowed(script, seed):
    deeds = (
        e.Attacked,
        e.Used,
        e.HitChanged,
        e.Damaged,
        e.Healed,
        e.Shielded,
        e.StabilizeTried,
        e.StatusEnded,
    )
    deeds += (e.Threatened, e.Moved, e.Sprinted, e.Stood, e.PickedUp, e.EscapeRolled, e.EscapeAwaited)
    for fight, actor, command, faces in broken_rules(script, seed):
        assert faces == []
        asked = apply(fight, actor, c.AskToBend(plea_of(actor, command))).fight
        if any(one.away == actor.id for one in fight.creatures):  # asking brings them back
            assert condition(asked) == condition(apply(fight, actor, c.ComeBack()).fight)
        else:
            assert asked.creatures == fight.creatures
        allowed = apply(asked, Actor(fight.overseer), c.Decide(asked.requests[-1].token, True), seed)
        assert not allowed.events[0].lapsed
        assert any(isinstance(event, deeds) for event in allowed.events)
        assert asked.requests[-1] not in allowed.fight.requests


def twin(script, cost, charges, reaction, **secrets):
    """The script with those secrets on each Horror. None falls or shows its HP, which would tell."""
    steps = []
    for actor, step in script:
        if isinstance(step, c.AddHorror):
            if step.stats.name in strategies.HORRORS:
                stats = replace(step.stats, hp=90_000, **secrets)
                lash = AbilityText(name="Lash", damage="2", cost=cost, charges=charges)
                steps += [(actor, replace(step, stats=stats))]
                steps += [(actor, c.Learn(stats.name, typed)) for typed in (lash, reaction)]
        elif isinstance(step, c.Edit):
            steps += [(actor, step)] * (step.target not in strategies.HORRORS and not step.stats.name)
        elif isinstance(step, c.MakeAttack):  # a turn that goes on may be for an ability, or by choice
            steps.append((actor, replace(step, ends_turn=False)))
        elif not (isinstance(step, c.SetRules) and "horror_hp" in step.changes):
            steps.append((actor, step))
        if step == strategies.Start() or not steps[1:]:
            steps.append((GM, c.SetRules({"horror_hp": HorrorHp.HIDDEN})))
        if isinstance(step, c.Sprint | c.Move | c.Stand):
            steps.append((GM, c.UseAbility("Amy", "Lash", attacker="Wraith")))
    return steps


@random_play
def test_twins_that_differ_in_a_horrors_abilities_and_nature_look_alike(script, seed):
    def seen(steps):
        return [
            msgspec.to_builtins((o.secret, o.public_events, [(b.id, b.label) for b in offers.shown(o.fight)]))
            for o in play(steps, seed)
        ]

    plain = twin(script, "action", None, AbilityText(name="Gloat", text="Ha"), reactions=0)
    dread = twin(
        script,
        "bonus",
        "1",
        AbilityText(name="Fade", effect="negate"),
        reactions=2,
        regenerates=3,
        weak_to="silver",
        notes="Fears bells",
    )
    for one, other in zip(seen(plain), seen(dread), strict=True):
        assert one == other
