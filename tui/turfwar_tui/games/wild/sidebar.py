"""The panel beside the map: who is acting, the odds of the choice in hand, and everyone else."""

from collections.abc import Callable, Sequence
from functools import partial

from turfwar_rules.street.grid import holds, inches
from turfwar_rules.street.sight import sees
from turfwar_rules.wild import combat, event_cards
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.effects import Edge, Stat
from turfwar_rules.wild.state import Attack, Figure
from turfwar_tui.drawing.lines import (
    Line,
    Span,
    bar,
    fit,
    paragraphs,
    percent,
    spread,
    styled,
    width_of,
    wrap,
)
from turfwar_tui.drawing.look import side
from turfwar_tui.games.wild.naming import Naming, event_name, modifier_name, timing
from turfwar_tui.games.wild.plans import Plan
from turfwar_tui.widgets.figures import GoTo, roll_call

_STATS: tuple[Stat, ...] = ("move", "fight", "throw", "dodge")
_WIDE = 36
_WHERE = {"hidden": " hiding", "riding": " riding"}


class Sidebar:
    def __init__(self, naming: Naming, width: int) -> None:
        self.naming = naming
        self.scene = naming.scene
        self.width = width

    def figure(self, figure: Figure) -> list[Line]:
        def stat(name: Stat) -> list[Span]:
            value, printed = figure.stat(name), getattr(figure.card, name)
            style = "bold" if value == printed else "bold good" if value > printed else "bold bad"
            return fit([Span(f"{name.title():<6}", "dim"), Span(str(value), style)], 9)

        move, fight, throw, dodge = map(stat, _STATS)
        head = spread([self.naming.who(figure)], self.naming.hearts(figure), self.width)
        if self.width < _WIDE:
            return [head, [*move, "  ", *fight], [*throw, "  ", *dodge]]
        about = f"{figure.card.faction.capitalize()}, worth {figure.worth} points"
        return [head, [*move, *fight, *throw, *dodge], [Span(about, "dim")]]

    def odds(self, attack: Attack) -> list[Line]:
        defender = self.scene.figures[attack.defender]
        verb = "Fight " if attack.kind == "fight" else "Hit "
        lines: list[Line] = [
            spread([verb, self.naming.who(defender)], self.naming.hearts(defender), self.width)
        ]
        for roll, sign, whose in ((attack.attack, 1, ""), (attack.dodge, -1, "their ")):
            lines += [
                spread(f" {whose}{modifier_name(modifier)}", f"{sign * modifier.amount:+}", self.width)
                for modifier in roll.modifiers
            ]
        if attack.rolled:
            result = Span("wounds" if attack.wounds else "misses", "bold bad" if attack.wounds else "bold")
            return [
                *lines,
                spread(f" {attack.attack.total} against {attack.dodge.total}", [result], self.width),
            ]
        chance = combat.chance(attack)
        tone = "good" if chance >= 0.55 else "warn" if chance >= 0.37 else "bad"
        lines.append(spread([Span(" Wounds", "bold")], [Span(percent(chance), f"bold {tone}")], self.width))
        lines.append([" ", *bar(chance, self.width - 1, tone, self.naming.marks)])
        near = combat.bystanders(self.scene, defender) if attack.kind == "throw" else []
        if near := [other for other in near if other.id != attack.attacker]:
            labels = " ".join(map(self.naming.label, near))
            lines += wrap([Span(f" A miss may hit {labels}", "warn")], self.width, 1)
        return lines

    def event(self, card: EventCard) -> list[Line]:
        text: list[Line] = [[event_name(card.name)], card.effect.describe(), [Span(timing(card), "dim")]]
        return [*paragraphs(text, self.width)]

    def held_event(self, card: EventCard) -> list[Line]:
        """A card that can be played now, and what it would do to the attack in hand."""
        attack, lines = self.scene.attack, self.event(card)
        if attack and isinstance(card.effect, Edge):
            chance = combat.chance(event_cards.with_edge(attack, card.name, card.effect))
            lines.append(spread("With it, wounds", [Span(percent(chance), "bold")], self.width))
        return [*self.odds(attack), "", *lines] if attack else lines

    def stash(
        self, seat: int, plans: Sequence[Plan], chosen: Plan | None, pick: Callable[[Plan], object]
    ) -> list[Line]:
        """The events that a seat may add, with the text of the chosen one."""
        names = [card.name for card in self.scene.stash[seat]]
        rows: list[Line] = []
        text: list[Line] = []
        for plan in plans:
            command = plan.commands[0]
            assert isinstance(command, do.AddEvent)
            name, here = command.card, plan is chosen
            pointer = Span(f"{self.naming.marks['pointer']} " if here else "  ", "accent")
            row = spread([pointer, name], f"x{names.count(name)}" * (names.count(name) > 1), self.width)
            rows.append(styled(row, "bold on background/accent/22" * here, partial(pick, plan)))
            text = self.event(self.scene.setup.event(seat, name))[1:] if here else text
        first = max(0, plans.index(chosen) - 7) if chosen else 0
        return [[Span("Add an event?", "bold")], *rows[first : first + 8], "", *text]

    def onward(self, plan: Plan) -> list[Line]:
        """The attacks that a move would open."""
        attacks = combat.attacks_from(self.scene, self.scene.active, plan.path[-1], plan.pace)
        rows = [
            spread(
                [f" {attack.kind} ", self.naming.who(attack.defender)],
                percent(combat.chance(attack)),
                self.width,
            )
            for attack in attacks[:4]
        ]
        return [[Span("From there:" if rows else "No attack from there.", "dim")], *rows]

    def cell(self, cell: int, origin: Figure | None) -> list[Line]:
        """Whatever is under the cursor."""
        board = self.scene.setup.board
        there = [other for other in self.scene.figures if other.cell == cell and other.where != "out"]
        lines = [line for other in there[:2] if other != origin for line in self.figure(other)]
        note = ""
        if holds(board.hideouts, cell):
            note = ": a hiding place"
        elif holds(board.stops, cell):
            note = ": end a move here to ride"
        elif not holds(board.floor, cell):
            note = ": blocks sight" if holds(board.walls, cell) else ": in the way"
        words = [board.name(cell).capitalize() + note]
        if origin and origin.where == "street" and origin.cell != cell:
            seen = sees(board.grid, origin.cell, cell, board.walls)
            words.append(
                f"{inches(board.grid.distance(origin.cell, cell))} away, {'in' if seen else 'out of'} sight"
            )
        return [*lines, *paragraphs([[Span(text, "dim")] for text in words], self.width)]

    def holdings(self, secret: str | None) -> list[Line]:
        lines: list[Line] = [[Span("Added: ", "dim"), event_name(secret)]] if secret else []
        return lines + [
            [Span(f"{self.naming.letters[seat]} holds ", "dim"), event_name(card.name)]
            for seat, card in enumerate(self.scene.held)
            if card
        ]

    def roster(self, height: int, go_to: GoTo) -> list[Line]:
        """Everyone still in the game: by name if there is room, and otherwise by label alone."""
        figures = [figure for figure in self.scene.figures if figure.where != "out"]

        def entry(figure: Figure, width: int) -> Line:
            who = self.naming.who(figure)
            ink = "dim" if figure.where == "waiting" else side(figure.seat)
            hearts, state = self.naming.hearts(figure), Span(_WHERE.get(figure.where, ""), "dim")
            if width <= 13:
                return fit([Span(self.naming.label(figure), ink), " ", hearts[0]], width)
            line = [Span(who.text, ink), state]
            return spread(line if width_of([*line, *hearts]) < width else line[:1], hearts, width)

        return roll_call(figures, entry, self.width, height, go_to)
