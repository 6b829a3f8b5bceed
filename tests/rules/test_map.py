"""The map's rules, as docs/map.md gives them."""

import pytest

from rules import events as e
from rules.combat import aiming
from rules.input.fields import Stats
from rules.model.grid import Terrain
from rules.model.sheet import Kind
from rules.space.squares import name_of
from rules.visibility.scene import scene_of
from tests.rules.maps import Mapped, crypt
from tests.rules.table import AMY, DAVID, GM, HIGH, LOW, c, duel, strike, use


def caught(table):
    return {event.who.name for event in table.told(e.Aimed)}


def test_hunters_start_on_the_west_edge_and_horrors_on_the_east_as_do_latecomers():
    table = crypt().hunter("John", pace=1).ally("Dog", pace=1).horror("Rat", pace=1)
    assert [table.at(name) for name in ("Amy", "David", "John", "Dog", "Ghoul", "Rat")] == [
        "A3", "A2", "A4", "A1", "L3", "L2",
    ]  # fmt: skip


def test_placing_the_party_sets_where_hunters_arrive():
    table = crypt(party="F3").hunter("John", pace=1)
    assert [table.at(name) for name in ("Amy", "David", "John")] == ["F3", "F2", "E3"]


@pytest.mark.parametrize("command", [c.RemoveMap(), c.End()])
def test_a_map_lasts_until_it_is_removed_or_the_fight_ends(command):
    fight = crypt().do(command).fight
    assert (fight.grid, {creature.square for creature in fight.creatures}) == (None, {None})


@pytest.mark.parametrize(
    "command",
    [c.RemoveMap(), c.SetFog("A1"), c.SetTerrain("A1", Terrain.WALL), c.PlaceOnMap("Amy", "A1")],
)
def test_map_commands_need_a_map_and_the_overseer(command):
    duel().refuses(command, "no map here")
    crypt().refuses(command, "Overseer", by=AMY)


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (c.CreateMap("5x5"), "a map already"),
        (c.PlaceOnMap("Amy", "F1"), "wall at F1"),
        (c.PlaceOnMap("Ghoul", "E1", 2), "wall at E1-F2"),
        (c.PlaceOnMap("Ghoul", "L5", 2), "Ghoul is 2 squares wide"),
        (c.PlaceOnMap("Ghoul", "A1", 4), "a size"),
        (c.SetFog("A1", reveal=True), "No fog"),
        (c.SetTerrain("all", Terrain.WALL), "no room for Amy"),
    ],
)
def test_what_the_overseer_cannot_set_up(command, saying):
    crypt().wall("F1").refuses(command, saying)


def test_a_map_holds_everyone_in_view():
    duel().refuses(c.CreateMap("1x1"), "too small")
    assert duel().horror("Lurker", hidden=True).do(c.CreateMap("2x1"))["Lurker"].square is None


def test_a_background_is_not_shown_with_its_command():
    assert [duel().do(c.CreateMap("5x5", digest)).outcome.secret for digest in ("", "ab")] == [False, True]


def test_whoever_is_in_the_way_of_a_placing_or_a_wall_steps_aside():
    table = crypt(Amy="C3", Ghoul="C3", begun=False)
    assert (table.at("Ghoul"), table.at("Amy"), len(table.told(e.MadeWay, public=True))) == ("C3", "C2", 1)
    assert table.wall("C2").at("Amy") == "C1"


def test_one_with_no_room_waits_off_the_map():
    table = crypt("3x1").hit("Ghoul", 40).place(Amy="C1").hunter("John", pace=1).do(c.Revive("Ghoul", 5))
    assert table.at("Ghoul") is None
    table.refuses(c.Move(to="A1", creature="Ghoul"), "not on the map")
    assert table.do(c.Remove("John")).at("Ghoul") == "A1"


