"""The plays that `expert` tries: each use of each colour in hand, in the one or two likeliest places."""

from collections.abc import Iterator
from itertools import combinations

from turfwar_rules.bots.streetwar.expert.lines import Line, Scales, Weighed
from turfwar_rules.bots.streetwar.expert.recipes import Recipes, burnt_by_colour, joined
from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import combos, flow, placing
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.cards import Effect
from turfwar_rules.streetwar.city import beside, blocks_of, groups, holds
from turfwar_rules.streetwar.state import EXXTA, Scene

TEMPTING: dict[Effect, int] = {"hand": 3, "double": 5, "draw": 2}
"""What a live card offers the next player, apart from its value."""


class Moves:
    """The lines that go one play further. A play is a command, with its effect's targets."""

    def __init__(self, weighed: Weighed, scales: Scales) -> None:
        self._line, self._then = weighed.line, scales.then
        self._scene = scene = weighed.line.state.scene
        self._shares, self._holding = scales.outlook.known(weighed.line.hand)
        self._building = not scene.turn.combo_burnt
        self._burnt = burnt_by_colour(scene)
        self._open = placing.open_blocks(scene)
        self._in_reach = self._colours_in_reach(weighed.recipes) if self._building else []

    def _colours_in_reach(self, found: Recipes) -> list[int]:
        """Those of which the known cards may make a combo."""
        return [
            share.colour
            for recipes, share in zip(found.by_colour, self._shares, strict=True)
            if any(
                recipe.least <= share.cards
                and recipe.swaps <= share.swaps
                and recipe.revives <= share.revives
                for recipe in recipes
            )
        ]

    def _wanted(self, scene: Scene) -> int:
        """The live cards of those colours."""
        return sum([scene.live_by_colour[colour] for colour in self._in_reach])

    def __iter__(self) -> Iterator[Line]:
        line, scene, setup = self._line, self._scene, self._scene.setup
        if scene.turn.targets:
            yield from self._every_aim(line)
            return
        if flow.can_clear(scene):
            yield self._then(line, do.Clear())
        for combo in combos.available(scene):
            yield self._then(line, combo)
        by_colour: dict[int, list[int]] = {}
        for card in sorted(line.hand, key=setup.values.__getitem__):
            by_colour.setdefault(setup.colour_of[card], []).append(card)
        for colour, cards in by_colour.items():
            cheapest, dearest = cards[0], cards[-1]
            places = [
                *[do.Place(cheapest, block) for block in self._out_of_the_way(colour)],
                *[do.Place(dearest, block) for block in self._to_build(colour)],
                *self._swaps(cheapest, dearest),
            ]
            for place in dict.fromkeys(places):
                yield from self._aimed(self._then(line, place))

    def _out_of_the_way(self, colour: int) -> list[int]:
        """Where a spare card helps the next player least."""
        scene = self._scene
        free, exxtas = scene.free, scene.live_by_colour[EXXTA]
        kin = scene.live & ~exxtas if colour == EXXTA else scene.live_by_colour[colour]
        touching, by_ashes, by_exxta = beside(kin), beside(self._burnt[colour]), beside(exxtas)
        near = beside(touching & free)
        wanted = beside(self._wanted(scene))

        def noise(block: int) -> int:
            exits = (beside(1 << block) & free).bit_count()
            return (
                6 * holds(touching, block)
                + 3 * holds(wanted, block)
                + holds(near, block)
                + holds(by_ashes, block)
                + holds(by_exxta, block)
                + 2 * min(exits, 2)
            )

        return [min(blocks_of(self._open), key=noise)] if self._open else []

    def _to_build(self, colour: int) -> list[int]:
        """Where a card does most for a combo, now or after a draw. No two blocks join the same cards."""
        scene = self._scene
        if colour == EXXTA:
            standing = combos.standing(scene) if self._building else []
            return [blocks_of(gaps)[0] for group in standing if (gaps := beside(group) & self._open)]
        may_draw = self._building and self._holding.draws
        if not (colour in self._in_reach or may_draw):
            return []
        live, free = scene.live_by_colour[colour], scene.free
        revives = self._shares[colour].revives
        ashes = self._burnt[colour] if revives else 0
        exxtas = scene.live_by_colour[EXXTA] | (self._burnt[EXXTA] if revives else 0)
        anywhere = scene.setup.effects[colour] == "anywhere"
        best: dict[object, tuple[int, int]] = {}
        for block in blocks_of(self._open):
            group = live | 1 << block if anywhere else joined(live, 1 << block)
            around = beside(group) & ~group
            gaps = around & free
            room = min(3, (gaps | beside(gaps) & free & ~group).bit_count())
            doubled = 6 if around & exxtas else 3 if beside(gaps) & exxtas else 0
            merit = 5 * group.bit_count() + 4 * (around & ashes).bit_count() + doubled + 2 * room
            leads_to_more = beside(gaps) & (live | ashes) & ~group != 0
            merit += 3 * leads_to_more + (gaps.bit_count() > 1)
            kind = group & live, around & ashes, doubled
            best[kind] = max(best.get(kind, (0, 0)), (merit, block))
        ranked = [block for _, block in sorted(best.values(), reverse=True)]
        return ranked[:2] if colour in self._in_reach else ranked[:1]

    def _swaps(self, cheapest: int, dearest: int) -> Iterator[do.Place]:
        scene = self._scene
        if not placing.swap_blocks(scene, cheapest):
            return
        setup = scene.setup
        own = setup.colour_of[cheapest]
        by_kin = beside(scene.live_by_colour[own])
        for colour, live in enumerate(scene.live_by_colour):
            if not live or setup.effects[colour] == "swap":
                continue
            blocks = blocks_of(live)
            yield do.Place(cheapest, max(blocks, key=lambda block: _temptation(scene, block)))
            if self._building:
                # A card that is to join a group has to come from outside it.
                largest = max(groups(live), key=int.bit_count)
                if colour in self._in_reach and live != largest:
                    outside = blocks_of(live & ~largest)
                    yield do.Place(cheapest, max(outside, key=lambda block: scene.card_on(block).value))
                if own in self._in_reach:
                    yield from [do.Place(dearest, block) for block in blocks_of(live & by_kin)]
        yield from self._trades(cheapest, dearest)

    def _trades(self, cheapest: int, dearest: int) -> Iterator[do.Place]:
        """One swap card for another. Value goes only into a combo, or else only out, so it cannot loop."""
        scene = self._scene
        values, live = scene.setup.values, scene.live_by_colour[scene.setup.colour_of[cheapest]]
        in_combo = live & sum(combos.standing(scene)) if self._building else 0

        def value(block: int) -> int:
            return values[scene.blocks[block]]

        if in_combo and value(block := min(blocks_of(in_combo), key=value)) < values[dearest]:
            yield do.Place(dearest, block)
        if live != in_combo and value(block := max(blocks_of(live ^ in_combo), key=value)) > values[cheapest]:
            yield do.Place(cheapest, block)

    def _every_aim(self, line: Line) -> Iterator[Line]:
        scene = line.state.scene
        if _is_reviving(scene):
            return (self._then(line, do.Revive(block)) for block in blocks_of(scene.burnt))
        return self._burning(line, blocks_of(scene.live))

    def _aimed(self, line: Line) -> Iterator[Line]:
        scene = line.state.scene
        if not scene.turn.targets:
            yield line
        elif _is_reviving(scene):
            for block in self._to_revive(scene):
                yield self._then(line, do.Revive(block))
        else:
            yield from self._burning(line, self._to_burn(scene))

    def _burning(self, line: Line, among: tuple[int, ...]) -> Iterator[Line]:
        for targets in combinations(among, line.state.scene.turn.targets):
            aimed = line
            for block in targets:
                aimed = self._then(aimed, do.Burn(block))
            yield aimed

    def _to_burn(self, scene: Scene) -> tuple[int, ...]:
        """The three cards that the next player would miss most, of those that this one can spare."""
        spared = self._wanted(scene) | scene.live_by_colour[EXXTA] if self._in_reach else 0
        ranked = sorted(
            blocks_of(scene.live), key=lambda block: (holds(spared, block), -_temptation(scene, block))
        )
        # One card is usually enough to spoil a group.
        leaders = {scene.card_on(block).colour: block for block in reversed(ranked)}.values()
        ranked.sort(key=lambda block: (holds(spared, block), block not in leaders))
        return tuple(ranked[:3])

    def _to_revive(self, scene: Scene) -> list[int]:
        """The most harmless card, and the best of each colour that this player could use."""
        setup, ashes = scene.setup, blocks_of(scene.burnt)
        found = [min(ashes, key=lambda block: _temptation(scene, block))]
        for colour, burnt in enumerate(self._burnt):
            if not burnt:
                continue
            if colour == EXXTA:
                found += blocks_of(burnt & beside(self._wanted(scene)))[:2]
            useful = colour in self._in_reach or (self._building and self._holding.draws)
            if useful or (self._holding.swaps and setup.effects[colour] in TEMPTING):
                found.append(max(blocks_of(burnt), key=lambda block: _temptation(scene, block)))
        return list(dict.fromkeys(found))


def _is_reviving(scene: Scene) -> bool:
    return scene.pending == Decision(scene.turn.seat, "revive")


def _temptation(scene: Scene, block: int) -> float:
    """Roughly what the card on a block offers a player while it is live."""
    card, colour = scene.card_on(block), scene.setup.colour_of[scene.blocks[block]]
    live = scene.live_by_colour[colour]
    anywhere = card.effect == "anywhere"
    group = live | 1 << block if anywhere else joined(live, 1 << block)
    has_room = anywhere or beside(group) & scene.free != 0
    return card.value + TEMPTING.get(card.effect, 0) + 2 * has_room + 4 * (group.bit_count() - 1)
