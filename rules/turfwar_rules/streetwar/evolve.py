"""How each event changes the state. Nothing here draws, judges or calculates a rule."""

from collections.abc import Callable, Iterable
from typing import Any, get_type_hints

from msgspec.structs import replace

from turfwar_rules.core.game import Decision, with_item
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import mask_of
from turfwar_rules.streetwar.state import EMPTY, Scene, State, Turn


def _without(cards: tuple[int, ...], gone: Iterable[int]) -> tuple[int, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def _public(state: State, **changes: Any) -> State:
    return State(replace(state.scene, **changes), state.hands, state.deck)


def _face_up(scene: Scene, card: int, block: int) -> Scene:
    bit, colour = 1 << block, scene.setup.colour_of[card]
    return replace(
        scene,
        blocks=with_item(scene.blocks, block, card),
        live=scene.live | bit,
        burnt=scene.burnt & ~bit,
        live_by_colour=with_item(scene.live_by_colour, colour, scene.live_by_colour[colour] | bit),
    )


def _face_down(scene: Scene, blocks: int) -> Scene:
    spared = ~blocks
    return replace(
        scene,
        live=scene.live & spared,
        burnt=scene.burnt | blocks,
        live_by_colour=tuple([live & spared for live in scene.live_by_colour]),
    )


def _scored(scene: Scene, seat: int, points: int) -> tuple[int, ...]:
    return with_item(scene.scores, seat, scene.scores[seat] + points)


def _still_held(scene: Scene, played: int) -> tuple[tuple[int, int], ...]:
    return scene.taken and tuple([held for held in scene.taken if held[1] != played])


def _hand_returned(state: State, seat: int, **changes: Any) -> State:
    deck = tuple(sorted(state.deck + state.hands[seat]))
    return State(replace(state.scene, **changes), with_item(state.hands, seat, ()), deck)


def _target_hit(state: State, scene: Scene) -> State:
    turn = scene.turn
    if turn.targets:
        scene = replace(scene, turn=replace(turn, targets=turn.targets - 1))
    return State(scene, state.hands, state.deck)


def _first_chosen(state: State, event: ev.FirstChosen) -> State:
    return _public(state, first=event.seat, turn=Turn(event.seat))


def _head_started(state: State, event: ev.HeadStarted) -> State:
    return _public(state, scores=_scored(state.scene, event.seat, event.points))


def _drew(state: State, event: ev.Drew) -> State:
    hands = with_item(state.hands, event.seat, state.hands[event.seat] + event.cards)
    return State(state.scene, hands, _without(state.deck, event.cards))


def _kept(state: State, event: ev.Kept) -> State:
    return _public(state, settled=(*state.scene.settled, event.seat))


def _mulliganed(state: State, event: ev.Mulliganed) -> State:
    return _hand_returned(state, event.seat, settled=(*state.scene.settled, event.seat))


def _corner_dealt(state: State, event: ev.CornerDealt) -> State:
    scene = _face_up(state.scene, event.card, event.block)
    return State(scene, state.hands, _without(state.deck, (event.card,)))


def _turn_started(state: State, event: ev.TurnStarted) -> State:
    scene = replace(
        state.scene,
        round=event.round,
        turn=Turn(event.seat, event.obliged, event.gridlock),
        idle_turns=state.scene.idle_turns + 1,
        pending=Decision(event.seat, "placing"),
    )
    return State(scene, state.hands, state.deck)


def _placed(state: State, event: ev.Placed) -> State:
    scene, seat, card = state.scene, event.seat, event.card
    turn = scene.turn
    fired = turn.fired | event.fires << scene.setup.colour_of[card]
    scene = replace(
        _face_up(scene, card, event.block),
        turn=replace(turn, placements=turn.placements + 1, fired=fired, obliged=False),
        taken=_still_held(scene, card),
        idle_turns=0,
    )
    return State(scene, with_item(state.hands, seat, _without(state.hands[seat], (card,))), state.deck)


def _swapped(state: State, event: ev.Swapped) -> State:
    scene, seat, card = state.scene, event.seat, event.card
    turn = scene.turn
    scene = replace(
        _face_up(_face_down(scene, 1 << event.block), card, event.block),
        turn=replace(
            turn, placements=turn.placements + 1, fired=turn.fired | 1 << scene.setup.colour_of[card]
        ),
        taken=(*_still_held(scene, card), (seat, event.taken)),
    )
    hand = with_item(state.hands[seat], state.hands[seat].index(card), event.taken)
    return State(scene, with_item(state.hands, seat, hand), state.deck)


def _hand_scored(state: State, event: ev.HandScored) -> State:
    return _public(state, scores=_scored(state.scene, event.seat, event.points))


def _targets_asked(state: State, event: ev.TargetsAsked) -> State:
    turn = replace(state.scene.turn, targets=event.count)
    return _public(state, turn=turn, pending=Decision(event.seat, event.effect))


def _burnt(state: State, event: ev.Burnt) -> State:
    return _target_hit(state, _face_down(state.scene, 1 << event.block))


def _revived(state: State, event: ev.Revived) -> State:
    return _target_hit(state, _face_up(state.scene, event.card, event.block))


def _combo_burnt(state: State, event: ev.ComboBurnt) -> State:
    scene = state.scene
    blocks = event.blocks if event.exxta is None else (*event.blocks, event.exxta)
    scene = replace(
        _face_down(scene, mask_of(blocks)),
        scores=_scored(scene, event.seat, event.points),
        turn=replace(scene.turn, combo_burnt=True, obliged=False, gridlock=False),
        idle_turns=0,
    )
    return State(scene, state.hands, state.deck)


def _cleared(state: State, event: ev.Cleared) -> State:
    blocks, deck = list(state.scene.blocks), list(state.deck)
    for block in event.blocks:
        deck.append(blocks[block])
        blocks[block] = EMPTY
    gone = mask_of(event.blocks)
    scene = _face_down(state.scene, gone)
    scene = replace(scene, blocks=tuple(blocks), burnt=scene.burnt & ~gone)
    return State(scene, state.hands, tuple(sorted(deck)))


def _last_round_began(state: State, event: ev.LastRoundBegan) -> State:
    return _public(state, last_round=True)


def _asked(state: State, event: ev.Asked) -> State:
    return _public(state, pending=Decision(event.seat, event.question))


def _conceded(state: State, event: ev.Conceded) -> State:
    scene = state.scene
    taken = tuple(held for held in scene.taken if held[0] != event.seat)
    return _hand_returned(state, event.seat, conceded=(*scene.conceded, event.seat), taken=taken)


def _ended(state: State, event: ev.Ended) -> State:
    return _public(state, pending=event.outcome)


_FOLDS: tuple[Callable[[State, Any], State], ...] = (
    _first_chosen, _drew, _kept, _mulliganed, _corner_dealt, _turn_started, _placed, _swapped, _hand_scored,
    _targets_asked, _burnt, _revived, _combo_burnt, _cleared, _last_round_began, _asked, _conceded, _ended,
    _head_started,
)  # fmt: skip
_FOLD_FOR = {get_type_hints(fold)["event"]: fold for fold in _FOLDS}


def evolve(state: State, event: ev.Event) -> State:
    return _FOLD_FOR[type(event)](state, event)
