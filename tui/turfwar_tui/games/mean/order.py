"""The order of play: initiative and the phase, as a strip and as a screen."""

from collections.abc import Sequence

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
from turfwar_tui.widgets import tokens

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
        Span(" shaken" if seat in scene.shaken else "", "warn"),
    ]


def _card(naming: Naming, seat: int, lines: list[Line], width: int) -> list[list[Span]]:
    playing = seat == naming.scene.seat
    title = [Span(f" {naming.gang(seat).text} ", f"bold {side(seat)}")]
    frame, style = ("strong_frame", side(seat)) if playing else ("frame", f"background/{side(seat)}/55")
    return framed([[" ", *line] for line in lines], width, naming.marks[frame], style, title)


def briefly(naming: Naming, rolled: ev.InitiativeRolled, width: int) -> Line:
    """The gangs in the order of their initiative, and the phase: as much of that as fits."""
    phase = Span(f"  {naming.scene.phase}", "bold accent")
    named, lettered = (_queue(naming, rolled, names) for names in (naming.gang_names, naming.letters))
    forms: list[Line] = [
        [Span("Initiative ", "dim"), *named, phase],
        [*named, phase],
        [*lettered, phase],
        [phase],
    ]
    return next((line for line in forms if width_of(line) <= width), "")


def cards(naming: Naming, rolled: ev.InitiativeRolled, width: int) -> list[Line]:
    scene = naming.scene
    resting = min(_RESTING, (width - 2 - _PLAYING) // max(1, len(rolled.order) - 1) - 1)
    faces = []
    for seat in rolled.order:
        playing, gang = seat == scene.seat, scene.gang(seat)
        room = _PLAYING if playing else resting
        roll: Line = [Span("Initiative " if room > 20 else "", "dim"), _totals(rolled, seat)]
        waiting = [figure for figure in scene.figures if figure.seat == seat and figure.where == "waiting"]
        crew: Line = [Span(f"{len(waiting)} to place" if waiting else counted(len(gang), "figure"), "dim")]
        if playing and scene.turn:
            # In a large gang, those who are done give up their room.
            shown = (
                gang if len(gang) <= 5 else [figure for figure in gang if figure.actions or not figure.die]
            )
            crew = joined(
                (
                    [*tokens.small(naming.token(figure)), *fit([" ", *naming.pips(figure)], 4)]
                    for figure in shown
                ),
                " ",
            )
        faces.append(_card(naming, seat, [roll, _status(naming, seat), crew], room))
    if (spare := width - 3 - width_of(beside(faces)[0])) >= _PLAYING - 4:
        faces.append([*(fit(line, spare - 1) for line in paragraphs([briefing(naming)], spare - 1)[:5])])
    return [[" ", *line] for line in beside(faces)]


def _totals(rolled: ev.InitiativeRolled, seat: int) -> str:
    """A gang's roll, and its rerolls after a tie."""
    return "/".join(str(first + second) for roller, first, second in rolled.rolls if roller == seat)


def _queue(naming: Naming, rolled: ev.InitiativeRolled, names: Sequence[str]) -> list[Span]:
    def entry(seat: int) -> Line:
        text = f"{names[seat]} {_totals(rolled, seat)}"
        return [
            Span(f"[{text}]", f"bold {side(seat)}") if seat == naming.scene.seat else Span(text, side(seat))
        ]

    return joined(map(entry, rolled.order), Span(f" {naming.marks['then']} ", "dim"))


def in_full(naming: Naming, rolled: ev.InitiativeRolled, width: int) -> list[Line]:
    scene = naming.scene
    room = (width + 1) // max(1, (width + 1) // 77) - 1

    def row(figure: Figure) -> Line:
        rank = figure.rank
        stats = f" {rank.name:<9}CR {rank.combat_rating}  morale {rank.morale}+  {figure.weapon:<6}"
        traits = joined(([Span(card.name, "accent")] for card in figure.traits.cards), ", ")
        return [
            *fit([*tokens.small(naming.token(figure)), " ", naming.who(figure)], 15),
            stats,
            *fit(naming.pips(figure), 4),
            *joined(filter(None, (naming.condition(figure), traits)), "  "),
        ]

    faces = []
    for seat in (*rolled.order, *(seat for seat in scene.seats if seat not in rolled.order)):
        roll = [Span("Initiative ", "dim"), Span(initiative(rolled.rolls, seat) or "none")]
        rows = [row(figure) for figure in scene.figures if figure.seat == seat]
        faces.append(_card(naming, seat, [spread(roll, _status(naming, seat), room - 4), *rows], room))
    return [*paragraphs([briefing(naming)], width), *tiled(faces, width)]
