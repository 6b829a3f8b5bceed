"""Autocomplete. It offers only what the person typing may know of."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from bot.service import logs, maps, prepared, tables
from bot.service.call import Call
from bot.storage import fights
from bot.ui.posts import CHOICES
from rules import authority, limits
from rules.commands.base import NOBODY, Scope
from rules.input.fields import StatField
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.text import split_list, unaccented, without_number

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


def _tables(call: Call) -> list[Fight]:
    """The fight here; else the actor's party here; else their Hunters' tables and any party here."""
    if running := call.running_if_any():
        return [running.fight]
    here = [party.fight for party in tables.parties_here(call)]
    joined = [party for party in here if party.creatures and authority.takes_part(party, call.actor)]
    return joined or [table.fight for table in tables.own_tables(call)] + here


def creatures(fits: Callable[[Creature], object], *, own: bool = False, several: bool = False) -> Suggest:
    def suggest(call: Call, typed: str, others: Others) -> list[str]:
        choose = authority.controlled_by if own else authority.known_to
        found = [
            c
            for fight in _tables(call)
            for c in choose(fight, call.actor)
            if fits(c) and not (c.square and fight.is_in_fog(c) and not call.oversees(fight))
        ]
        names = dict.fromkeys(creature.name for creature in found)
        if not several:
            return matching(typed, names)
        kinds = Counter(creature.kind for creature in found if creature.in_play)
        sides = [side for side, kind in authority.SIDES.items() if kinds[kind] > 1]
        return _continuing(
            typed, dict.fromkeys((*sides, *names) if len(names) >= CHOICES else (*names, *sides))
        )

    return suggest


def groups(fits: Callable[[Creature], object]) -> Suggest:
    """Creatures, after the name of each set of numbered Horrors."""
    each = creatures(fits, several=True)

    def suggest(call: Call, typed: str, others: Others) -> list[str]:
        known = (c for fight in _tables(call) for c in authority.known_to(fight, call.actor))
        stems = Counter(without_number(c.name) for c in known if c.is_enemy and fits(c))
        whole = _continuing(typed, (stem for stem, count in stems.items() if count > 1))
        return list(dict.fromkeys((*whole, *each(call, typed, others))))[:CHOICES]

    return suggest


def on_the_map(call: Call, typed: str, others: Others) -> list[str] | dict[str, int]:
    if lineup := others.get("prepared"):
        return _continuing(typed, ("party", *(c.name for c in maps.laid_out(call, str(lineup))[2].creatures)))
    return groups(lambda creature: True)(call, typed, others)


def seen_creatures(call: Call, typed: str, others: Others) -> list[str]:
    fight = call.running().fight
    seen = (c for c in fight.creatures if not c.dead and (call.oversees(fight) or fight.seen_at(c)))
    return matching(typed, (creature.name for creature in seen))


def members(call: Call, typed: str, others: Others) -> list[str]:
    return _continuing(typed, (hunter.name for hunter in tables.find(call, scope=Scope.PARTY).fight.hunters))


def sources(call: Call, typed: str, others: Others) -> list[str]:
    names = (
        creature.name for fight in _tables(call) for creature in authority.controlled_by(fight, call.actor)
    )
    return matching(typed, dict.fromkeys((NOBODY, *names)))


def prepared_encounters(call: Call, typed: str, others: Others) -> list[str]:
    return matching(typed, prepared.lineups(call).names())


def lineup(call: Call, typed: str, others: Others) -> list[str]:
    return _continuing(typed, call.saved(Kind.HORROR).names(typed.rpartition(",")[2], CHOICES))


def logged_creatures(call: Call, typed: str, others: Others) -> list[str]:
    number = others.get("fight")
    fight = call.decode(logs.chosen_fight(call, number if isinstance(number, int) else None).state)
    return matching(typed, (creature.name for creature in authority.known_to(fight, call.actor)))


def statuses(call: Call, typed: str, others: Others) -> list[str]:
    return matching(typed, (status.name for status in call.homebrew().statuses))


def custom_statuses(call: Call, typed: str, others: Others) -> list[str]:
    return matching(typed, (status.name for status in call.homebrew().custom_statuses))


def borne_statuses(call: Call, typed: str, others: Others) -> list[str]:
    target = str(others.get("target") or "")
    fight = tables.find(call, target or None).fight
    bearers = (
        authority.all_named(fight, call.actor, target) if target else authority.known_to(fight, call.actor)
    )
    return matching(typed, dict.fromkeys(applied.name for bearer in bearers for applied in bearer.statuses))


def abilities(call: Call, typed: str, others: Others) -> list[str]:
    name = others.get("attacker") or others.get("creature")
    fight = tables.find(call, str(name) if name else None).fight
    if name:
        user = authority.named(fight, call.actor, str(name))
        authority.require_control(fight, call.actor, user)
    else:
        user = authority.default_creature(fight, call.actor, "creature")
    return matching(typed, (ability.name for ability in user.abilities))


def words(choose: Callable[[Homebrew], Iterable[str]]) -> Suggest:
    return lambda call, typed, others: matching(typed, choose(call.homebrew()))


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


def saved_abilities(kind: Kind) -> Suggest:
    def suggest(call: Call, typed: str, others: Others) -> list[str]:
        sheet = call.saved(kind).find(str(others.get(kind.value) or ""))
        return matching(typed, (attack.name for attack in sheet.abilities))

    return suggest


def past_fights(call: Call, typed: str, others: Others) -> dict[str, int]:
    titles = {
        f"{number}: {name[: limits.TITLE_LENGTH]} ({datetime.fromtimestamp(at, UTC):%Y-%m-%d})": number
        for number, name, at in fights.titles(call.db, call.channel)
    }
    return {title: titles[title] for title in matching(typed, titles)}
