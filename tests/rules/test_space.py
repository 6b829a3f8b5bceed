"""The grid's geometry against slow, plain versions of it, and squares as people type them."""

import heapq
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from rules.refusal import Refusal
from rules.space.areas import Area, covered
from rules.space.ground import bit, each, ground_of
from rules.space.paths import Routes, Walker
from rules.space.squares import STEPS, Box, name_of, name_of_box, read_boxes, read_size, read_square

LARGEST = Box(0, 0, 52, 52)


def random_ground(chance, width, height):
    kinds = "f" * chance.choice((4, 10, 30)) + "ddw?"
    return ground_of("".join(chance.choices(kinds, k=width * height)), width)


def random_box(chance, ground, sizes=(1, 1, 2, 3)):
    size = min(chance.choice(sizes), ground.width, ground.height)
    return Box(chance.randint(0, ground.width - size), chance.randint(0, ground.height - size), size, size)


def apart(one, other):
    return min(max(abs(a - x), abs(b - y)) for a, b in one.squares() for x, y in other.squares())


class Plainly:
    """The rules of a step, a square at a time."""

    def __init__(self, ground, walker):
        self.ground, self.walker = ground, walker
        self.open = {square for square in ground.box.squares() if ground.at(square) in "fd"}

    def box(self, square):
        return Box(*square, self.walker.at.width, self.walker.at.width)

    def fits(self, square):
        return self.open.issuperset(self.box(square).squares())

    def overlaps(self, square, boxes):
        return any(not apart(self.box(square), box) for box in boxes)

    def cost(self, old, new):
        step, feared = (new[0] - old[0], new[1] - old[1]), self.walker.feared
        if step not in STEPS.values() or self.walker.heading not in (None, step):
            return None
        if not self.fits(new) or self.overlaps(new, self.walker.foes):
            return None
        if all(step) and not (self.fits((old[0], new[1])) and self.fits((new[0], old[1]))):
            return None
        if feared and apart(self.box(new), feared) < apart(self.box(old), feared):
            return None
        return 10 if any(self.ground.at(square) == "d" for square in self.box(new).squares()) else 5

    def stops(self):
        start, costs = self.walker.at.corner, {}
        queue = [(0, start)]
        while queue:
            feet, here = heapq.heappop(queue)
            if here not in costs:
                costs[here] = feet
                for x, y in STEPS.values():
                    there = here[0] + x, here[1] + y
                    if there not in costs and (cost := self.cost(here, there)):
                        heapq.heappush(queue, (feet + cost, there))
        return {
            s: feet for s, feet in costs.items() if s == start or not self.overlaps(s, self.walker.others)
        }

    def check(self, route, stops):
        assert route.squares[0] == self.walker.at.corner
        assert sum(self.cost(*step) for step in pairwise(route.squares)) == route.feet == stops[route.end]


def random_walk(seed):
    chance = Random(seed)
    ground = random_ground(chance, *chance.choice([(8, 7), (8, 7), (6, 9), (52, 3), (3, 52), (1, 6)]))

    def some(most):
        return tuple(random_box(chance, ground, (1, 1, 1, 2)) for _ in range(chance.randint(0, most)))

    feared = chance.choice([None, None, random_box(chance, ground)])
    heading = chance.choice([None] * 40 + [*STEPS.values()])
    return chance, ground, Walker(random_box(chance, ground), some(3), some(3), feared, heading)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_every_path_is_legal_and_costs_what_a_plain_search_finds(first):
    for seed in range(first, first + 100):
        chance, ground, walker = random_walk(seed)
        plain, routes, feet = Plainly(ground, walker), Routes(ground, walker), chance.randint(0, 35)
        stops = plain.stops()
        assert set(each(routes.reachable())) == stops.keys(), seed
        near = {square for square, cost in stops.items() if cost <= feet}
        assert (
            set(each(Routes(ground, walker, feet).reachable())) == near == set(each(routes.reachable(feet)))
        )
        for square in ground.box.squares():
            route = routes.cheapest(bit(square))
            assert bool(route) == (square in stops), seed
            if route:
                assert route.end == square
                plain.check(route, stops)


