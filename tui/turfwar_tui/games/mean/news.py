"""The events of a game in short: as cues to animate, and as the few words of a recap."""

from collections.abc import Iterator, Sequence

from turfwar_rules.mean import events as ev
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.play.skirmish import mission_news
from turfwar_tui.play.skirmish.cues import Blow, Cue, Fall, Flash, Sparkle, Walk
from turfwar_tui.play.skirmish.position import GRAVE, NOTABLE, ROUTINE, SERIOUS, News
from turfwar_tui.play.skirmish.recap import movers


def cues(naming: Naming, events: Sequence[ev.Event]) -> Iterator[Cue]:
    marks = naming.marks
    for event in events:
        yield from mission_news.cues(naming, event)
        match event:
            case ev.Moved(figure=figure, path=path):
                yield Walk(figure, path)
            case ev.Placed(figure=figure, cell=cell) | ev.KnockedBack(figure=figure, cell=cell):
                yield Walk(figure, (cell,))
            case ev.AttackRolled(attack=attack, loser=loser):
                yield Blow(attack.attacker, attack.defender)
                if loser is None:
                    yield Flash(attack.defender, marks["miss"])
            case ev.Wounded(figure=figure, wounds=wounds):
                yield Flash(figure, f"{marks['wound']}{wounds}")
            case ev.TakenOut(figure=figure) | ev.Fled(figure=figure):
                yield Fall(figure)
            case ev.Opened(cell=cell):
                yield Sparkle(cell)
            case ev.Inspired(figure=figure) | ev.Intimidated(figure=figure):
                yield Flash(figure, marks["shout"])


def recap(naming: Naming, events: Sequence[ev.Event], seat: int) -> list[News]:
    figures, contest = naming.scene.figures, naming.scene.contest
    attackers = {event.attack.attacker for event in events if isinstance(event, ev.AttackRolled)}
    moves = (event.figure for event in events if isinstance(event, ev.Moved))
    moved = dict.fromkeys(one for one in moves if figures[one].seat != seat and one not in attackers)
    told: list[News] = []
    for index, event in enumerate(events):
        if isinstance(event, ev.AttackRolled):
            told.append(_blow(naming, event, events[index + 1 :]))
        told += [*_the_rest(naming, event, seat), *mission_news.news(naming, contest, event, past=True)]
    readied = dict.fromkeys(event.figure for event in events if isinstance(event, ev.Readied))
    if armed := [[naming.who(one)] for one in readied if figures[one].seat != seat]:
        missiles = " readied missiles" if len(armed) > 1 else " readied a missile"
        told.append(News([*joined(armed, ", "), missiles], ROUTINE))
    return [*told, *movers(map(naming.who, moved))]


def _blow(naming: Naming, rolled: ev.AttackRolled, after: Sequence[ev.Event]) -> News:
    """An attack with all that came of it, down to the next roll or action."""
    who, attack, loser = naming.who, rolled.attack, rolled.loser
    if loser is None:
        dice = Span(f" ({attack.attack.total} v {attack.defence.total})", "dim")
        return News(
            [who(attack.attacker), " tied with " if attack.risky else " missed ", who(attack.defender), dice],
            NOTABLE,
        )
    wounds, prone, out = 0, False, False
    for event in after:
        if isinstance(event, ev.AttackRolled | ev.Acted):
            break
        wounds += event.wounds if isinstance(event, ev.Wounded) else 0
        prone, out = prone or isinstance(event, ev.KnockedProne), out or isinstance(event, ev.TakenOut)
    winner = attack.attacker if loser == attack.defender else attack.defender
    totals = sorted((attack.attack.total, attack.defence.total), reverse=True)
    dice = Span(f" ({totals[0]} v {totals[1]})", "dim")
    if out:
        return News([who(winner), Span(" took out ", "bold bad"), who(loser), dice], GRAVE)
    verb = " floored " if prone else " hit " if loser == attack.defender else " fought off "
    harm = Span(f" {naming.marks['wound']}{wounds}", "bad")
    return News([who(winner), Span(verb, "bad"), who(loser), harm, dice], SERIOUS)


def _the_rest(naming: Naming, event: ev.Event, seat: int) -> Iterator[News]:
    who, figures = naming.who, naming.scene.figures
    match event:
        case ev.MoraleRolled(seat=tested, rolls=rolls) if all(die >= needed for _, die, needed in rolls):
            yield News([naming.gang(tested), " kept their nerve"], SERIOUS)
        case ev.MoraleRolled(rolls=rolls):
            for figure, die, needed in rolls:
                if die < needed:
                    line: Line = [
                        who(figure),
                        Span(" fled", "bold bad"),
                        Span(f" ([{die}] for {needed}+)", "dim"),
                    ]
                    yield News(line, GRAVE)
        case ev.LeaveRolled(figure=figure, enemy=enemy, escaped=escaped, roll=roll, against=against):
            dice = Span(f" ({roll.total} v {against.total})", "dim")
            yield News(
                [who(figure), " broke from " if escaped else " was held by ", who(enemy), dice], NOTABLE
            )
        case ev.Intimidated(leader=leader, figure=figure):
            yield News([who(leader), " intimidated ", who(figure)], NOTABLE)
        case ev.Inspired(leader=leader, figure=figure):
            yield News([who(leader), " inspired ", who(figure)], NOTABLE)
        case ev.StoodUp(figure=figure) if figures[figure].seat != seat:
            yield News([who(figure), " got up"], ROUTINE)
        case ev.TurnStarted(turn=turn):
            yield News([Span(f"Turn {turn} began", "accent")], ROUTINE)
        case ev.GangGone(seat=gone):
            yield News([naming.gang(gone), " have nobody left"], GRAVE)
