"""Writing each step through to the saved Hunters, in the step's own transaction."""

from bot.service.call import Call, LoadedFight
from bot.storage.sheets import SavedSheets, Seat
from bot.storage.snapshots import Receipt
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.record import record_of
from rules.model.sheet import Kind


def _saved_hunters(fight: Fight | None) -> dict[int, Creature]:
    return {hunter.id: hunter for hunter in fight.hunters if hunter.saved_by} if fight else {}


def _shelf(call: Call, hunter: Creature) -> SavedSheets:
    return call.saved(Kind.HUNTER, hunter.saved_by)


def write_through(call: Call, loaded: LoadedFight, before: Fight | None) -> list[Receipt]:
    """Releases, changes and seats records as `loaded.fight` has it. The receipts let undo unseat them."""
    fight, was, now = loaded.fight, _saved_hunters(before), _saved_hunters(loaded.fight)
    for hunter in (was[key] for key in was.keys() - now.keys()):
        by_owner = hunter.saved_by == call.actor.id and not call.oversees(fight)
        _shelf(call, hunter).set_seat(hunter.name, Seat(released_by=None if by_owner else fight.overseer))
    receipts = []
    for hunter in now.values():
        assert hunter.saved_by
        if not before or not (old := was.get(hunter.id)):
            saved, record = _shelf(call, hunter), record_of(fight, hunter)
            receipts.append(Receipt(hunter.saved_by, hunter.name, saved.get(hunter.name)))
            if record != receipts[-1].before:
                saved.put(record)
            saved.set_seat(hunter.name, Seat(loaded.row.id))
        elif old == hunter and before.overseer == fight.overseer:
            continue
        elif (record := record_of(fight, hunter)) != record_of(before, old):
            _shelf(call, hunter).rewrite(old.name, record)
    return receipts


def unseat_the_changed(call: Call, before: Fight, after: Fight, redone: list[Receipt]) -> Fight:
    """Undo and redo seat a record again only as they left it. Any other Hunter comes back as a stand-in."""
    was, expected = _saved_hunters(before), {(r.owner, r.name): r.before for r in redone}
    lost = set()
    for hunter in _saved_hunters(after).values():
        assert hunter.saved_by
        if hunter.id in was:
            continue
        saved = _shelf(call, hunter)
        record, seat = saved.get(hunter.name), saved.seat(hunter.name)
        consents = not record or hunter.saved_by == call.actor.id or seat.released_by == before.overseer
        as_left = expected.get((hunter.saved_by, hunter.name), record_of(after, hunter))
        if seat.fight or not consents or record != as_left:
            lost.add(hunter.id)
    if not lost:
        return after
    after, copies = after.copy(), {hunter.id for hunter in before.hunters if hunter.is_copy}
    for hunter in (hunter for hunter in after.hunters if hunter.id in lost):
        hunter.saved_by, hunter.offered, hunter.is_copy = None, None, hunter.id in copies and not after.ended
    return after


def restore(call: Call, before: Fight, undone: list[Receipt]) -> None:
    """Gives those whom an undone step had seated the records that they came with."""
    for receipt in undone:
        if before.saved_hunter(receipt.owner, receipt.name):
            saved = call.saved(Kind.HUNTER, receipt.owner)
            if receipt.before:
                saved.rewrite(receipt.name, receipt.before)
            else:
                saved.delete(receipt.name)
