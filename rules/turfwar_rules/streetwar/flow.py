"""The course of a game: the deal, the change of turns, and the end."""

from msgspec.structs import replace

from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.streetwar import combos
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import CITY, CORNERS, blocks_of
from turfwar_rules.streetwar.placing import draw
from turfwar_rules.streetwar.state import Scene, Setup, State

MOST_ROUNDS = 500


def deal(step: ev.StreetwarStep) -> None:
    setup = step.state.scene.setup
    first = step.dice.roll(setup.seats) - 1 if setup.first is None else setup.first % setup.seats
    step.emit(ev.FirstChosen(first))
    for seat, points in zip(step.state.scene.playing, setup.head_start, strict=False):
        if points:
            step.emit(ev.HeadStarted(seat, points))
    for seat in range(setup.seats):
        draw(step, seat, "deal")
    if setup.neighborhood:
        for corner in CORNERS:
            step.emit(ev.CornerDealt(step.dice.pick(step.state.deck), corner))
    offer_mulligan(step)


def rematch(state: State) -> Setup:
    """The same table, started by the player who went second."""
    scene = state.scene
    return replace(scene.setup, first=(scene.first + 1) % scene.setup.seats)


def offer_mulligan(step: ev.StreetwarStep) -> None:
    """Asks the next seat that has yet to choose; after the last, play begins."""
    scene = step.state.scene
    waiting = [seat for seat in scene.playing if seat not in scene.settled]
    if not waiting:
        _begin_turn(step, scene.playing[0], 1)
    elif scene.pending != Decision(min(waiting), "mulligan"):
        step.emit(ev.Asked(min(waiting), "mulligan"))


def can_clear(scene: Scene) -> bool:
    return scene.burnt != 0 and scene.live | scene.burnt == CITY


def clear(step: ev.StreetwarStep) -> None:
    step.emit(ev.Cleared(blocks_of(step.state.scene.burnt), gridlock=False))


def is_gridlocked(scene: Scene) -> bool:
    return scene.live == CITY and not combos.standing(scene)


def end_turn(step: ev.StreetwarStep) -> None:
    scene = step.state.scene
    seat, seats = scene.turn.seat, scene.setup.seats
    if can_clear(scene):
        clear(step)
    elif scene.turn.gridlock and is_gridlocked(scene):
        step.emit(ev.Cleared(blocks_of(CITY), gridlock=True))
    if seat not in scene.conceded:
        draw(step, seat, "refill")
    next_round = scene.round
    while True:
        seat = (seat + 1) % seats
        next_round += seat == scene.first
        if seat not in scene.conceded:
            break
    if scene.last_round and next_round > scene.round:
        finish(step, "The last round is over")
    elif next_round > MOST_ROUNDS:
        finish(step, f"Nobody reached the target in {MOST_ROUNDS} rounds")
    else:
        _begin_turn(step, seat, next_round)


def _begin_turn(step: ev.StreetwarStep, seat: int, number: int) -> None:
    scene = step.state.scene
    obliged = scene.idle_turns >= scene.setup.seats - len(scene.conceded)
    step.emit(ev.TurnStarted(seat, number, obliged, is_gridlocked(scene)))


def note_score(step: ev.StreetwarStep, seat: int) -> None:
    scene = step.state.scene
    if scene.scores[seat] >= scene.setup.target and not scene.last_round:
        step.emit(ev.LastRoundBegan(seat))


def finish(step: ev.StreetwarStep, reason: str) -> None:
    scene = step.state.scene
    best = max(scene.scores[seat] for seat in scene.playing)
    winners = tuple(sorted(seat for seat in scene.playing if scene.scores[seat] == best))
    step.emit(ev.Ended(Outcome(winners, scene.scores, scene.round, reason)))
