"""The sequence of play: whatever happens by itself, up to the next real decision.

What comes next is read from the state alone, so a game resumes from any point.
"""

from operator import invert

from turfwar_rules.wild import actions, blows, combat, event_cards, missions, movement, winning
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.state import Activation, Scene

Question = ev.Asked | ev.Ended | None
"""What stops the flow. None means that something happened and play goes on."""


def advance(step: ev.WildStep) -> ev.WildStep:
    while (question := _next(step, step.state.scene)) is None:
        pass
    step.emit(question)
    return step


def _next(step: ev.WildStep, scene: Scene) -> Question:
    if (scene.eliminated or scene.progress.settled) and (outcome := winning.early_outcome(scene)):
        return ev.Ended(outcome)
    if scene.attack:
        return _attack(step, scene)
    if scene.activation:
        return _activation(step, scene, scene.activation)
    if scene.queue:
        return _next_figure(step, scene)
    return _between_cards(step, scene) if scene.shuffled else _add_events(step, scene)


def _window(scene: Scene) -> Question:
    seat = event_cards.next_to_ask(scene) if any(scene.held) else None
    return None if seat is None else ev.Asked(seat, "windows")


def _attack(step: ev.WildStep, scene: Scene) -> Question:
    assert scene.attack
    if question := _window(scene):
        return question
    (blows.resolve_attack if scene.attack.rolled else blows.roll_attack)(step, scene.attack)
    return None


def _activation(step: ev.WildStep, scene: Scene, activation: Activation) -> Question:
    figure = scene.figures[activation.figure]
    if figure.where != "street":
        exits = movement.exits(scene, figure)
        if exits.bit_count() > 1:
            return ev.Asked(figure.seat, "hiding" if figure.where == "hidden" else "transit")
        step.emit(ev.Emerged(figure.id, exits.bit_length() - 1, figure.where))
    elif activation.pace is None:
        if question := _window(scene):
            return question
        if movement.can_move(scene, figure):
            return ev.Asked(figure.seat, "moving")
        actions.stay(step)
    elif movement.hideouts_beside(scene, figure.cell) or combat.open_targets(scene):
        return ev.Asked(figure.seat, "attacking")
    else:
        actions.finish(step)
    return None


def _next_figure(step: ev.WildStep, scene: Scene) -> Question:
    figure = scene.figures[scene.queue[0]]
    if scene.turn == 0:
        cells = movement.setup_cells(scene, figure)
        if cells.bit_count() > 1:
            return ev.Asked(figure.seat, "setup")
        step.emit(ev.Placed(figure.id, cells.bit_length() - 1))
    elif len(scene.queue) > 1:
        return ev.Asked(figure.seat, "activating")
    else:
        step.emit(ev.Activated(figure.id))
    return None


def _add_events(step: ev.WildStep, scene: Scene) -> Question:
    for seat in scene.seats:
        if scene.stash[seat] and seat not in scene.passed:
            return ev.Asked(seat, "events")
    step.emit(ev.Shuffled())
    return None


def _between_cards(step: ev.WildStep, scene: Scene) -> Question:
    if any(scene.held):
        for seat, card in enumerate(scene.held):
            if card and card.immediate:
                return _immediate(step, scene, seat, card)
        if question := _window(scene):
            return question
    if scene.deck or scene.added:
        draw(step)
        return None
    return _end_turn(step, scene)


def _immediate(step: ev.WildStep, scene: Scene, seat: int, card: EventCard) -> Question:
    targets = event_cards.targets(scene, seat, card)
    if len(targets) > 1:
        return ev.Asked(seat, "immediate")
    if targets:
        event_cards.play(step, seat, card, targets[0])
    else:
        step.emit(ev.EventDiscarded(seat, card.name))
    return None


def draw(step: ev.WildStep) -> None:
    scene = step.state.scene
    # An event goes by the complement of its seat, which no unit has.
    drawn = step.dice.draw((*scene.deck, *map(invert, scene.added)) if scene.added else scene.deck)
    if drawn >= 0:
        step.emit(ev.CardDrawn(drawn, tuple([figure.id for figure in scene.survivors(drawn)])))
    else:
        seat = ~drawn
        card = step.state.secrets[seat]
        assert card
        step.emit(ev.EventDrawn(seat, card))


def _end_turn(step: ev.WildStep, scene: Scene) -> Question:
    for seat, card in enumerate(scene.held):
        if card:
            step.emit(ev.EventDiscarded(seat, card.name))
    if scene.turn:
        missions.score_turn(step)
    if outcome := winning.early_outcome(step.state.scene):
        return ev.Ended(outcome)
    if scene.turn >= scene.setup.turns:
        return ev.Ended(winning.on_points(step.state.scene))
    deck = tuple(dict.fromkeys([figure.unit for figure in scene.figures if figure.where != "out"]))
    step.emit(ev.TurnStarted(scene.turn + 1, deck))
    return None
