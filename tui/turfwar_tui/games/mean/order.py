"""The order of play: initiative and the phase, as a strip and as a screen."""

from turfwar_rules.core.text import counted
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Figure
from turfwar_tui.drawing.lines import (
    Line,
    Span,
    beside,
    fit,
    framed,
    joined,
    paragraphs,
    spread,
    tiled,
    width_of,
)
from turfwar_tui.drawing.look import side
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.narration import briefing, initiative

_PHASES = ("command", "action", "morale")
_PLAYING, _RESTING = 40, 28
"""The widths of a gang's card in the strip, at most."""


def _phases(naming: Naming) -> list[Span]:
    now = naming.scene.phase
    names: list[Line] = [
        [Span(f"[ {phase.upper()} ]", "bold accent") if phase == now else Span(phase, "dim")]
        for phase in (_PHASES if naming.scene.turn else ("deployment",))
    ]
    return joined(names, Span(f" {naming.marks['then']} ", "dim"))


def _status(naming: Naming, seat: int) -> Line:
    scene = naming.scene
    if seat == scene.seat:
        return _phases(naming)
    if seat in scene.gone:
        return [Span("gone", "dim")]
    later = scene.order[scene.order.index(scene.seat) + 1 :] if scene.seat in scene.order else scene.order
    return [
        Span("to play" if seat in later else "has played", "dim"),
        Span(" shaken" * (seat in scene.shaken), "warn"),
    ]


def _card(naming: Naming, seat: int, lines: list[Line], width: int) -> list[list[Span]]:
    playing = seat == naming.scene.seat
    title = [Span(f" {naming.letters[seat]} {naming.gang(seat).text} ", f"bold {side(seat)}")]
    frame, style = ("strong_frame", side(seat)) if playing else ("frame", f"background/{side(seat)}/55")
    return framed([[" ", *line] for line in lines], width, naming.marks[frame], style, title)


def strip(naming: Naming, rolled: ev.InitiativeRolled, width: int, height: int) -> list[Line]:
    scene = naming.scene
    if height == 1:
        return [
            [
                " ",
                *spread(
                    _queue(naming, rolled, width - width_of(_phases(naming)) - 4), _phases(naming), width - 2
                ),
            ]
        ]
    resting = min(_RESTING, (width - 2 - _PLAYING) // max(1, len(rolled.order) - 1) - 1)
    cards = []
    for seat in rolled.order:
        playing, gang = seat == scene.seat, scene.gang(seat)
        room = _PLAYING if playing else resting
        roll: Line = [Span("Initiative " * (room > 20), "dim"), _totals(rolled, seat)]
        crew: Line = [Span(counted(len(gang), "figure"), "dim")]
        if playing and scene.turn:
            # In a large gang, those who are done give up their room.
            shown = (
                gang if len(gang) <= 5 else [figure for figure in gang if figure.actions or not figure.die]
            )
            crew = joined(
                ([naming.tag(figure), *fit([" ", *naming.pips(figure)], 4)] for figure in shown), " "
            )
        cards.append(_card(naming, seat, [roll, _status(naming, seat), crew], room))
    if (spare := width - 3 - width_of(beside(cards)[0])) >= _PLAYING - 4:
        cards.append(
            [[], *(fit(line, spare - 1) for line in paragraphs([briefing(naming)], min(spare - 1, 44)))]
        )
    return [[" ", *line] for line in beside(cards)]


def _totals(rolled: ev.InitiativeRolled, seat: int) -> str:
    """A gang's roll, and its rerolls after a tie."""
    return "/".join(str(first + second) for roller, first, second in rolled.rolls if roller == seat)


def _queue(naming: Naming, rolled: ev.InitiativeRolled, width: int) -> Line:
    """Each gang with its roll: by name if there is room."""
    gap = Span(f" {naming.marks['then']} ", "dim")

    def entry(seat: int, name: str) -> Line:
        text = f"{name} {_totals(rolled, seat)}"
        return [
            Span(f"[{text}]", f"bold {side(seat)}") if seat == naming.scene.seat else Span(text, side(seat))
        ]

    named = joined((entry(seat, naming.gang(seat).text) for seat in rolled.order), gap)
    lettered = joined((entry(seat, naming.letters[seat]) for seat in rolled.order), gap)
    lead = Span("Initiative ", "dim")
    return next((line for line in ([lead, *named], [lead, *lettered]) if width_of(line) <= width), lettered)


def in_full(naming: Naming, rolled: ev.InitiativeRolled, width: int) -> list[Line]:
    scene = naming.scene
    room = (width + 1) // max(1, (width + 1) // 77) - 1

    def row(figure: Figure) -> Line:
        rank = figure.rank
        stats = f" {rank.name:<9}CR {rank.combat_rating}  morale {rank.morale}+  {figure.weapon:<6}"
        return [
            *fit([naming.who(figure)], 15),
            stats,
            *fit(naming.pips(figure), 4),
            *naming.condition(figure),
        ]

    cards = []
    for seat in (*rolled.order, *(seat for seat in scene.seats if seat not in rolled.order)):
        roll = [Span("Initiative ", "dim"), Span(initiative(rolled.rolls, seat) or "none")]
        rows = [row(figure) for figure in scene.figures if figure.seat == seat]
        cards.append(_card(naming, seat, [spread(roll, _status(naming, seat), room - 4), *rows], room))
    return [*paragraphs([briefing(naming)], width), *tiled(cards, width)]
