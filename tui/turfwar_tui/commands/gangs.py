"""What the `gang` commands do, from bytes and names to text. No path is opened or shown here."""

from typing import NamedTuple

from turfwar_rules import catalog
from turfwar_rules.content.games import GANG_PARTS, AnyGang
from turfwar_rules.content.gangs.changes import Change, changes_to
from turfwar_rules.content.gangs.reading import Reading, read_gang
from turfwar_rules.content.library import Library
from turfwar_rules.content.pasted.lines import Notice
from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.game import Verdict
from turfwar_rules.core.text import counted, find_named, tidy


class Report(NamedTuple):
    """A gang, as it stands with today's cards."""

    gang: AnyGang
    verdict: Verdict
    changes: list[Change]
    ready: bool = False
    notices: tuple[Notice, ...] = ()
    """What was skipped or guessed in reading it."""

    @property
    def legal(self) -> bool:
        return not self.verdict.problems

    @property
    def has_remarks(self) -> bool:
        return bool(self.verdict.problems or self.changes or self.notices)

    @property
    def name(self) -> str:
        return self.gang.name

    def text(self) -> str:
        problems = self.verdict.problems
        state = f"ILLEGAL, {counted(len(problems), 'problem')}" if problems else "legal"
        title = catalog.listing(self.gang.game).title
        lines = [f"{self.name}: {state} ({title}, {self.verdict.points} of {self.gang.points} points)"]
        lines += [f"  ! {problem.message}" for problem in problems]
        lines += [f"  ~ {change.message}" for change in self.changes]
        lines += [f"  ? {notice}" for notice in self.notices]
        return "\n".join(lines) + "\n"

    def json(self) -> dict[str, object]:
        return {
            "legal": self.legal,
            "points": self.verdict.points,
            "problems": [{"message": p.message, "rule": p.rule} for p in self.verdict.problems],
            "changes": [{"message": change.message} for change in self.changes],
            "notices": [{"line": notice.line, "message": notice.message} for notice in self.notices],
            "name": self.name,
            "game": self.gang.game,
            "limit": self.gang.points,
        }


def report_on(library: Library, reading: Reading, *, ready: bool = False) -> Report:
    cards = library.cards(reading.gang.game)
    changes = changes_to(reading.gang, cards, reading.seen)
    return Report(reading.gang, reading.verdict(cards), changes, ready, reading.notices)


def check_gang(library: Library, data: bytes, source: str) -> Report:
    return report_on(library, read_gang(data, source, library.cards))


def import_gang(library: Library, data: bytes, source: str, *, replace: bool = False) -> tuple[str, Report]:
    """Keeps a gang, legal or not. Returns a sentence that says how, and the report on what was read."""
    reading = read_gang(data, source, library.cards)
    gang, report = reading.gang, report_on(library, reading)
    old = find_named(gang.name, library.saved.gangs())
    if old and old.gang == gang:
        return f'You already have "{gang.name}", just like this.', report
    if old and replace:
        library.saved.save(old, gang)
        return f'Replaced "{old.name}".', report
    kept = library.saved.add(reading)
    if old:
        report = report._replace(gang=kept.gang)
        return f'Imported as "{kept.name}", since you already have a different "{old.name}".', report
    return f'Imported "{kept.name}".', report


def ready_gangs(library: Library) -> list[Report]:
    gangs = (gang for game in GANG_PARTS for gang in library.kit(catalog.load(game)).gangs)
    return [report_on(library, Reading(gang), ready=True) for gang in gangs]


def all_gangs(library: Library) -> list[Report]:
    """The player's gangs, then the ready ones."""
    return [report_on(library, kept.reading) for kept in library.saved.gangs()] + ready_gangs(library)


def named_gang(library: Library, name: str) -> Report:
    reports = all_gangs(library)
    if report := find_named(name, reports):
        return report
    name = tidy(name)[:80]
    hint = suggestion(name, (report.name for report in reports)) or " `gang list` shows them all."
    raise BadRequest(f'There is no gang named "{name}".{hint}')


def list_gangs(library: Library) -> str:
    """A line a gang. The name comes last, so the columns align whatever it is written in."""
    lines = [f"{'Whose':<6} {'Game':<5} {'Points':>11}  {'State':<8} Name"]
    for report in all_gangs(library):
        state = "ILLEGAL" if not report.legal else "changed" if report.changes else "legal"
        points = f"{report.verdict.points}/{report.gang.points}"
        whose = "ready" if report.ready else "yours"
        lines.append(f"{whose:<6} {report.gang.game:<5} {points:>11}  {state:<8} {report.name}")
    return "\n".join(lines) + "\n"
