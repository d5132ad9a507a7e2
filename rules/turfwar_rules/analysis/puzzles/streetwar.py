"""A turn of Experience: Streetwar. Cards drawn in it cannot be played, so nothing is left to luck."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from turfwar_rules.analysis.puzzles.goals import Score, Tally
from turfwar_rules.analysis.puzzles.turn import Fall, Turn
from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import combos, placing
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import FULL_HAND, SMALLEST_COMBO, Effect
from turfwar_rules.streetwar.city import beside, blocks_of, holds
from turfwar_rules.streetwar.state import EMPTY, EXXTA, Scene, State

Plan = Sequence[do.Command]


class StreetwarTurn(Turn[State, do.Command, ev.Event]):
    @cached_property
    def _seen(self) -> frozenset[int]:
        return frozenset((*self.start.hands[self.seat], *self.start.scene.blocks)) - {EMPTY}

    def objection(self, command: do.Command) -> str:
        if isinstance(command, do.Place) and command.card not in self._seen:
            return "A puzzle leaves nothing to the draw, so a card that you drew cannot be played."
        return ""

    def tally(self, state: State) -> Tally:
        return Tally(state.scene.scores[self.seat])

    def key(self, state: State) -> Hashable:
        scene, turn = state.scene, state.scene.turn
        held = frozenset(self._hand(state)), len(state.hands[self.seat])
        return scene.blocks, scene.live, held, scene.scores, turn.fired, turn.combo_burnt, turn.targets

    def is_past(self, state: State, command: do.Command, event: ev.Event) -> bool:
        refills = isinstance(event, ev.Drew) and event.occasion == "refill"
        return refills or isinstance(event, ev.TurnStarted | ev.Ended)

    def falls(self, state: State, events: Sequence[ev.Event]) -> Sequence[Fall]:
        return ()

    def has_reserves(self, state: State) -> bool:
        return False

    def plans(self, state: State) -> Iterable[Plan]:
        commands = dict.fromkeys(self._commands(state, tricks=True))
        return [(command,) for command in sorted(commands, key=partial(_swaps_for_a_swap, state.scene))]

    def obvious_plans(self, state: State) -> Iterable[Plan]:
        """Cards go down in any order and the best combo is scored, but with no swap or revival."""
        return [(command,) for command in dict.fromkeys(self._commands(state, tricks=False))]

    def _hand(self, state: State) -> list[int]:
        return [card for card in state.hands[self.seat] if card in self._seen]

    def _commands(self, state: State, *, tricks: bool) -> Iterator[do.Command]:
        assert isinstance(self.goal, Score)
        scene = state.scene
        assert isinstance(scene.pending, Decision)
        means = _Means(scene, self._hand(state), len(state.hands[self.seat]), tricks)
        need = self.goal.points - self.scored(state) - means.most_cash()
        colours = [colour for colour in range(1, len(scene.setup.colours)) if means.most_from(colour) >= need]
        match scene.pending.question:
            case "burn":
                yield from (do.Burn(means.least_missed(colour)) for colour in colours or [EXXTA])
            case "revive":
                wanted = [block for colour in colours for block in means.worth_reviving(colour)]
                yield from map(do.Revive, wanted or [means.least_wanted_back()])
            case _:
                if colours:
                    yield from (one for one in combos.available(scene) if combos.points(scene, one) >= need)
                for colour in colours:
                    yield from means.placements(colour)
                yield do.EndTurn()


def _swaps_for_a_swap(scene: Scene, command: do.Command) -> bool:
    if not (isinstance(command, do.Place) and holds(scene.live, command.block)):
        return False
    return scene.card_on(command.block).effect == "swap"


class _Means:
    """What a hand can do towards one colour's combo, and bounds on what that could score."""

    def __init__(self, scene: Scene, hand: Sequence[int], size: int, tricks: bool) -> None:
        """The `size` of the hand counts cards that were drawn."""
        self.scene, self.hand, self.size, self.tricks = scene, hand, size, tricks
        self.cards, self.colour_of = scene.setup.cards, scene.setup.colour_of
        self.swaps = self._held("swap") if tricks else 0
        reviving = scene.pending == Decision(scene.turn.seat, "revive")
        self.revives = self._plays("revive") + (1 if reviving else 0) if tricks else 0

    def _held(self, effect: Effect) -> int:
        return sum(self.cards[card].effect == effect for card in self.hand)

    def _plays(self, effect: Effect) -> int:
        """How often an effect might still be had. A swap can fetch a card, or take it back."""
        in_city = any(card != EMPTY and self.cards[card].effect == effect for card in self.scene.blocks)
        return self._held(effect) + (self.swaps if in_city or self._held(effect) else 0)

    def _burnt(self, colour: int) -> list[int]:
        return [
            one for one in blocks_of(self.scene.burnt) if self.colour_of[self.scene.blocks[one]] == colour
        ]

    def most_cash(self) -> int:
        if self._plays("draw"):
            return FULL_HAND * self._plays("hand")
        return sum(max(0, self.size - earlier) for earlier in range(self._plays("hand")))

    def most_from(self, colour: int) -> int:
        scene = self.scene
        burnt = sorted((scene.card_on(block).value for block in self._burnt(colour)), reverse=True)
        values = [
            *(self.cards[card].value for card in self.hand if self.colour_of[card] == colour),
            *(scene.card_on(block).value for block in blocks_of(scene.live_by_colour[colour])),
            *burnt[: self.revives],
        ]
        if scene.turn.combo_burnt or len(values) < SMALLEST_COMBO:
            return 0
        doubles = self._held("double") or scene.live_by_colour[EXXTA] or (self.revives and self._burnt(EXXTA))
        return sum(values) * (2 if doubles else 1)

    def least_missed(self, colour: int) -> int:
        """The live card to burn."""
        scene = self.scene

        def use(block: int) -> tuple[bool, bool, int]:
            card = scene.card_on(block)
            own = holds(scene.live_by_colour[colour], block)
            return own, card.effect in ("double", "hand"), card.value

        return min(blocks_of(scene.live), key=use)

    def worth_reviving(self, colour: int) -> list[int]:
        if not self.tricks:
            return []
        fetched = [one for one in blocks_of(self.scene.burnt) if self.scene.card_on(one).effect == "hand"]
        return [*self._burnt(colour), *self._burnt(EXXTA), *(fetched[:1] if self.swaps else ())]

    def least_wanted_back(self) -> int:
        return min(
            blocks_of(self.scene.burnt), key=lambda block: self.scene.card_on(block).effect == "double"
        )

    def placements(self, colour: int) -> Iterator[do.Place]:
        scene, open_blocks = self.scene, placing.open_blocks(self.scene)
        kin, exxtas = scene.live_by_colour[colour], scene.live_by_colour[EXXTA]
        near = beside(kin | exxtas | sum(1 << block for block in self._burnt(colour) if self.revives))
        aside = sorted(
            blocks_of(open_blocks), key=lambda one: (holds(near, one), not beside(1 << one) & scene.free)
        )[:1]
        held = len(self._of_colour(colour))
        if scene.setup.effects[colour] == "anywhere":
            building = [*blocks_of(open_blocks & beside(exxtas)), *aside]
        else:
            building = [*blocks_of(open_blocks if held >= SMALLEST_COMBO else open_blocks & near)]
        if not scene.turn.combo_burnt:
            for card in sorted(self._of_colour(colour), key=self._value)[-1:]:
                yield from (do.Place(card, block) for block in building)
            bare = sum(one for one in combos.standing(scene) if one & kin and not beside(one) & exxtas)
            for card in self._of_colour(EXXTA)[:1]:
                yield from (do.Place(card, block) for block in blocks_of(open_blocks & beside(bare)))
        cheapest = {self.colour_of[card]: card for card in sorted(self.hand, key=self._value, reverse=True)}
        for card in cheapest.values():
            if self._is_for_its_effect(self.cards[card].effect):
                yield from (do.Place(card, block) for block in aside)
            if self.swaps:
                takes = blocks_of(placing.swap_blocks(scene, card))
                yield from (do.Place(card, block) for block in takes if self._is_swap(card, block, colour))

    def _of_colour(self, colour: int) -> list[int]:
        return [card for card in self.hand if self.colour_of[card] == colour]

    def _value(self, card: int) -> int:
        return self.cards[card].value

    def _is_for_its_effect(self, effect: Effect) -> bool:
        if effect == "revive":
            return self.tricks and self.scene.burnt != 0
        return effect == "hand" or (effect == "draw" and self.tricks and self._plays("hand") > 0)

    def _is_swap(self, card: int, block: int, colour: int) -> bool:
        """Whether swapping a card for the one on a block could help."""
        scene, taken = self.scene, self.scene.card_on(block)
        if taken.effect == "swap":
            # Only for a dearer one, so that the search cannot go round in a circle.
            return self.colour_of[card] == colour and taken.value > self.cards[card].value
        if self.colour_of[card] == colour and holds(beside(scene.live_by_colour[colour]), block):
            return True
        own = holds(scene.live_by_colour[colour], block)
        doubles = taken.effect == "double" and not self._held("double")
        return own or doubles or self._is_for_its_effect(taken.effect)
