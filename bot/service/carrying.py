"""Keeping saved Hunters in step with the fights that they join and leave."""

from bot.service.call import Call
from bot.storage.fights import Receipt
from rules import carry
from rules.engine import Outcome
from rules.events import Carried, Event
from rules.sheet import Kind
from rules.state import Fight
from rules.text import fold


def save_hunters(call: Call, before: Fight, outcome: Outcome) -> list[Receipt]:
    """Saves new Hunters as they join, and writes back what changed as they leave."""
    changes = [Receipt(c.player, c.saved, c.as_sheet()) for c in outcome.leavers if c.saved and c.player]
    if outcome.fight.last_id != before.last_id:
        for hunter in outcome.fight.creatures:
            if hunter.id > before.last_id and hunter.saved and hunter.player:
                changes.append(Receipt(hunter.player, None, hunter.saved))
    return _apply(call, changes, outcome.events)


def take_back(call: Call, receipts: list[Receipt], events: list[Event]) -> list[Receipt]:
    """Reverses what a step did, and returns the receipts that reverse this in turn."""
    return _apply(call, [Receipt(r.owner, r.after, r.before) for r in reversed(receipts)], events)


def _apply(call: Call, changes: list[Receipt], events: list[Event]) -> list[Receipt]:
    receipts = []
    for change in changes:
        shelf, base, wanted = call.shelf(Kind.HUNTER, change.owner), change.before, change.after
        saved = shelf.get(change.name)
        result = saved
        if not base and not saved and shelf.count() < shelf.limit:
            result = wanted
        elif base and not wanted and saved == base:
            result = None
        elif base and wanted and saved:
            result, conflicts = carry.merge(base, wanted, saved)
            if conflicts:
                events.append(Carried(saved, wanted, conflicts))
            if wanted.name != base.name and (
                fold(wanted.name) == fold(base.name) or not shelf.get(wanted.name)
            ):
                result.name = wanted.name
        if result != saved:
            if saved:
                shelf.delete(saved.name)
            if result:
                shelf.put(result)
            receipts.append(Receipt(change.owner, saved, result))
    return receipts
