"""Questions about the table. None changes anything, and each is answered in private."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.service import journal, tables
from bot.service.call import Call
from bot.storage import codec, log, snapshots
from bot.ui import board, catching_up, controls, help, phrases, sheets
from bot.ui.custom_ids import Click, DetailsPage, LogPage, StatusesPage
from bot.ui.escape import bold, escape
from bot.ui.posts import TEXT_LIMIT, Button, Reply, in_private, pager, pages
from rules import authority
from rules.commands.base import Scope
from rules.visibility import views

TOO_MANY = "\n… Name fewer creatures, or none to page through everyone."


def _page(every: list[str], page: int, to_page: Callable[[int], Click]) -> Reply:
    page = min(page, len(every) - 1)
    return in_private(every[page], *pager(to_page, page, len(every)))


def tracker(call: Call, page: int = 0) -> Reply:
    """The reader's own view. Asking for it also brings back a tracker that was deleted."""
    loaded = tables.find(call, scope=Scope.PARTY)
    full = call.oversees(loaded.fight)
    every = call.aside(
        "pages", lambda: board.details(loaded.fight, full=full), given=full, slow=loaded.is_large
    )
    reply = _page(every, page, DetailsPage)
    if loaded.fight.ended:
        assert reply.private
        more = controls.between_fights(loaded.fight, call.actor, *reply.private.buttons)
        reply.private = replace(reply.private, buttons=more)
    elif not loaded.is_away(call):
        reply.tracker, reply.by_overseer = loaded.row.id, full
    return reply


def sheet(call: Call, name: str | None) -> Reply:
    fight = tables.find(call, name).fight
    fight = replace(fight, creatures=fight.creatures + fight.benched, benched=[])
    if name is None:
        creature = authority.default_creature(fight, call.actor, "creature")
    else:
        creature = authority.named(fight, call.actor, name)
    (view,) = views.creature_views(fight, [creature], full=call.oversees(fight))
    return in_private(
        sheets.in_fight(view, is_fighting=not fight.ended) + sheets.not_allowed(fight, creature)
    )


def statuses(call: Call, target: str | None, page: int = 0) -> Reply:
    loaded = tables.find(call, target)
    fight, full = loaded.fight, call.oversees(loaded.fight)

    def listing() -> list[str]:
        creatures = (
            authority.all_named(fight, call.actor, target) if target else views.roster(fight, full=full)
        )
        lines = []
        for view in views.creature_views(
            fight, [creature for creature in creatures if creature.statuses], full=full
        ):
            lines += [
                bold(view.who.name),
                *(f"- {phrases.status_line(applied)}" for applied in view.statuses),
            ]
        return pages(lines or ["No statuses."], TEXT_LIMIT - len(TOO_MANY))

    every = call.aside("pages", listing, given=full, slow=loaded.is_large)
    if target:
        return in_private(every[0] + (TOO_MANY if every[1:] else ""))
    return _page(every, page, StatusesPage)


def help_page(call: Call) -> Reply:
    row = call.newest()
    oversees = row and row.home and row.overseer == call.actor.id
    return Reply(private=help.page("overseer" if oversees else "player"))


def catch_up(call: Call) -> Reply:
    loaded = tables.find(call, scope=Scope.PARTY)
    row, fight, user = loaded.row, loaded.fight, call.actor.id
    own = [creature for creature in fight.visible if user in (creature.player, creature.away)]
    after, step = log.last_turn_end(call.db, row.id, user)
    walk = snapshots.since(call.db, row.head, step or row.id)
    steps = {
        entry.id: entry
        for creature in own[:2]
        for entry in log.entries(
            call.db,
            log.Filter(row.id, False, journal.subject(creature.key), after + 1),
            None,
            newer=False,
            most=50,
        )
    }

    def words() -> str:
        then = codec.decode(snapshots.at_the_end_of(row.state, walk), cached=False) if walk else None
        return catching_up.post(
            then, fight, own, sorted(steps.values(), key=lambda entry: abs(entry.id)), user
        )

    text = call.aside("pages", words, slow=loaded.is_large)
    return in_private(text, Button("The whole log since", LogPage(0, True, "older", table=row.id)))


def status_info(call: Call, name: str) -> Reply:
    status = call.homebrew().status(name)
    return in_private(
        f"### {escape(status.name)}\n{phrases.workings(status)}.\nIt ends {sheets.status_terms(status)}."
    )