@pytest.mark.parametrize(
    ("command", "square"), [(c.PlaceOnMap("Ghoul", "E1", 3), "E1"), (c.Edit("Ghoul", Stats(size="3")), "J3")]
)
def test_a_horror_can_grow_in_the_last_corner(command, square):
    table = crypt(Ghoul="L5").do(command)
    assert (table.at("Ghoul"), table["Ghoul"].size) == (square, 3)


def test_a_group_is_fitted_to_the_square_by_its_first_in_view():
    table = crypt().horror("Lurker", hidden=True).edit("Ghoul", size="3")
    table.refuses(c.PlaceOnMap("Lurker, Ghoul", "L5"), "Ghoul is 3 squares wide")


def test_a_layout_brings_its_map_unless_the_fight_has_one():
    ghouls = c.AddHorror(Stats(), 2, saved=crypt()["Ghoul"].as_sheet())
    laid = Mapped().do(c.AddWave((ghouls,))).do(c.CreateMap("6x6")).wall("C1-C3")
    layout = c.AddWave((ghouls,)).layout_in(laid.do(c.PlaceOnMap("Ghoul 2", "D5", 2)).fight)
    table = Mapped().hunter("Amy").do(c.AddWave((ghouls,), layout))
    assert (table.fight.grid, table.at("Amy")) == (laid.fight.grid, "A3")
    assert (table.at("Ghoul 2"), table["Ghoul 2"].size) == ("D5", 2)
    table = Mapped().do(c.CreateMap("9x9")).do(c.AddWave((ghouls,), layout))
    assert (table.fight.grid.width, table.at("Ghoul 1")) == (9, "I5")


@pytest.mark.parametrize(
    ("walls", "mire", "to", "feet"),
    [("L1", "L2", "C3", 10), ("B1", "L2", "B2", 10), ("L1", "B1-B5", "C1", 15), ("L1", "A1", "B1", 5)],
    ids=["diagonal", "corner", "into difficult", "out of difficult"],
)
def test_what_steps_cost(walls, mire, to, feet):
    table = crypt(Amy="A1", David="K5").wall(walls).mire(mire).go(to)
    assert (table.at("Amy"), table["Amy"].feet_spent) == (to, feet)
    assert [name_of(table.fight.grid.trail[end]) for end in (0, -1)] == ["A1", to]


def test_feet_are_not_counted_before_the_fight_begins():
    table = crypt(begun=False).go("K1")
    assert (table.at("Amy"), table["Amy"].feet_spent) == ("K1", 0)


def corridor():
    return crypt("12x1", Amy="A1", David="B1", Ghoul="D1")


def test_friends_and_the_downed_are_passed_and_the_dead_stood_on():
    corridor().refuses(c.Move(to="B1"), "David is at B1", by=AMY)
    corridor().edit("David", hp=0).refuses(c.Move(to="B1"), "David is at B1", by=AMY)
    assert corridor().go("C1").at("Amy") == "C1"
    assert corridor().hit("Ghoul", 40).go("D1").at("Amy") == "D1"
    table = corridor().place(Amy="L1").edit("David", hp=0).next()
    assert table.do(c.Move(to="A1")).at("Ghoul") == "A1"


def test_a_standing_foe_blocks():
    corridor().refuses(c.Move(to="E1"), "no way there", by=AMY)
    corridor().next().refuses(c.Move(to="A1"), "Amy is at A1")


def test_a_wide_creature_needs_a_wide_gap():
    table = crypt().do(c.PlaceOnMap("Ghoul", "H2", 2)).wall("F1-F2, F4-F5").next()
    table.refuses(c.Move(to="D2"), "no way there")
    assert table.do(c.SetTerrain("F2", Terrain.FLOOR)).do(c.Move(to="D2"))["Ghoul"].feet_spent == 20


@pytest.mark.parametrize(
    ("way", "square"),
    [
        ({"toward": "Ghoul"}, "K1"),
        ({"toward": "Ghoul", "feet": 10}, "I1"),
        ({"away": "Ghoul"}, "A1"),
        ({"away": "Ghoul", "feet": 12}, "E1"),
    ],
)
def test_toward_and_away(way, square):
    assert crypt("12x1", Amy="G1", David="C1").go(**way).at("Amy") == square


