"""The events of a game, as sentences."""

from collections.abc import Iterator, Sequence

from turfwar_rules.core.text import counted
from turfwar_rules.street.grid import inches
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.combat import STRAYS_ON
from turfwar_rules.wild.state import Attack
from turfwar_tui.lines import Line, Span
from turfwar_tui.wild.cast import Cast, event_name, sum_of


def narrate(cast: Cast, events: Sequence[ev.Event]) -> list[Line]:
    """Nothing here names an event that was added face down, so one log serves a shared keyboard."""
    lines: list[Line] = []
    for event in events:
        if isinstance(event, ev.AttackResolved) and not event.wounds:
            miss = Span("Miss.", "dim")
            rolled_now = any(isinstance(other, ev.AttackRolled) for other in events)
            lines.append(
                [*lines.pop(), " ", miss] if rolled_now else [cast.who(event.attack.attacker), " misses."]
            )
        else:
            lines += [*_cards(cast, event), *_figures(cast, event), *_dice(cast, event)]
    return lines


def _cards(cast: Cast, event: ev.Event) -> Iterator[Line]:
    setup = cast.scene.setup
    match event:
        case ev.TurnStarted(turn=turn):
            yield [cast.turn(turn, setup.turns)]
        case ev.CardDrawn(unit=unit) if not cast.scene.turn:
            first = cast.unit(unit)
            yield [cast.gang(first.seat), " set up ", Span(first.card.name, "bold"), "."]
        case ev.EventAdded(seat=seat):
            yield [cast.gang(seat), " add an event to the deck, face down."]
        case ev.EventDrawn(seat=seat, card=name) if not setup.event(seat, name).immediate:
            yield [cast.gang(seat), " draw ", event_name(name), " and hold it."]
        case ev.EventPlayed(seat=seat, card=name, target=target):
            on = [] if target is None else [Span(" on "), cast.who(target)]
            yield [
                cast.gang(seat),
                " play ",
                event_name(name),
                *on,
                f". {setup.event(seat, name).effect.describe()}",
            ]
        case ev.EventDiscarded(seat=seat, card=name):
            yield [cast.gang(seat), " discard ", event_name(name), " unplayed."]
        case ev.Conceded(seat=seat):
            yield [cast.gang(seat), " concede."]
        case ev.Eliminated(seat=seat) if seat not in cast.scene.conceded:
            yield [cast.gang(seat), " have nobody left."]


def _figures(cast: Cast, event: ev.Event) -> Iterator[Line]:
    board = cast.scene.setup.board
    match event:
        case ev.Moved(figure=figure, pace=pace, halves=halves):
            yield [cast.who(figure), " stays put." if pace == "stay" else f" {pace}s {inches(halves)}."]
        case ev.Boarded(figure=figure, stop=stop):
            yield [cast.who(figure), f" boards at the {board.name(stop)}."]
        case ev.Hid(figure=figure, place=place):
            yield [cast.who(figure), f" hides in the {board.name(place)}."]
        case ev.Emerged(figure=figure, came_from=came_from):
            yield [cast.who(figure), " comes out of hiding." if came_from == "hidden" else " gets off."]
        case ev.Wounded(figure=figure, left=left):
            yield [cast.who(figure), Span(" is wounded", "bad"), f", and can take {left} more."]
        case ev.Healed(figure=figure, left=left):
            yield [cast.who(figure), f" heals, and can take {counted(left, 'wound')}."]
        case ev.TakenOut(figure=figure, seat=seat, points=points):
            score = [Span(" "), cast.gang(seat), Span(f" score {points}.")] if points else []
            yield [cast.who(figure), Span(" is taken out!", "bold bad"), *score]


def _dice(cast: Cast, event: ev.Event) -> Iterator[Line]:
    match event:
        case ev.AttackRolled(attack=attack, again=again):
            yield [*(["Rolled again"] if again else clash(cast, attack)), f": {totals(attack)}."]
        case ev.StrayRolled(face=face, victim=None):
            yield [f"It strays on {STRAYS_ON} or more: [{face}]. It hits nobody."]
        case ev.StrayRolled(face=face, victim=int(victim)):
            yield [f"It strays on {STRAYS_ON} or more: [{face}]. It flies at ", cast.who(victim), "!"]
        case ev.Dodged(figure=figure, attack=attack_roll, dodge=dodge, hit=hit):
            verdict = " Hit." if hit else " Safe."
            yield [cast.who(figure), f" dodges: {sum_of(dodge)} against {sum_of(attack_roll)}.{verdict}"]


def clash(cast: Cast, attack: Attack) -> list[Span | str]:
    verb = " fights " if attack.kind == "fight" else " throws at "
    return [cast.who(attack.attacker), verb, cast.who(attack.defender)]


def totals(attack: Attack) -> str:
    return f"{sum_of(attack.attack)} against {sum_of(attack.dodge)}"
