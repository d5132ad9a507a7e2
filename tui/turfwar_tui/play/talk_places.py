"""Where a game's screen shows what is said at the table: in rows of its own, which take none from the log."""

from turfwar_tui.play.mode import PlayMode

_ROOMY_WINDOW = 32
_ROWS_BESIDE = (2, 5)
"""In a small window, and in a roomy one."""


class TalkPlaces:
    """One row across the screen, or a few at the foot of the side panel. Each list has one panel, or none."""

    def __init__(self, mode: PlayMode) -> None:
        self.across, self.beside = ([panel] if (panel := mode.talk_panel()) else [] for _ in range(2))

    def arrange(self, window_rows: int, *, row_to_spare: bool) -> int:
        """Returns the rows that it takes across the screen."""
        roomy = window_rows >= _ROOMY_WINDOW
        is_across = row_to_spare and not roomy
        for panel in self.across:
            panel.display, panel.styles.height = is_across, 1
        for panel in self.beside:
            panel.display, panel.styles.height = not is_across, _ROWS_BESIDE[roomy]
        return len(self.across) if is_across else 0

    def redraw(self) -> None:
        for panel in (*self.across, *self.beside):
            panel.redraw()