@pytest.mark.parametrize(
    ("way", "saying"),
    [
        ({"feet": 5}, "say where"),
        ({"to": "B3", "away": "Ghoul"}, "only one"),
        ({"to": "A3"}, "there already"),
        ({"to": "F1"}, "wall at F1"),
        ({"toward": "David"}, "no nearer"),
        ({"toward": "Amy"}, "someone else"),
        ({"away": "Ghoul"}, "no farther"),
    ],
)
def test_moves_that_make_no_sense(way, saying):
    crypt().wall("F1").refuses(c.Move(**way), saying, by=AMY)


def test_a_move_too_long_gives_its_cost_and_how_far_is_possible():
    rule, nearer = crypt().stopped(c.Move(to="J3"))
    assert ("takes 45 ft" in rule, nearer) == (True, ("G3", 30))
    assert crypt().bends(c.Move(to="J3"), "takes 45 ft").at("Amy") == "J3"


BY_HAND = [
    (c.Stabilize("David"), HIGH),
    (c.Heal("David", "d4", 2), (1, *HIGH)),
    (c.Treat("David", "Mute", "Tea"), ()),
    (use("Salts", "David"), ()),
]


def rescue(david):
    table = crypt(David=david).learn("Amy", "Salts", effect="stabilize")
    return table.afflict("David", "Mute", dt=9).edit("David", hp=0)


@pytest.mark.parametrize(("command", "faces"), BY_HAND)
def test_hands_walk_beside_their_patient_first_and_say_so(command, faces):
    table = rescue("E3").do(command, *faces, by=AMY)
    (walked,) = table.told(e.Walked, public=True)
    assert (walked.to.name, walked.feet.walked, walked.is_first) == ("D3", 15, True)


@pytest.mark.parametrize("command", [command for command, _ in BY_HAND])
def test_hands_too_far_are_told_the_distance(command):
    rule, nearer = rescue("J3").stopped(command)
    assert "David is 45 ft away" in rule
    assert ("takes 40 ft, and Amy has 30 ft left" in rule, nearer) == (True, ("G3", 30))


def test_a_stabilizing_ability_with_a_range_uses_it():
    table = rescue("J3").learn("Amy", "Hymn", effect="stabilize", range="30")
    assert table.use("Amy", "Hymn", "David").at("Amy") == "D3"


def test_a_grapple_needs_adjacency_whatever_its_range():
    table = crypt(Ghoul="E3").next()
    assert table.do(strike("Amy", status="Grappled", range="60"), *HIGH).at("Ghoul") == "B3"


@pytest.mark.parametrize(("attack", "square"), [("Knife", "F3"), ("Bow", "A3")])
def test_an_attack_walks_only_as_far_as_its_range_needs(attack, square):
    assert crypt(Ghoul="G3").use("Amy", attack, "Ghoul", *LOW).at("Amy") == square


def test_a_wall_blocks_sight_and_a_creature_does_not():
    assert crypt(David="F3").use("Amy", "Bow", "Ghoul", *LOW).at("Amy") == "A3"
    assert crypt().wall("B3").use("Amy", "Bow", "Ghoul", *LOW)["Amy"].feet_spent == 5
    rule, _ = crypt().wall("F1-F5").stopped(use("Bow", "Ghoul"))
    assert rule == "Ghoul is 55 ft away, and out of Amy's sight. Amy has no way there."


def test_distance_is_between_the_nearest_squares():
    table = crypt(Amy="F5").do(c.PlaceOnMap("Ghoul", "C2", 3))
    assert not table.use("Amy", "Knife", "Ghoul", *LOW).told(e.Walked)


def test_the_overseers_typed_attack_goes_through_and_a_buttons_stops_first():
    assert crypt().bends(use("Knife", "Ghoul", attacker="Amy"), "55 ft away", *LOW).at("Amy") == "A3"
    assert crypt().stopped(use("Knife", "Ghoul", attacker="Amy", asks_first=True), by=GM)[1] == ("G3", 30)


