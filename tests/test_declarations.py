"""Each concept is declared once, and a declaration that something was forgotten for fails here."""

import ast
import inspect
import re
import tomllib
from pathlib import Path
from typing import get_type_hints

import pytest

from bot.formats import export, spreadsheet
from bot.ui import ability_form, phrases
from bot.ui.narration.story import WORDS
from bot.ui.sheets import numbers
from rules import events
from rules.commands.base import Command
from rules.input import stats
from rules.input.ability_fields import ABILITY_FIELDS, stored_by
from rules.input.fields import FIELDS, TYPES, Stats
from rules.model.ability import Ability
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.statuses.table import BOOK, Trait
from rules.visibility.redaction import Public
from tests.rules.table import Table, c, every_subclass

ROOT = Path(__file__).parent.parent


def source(*folders, without=()):
    paths = (ROOT / folder for folder in folders)
    found = (file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path]))
    files = (file for file in found if file.name not in without)
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def concrete(base):
    ours = [kind for kind in every_subclass(base) if kind.__module__.startswith("rules.")]
    return {kind for kind in ours if not any(other in ours for other in kind.__subclasses__())}


def made_in(text, kinds):
    return {kind.__name__ for kind in kinds if re.search(rf"(?<!class )\b{kind.__name__}\(", text)}


EVENTS, COMMANDS = concrete(events.Event), concrete(Command)
OVERSEER_ONLY_EVENTS = {
    events.LayoutUnused,
    events.XpEarned,
    events.Secretly,
    events.NeverRevealed,
    events.EntranceSet,
    events.UnseenInArea,
}
ONLY_BY_BUTTON = {"Decide", "GiveAward", "Resist", "SitOut", "TakeHit"}
ONLY_TYPED = {
    "AddAlly", "AddHorror", "AddStatus", "Edit", "HandOver", "Learn", "Remove", "RemoveStatus", "Rest",
    "Revive", "SetCoOverseer", "SetRules", "AddWave", "ReviseRecords", "Disband", "Dismiss",
    "GiveFatigue", "GiveXp", "Leave", "Withdraw", "GoAway",
    "CreateMap", "RemoveMap", "SetTerrain", "SetFog", "PlaceOnMap",
}  # fmt: skip
ALWAYS_PRIVATE = {"AddHorror", "AddWave", "Reveal"}
ASKED_BY_NO_BUTTON = {
    "why_not_alive", "why_not_downed", "why_not_end_turn", "why_not_go_on", "why_not_hand_to", "why_not_heal",
    "why_not_hit", "why_not_spend", "why_not_touch", "why_not_use_item",
}  # fmt: skip
OUR_OWN_WORDS = {
    (events.ConfusionRolled, "direction"),
    (events.Moved, "direction"),
    (events.HitChanged, "how"),
}
BUTTONS_THAT_ARE_NO_OFFERS = {"Accept", "AnswerCheck", "AskToBend", "PassFor", "TakeFileVersion"}


def test_every_event_happens_has_words_and_names_its_audience():
    assert made_in(source("rules", "bot/service"), EVENTS) == {kind.__name__ for kind in EVENTS}
    assert set(WORDS) == EVENTS
    assert {kind for kind in EVENTS if not issubclass(kind, Public)} == OVERSEER_ONLY_EVENTS


def test_every_command_can_be_typed_and_pressed_unless_it_is_listed():
    names = {kind.__name__ for kind in COMMANDS}
    assert names - made_in(source("bot/cogs", "bot/service"), COMMANDS) == ONLY_BY_BUTTON
    assert names - made_in(source("bot/ui/offers"), COMMANDS) == ONLY_TYPED | BUTTONS_THAT_ARE_NO_OFFERS


def test_every_form_is_behind_a_button():
    tree = ast.parse(source("bot/ui/offers"))
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    forms = {f.name for f in functions if any("Press" in ast.unparse(arg) for arg in f.args.args)}
    assert forms
    assert forms - used == set()


def test_every_command_says_whether_it_is_public():
    def says(kind):
        return any(
            {"public", "is_public"} & vars(base).keys()
            for base in kind.__mro__[: kind.__mro__.index(Command)]
        )

    assert {kind.__name__ for kind in COMMANDS if not says(kind)} == ALWAYS_PRIVATE


