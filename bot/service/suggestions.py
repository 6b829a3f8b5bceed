"""Autocomplete. It offers only what the person typing may know of."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from bot.service import logs
from bot.service.call import Call
from bot.storage import fights
from bot.ui.posts import CHOICES
from rules import authority, limits
from rules.commands.base import NOBODY
from rules.input.fields import StatField
from rules.model.creature import Creature
from rules.model.sheet import Kind
from rules.text import split_list, unaccented

Others = dict[str, object]  # the options filled in so far
Suggest = Callable[[Call, str, Others], list[str] | dict[str, int]]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    wanted = unaccented(typed)
    found = [(at > 0, name) for name in names if (at := unaccented(name).find(wanted)) >= 0]
    return [name for _, name in sorted(found, key=lambda match: match[0])[:CHOICES]]


def _continuing(typed: str, names: Iterable[str]) -> list[str]:
    """Completes the last item of a list with commas."""
    head, _, last = typed.rpartition(",")
    before = split_list(head)
    used = set(map(unaccented, before))
    return [
        ", ".join([*before, name]) for name in matching(last, (n for n in names if unaccented(n) not in used))
    ]


def creatures(fits: Callable[[Creature], object], *, own: bool = False, several: bool = False) -> Suggest:
    def suggest(call: Call, typed: str, others: Others) -> list[str]:
        fight = call.running().fight
        known = authority.controlled_by(fight, call.actor) if own else authority.known_to(fight, call.actor)
        return (_continuing if several else matching)(typed, (c.name for c in known if fits(c)))

    return suggest


def sources(call: Call, typed: str, others: Others) -> list[str]:
    names = (creature.name for creature in authority.controlled_by(call.running().fight, call.actor))
    return matching(typed, dict.fromkeys((NOBODY, *names)))


def logged_creatures(call: Call, typed: str, others: Others) -> list[str]:
    number = others.get("fight")
    fight = logs.chosen_fight(call, number if isinstance(number, int) else None).fight()
    return matching(typed, (creature.name for creature in authority.known_to(fight, call.actor)))


def statuses(call: Call, typed: str, others: Others) -> list[str]:
    return matching(typed, (status.name for status in call.homebrew().statuses))


def custom_statuses(call: Call, typed: str, others: Others) -> list[str]:
    return matching(typed, (status.name for status in call.homebrew().custom_statuses))


def borne_statuses(call: Call, typed: str, others: Others) -> list[str]:
    fight = call.running().fight
    target = str(others.get("target") or "")
    bearers = (
        authority.all_named(fight, call.actor, target) if target else authority.known_to(fight, call.actor)
    )
    return matching(typed, dict.fromkeys(applied.name for bearer in bearers for applied in bearer.statuses))


def attacks(call: Call, typed: str, others: Others) -> list[str]:
    fight = call.running().fight
    if name := others.get("attacker"):
        attacker = authority.named(fight, call.actor, str(name))
        authority.require_control(fight, call.actor, attacker)
    else:
        attacker = authority.default_creature(fight, call.actor, "attacker")
    return matching(typed, (attack.name for attack in attacker.attacks))


def damage_types(call: Call, typed: str, others: Others) -> list[str]:
    return matching(typed, call.homebrew().damage_types)


def stat(field: StatField) -> Suggest | None:
    if not (words := field.suggest):
        return None
    return lambda call, typed, others: (_continuing if field.is_list else matching)(
        typed, words(call.homebrew())
    )


def saved(kind: Kind) -> Suggest:
    return lambda call, typed, others: call.saved(kind).names(typed, CHOICES)


def saved_attacks(kind: Kind) -> Suggest:
    def suggest(call: Call, typed: str, others: Others) -> list[str]:
        sheet = call.saved(kind).find(str(others.get(kind.value) or ""))
        return matching(typed, (attack.name for attack in sheet.attacks))

    return suggest


def past_fights(call: Call, typed: str, others: Others) -> dict[str, int]:
    titles = {
        f"{number}: {name[: limits.TITLE_LENGTH]} ({datetime.fromtimestamp(at, UTC):%Y-%m-%d})": number
        for number, name, at in fights.titles(call.db, call.channel)
    }
    return {title: titles[title] for title in matching(typed, titles)}
