"""The city as rows of buildings at night, each lit in the colour of the gang that holds it."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from turfwar_rules.campaign.city import LOCALS, Turf, best_combo, live
from turfwar_rules.campaign.state import Scene
from turfwar_rules.streetwar.city import SIDE
from turfwar_tui.campaign.naming import card_label, letters
from turfwar_tui.campaign.stage import Spot
from turfwar_tui.drawing.lines import Line, Span, fit, joined, styled
from turfwar_tui.drawing.look import Look, side

_NAME_WIDTH = 10
_SIDEBAR = 25
"""The least room that is left beside the city."""


class BlockSize(NamedTuple):
    width: int
    height: int

    @classmethod
    def within(cls, columns: int, rows: int) -> "BlockSize":
        height = max(3, min(7, rows // SIDE))
        return cls(max(_NAME_WIDTH, min((columns - _SIDEBAR) * 4 // 5 // SIDE, 3 * height)), height)

    @property
    def columns(self) -> int:
        return SIDE * (self.width + 1)


class CityMap(NamedTuple):
    scene: Scene
    turf: Sequence[Turf]
    look: Look
    cursor: int | None = None
    targets: Collection[int] = ()
    """The blocks that the player can take."""
    flags: Mapping[int, Span] = {}
    """A mark for a block's corner, in place of the star of a combo."""
    downtown: int = LOCALS
    """The seat that has won it."""

    def lines(self, size: BlockSize, *, clickable: bool = False) -> list[Line]:
        best = (best_combo(self.scene.setup.city, live(self.turf, seat)) for seat in self.scene.seats)
        starred = {block for combo in best if combo for block in (*combo.blocks, combo.exxta)}
        lines: list[Line] = []
        for row in range(SIDE):
            numbers = range(row * SIDE, (row + 1) * SIDE)
            blocks = [self._block(number, size, in_combo=number in starred) for number in numbers]
            if clickable:
                blocks = [
                    [styled(line, tap=Spot(number)) for line in block]
                    for number, block in zip(numbers, blocks, strict=True)
                ]
            lines += ([" ", *joined(parts, " ")] for parts in zip(*blocks, strict=True))
        return lines

    def small(self, changed: Collection[int] = ()) -> list[Line]:
        """Three columns to a block: the holder's letter, in brackets if the block has just changed."""
        initials, marks = letters(self.scene), self.look.marks

        def cell(number: int) -> Span:
            kind, holder = self.scene.setup.city[number].kind, self._holder(number)
            if kind == "closed":
                return Span("   ")
            if holder == LOCALS:
                return Span(f" {marks['star' if kind == 'downtown' else 'legal']} ", "dim on panel")
            letter = marks["suit_burn"] if self.turf[number].burnt else initials[holder]
            if number in changed:
                return Span(f"[{letter}]", f"bold ink on {side(holder)}")
            return Span(f" {letter} ", f"{side(holder)} on background/{side(holder)}/28")

        return [[cell(row * SIDE + column) for column in range(SIDE)] for row in range(SIDE)]

    def _holder(self, number: int) -> int:
        if self.scene.setup.city[number].kind == "downtown":
            return self.downtown
        return self.turf[number].holder

    def _ground(self, number: int) -> str:
        kind, holder = self.scene.setup.city[number].kind, self._holder(number)
        if holder != LOCALS:
            return "background/threat/16" if self.turf[number].burnt else f"background/{side(holder)}/26"
        return {"downtown": "background/accent/26", "closed": "background/panel/55"}.get(kind, "pavement")

    def _block(self, number: int, size: BlockSize, *, in_combo: bool) -> list[list[Span]]:
        block, ground = self.scene.setup.city[number], self._ground(number)
        rng = Random(block.street)
        name = fit(block.name.upper() if block.kind == "downtown" else block.name, size.width, "centre")
        floors = [self._windows(number, size.width, rng) for _ in range(size.height - 3)]
        style = self._name_style(number)
        sign = [Span(part.text, style if part.text.strip() or number == self.cursor else "") for part in name]
        walls = [*floors, sign, self._front(number, size.width, in_combo)]
        return [self._roof(number, size.width, rng), *(styled(row, f"on {ground}") for row in walls)]

    def _name_style(self, number: int) -> str:
        kind = self.scene.setup.city[number].kind
        if number == self.cursor:
            return "bold reverse cursor on background"
        if number in self.targets:
            return "bold underline"
        return {"closed": "border", "downtown": "bold accent"}.get(kind, "dim" if self.targets else "")

    def _roof(self, number: int, width: int, rng: Random) -> list[Span]:
        marks, kind, holder = self.look.marks, self.scene.setup.city[number].kind, self._holder(number)
        heights = {"closed": (1, 1), "downtown": (3, 7)}.get(kind, (1, 5))
        outline = ""
        while len(outline) < width:
            outline += marks["rising"][rng.randint(*heights)] * rng.randint(2, 4)
        style = self._ground(number)
        if not self.look.glyphs.filled or not self.look.true_colour:
            outline, style = marks["rising"][1] * width, "border" if holder == LOCALS else side(holder)
        if self.turf[number].burnt:
            outline, style = f"{marks['suit_burn']} " * width, "bad"
        if number != self.cursor:
            return [Span(outline[:width], style)]
        middle = width // 2 - 1
        arrow = Span(marks["below"] * 2, "bold cursor")
        return [Span(outline[:middle], style), arrow, Span(outline[middle + 2 : width], style)]

    def _windows(self, number: int, width: int, rng: Random) -> list[Span]:
        kind, holder = self.scene.setup.city[number].kind, self._holder(number)
        if kind == "closed" or self.turf[number].burnt:
            return [Span(" " * width)]
        pane = (
            self.look.glyphs.terrain["facade"][0][0] if self.look.glyphs.filled else self.look.marks["legal"]
        )
        light = side(holder) if holder != LOCALS else "neon1" if kind == "downtown" else "lit"
        share = 0.25 if holder == LOCALS and kind != "downtown" else 0.55
        row = "".join(pane if x % 2 and x < width - 1 and rng.random() < share else " " for x in range(width))
        return [Span(row, f"{self._ground(number)}/{light}/60" if self.look.glyphs.filled else light)]

    def _front(self, number: int, width: int, in_combo: bool) -> list[Span]:
        """The holder's letter, the card, and a corner for a mark."""
        block, holder, marks = self.scene.setup.city[number], self._holder(number), self.look.marks
        label = card_label(block)
        if block.kind == "downtown":
            label = Span(f"night {self.scene.setup.nights}" if holder == LOCALS else "", "dim")
        elif self.turf[number].burnt:
            label = Span("burnt", "bad")
        letter = Span(" ")
        if holder != LOCALS:
            letter = Span(letters(self.scene)[holder], f"bold ink on {side(holder)}")
        corner = Span(marks["home"][0] if block.kind == "home" else " ")
        if in_combo:
            corner = Span(marks["star"], "bold warn")
        # Where the room is odd, the spare column goes beside the letter.
        label = Span(f" {label.text}", label.style) if (width - len(label.text)) % 2 else label
        return [letter, *fit([label], width - 2, "centre"), self.flags.get(number, corner)]
