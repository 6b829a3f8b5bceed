"""What an owner does to their saved Hunters. One who is at a table is changed by a step there."""

from collections import defaultdict

from msgspec.structs import replace

from bot.service import erasing, tables
from bot.service.call import Call, LoadedFight
from bot.service.play import play_aside
from bot.service.questions import may_ask
from bot.storage import sheets as stored
from bot.ui import hunter_form, phrases, sheets
from bot.ui.custom_ids import CreateHunter, Forget
from bot.ui.forms import Fields, Submitted
from bot.ui.posts import Button, Post, Reply, Style, in_private
from rules.combat import adopting
from rules.commands.joining import ReviseRecords, Withdraw
from rules.input import stats
from rules.input.fields import Stats
from rules.model.creature import Creature
from rules.model.record import made_consistent
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import counted, fold
from rules.visibility import views


def seat_of(call: Call, name: str) -> tuple[LoadedFight, Creature] | None:
    table = tables.by_id(call, call.saved(Kind.HUNTER).seat(name).fight)
    hunter = table and table.fight.saved_hunter(call.actor.id, name)
    return (table, hunter) if table and hunter else None


def save(call: Call, records: dict[str, Sheet]) -> None:
    """Saves new and changed Hunters, by the names that they have now."""
    saved, at_tables = call.saved(Kind.HUNTER), defaultdict[int, dict[str, Sheet]](dict)
    for name, record in records.items():
        if not (old := saved.get(name)):
            saved.put(record)
        elif (record := made_consistent(record)) == old:
            continue
        elif seat := seat_of(call, name):
            at_tables[seat[0].row.id][name] = record
        else:
            saved.rewrite(name, record)
    for fight, amended in at_tables.items():
        if table := tables.by_id(call, fight):
            play_aside(call, ReviseRecords(amended), table)


def show(call: Call, name: str, opening: str = "") -> Reply:
    """As anyone at their table may see them, so a secret threshold stays one."""
    record = call.saved(Kind.HUNTER).find(name)
    if seat := seat_of(call, record.name):
        (table, hunter), fight = seat, seat[0].fight
        where = (
            "In the party" if fight.ended else "Sitting out a fight" if fight.sits_out(hunter) else "Fighting"
        )
        place = f"-# {where} in <#{table.channel}>."
    else:
        fight = adopting.own_table(None, call.actor.id, [record], "0")
        hunter, place = fight.creatures[0], ""
    (view,) = views.creature_views(fight, [hunter], full=False)
    statuses = (f"- {phrases.status_line(applied)}" for applied in view.statuses)
    return in_private(
        "\n".join(filter(None, (opening, sheets.saved(record), *statuses, place)))
        + sheets.not_allowed(fight, hunter)
    )


@may_ask
def create(call: Call, typed: Stats) -> Reply:
    if typed.given in ([], ["name"]):
        return create_by_form(call, None, typed.name)
    typed = replace(typed, name=call.actor.name.replace(",", "")) if typed.name is None else typed
    sheet = stats.new_sheet(Kind.HUNTER, typed, call.homebrew())
    if namesake := call.saved(Kind.HUNTER).named(sheet.name):
        raise Refusal(f"You have a Hunter called {namesake.name} already. /hunter edit changes them.")
    call.saved(Kind.HUNTER).put(sheet)
    return show(
        call, sheet.name, "Saved. `/check` and `/roll 2d10+Str` now use them, and **Join** seats them."
    )


def create_by_form(call: Call, submitted: Submitted | None, name: str | None = None) -> Reply:
    fields = Fields(submitted)
    typed = hunter_form.new_hunter(fields, "A new Hunter", name or "")
    return Reply(form=form) if (form := fields.form(CreateHunter())) else create(call, typed)


@may_ask
def edit_hunter(call: Call, typed: Stats, name: str) -> Reply:
    saved = call.saved(Kind.HUNTER)
    sheet = saved.find(name)
    if not typed.given:
        raise Refusal("Say what to change, such as hp, max_hp or an attribute.")
    old_name = sheet.name
    stats.revise(sheet, typed, call.homebrew())
    if fold(sheet.name) != fold(old_name) and saved.get(sheet.name):
        raise Refusal(f"You have a Hunter called {sheet.name} already. Choose another name.")
    save(call, {old_name: sheet})
    return show(call, sheet.name, "Saved.")


def unseat(call: Call, name: str) -> None:
    """Before a Hunter is deleted."""
    if seat := seat_of(call, name):
        play_aside(call, Withdraw((seat[1].id,), leaves_copies=True), seat[0])


def offer_to_forget(call: Call) -> Reply:
    text = (
        "This deletes your Hunters, bestiary and prepared encounters on every server, and takes your Discord "
        "name and id out of every fight and log that I store. It can't be undone.\n"
        "- A Hunter who is in a fight stays until it ends, run by the Overseer. "
        "One who has your name is renamed.\n"
        "- A fight or party that you oversee passes to a co-Overseer. With none, it waits until someone who "
        "may manage its channel uses `/encounter overseer`.\n"
        "- In a fight that you took part in, nothing from before this can be undone.\n"
        "- Messages that are already in Discord stay there."
    )
    return in_private(text, Button("Delete them all", Forget(), Style.GRAVE))


def forget(call: Call) -> Reply:
    count = counted(stored.count_of(call.db, call.actor.id), "saved sheet")
    erasing.begin(call)
    text = f"Deleted {count}. I am now taking your name and id out of my logs."
    return Reply(private=Post(text), replaces=True, begins_erasure=True)
