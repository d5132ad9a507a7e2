"""The table of Mean Streets: a figure is in hand, the cursor picks its plan, and Enter plays it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from turfwar_rules.bots.mean.policy import precedence
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean import flow
from turfwar_rules.mean.control import command_range
from turfwar_rules.mean.state import Figure, Scene, View
from turfwar_rules.table.timeline import Update
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import side
from turfwar_tui.games.mean import narration, order, paint, prompts, recent, review, terrain
from turfwar_tui.games.mean.activation import Activation
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.plans import Plan, free_blow, placement_at, plans_for, refused_at
from turfwar_tui.games.mean.position import MeanPosition
from turfwar_tui.games.mean.sidebar import Sidebar
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.review import Review
from turfwar_tui.play.skirmish.screen import SkirmishScreen
from turfwar_tui.play.skirmish.side_layout import packed
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.canvas import Canvas

MeanUpdate = Update[View, ev.Event]

_CONFIRM = {"deployment": "place", "command": "give it"}
_AUTO = {"deployment": "set up for me", "command": "share them for me"}


class MeanScreen(SkirmishScreen[View, ev.Event, do.Command, MeanPosition, Plan]):
    MOVES = ("deployment", "activating", "actions")

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode)
        self.turn: Activation | None = None
        """The choices of the figure in hand. It is activated only when it does something."""
        self._picked: tuple[int, int] | None = None
        """The turn in which a figure was last taken in hand, and that figure."""
        self._initiative = ev.InitiativeRolled((), ())
        self._rolling: ev.AttackRolled | None = None
        self._rested = self.cursor
        """Where the latest update left the cursor."""

    def position_of(self, view: View) -> MeanPosition:
        return MeanPosition(view, Naming(view.scene, self.look.marks, self.home))

    @property
    def scene(self) -> Scene:
        return self.view.scene

    @property
    def naming(self) -> Naming:
        return self.position.naming

    @property
    def actor(self) -> Figure | None:
        return self.turn.figure if self.turn else self.naming.in_play()

    @property
    def mover(self) -> int | None:
        return self.actor.id if self.actor else None

    def progress(self) -> str:
        return f"Turn {self.scene.turn} of {self.scene.setup.turns}" if self.scene.turn else "Set-up"

    def legend(self) -> list[Line]:
        return terrain.legend(self.look)

    def narrate(self, before: View, update: MeanUpdate) -> Sequence[Line]:
        naming = self.position_at(update.view).naming
        return [
            *([] if update.step else [narration.briefing(naming), *narration.marked(naming)]),
            *narration.narrate(naming, update.events),
        ]

    def review(self, updates: Sequence[MeanUpdate]) -> Review:
        return review.review(self.naming, [update.events for update in updates])

    # Choosing.

    def enter(self) -> None:
        self._rolling = None
        self._initiative = recent.initiative(
            lambda step: self.past.at(step).events, self.now.step, self.scene.order
        )
        super().enter()

    def offer_choices(self) -> None:
        scene, question = self.scene, self.question
        self.turn = self.plan = None
        if question == "actions":
            self._take_up(scene.active)
        elif question == "activating":
            waiting = self._waiting_figures()
            self._take_up(next((one for one in waiting if (scene.turn, one.id) == self._picked), waiting[0]))
        elif question:
            self.plans = plans_for(scene, question)
            self.offer(self.plans[0])
        else:
            self.plans = []
            if self.actor and self.actor.cell >= 0:
                self.place_cursor(self.actor.cell)
        self._rested = self.cursor

    def _waiting_figures(self) -> list[Figure]:
        """The strong and those in a melee come last, so that their friends can first outnumber the enemy."""
        waiting = self.scene.yet_to_act()
        # A lesson goes down the roster.
        return list(waiting) if self.mode.scripted else sorted(waiting, key=partial(precedence, self.scene))

    def _take_up(self, figure: Figure, kept: int = 0) -> None:
        self._picked = self.scene.turn, figure.id
        self.turn = Activation(self.scene, figure, kept)
        self.plans = self.turn.plans()
        # An advance that would leave the figure off the screen gives way to a shorter one.
        advances = takewhile(lambda plan: plan.deed == "go", self.plans)
        self.offer(
            next((plan for plan in advances if self.field.fits(figure.cell, plan.spot)), self.plans[0])
        )

    def _next_figure(self) -> None:
        assert self.turn
        waiting = self._waiting_figures()
        self._take_up(waiting[(waiting.index(self.turn.figure) + 1) % len(waiting)])

    def _add_extra(self, by: int) -> None:
        assert self.turn
        assert self.plan
        was = self.plan
        self._take_up(self.turn.figure, was.room - max(0, min(was.extra + by, was.room)))
        self.offer(next(plan for plan in self.plans if (plan.spot, plan.deed) == (was.spot, was.deed)))

    def _browse(self, plans: Sequence[Plan]) -> None:
        """Offers one of these at the cursor, or else the next of them."""
        here = [plan for plan in plans if plan.spot == self.cursor and plan != self.plan]
        self.cycle(1, here or plans)

    def cursor_moved(self) -> None:
        if self.turn:
            self.plan = self.turn.at(self.cursor)
        elif self.question == "deployment":
            self.plan = placement_at(self.scene, self.cursor)
        else:
            self.plan = next((plan for plan in self.plans if plan.spot == self.cursor), None)

    def found(self, cell: int) -> None:
        waiting = self.scene.yet_to_act() if self.question == "activating" else []
        if figure := next((figure for figure in waiting if figure.cell == cell), None):
            self._take_up(figure)
        else:
            self.go_to(cell)

    def point_at(self, command: do.Command) -> None:
        if isinstance(command, do.Activate):
            self._take_up(self.scene.figures[command.figure])
        if self.turn:
            self.offer(self.turn.just(command))
        elif isinstance(command, do.Place):
            self.go_to(command.cell)
        else:
            self.plan = next((plan for plan in self.plans if plan.last == command), None)
            if self.plan:
                self.offer(self.plan)

    def choose(self) -> None:
        assert self.question
        plan, turn = self.plan, self.turn
        if plan and plan.deed == "select":
            self._switch_to(self.scene.on_street(1 << plan.spot)[0])
        elif plan:
            self._play(*plan.commands)
        elif turn:
            self.attempt(partial(turn.planner.rehearse, [turn.refused_at(self.cursor)]))
        elif refused := refused_at(self.scene, self.question, self.cursor):
            self.submit(refused)

    def _switch_to(self, figure: Figure) -> None:
        if self.question == "activating" or (self.submit(do.Pass()) and self.question == "activating"):
            self._take_up(figure)

    def _play(self, *commands: do.Command) -> None:
        if self.turn and not self.turn.begun:
            commands = (do.Activate(self.turn.figure.id), *commands)
        self.orders.give(commands)

    def upsets(self, event: ev.Event) -> bool:
        return isinstance(event, ev.ActivationEnded) or (
            isinstance(event, ev.LeaveRolled) and not event.escaped
        )

    def obvious_answer(self) -> do.Command | None:
        return free_blow(self.plans) if self.question == "weapons" else None

    def _end_phase(self) -> None:
        """One key, unless it would throw away a turn in which nobody has acted."""
        scene = self.scene
        assert scene.seat is not None
        if (
            self.question == "activating"
            and scene.yet_to_act() == scene.gang(scene.seat)
            and self.first_time()
        ):
            again = self.app.keymap.label("end_phase")
            self.notice = [Span(f"Nobody has acted yet. Press {again} again to give up the turn.", "warn")]
        else:
            self.submit(do.EndPhase())

    def table_controls(self) -> list[Control]:
        question = self.question
        if not question:
            return []
        controls = [Control("confirm", _CONFIRM.get(question, "go"), self.choose)]
        controls += self.cycling_controls()
        if question in _AUTO:
            return [*controls, Control("auto", _AUTO[question], self.delegate)]
        if not self.turn:
            return [*controls, Control("pass", "decline", partial(self.submit, do.Pass()))]
        return [
            *controls,
            Control("pass", "done", partial(self._play, do.Pass())),
            Control("end_phase", "end phase", self._end_phase),
            # The sidebar names these, which leaves the key bar room for undo.
            *(control._replace(label="") for control in (*self._figure_controls(), *self._extra_controls())),
        ]

    def _figure_controls(self) -> list[Control]:
        if not (turn := self.turn):
            return []
        sway = "/".join(dict.fromkeys(plan.deed for plan in turn.sways))
        offers = (
            (not turn.begun, Control("next_figure", "next figure", self._next_figure)),
            (turn.throws, Control("throw", "throw", partial(self._browse, turn.throws))),
            (turn.can_ready, Control("ready", "ready", partial(self._play, do.ReadyWeapon()))),
            (turn.sways, Control("sway", sway, partial(self._browse, turn.sways))),
        )
        return [control for possible, control in offers if possible]

    def _extra_controls(self) -> list[Control]:
        if not (self.plan and self.plan.room):
            return []
        return [
            Control("no_extra", "fewer", partial(self._add_extra, -1)),
            Control("extra", "more", partial(self._add_extra, 1)),
        ]

    # Drawing.

    def prompt(self) -> Line:
        assert self.question
        if self.turn:
            return prompts.action_prompt(self.naming, self.turn, self.plan, self.outer_size.width - 2)
        return prompts.prompt(self.naming, self.question, self.plan)

    def draw_order_briefly(self, width: int) -> Line:
        return order.briefly(self.naming, self._initiative, width)

    def draw_cards(self, width: int, height: int) -> list[Line]:
        return order.cards(self.naming, self._initiative, width)

    def draw_order(self, width: int) -> list[Line]:
        return order.in_full(self.naming, self._initiative, width)

    def paint_ground(self, canvas: Canvas) -> None:
        scene, actor = self.scene, self.actor
        if self.turn:
            paint.reach(canvas, self.turn)
        elif scene.seat is not None and scene.phase == "deployment":
            canvas.shade(flow.deployment_cells(scene, scene.seat), side(scene.seat), "walk", 22)
        elif scene.pool and actor:
            canvas.shade(command_range(scene, actor), side(actor.seat), "open", 20)

    def paint_plan(self, canvas: Canvas) -> None:
        if self.plan:
            paint.aim(canvas, self.scene, self.plan)

    def draw_focus(self, width: int, *, tight: bool) -> list[list[Line]]:
        scene, plan, panel = self.scene, self.plan, Sidebar(self.position, width, tight=tight)
        rolled = [event for event in self.now.events if isinstance(event, ev.AttackRolled)]
        watching = not self.question and (self.playback.busy or self.cursor == self._rested)
        if plan and plan.attack:
            blocks = [panel.choice(plan)]
        elif self._rolling or (rolled and watching):
            blocks = [panel.result(self._rolling or rolled[-1])]
        elif tight and not scene.turn and scene.setup.has_objectives:
            # A small screen has nowhere else for the whole briefing, and set-up has little else to show.
            blocks = [panel.text(narration.briefing(self.naming))]
        elif scene.pool and (plan or watching):
            blocks = panel.pool(scene.pool, plan.target if plan else None)
        else:
            actor, other = self.actor, next(iter(scene.on_street(1 << self.cursor)), None)
            shown = [other or actor] if tight or not other or other == actor else [actor, other]
            ground = [*(panel.arrival(plan) if plan else ()), *panel.ground(self.cursor, actor)]
            blocks = [*(panel.figure(figure) for figure in shown if figure), ground]
        keys = [self.key_label(control) for control in (*self._extra_controls(), *self._figure_controls())]
        # A narrow key bar may have no room for finding, which is named here if that takes no extra row.
        finding = [self.key_label(one) for one in self.reading_controls() if one.action == "find" and tight]
        return [*blocks, min(packed([*keys, *finding], width), packed(keys, width), key=len)]

    def act_out(self, update: MeanUpdate) -> Iterator[float]:
        """The side panel shows an attack's dice while it lands."""
        self._rolling = next((event for event in update.events if isinstance(event, ev.AttackRolled)), None)
        return super().act_out(update)
