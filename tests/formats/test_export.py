"""A damaged export is refused, or else it is a fight that can be played."""

import json
import random
from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest

from bot.formats import export
from bot.service import clicks, ending, lookups, opening, play
from rules.authority import Actor
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.fight import Awaited
from rules.model.grid import Terrain
from rules.refusal import Refusal
from rules.visibility.scene import scene_of
from tests.rules.table import AMY, GM, c
from tests.storage.channel import Channel, in_public, new_channel

JUNK = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    10**30,
    1.5,
    "",
    "x",
    "@everyone\n# a",
    "end_ticks",
    "final_roll",
    "horror",
    [],
    {},
]


@pytest.fixture
def channel(tmp_path):
    with new_channel(tmp_path / "test.db") as channel:
        for actor, command in [
            (AMY, c.Join(Stats(name="Amy", max_hp=12, pace=9))),
            (AMY, c.Learn("Amy", AbilityText(name="Flare", damage="d4", status="Burning", charges="2"))),
            (GM, c.AddHorror(Stats(name="Ghoul", level="1", pace=5))),
            (GM, c.AddHorror(Stats(name="Lurker", hp=5), hidden=True)),
            (GM, c.Begin()),
            (GM, c.AddStatus("Amy", "Poisoned")),
            (GM, c.AddStatus("Amy", "Grappled", source="Ghoul")),
            (AMY, c.MakeAttack("Ghoul", "Flare")),
            (AMY, c.Treat("Amy", "Poisoned", "A tonic")),
            (AMY, c.Next()),
        ]:
            channel.call(actor, play.play, command)
        yield channel


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.fixture
def reacting(tmp_path):
    """Amy has a barrier, a hit waits for her Parry, and her Charm has yet to be allowed."""
    with new_channel(tmp_path / "reacting.db") as channel:
        channel.call(AMY, play.play, c.Join(Stats(name="Amy", max_hp=12, pace=9)))
        channel.call(AMY, play.play, c.Learn("Amy", AbilityText(name="Parry", effect="halve", charges="2")))
        for actor, command in [
            (GM, c.Decide(channel.fight.requests[0].token, True)),
            (AMY, c.Learn("Amy", AbilityText(name="Charm", status="Mute", turns=2, removes="Prone"))),
            (GM, c.AddHorror(Stats(name="Ghoul", level="1", pace=15, regenerates=2, weak_to="silver"))),
            (GM, c.Begin()),
            (GM, c.Heal("Amy", "3", barrier=True)),
            (GM, c.Damage("Amy", "16", status="Poisoned", source="Ghoul")),
        ]:
            channel.call(actor, play.play, command)
        yield channel


@pytest.mark.parametrize(("answer", "hp"), [(c.UseAbility(None, "Parry"), 7), (c.TakeHit(1), 0)])
def test_a_waiting_reaction_a_barrier_and_a_request_play_on_after_an_import(reacting, answer, hp):
    file, elsewhere = export.write(reacting.fight), Channel(reacting.db, 2, reacting.moments)
    assert json.loads(file)["waiting"] == [{"kind": "reaction", "creature": "Amy"}]
    elsewhere.call(GM, opening.import_fight, file)
    (request,) = elsewhere.fight.requests
    elsewhere.call(GM, play.play, c.Decide(request.token, True))
    elsewhere.call(AMY, play.play, answer)
    amy = elsewhere.fight.creatures[0]
    assert (amy.hp, amy.barrier, set(amy.approvals)) == (hp, 0, {"Parry", "Charm"})
    assert not elsewhere.fight.prompt(amy, Awaited.REACTION)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("waiting", 0, "blow"), None),
        (("waiting", 0, "blow", "taken"), -1),
        (("waiting", 0, "blow", "applied", "status", "tick"), "lots"),
        (("waiting", 0, "creature"), 9),
        (("creatures", 0, "barrier"), -3),
        (("creatures", 0, "attacks", 0, "effect"), "explode"),
        (("creatures", 0, "attacks", 1, "healing"), "lots"),
        (("requests", 0, "creature"), 9),
        (("requests", 0, "abilities"), []),
    ],
    ids=str,
)
def test_a_damaged_reaction_barrier_or_request_is_refused(reacting, path, value):
    data = json.loads(export.write(reacting.fight))
    reduce(getitem, path[:-1], data["fight"])[path[-1]] = value
    with pytest.raises(Refusal, match="not a whole export"):
        export.read(json.dumps(data).encode())


@pytest.fixture
def mapped(tmp_path):
    """Amy has walked to C2, a wide Ghoul is at E2, and a Lurker is under fog."""
    with new_channel(tmp_path / "mapped.db") as channel:
        for actor, command in [
            (AMY, c.Join(Stats(name="Amy", max_hp=12, pace=9))),
            (GM, c.AddHorror(Stats(name="Ghoul", level="1", pace=5, size="2"))),
            (GM, c.AddHorror(Stats(name="Lurker", hp=5), hidden=True)),
            (GM, c.CreateMap("8x4")),
            (GM, c.PlaceOnMap("party", "A2")),
            (GM, c.PlaceOnMap("Ghoul", "E2")),
            (GM, c.SetTerrain("A1", Terrain.WALL)),
            (GM, c.SetFog("H1-H4")),
            (GM, c.Begin()),
            (AMY, c.Move(to="C2")),
        ]:
            channel.call(actor, play.play, command)
        yield channel


