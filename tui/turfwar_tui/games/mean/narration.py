"""The events of a game, as sentences."""

from collections.abc import Iterator, Sequence

from turfwar_rules.core.text import counted
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Attack, Perk
from turfwar_rules.street.grid import inches
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.drawing.look import side
from turfwar_tui.games.mean.naming import Naming, dice
from turfwar_tui.games.mean.prompts import climbing, length
from turfwar_tui.play.skirmish import mission_news

_VERBS = {"melee": " fights ", "missile": " throws at ", "follow-up": " follows up on "}


def briefing(naming: Naming) -> Line:
    layout = naming.scene.setup.staged
    roles: Line = [] if layout.defender is None else [naming.gang(layout.defender), " defend. "]
    return [Span(f"{layout.mission.title}. ", "bold accent"), *roles, layout.mission.briefing]


def marked(naming: Naming) -> list[Line]:
    """Whom the mission has singled out."""
    mark = naming.scene.setup.staged.mission.mark
    figures = naming.scene.progress.marked
    return [[naming.who(figure), " is ", Span(mark.name, "objective"), "."] for figure in figures if mark]


def narrate(naming: Naming, events: Sequence[ev.Event]) -> list[Line]:
    lines: list[Line] = []
    blow = -1
    for before, event in zip([None, *events], events, strict=False):
        if isinstance(event, ev.AttackRolled | ev.PerkSettled):
            blow = len(lines)
        if harm := _harm(naming, event):
            # A blow and what it did share a line, because a small screen has three for the whole log.
            lines[blow] = [*lines[blow], " ", *harm]
        elif isinstance(event, ev.PhaseStarted) and event.phase == "action":
            lines.append(_command(naming, event.seat, events))
        lines += [*_turns(naming, event), *_moves(naming, before, event), *_blows(naming, event)]
        lines += mission_news.sentences(naming, naming.scene.contest, event)
    return lines


def _command(naming: Naming, seat: int, events: Sequence[ev.Event]) -> Line:
    """Told once all the dice are shared out, so that the log is not a list of each one."""
    pools = [event.pool for event in events if isinstance(event, ev.PoolRolled)]
    alone = {pool.figures[0] for pool in pools if pool.leader is None}
    dealt = {event.figure: event.die for event in events if isinstance(event, ev.DieAssigned)}
    shares: list[Line] = [
        [naming.who(figure), " alone" if figure.id in alone else "", f" [{die}]"]
        for figure in naming.scene.figures
        if figure.seat == seat and (die := dealt.get(figure.id, figure.die))
    ]
    return ["Command dice: ", *joined(shares, ", "), "."]


def _turns(naming: Naming, event: ev.Event) -> Iterator[Line]:
    match event:
        case ev.TurnStarted(turn=turn):
            yield [naming.turn(turn, naming.scene.setup.turns)]
        case ev.InitiativeRolled(rolls=rolls, order=order):
            sides: list[Line] = [[naming.gang(seat), f" {initiative(rolls, seat)}"] for seat in order]
            yield ["Initiative: ", *joined(sides, ", "), "."]
        case ev.Placed(figure=figure):
            seat = naming.seat_of(figure)
            if all(other.seat != seat for other in naming.scene.figures[figure + 1 :]):
                yield [naming.gang(seat), " have set up."]
        case ev.Shaken(seat=seat, cause=cause):
            why = "have lost their Boss" if cause == "boss" else "are below half strength"
            yield [naming.gang(seat), Span(f" {why}, and must test morale.", "warn")]
        case ev.MoraleRolled(rolls=rolls, rallied_by=rallied_by):
            tests: list[Line] = [
                [naming.who(figure), Span(f" [{die}] for {needed}+", "bad" if die < needed else "good")]
                for figure, die, needed in rolls
            ]
            rally: Line = (
                [", rallied by ", *joined(([naming.who(one)] for one in rallied_by), " and ")]
                if rallied_by
                else []
            )
            yield ["Morale", *rally, ": ", *joined(tests, ", "), "."]
        case ev.Fled(figure=figure, scorer=scorer, points=points):
            yield [naming.who(figure), Span(" flees!", "bold bad"), *_score(naming, scorer, points)]
        case ev.Conceded(seat=seat):
            yield [naming.gang(seat), " concede."]
        case ev.GangGone(seat=seat) if seat not in naming.scene.conceded:
            yield [naming.gang(seat), " have nobody left on the street."]


