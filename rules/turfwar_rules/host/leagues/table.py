"""A league's table, with its tie-breaks."""

from collections import Counter
from dataclasses import dataclass, field

from turfwar_rules.host.leagues.state import Fixture, State
from turfwar_rules.storage.league_log import Format, Verdict

WIN, DRAW = 3, 1


@dataclass
class Row:
    entrant: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    forfeits: int = 0
    """The losses by absence or on time."""
    margin: int = 0
    """Their scores less their opponents'."""
    rounds_passed: int = 0
    """In a knockout."""
    taken_from: Counter[int] = field(default_factory=Counter)
    """Points, by opponent."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def table(state: State, format: Format) -> list[Row]:
    """In order. That of a finished league is the one in its log."""
    rows = {entrant: Row(entrant) for entrant in state.seeds}
    for fixtures in state.rounds:
        for fixture in fixtures:
            for entrant in fixture.sides if fixture.verdict else ():
                _count(rows[entrant], fixture)
    if state.ending:
        return [rows[entrant] for entrant in state.ending.order]

    def standing(row: Row) -> tuple[int, int]:
        if format == "knockout":
            return row.rounds_passed, 0
        return row.entrant not in state.withdrawn, row.points

    standings = {entrant: standing(row) for entrant, row in rows.items()}

    def merit(row: Row) -> tuple[int, ...]:
        own = standings[row.entrant]
        among_equals = sum(points for other, points in row.taken_from.items() if standings[other] == own)
        return *own, among_equals, -row.forfeits, row.margin

    # The sort is stable, so the seeding settles what is left.
    return sorted(rows.values(), key=merit, reverse=True)


def _count(row: Row, fixture: Fixture) -> None:
    verdict = fixture.verdict
    assert verdict
    if verdict.through == row.entrant:
        row.rounds_passed += 1
    if verdict.how == "bye":
        return
    seat, opponent = fixture.sides.index(row.entrant), fixture.opponent_of(row.entrant)
    lead = verdict.scores[seat] - verdict.scores[1 - seat]
    # A lead is worth nothing to whoever then loses, as by conceding.
    if row.entrant not in verdict.winners:
        row.lost += 1
        row.margin += min(lead, 0)
        if verdict.how in ("forfeit", "time"):
            row.forfeits += 1
    elif opponent in verdict.winners:
        row.drawn += 1
        row.taken_from[opponent] += DRAW
    else:
        row.won += 1
        row.margin += max(lead, 0)
        row.taken_from[opponent] += WIN


def goes_through(state: State, fixture: Fixture, verdict: Verdict) -> int:
    """In a knockout. If there is no one winner, it is the better seed."""
    return min(
        fixture.sides,
        key=lambda side: (side not in verdict.winners, side in state.withdrawn, state.seeds.index(side)),
    )


def champion(state: State, format: Format) -> int | None:
    """Of a league whose fixtures are all settled. Nobody wins one without turning up."""
    best = table(state, format)[0]
    if format == "knockout":
        (final,) = state.fixtures
        return best.entrant if final.verdict and best.entrant in final.verdict.winners else None
    return best.entrant if best.points and best.entrant not in state.withdrawn else None
