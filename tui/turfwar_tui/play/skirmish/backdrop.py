"""The layers of the map that a move of the cursor seldom changes, kept from one frame to the next."""

from collections.abc import Callable
from typing import Any

from turfwar_rules.street.grid import mask_of
from turfwar_tui.play.skirmish import objective
from turfwar_tui.play.skirmish.reading import Reading
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.canvas import Canvas


class Backdrop:
    """From the bottom up: the street, reach or sight, danger, the mission's ground, trails and flags."""

    def __init__(self, paint_ground: Callable[[Canvas], object]) -> None:
        self._paint_ground = paint_ground
        self._danger_shown = self._sight_shown = False
        self._kept: tuple[object, Canvas] | None = None

    def danger_control(self) -> Control:
        return Control("danger", "clear" if self._danger_shown else "danger", self._toggle_danger)

    def sight_control(self) -> Control:
        return Control("sight", "hide sight" if self._sight_shown else "sight", self._toggle_sight)

    def _toggle_danger(self) -> None:
        self._danger_shown = not self._danger_shown

    def _toggle_sight(self) -> None:
        self._sight_shown = not self._sight_shown

    def paint(
        self, street: Canvas, reading: Reading[Any, Any], mover: int | None, cursor: int, *, pointing: bool
    ) -> Canvas:
        """A canvas to draw the rest on. If the player is `pointing` at an enemy, its reach is shown."""
        enemy = reading.enemy_at(cursor, mover) if pointing else None
        exposed = reading.exposure(mover, None, cursor) if self._danger_shown or enemy is not None else None
        threatened = exposed.figure if exposed else None
        key = reading, street.zoom, mover, threatened, enemy, cursor if self._sight_shown else None
        if self._kept is None or self._kept[0] != key:
            position, bare = reading.position, street.copy()
            position.paint_street(bare)
            if self._sight_shown:
                bare.shade(position.seen_from(cursor), "warn", "seen")
            else:
                self._paint_ground(bare)
            if threatened is not None:
                reading.danger(threatened).paint(bare, enemy)
            objective.paint_areas(bare, position.summary, reading.viewer)
            reading.recap.paint(bare)
            taken = mask_of(piece.cell for piece in position.pieces.values())
            objective.paint_flags(bare, position.summary, position.naming.letters, reading.viewer, taken)
            self._kept = key, bare
        return self._kept[1].copy()
