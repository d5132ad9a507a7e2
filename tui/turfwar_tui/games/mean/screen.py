"""The table of Mean Streets: a figure is in hand, the cursor picks its plan, and Enter plays it."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import takewhile

from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean import flow
from turfwar_rules.mean.control import command_range
from turfwar_rules.mean.state import Figure, Scene, View
from turfwar_rules.street.grid import cells_of, mask_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.table.timeline import Update
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import side
from turfwar_tui.games.mean import narration, order, paint, prompts, review, terrain
from turfwar_tui.games.mean.activation import Activation
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.plans import Plan, placement_at, plans_for, refused_at
from turfwar_tui.games.mean.recent import Recent, recent
from turfwar_tui.games.mean.sidebar import Sidebar
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.review import Review
from turfwar_tui.play.skirmish.screen import SkirmishScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.battlefield import Canvas
from turfwar_tui.widgets.figures import stacked

MeanUpdate = Update[View, ev.Event]

_CONFIRM = {"deployment": "place", "command": "give it", "weapons": "do it", "knockback": "do it"}
_AUTO = {"deployment": "set up for me", "command": "share them for me"}


class MeanScreen(SkirmishScreen[View, ev.Event, do.Command, Plan]):
    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode)
        self.turn: Activation | None = None
        """The choices of the figure in hand. It is activated only when it does something."""
        self._picked: tuple[int, int] | None = None
        """The turn in which a figure was last taken in hand, and that figure."""
        self._midway: set[int] = set()
        """The steps at which a plan was half played."""
        self._recent = Recent()
        self._rolling: ev.AttackRolled | None = None
        self._range = 0
        self._tap_key = cache(lambda key: partial(self.press, key))
        self._rested = self.cursor
        """Where the latest update left the cursor."""

    @property
    def scene(self) -> Scene:
        return self.view.scene

    @property
    def naming(self) -> Naming:
        return Naming(self.scene, self.letters, self.look.marks)

    @property
    def street(self) -> StreetMap:
        return self.scene.setup.map

    @property
    def actor(self) -> Figure | None:
        return self.turn.figure if self.turn else self.naming.in_play()

    def gang_names(self) -> Sequence[str]:
        return [gang.name for gang in self.scene.setup.gangs]

    def kind_of(self, cell: int) -> str:
        return terrain.kind_of(self.street, cell)

    def buildings(self) -> int:
        return self.street.cells("#*^_DW")

    def seats_by_cell(self) -> dict[int, int]:
        return {figure.cell: figure.seat for figure in self.scene.on_street()}

    def seen_from(self, cell: int) -> int:
        board, opened = self.scene.setup.board, self.scene.opened
        return mask_of(other for other in cells_of(board.floor(opened)) if board.sees(cell, other, opened))

    def progress(self) -> str:
        turn, setup = self.scene.turn, self.scene.setup
        return f"{setup.staged.mission.title}, " + (f"turn {turn} of {setup.turns}" if turn else "set-up")

    def legend(self) -> list[Line]:
        return terrain.legend(self.look, self.letters[0])

    def narrate(self, before: View, update: MeanUpdate) -> Sequence[Line]:
        naming = Naming(update.view.scene, self.letters, self.look.marks)
        return [
            *([] if update.step else [narration.briefing(naming)]),
            *narration.narrate(naming, update.events),
        ]

    def review(self, updates: Sequence[MeanUpdate]) -> Review:
        return review.review(self.naming, [update.events for update in updates])

    # Choosing.

    def enter(self) -> None:
        scene, question = self.scene, self.question
        self.walking = self.turn = self.plan = self._rolling = None
        seat = self.mode.seat(self.viewer)
        self._recent = recent(lambda step: seat.update(step).events, self.now.step)
        self._range = command_range(scene, self.actor) if scene.pool and self.actor else 0
        if question == "actions":
            self._take_up(scene.active)
        elif question == "activating":
            waiting = scene.yet_to_act()
            self._take_up(next((one for one in waiting if (scene.turn, one.id) == self._picked), waiting[0]))
        elif question:
            self.plans = plans_for(scene, question)
            self.offer(self.plans[0])
        else:
            self.plans = []
            if self.actor and self.actor.cell >= 0:
                self.place_cursor(self.actor.cell)
        self._rested = self.cursor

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
        waiting = self.scene.yet_to_act()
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
        """One after another, until one is refused or a figure fails to leave its melee."""
        if self.turn and not self.turn.begun:
            commands = (do.Activate(self.turn.figure.id), *commands)
        if not self.allowed(commands):
            return
        self._midway = {step for step in self._midway if step < self.now.step}
        for index, command in enumerate(commands):
            if index:
                held = any(
                    isinstance(event, ev.LeaveRolled) and not event.escaped for event in self.now.events
                )
                if held or self.question != "actions":
                    return
                self._midway.add(self.now.step)
            if not self.submit(command):
                return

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

    def undo(self) -> None:
        """Takes back all that one key played."""
        step = self.now.step
        super().undo()
        if self.now.step < step and self.now.step in self._midway and self.now.can_undo:
            self.undo()

    def table_controls(self) -> list[Control]:
        question = self.question
        if not question:
            return []
        controls = [Control("confirm", _CONFIRM.get(question, "confirm"), self.choose)]
        controls += self.cycling_controls()
        if question in _AUTO:
            return [*controls, Control("auto", _AUTO[question], self.delegate)]
        if not self.turn:
            return [*controls, Control("pass", "decline", partial(self.submit, do.Pass()))]
        return [
            *controls,
            Control("pass", "finish", partial(self._play, do.Pass())),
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
            return prompts.action_prompt(self.naming, self.turn, self.plan, self.size.width - 2)
        return prompts.prompt(self.naming, self.question, self.plan)

    def draw_strip(self, width: int, height: int) -> list[Line]:
        return order.strip(self.naming, self._recent.initiative, width, height)

    def draw_order(self, width: int) -> list[Line]:
        return order.in_full(self.naming, self._recent.initiative, width)

    def paint_ground(self, canvas: Canvas) -> None:
        scene = self.scene
        if self.turn:
            paint.reach(canvas, self.turn)
        elif scene.seat is not None and scene.phase == "deployment":
            canvas.shade(flow.deployment_cells(scene, scene.seat), side(scene.seat), "walk", 22)
        elif scene.seat is not None:
            canvas.shade(self._range, side(scene.seat), "open", 20)

    def paint_figures(self, canvas: Canvas) -> None:
        scene, naming, plan, actor = self.scene, self.naming, self.plan, self.actor
        paint.signs(canvas, scene)
        paint.openings(canvas, scene)
        paint.mission(canvas, naming)
        if plan and actor:
            paint.aim(canvas, scene, plan)
            self.paint_path(canvas, plan, naming.label(actor), actor.seat)
        for figure in scene.on_street():
            cell = self.walking[1] if self.walking and self.walking[0] == figure.id else figure.cell
            paint.piece(canvas, naming, figure, cell, active=figure == actor)

    def _key(self, control: Control) -> Line:
        keymap = self.app.keymap
        tap = self._tap_key(keymap.keys[control.action][0])
        return [Span(keymap.label(control.action), "bold accent", tap), Span(f" {control.label}", "", tap)]

    def draw_sidebar(self, width: int, height: int) -> list[Line]:
        scene, plan, actor, panel = self.scene, self.plan, self.actor, Sidebar(self.naming, width)
        morale = [panel.morale(test) for test in self._recent.morale]
        rolled = [event for event in self.now.events if isinstance(event, ev.AttackRolled)]
        watching = not self.question and (self.playback.busy or self.cursor == self._rested)
        if plan and plan.attack:
            extras = [self._key(control) for control in self._extra_controls()]
            blocks = [panel.choice(plan, extras), *morale]
        elif self._rolling or (rolled and watching):
            blocks = [panel.result(self._rolling or rolled[-1]), *morale]
        elif scene.pool and (plan or watching):
            blocks = [*morale, panel.pool(scene.pool, plan.target if plan else None)]
        else:
            blocks = [*morale, panel.figure(actor) if actor else []]
            blocks.append([*(panel.arrival(plan) if plan else ()), *panel.cell(self.cursor, actor)])
        keys = panel.keys([self._key(control) for control in self._figure_controls()])
        room = max(height - len(keys), len(blocks[0]))
        # Two columns leave room for names; more are the last resort.
        rows = max(5, min(height - 14, (len(scene.figures) + 1) // 2))
        return [*stacked(blocks, self.roster(panel.roster, width, rows), room)[:room], *keys]

    def act_out(self, update: MeanUpdate) -> Iterator[float]:
        figures = self.scene.figures
        for event in update.events:
            match event:
                case ev.Placed(cell=cell):
                    self.field.reveal(cell)
                case ev.Moved(figure=figure, path=path):
                    yield from self.walk(figure, path)
                case ev.KnockedBack(figure=figure, cell=cell):
                    yield from self.walk(figure, (figures[figure].cell, cell))
                case ev.AttackRolled(attack=attack):
                    self._rolling = event
                    yield from self.strike(figures[attack.attacker].cell, figures[attack.defender].cell)
                case ev.Opened(cell=cell) | ev.Tagged(cell=cell):
                    yield from self.flash([cell], "missile", 1)
                case ev.Inspired(figure=figure) | ev.Intimidated(figure=figure) | ev.Fled(figure=figure):
                    yield from self.flash([figures[figure].cell], "shout", 1)
