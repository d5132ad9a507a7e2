"""The top of the side panel: who is acting, and the odds of the choice in hand."""

from turfwar_rules.core.text import counted, find_named
from turfwar_rules.mean import control
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.cards import weapons
from turfwar_rules.mean.state import Attack, Figure, Modifier, Pool, Roll
from turfwar_rules.street.grid import inches
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, percent, spread, styled
from turfwar_tui.games.mean import terrain
from turfwar_tui.games.mean.naming import worded
from turfwar_tui.games.mean.narration import verdict
from turfwar_tui.games.mean.plans import Plan
from turfwar_tui.games.mean.position import MeanPosition
from turfwar_tui.play.skirmish import objective
from turfwar_tui.play.skirmish.side_layout import packed
from turfwar_tui.widgets import tokens

_WIDE = 36


class Sidebar:
    def __init__(self, position: MeanPosition, width: int, *, tight: bool) -> None:
        self.naming, self.scene, self._summary = position.naming, position.scene, position.summary
        self.width, self.tight = width, tight

    def text(self, *lines: Line, style: str = "") -> list[Line]:
        return [*paragraphs([styled(line, style) for line in lines if line], self.width)]

    def _named(self, figure: Figure) -> Line:
        return [*tokens.small(self.naming.token(figure, counting=False)), " ", self.naming.who(figure)]

    def figure(self, figure: Figure) -> list[Line]:
        rank = figure.rank
        about: Line = [
            Span(f"{rank.name} ", "dim"),
            Span(f"CR {rank.combat_rating}", "bold"),
            Span(
                f" {figure.weapon.lower()}" + (f", morale {rank.morale}+" if self.width >= _WIDE else ""),
                "dim",
            ),
        ]
        return [
            spread(self._named(figure), self.naming.pips(figure), self.width),
            *self.text(about, self.naming.condition(figure)),
            *self.traits(figure),
            *objective.roles(self._summary, figure.id),
        ]

    def traits(self, figure: Figure) -> list[Line]:
        """By name, and with their rules and the weapon's if there is room."""
        cards = [card for card in figure.traits.cards if card.name != figure.weapon]
        if self.tight:
            return packed(([Span(card.name, "accent")] for card in cards), self.width)
        rules: list[Line] = [[Span(f"{card.name}. ", "accent"), card.text] for card in cards]
        if weapon := find_named(figure.weapon, weapons(self.scene.setup.cards)):
            rules.append([Span(f"{figure.weapon}. ", "bold"), weapon.ability])
        return self.text(*rules, style="dim")

    def choice(self, plan: Plan) -> list[Line]:
        """An attack in hand: both sides' modifiers, the chance of each result, and the cost."""
        assert plan.attack
        cost = counted(plan.cost, "action") if plan.cost else ""
        if self.tight:
            return [*self._sides(plan.attack), *self._results_across(plan.attack, cost)]
        lines = [*self._sides(plan.attack), *self._results(plan.attack), self._balance(plan.attack)]
        return [*lines, f"Costs {cost}" + (f", {plan.extra} extra" if plan.room else "")] if cost else lines

    def _sides(self, attack: Attack) -> list[Line]:
        return [*self._side(attack.attacker, attack.attack), *self._side(attack.defender, attack.defence)]

    def result(self, rolled: ev.AttackRolled) -> list[Line]:
        """Both sides' modifiers, and what came of them."""
        hurt = [] if rolled.loser is None else [self.naming.who(rolled.loser), Span(" ")]
        return [*self._sides(rolled.attack), *self.text([*hurt, Span(verdict(rolled), "bold warn")])]

    def _results(self, attack: Attack) -> list[Line]:
        wins, losses = attack.odds.attacker_wins, attack.odds.defender_wins

        def row(name: str, won: Span, lost: Span) -> Line:
            both = [*fit([won], 5, "right"), *(fit([lost], 5, "right") if attack.risky else ())]
            return spread(name, both, self.width)

        return [
            row("", Span("win", "good"), Span("lose", "bad")),
            *(
                row(f"{name}: {harm}", _chance(won, "good"), _chance(lost, "bad"))
                for name, harm, won, lost in (
                    ("Beaten", "1 wound", wins.beaten, losses.beaten),
                    ("Doubled", "2 wounds", wins.doubled, losses.doubled),
                    ("Tripled", "taken out", wins.tripled, losses.tripled),
                )
            ),
        ]

    def _results_across(self, attack: Attack, corner: str) -> list[Line]:
        """The same table on its side, in three rows."""
        wound = self.naming.marks["wound"]

        def row(name: Span, *cells: Span) -> Line:
            return spread([name], [span for cell in cells for span in fit([cell], 5, "right")], self.width)

        sides = (("Win", attack.odds.attacker_wins, "good"), ("Lose", attack.odds.defender_wins, "bad"))
        return [
            row(Span(corner), *(Span(head, "dim") for head in (f"{wound}1", f"{wound}2", "out"))),
            *(
                row(
                    Span(name, tone),
                    *(_chance(one, tone) for one in (side.beaten, side.doubled, side.tripled)),
                )
                for name, side, tone in sides[: 2 if attack.risky else 1]
            ),
        ]

    def _side(self, figure: int, roll: Roll) -> list[Line]:
        total = f"[{roll.die}]{roll.bonus:+} = {roll.total}" if roll.die else f"d6{roll.bonus:+}"
        fighter = self.scene.figures[figure]
        rating, *modifiers = roll.modifiers
        if self.tight:
            kit = Span(f" CR {rating.amount} {fighter.weapon.lower()}", "dim")
            named = ([Span(worded(one).replace(" a ", " ") + " ", "dim"), _amount(one)] for one in modifiers)
            head = spread([*self._named(fighter), kit], [Span(total, "bold")], self.width)
            return [head, *([" ", *row] for row in packed(named, self.width - 1))]
        kit = Span(f" {fighter.rank.name}, {fighter.weapon.lower()}", "dim")
        return [
            spread(self._named(fighter), [Span(total, "bold")], self.width),
            spread([kit], f"CR {rating.amount}", self.width),
            *(spread([Span(f" {worded(one)}", "dim")], [_amount(one)], self.width) for one in modifiers),
        ]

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

    def pool(self, pool: Pool, chosen: int | None) -> list[list[Line]]:
        """The dice that a leader has yet to share out, and whoever would get the first."""
        assert pool.leader is not None
        leader, marks = self.scene.figures[pool.leader], self.naming.marks
        seen, unseen = leader.rank.command_in_sight, leader.rank.command_out_of_sight
        reach = Span(f' commands {seen}", {unseen}" unseen', "dim")
        lines = self.text([self.naming.who(leader), reach])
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
        return [lines, [] if chosen is None else self.figure(self.scene.figures[chosen])]

    def arrival(self, plan: Plan) -> list[Line]:
        """Whether a move ends within a leader's command."""
        if not plan.route:
            return []
        scene = plan.route.scene
        figure = scene.active
        leaders = [other for other in scene.gang(figure.seat) if control.leads(other) and other != figure]
        if not leaders or figure.cell < 0 or figure.rank.name == "Boss":
            return []
        near = next((leader for leader in leaders if control.in_range(scene, leader, figure.cell)), None)
        return [["In range of ", self.naming.who(near)] if near else [Span("Out of command range", "warn")]]

    def ground(self, cell: int, origin: Figure | None) -> list[Line]:
        """What a cell is, and how it lies from a figure."""
        board = self.scene.setup.board
        words = objective.describe(self._summary, cell, self.naming) or [
            Span(terrain.describe(self.scene, cell), "dim")
        ]
        if origin and origin.cell not in (cell, -1):
            sight = "in" if board.sees(origin.cell, cell, self.scene.opened) else "out of"
            away = f"{inches(board.grid.distance(origin.cell, cell))}, {sight} sight"
            words = [*words, Span(f". {away}", "dim")]
        return self.text(words)


def _chance(share: float, tone: str) -> Span:
    return Span(percent(share), f"bold {tone}") if share else Span("-", "dim")


def _amount(modifier: Modifier) -> Span:
    return Span(f"{modifier.amount:+}", "good" if modifier.amount > 0 else "bad")