@pytest.mark.parametrize("command", [c.Damage("Ghoul", "1"), c.Heal("David", "1")])
def test_bookkeeping_is_not_limited(command):
    table = crypt(David="K1").wall("F1-F5").do(command, by=AMY)
    assert (table.at("Amy"), table.told(e.Bent)) == ("A3", [])


def test_a_final_stands_action_is_not_limited():
    table = (
        crypt().wall("F1-F5").edit("David", hp=0).hit("David", 14).do(c.SetTerms("Strength", 10, "Pinned"))
    )
    table.do(c.FinalRoll(), *HIGH, by=DAVID).do(strike("Ghoul", damage="1", range="5"), *LOW, by=DAVID)
    assert (caught(table), table.at("David")) == ({"Ghoul"}, "A2")


def test_the_terrified_take_no_step_closer_while_the_source_is_in_view():
    table = crypt(Amy="E3", Ghoul="H3").afflict("Amy", "Terrified", source="Ghoul")
    table.forbids(c.Move(to="F3"), "no step toward").forbids(c.Move(toward="Ghoul"), "no step toward")
    table.forbids(use("Knife", "Ghoul"), "no step toward")
    assert table.go("E1").fog("H3").go("F1").at("Amy") == "F1"


def test_the_enraged_attack_the_nearest_that_stands_in_sight():
    def enraged(**squares):
        return crypt(Amy="E3", Ghoul="H3", **squares).afflict("Amy", "Enraged", dt=9)

    enraged(David="C3").forbids(use("Bow", "Ghoul"), "nearest: David")
    for target in ("Ghoul", "David"):
        assert caught(enraged(David="B3").use("Amy", "Bow", target, *LOW)) == {target}
    for table in (enraged(David="C3").edit("David", hp=0), enraged(David="C3").wall("D3")):
        table.forbids(use("Bow", "David"), "nearest: Ghoul")
        assert caught(table.use("Amy", "Bow", "Ghoul", *LOW)) == {"Ghoul"}


def test_the_confused_move_only_in_the_drawn_direction():
    table = crypt(begun=False).afflict("Amy", "Confused", dt=9).begin(1, 3)
    table.forbids(c.Move(to="B4"), "only east")
    assert table.go("B3").go(feet=10).at("Amy") == "D3"


@pytest.mark.parametrize(("face", "square"), [(3, "G2"), (7, "E2")])
def test_a_wide_confused_creature_can_take_one_step(face, square):
    table = crypt().do(c.PlaceOnMap("Ghoul", "F2", 3)).afflict("Ghoul", "Confused", dt=9).next(1, face)
    assert table.do(c.Move(5)).at("Ghoul") == square


def test_the_blinded_reach_only_the_adjacent():
    table = crypt(Ghoul="E3").afflict("Amy", "Blinded", dt=9)
    assert table.use("Amy", "Bow", "Ghoul", *LOW).at("Amy") == "D3"
    table = crypt(David="K1").learn("Amy", "Mend", healing="1").afflict("Amy", "Blinded", dt=9)
    table.forbids(use("Mend", "David"), "reaches 5 ft")


@pytest.mark.parametrize(
    "typed", [{"area": "line 20"}, {"area": "cone 20"}, {"area": "sphere 20", "range": "0"}]
)
def test_an_area_of_the_blinded_reaches_only_the_adjacent(typed):
    table = crypt(David="B3", Ghoul="D3").learn("Amy", "Blast", damage="1", **typed)
    assert caught(table.afflict("Amy", "Blinded", dt=9).use("Amy", "Blast", None, *LOW, at="D3")) == {"David"}


@pytest.mark.parametrize("status", ["Grappled", "Petrified"])
def test_the_held_stay_put(status):
    table = crypt(Ghoul="B3").afflict("Amy", status, source="Ghoul")
    rule, nearer = table.stopped(c.Move(to="A4"))
    assert (status in rule, nearer) == (True, None)


