"""Events in words. It says whatever an event holds, so give it only what its readers may see."""

from bot.ui.lines import Line, lines_of
from bot.ui.narration import attacks, death, maps, party, recap, requests, roster, statuses, turns  # noqa: F401 (they fill WORDS)
from bot.ui.narration.story import OPENS, WORDS, Story
from rules.events import Bent, Event, TurnEnding


def narrate(events: list[Event]) -> list[Line]:
    story = Story(events)
    lines: list[Line] = []
    for event in _with_footnotes_last(events) if story.all(Bent) else events:
        if words := WORDS[type(event)](event, story):
            first, *rest = lines_of(words) if isinstance(words, str) else words
            opens = OPENS.get(type(event))
            lines += (first._replace(opens=opens) if opens else first, *rest)
    return lines


def _with_footnotes_last(events: list[Event]) -> list[Event]:
    """A bent rule follows what was done, and comes before the end of that turn."""
    end = next((at for at, event in enumerate(events) if isinstance(event, TurnEnding)), len(events))
    return sorted(events[:end], key=lambda event: isinstance(event, Bent)) + events[end:]
