"""The table of Wild in the Streets: the cursor picks a plan, and Enter plays it."""

from collections.abc import Sequence
from functools import partial

from turfwar_rules.core.game import Decision
from turfwar_rules.street.grid import mask_of
from turfwar_rules.street.sight import between
from turfwar_rules.table.timeline import Update
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Attack, Figure, Scene, View
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.drawing.look import side
from turfwar_tui.games.wild import narration, order, prompts, review, terrain
from turfwar_tui.games.wild.event_keys import event_controls
from turfwar_tui.games.wild.hand import Hand, in_hand
from turfwar_tui.games.wild.held import HeldEvent
from turfwar_tui.games.wild.mover import Plan
from turfwar_tui.games.wild.naming import Naming, event_name
from turfwar_tui.games.wild.plans import hides, plan_at, plans_for, refused_at, throws
from turfwar_tui.games.wild.position import WildPosition
from turfwar_tui.games.wild.sidebar import Sidebar
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.review import Review
from turfwar_tui.play.skirmish.screen import SkirmishScreen
from turfwar_tui.play.skirmish.side_layout import packed
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.canvas import Canvas

WildUpdate = Update[View, ev.Event]

_CONFIRM = {"setup": "place", "events": "add it", "windows": "play it", "immediate": "play it"}
_PASS = {"moving": "stay", "attacking": "finish", "events": "add none", "windows": "keep it"}


