"""The few plays worth weighing, out of the hundreds that are legal. A play is one idea carried through."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from turfwar_rules.bots.streetwar.judge import Judge, Line
from turfwar_rules.bots.streetwar.prospects import Holding, Prospect, live_with
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import combos, flow, placing
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import SMALLEST_COMBO
from turfwar_rules.streetwar.city import beside, blocks_of, groups, holds
from turfwar_rules.streetwar.referee import rehearse
from turfwar_rules.streetwar.state import EXXTA, Scene, State


class Trial:
    """A line being played on, by the real rules."""

    __slots__ = ("commands", "gain", "hand", "judge", "state")

    def __init__(self, origin: "Line | Trial", judge: Judge) -> None:
        self.judge = judge
        self.commands: tuple[do.Command, ...] = origin.commands
        self.state: State = origin.state
        self.hand: tuple[int, ...] = origin.hand
        self.gain: float = origin.gain

    @property
    def question(self) -> str:
        pending = self.state.scene.pending
        assert isinstance(pending, Decision)
        return pending.question

    def then(self, command: do.Command, dice: RandomDice) -> "Trial":
        step = rehearse(self.state, (command,), dice)
        after = Trial(self, self.judge)
        after.commands, after.state = (*self.commands, command), step.state
        if type(command) is do.Place:
            after.hand = tuple([card for card in self.hand if card != command.card])
        for event in step.events:
            if type(event) is ev.HandScored or type(event) is ev.ComboBurnt:
                after.gain += event.points
            elif type(event) is ev.Swapped:
                after.hand += (event.taken,)
            elif type(event) is ev.Drew:
                after.gain += event.count * self.judge.worth_of_draw(step.state)
        return after


class Plays:
    """What to try next in a line. `width` is how many blocks or targets to try for each idea."""

    def __init__(self, line: Line, judge: Judge, width: int, rng: Random) -> None:
        self.line, self.judge, self.width = line, judge, width
        self.scene = scene = line.state.scene
        self.dice = RandomDice(rng)
        self.holding = Holding.of(scene.setup, line.hand)
        self.danger = [0.0] * len(scene.blocks)
        """For a live card, how much it offers the next player; for a free block, what filling it denies."""
        for prospect in line.prospects:
            points, chance = judge.prize(prospect)
            for block in blocks_of(prospect.blocks):
                self.danger[block] += points * chance
            if prospect.need and (gaps := prospect.gaps.bit_count()) <= 3:
                for block in blocks_of(prospect.gaps):
                    self.danger[block] += points * chance / gaps**2
        for block in blocks_of(live_with(scene, "hand") | scene.live_by_colour[EXXTA]):
            self.danger[block] += 2.5

    def __iter__(self) -> Iterator[Trial]:
        scene, here = self.scene, Trial(self.line, self.judge)
        if here.question != "placing":
            yield from self._aimed(here, 4 * self.width)
            return
        if flow.can_clear(scene):
            yield here.then(do.Clear(), self.dice)
        for combo in combos.available(scene):
            yield here.then(combo, self.dice)
        by_colour: dict[int, list[int]] = {}
        for card in sorted(self.line.hand, key=lambda card: -scene.setup.cards[card].value):
            by_colour.setdefault(scene.setup.colour_of[card], []).append(card)
        for colour, cards in by_colour.items():
            for block in self._quiet_blocks(colour):
                yield from self._aimed(here.then(do.Place(cards[-1], block), self.dice), self.width)
            for block in self._worth_taking(cards[-1]):
                yield here.then(do.Place(cards[-1], block), self.dice)
        if not scene.turn.combo_burnt:
            yield from self._combos(here, by_colour)

    def _quiet_blocks(self, colour: int) -> list[int]:
        """Where a spare card helps the next player least."""
        scene = self.scene
        free, kin = scene.free, beside(scene.live_by_colour[colour])
        near = beside(kin & free) | beside(scene.live_by_colour[EXXTA])
        if colour == EXXTA:
            kin = near = beside(scene.live & ~scene.live_by_colour[EXXTA])

        def noise(block: int) -> float:
            exits = (beside(1 << block) & free).bit_count()
            return 6 * (holds(kin, block)) + 2 * (holds(near, block)) + min(exits, 2) - self.danger[block]

        return sorted(blocks_of(placing.open_blocks(scene)), key=noise)[: self.width]

    def _worth_taking(self, card: int) -> Iterator[int]:
        """For a swap card, the likeliest targets of each colour. Never another swap, which could loop."""
        scene = self.scene
        if not (targets := placing.swap_blocks(scene, card) & ~live_with(scene, "swap")):
            return
        kin = scene.live_by_colour[scene.setup.colour_of[card]]
        for live in scene.live_by_colour:
            if blocks := blocks_of(live & targets):
                loneliest = min(blocks, key=lambda block: self.danger[block] - scene.card_on(block).value)
                hottest = max(blocks, key=lambda block: self.danger[block])
                yield from dict.fromkeys(
                    [hottest, loneliest, *blocks_of(live & beside(kin))][: self.width + 1]
                )

    def _aimed(self, trial: Trial, width: int, spare: int = 0) -> Iterator[Trial]:
        """The trial with its effect's targets chosen in the likeliest ways, sparing some blocks."""
        scene = trial.state.scene
        if trial.question == "burn":
            ranked = sorted(
                blocks_of(scene.live), key=lambda block: (holds(spare, block), -self.danger[block])
            )
            # One card is usually enough to spoil a group, so the best of each colour come first.
            leaders = {scene.card_on(block).colour: block for block in reversed(ranked)}.values()
            ranked.sort(key=lambda block: (holds(spare, block), block not in leaders))
            for targets in combinations(ranked[: scene.turn.targets + width - 1], scene.turn.targets):
                aimed = trial
                for block in targets:
                    aimed = aimed.then(do.Burn(block), self.dice)
                yield aimed
        elif trial.question == "revive":
            ranked = sorted(blocks_of(scene.burnt), key=lambda block: self._use_of(scene, block, spare))
            for block in dict.fromkeys([*ranked[: -width - 1 : -1], *ranked[: 1 + width // 2]]):
                yield trial.then(do.Revive(block), self.dice)
        else:
            yield trial

    def _use_of(self, scene: Scene, block: int, building: int) -> float:
        """How much use a burnt card would be alive: to this player now, or else to the next."""
        card, colour = scene.card_on(block), scene.setup.colour_of[scene.blocks[block]]
        live, around = scene.live_by_colour[colour], beside(1 << block)
        if colour == EXXTA:
            return 20 if around & building else 3
        joins = live if card.effect == "anywhere" else sum(one for one in groups(live) if one & around)
        size = joins.bit_count() + self.holding.suits.get(colour, (0, 0))[0]
        use = 2 * size + card.value / 2 + (around & scene.free != 0) + 10 * (joins & building != 0)
        return use + (card.effect == "hand") * (2 + 5 * self.holding.swaps)

    def _combos(self, here: Trial, by_colour: dict[int, list[int]]) -> Iterator[Trial]:
        """Each combo within reach: built with all the hand's cards of its colour, and burnt."""
        scene = self.scene
        open_blocks = placing.open_blocks(scene)
        fresh = [
            Prospect(colour, SMALLEST_COMBO, 0, open_blocks, 0, False)
            for colour in by_colour
            if colour != EXXTA
        ]
        for colour, need, blocks, gaps, _, _ in (*self.line.prospects, *fresh):
            cards = by_colour.get(colour, [])
            if len(cards) < need:
                continue
            starts = self._best_blocks(scene, colour, gaps & open_blocks)[: self.width]
            for start in starts or (None,):
                built, group = self._build(here, colour, cards, blocks, start)
                yield from self._cashed(built, group, by_colour.get(EXXTA, []))

    def _best_blocks(self, scene: Scene, colour: int, among: int) -> list[int]:
        kin, exxtas, free = scene.live_by_colour[colour], scene.live_by_colour[EXXTA], scene.free

        def merit(block: int) -> int:
            around = beside(1 << block)
            return 4 * (around & kin).bit_count() + 6 * (around & exxtas != 0) + (around & free).bit_count()

        return sorted(blocks_of(among), key=merit, reverse=True)

    def _build(
        self, trial: Trial, colour: int, cards: list[int], group: int, block: int | None
    ) -> tuple[Trial, int]:
        anywhere = self.scene.setup.effects[colour] == "anywhere"
        for card in cards:
            if block is None:
                break
            group |= 1 << block
            trial = trial.then(do.Place(card, block), self.dice)
            scene = trial.state.scene
            spare = group | scene.live_by_colour[colour] | scene.live_by_colour[EXXTA] & beside(group)
            trial = next(self._aimed(trial, 1, spare))
            gaps = placing.open_blocks(scene) & (-1 if anywhere else beside(group))
            block = next(iter(self._best_blocks(scene, colour, gaps)), None)
        return trial, group

    def _cashed(self, trial: Trial, group: int, exxtas: list[int]) -> Iterator[Trial]:
        """The group burnt, with an Exxta from the city if one touches it, or else with one from the hand."""
        scene = trial.state.scene
        ready = [
            combo for combo in combos.available(scene) if any(holds(group, block) for block in combo.blocks)
        ]
        if not ready:
            return
        combo = max(ready, key=lambda combo: combos.points(scene, combo))
        yield trial.then(combo, self.dice)
        gaps = placing.open_blocks(scene) & beside(sum(1 << block for block in combo.blocks))
        if exxtas and gaps and combo.exxta is None:
            block = max(blocks_of(gaps), key=self.danger.__getitem__)
            placed = trial.then(do.Place(exxtas[0], block), self.dice)
            yield placed.then(do.Combo(combo.blocks, block), self.dice)
