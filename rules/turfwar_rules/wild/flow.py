"""The sequence of play: whatever happens by itself, up to the next real decision.

What comes next is read from the state alone, so a game resumes from any point.
"""

from turfwar_rules.core.game import Outcome
from turfwar_rules.wild import blows, combat, event_cards, mending, movement
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Activation, Scene

Question = ev.Asked | ev.Ended | None
"""What stops the flow. None means that something happened and play goes on."""


def advance(step: ev.WildStep) -> ev.WildStep:
    while (question := _next(step, step.state.scene)) is None:
        pass
    step.emit(question)
    return step


def _next(step: ev.WildStep, scene: Scene) -> Question:
    if len(scene.eliminated) + 1 >= len(scene.scores):
        standing = tuple(seat for seat in scene.seats if seat not in scene.eliminated)
        reason = "By concession" if scene.eliminated[-1] in scene.conceded else "Last gang standing"
        return ev.Ended(Outcome(standing, scene.scores, scene.turn, reason))
    if scene.attack:
        return _attack(step, scene)
    if scene.activation:
        return _activation(step, scene, scene.activation)
    if scene.queue:
        return _next_figure(step, scene)
    return _between_cards(step, scene) if scene.shuffled else _add_events(step, scene)


def _window(scene: Scene) -> Question:
    seat = event_cards.next_to_ask(scene)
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
        if movement.Routes(scene, figure).cells:
            return ev.Asked(figure.seat, "moving")
        movement.stay(step)
    elif movement.hideouts_beside(scene, figure.cell) or combat.open_attacks(scene):
        return ev.Asked(figure.seat, "attacking")
    else:
        mending.finish(step)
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
    for seat, card in enumerate(scene.held):
        if card and card.immediate:
            targets = event_cards.targets(scene, seat, card)
            if len(targets) > 1:
                return ev.Asked(seat, "immediate")
            if targets:
                event_cards.play(step, seat, card, targets[0])
            else:
                step.emit(ev.EventDiscarded(seat, card.name))
            return None
    if question := _window(scene):
        return question
    if scene.deck or scene.added:
        _draw(step, scene)
        return None
    return _end_turn(step, scene)


def _draw(step: ev.WildStep, scene: Scene) -> None:
    index = step.dice.roll(len(scene.deck) + len(scene.added)) - 1
    if index < len(scene.deck):
        unit = scene.deck[index]
        step.emit(ev.CardDrawn(unit, tuple([figure.id for figure in scene.survivors(unit)])))
    else:
        seat = scene.added[index - len(scene.deck)]
        card = step.state.secrets[seat]
        assert card
        step.emit(ev.EventDrawn(seat, card))


def _end_turn(step: ev.WildStep, scene: Scene) -> Question:
    for seat, card in enumerate(scene.held):
        if card:
            step.emit(ev.EventDiscarded(seat, card.name))
    if scene.turn >= scene.setup.turns:
        return ev.Ended(_on_points(scene))
    deck = tuple(dict.fromkeys([figure.unit for figure in scene.figures if figure.where != "out"]))
    step.emit(ev.TurnStarted(scene.turn + 1, deck))
    return None


def surviving_points(scene: Scene, seat: int) -> int:
    return sum(figure.worth for figure in scene.figures if figure.seat == seat and figure.where != "out")


def _on_points(scene: Scene) -> Outcome:
    contenders = [seat for seat in scene.seats if seat not in scene.conceded]
    tests = (
        (scene.scores, "Most points taken out"),
        (
            tuple(surviving_points(scene, seat) for seat in scene.seats),
            "Level on points, with more left standing",
        ),
    )
    for points, reason in tests:
        best = max(points[seat] for seat in contenders)
        contenders = [seat for seat in contenders if points[seat] == best]
        if len(contenders) == 1:
            return Outcome(tuple(contenders), scene.scores, scene.turn, reason)
    return Outcome(tuple(contenders), scene.scores, scene.turn, "Level on points and on survivors")
