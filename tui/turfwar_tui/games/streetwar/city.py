"""The city and the hand: a ruled grid in a small terminal, and framed cards in a larger one."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from turfwar_rules.streetwar import combos
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.streetwar.city import DECK, SIDE, block_name, blocks_of, holds, mask_of
from turfwar_rules.streetwar.state import Scene
from turfwar_tui.drawing.lines import Line, Span, beside, framed, joined, styled, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.games.streetwar.choices import Choice
from turfwar_tui.games.streetwar.faces import Face, back, face_down, face_up

_LETTERS = "".join(block_name(column)[0] for column in range(SIDE))
_LEAST_SIDEBAR = 28
_OTHER_ROWS = 4
"""The heading, the key bar and a prompt of two lines."""


class Layout(NamedTuple):
    """The inside of a block, and the height of the inside of a card in the hand."""

    width: int
    height: int
    hand_height: int
    framed: bool

    @classmethod
    def within(cls, columns: int, rows: int) -> "Layout":
        across, down = (columns - _LEAST_SIDEBAR - 2) // SIDE, rows - _OTHER_ROWS - 1
        height = min(7, (down - 1) // (SIDE + 1) - 2)
        if height >= 3 and across >= 13:
            width = min(across - 2, 8 + 2 * height)
            return cls(width, height, min(7, down - SIDE * (height + 2) - 3), True)
        height = 3 if down >= 25 and across >= 13 else 2
        return cls(max(9, min(across - 1, 13)), height, height, False)

    @property
    def columns(self) -> int:
        return 2 + SIDE * (self.width + 1 + self.framed)

    @property
    def city_rows(self) -> int:
        return 1 + SIDE * (self.height + 1 + self.framed)

    def corner_of(self, block: int) -> tuple[int, int]:
        row, column = divmod(block, SIDE)
        return 2 + column * (self.width + 1 + self.framed), 1 + row * (self.height + 1 + self.framed)


class City(NamedTuple):
    """The city as it is to be shown."""

    scene: Scene
    deck_size: int
    marks: dict[str, str]
    chosen: int
    """The blocks of the combo that the cursor's choice would make, if any."""
    offers: Sequence[Choice]
    recent: Mapping[int, int]
    """The blocks that others have just played on, with their seats."""
    star: int | None = None
    """A block that a lesson points to."""
    trail: Sequence[int] = ()
    """The blocks of a turn that the coach shows, to be numbered."""

    def faces(self) -> list[Face]:
        scene = self.scene
        ready = sum(combos.standing(scene)) | mask_of(
            {combo.exxta for combo in combos.available(scene) if combo.exxta is not None}
        )
        offers = {offer.block: offer for offer in self.offers}
        faces = []
        for block in range(SIDE * SIDE):
            face = self._plain(block, offers.get(block))
            if holds(self.chosen or ready, block) and holds(scene.live, block):
                colour = scene.card_on(block).colour
                lit = f"text on background/{colour}/42"
                face = face._replace(style=lit, brackets=self.marks["star"] * 2, strong=True)
            if block in self.recent and not holds(scene.free, block):
                face = face._replace(corner=Span(self.marks["dot"], f"bold {side(self.recent[block])}"))
            if block == self.star:
                face = face._replace(corner=Span(self.marks["star"], "bold ink on accent"), edge="accent")
            if block in self.trail:
                order = str(self.trail.index(block) + 1)
                corner = Span(order if len(order) == 1 else "+", "bold ink on accent")
                face = face._replace(corner=corner, edge="accent")
            faces.append(face)
        return faces

    def pointed(
        self, faces: Sequence[Face], cursor: int | None, choice: Choice | None, flashing: int
    ) -> list[Face]:
        """With the cursor on one block, and a flash on some."""
        faces = list(faces)
        if cursor is not None:
            faces[cursor] = self._asking(faces[cursor], choice)._replace(
                brackets=self.marks["cursor"][::-1],
                title_style="bold reverse",
                filler=" ",
                edge="cursor",
                strong=True,
            )
        for block in blocks_of(flashing):
            face = faces[block]
            faces[block] = face._replace(style=f"{face.style} reverse", edge="warn", strong=True)
        return faces

    def _plain(self, block: int, offer: Choice | None) -> Face:
        scene, marks = self.scene, self.marks
        if block == DECK:
            return back(marks, " DECK ", f" {self.deck_size} ")
        if holds(scene.live, block):
            return face_up(scene.card_on(block), marks)
        if holds(scene.burnt, block):
            return face_down(scene.card_on(block), marks)
        if offer and offer.combo:
            return Face(
                marks["legal"], f"combo {offer.points}", style="good on background/good/12", edge="good"
            )
        if offer:
            return Face(marks["legal"], style="text on panel", edge="dim")
        return Face(edge="background/border/45")

    def _asking(self, face: Face, choice: Choice | None) -> Face:
        """The block under the cursor says what choosing it would do."""
        match choice and choice.command:
            case do.Place(card=card, block=block) if holds(self.scene.free, block):
                card_face = face_up(self.scene.setup.cards[card], self.marks)
                return card_face._replace(
                    caption="place?", style=f"{card_face.edge} italic on panel/cursor/14"
                )
            case do.Place():
                return face._replace(caption="take?")
            case do.Burn():
                return face._replace(caption="burn?")
            case do.Revive():
                return face._replace(caption="revive?")
            case do.Combo():
                return face._replace(caption="score?")
            case do.Clear():
                return face._replace(caption="clear?")
        return face