def test_into_reach_toward_and_away_end_on_the_best_square():
    for seed in range(250):
        chance, ground, walker = random_walk(seed)
        plain, routes = Plainly(ground, walker), Routes(ground, walker)
        stops, target = plain.stops(), random_box(chance, ground)
        reach, feet = chance.choice((5, 15, None)), chance.choice((5, 10, 30))
        gaps = {square: apart(plain.box(square), target) for square in stops}
        costs = [
            stops[square]
            for square, gap in gaps.items()
            if gap * 5 <= (reach or 999) and ground.in_sight(plain.box(square), target)
        ]
        into = routes.in_reach_of([target], reach)
        assert (into and into.feet) == min(costs, default=None), seed
        best, cost = max((gap, -stops[square]) for square, gap in gaps.items() if stops[square] <= feet)
        away = routes.away_from(target, feet)
        if target != walker.at:
            assert (gaps[away.end], away.feet) == (best, -cost) if away else best == gaps[walker.at.corner]
        toward = routes.toward(target, feet)
        assert not toward or toward.feet <= feet
        if (beside := routes.in_reach_of([target], 5)) and beside.feet <= feet:
            assert toward == beside
        for route in filter(None, (into, away, toward)):
            plain.check(route, stops)


def is_clear(ground, start, end):
    """Exactly: the line enters no opaque square, and passes between no two that meet at a corner."""
    half, touched = Fraction(1, 2), {}
    for square in product(*(range(min(a, b), max(a, b) + 1) for a, b in zip(start, end, strict=True))):
        if ground.at(square) in "w?" and square not in (start, end):
            low, high = Fraction(0), Fraction(1)
            for a, b, middle in zip(start, end, square, strict=True):
                if a != b:
                    enters, leaves = sorted((middle + side - a) / (b - a) for side in (-half, half))
                    low, high = max(low, enters), min(high, leaves)
            if low < high or (low == high and touched.setdefault(low, square) != square):
                return False
    return True


def test_sight_is_the_exact_line_and_the_same_both_ways():
    chance, seen = Random(1), set()
    for _ in range(80):
        ground = random_ground(chance, 10, 9)
        for _ in range(30):
            one, other = (random_box(chance, ground, (1, 1, 1, 1, 1, 2, 3)) for _ in range(2))
            exact = any(is_clear(ground, a, b) for a in one.squares() for b in other.squares())
            assert ground.in_sight(one, other) == ground.in_sight(other, one) == exact, (ground, one, other)
            assert one.gap(other) == apart(one, other)
            seen.add(exact)
    assert seen == {True, False}


@pytest.mark.parametrize(("letters", "is_seen"), [("fwff", True), ("fwwf", False), ("f??f", False)])
def test_sight_grazes_one_corner_and_does_not_slip_between_two(letters, is_seen):
    assert ground_of(letters, 2).in_sight(Box(0, 0), Box(1, 1)) is is_seen


@pytest.mark.parametrize(
    ("area", "aim", "expected"),
    [
        (Area("line", 20), "C4", "B4-E4"),
        (Area("line", 20), "B3", "B3, C2, D1"),
        (Area("line", 3), "G4", "B4"),
        (Area("cone", 15), "G4", "B4, C3-D5"),
        (Area("cone", 20), "B4", "B4, C3-D5, E2-E6"),
        (Area("cube", 15), "D4", "C3-E5"),
        (Area("cube", 10), "D4", "D4-E5"),
        (Area("cube", 20), "D4", "C3-F6"),
        (Area("sphere", 10), "D4", "B2-F6"),
        (Area("sphere", 5), "G1", "F1-G2"),
        (Area("sphere", 999), "G1", "all"),
    ],
    ids=str,
)
def test_an_areas_squares_from_a4(area, aim, expected):
    ground = ground_of("f" * 49, 7)
    squares = {square for box in read_boxes(expected, ground.box) for square in box.squares()}
    assert covered(ground, area, Box(0, 3), Box(*read_square(aim, ground.box))) == squares