def test_an_export_gives_each_square_and_an_import_keeps_the_map(mapped):
    file, elsewhere = export.write(mapped.fight), Channel(mapped.db, 2, mapped.moments)
    assert [creature["square"] for creature in json.loads(file)["creatures"]] == ["C2", "E2", "H1"]
    elsewhere.call(GM, opening.import_fight, file)
    assert scene_of(elsewhere.fight, full=True) == scene_of(mapped.fight, full=True)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("grid",), None, "off the map"),
        (("grid", "width"), 0, "width"),
        (("grid", "width"), 7, "no rectangle"),
        (("grid", "width"), 4, "off the map"),
        (("grid", "letters"), "", "letters"),
        (("grid", "letters"), "f" * 31 + "?", "letters"),
        (("grid", "letters"), "f" * 31 + "\n", "letters"),
        (("grid", "letters"), "f" * 8 * 53, "no rectangle"),
        (("grid", "letters"), "w" * 32, "in a wall"),
        (("grid", "entrance"), [8, 0], "off the map"),
        (("grid", "trail"), [[0, 4]], "off the map"),
        (("creatures", 0, "square"), [-1, 0], "square"),
        (("creatures", 0, "square"), [52, 0], "square"),
        (("creatures", 0, "square"), [1], "square"),
        (("creatures", 0, "square"), "C2", "square"),
        (("creatures", 0, "square"), [5, 2], "on someone"),
        (("creatures", 0, "square"), [1, 1], "edited by hand"),
        (("creatures", 1, "square"), [7, 3], "off the map"),
        (("creatures", 1, "size"), 4, "size"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_damaged_map_is_refused(mapped, path, value, cause):
    data = json.loads(export.write(mapped.fight))
    reduce(getitem, path[:-1], data["fight"])[path[-1]] = value
    with pytest.raises(Refusal, match=f"not a whole export.*{cause}"):
        export.read(json.dumps(data).encode())


@pytest.mark.parametrize("fixture", ["channel", "reacting", "mapped"])
def test_no_changed_value_makes_a_fight_that_breaks(fixture, request):
    channel = request.getfixturevalue(fixture)
    file, chance, accepted = export.write(channel.fight), random.Random(1), 0
    for number in range(2, 900):
        data = json.loads(file)
        node, key = chance.choice(list(places(data["fight"])))
        node[key] = chance.choice(JUNK)
        elsewhere = Channel(channel.db, number, channel.moments)
        try:
            reply = elsewhere.call(GM, opening.import_fight, json.dumps(data).encode())
        except Refusal:
            continue
        accepted += 1
        told = "\n".join([*(update.row.story for update in reply.updates), in_public(reply).text])
        assert "\n# a" not in told + elsewhere.call(GM, lookups.tracker).private.text
        for key in [button.click.custom_id for button in in_public(reply).buttons]:
            with suppress(Refusal):
                elsewhere.call(GM, clicks.click, key, [], None)
        for command in (c.Move(toward="Ghoul"), c.Skip(), c.Next(), c.Next(), c.Skip()):
            with suppress(Refusal):
                elsewhere.call(GM, play.play, command)
        assert in_public(elsewhere.call(GM, ending.end))
    assert 50 < accepted < 600


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"", "truncated"),
        (b"[1]", "Expected `object`"),
        (b'{"format": 1}', "missing required field"),
        (b'{"format": 1, "x": ' + b"[" * 100_000, "nested too deeply|truncated"),
        (b"\xff\xfe{}", "not UTF-8"),
    ],
    ids=["empty", "array", "bare", "deep", "utf-16"],
)
def test_what_is_no_export_is_refused(file, words):
    with pytest.raises(Refusal, match=words):
        export.read(file)


def test_an_export_saved_again_by_an_editor_still_imports(channel):
    resaved = json.dumps(json.loads(export.write(channel.fight)), indent="\t", sort_keys=True)
    assert export.read(resaved.replace("\n", "\r\n").encode("utf-8-sig")) == channel.fight


def test_an_import_cannot_overwrite_a_saved_hunter_that_it_did_not_come_from(channel):
    forged = export.read(export.write(channel.fight))
    forged.creatures[0].max_hp = 50
    forged.creatures[0].hp = 1
    elsewhere, before = Channel(channel.db, 2, channel.moments), channel.saved_hunters
    elsewhere.call(Actor(999), opening.import_fight, export.write(forged))
    elsewhere.call(Actor(999), ending.end)
    assert channel.saved_hunters == before
