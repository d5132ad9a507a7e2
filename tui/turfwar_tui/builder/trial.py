"""Testing a list: bots play it against each ready gang, a game at a time."""

from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor

from textual.widget import Widget

from turfwar_rules.bots.arena import Series, win_rate
from turfwar_rules.bots.trial import LEVEL, matchup, play_trial
from turfwar_rules.content.games import AnyGang
from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.core.game import AnyKit, Outcome
from turfwar_tui.drawing.lines import Line, Span, bar, fit, paragraphs, percent, styled
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.panel import Panel

GAMES_EACH = 40


class TrialScreen(Page):
    def __init__(self, gang: AnyGang, kit: AnyKit) -> None:
        super().__init__()
        self.gang = gang
        self._kit = kit
        self.series: list[Series] = []
        self.outcomes: list[list[Outcome]] = [[] for _ in kit.gangs]
        self.wanted = GAMES_EACH
        self.playing = False
        self._fault = ""

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw)

    def heading(self) -> tuple[Line, Line]:
        return [Span("Test", "bold accent"), f"  {self.gang.name}"], f"{self.gang.points} points"

    def controls(self) -> list[Control]:
        if self.playing:
            return [
                Control("pass", "stop", self._stop),
                Control("back", "cancel", self.close),
                *super().controls(),
            ]
        return [Control("pass", "play more games", self._start), *super().controls()]

    def on_mount(self) -> None:
        self._start()

    def _start(self) -> None:
        if len(self.outcomes[-1]) == self.wanted:
            self.wanted += GAMES_EACH
        self.playing, self._fault = True, ""
        self.spawn(self._play, "trial")

    def _stop(self) -> None:
        self.workers.cancel_node(self)
        self.playing = False

    async def _play(self) -> None:
        try:
            for ready in self._kit.gangs[len(self.series) :]:
                self.series.append(await self.app.offload(matchup, self.gang, ready, self._kit))
            while len(played := min(self.outcomes, key=len)) < self.wanted:
                rival = next(index for index, each in enumerate(self.outcomes) if each is played)
                played.append(await self.app.offload(play_trial, self.series[rival], len(played)))
                self.redraw()
        except (TurfwarError, BrokenExecutor) as error:
            self._fault = str(error)
        self.playing = False
        self.redraw()

    def _draw(self, width: int, height: int) -> list[Line]:
        room = min(width - 4, 110)
        every = [outcome for played in self.outcomes for outcome in played]
        total = self.wanted * len(self.outcomes)
        scale = room - 48
        axis = fit("0%", scale // 2 - 1) + fit("50%", scale - scale // 2 - 3) + fit("100%", 4)
        tick = [Span(" " * (39 + scale // 2) + self.look.marks["divider"], "border")]
        gap: list[Line] = [tick] if height > 30 or len(self.outcomes) < 5 else []
        lines: list[Line] = [
            "",
            [Span(f"{'Against':<21} Wins  95% range  ", "dim"), *styled([*axis, "  Games"], "dim")],
            *gap,
        ]
        for rival, played in zip(self._kit.gangs, self.outcomes, strict=True):
            lines += [self._row([rival.name], played, scale), *gap]
        lines += [
            [Span(self.look.marks["rule"] * room, "border")],
            self._row([Span("All", "bold")], every, scale),
        ]
        doing = "Playing" if self.playing else "Done" if len(every) == total else "Stopped"
        progress = bar(len(every) / total, scale, "accent", self.look.marks)
        lines += ["", [*fit(f"{doing}: {len(every)} of {total} games", 39), *progress], ""]
        notes: list[Line] = [[Span(line, "bad")] for line in self._fault.splitlines()]
        notes = notes or [[Span(_conclusion(every), "bold")], [Span(self._method(), "dim")]]
        margin = " " * ((width - room) // 2)
        return [[margin, *fit(line, room)] for line in (*lines, *paragraphs(notes, room))]

    def _row(self, name: Line, played: Sequence[Outcome], scale: int) -> Line:
        if not played:
            return name
        rate, marks = win_rate(played, 0), self.look.marks
        ink = "good" if rate.low > 0.5 else "bad" if rate.high < 0.5 else "warn"
        low, at, high = (round(share * (scale - 1)) for share in (rate.low, rate.share, rate.high))
        cells = [Span(marks["divider"] if x == scale // 2 else " ", "border") for x in range(scale)]
        cells[low : high + 1] = [Span(marks["rule"], ink)] * (high + 1 - low)
        cells[at] = Span(marks["full"], ink)
        span = f"{rate.low * 100:.0f}-{rate.high:.0%}"
        figures = [Span(f"{percent(rate.share):>5}", f"bold {ink}"), Span(f"{span:>11}  ", "dim")]
        return [*fit(name, 21), *figures, *cells, Span(f"{len(played):>7}", "dim")]

    def _method(self) -> str:
        method = f"Simulated: the {LEVEL} bot plays both gangs, from each side in turn. A draw is half a win."
        if any(rival.points != self.gang.points for rival in self._kit.gangs):
            method += f" The ready gangs are trimmed or filled to {self.gang.points} points."
        return method


def _conclusion(outcomes: Sequence[Outcome]) -> str:
    if not outcomes:
        return ""
    rate = win_rate(outcomes, 0)
    if rate.low > 0.5:
        return "This list is stronger than the ready gangs."
    if rate.high < 0.5:
        return "This list is weaker than the ready gangs."
    return "So far, this list cannot be told apart from the ready gangs."
