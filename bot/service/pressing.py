"""Taking one of a fight's offers: on a public message, or in the Overseer's panel."""

from msgspec.structs import replace

from bot.service import joining, tables
from bot.service.call import Call
from bot.service.play import play
from bot.ui import offers, panel
from bot.ui.custom_ids import OnPanel, TakeOffer
from bot.ui.forms import Submitted
from bot.ui.offers import using
from bot.ui.offers.offer import Press
from bot.ui.posts import Post, Reply
from bot.ui.turn_message import turn_changed
from rules import authority
from rules.commands.abilities import Using
from rules.commands.base import Command
from rules.commands.joining import Join
from rules.model.fight import Fight
from rules.refusal import Refusal

OUT_OF_DATE = "That button is out of date. Use the ones on the newest message or the tracker."


def take(
    call: Call, offer_id: str, picked: list[str], submitted: Submitted | None, within: OnPanel | None = None
) -> Reply:
    standing = ((table, offers.find(table.fight, offer_id)) for table in tables.within_reach(call))
    loaded, offer = next((pair for pair in standing if pair[1]), (None, None))
    if not loaded or not offer:
        raise Refusal(OUT_OF_DATE)
    before = loaded.fight
    if offer.owner:
        authority.require_control(before, call.actor, offer.owner)

    def press_it() -> tuple[Press, Command | Post]:
        press = Press(call.oversees(before), picked, submitted, call.actor.id, call.server)
        return press, offer.take(press)

    given = (loaded.row.moved_by, submitted)
    press, taken = call.aside(
        "press", press_it, given=given, slow=loaded.is_large and before.grid is not None
    )
    if isinstance(taken, Post):
        if offer.action == using.PANEL and offer.owner is before.current and press.by_overseer:
            taken = panel.home(before, keeps_turn=False)
        elif within:
            taken = panel.behind(taken, keeps_turn=within.keeps_turn)
        return Reply(
            private=taken, replaces=bool(call.clicked and call.clicked.is_private and not before.ended)
        )
    if isinstance(taken, Join):
        return joining.by_click(call, loaded, TakeOffer(offer_id), picked, submitted)
    if taken.overseer_only:
        authority.require_overseer(before, call.actor)
    if form := press.form(replace(within, pressed=offer_id) if within else TakeOffer(offer_id)):
        return Reply(form=form)
    if not within:
        return play(call, taken, loaded)
    if isinstance(taken, Using) and offer.owner and not offer.owner.player:
        taken = replace(taken, ends_turn=not within.keeps_turn)
    return _with_the_panel(call, play(call, taken, loaded), before, loaded.fight, within)


def _with_the_panel(call: Call, reply: Reply, before: Fight, fight: Fight, within: OnPanel) -> Reply:
    """The panel moves on, and has whatever the Overseer alone is told."""
    if fight is before and reply.private:  # it was stopped
        reply.private = panel.behind(reply.private, keeps_turn=within.keeps_turn)
    elif panel.stays_open(before, fight):
        keeps_turn = within.keeps_turn and not turn_changed(before, fight)
        note = "\n".join(
            filter(None, (panel.outcome(reply.news), reply.private.text if reply.private else None))
        )
        reply.private = panel.home(fight, keeps_turn=keeps_turn, note=note)
    reply.replaces = bool(reply.private and call.clicked)
    return reply


def on_panel(call: Call, clicked: OnPanel, picked: list[str], submitted: Submitted | None) -> Reply:
    """A panel that has fallen behind is brought up to date, and does nothing else."""
    fight = call.running().fight
    authority.require_overseer(fight, call.actor, "use that panel")
    offer, _, aimed_at = clicked.pressed.partition("|")
    if offer and (submitted is not None or offers.find(fight, offer)):
        return take(call, offer, [aimed_at] if aimed_at else picked, submitted, clicked)
    note = "The fight had moved on, so that did nothing." if offer else ""
    if offer and fight.overseer not in fight.awaited_users().values():
        return Reply(private=Post(f"{note} It is not your turn now."), replaces=True)
    return Reply(
        private=panel.home(fight, keeps_turn=clicked.keeps_turn and not offer, note=note), replaces=True
    )


def act_for_them(call: Call) -> Reply:
    fight = call.running().fight
    authority.require_overseer(fight, call.actor, "act for someone else")
    return Reply(private=panel.home(fight, keeps_turn=False))
