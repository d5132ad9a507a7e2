"""How each event changes the state. Nothing here rolls, judges or calculates a rule."""

from collections.abc import Callable
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from turfwar_rules.core.game import Decision, with_item
from turfwar_rules.street.missions.events import GotHome, MissionEvent
from turfwar_rules.street.missions.progress import advanced, scored
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import NOWHERE, Activation, Drawn, Figure, Scene, State


def _changed(scene: Scene, figure: int, **changes: Any) -> tuple[Figure, ...]:
    return with_item(scene.figures, figure, replace(scene.figures[figure], **changes))


def _without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _asked(scene: Scene, event: ev.Asked) -> Scene:
    return replace(scene, pending=Decision(event.seat, event.question))


def _passed(scene: Scene, event: ev.Passed) -> Scene:
    return replace(scene, passed=(*scene.passed, event.seat))


def _placed(scene: Scene, event: ev.Placed) -> Scene:
    figures = _changed(scene, event.figure, where="street", cell=event.cell)
    return replace(scene, figures=figures, queue=_without(scene.queue, event.figure))


def _turn_started(scene: Scene, event: ev.TurnStarted) -> Scene:
    fresh = scene.setup.figures
    figures = tuple(
        [replace(each, boosts=fresh[each.id].boosts) if each.boosts else each for each in scene.figures]
    )
    return replace(
        scene, turn=event.turn, deck=event.deck, figures=figures, shuffled=False, drawn=(), passed=()
    )


def _event_added(scene: Scene, event: ev.EventAdded) -> Scene:
    return replace(scene, added=(*scene.added, event.seat), passed=(*scene.passed, event.seat))


def _shuffled(scene: Scene, event: ev.Shuffled) -> Scene:
    return replace(scene, shuffled=True, passed=())


def _card_drawn(scene: Scene, event: ev.CardDrawn) -> Scene:
    figure = scene.figures[event.figures[0]]
    drawn = (*scene.drawn, Drawn(figure.seat, figure.card.name, event.unit))
    return replace(scene, deck=_without(scene.deck, event.unit), drawn=drawn, queue=event.figures, passed=())


def _event_drawn(scene: Scene, event: ev.EventDrawn) -> Scene:
    card = scene.setup.event(event.seat, event.card)
    stash = list(scene.stash[event.seat])
    stash.remove(card)
    return replace(
        scene,
        stash=with_item(scene.stash, event.seat, tuple(stash)),
        held=with_item(scene.held, event.seat, card),
        added=_without(scene.added, event.seat),
        drawn=(*scene.drawn, Drawn(event.seat, event.card)),
        passed=(),
    )


def _event_played(scene: Scene, event: ev.EventPlayed) -> Scene:
    return replace(scene, held=with_item(scene.held, event.seat, None), passed=())


def _event_discarded(scene: Scene, event: ev.EventDiscarded) -> Scene:
    return replace(scene, held=with_item(scene.held, event.seat, None))


def _activated(scene: Scene, event: ev.Activated) -> Scene:
    activation = Activation(event.figure, scene.figures[event.figure].where)
    return replace(scene, activation=activation, queue=_without(scene.queue, event.figure), passed=())


def _emerged(scene: Scene, event: ev.Emerged) -> Scene:
    return replace(scene, figures=_changed(scene, event.figure, where="street", cell=event.cell))


def _moved(scene: Scene, event: ev.Moved) -> Scene:
    assert scene.activation
    figures, cell = scene.figures, event.path[-1]
    if cell != (figure := figures[event.figure]).cell:
        figures = with_item(figures, event.figure, replace(figure, cell=cell))
    return replace(scene, activation=replace(scene.activation, pace=event.pace), figures=figures)


def _boarded(scene: Scene, event: ev.Boarded) -> Scene:
    return replace(scene, figures=_changed(scene, event.figure, where="riding"))


def _hid(scene: Scene, event: ev.Hid) -> Scene:
    return replace(scene, figures=_changed(scene, event.figure, where="hidden", cell=event.place))


def _activation_ended(scene: Scene, event: ev.ActivationEnded) -> Scene:
    return replace(scene, activation=None, attack=None, passed=())


def _attack_declared(scene: Scene, event: ev.AttackDeclared) -> Scene:
    return replace(scene, attack=event.attack, passed=())


def _attack_changed(scene: Scene, event: ev.AttackChanged) -> Scene:
    return replace(scene, attack=event.attack)


def _attack_rolled(scene: Scene, event: ev.AttackRolled) -> Scene:
    return replace(scene, attack=event.attack, passed=())