@pytest.mark.parametrize(
    ("command", "statuses"),
    [
        (c.PlaceOnMap("Ghoul", "B4"), ["Grappled"]),
        (c.PlaceOnMap("Ghoul", "C3"), []),
        (c.PlaceOnMap("Amy", "A5"), []),
        (c.Move(to="D3", creature="Ghoul"), []),
    ],
)
def test_a_hold_ends_when_the_two_are_parted(command, statuses):
    assert (
        crypt(Ghoul="B3").afflict("Amy", "Grappled", source="Ghoul").do(command).statuses("Amy") == statuses
    )


def test_a_hold_outlasts_placing_both_at_once():
    table = crypt(Ghoul="B3").afflict("Amy", "Grappled", source="Ghoul").do(c.PlaceOnMap("Amy, Ghoul", "H3"))
    assert table.statuses("Amy") == ["Grappled"]


def bomber(area="sphere 5", reach="20", **squares):
    return crypt(**squares).learn("Amy", "Bomb", damage="1", area=area, range=reach)


@pytest.mark.parametrize("at", ["E3", "e 3", "Ghoul"])
def test_an_area_is_aimed_at_a_square_or_a_creature_and_catches_friends(at):
    assert caught(bomber(Ghoul="E3", David="F4").use("Amy", "Bomb", None, *LOW, at=at)) == {"Ghoul", "David"}


def test_a_wall_shelters_from_an_area():
    table = bomber("sphere 10", Ghoul="E3", David="G3").wall("F1-F5")
    assert caught(table.use("Amy", "Bomb", None, *LOW, at="E3")) == {"Ghoul"}


def test_a_spheres_aim_must_be_in_range_and_sight():
    assert bomber(Ghoul="H3").use("Amy", "Bomb", None, *LOW, at="G3").at("Amy") == "C3"
    bomber().forbids(use("Bomb", at="L3"), "55 ft away")
    bomber(Ghoul="E3").wall("C1-C5").forbids(use("Bomb", at="E3"), "out of Amy's sight")


def test_with_no_range_at_all_an_attack_is_around_its_user_and_spares_them():
    assert caught(bomber(reach="0", Ghoul="B4").use("Amy", "Bomb", None, *LOW)) == {"Ghoul", "David"}
    assert "Amy" in caught(bomber(Ghoul="B4").use("Amy", "Bomb", None, *LOW, at="Ghoul"))


def test_a_cube_around_its_user_reaches_a_named_target_only_within_it():
    assert bomber("cube 15", "0", Ghoul="D3").use("Amy", "Bomb", "Ghoul", *LOW).at("Amy") == "C3"


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (use("Bomb", at="D5"), "catch nobody"),
        (use("Bomb"), "the at option"),
        (use("Bomb", "Ghoul", at="D5"), "not both"),
        (use("Bow", at="D5"), "no area"),
    ],
)
def test_aims_that_make_no_sense(command, saying):
    bomber().refuses(command, saying, by=AMY)


def test_a_preview_gives_the_walk_and_the_catch_of_the_real_thing():
    table = bomber(Ghoul="H3", David="I4").horror("Lurker", hidden=True).place(Lurker="H2")
    route, _, who = aiming.preview(table.fight, table["Amy"], table["Amy"].abilities[-1], table["Ghoul"].box)
    table.use("Amy", "Bomb", None, *LOW, at="Ghoul")
    assert (route.end, {one.name for one in who}) == (table["Amy"].square, caught(table))
    assert caught(table) == {"Ghoul", "David"}


def test_a_scene_shows_the_turn_the_last_move_and_a_hunters_reach_alone():
    table = crypt().go("F3")
    scene = scene_of(table.fight, full=False)
    assert [(piece.name, piece.kind) for piece in scene.pieces if piece.has_turn] == [("Amy", Kind.HUNTER)]
    assert (len(scene.trail), len(scene.reachable())) == (6, 8)
    assert not scene_of(table.next().fight, full=False).reachable()
    assert scene_of(table.fight, full=True).reachable()
