"""The top of the side panel: who is acting, and the odds of the choice in hand."""

from collections.abc import Callable, Sequence
from functools import partial

from turfwar_rules.street.grid import holds, inches
from turfwar_rules.street.sight import sees
from turfwar_rules.wild import combat, event_cards
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.effects import Edge, Stat
from turfwar_rules.wild.state import Attack, Figure, Scene
from turfwar_tui.drawing.lines import Line, Span, bar, fit, joined, paragraphs, percent, spread, styled
from turfwar_tui.games.wild.chances import chances
from turfwar_tui.games.wild.mover import Plan
from turfwar_tui.games.wild.naming import event_name, modifier_name, timing
from turfwar_tui.games.wild.position import WildPosition
from turfwar_tui.play.skirmish import objective
from turfwar_tui.play.skirmish.side_layout import packed
from turfwar_tui.widgets import tokens

_STATS: tuple[Stat, ...] = ("move", "fight", "throw", "dodge")


class Sidebar:
    def __init__(self, position: WildPosition, scene: Scene, width: int, *, tight: bool) -> None:
        """`scene` may be ahead of the position, with the figure in hand already active."""
        self.naming, self._summary = position.naming, position.summary
        self.scene, self.width, self.tight = scene, width, tight

    def _head(self, figure: Figure) -> Line:
        token = tokens.small(self.naming.token(figure))
        return spread([*token, " ", self.naming.who(figure)], self.naming.hearts(figure), self.width)

    def figure(self, figure: Figure) -> list[Line]:
        naming, roles = self.naming, objective.roles(self._summary, figure.id)
        if self.tight:
            stats = joined((naming.stat(figure, stat) for stat in _STATS), " ")
            worth = [Span(f"{figure.worth} pts", "dim")]
            return [self._head(figure), spread(stats, worth, self.width), *self.traits(figure), *roles]
        named = packed((naming.stat(figure, stat, in_full=True) for stat in _STATS), self.width)
        about = f"{figure.card.faction.capitalize()}, worth {figure.worth} points"
        return [self._head(figure), *named, [Span(about, "dim")], *self.traits(figure), *roles]

    def traits(self, figure: Figure) -> list[Line]:
        """By name, and with their rules if there is room."""
        if self.tight:
            return packed(([Span(trait.name, "accent")] for trait in figure.traits), self.width)
        rules: list[Line] = [
            [Span(f"{one.name}. ", "accent"), Span(one.text, "dim")] for one in figure.traits
        ]
        return [*paragraphs(rules, self.width)]

    def odds(self, attack: Attack) -> list[Line]:
        defender = self.scene.figures[attack.defender]
        modifiers = [
            (f"{whose}{modifier_name(modifier)}", f"{sign * modifier.amount:+}")
            for roll, sign, whose in ((attack.attack, 1, ""), (attack.dodge, -1, "their "))
            for modifier in roll.modifiers
        ]
        lines = [self._head(defender)]
        if self.tight:
            lines += packed(([Span(f"{name} ", "dim"), amount] for name, amount in modifiers), self.width)
        else:
            lines += [spread(f" {name}", amount, self.width) for name, amount in modifiers]
        if attack.rolled:
            result = Span("wounds" if attack.wounds else "misses", "bold bad" if attack.wounds else "bold")
            return [
                *lines,
                spread(f"{attack.attack.total} against {attack.dodge.total}", [result], self.width),
            ]
        odds = chances(self.scene, attack)
        tone = "good" if odds.wound >= 0.55 else "warn" if odds.wound >= 0.37 else "bad"
        chance = fit([Span(percent(odds.wound), f"bold {tone}")], 5, "right")
        lines.append(
            [Span("Wounds ", "bold"), *bar(odds.wound, self.width - 12, tone, self.naming.marks), *chance]
        )
        if odds.bystanders:
            near = [span for other in odds.bystanders for span in tokens.small(self.naming.token(other))]
            lines.append([Span("May stray to ", "warn"), *near])
        return lines if self.tight else [*lines, *self.traits(defender)]

    def event(self, card: EventCard) -> list[Line]:
        text: list[Line] = [[event_name(card.name)], card.effect.describe()]
        return [*paragraphs(text if self.tight else [*text, [Span(timing(card), "dim")]], self.width)]

    def held_event(self, card: EventCard) -> list[Line]:
        """A card that can be played now, and what it would do to the attack in hand."""
        attack, lines = self.scene.attack, self.event(card)
        if attack and isinstance(card.effect, Edge):
            chance = combat.chance(event_cards.with_edge(attack, card.name, card.effect))
            lines.append(spread("With it, wounds", [Span(percent(chance), "bold")], self.width))
        return lines

    def stash(
        self, seat: int, plans: Sequence[Plan], chosen: Plan | None, pick: Callable[[Plan], object]
    ) -> list[list[Line]]:
        """The events that a seat may add, and then the text of the chosen one."""
        names = [card.name for card in self.scene.stash[seat]]
        rows: list[Line] = []
        text: list[Line] = []
        for number, plan in enumerate(plans, 1):
            command = plan.commands[0]
            assert isinstance(command, do.AddEvent)
            name, here = command.card, plan is chosen
            pointer = Span(
                f"{self.naming.marks['pointer'] if here else ' '}{number if number < 10 else ' '} ", "accent"
            )
            row = spread(
                [pointer, name], f"x{names.count(name)}" if names.count(name) > 1 else "", self.width
            )
            rows.append(styled(row, "bold on background/accent/22" if here else "", partial(pick, plan)))
            if here:
                card = self.scene.setup.event(seat, name)
                text = [*paragraphs([card.effect.describe(), [Span(timing(card), "dim")]], self.width)]
        first = max(0, plans.index(chosen) - 6) if chosen else 0
        return [[[Span("Add an event?", "bold")], *rows[first : first + 7]], text]

    def onward(self, plan: Plan) -> list[Line]:
        """The attacks that a move would open."""
        attacks = combat.attacks_from(self.scene, self.scene.active, plan.path[-1], plan.pace)
        return [
            spread(
                [
                    Span("then fight " if attack.kind == "fight" else "then hit ", "dim"),
                    self.naming.who(attack.defender),
                ],
                percent(combat.chance(attack)),
                self.width,
            )
            for attack in sorted(attacks, key=combat.chance, reverse=True)[: 1 if self.tight else 4]
        ]

    def figure_at(self, cell: int) -> Figure | None:
        there = (other for other in self.scene.figures if other.where in ("street", "hidden"))
        return next((other for other in there if other.cell == cell), None)

    def ground(self, cell: int, origin: Figure | None) -> list[Line]:
        """What a cell is, if that bears on play, and how it lies from a figure."""
        board = self.scene.setup.board
        note = ""
        if holds(board.hideouts, cell):
            note = "a hiding place"
        elif holds(board.stops, cell):
            note = "end a move here to ride"
        elif not holds(board.floor, cell):
            note = "blocks sight" if holds(board.walls, cell) else "in the way"
        words: list[Line] = [objective.describe(self._summary, cell, self.naming)]
        words.append([Span(f"{board.name(cell).capitalize()}: {note}", "dim")] if note else "")
        if origin and origin.where == "street" and origin.cell != cell:
            seen = "in" if sees(board.grid, origin.cell, cell, board.walls) else "out of"
            words.append([Span(f"{inches(board.grid.distance(origin.cell, cell))}, {seen} sight", "dim")])
        said = [line for line in words if line]
        return [*paragraphs(said[:1] if self.tight else said, self.width)]

    def holdings(self, secret: str | None, viewer: int | None, but: int | None) -> list[Line]:
        """Who holds which event, `but` for a seat whose key already names it."""
        lines: list[Line] = [[Span("Added: ", "dim"), event_name(secret)]] if secret else []
        for seat, card in enumerate(self.scene.held):
            if card and seat != but:
                gang = self.naming.gang(seat)
                holder = Span("You" if seat == viewer else gang.text.partition(" ")[0], gang.style)
                lines.append([holder, Span(" hold ", "dim"), event_name(card.name)])
        return lines
