"""The Overseer's private panel, which follows their turns and is edited in place."""

from msgspec.structs import replace

from bot.ui import controls, offers
from bot.ui.custom_ids import OnPanel, TakeOffer
from bot.ui.escape import bold
from bot.ui.offers import using
from bot.ui.posts import ROW_WIDTH, ROWS, TEXT_LIMIT, Button, Post, clip
from bot.ui.turn_message import turn_changed
from rules.model.fight import Fight

OUTCOME_LINES = 2
MOST_OTHERS = 6  # buttons beside the abilities


def home(fight: Fight, *, keeps_turn: bool, note: str = "") -> Post:
    """For whoever the fight waits for."""
    current, turn = fight.current, fight.turn
    hidden = ("join", "back", "allow", "deny")
    shown = [offer for offer in offers.shown(fight) if offer.action not in hidden][: (ROWS - 1) * ROW_WIDTH]
    if fight.waiting or not current or not turn:
        post = Post("\n".join(controls.waiting_lines(fight)), tuple(offer.button for offer in shown))
        return _on_panel(post, keeps_turn, note)
    others = [offer.button for offer in shown if offer.action not in (using.PANEL, "attack")][:MOST_OTHERS]
    if not current.player:
        label = "Keeping the turn ✓" if keeps_turn else "Keep the turn"
        others.insert(1, Button(label, OnPanel(not keeps_turn)))
    if aimed := using.every_aim(fight, current, turn.token, others):
        ends = not current.player and not keeps_turn
        hint = "\n-# A pick ends its turn, unless it has more to use." if ends else ""
        return _on_panel(replace(aimed, text=aimed.text + hint), keeps_turn, note)
    attack = [offer.button for offer in shown if offer.action == using.PANEL]
    buttons = (*attack, *(button for button in others if attack or not isinstance(button.click, OnPanel)))
    return _on_panel(Post(f"What does {bold(current.name)} do?", buttons), keeps_turn, note)


def outcome(news: str) -> str:
    """On a phone the panel pushes the turn's message out of sight, so it repeats how a pick ended."""
    lines = [line for line in news.split("\n") if not line.startswith(("-# ", "#", "⚔️", "It **hits**", "• "))]
    return "\n".join(f"> {clip(line, 100)}" for line in lines[:OUTCOME_LINES])


def behind(post: Post, *, keeps_turn: bool) -> Post:
    """What one of the panel's buttons leads to, with a way back."""
    has_room = len(post.buttons) < (ROWS - len(post.menus)) * ROW_WIDTH
    back = (Button("Back", OnPanel(keeps_turn)),) * has_room
    return _on_panel(replace(post, buttons=post.buttons + back), keeps_turn, "")


def stays_open(before: Fight, fight: Fight) -> bool:
    """While the Overseer is waited for, or goes on with the turn that they have taken for a player."""
    is_theirs = fight.overseer in fight.awaited_users().values()
    return not fight.ended and (is_theirs or not (fight.waiting or turn_changed(before, fight)))


def _on_panel(post: Post, keeps_turn: bool, note: str) -> Post:
    buttons = tuple(
        replace(button, click=OnPanel(keeps_turn, button.click.custom_id))
        if isinstance(button.click, TakeOffer)
        else button
        for button in post.buttons
    )
    menus = tuple(
        replace(menu, custom_id=OnPanel(keeps_turn, menu.custom_id).custom_id) for menu in post.menus
    )
    text = clip("\n".join(filter(None, (note, post.text))), TEXT_LIMIT)
    return replace(post, text=text or "Nobody has the turn.", buttons=buttons, menus=menus)
