"""Taking a user's id and names out of one fight, which stays as playable as it was."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bot.service import journal
from bot.service.erasing.survey import alias_name
from bot.storage import codec, erasures, fights, messages, snapshots
from bot.storage.erasures import Erasure
from bot.storage.fights import FightRow
from bot.storage.log import Step
from rules import limits
from rules.dice.undone import Draw
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.text import fold

T = TypeVar("T")


def _as_escaped(text: str) -> str:
    """A pattern for the text with or without the backslashes of a message."""
    return "".join(letter if letter.isalnum() else rf"\\?{re.escape(letter)}" for letter in text)


class Rewriter:
    def __init__(self, erasure: Erasure, renames: dict[str, str]) -> None:
        self._user, self._alias, self._alias_name = erasure.user, erasure.alias, alias_name(erasure)
        self._renames = {new: new for new in (self._alias_name, *renames.values())} | renames
        self._keys = {fold(old): fold(new) for old, new in renames.items() if old != new}
        self._subjects = {str(journal.subject(old)): journal.subject(new) for old, new in self._keys.items()}
        # In a sentence, a name like "12" or "*" cannot be told from what the bot wrote.
        words = (name for name in self._renames if not name.isascii() or re.search("[A-Za-z]", name))
        self._words = sorted(words, key=len, reverse=True)
        self._in_text = re.compile(
            "|".join(rf"(?<!\w)({_as_escaped(name)})(?!\w)" for name in self._words)
            + rf"|({_as_escaped('<@')}!?{self._user}\\?>|{self._user})|<(?:@|#|t:)[^>\s]*>"
        )

    def rewrite(self, db: Connection, row: FightRow, *, is_first_time: bool) -> Iterator[bool]:
        """Pauses after each step, and says whether it changed. Undo would bring them back, so it is cut."""
        is_cut = self._rewrite_head(db, row) or is_first_time
        if is_cut:
            erasures.grow(db, row.id, -snapshots.cut_off(db, row.head))
        yield self._rewrite_row(db, row) or is_cut
        for step in erasures.steps_of(db, row.id):
            if (new := self._step(step)) != step:
                erasures.rewrite_step(db, step, new)
            if is_cut and step.number <= row.steps and step.id != row.head:
                erasures.drop_snapshot(db, row.id, step.id)
            yield new != step

    def _rewrite_row(self, db: Connection, row: FightRow) -> bool:
        undone = b"[]"
        with suppress(codec.Unreadable):
            undone = msgspec.json.encode(self._draws(row.undone()))
        overseer = self._alias if row.overseer == self._user else row.overseer
        new = (self._text(row.name)[: limits.TITLE_LENGTH], overseer, self._text(row.latest), undone)
        if changed := new != (row.name, row.overseer, row.latest, row.undone_dice):
            erasures.rewrite_fight(db, row.id, *new)
        for old in erasures.messages_of(db, row.id):
            # What Discord shows of a story is counted in characters, here and in memory, so its length stays.
            story = self._text(old.story, lambda found, _: "•" * len(found))
            message = replace(old, story=story, lasting=self.without_id(old.lasting.encode()).decode())
            if message != old:
                messages.put(db, message)
                changed = True
        return changed

    def _rewrite_head(self, db: Connection, row: FightRow) -> bool:
        try:
            before = row.fight()
            after = self._fight(before)
            state = row.state if after == before else codec.encode(after, limited=False)
        except codec.Unreadable:  # nothing can use it, and it may hold anything
            state = b""
        if changed := state != row.state:
            erasures.grow(db, row.id, len(state or b"") - len(row.state or b""))
            fights.set_state(db, row, state or b"")
        return changed

    def without_id(self, text: bytes) -> bytes:
        return text.replace(b"%d" % self._user, b"%d" % self._alias)

    def _copy(self, value: T, kind: type[T]) -> T:
        """With the alias in whichever field had their id."""
        return codec.load(self.without_id(msgspec.json.encode(value)), kind)

    def _text(self, text: str, put: Callable[[str, str], str] = lambda _, new: new) -> str:
        def replacement(found: re.Match[str]) -> str:
            if not found.lastindex:  # a time, or a mention of something else
                return found[0]
            if found.lastindex > len(self._words):
                return put(found[0], self._alias_name)
            name = self._words[found.lastindex - 1]
            return found[0] if self._renames[name] == name else put(found[0], self._renames[name])

        return self._in_text.sub(replacement, text)

    def _note(self, text: str) -> str:
        return text if (new := self._text(text)) == text else new[: limits.NOTE_LENGTH]

    def _step(self, step: Step) -> Step:
        def about(subjects: str) -> str:
            return ",".join(str(self._subjects.get(subject, subject)) for subject in subjects.split(","))

        is_theirs = step.actor_id == self._user or (
            not step.actor_id and self._renames.get(step.actor, step.actor) != step.actor
        )
        return replace(
            step,
            actor=self._alias_name if is_theirs else step.actor,
            actor_id=self._alias if is_theirs else step.actor_id,
            public_text=self._text(step.public_text),
            public_about=about(step.public_about),
            full_text=self._text(step.full_text),
            full_about=about(step.full_about),
            ended_turn_of=None if step.ended_turn_of == self._user else step.ended_turn_of,
        )

    def _draws(self, draws: list[Draw]) -> list[Draw]:
        draws = self._copy(draws, list[Draw])
        for draw in draws:
            roller, colon, purpose = draw.key.rpartition(":")
            draw.key = self._keys.get(roller, roller) + colon + purpose
            draw.targets = [self._keys.get(target, target) for target in draw.targets]
        return draws

    def _fight(self, shared: Fight) -> Fight:
        fight = self._copy(shared, Fight)
        fight.name = self._text(fight.name)[: limits.TITLE_LENGTH]
        fight.co_overseers = [user for user in fight.co_overseers if user != self._alias]
        fight.requests = [r for r in fight.requests if not r.plea or r.plea.user != self._alias]
        for request in fight.requests:
            request.how = self._note(request.how)
            if request.plea and self._text(request.plea.options) != request.plea.options:
                request.plea = replace(request.plea, options=self._options(request.plea.options))
        for prompt in fight.waiting:
            if prompt.terms:
                prompt.terms = replace(prompt.terms, limits=self._note(prompt.terms.limits))
        for creature in (*fight.creatures, *fight.benched):
            self._creature(creature, fight)
        return fight

    def _options(self, options: str) -> str:
        """Only the values of a plea's JSON."""
        values = msgspec.json.decode(options, type=dict[str, object])
        reworded = {key: self._text(value) for key, value in values.items() if isinstance(value, str)}
        return msgspec.json.encode(values | reworded).decode()

    def _creature(self, creature: Creature, fight: Fight) -> None:
        """The Overseer runs one that was theirs, and one that they had borrowed goes back."""
        if creature.saved_by == self._alias:
            creature.saved_by, creature.offered, creature.is_copy = None, None, not fight.ended
        if creature.player == self._alias:
            creature.player = creature.away
        if creature.away == self._alias:
            creature.player, creature.away = None if creature.is_unattended else creature.player, None
        if creature.lent_to == self._alias or not creature.away:
            creature.lent_to = None
        creature.totals.final_stand = self._note(creature.totals.final_stand)
        if not creature.saved_by:  # a saved Hunter must go on agreeing with its record
            creature.notes = self._note(creature.notes)
            if not creature.is_enemy:
                creature.name = self._renames.get(creature.name, creature.name)
        creature.first_name = self._renames.get(creature.first_name, creature.first_name)
