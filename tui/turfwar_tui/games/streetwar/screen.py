"""The table of Experience: Streetwar: pick a card, point at a block, and Enter plays it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

from msgspec.structs import replace
from textual.containers import Container, Horizontal
from textual.widget import Widget

from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.streetwar.city import DECK, SIDE, blocks_of
from turfwar_rules.streetwar.placing import is_spent
from turfwar_rules.streetwar.state import Scene, View, initial
from turfwar_rules.table.timeline import Timeline, Update
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, spans, styled
from turfwar_tui.games.streetwar import faces, legend, motion, narration, prompts, review, sidebar
from turfwar_tui.games.streetwar.choices import Choice, Choices, blocks_in
from turfwar_tui.games.streetwar.city import City, Layout, draw_city, draw_hand
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.review import Review
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.player.keymap import Control, Keymap
from turfwar_tui.widgets.panel import Panel

StreetwarUpdate = Update[View, ev.Event]

_PICKS = tuple(f"card{slot + 1}" for slot in range(FULL_HAND))
_VERBS = {do.Place: "place", do.Burn: "burn", do.Revive: "revive", do.Combo: "score", do.Clear: "clear"}
_WIDEST_SIDEBAR = 60
_PREVIEW_ROWS = 6
_ROWS_FOR_BANNER_AND_COUNT = 30


class StreetwarScreen(GameScreen[View, ev.Event, do.Command]):
    DEFAULT_CSS = stylesheet("streetwar")
    ROUND = "round"
    BANNER_BESIDE = True
    PROMPT_ROWS = 2

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode)
        self.cursor = DECK
        self.card: int | None = None
        """The card picked out from the hand."""
        self.choices = Choices(self.view, asked=False)
        self.choice: Choice | None = None
        self._reading_hand = True
        """Whether a card was picked more lately than a block, and so is the one to describe."""
        self._recent: dict[int, int] = {}
        self._frame: motion.Frame | None = None
        self._sizes = Layout.within(80, 24)
        self._city = Panel(self._draw_city, id="city", on_tap=self._click, on_hover=self._hover)
        self._cards = Container(self._city, Panel(self._draw_hand, id="hand", on_tap=self._click_card))
        self._notes = Container(self.log_panel(self._draw_sidebar, "sidebar"), *self.talk.beside)

    @property
    def scene(self) -> Scene:
        return self._frame.scene if self._frame else self.view.scene

    @property
    def _hand_shown(self) -> bool:
        """At a shared keyboard it is face down except while its owner decides."""
        return self.viewer is not None and not (self.hot_seat and not self.question)

    @property
    def hand(self) -> list[int]:
        cards = self.view.hand if self._hand_shown else ()
        return self.memo.of("hand", faces.in_order, cards, self.view.scene.setup.cards)

    @property
    def names(self) -> list[Span]:
        return [self.player(seat) for seat in range(self.scene.setup.seats)]

    def progress(self) -> str:
        scene = self.scene
        if scene.last_round:
            return f"Round {scene.round}, the last"
        return f"{f'Round {scene.round}' if scene.round else 'The deal'}  First to {scene.setup.target}"

    def guards(self, decision: Decision) -> bool:
        return True

    def secret(self, view: View) -> Line:
        return faces.labels([view.scene.setup.cards[card] for card in view.hand])

    def legend(self) -> list[Line]:
        return legend.legend(self.scene.setup, self.look.marks)

    def narrate(self, before: View, update: StreetwarUpdate) -> Sequence[Line]:
        rule = self.look.marks["rule"]
        scene = before.scene if update.step else initial(before.scene.setup).scene
        return narration.narrate(scene, update.events, self.names, rule, shared=self.hot_seat)

    def review(self, updates: Sequence[StreetwarUpdate]) -> Review:
        # Luck is in the cards drawn, which only the record has.
        frames = Timeline.of(self.mode.game, self.mode.record(), "this game").frames
        return review.review(self.scene.setup, [frame.entry.events for frame in frames], self.names)

    def act_out(self, update: StreetwarUpdate) -> Iterator[float]:
        for frame in motion.frames(self.view.scene, update.events):
            self._frame = frame
            yield frame.beats

    # Choosing.

    def enter(self) -> None:
        self._frame = self.choice = None
        self._recent = motion.lately_played(self.past, self.viewer, self.now.step)
        self.choices = choices = Choices(self.view, asked=self.question is not None)
        self.card = self._next_card()
        self._reading_hand = bool(self.question) or not self._recent
        if not self._reading_hand:
            self.cursor = next(iter(self._recent))
        if first := next(iter(self._offers or choices.combos), choices.clear):
            self._offer(first)

    def _next_card(self) -> int | None:
        """The card just taken by a swap, or another of the last one's colour, or the first that can go."""
        hand, colour_of = self.hand, self.scene.setup.colour_of
        likely = [event.taken for event in self.now.events if isinstance(event, ev.Swapped)]
        if self.card is not None and self.scene.turn.placements:
            likely += [self.card, *(card for card in hand if colour_of[card] == colour_of[self.card])]
        likely = [card for card in (*likely, *hand) if card in hand and not self._is_barred(card)]
        return next(filter(self.choices.placings, likely), likely[0] if likely else None)

    def _is_barred(self, card: int) -> bool:
        return self.mode.bars(do.Place(card, DECK))

    @property
    def _offers(self) -> list[Choice]:
        return self.choices.targets or self.choices.placings(self.card)

    def _offer(self, choice: Choice) -> None:
        self.choice, self.cursor = choice, choice.block

    def _go_to(self, block: int) -> None:
        self.cursor, self._reading_hand = block, False
        self.choice = self.choices.at(block, self.card)

    def _step(self, dx: int, dy: int) -> None:
        row, column = divmod(self.cursor, SIDE)
        if 0 <= row + dy < SIDE and 0 <= column + dx < SIDE:
            self._go_to(self.cursor + dy * SIDE + dx)

    def _pick(self, slot: int) -> None:
        if slot < len(self.hand):
            self.card, self._reading_hand, self.choice = self.hand[slot], True, None
            if placings := self.choices.placings(self.card):
                self._offer(placings[0])

    def _cycle(self, among: list[Choice], by: int) -> None:
        start = among.index(self.choice) if self.choice in among else -1 if by > 0 else 0
        self._offer(among[(start + by) % len(among)])

    def point_at(self, command: do.Command) -> None:
        if isinstance(command, do.Place):
            self.card = command.card
        for choice in (*self._offers, *self.choices.combos, self.choices.clear):
            if choice and choice.command == command:
                self._offer(choice)

    def _choose(self) -> None:
        """With nothing on offer at the cursor, the referee is asked all the same, so as to say why not."""
        if self.choice:
            self.submit(self.choice.command)
        elif self.question in ("burn", "revive"):
            self.submit((do.Burn if self.question == "burn" else do.Revive)(self.cursor))
        elif self.question == "placing" and self.card is not None:
            self.submit(do.Place(self.card, self.cursor))

    def _show_combo(self) -> None:
        if self.choices.combos:
            self._cycle(self.choices.combos, 1)
        else:
            self.submit(do.Combo(()))

    def _end_turn(self) -> None:
        ready = self.choices.combos
        if ready and do.EndTurn() in self.choices.commands and self.first_time():
            self._offer(ready[0])
            keys = self.app.keymap.label
            ways = f"{keys('confirm')} scores it; {keys('pass')} ends the turn anyway."
            self.notice = [Span(f"A combo worth {ready[0].points} is waiting: {ways}", "warn")]
        else:
            self.submit(do.EndTurn())

    def _hover(self, block: int) -> None:
        if not self.playback.busy and (block != self.cursor or not self._cursor_shown):
            self._go_to(block)

    def _click(self, block: int) -> None:
        self.notice = ""
        if self.playback.busy:
            self.skip_ahead()
        elif self._cursor_shown and block == self.cursor:
            self._choose()
        else:
            self._go_to(block)

    @property
    def _cursor_shown(self) -> bool:
        return not self.playback.busy and (self.choice is not None or not self._reading_hand)

    def _click_card(self, slot: int) -> None:
        self.notice = ""
        self._pick(slot)

    def table_controls(self) -> list[Control]:
        question, choices = self.question, self.choices
        if question is None:
            return []
        if question == "mulligan":
            return [
                Control("confirm", "keep", partial(self.submit, do.Keep())),
                Control("mulligan", "change the hand", partial(self.submit, do.Mulligan())),
            ]
        controls = [
            Control("confirm", _VERBS[type(self.choice.command)] if self.choice else "", self._choose)
        ]
        if question == "placing":
            controls += [
                *self._picking_controls(),
                Control("combo", "combo" if choices.combos else "", self._show_combo),
                Control("clear", "clear" if choices.clear else "", partial(self.submit, do.Clear())),
                Control("pass", "end turn", self._end_turn),
            ]
        if among := choices.combos if self.choice in choices.combos else self._offers:
            controls.append(Control("next", "next" if among[1:] else "", partial(self._cycle, among, 1)))
            controls.append(Control("previous", "", partial(self._cycle, among, -1)))
        return controls

    def _picking_controls(self) -> list[Control]:
        return self.memo.of("picks", self._controls_to_pick, len(self.hand), self.app.keymap)

    def _controls_to_pick(self, cards: int, keymap: Keymap) -> list[Control]:
        picks = _PICKS[:cards]
        span = f"to {keymap.label(picks[-1])} card" if len(picks) > 1 else ""
        return [
            Control(pick, "" if slot else span, partial(self._pick, slot)) for slot, pick in enumerate(picks)
        ]

    def looking_controls(self) -> list[Control]:
        return [*self._steps, *self._picking_controls()]

    @cached_property
    def _steps(self) -> list[Control]:
        steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        return [Control(action, "", partial(self._step, *step)) for action, step in steps.items()]

    # Drawing.

    def table_widgets(self) -> Iterable[Widget]:
        yield Horizontal(self._cards, self._notes, id="table")

    def on_resize(self) -> None:
        width, height = self.app.size
        self.talk.arrange(height, row_to_spare=False)
        self._sizes = sizes = Layout.within(width, height)
        self._cards.styles.width = sizes.columns
        self._notes.styles.width = max(1, min(_WIDEST_SIDEBAR, width - sizes.columns))
        self._city.styles.height = sizes.city_rows

    def prompt(self) -> Line:
        assert self.viewer is not None
        assert self.question
        asked = prompts.prompt(self.scene, self.question, self.choices, self.choice, self.card)
        return [self.player(self.viewer), ": ", *spans(asked)]

    def _draw_city(self, width: int, height: int) -> list[Line]:
        marks, busy, frame = self.look.marks, self.playback.busy, self._frame
        cursor, choice = (self.cursor, self.choice) if self._cursor_shown and not frame else (None, None)
        city = City(
            self.scene,
            self.view.deck_size,
            marks,
            chosen=blocks_in(choice.combo) if choice and choice.combo else 0,
            offers=() if busy else self._offers,
            recent=self._recent,
            star=self.mode.star(self),
            trail=self.mode.trail(),
        )
        still = self.memo.of("city", City.faces, city)
        self._city.caret = self._sizes.corner_of(self.cursor)
        shown = city.pointed(still, cursor, choice, frame.flashing if frame else 0)
        return draw_city(shown, self._sizes, marks)

    def _draw_hand(self, width: int, height: int) -> list[Line]:
        scene, marks = self.scene, self.look.marks
        if self.viewer is None or not self._hand_shown:
            backs = [faces.back(marks)] * self.view.hand_sizes[scene.turn.seat]
            return draw_hand(backs, [""] * FULL_HAND, self.player(scene.turn.seat), self._sizes, marks)
        shown = []
        for card in self.hand:
            face = faces.face_up(scene.setup.cards[card], marks)
            if self._is_barred(card):
                face = face._replace(caption="drawn", style="dim", edge="border")
            elif self.question and is_spent(scene, card):
                face = face._replace(caption="spent")
            shown.append(face._replace(edge="cursor", strong=True) if card == self.card else face)
        return draw_hand(
            shown, [*map(self.app.keymap.label, _PICKS)], self.player(self.viewer), self._sizes, marks
        )

    def _close_up(self, width: int) -> list[Line]:
        view, frame = self.view, self._frame
        if frame and frame.flashing.bit_count() == 1:
            return sidebar.about(frame.scene.card_on(*blocks_of(frame.flashing)))
        if self.choice:
            return sidebar.preview(view, self.choice, self.cursor, width)
        if self._reading_hand and self.card is not None:
            return sidebar.about(view.scene.setup.cards[self.card])
        return sidebar.inspect(view, self.cursor)

    def _draw_sidebar(self, width: int, height: int) -> list[Line]:
        inner, marks = width - 2, self.look.marks
        rule: Line = [Span(marks["rule"] * inner, "border")]
        close_up = paragraphs(self._close_up(inner), inner)
        # Room for the usual preview, so that the log stays put as the cursor moves.
        padding = [""] * (_PREVIEW_ROWS - len(close_up))
        race = self.memo.of("race", sidebar.race, self.scene, self.names, inner, marks)
        lines = [*race, rule, *close_up, *padding, rule]
        banner = [styled(fit(row, inner), "on panel/accent/14") for row in self.draw_banner(inner)]
        if not banner or self.outer_size.height >= _ROWS_FOR_BANNER_AND_COUNT:
            # The count would give away a hand that is face down.
            view = replace(self.view, hand=self.view.hand if self._hand_shown else ())
            lines += [*self.memo.of("unseen", sidebar.unseen, view, inner), rule]
        if banner:
            lines += [*banner, rule]
        log = self.draw_log(width, height - len(lines)) if height > len(lines) else []
        rows: list[Line] = [[" ", *spans(line)] for line in lines]
        return rows + log
