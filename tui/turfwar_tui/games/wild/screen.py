"""The table of Wild in the Streets: the cursor picks a plan, and Enter plays it."""

from collections.abc import Iterator, Sequence
from functools import partial

from turfwar_rules.core.game import Decision
from turfwar_rules.street.grid import mask_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.sight import between, seen_from
from turfwar_rules.table.timeline import Update
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Figure, Scene, View
from turfwar_tui.drawing.lines import Line
from turfwar_tui.drawing.look import side
from turfwar_tui.games.wild import narration, order, prompts, review, terrain
from turfwar_tui.games.wild.naming import Naming, event_name
from turfwar_tui.games.wild.plans import Plan, plan_at, plans_for, refused_at
from turfwar_tui.games.wild.sidebar import Sidebar
from turfwar_tui.play.review import Review
from turfwar_tui.play.skirmish.screen import SkirmishScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.battlefield import Canvas
from turfwar_tui.widgets.figures import stacked

WildUpdate = Update[View, ev.Event]

_CONFIRM = {"setup": "place", "events": "add it", "windows": "play it", "immediate": "play it"}
_PASS = {"moving": "stay", "attacking": "finish", "events": "add none", "windows": "keep it"}


class WildScreen(SkirmishScreen[View, ev.Event, do.Command, Plan]):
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
        """The figure that is acting, or being placed."""
        scene = self.scene
        if scene.activation:
            return scene.active
        return scene.figures[scene.queue[0]] if scene.queue and not scene.turn else None

    def gang_names(self) -> Sequence[str]:
        return [crew.name for crew in self.scene.setup.crews]

    def kind_of(self, cell: int) -> str:
        return terrain.kind_of(self.street, cell)

    def buildings(self) -> int:
        return self.scene.setup.board.walls

    def seats_by_cell(self) -> dict[int, int]:
        return {figure.cell: figure.seat for figure in self.scene.on_street()}

    def seen_from(self, cell: int) -> int:
        board = self.scene.setup.board
        return seen_from(board.grid, cell, board.floor, board.walls)

    def progress(self) -> str:
        return f"Turn {self.scene.turn} of {self.scene.setup.turns}" if self.scene.turn else "Set-up"

    def guards(self, decision: Decision) -> bool:
        return decision.question == "events"

    def secret(self, view: View) -> Line:
        return ["has ", event_name(view.secret), " in the deck"] if view.secret else ""

    def legend(self) -> list[Line]:
        return terrain.legend(self.look, f"{self.letters[0]}1")

    def narrate(self, before: View, update: WildUpdate) -> Sequence[Line]:
        return narration.narrate(Naming(update.view.scene, self.letters, self.look.marks), update.events)

    def review(self, updates: Sequence[WildUpdate]) -> Review:
        return review.review(self.naming, [update.events for update in updates])

    # Choosing.

    def enter(self) -> None:
        self.walking = None
        question, actor = self.question, self.actor
        self.plans = plans_for(self.view, question) if question else []
        self.plan = None
        if self.plans and (question != "moving" or self.plans[0].attack):
            self.offer(self.plans[0])
        elif actor and actor.cell >= 0:
            self.go_to(actor.cell)

    def cursor_moved(self) -> None:
        question = self.question
        if question and not (self.plan and self.plan.spot is None):
            listed = next((plan for plan in self.plans if plan.spot == self.cursor), None)
            self.plan = listed or plan_at(self.scene, question, self.cursor)

    def point_at(self, command: do.Command) -> None:
        listed = next((plan for plan in self.plans if plan.commands[0] == command), None)
        if listed:
            self.offer(listed)
        elif isinstance(command, do.Move | do.Place):
            self.go_to(command.cell)

    def _pick(self, plan: Plan) -> None:
        self.offer(plan)
        self.choose()

    def choose(self) -> None:
        assert self.question
        if self.plan is None:
            if refused := refused_at(self.scene, self.question, self.cursor):
                self.submit(refused)
            return
        first, *rest = self.plan.commands
        if self.allowed(self.plan.commands) and self.submit(first) and rest and self.question == "attacking":
            self.submit(rest[0])

    def table_controls(self) -> list[Control]:
        controls, question = [], self.question
        if question:
            staying = self.plan is not None and self.plan.commands == (do.Stay(),)
            label = "stay put" if staying else _CONFIRM.get(question, "confirm")
            controls.append(Control("confirm", label, self.choose))
            controls += self.cycling_controls()
            if question in _PASS:
                command = do.Stay() if question == "moving" else do.Pass()
                controls.append(Control("pass", _PASS[question], partial(self.submit, command)))
            if question == "events":
                controls += [
                    Control("down", "", partial(self.cycle, 1)),
                    Control("up", "", partial(self.cycle, -1)),
                ]
            if question == "setup":
                controls.append(Control("auto", "set up for me", self.delegate))
        return controls

    # Drawing.

    def prompt(self) -> Line:
        assert self.viewer is not None
        assert self.question
        return prompts.prompt(self.naming, self.viewer, self.question, self.plan)

    def draw_strip(self, width: int, height: int) -> list[Line]:
        return order.strip(self.naming, width, height)

    def draw_order(self, width: int) -> list[Line]:
        return order.in_full(self.naming, width)

    def paint_ground(self, canvas: Canvas) -> None:
        scene, question = self.scene, self.question
        if question == "moving":
            routes = movement.Routes(scene, scene.active)
            canvas.shade(routes.walk, "walk", "walk", 22)
            canvas.shade(routes.cells & ~routes.walk, "run", "run", 11)
        elif question == "setup" and self.actor:
            canvas.shade(movement.setup_cells(scene, self.actor), side(self.actor.seat), "open", 7)
        elif question in ("hiding", "transit"):
            canvas.shade(
                mask_of(plan.spot for plan in self.plans if plan.spot is not None), "walk", "walk", 35
            )

    def paint_figures(self, canvas: Canvas) -> None:
        scene, naming, plan, actor = self.scene, self.naming, self.plan, self.actor
        attack = plan.attack if plan and plan.attack else scene.attack
        if attack and attack.kind == "throw":
            start = plan.path[-1] if plan and plan.path else scene.figures[attack.attacker].cell
            canvas.trace(
                between(self.field.grid, start, scene.figures[attack.defender].cell), "bold warn", "aim"
            )
        if plan and actor:
            self.paint_path(canvas, plan, naming.label(actor), actor.seat)
        for figure in scene.figures:
            if figure.where == "hidden":
                canvas.put(figure.cell, naming.label(figure), f"underline {side(figure.seat)}")
        for figure in scene.on_street():
            cell = self.walking[1] if self.walking and self.walking[0] == figure.id else figure.cell
            hearts = naming.hearts(figure)[0].text
            canvas.figure(cell, naming.label(figure), figure.seat, active=figure == actor, below=hearts)

    def draw_sidebar(self, width: int, height: int) -> list[Line]:
        scene, plan, actor, question = self.scene, self.plan, self.actor, self.question
        panel = Sidebar(self.naming, width)
        seat = self.viewer or 0
        blocks: list[list[Line]] = [panel.figure(actor)] if actor else []
        if question == "events":
            blocks = [panel.stash(seat, self.plans, plan, self._pick)]
        elif question in ("windows", "immediate") and (card := scene.held[seat]):
            blocks = [panel.held_event(card), [] if scene.attack else panel.cell(self.cursor, None)]
        elif attack := plan.attack if plan and plan.attack else scene.attack:
            blocks.append(panel.odds(attack))
        else:
            blocks.append(panel.cell(self.cursor, actor))
            if (
                plan
                and len(plan.commands) == 1
                and plan.path
                and not movement.boards_at(scene, plan.path[-1])
            ):
                blocks[-1] += panel.onward(plan)
        blocks.append(panel.holdings(None if self.hot_seat else self.view.secret))
        return stacked(blocks, self.roster(panel.roster, width, max(4, height - 13)), height)

    def act_out(self, update: WildUpdate) -> Iterator[float]:
        figures = self.scene.figures
        for event in update.events:
            match event:
                case ev.Placed(cell=cell):
                    self.field.reveal(cell)
                case ev.Moved(figure=figure, path=path) if len(path) > 1:
                    yield from self.walk(figure, path)
                case ev.AttackDeclared(attack=attack):
                    yield from self.strike(figures[attack.attacker].cell, figures[attack.defender].cell)
