"""A database that 0.1 made, in which fights and saved Hunters have drifted apart. It is never rewritten.

Amy owns every Hunter, each made with 12 HP and named for what befell them. By channel:

101, 102  Twice is in both fights. They lost 2 HP in the first, and later 5 in the second.
103       Levelled lost 4 HP, and /hunter edit gave them 20 maximum HP and Strength +3.
104       Torn lost 4 HP, and /hunter edit set their HP to 3.
105, 106  Oldname is in both. They lost 1 HP in the first, and later 3 in the second, renamed Newname.
107       Omar, whom Amy never joined, brought Unclaimed in and took 7 HP.
108       The fight ended while Rested's turn waited for their death roll. Then came /rest.
109       Edited lost 5 HP and was Poisoned. After the end, /hunter edit gave them 18 maximum HP, and
          renamed Recased to RECASED.
110       Reopened lost 6 HP. The fight ended, and that was undone.
111       Downed's turn waits for their death roll. The export is of this fight.
112       A fight that nobody has joined.
113       Handed's fight was handed to Omar, and that was undone.
"""

import itertools
import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.service import clicks, ending, history, importing, joining, opening, play
from bot.service.call import Call
from bot.storage import files
from bot.ui import controls
from rules.attributes import Attribute
from rules.authority import Actor
from rules.input.fields import Stats
from rules.model.sheet import Kind
from rules.refusal import Refusal
from tests.rules.table import c
from tests.storage.campaign import check_whole, look
from tests.storage.undoing import check_sizes

FROZEN = Path(__file__).parent / "frozen"
SERVER = 50
OLGA, OMAR, AMY = Actor(1, "Olga"), Actor(2, "Omar"), Actor(3, "Amy")


class Upgraded:
    def __init__(self, db):
        self.db, self.moments = db, itertools.count(2**61, 2**22)

    def do(self, channel, actor, job, *args):
        with self.db:
            reply = job(Call(self.db, SERVER, channel, actor, next(self.moments), 1.8e9, lambda s: s), *args)
        check_whole(self.db, look(self.db))
        check_sizes(self.db)
        return reply

    def click(self, channel, actor, custom_id):
        return self.do(channel, actor, clicks.click, custom_id, [], None)

    def fight(self, channel):
        return self.do(channel, OLGA, Call.newest).fight()

    def hunters(self, channel):
        return [
            (hunter.name, hunter.hp, "saved" if hunter.saved_by else "copy" if hunter.is_copy else "stand-in")
            for hunter in self.fight(channel).hunters
        ]

    def undo_to_the_start(self, channel):
        steps = 0
        with suppress(Refusal):
            while self.do(channel, Actor(self.fight(channel).overseer), history.undo):
                steps += 1
        assert self.fight(channel).creatures == []
        return steps

    @property
    def records(self):
        return {name: record for (_, name), record in look(self.db).records.items()}


@pytest.fixture
def bot(tmp_path):
    with closing(files.connect(Path(shutil.copy(FROZEN / "format-2-campaign.sqlite", tmp_path)))) as db:
        db.execute("PRAGMA synchronous=OFF")
        yield Upgraded(db)


def test_each_record_has_the_changes_of_its_fight_and_those_made_outside(bot):
    assert {name: (record.hp, record.max_hp) for name, record in bot.records.items()} == {
        "Twice": (7, 12), "Levelled": (8, 20), "Torn": (3, 12), "Newname": (9, 12), "Unclaimed": (12, 12),
        "Rested": (12, 12), "Edited": (7, 18), "RECASED": (12, 12), "Reopened": (6, 12), "Downed": (0, 12),
        "Handed": (12, 12),
    }  # fmt: skip
    assert bot.records["Levelled"].modifier(Attribute.STRENGTH) == 3
    assert [[s.name for s in bot.records[name].statuses] for name in ("Edited", "Downed")] == [[], ["Prone"]]


