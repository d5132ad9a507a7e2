"""Improves a plan by small changes: a card on another block, another target, or another order."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from turfwar_rules.bots.streetwar.expert.lines import Line, Scales, Weighed
from turfwar_rules.core.errors import Refusal
from turfwar_rules.streetwar import combos, placing
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.city import blocks_of, holds

_ROUNDING = 1e-6


def polish(scales: Scales, best: Weighed) -> Weighed:
    """Settles one command at a time, from the first."""
    before = scales.root
    while rest := best.line.commands[len(before.commands) :]:
        for commands in chain(_elsewhere(before, rest), _reordered(rest)):
            line = _replay(scales, before, commands)
            if line and line.may_end and _may_beat(line, best.line):
                weighed = scales.weigh(line)
                if weighed.worth > best.worth + _ROUNDING:
                    best = weighed
        before = scales.then(before, best.line.commands[len(before.commands)])
    return best


def _may_beat(line: Line, best: Line) -> bool:
    if line.position == best.position:
        return line.points + line.hope > best.points + best.hope
    return line.points >= best.points


def _reordered(commands: Sequence[do.Command]) -> Iterator[list[do.Command]]:
    """The same plays with a later one first, or with the first one last. Targets stay with their card."""
    starts = [at for at, command in enumerate(commands) if not isinstance(command, do.Burn | do.Revive)]
    if len(starts) < 2 or starts[0]:
        return
    for start, end in pairwise([*starts[1:], len(commands)]):
        yield [*commands[start:end], *commands[:start], *commands[end:]]
    yield [*commands[starts[1] :], *commands[: starts[1]]]


def _elsewhere(before: Line, commands: Sequence[do.Command]) -> Iterator[list[do.Command]]:
    """The same commands with the first on another block."""
    scene, first = before.state.scene, commands[0]
    match first:
        case do.Place(block=old) if holds(scene.free, old):
            others = placing.open_blocks(scene)
        case do.Place(block=old):
            others = scene.live_by_colour[scene.setup.colour_of[scene.blocks[old]]]
        case do.Burn(block=old):
            others = scene.live
        case do.Revive(block=old):
            others = scene.burnt
        case _:
            return
    for new in blocks_of(others & ~(1 << old)):
        if isinstance(first, do.Place):
            # Whatever the plan does later with that card has to follow it.
            cards = {scene.blocks[old]: scene.blocks[new]} if holds(scene.live, old) else {}
            yield [_moved(command, {old: new, new: old}, cards) for command in commands]
        else:
            yield [type(first)(new), *commands[1:]]


def _moved(command: do.Command, blocks: dict[int, int], cards: dict[int, int]) -> do.Command:
    match command:
        case do.Place(card=card, block=block):
            return do.Place(cards.get(card, card), blocks.get(block, block))
        case do.Burn(block=block) | do.Revive(block=block):
            return type(command)(blocks.get(block, block))
    return command


def _replay(scales: Scales, line: Line, commands: Sequence[do.Command]) -> Line | None:
    """None if the rules refuse a command. A combo stands for the best one that there is by then."""
    for command in commands:
        scene = line.state.scene
        if isinstance(command, do.Place) and command.card not in line.hand:
            return None
        if isinstance(command, do.Combo) and command not in (ready := combos.available(scene))[-1:]:
            command = max(ready, key=lambda combo: combos.points(scene, combo), default=command)
        try:
            line = scales.then(line, command)
        except Refusal:
            return None
    return line