def objections_in(*folders):
    return set(re.findall(r"(?<!def )\b(why_not_\w+)\(", source(*folders)))


def test_a_command_and_its_button_ask_the_same_question():
    by_commands, by_buttons = (
        objections_in("rules/commands"),
        objections_in("bot/ui/offers", "bot/service/reminders.py"),
    )
    assert by_buttons - by_commands == set()
    assert by_commands - by_buttons == ASKED_BY_NO_BUTTON


@pytest.mark.parametrize("kind", sorted(EVENTS, key=lambda kind: kind.__name__))
def test_an_events_text_is_escaped_in_its_words(kind):
    texts = {
        name
        for name, hint in get_type_hints(kind).items()
        if hint is str and (kind, name) not in OUR_OWN_WORDS
    }
    parts = (
        node
        for node in ast.walk(ast.parse(inspect.getsource(WORDS[kind])))
        if isinstance(node, ast.FormattedValue)
    )
    assert {f"event.{name}" for name in texts} & {ast.unparse(part.value) for part in parts} == set()


@pytest.mark.parametrize("trait", Trait)
def test_every_trait_is_in_a_status_and_has_a_rule(trait):
    assert any(trait in status.traits for status in BOOK)
    assert f"Trait.{trait.name}" in source("rules", without=["table.py"])


# What play changes, and nobody types.
KEPT_BY_PLAY = {
    "kind",
    "dead",
    "modifiers",
    "items_used",
    "abilities",
    "charges_used",
    "approvals",
    "marks",
    "barrier",
    "statuses",
}
SAMPLES = {"name": "Zed", "level": "3", "core": "Charm", "max_hp": 9, "hp": 7}


def test_every_part_of_a_sheet_is_typed_or_kept_by_play():
    assert {field.stored for field in FIELDS.values()} == set(Sheet.__struct_fields__) - KEPT_BY_PLAY


@pytest.mark.parametrize(
    ("name", "kind"),
    [(name, kind) for name in FIELDS for kind in spreadsheet.COLUMNS if kind in FIELDS[name].kinds],
)
def test_every_field_is_kept_shown_and_survives_each_file(name, kind):
    field, server = FIELDS[name], Homebrew()
    sample = SAMPLES.get(name) or (
        17 if TYPES[name] is int else next(iter(field.suggest(server))) if field.suggest else "17"
    )
    plain, typed = Stats(name="Amy", hp=8), Stats(**{"name": "Amy", "hp": 8, name: sample})
    sheet = stats.new_sheet(kind, typed, server)
    assert getattr(sheet, field.stored) != getattr(
        blank := stats.new_sheet(kind, plain, server), field.stored
    )
    assert name in ("name", "hp", "max_hp") or numbers(sheet) != numbers(blank)
    assert spreadsheet.read(kind, spreadsheet.write(kind, [sheet]), server, 1).sheets == [sheet]
    fight = Table().do(c.Join(typed) if kind is Kind.HUNTER else c.AddHorror(typed)).fight
    assert getattr(export.read(export.write(fight)).creatures[0], field.stored) == getattr(
        sheet, field.stored
    )


def test_every_part_of_an_ability_is_typed_asked_for_in_the_form_and_shown():
    stored = {attribute for name in ABILITY_FIELDS for attribute in stored_by(name)}
    assert stored == set(Ability.__struct_fields__) - {"name"}
    in_form = {*ability_form.DOES.values(), *ability_form.TERMS.values(), "text"}
    assert in_form | {field for field, _ in ability_form.WAYS.values()} == set(ABILITY_FIELDS)
    assert stored - set(re.findall(r"value\.(\w+)", inspect.getsource(phrases.ability))) == set()


def test_every_module_of_the_rules_is_in_a_layer_and_few_are_at_the_top():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    (layers,) = (contract["layers"] for contract in contracts if contract.get("containers") == ["rules"])
    names = tuple(f"{name}." for layer in layers for name in layer.split(" | "))
    files = (file for file in (ROOT / "rules").rglob("*.py") if file.stem != "__init__")
    modules = (".".join(file.relative_to(ROOT / "rules").with_suffix("").parts) + "." for file in files)
    assert [module for module in modules if not module.startswith(names)] == []
    assert len(list((ROOT / "rules").glob("*.py"))) <= 10
