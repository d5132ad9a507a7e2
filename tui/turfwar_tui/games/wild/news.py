"""The events of a game in short: as cues to animate, and as the few words of a recap."""

from collections.abc import Iterator, Sequence

from turfwar_rules.street.missions.events import MissionEvent
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.effects import Stun
from turfwar_rules.wild.state import Attack
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.wild.naming import Naming, effect_played, event_name
from turfwar_tui.play.skirmish import mission_news
from turfwar_tui.play.skirmish.cues import Blow, Cue, Fall, Flash, Walk
from turfwar_tui.play.skirmish.position import GRAVE, NOTABLE, ROUTINE, SERIOUS, News
from turfwar_tui.play.skirmish.recap import movers


def cues(naming: Naming, events: Sequence[ev.Event]) -> Iterator[Cue]:
    marks = naming.marks
    for event in events:
        yield from mission_news.cues(naming, event)
        match event:
            case ev.Moved(figure=figure, path=path) if len(path) > 1:
                yield Walk(figure, path)
            case (
                ev.Placed(figure=figure, cell=cell)
                | ev.Emerged(figure=figure, cell=cell)
                | ev.Hid(figure=figure, place=cell)
                | ev.Shoved(target=figure, cell=cell)
            ):
                yield Walk(figure, (cell,))
            case ev.AttackDeclared(attack=attack):
                yield Blow(attack.attacker, attack.defender)
            case ev.AttackResolved(attack=attack, wounds=0):
                yield Flash(attack.defender, marks["miss"])
            case ev.EventPlayed(target=int(figure)):
                yield Flash(figure, marks["shout"])
            case ev.Wounded(figure=figure):
                yield Flash(figure, f"-{marks['heart']}")
            case ev.Healed(figure=figure):
                yield Flash(figure, f"+{marks['heart']}")
            case ev.TakenOut(figure=figure):
                yield Fall(figure)


def recap(naming: Naming, events: Sequence[ev.Event], seat: int) -> list[News]:
    figures = naming.scene.figures
    attackers = {event.attack.attacker for event in events if isinstance(event, ev.AttackResolved)}
    moves = (event.figure for event in events if isinstance(event, ev.Moved) and len(event.path) > 1)
    moved = dict.fromkeys(one for one in moves if figures[one].seat != seat and one not in attackers)
    told: list[News] = []
    before: ev.Event | None = None
    for event in events:
        told += [*_blows(naming, before, event), *_cards(naming, event, seat), *_comings(naming, event, seat)]
        told += mission_news.news(naming, naming.scene.contest, event, past=True)
        # Loot can fall between a blow and the wound that it deals.
        before = before if isinstance(event, MissionEvent) else event
    return [*told, *movers(map(naming.who, moved))]


def _dice(attack: Attack) -> Span:
    return Span(f" ({attack.attack.total} v {attack.dodge.total})", "dim")


def _blows(naming: Naming, before: ev.Event | None, event: ev.Event) -> Iterator[News]:
    who = naming.who
    match before, event:
        case _, ev.AttackResolved(attack=attack, wounds=0):
            yield News([who(attack.attacker), " missed ", who(attack.defender), _dice(attack)], NOTABLE)
        case ev.AttackResolved(attack=attack), ev.Wounded(figure=figure):
            yield News([who(attack.attacker), Span(" wounded ", "bad"), who(figure), _dice(attack)], SERIOUS)
        case ev.AttackResolved(attack=attack), ev.TakenOut(figure=figure):
            line: Line = [who(attack.attacker), Span(" took out ", "bold bad"), who(figure), _dice(attack)]
            yield News(line, GRAVE)
        case _, ev.Wounded(figure=figure):
            yield News([who(figure), Span(" was wounded", "bad"), _cause(before)], SERIOUS)
        case _, ev.TakenOut(figure=figure):
            yield News([who(figure), Span(" was taken out", "bold bad"), _cause(before)], GRAVE)
        case ev.StrayRolled(), ev.Dodged(figure=figure, hit=False):
            yield News([who(figure), " dodged a stray"], ROUTINE)
        case _, ev.Shoved(figure=figure, target=target):
            yield News([who(figure), " shoved ", who(target)], NOTABLE)
        case _, ev.Healed(figure=figure):
            yield News([who(figure), Span(" healed", "good")], NOTABLE)


def _cause(before: ev.Event | None) -> Span:
    return Span(f" ({before.trait})" if isinstance(before, ev.Countered) else "", "dim")


def _cards(naming: Naming, event: ev.Event, seat: int) -> Iterator[News]:
    def player(other: int) -> Line:
        return ["You"] if other == seat else [naming.gang(other)]

    setup = naming.scene.setup
    match event:
        case ev.EventPlayed(seat=by, card=name, target=int(figure)):
            if isinstance(setup.event(by, name).effect, Stun):
                lost = Span(" lost an activation to ", "bold bad")
                yield News([naming.who(figure), lost, event_name(name)], GRAVE)
            else:
                yield News([*player(by), " played ", event_name(name), " on ", naming.who(figure)], SERIOUS)
        case ev.EventPlayed(seat=by, card=name):
            card = setup.event(by, name)
            effect = f" ({effect_played(naming, by, name).removesuffix('.')})" if card.immediate else ""
            yield News([*player(by), " played ", event_name(name), Span(effect, "dim")], SERIOUS)
        case ev.EventDrawn(seat=by, card=name) if not setup.event(by, name).immediate:
            yield News([*player(by), " drew ", event_name(name)], NOTABLE)
        case ev.EventDiscarded(seat=by, card=name) if by == seat:
            yield News([event_name(name), " went unplayed"], NOTABLE)
        case ev.TurnStarted(turn=turn):
            yield News([Span(f"Turn {turn} began", "accent")], ROUTINE)
        case ev.StayedAway():
            yield News(stayed_away(naming, event), GRAVE)
        case ev.Eliminated(seat=by):
            yield News([naming.gang(by), " are out of the game"], GRAVE)


def stayed_away(naming: Naming, event: ev.StayedAway) -> Line:
    cost = "each rival scores" if event.rivals else "next time, each rival will score"
    return [naming.gang(event.seat), Span(f" had nobody on the street: {cost} {event.points}", "warn")]


def _comings(naming: Naming, event: ev.Event, seat: int) -> Iterator[News]:
    board, figures = naming.scene.setup.board, naming.scene.figures
    match event:
        case ev.Hid(figure=figure) if figures[figure].seat != seat:
            yield News([naming.who(figure), " hid"], NOTABLE)
        case ev.Boarded(figure=figure, stop=stop) if figures[figure].seat != seat:
            yield News([naming.who(figure), f" boarded at a {board.name(stop)}"], NOTABLE)