class _Card(NamedTuple):
    face: Face
    frame: str
    tap: int
    key: str = ""


def _card(face: Face, marks: dict[str, str], tap: int, key: str = "") -> _Card:
    return _Card(face, marks["strong_frame" if face.strong else "frame"], tap, key)


@lru_cache(maxsize=1024)
def _framed_card(card: _Card, width: int, height: int) -> list[list[Span]]:
    face, frame, tap, key = card
    title = [Span(frame[1], face.edge), Span(key, "bold accent")] if key else []
    return framed(face.lines(width, height), width + 2, frame, face.edge, title, tap)


@lru_cache(maxsize=512)
def _framed_row(
    margin: str, label: str, cards: tuple[_Card, ...], width: int, height: int
) -> list[list[Span]]:
    """The label stands in the margin, half way down."""
    edge: list[Line] = [*[margin] * (height // 2 + 1), [Span(label.rjust(len(margin)), "dim")]]
    return beside([edge, *(_framed_card(card, width, height) for card in cards)], 0) if cards else []


@lru_cache(maxsize=2048)
def _block(face: Face, block: int, width: int, height: int) -> list[list[Span]]:
    return [styled(line, tap=block) for line in face.lines(width, height)]


@lru_cache(maxsize=1024)
def _ruled_row(row: int, faces: tuple[Face, ...], layout: Layout, divider: str) -> list[Line]:
    wall = Span(divider, "border")
    blocks = [
        _block(face, block, layout.width, layout.height) for block, face in enumerate(faces, row * SIDE)
    ]
    return [
        [Span(" " if y else str(row + 1), "dim"), wall, *joined(parts, wall), wall]
        for y, parts in enumerate(zip(*blocks, strict=True))
    ]


@lru_cache(maxsize=64)
def _across(joints: str, names: str, rule: str, width: int) -> Line:
    half = rule * (width // 2), rule * ((width - 1) // 2)
    stretches = [[half[0], Span(name, "dim") if name != rule else name, half[1]] for name in names]
    return styled([" ", joints[0], *joined(stretches, joints[1]), joints[2]], "border")


def draw_city(faces: Sequence[Face], layout: Layout, marks: dict[str, str]) -> list[Line]:
    return (_framed_city if layout.framed else _ruled_city)(faces, layout, marks)


def _framed_city(faces: Sequence[Face], layout: Layout, marks: dict[str, str]) -> list[Line]:
    lines: list[Line] = [["  ", *(Span(letter.center(layout.width + 2), "dim") for letter in _LETTERS)]]
    for row in range(SIDE):
        cards = tuple(_card(faces[block], marks, block) for block in range(row * SIDE, (row + 1) * SIDE))
        lines += _framed_row("  ", str(row + 1), cards, layout.width, layout.height)
    return lines


def _ruled_city(faces: Sequence[Face], layout: Layout, marks: dict[str, str]) -> list[Line]:
    rule, joints = marks["rule"], marks["grid"]
    lines = [_across(joints[:3], _LETTERS, rule, layout.width)]
    for row in range(SIDE):
        lines += _ruled_row(row, tuple(faces[row * SIDE : (row + 1) * SIDE]), layout, marks["divider"])
        lines.append(_across(joints[3:6] if row < SIDE - 1 else joints[6:], rule * SIDE, rule, layout.width))
    return lines


def draw_hand(
    faces: Sequence[Face], keys: Sequence[str], owner: Span, layout: Layout, marks: dict[str, str]
) -> list[Line]:
    """Each card under the key that picks it."""
    width = (layout.columns - 2) // FULL_HAND - 2
    cards = tuple(_card(face, marks, slot, keys[slot]) for slot, face in enumerate(faces))
    rows: list[Line] = [*_framed_row("  " if layout.framed else " ", "", cards, width, layout.hand_height)]
    if not layout.framed:
        return rows
    title: Line = ["  ", Span(marks["rule"] * 2, "border"), Span(" In hand: ", "dim"), owner, " "]
    rule = Span(marks["rule"] * (layout.columns - width_of(title)), "border")
    return [[*title, rule], *rows]