def test_an_area_keeps_to_its_size_and_out_of_walls_and_holds_an_aim_in_sight():
    chance = Random(2)
    for _ in range(1500):
        ground = random_ground(chance, 9, 8)
        area = Area(chance.choice(("line", "cone", "cube", "sphere")), chance.choice((5, 10, 15, 30)))
        user, aim = random_box(chance, ground), random_box(chance, ground, (1,))
        squares, source = covered(ground, area, user, aim), user if area.starts_at_its_user else aim
        for square in squares:
            assert ground.at(square) != "w"
            assert area.starts_at_its_user <= apart(source, Box(*square)) <= area.feet // 5
            assert area.shape == "line" or ground.in_sight(source, Box(*square))
        if user.width == 1 and ground.at(aim.corner) in "fd" and 0 < apart(user, aim) <= area.feet // 5:
            assert aim.corner in squares or not ground.in_sight(user, aim)


@pytest.mark.parametrize(("between", "last"), [("w", 1), ("?", 2)])
@pytest.mark.parametrize("shape", ["line", "cone", "cube", "sphere"])
def test_aiming_at_a_wall_or_fog_reaches_nothing_behind_it(shape, between, last):
    assert max(covered(ground_of(f"ff{between}ff", 5), Area(shape, 25), Box(0, 0), Box(2, 0))) == (last, 0)


def test_every_squares_name_reads_back():
    assert all(read_square(name_of(square), LARGEST) == square for square in LARGEST.squares())
    assert name_of_box(LARGEST) == "A1-AZ52"


@pytest.mark.parametrize("typed", ["C4", "c4", " c 4 ", "C04", "4C", "4 c", "Ｃ４", "C\u00a04"])
def test_a_square_as_typed(typed):
    assert read_square(typed, LARGEST) == (2, 3)


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        *((typed, "not a square") for typed in ("", "C", "4", "C4D", "3,4", "C4-C5", "C٤")),
        *((typed, "off the map, which is A1-L10") for typed in ("M1", "A11", "A0", "ZZ9")),
    ],
)
def test_what_is_no_square(typed, saying):
    with pytest.raises(Refusal, match=saying):
        read_square(typed, Box(0, 0, 12, 10))


@pytest.mark.parametrize(
    "typed",
    ["C1-E12", "c1 - e12", "C1:E12", "c1 to e12", "C1..E12", "C1…E12", "C1 E12", "E12 C1", "C1–E12", "C1—E12",
     "E1-C12", "c 1-e 12", "C1-E12,"],
)  # fmt: skip
def test_a_rectangle_as_typed(typed):
    assert read_boxes(typed, LARGEST) == [Box(2, 0, 3, 12)]


@pytest.mark.parametrize("typed", ["A1,B2-B3", "a1, b2-b3", "A1; B2:B3"])
def test_several_rectangles_as_typed(typed):
    assert read_boxes(typed, LARGEST) == [Box(0, 0), Box(1, 1, 1, 2)]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [(",", "Give an area"), ("A1-B2-C3", "two corners"), ("A1-B2 C3-D4", "commas"), ("A1-", "two corners"),
     ("-B2", "two corners"), ("A1-B99", "off the map")],
)  # fmt: skip
def test_what_is_no_rectangle(typed, saying):
    with pytest.raises(Refusal, match=saying):
        read_boxes(typed, LARGEST)


@pytest.mark.parametrize("typed", ["12x10", "12 X 10", "12×10", "12*10", "12 by 10", "12, 10", " 12  10 "])
def test_a_size_as_typed(typed):
    assert read_size(typed) == (12, 10)


def test_one_number_is_a_square_map():
    assert read_size("52") == (52, 52)


@pytest.mark.parametrize("typed", ["", "big", "12x", "0x5", "53x5", "5x53", "-5x5", "2.5x4", "3x3x3"])
def test_what_is_no_size(typed):
    with pytest.raises(Refusal, match=r"12x10|52"):
        read_size(typed)
