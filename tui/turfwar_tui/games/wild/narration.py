"""The events of a game, as sentences."""

from collections.abc import Iterator, Sequence

from turfwar_rules.core.text import counted
from turfwar_rules.street.grid import inches
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Attack
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.wild.naming import Naming, effect_played, event_name, sum_of, trait_name
from turfwar_tui.games.wild.news import stayed_away
from turfwar_tui.play.skirmish import mission_news


def briefing(naming: Naming) -> Line:
    mission = naming.scene.setup.staged.mission
    return [Span(f"{mission.title}. ", "bold accent"), mission.briefing]


def narrate(naming: Naming, events: Sequence[ev.Event]) -> list[Line]:
    """Nothing here names an event that was added face down, so one log serves a shared keyboard."""
    lines: list[Line] = []
    for event in events:
        if isinstance(event, ev.AttackResolved) and not event.wounds:
            miss = Span("Miss.", "dim")
            rolled_now = any(isinstance(other, ev.AttackRolled) for other in events)
            lines.append(
                [*lines.pop(), " ", miss] if rolled_now else [naming.who(event.attack.attacker), " misses."]
            )
        else:
            lines += [line for tell in (_cards, _figures, _traits, _dice) for line in tell(naming, event)]
        lines += mission_news.sentences(naming, naming.scene.contest, event)
    return lines


def _cards(naming: Naming, event: ev.Event) -> Iterator[Line]:
    setup = naming.scene.setup
    match event:
        case ev.TurnStarted(turn=turn):
            yield [naming.turn(turn, setup.turns)]
        case ev.Placed(figure=figure):
            placed = naming.scene.figures[figure]
            if not any(other.unit == placed.unit for other in naming.scene.figures[figure + 1 :]):
                yield [naming.gang(placed.seat), " set up ", Span(placed.card.name, "bold"), "."]
        case ev.EventAdded(seat=seat):
            yield [naming.gang(seat), " add an event to the deck, face down."]
        case ev.EventDrawn(seat=seat, card=name) if not setup.event(seat, name).immediate:
            yield [naming.gang(seat), " draw ", event_name(name), " and hold it."]
        case ev.EventPlayed(seat=seat, card=name, target=target):
            on = [] if target is None else [Span(" on "), naming.who(target)]
            yield [
                naming.gang(seat),
                " play ",
                event_name(name),
                *on,
                f". {effect_played(naming, seat, name)}",
            ]
        case ev.EventDiscarded(seat=seat, card=name):
            yield [naming.gang(seat), " discard ", event_name(name), " unplayed."]
        case ev.StayedAway():
            yield [*stayed_away(naming, event), "."]
        case ev.Conceded(seat=seat):
            yield [naming.gang(seat), " concede."]
        case ev.Eliminated(seat=seat) if seat not in naming.scene.conceded:
            yield [naming.gang(seat), " have nobody left."]


def _figures(naming: Naming, event: ev.Event) -> Iterator[Line]:
    board = naming.scene.setup.board
    match event:
        case ev.Moved(figure=figure, pace=pace, halves=halves):
            yield [naming.who(figure), " stays put." if pace == "stay" else f" {pace}s {inches(halves)}."]
        case ev.Boarded(figure=figure, stop=stop):
            yield [naming.who(figure), f" boards at the {board.name(stop)}."]
        case ev.Hid(figure=figure, place=place):
            yield [naming.who(figure), f" hides in the {board.name(place)}."]
        case ev.Emerged(figure=figure, came_from=came_from):
            yield [naming.who(figure), " comes out of hiding." if came_from == "hidden" else " gets off."]
        case ev.Wounded(figure=figure, left=left):
            yield [naming.who(figure), Span(" is wounded", "bad"), f", and can take {left} more."]
        case ev.Healed(figure=figure, left=left):
            yield [naming.who(figure), f" heals, and can take {counted(left, 'wound')}."]
        case ev.TakenOut(figure=figure, seat=seat, points=points):
            score = [Span(" "), naming.gang(seat), Span(f" score {points}.")] if points else []
            yield [naming.who(figure), Span(" is taken out!", "bold bad"), *score]


def _traits(naming: Naming, event: ev.Event) -> Iterator[Line]:
    who = naming.who
    match event:
        case ev.Countered(figure=figure, trait=trait, attacker=attacker):
            yield [trait_name(trait), ": ", who(figure), " catches ", who(attacker), " off balance."]
        case ev.Shoved(figure=figure, trait=trait, target=target):
            yield [trait_name(trait), ": ", who(figure), " pushes ", who(target), " back."]
        case ev.FollowedUp(figure=figure, trait=trait):
            yield [trait_name(trait), ": ", who(figure), " may fight again."]
        case ev.Mended(figure=figure, trait=trait, friend=friend):
            yield [trait_name(trait), ": ", who(figure), " patches up ", who(friend), "."]


def _dice(naming: Naming, event: ev.Event) -> Iterator[Line]:
    match event:
        case ev.AttackRolled(attack=attack, again=again):
            yield [*(["Rolled again"] if again else clash(naming, attack)), f": {totals(attack)}."]
        case ev.StrayRolled(face=face, victim=victim, needed=needed, trait=trait):
            lead = [trait_name(trait), Span(": it")] if trait else [Span("It")]
            result = (
                [Span("It hits nobody.")]
                if victim is None
                else [Span("It flies at "), naming.who(victim), Span("!")]
            )
            yield [*lead, f" strays on {needed} or more: [{face}]. ", *result]
        case ev.Dodged(figure=figure, attack=attack_roll, dodge=dodge, hit=hit):
            verdict = " Hit." if hit else " Safe."
            yield [naming.who(figure), f" dodges: {sum_of(dodge)} against {sum_of(attack_roll)}.{verdict}"]


def clash(naming: Naming, attack: Attack) -> list[Span | str]:
    verb = " fights " if attack.kind == "fight" else " throws at "
    return [naming.who(attack.attacker), verb, naming.who(attack.defender)]


def totals(attack: Attack) -> str:
    return f"{sum_of(attack.attack)} against {sum_of(attack.dodge)}"
