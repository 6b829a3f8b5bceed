"""The Move button on a map: the useful places to go, each with its cost."""

from collections.abc import Iterator

from bot.ui.custom_ids import TakeOffer
from bot.ui.escape import bold, escape
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import Button, Post, Style, clip
from rules.combat import movement, walking
from rules.commands.base import Command
from rules.commands.moving import Move
from rules.commands.turns import Sprint
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.space.paths import Route, Routes
from rules.space.squares import FEET, Box, Square, name_of, name_of_box
from rules.visibility.scene import walker_of

NEAREST_FOES, NEAREST_FRIENDS, FLED_FROM = 4, 3, 2


def going(creature: Creature, token: str) -> Offer:
    """To the square that was picked, or else to one that a form asks for."""

    def take(form: Press) -> Command:
        form.title = f"Where does {creature.name} go?"
        return Move(
            creature=creature.id, to="".join(form.picked) or form.text("to", "Square", "C4", length=10)
        )

    return Offer("go", token, "Move to a square…", Style.PLAIN, take, creature)


def sprinting(creature: Creature, token: str) -> Offer:
    return Offer("sprint", token, "Sprint", Style.PLAIN, lambda _: Sprint(creature.id), creature)


def go_button(go: Offer, label: str, square: Square, feet: int) -> Button:
    return Button(f"{clip(label, 70)} · {feet} ft", TakeOffer(go.id, name_of(square)), Style.MAIN)


def offer(fight: Fight, creature: Creature, token: str) -> Offer:
    """What it leads to stands behind More… too."""
    go = going(creature, token)
    sprint = sprinting(creature, token)

    def take(press: Press) -> Post:
        labels: dict[Route, list[str]] = {}
        for label, route in _choices(fight, creature):
            if route and route.feet:
                labels.setdefault(route, []).append(label)
        buttons = [go_button(go, _joined(some), route.end, route.feet) for route, some in labels.items()]
        may_sprint = not creature.is_sprinting and not movement.why_not_sprint(fight, creature)
        walker = walker_of(fight, creature, full=False)
        text = f"{bold(creature.name)} is at {name_of_box(walker.at)} with {creature.movement_left} ft left."
        if walker.heading or walker.feared:
            text += f"\n-# {escape(walking.why_bound(fight, creature))}"
        return Post(text, (*buttons, go.button, *[sprint.button] * may_sprint))

    return Offer("moves", token, "Move", Style.PLAIN, take, creature)


def _joined(labels: list[str]) -> str:
    """Two choices that end on the same square are one."""
    first, *others = labels
    return ", ".join([first, *(label[0].lower() + label[1:] for label in others[:1])])


def _choices(fight: Fight, creature: Creature) -> Iterator[tuple[str, Route | None]]:
    own, feet = creature.box, creature.movement_left
    assert own
    routes = walking.routes(fight, creature, full=walking.knows_all(fight, creature))
    if walker_of(fight, creature, full=False).heading and fight.turn:
        for most in sorted({FEET, feet // 2, feet}):
            yield fight.turn.direction.title(), routes.away_from(own, most)
        return
    seen = [
        (other, box)
        for other in fight.order()
        if other is not creature and not other.dead and (box := fight.seen_at(other))
    ]
    seen.sort(
        key=lambda pair: (not pair[0].downed or pair[0].is_enemy != creature.is_enemy, own.gap(pair[1]))
    )
    foes = [pair for pair in seen if pair[0].is_enemy != creature.is_enemy][:NEAREST_FOES]
    friends = [pair for pair in seen if pair[0].is_enemy == creature.is_enemy][:NEAREST_FRIENDS]
    reaches = [walking.reach_of(creature, ability) for ability in creature.abilities if ability.is_attack]
    reach = None if None in reaches else max(filter(None, reaches), default=FEET)
    near = walking.routes(fight, creature, feet, full=walking.knows_all(fight, creature))
    for foe, box in foes:
        if (route := near.in_reach_of([box], reach)) and route.feet:
            yield f"Within reach of {foe.name}", route
        else:
            yield _closer(routes, foe.name, box, own, feet)
    yield from (_closer(routes, friend.name, box, own, feet) for friend, box in friends)
    yield from ((f"Away from {foe.name}", routes.away_from(box, feet)) for foe, box in foes[:FLED_FROM])


def _closer(routes: Routes, name: str, box: Box, own: Box, feet: int) -> tuple[str, Route | None]:
    route = routes.toward(box, feet)
    arrives = route and Box(*route.end, own.width, own.height).gap(box) == 1
    return f"{'Beside' if arrives else 'Toward'} {name}", route
