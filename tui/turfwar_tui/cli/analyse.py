"""`turfwar analyse`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_tui.cli import arguments as arg

if TYPE_CHECKING:
    from turfwar_rules.analysis.coach.findings import Course, Mistake
    from turfwar_rules.analysis.coach.study import Study

_TICKS = 100
_WIDTH, _CHART_ROWS = 79, 8
_BIGGEST = 5


def analyse(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")], as_json: arg.Json = False
) -> None:
    """Show the chances over a recorded game, and its mistakes."""
    import sys

    from turfwar_rules.analysis.coach.study import Study, finish
    from turfwar_rules.core.text import tidy
    from turfwar_rules.table.audit import audit
    from turfwar_rules.table.record import read_record

    record = read_record(file)
    audit(record, str(file))
    study, names = Study(record, str(file)), [tidy(player.name) for player in record.header.players]
    length = _TICKS * (len(names) + 1)
    with typer.progressbar(length=length, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def reach(tasks: int, done: float) -> None:
            bar.update(round(_TICKS * (tasks + done)) - bar.pos)

        course, mistakes = finish(study.course(), partial(reach, 0)), []
        for seat in range(len(names)):
            mistakes += finish(study.mistakes(seat), partial(reach, seat + 1))
        reach(len(names), 1)
    mistakes.sort(key=lambda mistake: -mistake.loss)
    if as_json:
        arg.print_json(_report(study, course, mistakes))
    else:
        _print_course(study, course, names)
        _print_mistakes(study, course, mistakes, names)


def _report(study: "Study", course: "Course", mistakes: "Sequence[Mistake]") -> dict[str, object]:
    seqs = [frame.entry.seq for frame in study.frames]
    return {
        "chances": [{"seq": seq, "seats": seats} for seq, seats in zip(seqs, course.chances, strict=True)],
        "swings": [
            {
                "seq": seqs[swing.start + 1],
                "last_seq": seqs[swing.end],
                "seat": swing.seat,
                "played": swing.words,
                "choice": swing.choice,
                "luck": swing.luck,
            }
            for swing in course.swings
        ],
        "mistakes": [
            {
                "seq": seqs[mistake.step + 1],
                "last_seq": seqs[mistake.step + len(mistake.commands)],
                "seat": mistake.seat,
                "loss": mistake.loss,
                "error": mistake.error,
                "played": mistake.played.words,
                "better": mistake.better.words,
                "reason": mistake.reason,
            }
            for mistake in mistakes
        ],
    }


def _print_course(study: "Study", course: "Course", names: Sequence[str]) -> None:
    from turfwar_rules.core.text import tidy
    from turfwar_tui.drawing.lines import plain
    from turfwar_tui.widgets.chance_chart import PLAIN_MARKS, ChanceChart, signed

    chart = ChanceChart([chances[0] for chances in course.chances], study.rounds, _WIDTH)
    print(f"{names[0]}'s chance of winning")
    for line in (*chart.lines(_CHART_ROWS, PLAIN_MARKS, ""), chart.axis(study.round_name)):
        print(plain(line).rstrip())
    print(f"\nThe biggest swings in it, in percentage points\n{'':9}Choice  Luck")
    swings = sorted(course.swings, key=lambda swing: -abs(swing.choice[0] + swing.luck[0]))
    for swing in sorted(swings[:_BIGGEST]):
        split = f"{signed(swing.choice[0]):>6}{signed(swing.luck[0]):>6}"
        print(f"{study.when(swing.start):<9}{split}  {names[swing.seat]}. {tidy(swing.words)}")


def _print_mistakes(
    study: "Study", course: "Course", mistakes: "Sequence[Mistake]", names: Sequence[str]
) -> None:
    from turfwar_rules.core.text import tidy
    from turfwar_tui.widgets.chance_chart import signed

    for seat, name in enumerate(names):
        own, others, luck = map(signed, course.shares(seat))
        ends = f"{course.chances[0][seat]:.0%} to {course.chances[-1][seat]:.0%}"
        print(f"\n{name}, from {ends}: own choices {own}, others' choices {others}, luck {luck}")
        theirs = [mistake for mistake in mistakes if mistake.seat == seat]
        for mistake in theirs:
            print(f"  {study.when(mistake.step)}, cost {mistake.loss:.0%}. {tidy(mistake.played.words)}.")
            print(f"    Better: {tidy(mistake.better.words)}.\n    {tidy(mistake.reason)}")
        if not theirs:
            print("  No choice was clearly a mistake.")
