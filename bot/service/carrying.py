"""Keeping saved Hunters in step with the fights that they join and leave."""

from contextlib import suppress

from msgspec.structs import replace

from bot.service.call import Call
from bot.storage import codec, fights
from bot.storage.fights import Receipt
from bot.storage.sheets import SavedSheets
from rules.engine import Outcome
from rules.events import Carried, Event, Unsaved, Why
from rules.model import carry
from rules.model.fight import Fight
from rules.model.sheet import Kind, Sheet
from rules.text import fold

ABANDONED_AFTER = 7 * 24 * 3600  # seconds; its channel may be gone, and then nobody can end a fight


def save_hunters(call: Call, before: Fight, outcome: Outcome, warnings: list[Event]) -> list[Receipt]:
    """Saves new Hunters as they join, and writes back what changed as they leave."""
    changes = []
    for hunter in outcome.fight.creatures if outcome.fight.last_id != before.last_id else ():
        if hunter.id > before.last_id and hunter.saved and hunter.saved_by:
            changes.append(Receipt(hunter.saved_by, None, hunter.saved))
    for hunter in outcome.leavers:
        if hunter.unclaimed:
            warnings.append(Unsaved(hunter.as_sheet(), Why.UNCLAIMED))
        elif hunter.saved and hunter.saved_by:
            leaving = replace(hunter.as_sheet(), overseer=outcome.fight.overseer)
            changes.append(Receipt(hunter.saved_by, hunter.saved, leaving))
    return _apply(call, changes, warnings)


def take_back(call: Call, receipts: list[Receipt], events: list[Event]) -> list[Receipt]:
    """Reverses what a step did, and returns the receipts that reverse this in turn."""
    needed = elsewhere(call) if any(not receipt.before for receipt in receipts) else {}
    undoable = (r for r in reversed(receipts) if r.before or (r.owner, r.name) not in needed)
    return _apply(call, [Receipt(r.owner, r.after, r.before) for r in undoable], events, leaving=False)


def elsewhere(call: Call) -> dict[tuple[int | None, str], str]:
    """The saved Hunters who are in another channel's fight, by owner and name, with that fight's name."""
    found: dict[tuple[int | None, str], str] = {}
    for row in fights.running_on(call.db, call.server, since=call.now - ABANDONED_AFTER):
        with suppress(codec.Unreadable):
            hunters = row.fight().creatures if row.channel != call.channel else []
            found |= {(c.saved_by, c.saved.name): row.name for c in hunters if c.saved and not c.unclaimed}
    return found


def relink(call: Call, imported: Fight) -> list[str]:
    """Ties an imported fight's Hunters to this server's saved ones, and names those that have none."""
    unlinked = []
    for hunter in imported.creatures:
        if not hunter.saved:
            continue
        saved_sheets = call.saved(Kind.HUNTER, hunter.saved_by)
        saved = saved_sheets.get(hunter.saved.name) or saved_sheets.get(hunter.name)
        if not saved:
            hunter.saved, hunter.saved_by, hunter.unclaimed = None, None, False
            unlinked.append(hunter.name)
            continue
        # A file can say anything, so the player must know the importer or take part again.
        hunter.unclaimed |= call.actor.id not in (hunter.saved_by, saved.overseer)
        already_saved = carry.merge(hunter.saved, replace(hunter, overseer=saved.overseer), saved) == (
            saved,
            (),
        )
        hunter.saved = saved if already_saved else replace(hunter.saved, name=saved.name)
    return unlinked


def _apply(call: Call, changes: list[Receipt], events: list[Event], *, leaving: bool = True) -> list[Receipt]:
    receipts = []
    for change in changes:
        saved_sheets = call.saved(Kind.HUNTER, change.owner)
        saved = saved_sheets.get(change.name)
        result = _resolve(saved_sheets, change, saved, events, leaving)
        if result != saved:
            if saved:
                saved_sheets.delete(saved.name)
            if result:
                saved_sheets.put(result)
            receipts.append(Receipt(change.owner, saved, result))
    return receipts


def _resolve(
    saved_sheets: SavedSheets, change: Receipt, saved: Sheet | None, events: list[Event], leaving: bool
) -> Sheet | None:
    """What the saved_sheets should hold after the change. Nothing that is newer there is overwritten."""
    base, wanted = change.before, change.after
    if not wanted:
        return None if saved == base else saved
    if not base:
        if not saved and saved_sheets.count() >= saved_sheets.limit:
            events.append(Unsaved(wanted, Why.NO_ROOM))
            return None
        return saved or wanted
    if not saved:
        events.append(Unsaved(wanted, Why.GONE))
        return None
    merged, conflicts = carry.merge(base, wanted, saved)
    if leaving and "HP" not in conflicts and (merged.hp, merged.dead) != (wanted.hp, wanted.dead):
        conflicts += ("HP",)  # the recap has just shown another figure
    if conflicts:
        events.append(Carried(saved, wanted, conflicts))
    if fold(wanted.name) != fold(base.name) and saved_sheets.get(wanted.name):
        events.append(Carried(saved, wanted, ("name",)))
    elif wanted.name != base.name:
        merged.name = wanted.name
    return merged
