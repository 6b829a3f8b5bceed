"""Component types, and a walk over nested components."""

from collections.abc import Iterator

from .identity import Json

ROW, BUTTON, STRING_SELECT, TEXT_INPUT = 1, 2, 3, 4
TEXT_DISPLAY, LABEL, RADIO_GROUP, CHECKBOX = 10, 18, 21, 23
SELECTS = (3, 5, 6, 7, 8)


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component in reading order, containers included."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if child := component.get("accessory") or component.get("component"):
            yield child