def test_each_hunter_has_one_table_and_is_a_copy_or_a_stand_in_at_any_other(bot):
    assert {channel: bot.hunters(channel) for channel in range(101, 112)} == {
        101: [("Twice", 10, "copy")],
        102: [("Twice", 7, "saved")],
        103: [("Levelled", 8, "saved")],
        104: [("Torn", 8, "stand-in")],
        105: [("Oldname", 11, "copy")],
        106: [("Newname", 9, "saved")],
        107: [("Unclaimed", 5, "stand-in")],
        108: [("Rested", 12, "saved")],
        109: [("Edited", 7, "saved")],
        110: [("Reopened", 6, "saved")],
        111: [("Downed", 0, "saved")],
    }


@pytest.mark.parametrize("channel", [*range(101, 112), 113])
def test_a_fight_undoes_to_its_start_and_redoes(bot, channel):
    records, hunters = bot.records, bot.hunters(channel)
    for _ in range(bot.undo_to_the_start(channel)):
        bot.do(channel, Actor(bot.fight(channel).overseer), history.redo)
    assert (bot.records, bot.hunters(channel)) == (records, hunters)


def test_undo_takes_back_what_the_fights_did_and_nothing_that_was_done_outside(bot):
    for channel in range(101, 112):
        bot.undo_to_the_start(channel)
    assert {name: (r.hp, r.max_hp) for name, r in bot.records.items() if (r.hp, r.max_hp) != (12, 12)} == {
        "Levelled": (12, 20),
        "Torn": (3, 12),
        "Edited": (12, 18),
    }
    assert bot.records["Levelled"].modifier(Attribute.STRENGTH) == 3
    assert {"Oldname", "RECASED"} <= bot.records.keys()


@pytest.mark.parametrize(("channel", "overseer"), [(101, OLGA), (104, OLGA), (105, OLGA), (107, OMAR)])
def test_nothing_that_befalls_a_copy_or_a_stand_in_is_saved(bot, channel, overseer):
    records = bot.records
    bot.do(channel, overseer, play.play, c.Damage("party", "99"))
    bot.do(channel, overseer, ending.end)
    assert bot.records == records


@pytest.mark.parametrize(("how", "hp"), [("saved", 3), ("stand-in", 8)])
def test_the_owner_chooses_where_both_sides_changed_hp(bot, how, hp):
    question = bot.do(104, AMY, joining.join, joining.Arrival(Stats(name="Torn"))).private
    bot.click(104, AMY, next(b.click.custom_id for b in question.buttons if b.click.how == how))
    assert (bot.hunters(104), bot.records["Torn"].hp) == ([("Torn", hp, "saved")], hp)


def test_an_ended_fight_is_a_party_that_rests_and_is_seated(bot):
    bot.do(109, OLGA, play.play, c.Rest())
    bot.do(109, OLGA, opening.start, "Attic")
    assert (bot.hunters(109), bot.records["Edited"].hp) == ([("Edited", 18, "saved")], 18)


def test_a_reopened_fight_plays_on_without_the_death_roll_of_one_who_has_rested(bot):
    bot.do(108, OLGA, history.undo)
    bot.do(108, OLGA, play.play, c.Next())
    assert (bot.fight(108).current.name, bot.records["Rested"].hp) == ("Ghoul", 12)


def test_an_undone_end_is_redone_by_its_old_button(bot):
    bot.click(110, OLGA, "redo:1152921710765277184")
    assert bot.fight(110).ended
    bot.do(110, OLGA, opening.start, "Attic")
    assert bot.hunters(110) == [("Reopened", 6, "saved")]


@pytest.mark.parametrize(
    ("channel", "actor", "button"),
    [
        (110, OLGA, "begin:1000002c00000000"),
        (110, OLGA, "undo:1152921710765277184"),
        (111, AMY, "death:1000003600000000.1"),
        (111, OLGA, "skip:1000003600000000.1"),
        (111, OLGA, "undo:1152921736535080960"),
    ],
)
def test_an_old_button_works_once(bot, channel, actor, button):
    before = bot.fight(channel)
    bot.click(channel, actor, button)
    assert bot.fight(channel) != before
    with pytest.raises(Refusal, match="out of date"):
        bot.click(channel, actor, button)


def test_an_old_join_menu_seats_a_hunter(bot):
    bot.do(112, AMY, clicks.click, "join:1000003800000000", ["Rested"], None)
    assert (bot.hunters(112), bot.hunters(108)) == ([("Rested", 12, "saved")], [])


