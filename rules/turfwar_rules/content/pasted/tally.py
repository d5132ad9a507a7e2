"""The costs that a list states, checked against what its entries really cost."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

from turfwar_rules.content.pasted.lines import Line, Notices

_LAST_LINE = 10**9


class Tally:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._paid: list[tuple[int, int]] = []
        self._headings: list[tuple[Line, str, int | None]] = []
        self.as_stated = 0
        """What the list would cost at the prices that it gives, which may be out of date."""

    def charge(
        self, line: Line, what: str, paid: int | None, stated: Sequence[int], also_right: Collection[int] = ()
    ) -> None:
        """`paid` is None for what is not known. One copy's price, say, may be `also_right`."""
        wrong = [cost for cost in stated if cost != paid and cost not in also_right]
        self._paid.append((line.number, paid or 0))
        self.as_stated += wrong[-1] if wrong else paid or 0
        if wrong and paid is not None:
            self._notices.add(line, f"{what}: the list says {wrong[-1]} points, but the cost is {paid}.")

    def heading(self, line: Line, title: str, stated: Sequence[int]) -> None:
        self._headings.append((line, title, stated[-1] if stated else None))

    def end_section(self, last: Line) -> None:
        self._headings.append((last._replace(number=last.number + 1), "", None))

    def check_headings(self) -> None:
        """A heading's cost is that of its own section, or of several if it has headings under it."""
        starts = [line.number for line, _, _ in self._headings] + [_LAST_LINE]
        sections = [
            [paid for number, paid in self._paid if start <= number < end] for start, end in pairwise(starts)
        ]
        for index, (line, title, stated) in enumerate(self._headings):
            sums = list(accumulate(map(sum, sections[index:])))
            if stated is not None and stated not in sums:
                cost = sums[0] if sections[index] else sums[-1]
                self._notices.add(line, f"{title}: the list says {stated} points, but the cost is {cost}.")
