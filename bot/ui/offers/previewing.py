"""An area on a map: who it would catch, before it is used."""

from msgspec.structs import replace

from bot.ui import map_words
from bot.ui.custom_ids import TakeOffer
from bot.ui.escape import bold, escape
from bot.ui.forms import handle
from bot.ui.offers.offer import Press
from bot.ui.posts import Button, Post, Style
from rules.combat import aiming
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.space.squares import name_of
from rules.text import listed
from rules.visibility.scene import scene_of

CONFIRMED = "!"  # before the handle of whom it is aimed at


def post(fight: Fight, user: Creature, ability: Ability, offer_id: str, aim: Creature, press: Press) -> Post:
    if not (box := fight.seen_at(aim) or (aim is user and user.box)):
        raise Refusal(f"{user.name} can't see {aim.name} on the map.")
    route, covered, caught = aiming.preview(fight, user, ability, box)
    names = [
        bold(other.name)
        + (" (yourself)" if other.id == user.id else " (a friend)" * (other.is_enemy == user.is_enemy))
        for other in caught
    ]
    at = "" if aim is user else f", aimed at {escape(aim.name)},"
    lines = [f"{bold(ability.name)}{at} would catch {listed(names, 'and', 20) or 'nobody'}."]
    if route and route.feet:
        lines.append(f"-# {escape(user.name)} first moves {route.feet} ft to {name_of(route.end)}.")
    elif not route and aiming.must_reach(user, ability, is_at_a_creature=True):
        lines.append(f"-# {escape(aim.name)} is out of reach, even after moving.")
    then = aiming.after(fight, user, route)
    everyone = aiming.caught(then, then.creature(user.id), ability, covered) if press.by_overseer else []
    if unseen := [escape(other.name) for other in everyone if not then.seen_at(other)]:
        lines.append(f"-# In the area but unseen, and so untouched: {listed(unseen, 'and')}.")
    use = Button(f"Use {ability.name}", TakeOffer(offer_id, f"{CONFIRMED}{handle(aim)}"), Style.GRAVE)
    scene = scene_of(then, full=press.by_overseer)
    assert scene
    marked = replace(scene, marked=tuple(sorted(covered)), walker=None, trail=route.squares if route else ())
    button = use if caught else replace(use, label="Try anyway", style=Style.PLAIN)
    return Post("\n".join(lines), (button,), picture=map_words.picture(marked, press.server))
