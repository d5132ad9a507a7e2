"""The panel beside the map: who is acting, the odds of the choice in hand, and everyone else."""

from collections.abc import Sequence

from turfwar_rules.core.text import counted, find_named
from turfwar_rules.mean import control
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.cards import weapons
from turfwar_rules.mean.state import Attack, Figure, Pool, Roll
from turfwar_rules.street.grid import inches
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, percent, spread, styled, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.games.mean import terrain
from turfwar_tui.games.mean.naming import Naming, worded
from turfwar_tui.games.mean.narration import verdict
from turfwar_tui.games.mean.plans import Plan
from turfwar_tui.widgets.figures import GoTo, roll_call

_WIDE = 36


class Sidebar:
    def __init__(self, naming: Naming, width: int) -> None:
        self.naming = naming
        self.scene = naming.scene
        self.width = width

    def text(self, *lines: Line, style: str = "") -> list[Line]:
        return [*paragraphs([styled(line, style) for line in lines if line], self.width)]

    def figure(self, figure: Figure) -> list[Line]:
        rank, wide = figure.rank, self.width >= _WIDE
        about: Line = [
            Span(f"{rank.name} ", "dim"),
            Span(f"CR {rank.combat_rating}", "bold"),
            Span(f" {figure.weapon.lower()}" + f", morale {rank.morale}+" * wide, "dim"),
        ]
        head = spread([self.naming.who(figure)], self.naming.pips(figure), self.width)
        return [
            head,
            *self.text(about, self.naming.condition(figure)),
            *(self._weapon(figure) if wide else ()),
        ]

    def _weapon(self, figure: Figure) -> list[Line]:
        card = find_named(figure.weapon, weapons(self.scene.setup.cards))
        return self.text([Span(f"{figure.weapon}. ", "bold"), card.ability], style="dim") if card else []

    def choice(self, plan: Plan, keys: Sequence[Line]) -> list[Line]:
        """An attack in hand, with the keys that change how many actions go into it."""
        assert plan.attack
        lines = self.odds(plan.attack)
        if plan.cost:
            cost = f"Costs {counted(plan.cost, 'action')}" + f", {plan.extra} extra" * (plan.room > 0)
            lines += self.text(
                cost if self.width >= _WIDE else cost.removeprefix("Costs "), joined(keys, "  ")
            )
        target = self.scene.figures[plan.attack.defender]
        if condition := self.naming.condition(target):
            lines += self.text([self.naming.tag(target), ": ", *condition])
        return lines

    def _sides(self, attack: Attack) -> list[Line]:
        return [*self._side(attack.attacker, attack.attack), *self._side(attack.defender, attack.defence)]

    def result(self, rolled: ev.AttackRolled) -> list[Line]:
        """Both sides' modifiers, and what came of them."""
        hurt = [] if rolled.loser is None else [self.naming.who(rolled.loser), Span(" ")]
        return [*self._sides(rolled.attack), *self.text([*hurt, Span(verdict(rolled), "bold warn")])]

    def odds(self, attack: Attack) -> list[Line]:
        """Both sides' modifiers, and the chance of each result."""
        lines, odds = self._sides(attack), attack.odds
        wins, losses = odds.attacker_wins, odds.defender_wins

        def row(name: str, won: Span, lost: Span) -> Line:
            return spread(
                name, [*fit([won], 5, "right"), *fit([lost], 5 * attack.risky, "right")], self.width
            )

        def chance(share: float, tone: str) -> Span:
            return Span(percent(share), f"bold {tone}") if share else Span("-", "dim")

        wide = self.width >= _WIDE
        return [
            *lines,
            row("", Span("win", "good"), Span("lose", "bad")),
            *(
                row(
                    f"{name}: {harm}" if wide else harm.capitalize(), chance(won, "good"), chance(lost, "bad")
                )
                for name, harm, won, lost in (
                    ("Beaten", "1 wound", wins.beaten, losses.beaten),
                    ("Doubled", "2 wounds", wins.doubled, losses.doubled),
                    ("Tripled", "taken out", wins.tripled, losses.tripled),
                )
            ),
            self._balance(attack),
        ]

    def _side(self, figure: int, roll: Roll) -> list[Line]:
        total = f"[{roll.die}]{roll.bonus:+} = {roll.total}" if roll.die else f"d6{roll.bonus:+}"
        fighter, indent = self.scene.figures[figure], " " * (self.width >= _WIDE)
        rating, *modifiers = roll.modifiers
        kit = Span(f"{indent}{fighter.rank.name}, {fighter.weapon.lower()}", "dim")
        lines: list[Line] = [
            spread([self.naming.who(figure)], [Span(total, "bold")], self.width),
            spread([kit], f"CR {rating.amount}", self.width),
        ]
        for modifier in modifiers:
            name = indent + worded(modifier) if indent else worded(modifier).replace(" a ", " ")
            amount = Span(f"{modifier.amount:+}", "good" if modifier.amount > 0 else "bad")
            lines.append(spread([Span(name, "dim")], [amount], self.width))
        return lines

    def _balance(self, attack: Attack) -> Line:
        """Wins from the left and losses from the right, with whatever harms nobody between them."""
        odds, marks = attack.odds, self.naming.marks
        note = f" {'tie' if attack.risky else 'miss'} {percent(odds.tie)}"
        width = self.width - len(" miss 100%")
        won = round(odds.attacker_wins.any * width)
        lost = min(width - won, round(odds.defender_wins.any * width))
        return [
            Span(marks["full"] * won, "good"),
            Span(marks["empty"] * (width - won - lost), "border"),
            Span(marks["wound"] * lost, "bad"),
            *fit([Span(note, "dim")], self.width - width, "right"),
        ]

    def pool(self, pool: Pool, chosen: int | None) -> list[Line]:
        """The dice that a leader has yet to share out."""
        assert pool.leader is not None
        leader, marks = self.scene.figures[pool.leader], self.naming.marks
        seen, unseen = leader.rank.command_in_sight, leader.rank.command_out_of_sight
        reach = f'Commands {seen}" in sight, {unseen}" out of it.'
        lines: list[Line] = [[self.naming.who(leader)], *self.text(reach, style="dim")]
        across = self.width // 4
        for first in range(0, len(pool.dice), across):
            faces = list(enumerate(pool.dice))[first : first + across]
            lines += [
                joined(
                    ([Span(f"[{die}]", "bold" if index else "bold reverse accent")] for index, die in faces),
                    " ",
                ),
                [Span(f"{marks['action'] * control.ACTIONS[die]:^3} ", "good") for _, die in faces],
            ]
        return lines if chosen is None else [*lines, "", *self.figure(self.scene.figures[chosen])]

    def morale(self, test: ev.MoraleRolled) -> list[Line]:
        lines: list[Line] = [[Span("Morale: ", "bold"), self.naming.gang(test.seat)]]
        for figure, die, needed in test.rolls:
            fate = Span("flees", "bold bad") if die < needed else Span("stays", "good")
            name = self.naming.who(figure) if self.width >= _WIDE else self.naming.tag(figure)
            lines.append(spread([name], [f"[{die}] for {needed}+ ", fate], self.width))
        return lines

    def arrival(self, plan: Plan) -> list[Line]:
        """What a move costs, and whether it ends within a leader's command."""
        if not plan.route:
            return []
        scene = plan.route.scene
        figure = scene.active
        lines: list[Line] = [[Span(f"Costs {counted(plan.cost, 'action')}", "bold")]]
        leaders = [other for other in scene.gang(figure.seat) if control.leads(other) and other != figure]
        if leaders and figure.cell >= 0 and figure.rank.name != "Boss":
            near = next((leader for leader in leaders if control.in_range(scene, leader, figure.cell)), None)
            lines.append(
                ["In range of ", self.naming.tag(near)] if near else [Span("Out of command range", "warn")]
            )
        return lines

    def cell(self, cell: int, origin: Figure | None) -> list[Line]:
        """Whatever is under the cursor."""
        board, words = self.scene.setup.board, [terrain.describe(self.naming, cell)]
        there = [other for other in self.scene.on_street(1 << cell) if other != origin]
        if origin and origin.cell not in (cell, -1):
            sight = "in" if board.sees(origin.cell, cell, self.scene.opened) else "out of"
            words.append(f"{inches(board.grid.distance(origin.cell, cell))}, {sight} sight")
        lines = [line for other in there for line in self.figure(other)]
        return [*lines, *self.text(*words, style="dim")]

    def keys(self, keys: Sequence[Line]) -> list[Line]:
        rows: list[Line] = []
        for key in keys:
            if rows and width_of(rows[-1]) + 2 + width_of(key) <= self.width:
                key = [*rows.pop(), "  ", *key]
            rows.append(key)
        return rows

    def roster(self, height: int, go_to: GoTo) -> list[Line]:
        """Everyone, by name if there is room. The lost keep their places, so that nobody's moves."""
        naming = self.naming

        def entry(figure: Figure, width: int) -> Line:
            star = naming.marks["star"] * (figure.rank.name == "Boss")
            name = (
                f"{naming.token(figure)} {figure.name}{star}" if width > 15 else naming.token(figure) + star
            )
            column = min(width - 7, 14) if width > 15 else 3
            if figure.where not in ("street", "waiting"):
                tone = "good" if figure.where == "home" else "dim"
                fate = figure.where if width > column + len(figure.where) else "-"
                return fit([*fit([Span(name, "dim")], column), Span(f" {fate}", tone)], width)
            pips = naming.pips(figure) if width > 9 else [Span(str(figure.actions or ""), "good")]
            state = joined(
                (part for part in ([naming.wounds(figure)], pips) if width_of(part)), " " * (width > 9)
            )
            return fit([*fit([Span(name, side(figure.seat))], column), " ", *state], width)

        return roll_call(self.scene.figures, entry, self.width, height, go_to)
