"""Event cards in play: when one can be played, on whom, and what it does."""

from collections.abc import Sequence

from msgspec.structs import replace

from turfwar_rules.street.sight import sees
from turfwar_rules.wild import blows
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.odds import SIDES
from turfwar_rules.wild.state import Attack, Figure, Modifier, Roll, Scene

Targets = Sequence[int | None]
"""The ways to play a card: a figure each, or the one entry None for a card that needs no figure."""


def window(scene: Scene) -> fx.Window:
    """Which kind of moment this is."""
    if scene.attack:
        return "after-dice" if scene.attack.rolled else "before-dice"
    return "act" if scene.activation else "draw"


def next_to_ask(scene: Scene) -> int | None:
    """The next seat with a card to play at this moment: the active seat first, then in seat order."""
    active = scene.active.seat if scene.activation else scene.drawn[-1].seat
    now = window(scene)
    for seat in (active, *scene.seats):
        card = scene.held[seat]
        if card and now in card.windows and seat not in scene.passed and targets(scene, seat, card):
            return seat
    return None


def targets(scene: Scene, seat: int, card: EventCard) -> Targets:
    """How a card can be played at this moment. Hidden figures and riders are beyond all events."""
    effect = card.effect
    if scene.attack:
        return (None,) if _bears_on(scene, scene.attack, seat, effect) else ()
    if isinstance(effect, fx.Mood):
        return (None,) if _swayed(scene, seat, effect) else ()
    figures = [scene.active] if scene.activation else scene.on_street()
    found = [figure for figure in figures if _suits(scene, figure, seat, effect)]
    if isinstance(effect, fx.CutIn):
        found = list({figure.unit: figure for figure in reversed(found)}.values())[::-1]
    return [figure.id for figure in found]


def _suits(scene: Scene, figure: Figure, seat: int, effect: fx.Effect) -> bool:
    own = figure.seat == seat
    match effect:
        case fx.Boost():
            return own == (effect.amount >= 0)
        case fx.Heal():
            return own and figure.wounds < figure.card.wounds
        case fx.Hazard():
            return not own and _in_sight(scene, seat, figure)
        case fx.Stun():
            return not own
        case fx.Encore():
            return own and figure.unit not in scene.deck
        case fx.CutIn():
            in_reach = all(mate.where == "street" for mate in scene.survivors(figure.unit))
            return own and in_reach and figure.unit in scene.deck and len(scene.deck) + len(scene.added) > 1
    return False


def _in_sight(scene: Scene, seat: int, target: Figure) -> bool:
    board = scene.setup.board
    return any(
        own.where == "street" and sees(board.grid, own.cell, target.cell, board.walls)
        for own in scene.gang(seat)
    )


def _swayed(scene: Scene, seat: int, mood: fx.Mood) -> tuple[int, ...]:
    return tuple(
        figure.id
        for figure in scene.on_street()
        if mood.who in ("all", "own" if figure.seat == seat else "enemy")
    )


def _bears_on(scene: Scene, attack: Attack, seat: int, effect: fx.Effect) -> bool:
    attacking = scene.figures[attack.attacker].seat == seat
    defending = scene.figures[attack.defender].seat == seat
    match effect:
        case fx.Edge():
            return defending if effect.roll == "dodge" else attacking and attack.kind == effect.roll
        case fx.Reroll():
            return defending if attack.wounds else attacking and attack.damage > 0
        case fx.Shrug():
            return defending and attack.wounds > 0
        case fx.Brutal():
            return attacking and 0 < attack.wounds < scene.figures[attack.defender].wounds
    return False


def play(step: ev.WildStep, seat: int, card: EventCard, target: int | None) -> None:
    scene, effect = step.state.scene, card.effect
    step.emit(ev.EventPlayed(seat, card.name, target))
    if scene.attack:
        _alter(step, scene.attack, card, attacking=scene.active.seat == seat)
    elif isinstance(effect, fx.Mood):
        step.emit(ev.Boosted(_swayed(scene, seat, effect), effect.stat, Modifier(card.name, effect.amount)))
    else:
        assert target is not None
        _play_on(step, seat, card, scene.figures[target])


def _play_on(step: ev.WildStep, seat: int, card: EventCard, figure: Figure) -> None:
    match card.effect:
        case fx.Boost(stat=stat, amount=amount):
            step.emit(ev.Boosted((figure.id,), stat, Modifier(card.name, amount)))
        case fx.Heal(amount=amount):
            step.emit(ev.Healed(figure.id, min(figure.card.wounds, figure.wounds + amount)))
        case fx.Hazard(attack=attack):
            blows.dodge(
                step, figure, Roll((Modifier(card.name, attack),), (step.dice.roll(SIDES),)), seat, None
            )
        case fx.Stun():
            step.emit(ev.ActivationEnded(figure.id))
        case fx.Encore(bonus=bonus):
            _spur(step, (figure.id,), Modifier(card.name, bonus))
            step.emit(ev.Activated(figure.id))
        case fx.CutIn(bonus=bonus):
            mates = tuple(mate.id for mate in step.state.scene.survivors(figure.unit))
            _spur(step, mates, Modifier(card.name, bonus))
            step.emit(ev.CardDrawn(figure.unit, mates))


def _spur(step: ev.WildStep, figures: tuple[int, ...], bonus: Modifier) -> None:
    if bonus.amount:
        step.emit(ev.Boosted(figures, "fight", bonus))
        step.emit(ev.Boosted(figures, "throw", bonus))


def with_edge(attack: Attack, name: str, edge: fx.Edge) -> Attack:
    side = "dodge" if edge.roll == "dodge" else "attack"
    roll = Roll((*getattr(attack, side).modifiers, Modifier(name, edge.amount)))
    return replace(attack, **{side: roll}, damage=attack.damage + edge.wounds)


def _alter(step: ev.WildStep, attack: Attack, card: EventCard, *, attacking: bool) -> None:
    match card.effect:
        case fx.Edge() as edge:
            step.emit(ev.AttackChanged(with_edge(attack, card.name, edge)))
        case fx.Reroll(whose=whose):
            side = "attack" if attacking == (whose == "own") else "dodge"
            again = replace(attack, **{side: blows.rolled(step, getattr(attack, side))})
            step.emit(ev.AttackRolled(again, again=True))
        case fx.Shrug():
            step.emit(ev.AttackChanged(replace(attack, damage=0)))
        case fx.Brutal(amount=amount):
            step.emit(ev.AttackChanged(replace(attack, damage=attack.damage + amount)))
