"""A hidden Horror, and whatever is under fog, changes nothing that players see."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bot.ui import offers
from bot.ui.offers.offer import Press
from bot.ui.posts import Post
from rules import events as e
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model import integrity
from rules.model.grid import Terrain
from rules.refusal import Refusal
from rules.space.squares import name_of
from rules.visibility.scene import scene_of
from tests.rules import strategies
from tests.rules.maps import crypt
from tests.rules.table import AMY, DAVID, GM, JOHN, LOW, c, use
from tests.rules.test_properties import apply


def lurking(square, **squares):
    return crypt(**squares).horror("Lurker", hidden=True, pace=1).place(Lurker=square)


def names(table, *, full):
    return {piece.name: piece.is_secret for piece in scene_of(table.fight, full=full).pieces}


def test_the_overseers_scene_has_everything_and_the_party_is_always_shown():
    table = lurking("C3").wall("F1").fog("all")
    assert names(table, full=False) == {"Amy": False, "David": False}
    assert names(table, full=True) == {"Amy": False, "David": False, "Ghoul": True, "Lurker": True}
    assert [set(scene_of(table.fight, full=full).letters) for full in (False, True)] == [{"?"}, {"F", "W"}]
    assert table.next().turn == "Ghoul"


def test_players_neither_enter_fog_nor_see_through_it():
    table = crypt().fog("C1-C5")
    table.refuses(c.Move(to="C3"), "under fog", by=AMY)
    table.refuses(c.Move(to="D3"), "no way there", by=AMY)
    table.forbids(use("Bow", "Ghoul"), "out of Amy's sight")
    assert table.fog("C1-C5", reveal=True).go("D3").at("Amy") == "D3"


def test_a_hidden_horror_is_stood_on_and_steps_aside_only_when_revealed():
    table = lurking("C3").go("C3")
    assert (table["Amy"].feet_spent, table.at("Lurker")) == (10, "C3")
    table.do(c.Reveal("Lurker"))
    assert (table.at("Amy"), table.at("Lurker")) == ("C3", "C2")


def test_a_horror_under_fog_makes_way_under_fog():
    table = crypt(Ghoul="J1").fog("J1-L1").wall("J1-K1")
    assert (table.at("Ghoul"), table.outcome.public_events, table.outcome.secret) == ("L1", [], True)


def test_a_horror_under_fog_keeps_its_square_from_newcomers_and_the_hidden():
    table = lurking("K3").fog("all").place(Lurker="L3").horror("Rat", pace=1)
    assert (table.at("Ghoul"), table.at("Rat")) == ("L3", "L2")


def test_where_a_hunter_arrives_under_fog_tells_nothing_of_it():
    plain, busy = crypt().fog("all"), lurking("A5").fog("all").wall("A4").place(Ghoul="A1")
    for name in ("John", "Eve"):
        assert plain.hunter(name, pace=1).at(name) == busy.hunter(name, pace=1).at(name)


def test_an_area_spares_the_unseen_and_names_them_to_the_overseer():
    table = lurking("E4", Ghoul="E3").learn("Amy", "Bomb", damage="1", area="sphere 5")
    table.use("Amy", "Bomb", None, *LOW, at="E3")
    assert [aimed.who.name for aimed in table.told(e.Aimed)] == ["Ghoul"]
    assert [who.name for who in table.told(e.UnseenInArea)[0].horrors] == ["Lurker"]
    assert (table.told(e.UnseenInArea, public=True), table.outcome.secret) == ([], False)


def test_an_area_at_the_edge_of_fog_catches_a_hunter_there_and_names_a_horror():
    table = crypt(Ghoul="F3", David="F4").fog("F1-F5").learn("Amy", "Bomb", damage="1", area="sphere 5")
    table.use("Amy", "Bomb", None, *LOW, at="E3")
    assert [aimed.who.name for aimed in table.told(e.Aimed)] == ["David"]
    assert [who.name for who in table.told(e.UnseenInArea)[0].horrors] == ["Ghoul"]


@pytest.mark.parametrize("lair", ["C3", "L3"])
def test_a_move_ends_the_hold_of_an_unseen_horror_wherever_that_is(lair):
    table = crypt(Amy="B3", Ghoul=lair).fog("C1-L5").afflict("Amy", "Grappled", source="Ghoul")
    assert table.place(Amy="B4").statuses("Amy") == []


def test_a_horror_can_be_placed_in_fog_with_the_one_it_holds():
    table = crypt(Ghoul="B3").fog("F1-L5").afflict("Amy", "Grappled", source="Ghoul")
    assert table.do(c.PlaceOnMap("Amy, Ghoul", "H3")).statuses("Amy") == ["Grappled"]


def test_a_horrors_feet_and_its_way_through_fog_are_not_shown():
    table = crypt().fog("H1-J5").next().do(c.Move(to="K3"))
    assert [(w.to.name, w.feet) for w in table.told(e.Walked, public=True)] == [("K3", None)]
    table.do(c.Move(to="J3"))
    assert [(w.to, w.feet) for w in table.told(e.Walked, public=True)] == [(None, None)]
    assert (table.outcome.secret, table.fight.grid.trail) == (True, ())
    assert table.do(c.Move(to="I3")).outcome.public_events == []
    assert [w.to.name for w in table.do(c.Move(to="G3")).told(e.Walked, public=True)] == ["G3"]
    assert table.fight.grid.trail == ()


@pytest.mark.parametrize("command", [c.PlaceOnMap("Ghoul", "K1"), c.SetTerrain("J1-J5", Terrain.WALL)])
def test_what_the_overseer_does_under_fog_shows_nothing(command):
    outcome = crypt().fog("J1-L5").do(command).outcome
    assert (outcome.secret, outcome.public_events) == (True, [])


ABILITIES = {
    "Bomb": {"damage": "1", "area": "sphere 10", "range": "20"},
    "Ray": {"damage": "1", "area": "line 30"},
    "Gust": {"damage": "1", "area": "cone 15"},
    "Nova": {"damage": "1", "area": "cube 25", "range": "0"},
    "Mend": {"healing": "1", "range": "10"},
}
CAST = ("Amy", "David", "Ghoul", "Wraith")
STATUSES = ("Terrified", "Enraged", "Confused", "Blinded", "Grappled", "Prone", "Mute")


def twins(chance):
    """The same table twice, and then other secrets for each. The Wraith is under fog."""
    table = crypt("10x7", Amy="B3", David="B5", Ghoul="D4", begun=False).horror("Wraith", ct=13, pace=7)
    for name, ability in ((name, ability) for name in ("Amy", "David") for ability in ABILITIES):
        table.learn(name, ability, **ABILITIES[ability])
    squares = [name_of(square) for square in table.fight.grid.box.squares()]
    for terrain in (Terrain.WALL, Terrain.DIFFICULT):
        table.do(c.SetTerrain(",".join(chance.sample(squares[::2], 4)), terrain))
    table.do(c.SetTerrain("F1-J7", Terrain.FLOOR)).place(Wraith="J1").fog(
        chance.choice(("H1-J7", "F1-G6, J1"))
    )
    shared = table.begin().fight
    fogged = [name for name, letter in zip(squares, shared.grid.letters, strict=True) if letter.isupper()]
    for hidden in (0, 2):
        table.fight = shared
        *rough, lair = chance.sample(fogged, 9)
        table.place(Wraith=lair).wall(",".join(rough[:5])).mire(",".join(rough[5:]))
        floor = [
            name for name, letter in zip(squares, table.fight.grid.letters, strict=True) if letter in "fF"
        ]
        for name in ("Lurker", "Shade")[:hidden]:
            table.horror(name, hidden=True).place(**{name: chance.choice(floor)})
        yield table.fight
    yield squares


def random_move(chance, fight, squares):
    """Nothing that the Overseer does here looks under the fog."""

    def pick(*options):
        return chance.choice(options)

    whom, square = pick(*CAST), pick(*squares)
    player = {"Amy": AMY, "David": DAVID}.get(fight.current and fight.current.name)
    if not player or fight.waiting:
        claw = c.MakeAttack(pick("Amy", "David"), None, AbilityText(damage="1", range="5"), "Ghoul")
        player = pick(AMY, DAVID)
        if pick(1, 1, 1, 0):
            return GM, pick(claw, *[strategies.aimed(fight, c.Next())] * 3)
    deed = pick(
        c.Move(to=square),
        c.Move(pick(None, 10), **{pick("toward", "away"): whom}),
        c.Move(10),
        use(pick("Knife", "Bow", "Mend"), whom),
        use(pick(*ABILITIES), at=pick(whom, square)),
        pick(c.Stabilize("David"), c.Treat(whom, "Mute", "Tea"), c.Heal("David", "d4", 9), c.Stand()),
    )
    in_view = [name for name, letter in zip(squares, fight.grid.letters, strict=True) if letter.islower()]
    return pick(
        *[(player, deed)] * 9,
        (player, c.AskToBend(strategies.plea_of(player, deed))),
        (GM, c.Decide(fight.requests[-1].token, True) if fight.requests else c.Next()),
        (GM, c.Next()),
        (GM, c.AddStatus(pick(*CAST[:3]), pick(*STATUSES), source=pick(*CAST[2:]), turns=1)),
        pick(
            (GM, c.Edit("David", Stats(hp=pick(0, 9)))),
            (GM, c.PlaceOnMap(pick(*CAST[:3], "party"), pick(*in_view))),
            (GM, c.SetTerrain(pick(*in_view), pick(*Terrain))),
            (JOHN, c.Join(Stats(name="John", max_hp=9, pace=1))),
        ),
    )


def pressed(fight, offer, picked=()):
    """The private message that a player gets, and those that its buttons lead to."""
    try:
        answer = offer.take(Press(False, picked, user=offer.owner.player))
    except Refusal as refusal:
        return str(refusal)
    if not isinstance(answer, Post):
        return type(answer)
    aims = [button.click for button in answer.buttons if "→" in button.label and not picked]
    return answer, [pressed(fight, offers.find(fight, aim.offer), [aim.picked]) for aim in aims[:4]]


def on_show(fight):
    own = [offer for offer in offers.every(fight) if offer.owner and offer.owner.player]
    buttons = [offer.button for offer in offers.shown(fight)]
    return scene_of(fight, full=False), buttons, [(offer.button, pressed(fight, offer)) for offer in own]


def tried(fight, actor, command, moment):
    try:
        outcome = apply(fight, actor, command, moment, moment)
    except Refusal as refusal:
        return fight, (type(refusal), str(refusal), getattr(refusal, "nearer", None)) if actor != GM else None
    assert not list(integrity.faults(outcome.fight))
    return outcome.fight, (outcome.secret, outcome.public_events)


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 400), marks=pytest.mark.long)], ids=str)
def test_fights_that_differ_only_in_the_maps_secrets_look_alike(seeds):
    seen = Counter()
    for seed in seeds:
        chance = Random(seed)
        one, other, squares = twins(chance)
        assert scene_of(one, full=True) != scene_of(other, full=True)
        one = replace(one, last_id=other.last_id)  # no player is shown an id
        for moment in range(1000, 1070):
            actor, command = random_move(chance, one, squares)
            (after, told), (other, also) = (tried(fight, actor, command, moment) for fight in (one, other))
            assert told == also, (seed, command)
            if after is not one:
                assert on_show(after) == on_show(other), (seed, command)
                seen.update(type(event) for event in told[1])
            seen["nearer"] += bool(after is one and told and told[2])
            one = after
    assert all(seen[kind] for kind in ("nearer", e.Walked, e.Aimed, e.Placed, e.Joined, e.Pleaded, e.Bent))
