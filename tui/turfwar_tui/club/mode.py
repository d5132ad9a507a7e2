"""A visitor's place at a server's table, as their game screen sees it."""

from functools import partial
from math import inf

from turfwar_rules.analysis.advance import AdvanceQuestion
from turfwar_rules.host import wording
from turfwar_rules.host.club_table import STAND_IN, ClubTable
from turfwar_rules.host.limits import duration
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.clock_face import ClockFace
from turfwar_tui.club.company import CompanyPage
from turfwar_tui.club.leagues.league import return_to_league
from turfwar_tui.club.talk import TalkPanel
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.play.mode import HostedMode
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.panel import Panel


class SharedMode(HostedMode):
    hosted: ClubTable

    def __init__(self, app: ClubApp, hosted: ClubTable) -> None:
        super().__init__(hosted, app.visitor, app.profile)
        # Whoever has lost their seat to a bot can only watch.
        self.playing = tuple(seat for seat in self.playing if hosted.finished or not hosted.stand_in(seat))
        if hosted.terms.rated:
            self.withheld = (*self.withheld, "auto")
        self._league = app.lobby.leagues.with_game(hosted.id) if self.playing else None
        if self._league is not None:
            self.again, self.leads_on = "the league", True
        self._app = app
        self._screen: AnyGameScreen | None = None
        self._face = hosted.clock and ClockFace(app, hosted, hosted.clock, self.playing)
        self._slow = hosted.terms.timing.pace == "slow"
        self._drawn = self._circumstances()
        self._was_asked = hosted.asked in self.playing
        if self._was_asked and hosted.shared:
            self.waited_at = hosted.table.seq

    def attach(self, screen: AnyGameScreen) -> None:
        self._screen = screen
        if self._slow and self._was_asked:
            self._play_what_was_missed(screen)
        self.catch_up()

    def _play_what_was_missed(self, screen: AnyGameScreen) -> None:
        """Days may have passed, so the moves since the player's last decision are shown again."""
        if missed := self.hosted.answers.steps_missed_by(self.playing[0]):
            screen.watch_as(screen.viewer, missed[0] - 1)
            screen.playback.inbox.extend(map(self.seat(screen.viewer).update, missed))

    def detach(self) -> None:
        self._screen = None
        if self._face:
            self._face.stop()

    def catch_up(self) -> None:
        """Takes in what has been said, and rings if the player's turn has come."""
        if not (screen := self._screen):
            return
        screen.talk.redraw()
        asked = self.hosted.asked in self.playing
        if asked and not self._was_asked and self.hosted.shared:
            self._app.ring()
        self._was_asked = asked
        self._draw_changes(screen)
        if self._face:
            self._face.tick(partial(self._draw_changes, screen))

    def _circumstances(self) -> object:
        """All that the banner and the prompt say of the table. A move is drawn by the screen itself."""
        hosted = self.hosted
        absences = [(seat, bool(hosted.grace_left(seat))) for seat in hosted.away]
        return absences, [*map(hosted.stand_in, hosted.people)], self._clock_note()

    def _draw_changes(self, screen: AnyGameScreen) -> None:
        before, self._drawn = self._drawn, self._circumstances()
        if before != self._drawn:
            screen.redraw()
        elif self._face and screen.is_current:
            screen.heading_panel.redraw()
        if self._face and not screen.is_current:
            self._face.show_on_covering_page()

    def clock(self, seat: int) -> Line:
        return self._face.of(seat) if self._face else []

    def _clock_note(self) -> str:
        clock = self.hosted.clock
        if not clock or not clock.held_for or self.hosted.finished:
            return ""
        if clock.held_for != inf:
            return "The clock waits a moment."
        return f"{'Play' if self.hosted.terms.rated else 'The clock'} starts when all are here."

    @property
    def on_leaving(self) -> str:
        clock = self.hosted.clock
        if clock and clock.held_for != inf and self.playing and not self.finished:
            return "The game is saved, but its clock runs on."
        return super().on_leaving

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        notes: list[Line] = [
            [screen.player(seat), Span(note, "warn")]
            for seat in self.hosted.people
            if (note := self._note(seat))
        ]
        if waits := self._clock_note():
            notes.append([Span(waits, "dim")])
        if reminder := self._advance_reminder(screen):
            notes.append(reminder)
        return [joined(notes, "  ")] if notes else []

    def _note(self, seat: int) -> str:
        """In a slow game it is no news that somebody is away."""
        hosted = self.hosted
        if (stand_in := hosted.stand_in(seat)) and not hosted.finished:
            return " is replaced by a bot." if stand_in.for_good else " is away, and a bot stands in."
        return " is away." if seat in hosted.away and seat != hosted.asked and not self._slow else ""

    @property
    def _awaited(self) -> int | None:
        """The seat that everyone is waiting for, if there is nobody in it."""
        seat = self.hosted.asked
        return (
            seat if seat is not None and seat in self.hosted.away and not self.hosted.stand_in(seat) else None
        )

    def waiting(self, screen: AnyGameScreen) -> Line | None:
        if (seat := self._awaited) is None:
            return None
        if self._slow:
            advice = " You can leave: the lobby will say when it is yours." if self.playing else ""
            return ["It is ", screen.player(seat), "'s move.", Span(advice, "dim")]
        clock = self.hosted.clock
        advice = " Their clock runs." if clock and not clock.held_for else " The game waits for them."
        if clock and clock.held_for == inf and self.playing:
            if self._league is not None:
                advice = " Be here at the round's deadline, and it is yours."
            elif self._season is not None:
                advice = " At the night's deadline, a bot takes their place."
        if self._has_ways_on and not self.hosted.grace_left(seat):
            advice = " You can wait, adjourn or seat a bot."
        return [screen.player(seat), Span(" is away.", "warn"), advice]

    @property
    def _has_ways_on(self) -> bool:
        return bool(self.playing and self.hosted.away and self.hosted.terms.allows_stand_ins)

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        controls = []
        if self._has_ways_on and (seat := self._awaited) is not None and not screen.question:
            controls.append(Control("confirm", "what now?", partial(self._offer_ways_on, screen, seat)))
        elif question := self._advance_question_on_show(screen):
            controls.append(
                Control("confirm", question.title.lower(), partial(self._ask_in_advance, question))
            )
        return controls

    @property
    def _has_company(self) -> bool:
        return bool(self.hosted.terms.code or self.hosted.shared)

    def talk_panel(self) -> Panel | None:
        return TalkPanel(self.hosted.chat, "table-talk", "panel/background/50") if self._has_company else None

    def talk_controls(self) -> list[Control]:
        return [Control("chat", "talk", self._app.talk)] if self._has_company else []

    def _offer_ways_on(self, screen: AnyGameScreen, seat: int) -> None:
        left = self.hosted.grace_left(seat)
        body = "Their seat is kept, and the game is saved."
        if left:
            body += f" In {duration(max(1, left))} you can seat a bot until they return."
        title = f"{self.hosted.name_at(seat)} is away"
        self._app.push_screen(Choice(title, [("Wait", lambda: None), *self._ways_on(screen)], [body]))

    def _ways_on(self, screen: AnyGameScreen) -> list[Option]:
        hosted, visitor = self.hosted, self.visitor
        if not self._has_ways_on:
            return []
        entries: list[Option] = [("Adjourn the game", partial(hosted.adjourn, visitor))]
        for seat in hosted.away:
            if (stand_in := hosted.stand_in(seat)) and stand_in.for_good:
                continue
            if stand_in:
                entries.append(
                    (["Wait for ", screen.player(seat)], partial(hosted.seat_bot, visitor, seat, None))
                )
            elif not hosted.grace_left(seat):
                entries.append(
                    (
                        ["Seat a bot for ", screen.player(seat)],
                        partial(hosted.seat_bot, visitor, seat, STAND_IN),
                    )
                )
        return entries

    def menu(self, screen: AnyGameScreen) -> list[Option]:
        entries = self._ways_on(screen)
        if self.playing and self.hosted.never_came:
            call_off = partial(self._app.lobby.games.give_up_waiting, self.visitor, self.hosted)
            entries.append((["Call the game off", Span("  It counts for nobody.", "dim")], call_off))
        if question := self._advance_question:
            entries.append((f"{question.title}, while you are away", partial(self._ask_in_advance, question)))
        if self._has_company:
            entries.append(("Who is here", lambda: self._app.push_screen(CompanyPage())))
            entries.append(("The terms", self._tell_terms))
        return entries

    # Answering in advance.

    @property
    def _advance_question(self) -> AdvanceQuestion | None:
        return (
            self.hosted.answers.question
            if self.playing and self.hosted.shared and not self.finished
            else None
        )

    def _advance_question_on_show(self, screen: AnyGameScreen) -> AdvanceQuestion | None:
        """It is offered when a player is about to leave: the game is slow, and waits for somebody else."""
        return (
            self._advance_question if self._slow and not (screen.question or screen.playback.busy) else None
        )

    def _advance_reminder(self, screen: AnyGameScreen) -> Line:
        question = self._advance_question_on_show(screen)
        if not (question and question.may_come_up(screen.view)):
            return []
        words, tap = (
            question.answers[self.hosted.answers.of(self.playing[0])],
            partial(self._ask_in_advance, question),
        )
        return [Span(f"{question.title}, while you are away: ", "dim", tap), Span(f"{words}.", "accent", tap)]

    def _ask_in_advance(self, question: AdvanceQuestion) -> None:
        hosted, given = self.hosted, self.hosted.answers.of(self.playing[0])
        choices: list[Option] = [
            (
                [words, Span("  (as now)" if answer == given else "", "dim")],
                partial(hosted.answer_in_advance, self.visitor, answer),
            )
            for answer, words in question.answers.items()
        ]
        choice = Choice(question.title, choices, [question.about])
        # An Enter too many, after a move, must change nothing.
        choice.menu.move([*question.answers].index(given))
        self._app.push_screen(choice)

    def _tell_terms(self) -> None:
        terms = self.hosted.terms
        lines = [
            f"Time: {wording.pace(terms.timing)}. {wording.timeout(terms.timing)}",
            "Rated, so there are no hints, undo or stand-ins."
            if terms.rated
            else f"Not rated. Hints are {'on' if terms.hints else 'off'}.",
            "Anyone can watch, and replay it afterwards." if terms.public else "It takes the code to watch.",
        ]
        self._app.tell(terms.title or f"Game {self.hosted.id}", "\n".join(lines))

    # After the game.

    def rematch(self, app: PageApp) -> None:
        if self._league is None:
            super().rematch(app)
        else:
            return_to_league(self._app, self._league)

    def play_again(self, app: PageApp) -> None:
        self.hosted.rematch.offer(self.visitor)

    def ask_about_rematch(self, by: str) -> None:
        """To close the box is to decline, so that whoever asked is never left waiting."""
        if not self.finished:
            return
        no, yes = partial(self.hosted.rematch.decline, self.visitor), partial(self.play_again, self._app)
        shortcuts = [Control("rematch", "play again", yes), Control("back", "decline", no)]
        self._app.push_screen(
            Choice(f"{by} wants a rematch", [("Not now", no), ("Play again", yes)], shortcuts=shortcuts)
        )
        self._app.ring()
