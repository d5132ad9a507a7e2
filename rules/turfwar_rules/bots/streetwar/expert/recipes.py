"""The combos that a city allows, and the cards that each would take. They are estimates, made to be quick."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from turfwar_rules.streetwar.cards import SMALLEST_COMBO, Effect
from turfwar_rules.streetwar.city import beside, blocks_of, groups
from turfwar_rules.streetwar.state import EXXTA, Scene, Setup

MOST_HELPERS = 2
"""How many swaps, and how many revivals, a recipe may call for."""
MOST_ROOM = 4
NEARLY_FULL = 2
"""With so few free blocks, a player can fill them and clear the city."""

Doubling = Literal["live", "burnt", None]


class Recipe(NamedTuple):
    """One way to a combo of some colour."""

    least: int
    """How many cards of the colour must come from the hand."""
    most: int
    """How many there is room for."""
    swaps: int
    """Each fetches a live card of the colour from elsewhere."""
    revives: int
    value: int
    """Of the cards that come from the city."""
    exxta: Doubling
    """The state of an Exxta that would touch it."""


class Recipes(NamedTuple):
    by_colour: tuple[frozenset[Recipe], ...]
    exxta_to_take: bool


class Share(NamedTuple):
    """What the known cards of a hand bring to a combo of one colour."""

    colour: int
    cards: int
    value: int
    swaps: int
    revives: int
    exxta: bool


def shares(setup: Setup, hand: Iterable[int]) -> tuple[Share, ...]:
    counts, totals = [0] * len(setup.colours), [0] * len(setup.colours)
    swaps = revives = 0
    for card in hand:
        colour = setup.colour_of[card]
        counts[colour] += 1
        totals[colour] += setup.values[card]
        swaps += setup.effects[colour] == "swap"
        revives += setup.effects[colour] == "revive"
    return tuple(
        Share(colour, count, total, swaps, revives, counts[EXXTA] > 0)
        for colour, (count, total) in enumerate(zip(counts, totals, strict=True))
    )


def joined(live: int, blocks: int) -> int:
    """These blocks, with the live groups that they touch."""
    around = beside(blocks)
    for group in groups(live):
        if group & around:
            blocks |= group
    return blocks


def from_the_hand(colours: int) -> Recipes:
    """What an empty city allows."""
    alone = frozenset([Recipe(SMALLEST_COMBO, MOST_ROOM, 0, 0, 0, None)])
    return Recipes((frozenset(), *[alone] * (colours - 1)), exxta_to_take=False)


def burnt_by_colour(scene: Scene) -> list[int]:
    colour_of, on_block = scene.setup.colour_of, scene.blocks
    burnt = [0] * len(scene.live_by_colour)
    for block in blocks_of(scene.burnt):
        burnt[colour_of[on_block[block]]] |= 1 << block
    return burnt


def recipes(scene: Scene, hand: Sequence[Share] | None = None) -> Recipes:
    """Given a hand, it saves time by leaving out the colours of which that hand could not find enough."""
    setup, on_block, free = scene.setup, scene.blocks, scene.free
    values, effects = setup.values, setup.effects
    room = free if free.bit_count() > NEARLY_FULL else free | scene.burnt
    # Nothing more can be placed in a full city until its burnt cards have gone.
    burnt = burnt_by_colour(scene) if free else [0] * len(effects)
    by_live, by_burnt = beside(scene.live_by_colour[EXXTA]), beside(burnt[EXXTA])
    fresh = _fresh_ground(room, by_live)
    found: list[frozenset[Recipe]] = [frozenset()]
    for colour in range(EXXTA + 1, len(effects)):
        live, effect = scene.live_by_colour[colour], effects[colour]
        if hand is not None and not _may_suffice(hand[colour], live, burnt[colour]):
            found.append(frozenset())
            continue
        kin, others = live | burnt[colour], scene.live & ~live
        near = -1 if effect == "anywhere" else _near(kin)
        found.append(
            _of_colour(
                effect,
                live,
                kin,
                tuple([values[on_block[block]] for block in blocks_of(kin)]),
                (room | others if effect == "swap" else room) & near,
                by_live & near,
                by_burnt & near,
                fresh,
                # Each burn card needs two others to burn, of which the hand can supply about one.
                min(MOST_ROOM, (others.bit_count() + 1) // 2) if effect == "burn" else MOST_ROOM,
            )
        )
    return Recipes(tuple(found), exxta_to_take=by_live != 0)


def _may_suffice(share: Share, live: int, burnt: int) -> bool:
    return share.cards + live.bit_count() + min(share.revives, burnt.bit_count()) >= SMALLEST_COMBO


@lru_cache(maxsize=4096)
def _near(blocks: int) -> int:
    return blocks | beside(blocks | beside(blocks))


@lru_cache(maxsize=4096)
def _fresh_ground(room: int, by_exxta: int) -> tuple[int, Doubling]:
    """The room for a combo that starts from nothing, and whether it could touch an Exxta."""
    plots = sum([plot for plot in groups(room) if plot.bit_count() >= SMALLEST_COMBO])
    return MOST_ROOM if plots else 0, "live" if plots & by_exxta else None


@lru_cache(maxsize=16384)
def _of_colour(
    effect: Effect,
    live: int,
    kin: int,
    values: tuple[int, ...],
    room: int,
    by_live: int,
    by_burnt: int,
    fresh: tuple[int, Doubling],
    most: int,
) -> frozenset[Recipe]:
    """`kin` is the colour's blocks, live and burnt. `by_live` and `by_burnt` are those beside an Exxta."""
    dearest = sorted(zip(values, [1 << block for block in blocks_of(kin)], strict=True), reverse=True)
    found = []

    def add(group: int, placed: int, space: int, revives: int, exxta: Doubling) -> None:
        value = sum([worth for worth, bit in dearest if bit & group])
        lacking, space = max(placed, SMALLEST_COMBO - (group & kin).bit_count()), min(space, most)
        if lacking > space:
            return
        found.append(Recipe(lacking, space, 0, revives, value, exxta))
        if effect != "swap" and (elsewhere := live & ~group):
            fetched = [worth for worth, bit in dearest if bit & elsewhere][: min(space, MOST_HELPERS)]
            for swaps, worth in enumerate(fetched, 1):
                value += worth
                found.append(Recipe(max(0, lacking - swaps), space - swaps, swaps, revives, value, exxta))

    anywhere = effect == "anywhere"
    if not anywhere:
        add(0, 0, fresh[0], 0, fresh[1])
    for group in _anywhere_seeds(live, room, by_live) if anywhere else _seeds(live, kin, room, by_live):
        placed = (group & ~kin).bit_count()
        for revives in range(MOST_HELPERS + 1):
            gaps = room & ~group if anywhere else beside(group) & room & ~group
            space = placed + (gaps | beside(gaps) & room & ~group).bit_count()
            exxta: Doubling = "live" if group & by_live else "burnt" if group & by_burnt else None
            if group & kin or anywhere:
                add(group, placed, space, revives, exxta)
            if not (within_reach := kin & ~group & (-1 if anywhere else beside(group))):
                break
            group = joined(live, group | next(bit for _, bit in dearest if bit & within_reach))
    return frozenset(found)


def _anywhere_seeds(live: int, room: int, by_exxta: int) -> Iterator[int]:
    yield live
    if not live & by_exxta and (doubling := room & by_exxta):
        yield live | 1 << blocks_of(doubling)[0]


def _seeds(live: int, kin: int, room: int, by_exxta: int) -> Iterator[int]:
    """Each live group, and each that one more card would make, if that card brings it something new."""
    yield from groups(live)
    seen = {(group, beside(group) & kin & ~group, group & by_exxta != 0) for group in groups(live)}
    for block in blocks_of(room & beside(kin) & ~kin):
        group = joined(live, 1 << block)
        if (news := (group & live, beside(group) & kin & ~group, group & by_exxta != 0)) not in seen:
            seen.add(news)
            yield group
