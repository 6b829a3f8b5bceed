"""Words for the map, and for moving on it."""

from bot.ui.escape import bold
from bot.ui.narration.story import Story, Words, name, words_for
from rules import events as e
from rules.model.grid import Terrain
from rules.space.squares import FEET
from rules.text import listed
from rules.visibility.views import Place

_TERRAIN = {Terrain.WALL: "wall", Terrain.DIFFICULT: "difficult ground", Terrain.FLOOR: "open floor"}


def _areas(areas: tuple[Place, ...]) -> str:
    return listed((area.name for area in areas), "and")


@words_for(e.MapMade)
def _map_made(event: e.MapMade, story: Story) -> Words:
    return f"🗺️ The map is {event.width} by {event.height} squares, each of {FEET} ft."


@words_for(e.MapRemoved)
def _map_removed(event: e.MapRemoved, story: Story) -> Words:
    return "The map is put away. Distances are the table's call again."


@words_for(e.TerrainSet)
def _terrain_set(event: e.TerrainSet, story: Story) -> Words:
    return (
        f"Now {_TERRAIN[event.terrain]}: {_areas(event.areas)}." if event.terrain else "The ground changes."
    )


@words_for(e.FogSet)
def _fog_set(event: e.FogSet, story: Story) -> Words:
    return f"Fog {'lifts from' if event.is_lifted else 'covers'} {_areas(event.areas)}."


@words_for(e.EntranceSet)
def _entrance_set(event: e.EntranceSet, story: Story) -> Words:
    return f"Hunters arrive around {event.at.name}."


@words_for(e.Placed)
def _placed(event: e.Placed, story: Story) -> Words:
    return f"{name(event)} is now at {event.to.name}." if event.to else f"{name(event)} is lost in the fog."


@words_for(e.MadeWay)
def _made_way(event: e.MadeWay, story: Story) -> Words:
    assert event.to, "one that ends in fog is secret"
    return f"{name(event)} makes way, to {event.to.name}."


@words_for(e.Walked)
def _walked(event: e.Walked, story: Story) -> Words:
    if not event.to:
        return f"{name(event)} moves into the fog."
    feet = f" {event.feet.walked} ft" if event.feet else ""
    left = (
        f": {event.feet.left} ft left"
        if event.feet and event.feet.left is not None and not event.is_first
        else ""
    )
    verb = "moves" if event.was_seen or event.to.secret else "comes out of the fog"
    return f"{name(event)} {'first ' * event.is_first}{verb}{feet} to {event.to.name}{left}."


@words_for(e.UnseenInArea)
def _unseen_in_area(event: e.UnseenInArea, story: Story) -> Words:
    names = listed((bold(who.name) for who in event.horrors), "and")
    return f"In the area but unseen, and so untouched: {names}. `/damage` can hit them in secret."


@words_for(e.LayoutUnused)
def _layout_unused(event: e.LayoutUnused, story: Story) -> Words:
    return "This fight has a map already, so theirs is not used. Any who were under its fog are hidden."
