"""The night's fights: the player's own, to play or to hand over, and the others as they are settled."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from turfwar_rules.campaign import commands as do
from turfwar_rules.campaign import crews
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.fights import Fight, Side
from turfwar_rules.campaign.gangs import Fighter
from turfwar_rules.campaign.odds import chances, chances_if_handed_over
from turfwar_rules.campaign.orders import REFUSAL_REP
from turfwar_rules.campaign.previews import worth_playing
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.text import counted
from turfwar_rules.streetwar.city import SIDE
from turfwar_tui.campaign import standings
from turfwar_tui.campaign.city_map import BlockSize, CityMap
from turfwar_tui.campaign.crew import CrewStage
from turfwar_tui.campaign.naming import badge, block_name, bosses, gang_name, in_a_list, ink, mission_title
from turfwar_tui.campaign.orders import chance_span
from turfwar_tui.campaign.stage import SeasonView, Stage, columns, indented, ruled
from turfwar_tui.drawing.lines import Line, Span, bar, fit, joined, paragraphs, percent, spread, width_of
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option

_WIDEST = 120
_ABOUT_ROWS = 16
_VERBS = {"take": " v ", "raid": " raid ", "sit-down": " call on ", "downtown": ""}
_EDGES = {"underdog": "The underdog", "dug-in": "Dug in"}
_SIT_DOWN = "A short game of Streetwar, in which nobody is hurt. Win or lose, the holder keeps the ${}."


class TonightStage(Stage):
    rule = "fights"

    def __init__(self, page: SeasonView, seat: int) -> None:
        super().__init__(page, seat)
        self._picked: dict[tuple[int, int], tuple[int, ...]] = {}
        """Crews that are chosen but not yet sent, by fight and seat."""
        self._reckoned: tuple[Scene, dict[int, list[float]]] = self.scene, {}
        self._numbers = [fight.number for fight in sorted(self.scene.tonight.fights, key=self._urgency)]
        self.resume()

    def _urgency(self, fight: Fight) -> tuple[bool, bool]:
        """The player's attacks, then their defences, then the rest."""
        aims = [side.aim for side in fight.sides if side.seat in self.own_seats]
        return not aims, aims == ["hold"]

    def resume(self) -> None:
        self._reckoned = self.scene, {}
        waiting = (at for at, fight in enumerate(self._fights) if self._decider(fight) is not None)
        self.cursor = next(waiting, self.cursor)

    def title(self) -> str:
        return "The fights"

    @property
    def _fights(self) -> list[Fight]:
        return [self.scene.tonight.fights[number] for number in self._numbers]

    @property
    def _fight(self) -> Fight:
        return self._fights[self.cursor]

    def _decider(self, fight: Fight) -> int | None:
        """Whoever at the keyboard has something to say about a fight, if any has."""
        scene = self.scene
        for seat in self.own_seats:
            if fight in scene.replies_owed(seat) or fight in scene.crews_owed(seat):
                return seat
        return next(iter(self._players(fight)), None) if fight.ready else None

    def _players(self, fight: Fight) -> list[int]:
        return [seat for seat in self.scene.players_of(fight) if seat in self.own_seats]

    def _holding_up(self, fight: Fight) -> list[int]:
        """The members of a shared campaign whom a fight is waiting for."""
        scene = self.scene
        owing = [
            seat for seat in scene.waiting if fight in (*scene.replies_owed(seat), *scene.crews_owed(seat))
        ]
        return scene.players_of(fight) if fight.ready else owing

    def _crew(self, fight: Fight, seat: int) -> tuple[int, ...]:
        picked = self._picked.get((fight.number, seat))
        return crews.suggested(self.scene, fight, seat) if picked is None else picked

    def _unsent(self, fight: Fight) -> dict[int, tuple[int, ...]]:
        return {side.seat: self._crew(fight, side.seat) for side in fight.sides if side.crew is None}

    def _chances(self, fight: Fight) -> list[float]:
        """Kept, since a fight that has begun must be opened to be judged."""
        if self._reckoned[0] is not self.scene:
            self._reckoned = self.scene, {}
        known = self._reckoned[1]
        if fight.number not in known:
            unsent = self._unsent(fight)
            known[fight.number] = list(
                chances(self.scene, fight, unsent) if unsent else self.page.live.chances(fight)
            )
        return known[fight.number]

    def _chance(self, fight: Fight, seat: int) -> float:
        return self._chances(fight)[fight.place_of(seat) or 0]

    # Choosing.

    def controls(self) -> list[Control]:
        fight, moves = self._fight, self.list_controls(len(self._numbers))
        seat = self._decider(fight)
        if seat is None:
            watch = [Control("watch", "watch", partial(self.page.go_ringside, fight))]
            return [
                Control("confirm", "your next fight" if self._any_waiting else "", self.resume),
                *watch,
                *moves,
            ]
        if fight.awaits_reply:
            return [
                Control("confirm", "sit down", partial(self._reply, fight, seat, accept=True)),
                Control("refuse", "refuse", partial(self._reply, fight, seat, accept=False)),
                *moves,
            ]
        play = Control("fight", "play it", partial(self._play, fight, seat))
        hand_over = Control("hand_over", "hand to a bot", partial(self._hand_over, fight, seat))
        first, second = (play, hand_over) if self._plays_by_default(fight, seat) else (hand_over, play)
        controls = [first._replace(action="confirm"), second, first._replace(label="")]
        if self.scene.players_of(fight) == [seat]:
            controls.append(Control("watch", "watch a bot", partial(self._watch_a_bot, fight, seat)))
        if fight.kind != "sit-down" and fight in self.scene.crews_owed(seat):
            controls.append(Control("pick_crew", "who goes", partial(self._pick, fight, seat)))
        return [*controls, *moves]

    @property
    def _any_waiting(self) -> bool:
        return any(self._decider(fight) is not None for fight in self._fights)

    def _plays_by_default(self, fight: Fight, seat: int) -> bool:
        return fight.ready or fight.number in worth_playing(self.scene, seat)

    def _reply(self, fight: Fight, seat: int, *, accept: bool) -> None:
        self.page.submit(seat, do.Reply(fight.number, accept))

    def _pick(self, fight: Fight, seat: int) -> None:
        def keep(ids: tuple[int, ...]) -> None:
            self._picked[fight.number, seat] = ids
            self._reckoned = self.scene, {}

        self.page.visit(CrewStage(self.page, seat, fight, self._crew(fight, seat), keep))

    def _play(self, fight: Fight, seat: int) -> None:
        if fight.ready or self.page.submit(seat, do.Send(fight.number, self._crew(fight, seat))):
            fight = self.scene.tonight.fights[fight.number]
            if fight.ready or self._decider(fight) is None:
                self.page.play(fight)

    def _hand_over(self, fight: Fight, seat: int) -> None:
        def submit(seat: int, command: do.Command) -> None:
            if self.page.submit(seat, command) and self._decider(self._fight) is None:
                self.resume()

        players = self._players(fight)
        if not fight.ready:
            submit(seat, do.Send(fight.number, self._crew(fight, seat), hand_over=True))
        elif len(players) == 1:
            submit(seat, do.HandOver(fight.number))
        else:
            choices: list[Option] = [
                ([gang_name(self.scene, each)], partial(submit, each, do.HandOver(fight.number)))
                for each in players
            ]
            self.page.app.push_screen(Choice("Whose side does a bot play?", choices))

    def _watch_a_bot(self, fight: Fight, seat: int) -> None:
        self._hand_over(fight, seat)
        if not self.scene.players_of(self.scene.tonight.fights[fight.number]):
            self.page.go_ringside(fight)

    # Words.

    def prompt(self) -> Line:
        scene, fight = self.scene, self._fight
        seat = self._decider(fight)
        if seat is None:
            done = sum(each.result is not None for each in self._fights)
            settled = bar(done / len(self._numbers), 20, "accent", self.look.marks)
            rest: Line = ["Dawn waits for yours." if self._any_waiting else "Dawn comes with the last."]
            if others := self._holding_up(fight):
                rest = [
                    "This one is with " if fight.ready else "This one waits for ",
                    *bosses(scene, others),
                    ".",
                ]
            return [*settled, f" {done} of {counted(len(self._numbers), 'fight')} over. ", *rest]
        who: Line = [gang_name(scene, seat), ": "] if len(self.own_seats) > 1 else []
        block = block_name(scene, fight.block)
        if fight.awaits_reply:
            cost = f"? To refuse costs {REFUSAL_REP} rep, and then they come to take it."
            return [*who, "Sit down over ", block, cost]
        verb = {"hold": "Defend ", "raid": "Raid ", "take": "Fight for "}[crews.side_of(fight, seat).aim]
        verb = "Play for " if fight.kind == "sit-down" else verb
        own = percent(self._chance(fight, seat))
        chance = f" Your chance is about {own}."
        if not fight.ready:
            by_bot = chances_if_handed_over(scene, fight, seat, self._crew(fight, seat))
            bots = percent(by_bot[fight.place_of(seat) or 0])
            chance = (
                f" Your chance is about {own}, and so is a bot's."
                if bots == own
                else f"{chance} A bot's is {bots}."
            )
        if self._plays_by_default(fight, seat):
            return [*who, verb, block, ".", chance]
        return [*who, "Leave ", block, " to a bot?", chance]

    def lesson(self) -> Line:
        return [
            "Every gang has given its order. Play your own fights, or hand any to a bot with ",
            self.key("hand_over"),
            ". Whoever falls may be hurt at dawn.",
        ]

    # Drawing.

    def draw(self, width: int, height: int) -> list[Line]:
        scene, top = self.scene, self._overview(width, height)
        width = min(width, _WIDEST) - 2
        about = self._about(self._fight, width, height - len(top) - 1)
        title = [block_name(scene, self._fight.block), Span(f"  {mission_title(scene, self._fight)}", "text")]
        return [*top, *indented([ruled(title, width, self.look.marks), *about], 1)]

    def _overview(self, width: int, height: int) -> list[Line]:
        """The list of fights, and where they are."""
        scene, block = self.scene, self._fight.block
        size = BlockSize(10, min(5, (height - _ABOUT_ROWS) // SIDE))
        if size.height < 3 or width < 2 * size.columns:
            city = CityMap(scene, scene.turf, self.look).small([block])
            return ["", *columns(self._list(width - 18), city, width - 18, "  ")]
        flags = {fight.block: Span(self.look.marks["threat"], "bold bad") for fight in self._fights}
        city = CityMap(scene, scene.turf, self.look, block, flags=flags).lines(size)
        left = min(width - size.columns - 1, _WIDEST - size.columns // 2)
        table = indented(standings.outlook(scene, 36, with_combos=False), 3)
        beside: list[Line] = ["", *self._list(left), "", *table]
        return [*columns(beside, city, left, ""), ""]

    def _list(self, width: int) -> list[Line]:
        scene = self.scene
        rows: list[Line] = [
            self.row(at, self._summary(each, width - 4), width) for at, each in enumerate(self._fights)
        ]
        idle = [
            gang_name(scene, seat) for seat in scene.seats if scene.tonight.orders[seat].kind == "lie-low"
        ]
        return [*rows, ["   ", *in_a_list(idle), Span(" lie low.", "dim")]] if idle else rows

    def _summary(self, fight: Fight, width: int) -> Line:
        """Where the attackers' names are too long, their letters stand for them."""
        scene, status = self.scene, self._status(fight)
        start = fit([block_name(scene, fight.block)], 11)
        comers = [side.seat for side in fight.sides if side.aim != "hold"]
        verb = Span(_VERBS[fight.kind], "dim")
        end = [
            each for side in fight.sides if side.aim == "hold" for each in (verb, gang_name(scene, side.seat))
        ]
        line = [*start, *joined(([gang_name(scene, seat)] for seat in comers), ", "), *end]
        if width_of([*line, status]) >= width and len(comers) > 1:
            line = [*start, *joined(([badge(scene, seat)] for seat in comers), " "), *end]
        return spread(line, [status], width)

    def _status(self, fight: Fight) -> Span:
        """How the others did is left to the paper."""
        own = [side for side in fight.sides if side.seat in self.own_seats]
        if fight.result and len(own) == 1:
            kept = fight.winner is None and own[0].aim == "hold"
            return Span("won", "bold good") if fight.winner == own[0] or kept else Span("lost", "bold bad")
        if fight.result:
            return Span("over", "dim")
        if self._decider(fight) is not None:
            return Span("yours", "bold warn")
        return Span("under way" if fight.ready else "waiting", "dim")

    def _about(self, fight: Fight, width: int, height: int) -> list[Line]:
        """If there is no room, the gaps go first, then the others' crews, and then the briefing."""
        if fight.kind == "sit-down":
            briefing = _SIT_DOWN.format(fight.stake)
        else:
            briefing = (
                f"{self.scene.setup.rules.mission(fight.mission).briefing} {counted(fight.turns, 'turn')}."
            )
        top: list[Line] = [*paragraphs([[Span(briefing, "dim")]], width)]
        sides = [self._side(fight, place, side, width) for place, side in enumerate(fight.sides)]
        own = self.own_seats
        brief = [
            rows if side.seat in own else rows[:1] for side, rows in zip(fight.sides, sides, strict=True)
        ]
        layouts: list[list[Line]] = [
            [*top, *(row for rows in sides for row in ("", *rows))],
            [*top, *chain(*sides)],
            [*top, *chain(*brief)],
            [*chain(*brief)],
        ]
        return next((lines for lines in layouts if len(lines) <= height), [rows[0] for rows in sides])

    def _side(self, fight: Fight, place: int, side: Side, width: int) -> list[Line]:
        scene, rules = self.scene, self.scene.setup.rules
        crew = side.crew
        if crew is None:
            crew = crews.lined_up(scene, fight, side.seat, self._crew(fight, side.seat))
        facts = [f"{len(crew)} go, {crews.cost(rules, crew)} of {side.points} points"] if crew else []
        if side.handed_over:
            facts.append(
                "a bot stands in" if scene.tonight.missed(side.seat, fight.number) else "left to a bot"
            )
        name = Span("Locals", "bold") if side.seat == LOCALS else gang_name(scene, side.seat)
        chance = Span("") if fight.result else chance_span(self._chances(fight)[place])
        lines: list[Line] = [[*fit([chance], 5), name, "  ", Span("; ".join(facts), "dim")]]
        names = ([Span(each.title, "warn" if each.health == "hurt" else ink(side.seat))] for each in crew)
        notes: list[Line] = [joined(names, ", ")] if crew else []
        if side.crew is None and (hurt := self._left_hurt(side.seat, crew)):
            notes.append([Span("Staying home, hurt: ", "warn"), *in_a_list(hurt)])
        notes += ([Span(f"{_EDGES[edge]}: ", "good"), rules.describe(edge)] for edge in side.edges)
        return [*lines, *indented(paragraphs(notes, width - 5), 5)]

    def _left_hurt(self, seat: int, crew: Sequence[Fighter]) -> list[Span]:
        members = self.scene.gangs[seat].members
        return [Span(each.name) for each in members if each.health == "hurt" and each not in crew]
