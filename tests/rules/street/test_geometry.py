"""The bit tricks, each against a plain way of working out the same thing."""

import heapq
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turfwar_rules.street.choices import CellChoices
from turfwar_rules.street.grid import cells_of, grid_of, holds, inches, mask_of
from turfwar_rules.street.reach import Reach
from turfwar_rules.street.sight import between, seen_by_any, seen_from, sees

examples = settings(derandomize=True, database=None, deadline=None, max_examples=60)
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


@st.composite
def streets(draw):
    """A grid, an open cell, and three sparse sets of other cells."""
    grid = grid_of(draw(st.integers(1, 9)), draw(st.integers(1, 9)))
    rng, cells = draw(st.randoms(use_true_random=True)), list(cells_of(grid.all))
    start = rng.choice(cells)
    return (
        grid,
        start,
        *(mask_of(c for c in cells if c != start and rng.random() < odds) for odds in (0.2, 0.1, 0.1)),
    )


def steps_from(grid, cell, walls):
    """Each neighbour, its cost, and how many of the two ways round a diagonal are walls."""
    for dx, dy in STEPS:
        if (to := grid.offset(cell, dx, dy)) is not None and not holds(walls, to):
            corners = holds(walls, grid.offset(cell, dx, 0)) + holds(walls, grid.offset(cell, 0, dy))
            yield to, 3 if dx and dy else 2, corners


def dijkstra(grid, start, budget, walls=0, blocked=0, halts=0):
    costs, heap = {}, [(0, start)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell in costs or cost > budget:
            continue
        costs[cell] = cost
        if not holds(halts, cell):
            for to, length, corners in steps_from(grid, cell, walls):
                if not corners and not holds(blocked, to):
                    heapq.heappush(heap, (cost + length, to))
    return costs


@examples
@given(streets(), st.integers(0, 24))
def test_reach_agrees_with_dijkstra_and_its_paths_can_be_walked(street, budget):
    grid, start, walls, blocked, halts = street
    reach = Reach(grid, start, budget, grid.all & ~walls & ~blocked, walls, halts)
    costs = dijkstra(grid, start, budget, walls, blocked, halts)
    assert {cell: reach.cost(cell) for cell in cells_of(reach.cells)} == costs
    assert reach.within(budget // 2) == mask_of(cell for cell in costs if costs[cell] <= budget // 2)
    for cell, cost in costs.items():
        path = reach.path(cell)
        assert (path[0], path[-1]) == (start, cell)
        assert not mask_of(path[:-1]) & (blocked | halts)
        lengths = [
            {to: n for to, n, corners in steps_from(grid, a, walls) if not corners}[b]
            for a, b in pairwise(path)
        ]
        assert sum(lengths) == cost


@examples
@given(streets(), st.integers(0, 24))
def test_a_range_is_a_walk_across_open_ground(street, radius):
    grid, start, among, *_ = street
    costs = dijkstra(grid, start, 99)
    assert {cell: grid.distance(start, cell) for cell in costs} == costs
    assert grid.within(start, radius) == mask_of(cell for cell in costs if costs[cell] <= radius)
    least = min((costs[cell] for cell in cells_of(among)), default=0)
    assert grid.nearest(start, among) == mask_of(cell for cell in cells_of(among) if costs[cell] == least)


@examples
@given(streets())
def test_contact_is_any_neighbour_but_not_between_two_wall_corners(street):
    grid, start, walls, *_ = street
    expected = mask_of(to for to, _, corners in steps_from(grid, start, walls) if corners < 2)
    assert grid.touching(1 << start, walls) & ~(1 << start) == expected


@examples
@given(streets())
def test_sight_is_symmetric(street):
    grid, start, walls, *_ = street
    clear = grid.all & ~walls
    assert seen_from(grid, start, clear, walls) == mask_of(
        c for c in cells_of(clear) if sees(grid, c, start, walls)
    )


def test_a_line_crosses_the_cells_that_points_along_it_fall_in():
    grid = grid_of(9, 9)
    start = grid.cell(4, 4)
    for end in cells_of(grid.all):
        x, y = grid.xy(end)
        # Odd 96ths of the way: between any two crossings of a cell's edge, and never on one.
        points = [(4 + (x - 4) * Fraction(n, 96), 4 + (y - 4) * Fraction(n, 96)) for n in range(1, 96, 2)]
        cells = dict.fromkeys(grid.cell(round(px), round(py)) for px, py in points)
        assert between(grid, start, end) == [cell for cell in cells if cell not in (start, end)]


@pytest.mark.parametrize(
    ("walls", "visible"), [([], True), ([(1, 1)], False), ([(1, 0)], True), ([(1, 0), (0, 1)], False)]
)
def test_a_line_may_graze_one_corner_but_not_pass_between_two(walls, visible):
    grid = grid_of(3, 3)
    assert sees(grid, 0, grid.cell(2, 2), mask_of(grid.cell(*wall) for wall in walls)) == visible


@examples
@given(st.sets(st.integers(0, 500)), st.lists(st.just("other"), max_size=2))
def test_cell_choices_behave_as_the_list_that_they_stand_for(cells, others):
    choices, plain = CellChoices(str, mask_of(cells), others), [*others, *map(str, sorted(cells))]
    assert list(choices) == [choices[index] for index in range(len(choices))] == plain
    assert choices[1:3] == plain[1:3]
    with pytest.raises(IndexError):
        choices[len(plain)]


def test_half_inches_are_written_as_inches():
    assert [inches(halves) for halves in (0, 3, 8)] == ['0"', '1.5"', '4"']


@pytest.mark.parametrize("size", [(4, 9), (13, 7)])
def test_sight_from_many_cells_at_once_agrees_with_each_line(size):
    grid, rng = grid_of(*size), Random(1)
    cells = list(cells_of(grid.all))
    for _ in range(30):
        eyes, opaque = rng.sample(cells, 2), mask_of(rng.sample(cells, len(cells) // 5))
        lines = ((eye, cell) for eye in eyes for cell in cells if 0 < grid.distance(eye, cell) <= 11)
        seen = mask_of(cell for eye, cell in lines if sees(grid, eye, cell, opaque))
        assert seen_by_any(grid, mask_of(eyes), 11, opaque) == seen
