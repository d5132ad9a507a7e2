"""The morning paper, with its back numbers."""

from functools import partial

from msgspec.structs import replace

from turfwar_rules.campaign.commands import NextNight
from turfwar_rules.streetwar.city import SIDE
from turfwar_tui.campaign import standings
from turfwar_tui.campaign.city_map import BlockSize, CityMap
from turfwar_tui.campaign.naming import gang_name
from turfwar_tui.campaign.paper.home_news import home_news
from turfwar_tui.campaign.paper.stories import Edition, editions
from turfwar_tui.campaign.paper.story import Story
from turfwar_tui.campaign.stage import ScrollingStage, SeasonView, columns, indented, ruled
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, spans, styled
from turfwar_tui.player.keymap import HEADLINES, Control

_WIDEST = 116


class PaperStage(ScrollingStage):
    rule = "dawn"

    def __init__(self, page: SeasonView, seat: int, night: int | None = None) -> None:
        super().__init__(page, seat)
        self._editions = editions(self.scene)
        self._night = night or len(self._editions)

    @property
    def _edition(self) -> Edition:
        return self._editions[self._night - 1]

    def title(self) -> str:
        return "The morning paper"

    def controls(self) -> list[Control]:
        if self.scene.phase == "dawn":
            onward = Control("confirm", "next night", partial(self.page.submit, self.seat, NextNight()))
        else:
            onward = Control("confirm", "the season" if self.scene.outcome else "go on", self.page.go_back)
        return [
            onward,
            *self.scrolling(),
            Control("left", "earlier" if self._night > 1 else "", partial(self._leaf, -1)),
            Control("right", "later" if self._night < len(self._editions) else "", partial(self._leaf, 1)),
            *(
                Control(action, "", partial(self.page.replay, story.fight, story.step))
                for action, story in zip(HEADLINES, self._edition.stories, strict=False)
                if story.fight
            ),
        ]

    def _leaf(self, by: int) -> None:
        self._night, self.top = max(1, min(len(self._editions), self._night + by)), 0

    def prompt(self) -> Line:
        left = self.scene.setup.nights - len(self.scene.nights)
        ahead = (
            ""
            if self.scene.phase != "dawn"
            else " Tonight is the last: Downtown."
            if left == 1
            else f" {left} nights to go."
        )
        return ["A headline's number opens its replay.", Span(ahead, "bold")]

    def lesson(self) -> Line:
        return "At dawn, blocks change hands and pay out. Rivals remember who hit them."

    def text(self, width: int, height: int) -> list[Line]:
        full_width, width = width, min(width, _WIDEST)
        side = max(25, width * 3 // 10)
        main, is_tall = width - side - 3, height > 28
        stories: list[Line] = []
        for number, story in enumerate(self._edition.stories):
            stories += [*([""] if number else []), *self._story(number, story, main)]
        masthead: list[Line] = [*self._masthead(width), *([""] if is_tall else [])]
        picture = self._picture(main, height - len(masthead) - len(stories))
        column = self._column(side, with_city=not picture)
        stories += [*[""] * (height - len(masthead) - len(stories) - len(picture)), *picture]
        wall = Span(f" {self.look.marks['divider']} ", "border")
        lines = [*masthead, *columns(stories, column, main, [wall])]
        return indented(lines, (full_width - width) // 2)

    def _masthead(self, width: int) -> list[Line]:
        edition = self._edition
        title = " ".join(edition.title.upper())
        margin = (width - len(title)) // 2
        row = [
            *fit(f" After night {edition.night.number}", margin),
            Span(title, "bold"),
            *fit(f"{edition.weather} ", width - margin - len(title), "right"),
        ]
        paper = "ink on white" if self.look.glyphs.filled else "reverse"
        return [styled(row, paper), [Span(self.look.marks["strong_frame"][1] * width, "border")]]

    def _story(self, number: int, story: Story, width: int) -> list[Line]:
        headline = styled(story.headline, "bold")
        if number == 0:
            headline = [replace(span, text=span.text.upper()) for span in headline]
        key = Span(self.page.app.keymap.label(HEADLINES[number]) if story.fight else " ", "bold accent")
        tap = partial(self.page.replay, story.fight, story.step) if story.fight else None
        # Bold is kept for the headlines.
        body = [replace(span, style=span.style.replace("bold", "")) for span in spans(story.body)]
        return [
            *(styled(row, tap=tap) for row in paragraphs([[key, " ", *headline]], width, 2)),
            *indented(paragraphs([styled(body, "dim" if number else "")], width - 2), 2),
        ]

    @property
    def _taken(self) -> list[int]:
        night = self._edition.night
        return [block for block, turf in enumerate(night.after) if turf.holder != night.before[block].holder]

    def _picture(self, width: int, room: int) -> list[Line]:
        """The city at dawn, if the stories leave room for it."""
        size = BlockSize(min(14, width // SIDE - 1), min(4, (room - 1) // SIDE))
        if size.height < 3 or size.width < 10:
            return []
        flags = dict.fromkeys(self._taken, Span(self.look.marks["objective"], "bold cursor"))
        return CityMap(self.scene, self._edition.night.after, self.look, flags=flags).lines(size)

    def _column(self, width: int, *, with_city: bool) -> list[Line]:
        scene, night, marks = self.scene, self._edition.night, self.look.marks
        lines: list[Line] = [ruled("Rep", width, marks), *standings.at_dawn(scene, night.number, width)]
        for seat in self.own_seats:
            lines += [
                "",
                ruled([gang_name(scene, seat)], width, marks),
                *paragraphs(home_news(scene, night, seat), width, 1),
            ]
        city = CityMap(scene, night.after, self.look).small(self._taken) if with_city else []
        return [*lines, "", *(fit(line, width, "centre") for line in city)]