def _attack_resolved(scene: Scene, event: ev.AttackResolved) -> Scene:
    assert scene.activation
    return replace(scene, attack=None, activation=replace(scene.activation, attacked=True, follow_up=False))


def _only_told(scene: Scene, event: ev.StrayRolled | ev.Dodged | ev.Countered | ev.Mended) -> Scene:
    """These say why something happens. The events after them say what."""
    return scene


def _shoved(scene: Scene, event: ev.Shoved) -> Scene:
    return replace(scene, figures=_changed(scene, event.target, cell=event.cell))


def _followed_up(scene: Scene, event: ev.FollowedUp) -> Scene:
    assert scene.activation
    return replace(scene, activation=replace(scene.activation, follow_up=True))


def _wounded(scene: Scene, event: ev.Wounded) -> Scene:
    return replace(scene, figures=_changed(scene, event.figure, wounds=event.left))


def _healed(scene: Scene, event: ev.Healed) -> Scene:
    return replace(scene, figures=_changed(scene, event.figure, wounds=event.left))


def _boosted(scene: Scene, event: ev.Boosted) -> Scene:
    for figure in event.figures:
        boosts = (*scene.figures[figure].boosts, (event.stat, event.modifier))
        scene = replace(scene, figures=_changed(scene, figure, boosts=boosts))
    return scene


def _removed(scene: Scene, figure: int) -> Scene:
    unit = scene.figures[figure].unit
    figures = _changed(scene, figure, where="out", cell=NOWHERE, wounds=0)
    scene = replace(scene, figures=figures, queue=_without(scene.queue, figure))
    return scene if scene.survivors(unit) else replace(scene, deck=_without(scene.deck, unit))


def _taken_out(scene: Scene, event: ev.TakenOut) -> Scene:
    scores = with_item(scene.scores, event.seat, scene.scores[event.seat] + event.points)
    return replace(_removed(scene, event.figure), scores=scores)


def _mission_event(scene: Scene, event: MissionEvent) -> Scene:
    progress, figures = scene.progress, scene.figures
    scene = replace(
        scene, progress=advanced(progress, event, figures), scores=scored(scene.scores, event, figures)
    )
    if not isinstance(event, GotHome):
        return scene
    scene = _removed(scene, event.figure)
    return replace(
        scene, figures=_changed(scene, event.figure, escaped=True, wounds=figures[event.figure].wounds)
    )


def _stayed_away(scene: Scene, event: ev.StayedAway) -> Scene:
    scores = [
        score + event.points if seat in event.rivals else score for seat, score in enumerate(scene.scores)
    ]
    return replace(scene, scores=tuple(scores), absences=(*scene.absences, (event.seat, scene.turn)))


def _conceded(scene: Scene, event: ev.Conceded) -> Scene:
    for figure in scene.figures:
        if figure.seat == event.seat and not figure.escaped:
            scene = _removed(scene, figure.id)
    return replace(scene, conceded=(*scene.conceded, event.seat))


def _eliminated(scene: Scene, event: ev.Eliminated) -> Scene:
    return replace(
        scene,
        eliminated=(*scene.eliminated, event.seat),
        stash=with_item(scene.stash, event.seat, ()),
        held=with_item(scene.held, event.seat, None),
        added=_without(scene.added, event.seat),
    )


def _ended(scene: Scene, event: ev.Ended) -> Scene:
    return replace(scene, pending=event.outcome)


_FOLDS: tuple[Callable[[Scene, Any], Scene], ...] = (
    _asked, _passed, _placed, _turn_started, _event_added, _shuffled, _card_drawn, _event_drawn,
    _event_played, _event_discarded, _activated, _emerged, _moved, _boarded, _hid, _activation_ended,
    _attack_declared, _attack_changed, _attack_rolled, _attack_resolved, _only_told, _wounded,
    _healed, _boosted, _taken_out, _conceded, _eliminated, _ended, _shoved, _followed_up, _mission_event,
    _stayed_away,
)  # fmt: skip
_HINTS = {fold: get_type_hints(fold)["event"] for fold in _FOLDS}
FOLD_FOR = {kind: fold for fold, hint in _HINTS.items() for kind in get_args(hint) or (hint,)}
_ON_SECRETS = frozenset((ev.EventAdded, ev.EventDrawn, ev.Eliminated))


def _secrets_after(secrets: tuple[str | None, ...], event: Any) -> tuple[str | None, ...]:
    return with_item(secrets, event.seat, event.card if type(event) is ev.EventAdded else None)


def evolve(state: State, event: ev.Event) -> State:
    secrets, kind = state.secrets, type(event)
    if kind in _ON_SECRETS:
        secrets = _secrets_after(secrets, event)
    return State(FOLD_FOR[kind](state.scene, event), secrets)