def test_a_fight_whose_hand_over_was_undone_ends_with_its_channel(bot):
    bot.do(113, AMY, ending.close_channel)
    assert bot.fight(113).ended


def test_an_old_export_imports_and_the_record_stands_until_its_owner_takes_the_files(bot):
    bot.do(111, OLGA, play.play, c.Skip())
    bot.do(111, OLGA, play.play, c.Heal("Downed", "4"))
    bot.do(111, OLGA, ending.end)
    records = bot.records
    bot.do(120, OLGA, opening.import_fight, (FROZEN / "format-2-export.json").read_bytes())
    assert (bot.hunters(120), bot.records) == ([("Downed", 4, "saved")], records)
    (take,) = controls.claims(None, bot.fight(120))
    bot.click(120, AMY, take.click.custom_id)
    assert bot.records["Downed"].hp == 0


def test_an_old_export_gives_a_stranger_a_stand_in(bot):
    bot.do(111, OLGA, ending.end)
    bot.do(120, OMAR, opening.import_fight, (FROZEN / "format-2-export.json").read_bytes())
    assert (bot.hunters(120), len(bot.fight(120).waiting)) == ([("Downed", 0, "stand-in")], 1)


def imported(bot, kind, answer=None):
    """A spreadsheet that 0.1 exported. Omar has saved nothing else."""
    file = (FROZEN / f"format-2-{kind}s.csv").read_bytes()
    report = bot.do(120, OMAR, importing.import_file, importing.Upload(kind, file)).private
    if answer:
        (button,) = (button for button in report.buttons if button.label == answer)
        report = bot.click(120, OMAR, button.click.custom_id).private
    assert not report.buttons, report.text
    return {sheet.name: sheet for sheet in bot.do(120, OMAR, lambda call: list(call.saved(kind).all()))}


def modifiers(sheet):
    return [sheet.rested_modifier(attribute) for attribute in Attribute]


def abilities(sheet):
    return [
        (
            a.name,
            a.damage,
            a.bonus,
            a.status and a.status.name,
            a.resist,
            "CM" if a.core_charges else a.charges,
        )
        for a in sheet.abilities
    ]


def test_old_hunters_import_whole(bot):
    """It wrote modifiers from +4 up as scores, so a row with both kinds is asked about."""
    mara, zoe = (sheets := imported(bot, Kind.HUNTER, "Mixed")).values()
    assert [(s.name, s.hp, s.max_hp, s.core, modifiers(s)) for s in sheets.values()] == [
        ("Mara", 14, 14, Attribute.STRENGTH, [2, 0, -1, 0, 1, 0]),
        ("Zoë", 14, 20, Attribute.CHARM, [4, -1, 0, 3, 0, 5]),
    ]
    assert (zoe.given_ct, zoe.given_ht, zoe.base_speed, zoe.vulnerable, zoe.fatigue) == (
        15,
        12,
        25,
        ("fire",),
        1,
    )
    assert abilities(mara) == [
        ("Hatchet", "d8 slashing", None, None, None, None),
        ("Flare", "1d4 fire", None, "Burning", None, 2),
    ]


def test_old_horrors_import_whole(bot):
    rat, ghoul = imported(bot, Kind.HORROR).values()
    assert [
        (s.name, s.level, s.max_hp, s.reactions, s.resistant, s.vulnerable, s.immune) for s in (rat, ghoul)
    ] == [
        ("=Rat Königin", "1/4", 7, 2, ("cold", "fire"), (), ("blast",)),
        ("Ghoul", "2", 30, 1, (), ("fire",), ()),
    ]
    assert (modifiers(rat)[::5], rat.given_ct, rat.given_ht, rat.base_speed) == ([5, -2], 13, 11, 40)
    assert abilities(rat) + abilities(ghoul) == [
        ("Bite", "2d4 + 1 piercing", -1, "Poisoned", Attribute.DURABILITY, 3),
        ("Claw", "1d6 + 1 slashing", None, None, None, None),
        ("Howl", "", None, "Terrified", Attribute.CHARM, "CM"),
    ]