def initiative(rolls: Sequence[tuple[int, int, int]], seat: int) -> str:
    return " then ".join(dice(faces) for roller, *faces in rolls if roller == seat)


def _score(naming: Naming, seat: int | None, points: int) -> list[Span]:
    if seat is None or not points:
        return []
    return [Span(f" {points:+} to {naming.gang(seat).text}.", f"bold {side(seat)}")]


def _moves(naming: Naming, before: ev.Event | None, event: ev.Event) -> Iterator[Line]:
    board = naming.scene.setup.board
    match before, event:
        case ev.Acted(action="climb"), ev.Moved(figure=figure, path=path):
            yield [naming.who(figure), f" climbs {climbing(board, path[0], path[-1])}."]
        case ev.Acted(action="leave"), ev.Moved(figure=figure):
            yield [naming.who(figure), " steps out of the melee."]
        case ev.Acted(action=action), ev.Moved(figure=figure, path=path):
            yield [naming.who(figure), f" {action}s {inches(length(board, path))}."]
        case _, ev.Opened(figure=figure, cell=cell):
            yield [naming.who(figure), f" opens a {board.name(cell)}."]
        case _, ev.StoodUp(figure=figure):
            yield [naming.who(figure), " stands up."]
        case _, ev.LeaveRolled(figure=figure, enemy=enemy, roll=roll, against=against, escaped=escaped):
            verb = " breaks away from " if escaped else " is held by "
            yield [
                naming.who(figure),
                verb,
                naming.who(enemy),
                f": {naming.sum_of(roll)} against {naming.sum_of(against)}.",
            ]
        case ev.Acted(), ev.Readied(figure=figure):
            yield [naming.who(figure), " picks up something to throw."]


def _blows(naming: Naming, event: ev.Event) -> Iterator[Line]:
    match event:
        case ev.Inspired(leader=leader, figure=figure):
            yield [naming.who(leader), " inspires ", naming.who(figure), "."]
        case ev.Intimidated(leader=leader, figure=figure):
            yield [naming.who(leader), " intimidates ", naming.who(figure), "."]
        case ev.AttackRolled(attack=attack):
            yield [*clash(naming, attack), " ", Span(f"{verdict(event).capitalize()}.", "bold")]
        case ev.PerkSettled(perk=Perk(kind="weapons", winner=winner), taken=True):
            if naming.scene.figures[winner].weapon == "Blade":
                yield [naming.who(winner), " cuts again."]
        case ev.KnockedProne(figure=figure, trait=str(trait)):
            yield [naming.who(figure), Span(f" lands prone ({trait}).", "bad")]
        case ev.KnockedProne(figure=figure):
            yield [naming.who(figure), Span(" is clubbed to the ground.", "bad")]
        case ev.KnockedBack(figure=figure):
            yield [naming.who(figure), " is knocked back."]


def _harm(naming: Naming, event: ev.Event) -> Line:
    match event:
        case ev.Wounded(figure=figure, wounds=wounds):
            return [naming.who(figure), Span(f" takes {counted(wounds, 'wound')}.", "bad")]
        case ev.TakenOut(figure=figure, by=by, points=points):
            score = _score(naming, naming.scene.figures[by].seat, points)
            return [naming.who(figure), Span(" is taken out!", "bold bad"), *score]
    return ""


def clash(naming: Naming, attack: Attack) -> list[Span | str]:
    totals = f": {naming.sum_of(attack.attack)} against {naming.sum_of(attack.defence)}."
    return [naming.who(attack.attacker), _VERBS[attack.kind], naming.who(attack.defender), totals]


def verdict(rolled: ev.AttackRolled) -> str:
    return "miss" if rolled.loser is None and not rolled.attack.risky else rolled.result
