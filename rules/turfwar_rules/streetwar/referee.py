"""Which commands are legal, and what each sets off."""

from collections.abc import Iterable, Sequence
from typing import overload

from turfwar_rules.core.dice import Dice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Step
from turfwar_rules.streetwar import combos, flow, placing
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import check_deck
from turfwar_rules.streetwar.city import blocks_of, holds
from turfwar_rules.streetwar.evolve import evolve
from turfwar_rules.streetwar.state import Scene, Setup, State, View, initial

_WANTED = {
    "mulligan": "First keep your hand, or change it.",
    "placing": "It is time to place a card, score a combo or end the turn.",
    "burn": "First choose a live card to burn.",
    "revive": "First choose a burnt card to revive.",
}


class TurnChoices(Sequence[do.Command]):
    """All that may be done between effects. A placement is built only when it is asked for."""

    __slots__ = ("_others", "_placements", "_size")

    def __init__(self, scene: Scene, hand: tuple[int, ...]) -> None:
        open_blocks, cards = placing.open_blocks(scene), scene.setup.cards
        others: list[do.Command] = [*combos.available(scene)]
        if not (scene.turn.obliged and (others or (hand and open_blocks))):
            others.append(do.EndTurn())
        if flow.can_clear(scene):
            others.append(do.Clear())
        self._others, self._size = others, len(others)
        self._placements = []
        for card in hand:
            swaps = cards[card].effect == "swap"
            blocks = open_blocks | placing.swap_blocks(scene, card) if swaps else open_blocks
            self._placements.append((card, blocks))
            self._size += blocks.bit_count()

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> do.Command: ...
    @overload
    def __getitem__(self, index: slice) -> list[do.Command]: ...
    def __getitem__(self, index: int | slice) -> do.Command | list[do.Command]:
        position = range(self._size)[index]
        if isinstance(position, range):
            return [self[each] for each in position]
        for card, blocks in self._placements:
            if position < blocks.bit_count():
                return do.Place(card, blocks_of(blocks)[position])
            position -= blocks.bit_count()
        return self._others[position]


def start(setup: Setup, dice: Dice) -> ev.StreetwarStep:
    try:
        check_deck(setup.cards)
    except ValueError as error:
        raise Refusal("deck", f"This deck cannot be played: {error}.") from error
    step: ev.StreetwarStep = Step(initial(setup), evolve, dice)
    flow.deal(step)
    return step


def legal(view: View) -> Sequence[do.Command]:
    scene = view.scene
    pending = scene.pending
    if not isinstance(pending, Decision) or pending.seat != view.viewer:
        return ()
    match pending.question:
        case "placing":
            return TurnChoices(scene, view.hand)
        case "burn":
            return [*map(do.Burn, blocks_of(scene.live))]
        case "revive":
            return [*map(do.Revive, blocks_of(scene.burnt))]
    return [do.Keep(), do.Mulligan()]


def decide(state: State, command: do.Command, dice: Dice) -> ev.StreetwarStep:
    return _take_forced_moves(rehearse(state, (command,), dice))


def rehearse(state: State, commands: Iterable[do.Command], dice: Dice) -> ev.StreetwarStep:
    """Commands and their effects, without whatever is forced after them: for previews and plans."""
    step: ev.StreetwarStep = Step(state, evolve, dice)
    for command in commands:
        _obey(step, command)
    return step


def _obey(step: ev.StreetwarStep, command: do.Command) -> None:
    scene = step.state.scene
    if not isinstance(scene.pending, Decision):
        raise Refusal("winning", "The game is over.")
    seat, question = scene.pending.seat, scene.pending.question
    match question, command:
        case "placing", do.Place():
            _place(step, seat, command.card, command.block)
        case "placing", do.EndTurn():
            _end_turn(step, seat)
        case "placing", do.Combo():
            _burn_combo(step, seat, command)
        case "placing", do.Clear():
            if not flow.can_clear(scene):
                raise Refusal("clearing", "Burnt cards are cleared only from a city that is full.")
            flow.clear(step)
        case "burn", do.Burn(block=block):
            if not holds(scene.live, block):
                raise Refusal("burn", "Only a live card can be burnt.")
            _hit_target(step, ev.Burnt(seat, scene.blocks[block], block))
        case "revive", do.Revive(block=block):
            if not holds(scene.burnt, block):
                raise Refusal("revive", "Only a burnt card can be revived.")
            _hit_target(step, ev.Revived(seat, scene.blocks[block], block))
        case "mulligan", do.Keep():
            step.emit(ev.Kept(seat))
            flow.offer_mulligan(step)
        case "mulligan", do.Mulligan():
            step.emit(ev.Mulliganed(seat))
            placing.draw(step, seat, "deal")
            flow.offer_mulligan(step)
        case _:
            raise Refusal(question, _WANTED[question])


def concede(state: State, seat: int, dice: Dice) -> ev.StreetwarStep:
    if seat in state.scene.conceded:
        raise Refusal("winning", "You have already conceded.")
    step: ev.StreetwarStep = Step(state, evolve, dice)
    step.emit(ev.Conceded(seat))
    scene = step.state.scene
    if len(scene.playing) == 1:
        flow.finish(step, "Everyone else conceded")
    elif scene.round == 0:
        flow.offer_mulligan(step)
    elif scene.turn.seat == seat:
        flow.end_turn(step)
    return _take_forced_moves(step)


def _take_forced_moves(step: ev.StreetwarStep) -> ev.StreetwarStep:
    while True:
        scene = step.state.scene
        if not isinstance(scene.pending, Decision) or scene.pending.question != "placing":
            return step
        hand = step.state.hands[scene.pending.seat]
        # Nearly always there is a card to place and a turn to end, which needs no list.
        if hand and not scene.turn.obliged and placing.open_blocks(scene):
            return step
        choices = TurnChoices(scene, hand)
        if len(choices) > 1:
            return step
        _obey(step, choices[0])


def _place(step: ev.StreetwarStep, seat: int, card: int, block: int) -> None:
    scene = step.state.scene
    if card not in step.state.hands[seat]:
        raise Refusal("placing", "That card is not in your hand.")
    if holds(placing.open_blocks(scene), block):
        placing.fill(step, seat, card, block)
        flow.note_score(step, seat)
    elif holds(placing.swap_blocks(scene, card), block):
        step.emit(ev.Swapped(seat, card, block, scene.blocks[block]))
    else:
        raise placing.why_not(scene, card, block)


def _hit_target(step: ev.StreetwarStep, event: ev.Burnt | ev.Revived) -> None:
    step.emit(event)
    if not step.state.scene.turn.targets:
        step.emit(ev.Asked(event.seat, "placing"))


def _burn_combo(step: ev.StreetwarStep, seat: int, combo: do.Combo) -> None:
    scene = step.state.scene
    if combo not in combos.available(scene):
        raise combos.why_not(scene, combo)
    cards = tuple([scene.blocks[block] for block in combo.blocks])
    step.emit(ev.ComboBurnt(seat, cards, combo.blocks, combo.exxta, combos.points(scene, combo)))
    flow.note_score(step, seat)


def _end_turn(step: ev.StreetwarStep, seat: int) -> None:
    scene = step.state.scene
    if scene.turn.obliged and do.EndTurn() not in TurnChoices(scene, step.state.hands[seat]):
        raise Refusal("passing", "Everyone has passed, so you must fill a free block or score a combo.")
    flow.end_turn(step)
