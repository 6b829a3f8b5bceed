"""Abilities, reactions, barriers and amendments, as moves of random play."""

from rules.death.reacting import Change
from rules.input.ability_fields import AbilityText
from rules.model.fight import Awaited
from tests.rules.table import c

ABILITIES = (
    AbilityText(name="Parry", effect="negate", charges="2"),
    AbilityText(name="Brace", effect="halve"),
    AbilityText(name="Locket", effect="ward", charges="1"),
    AbilityText(name="Mend", healing="1d6", removes="Poisoned", cost="bonus", charges="3"),
    AbilityText(name="Shell", barrier="1d6"),
    AbilityText(name="Wail", damage="2d6", status="Mute", turns=2, resist="Charm", on_resist="half"),
)
SITUATIONS = (
    "approval asked", "approval given", "hit waits", "waiting hit settled", "hit taken back",
    "barrier raised", "barrier absorbs", "spent Parry", "spent Locket", "spent Mend",
)  # fmt: skip


def ability_move(fight, chance):
    """A command that the fight gives some use to."""
    pick = chance.choice
    someone, user = pick(fight.hunters or fight.creatures), pick(fight.hunters or fight.creatures)
    waiting = [prompt.creature for prompt in fight.waiting if prompt.kind is Awaited.REACTION]
    if (struck := waiting or [hit.creature for hit in fight.hits]) and (waiting or pick((0, 1))):
        target = pick(struck)
        reaction = c.UseAbility(None, pick(("Parry", "Brace")), attacker=target)
        amendment = c.AmendHit(target, pick(list(Change)))
        return pick([reaction, reaction, amendment, *[c.TakeHit(target)] * bool(waiting)])
    if someone.dead:
        return c.Revive(someone.name, 5)
    return pick(
        [
            *[c.Damage(someone.name, pick(("1", "2d6", "25", "45")))] * 3,
            *[c.UseAbility(someone.name, pick(("Mend", "Shell", "Wail")), attacker=user.id)] * 2,
            c.Heal(someone.name, "4", barrier=True),
            c.Skip() if fight.waiting else c.Next(),
        ]
    )


def situations(before, after):
    """Which of `SITUATIONS` one step shows."""
    asked, waits = (
        [{request.token for request in fight.requests if request.abilities} for fight in (before, after)],
        [{prompt.token for prompt in fight.waiting if prompt.blow} for fight in (before, after)],
    )
    found = [("approval asked", asked[1] - asked[0]), ("hit waits", waits[1] - waits[0])]
    found.append(("waiting hit settled", waits[0] - waits[1]))
    for new in after.creatures:
        if old := before.find(new.id):
            hit, earlier = after.hit_on(new), before.hit_on(old)
            found += [
                ("approval given", len(new.approvals) > len(old.approvals)),
                ("barrier raised", new.barrier > old.barrier),
                ("barrier absorbs", hit and hit != earlier and new.barrier < old.barrier),
                (
                    "hit taken back",
                    earlier and earlier.is_open and hit and not hit.is_open and new.hp > old.hp,
                ),
                *(
                    (f"spent {name}", n > old.charges_used.get(name, 0))
                    for name, n in new.charges_used.items()
                ),
            ]
    return {situation for situation, happened in found if happened}
