"""Events in words. It says whatever an event holds, so give it only what its readers may see."""

from bot.ui.lines import Line, lines_of
from bot.ui.narration import attacks, death, party, recap, requests, roster, statuses, turns  # noqa: F401 (they fill WORDS)
from bot.ui.narration.story import WORDS, Story
from rules.events import Bent, Event


def narrate(events: list[Event]) -> list[Line]:
    story, lines = Story(events), []
    for event in sorted(events, key=lambda event: isinstance(event, Bent)):  # a bent rule is a footnote
        if words := WORDS[type(event)](event, story):
            lines += lines_of(words) if isinstance(words, str) else words
    return lines
