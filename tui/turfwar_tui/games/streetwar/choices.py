"""The commands on offer, each with what the referee says that it would lead to."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import combos
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import DECK, SIDE, beside, holds, mask_of
from turfwar_rules.streetwar.referee import legal, rehearse
from turfwar_rules.streetwar.secrecy import sample
from turfwar_rules.streetwar.state import EXXTA, Scene, View


class Choice(NamedTuple):
    command: do.Command
    block: int
    """Where the cursor stands for it."""
    events: Sequence[ev.Event]
    """Any cards drawn in them are imagined: only their number is real."""
    after: Scene
    combo: do.Combo | None = None
    """The best combo that it makes, adds to or spares."""

    @property
    def points(self) -> int:
        return combos.points(self.after, self.combo) if self.combo else 0


def blocks_in(combo: do.Combo) -> int:
    return mask_of(combo.blocks if combo.exxta is None else (*combo.blocks, combo.exxta))


def best_first(scene: Scene) -> list[do.Combo]:
    return sorted(combos.available(scene), key=lambda combo: -combos.points(scene, combo))


def _can_spare(scene: Scene, combo: do.Combo) -> bool:
    """Whether a burn card's targets, if any are still to choose, can all lie outside a combo."""
    burning = isinstance(scene.pending, Decision) and scene.pending.question == "burn"
    return not burning or (scene.live & ~blocks_in(combo)).bit_count() >= scene.turn.targets


class Choices:
    """All that the viewer may do now. Each list has its likeliest choice first."""

    def __init__(self, view: View, asked: bool) -> None:
        self._scene = scene = view.scene
        self._state = sample(view, Random(0))
        self.commands = list(legal(view)) if asked else []
        self.combos = [self._try(each, each.blocks[0]) for each in best_first(scene) if each in self.commands]
        self.clear = self._try(do.Clear(), DECK) if do.Clear() in self.commands else None
        targets = [
            self._try(each, each.block) for each in self.commands if isinstance(each, do.Burn | do.Revive)
        ]
        self.targets = sorted(targets, key=self._target_rank)
        self._placings: dict[int | None, list[Choice]] = {}

    def placings(self, card: int | None) -> list[Choice]:
        if card not in self._placings:
            found = [each for each in self.commands if isinstance(each, do.Place) and each.card == card]
            tried = [self._try(place, place.block) for place in found]
            self._placings[card] = sorted(tried, key=self._placing_rank)
        return self._placings[card]

    def at(self, block: int, card: int | None) -> Choice | None:
        """What choosing a block means, with a card picked out from the hand."""
        for choice in (*self.targets, *self.placings(card), *filter(None, [self.clear])):
            if choice.block == block:
                return choice
        return next(
            (each for each in self.combos if each.combo and holds(blocks_in(each.combo), block)), None
        )

    def _try(self, command: do.Command, block: int) -> Choice:
        step = rehearse(self._state, [command], RandomDice(Random(0)))
        after = step.state.scene
        if isinstance(command, do.Combo):
            return Choice(command, block, step.events, after, command)
        concerns = after.live if isinstance(command, do.Burn) else after.live & ~self._scene.live | 1 << block
        made = (each for each in best_first(after) if blocks_in(each) & concerns and _can_spare(after, each))
        return Choice(command, block, step.events, after, next(made, None))

    def _placing_rank(self, choice: Choice) -> tuple[int, ...]:
        """Combos, then free blocks: by the card's own colour, by an Exxta, near the deck."""
        scene, around = self._scene, beside(1 << choice.block)
        kin = scene.live_by_colour[scene.setup.colour_of[choice.after.blocks[choice.block]]]
        company = 2 * (around & kin).bit_count() + (around & scene.live_by_colour[EXXTA] != 0)
        row, column = divmod(choice.block, SIDE)
        return (
            -choice.points,
            holds(scene.live, choice.block),
            -company,
            abs(row - SIDE // 2) + abs(column - SIDE // 2),
        )

    def _target_rank(self, choice: Choice) -> tuple[int, ...]:
        """Whatever leaves the best combo to burn, and then the most valuable card."""
        return -choice.points, -self._scene.card_on(choice.block).value
