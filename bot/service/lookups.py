"""Questions about the table. None changes anything, and each is answered in private."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.service import tables
from bot.service.call import Call
from bot.ui import board, controls, help, phrases, sheets
from bot.ui.custom_ids import Click, DetailsPage, StatusesPage
from bot.ui.escape import bold, escape
from bot.ui.posts import TEXT_LIMIT, Reply, in_private, pager, pages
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
    """The Overseer's page where there is no fight or party to play in yet."""
    row = call.newest()
    playing = row and row.home and row.overseer != call.actor.id
    return Reply(private=help.page("player" if playing else "overseer"))


def status_info(call: Call, name: str) -> Reply:
    status = call.homebrew().status(name)
    return in_private(
        f"### {escape(status.name)}\n{phrases.workings(status)}.\nIt ends {sheets.status_terms(status)}."
    )