class WildScreen(SkirmishScreen[View, ev.Event, do.Command, WildPosition, Plan]):
    MOVES = ("setup", "hiding", "transit", "moving", "attacking")

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode)
        self.hand: Hand | None = None
        """Set while the player is asked something."""
        self.held_events: dict[int, HeldEvent] = {}

    def position_of(self, view: View) -> WildPosition:
        return WildPosition(view, Naming(view.scene, self.look.marks, self.home))

    @property
    def scene(self) -> Scene:
        """With the figure in hand already active."""
        return (self.hand.view if self.hand else self.view).scene

    @property
    def naming(self) -> Naming:
        return self.position.naming

    @property
    def actor(self) -> Figure | None:
        """The figure that is in hand, acting or being placed."""
        scene = self.scene
        if scene.activation:
            return scene.active
        return scene.figures[scene.queue[0]] if scene.queue and not scene.turn else None

    @property
    def mover(self) -> int | None:
        return self.actor.id if self.actor else None

    @property
    def held(self) -> HeldEvent | None:
        scene, seat = self.scene, self.viewer
        if seat is None or seat not in self.mode.playing or not (card := scene.held[seat]) or card.immediate:
            return None
        if seat not in self.held_events or (self.held_events[seat].card, self.held_events[seat].turn) != (
            card,
            scene.turn,
        ):
            self.held_events[seat] = HeldEvent(seat, card, scene.turn)
        return self.held_events[seat]

    def progress(self) -> str:
        return f"Turn {self.scene.turn} of {self.scene.setup.turns}" if self.scene.turn else "Set-up"

    def guards(self, decision: Decision) -> bool:
        return decision.question == "events"

    def secret(self, view: View) -> Line:
        return ["has ", event_name(view.secret), " in the deck"] if view.secret else ""

    def legend(self) -> list[Line]:
        return terrain.legend(self.look)

    def narrate(self, before: View, update: WildUpdate) -> Sequence[Line]:
        naming = self.position_at(update.view).naming
        briefed = not update.step and naming.scene.setup.has_objectives
        return [*([narration.briefing(naming)] if briefed else []), *narration.narrate(naming, update.events)]

    def draw_story(self, width: int, height: int) -> list[list[Span]]:
        """The briefing stays up for the whole of a mission's set-up."""
        if self.scene.turn or not self.scene.setup.has_objectives:
            return super().draw_story(width, height)
        return paragraphs([narration.briefing(self.naming)], width)[:height]

    def review(self, updates: Sequence[WildUpdate]) -> Review:
        return review.review(self.naming, [update.events for update in updates])

    # Choosing.

    def offer_choices(self) -> None:
        self._take_up(None)

    def _take_up(self, figure: int | None) -> None:
        question, self.plan = self.question, None
        if question and not self.asks_everything:
            self.hand = in_hand(self.view, question, figure)
        else:
            self.hand = Hand(question, self.view) if question else None
        self.plans = plans_for(self.hand.view, self.hand.question) if self.hand else []
        chosen = [
            plan for plan in self.plans if figure is not None and plan.commands == (do.Activate(figure),)
        ]
        if self.plans:
            self.offer((chosen or self.plans)[0])
        elif self.actor and self.actor.cell >= 0:
            self.place_cursor(self.actor.cell)
            self.cursor_moved()

    def _mates(self) -> list[Figure]:
        """The figures that could be taken in hand, while none has been activated."""
        scene = self.view.scene
        choosing = self.question == "activating" and not self.asks_everything
        return [scene.figures[figure] for figure in scene.queue] if choosing else []

    def _mate_at(self, cell: int) -> Figure | None:
        return next((mate for mate in self._mates() if mate.cell == cell and mate.id != self.mover), None)

    def _next_figure(self) -> None:
        mates = [mate.id for mate in self._mates()]
        last = self.plan.commands[0] if self.plan and self.mover is None else None
        now = last.figure if isinstance(last, do.Activate) else self.mover
        self._take_up(mates[(mates.index(now) + 1) % len(mates)] if now in mates else mates[0])

    def cursor_moved(self) -> None:
        if not self.hand or (self.plan and self.plan.spot is None):
            return
        if mate := self._mate_at(self.cursor):
            self.plan = Plan(self.cursor, (do.Activate(mate.id),))
        else:
            listed = next((plan for plan in self.plans if plan.spot == self.cursor), None)
            eager = not self.asks_everything
            self.plan = listed or plan_at(self.scene, self.hand.question, self.cursor, eager=eager)

    def found(self, cell: int) -> None:
        if mate := self._mate_at(cell):
            self._take_up(mate.id)
        else:
            self.go_to(cell)

    def point_at(self, command: do.Command) -> None:
        if isinstance(command, do.Activate):
            self._take_up(command.figure)
        elif listed := next((plan for plan in self.plans if plan.commands[0] == command), None):
            self.offer(listed)
        elif isinstance(command, do.Move | do.Place):
            self.go_to(command.cell)

    def press(self, key: str) -> None:
        """The events on offer are numbered, and there is no cursor for the digits to move."""
        numbered = dict(zip("123456789", self.plans, strict=False)) if self.question == "events" else {}
        if key in numbered and not (self.playback.busy or self.finder):
            self._pick(numbered[key])
        else:
            super().press(key)

    def _pick(self, plan: Plan) -> None:
        self.offer(plan)
        self.choose()

    def choose(self) -> None:
        assert self.hand
        if self.plan is None:
            if refused := refused_at(self.scene, self.hand.question, self.cursor):
                self.attempt(partial(self.hand.rehearse, refused))
        elif isinstance(first := self.plan.commands[0], do.Activate) and self.hand.prelude:
            self._take_up(first.figure)
        else:
            self._play(*self.plan.commands)

    def _play(self, *commands: do.Command) -> None:
        assert self.hand
        if commands == (do.Pass(),) and self.hand.question == "windows" and self.held:
            self.held.kept(self.view)
        self.orders.give((*self.hand.prelude, *commands))

    def upsets(self, event: ev.Event) -> bool:
        return isinstance(event, ev.EventPlayed | ev.ActivationEnded)

    def obvious_answer(self) -> do.Command | None:
        assert self.hand
        scene = self.scene
        if self.question == "windows" and self.held:
            if self.hand.prelude:
                return do.Pass() if self.orders.under_way else None
            return None if self.now.seq == self.mode.waited_at else self.held.answer(self.view)
        if self.question == "activating" and all(
            scene.figures[one].where != "street" for one in self.view.scene.queue
        ):
            return do.Activate(scene.queue[0])
        return None

    def table_controls(self) -> list[Control]:
        if not self.hand:
            return []
        question, staying = self.hand.question, self.plan is not None and self.plan.commands == (do.Stay(),)
        controls = [Control("confirm", "stay put" if staying else _CONFIRM.get(question, "go"), self.choose)]
        controls += self.cycling_controls()
        if question in _PASS:
            command = do.Stay() if question == "moving" else do.Pass()
            controls.append(Control("pass", "" if staying else _PASS[question], partial(self._play, command)))
        if question == "events":
            controls += [
                Control("down", "", partial(self.cycle, 1)),
                Control("up", "", partial(self.cycle, -1)),
            ]
        if question == "setup":
            controls.append(Control("auto", "set up for me", self.delegate))
        # The side panel names these.
        named = (*self._side_controls(), *self._deed_controls())
        return [*controls, *(control._replace(label="") for control in named)]

    def _deed_controls(self) -> list[Control]:
        """Each goes through the plans of one kind, which Tab would reach only after the fights."""
        kinds = ("aim", "throw", throws(self.plans)), ("hide", "hide", hides(self.plans))
        return [
            Control(action, label, partial(self.cycle, 1, plans)) for action, label, plans in kinds if plans
        ]

    def _side_controls(self) -> list[Control]:
        controls = [Control("next_figure", "next figure", self._next_figure)] if self._mates() else []
        if self.hand and (held := self.held) and not self.asks_everything:
            controls += event_controls(held, self.hand, self.plan and self.plan.attack, self.orders.give)
        return controls

    # Drawing.

    def _planned_attack(self) -> tuple[Attack, str | None] | None:
        """The attack in hand, as any event armed with it would make it, and that event's name."""
        if not (self.plan and (attack := self.plan.attack)):
            return None
        held = self.held
        return (
            (held.applied(attack), held.card.name)
            if held and held.arms(self.scene, attack)
            else (attack, None)
        )

    def destination(self) -> int | None:
        last = self.plan.commands[-1] if self.plan else None
        boards = isinstance(last, do.Move) and movement.boards_at(self.scene, last.cell)
        return -1 if boards or isinstance(last, do.Hide) else super().destination()

    def prompt(self) -> Line:
        assert self.viewer is not None
        assert self.hand
        asking = prompts.Asking(
            self.scene, self.viewer, self.hand.question, self.plan, self._planned_attack()
        )
        return prompts.prompt(self.naming, asking, self.outer_size.width - 2)

    def draw_order_briefly(self, width: int) -> Line:
        return order.briefly(self.naming, width)

    def draw_cards(self, width: int, height: int) -> list[Line]:
        return order.cards(self.naming, width)

    def draw_order(self, width: int) -> list[Line]:
        return order.in_full(self.naming, width)

    def paint_ground(self, canvas: Canvas) -> None:
        scene, question = self.scene, self.hand.question if self.hand else None
        if question == "moving":
            routes = movement.Routes(scene, scene.active)
            canvas.shade(routes.walk, "walk", "walk", 24)
            canvas.shade(routes.cells & ~routes.walk, "walk", "run", 11, ink="run")
        elif question == "setup" and self.actor:
            canvas.shade(movement.setup_cells(scene, self.actor), side(self.actor.seat), "open", 7)
        elif question in ("hiding", "transit"):
            canvas.shade(
                mask_of(plan.spot for plan in self.plans if plan.spot is not None), "walk", "walk", 35
            )

    def paint_plan(self, canvas: Canvas) -> None:
        scene, plan = self.scene, self.plan
        attack = plan.attack if plan and plan.attack else scene.attack
        if attack and attack.kind == "throw":
            start = plan.path[-1] if plan and plan.path else scene.figures[attack.attacker].cell
            canvas.trace(between(canvas.grid, start, scene.figures[attack.defender].cell), "bold warn", "aim")

    def draw_focus(self, width: int, *, tight: bool) -> list[list[Line]]:
        scene, question = self.scene, self.hand.question if self.hand else None
        panel, seat = Sidebar(self.position, scene, width, tight=tight), self.viewer or 0
        if question == "events":
            return panel.stash(seat, self.plans, self.plan, self._pick)
        if question in ("windows", "immediate") and (card := scene.held[seat]):
            blocks = [
                panel.odds(scene.attack) if scene.attack else self._under_cursor(panel),
                panel.held_event(card),
            ]
        elif attack := planned[0] if (planned := self._planned_attack()) else scene.attack:
            blocks = [[] if tight else panel.figure(scene.figures[attack.attacker])[:2], panel.odds(attack)]
        else:
            blocks = [self._under_cursor(panel)]
        controls = self._side_controls()
        # A tight panel leaves the second key of an event to the help, but for when the event is on offer.
        named = [one for one in controls if not tight or one.action != "ask_when" or question == "windows"]
        own = self.viewer if any(control.action != "next_figure" for control in controls) else None
        holdings = panel.holdings(
            None if self.hot_seat else self.view.secret, self.viewer, own if tight else None
        )
        keys, deeds = ([*map(self.key_label, some)] for some in (named, self._deed_controls()))
        rows = packed([*keys, *deeds], width)
        # In a tight panel, a row for throwing and hiding would cost the roster a name.
        return [*blocks, [*holdings, *(min(rows, packed(keys, width), key=len) if tight else rows)]]

    def _under_cursor(self, panel: Sidebar) -> list[Line]:
        actor, plan, other = self.actor, self.plan, panel.figure_at(self.cursor)
        shown = [other or actor] if panel.tight or not other or other == actor else [actor, other]
        lines = [line for figure in shown if figure for line in (*panel.figure(figure), "")][:-1]
        moving = plan and len(plan.commands) == 1 and plan.path and self.destination() != -1
        onward = panel.onward(plan) if plan and moving else []
        return [*lines, *([] if onward and panel.tight else panel.ground(self.cursor, actor)), *onward]
