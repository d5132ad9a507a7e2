"""Building a Mean Streets gang from ranks and weapons."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from turfwar_rules.content.mean.faces import card_face
from turfwar_rules.content.parts.names import figure_name
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import with_item
from turfwar_rules.mean.cards import ranks, weapons
from turfwar_rules.mean.gang import MAX_MEMBERS, Member
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_tui.builder import drawing
from turfwar_tui.builder.editor import Editor, Row
from turfwar_tui.builder.sharing import checked_name
from turfwar_tui.drawing.lines import Line, Span, fit, spread, styled
from turfwar_tui.player.keymap import ACTIONS, Control
from turfwar_tui.screens.dialogs import AskText, Choice, Option
from turfwar_tui.widgets.menu import Item, stepped


def _names(cards: Sequence[Any]) -> list[str]:
    return [card.name.lower() for card in cards]


class MeanEditor(Editor):
    """The keys that change a figure act on the one picked in the list, from either side."""

    @property
    def gang(self) -> MeanGang:
        assert isinstance(self.draft.gang, MeanGang)
        return self.draft.gang

    @property
    def picked(self) -> int:
        """The index of the figure that is being changed. The list's first row is a heading."""
        return max(0, min(self.roster.index, len(self.gang.figures)) - 1)

    def draw_offers_head(self, width: int, height: int) -> list[Line]:
        return drawing.inset(
            [spread([Span("One Boss, and whoever fits", "dim")], self.switch_hint(), width - 2)]
        )

    def offer_items(self, width: int) -> list[Item]:
        gang, cards = self.gang, self.draft.cards
        left = gang.points - self.draft.report.verdict.points
        items = [
            Item(spread([Span("Hire", "bold accent")], [Span("Combat Morale Command  pts", "dim")], width))
        ]
        for rank in ranks(cards):
            face = card_face(rank)
            combat, morale, command, _ = (value for _, value in face.stats)
            cost = Span(face.price) if rank.cost > left else drawing.price(face)
            line = spread(
                rank.name, [f"{combat:^6} {morale:^6} {command:^7}", *fit([cost], 5, "right")], width
            )
            hire = partial(self._hire, rank.name.lower())
            items.append(Item(styled(line, "dim" if rank.cost > left else ""), hire, about=Row(face)))
        if gang.figures:
            member = gang.figures[self.picked]
            arm = [Span(f"Arm {member.name}", "bold accent")]
            items += [Item(""), Item(spread(arm, [Span("on a double", "dim")], width))]
            for weapon in weapons(cards):
                name = weapon.name.lower()
                held = Span(f" {self.look.marks['dot']}" if name == member.weapon else "", "good")
                ability = Span(weapon.ability.removeprefix("On a double, "), "dim")
                line = fit([*fit([weapon.name, held], 8), ability], width)
                items.append(Item(line, partial(self._change, weapon=name), about=Row(card_face(weapon))))
        return items

    def roster_items(self, width: int) -> list[Item]:
        if not self.faces:
            return [Item(""), Item([Span("Hire a Boss to lead it.", "dim")])]
        items = [Item([Span(drawing.strength(self.faces).capitalize(), "bold accent")])]
        for at, (member, face) in enumerate(zip(self.gang.figures, self.faces, strict=True)):
            line = drawing.entry(face, self.look.marks, width, f"{member.rank[:8]:<8} {member.weapon[:5]:<5}")
            marked = styled(line, "bold" if at == self.picked else "")
            items.append(Item(marked, self._options, about=Row(face, at)))
        return items

    def confirm_label(self) -> str:
        row = self.offers.row
        return "arm" if self.side is self.offers and row and not row.face.stats else super().confirm_label()

    def row_controls(self) -> list[Control]:
        if not self.gang.figures:
            return []
        member, cards = self.gang.figures[self.picked], self.draft.cards
        weapon = stepped(_names(weapons(cards)), member.weapon, 1)
        rank = stepped(_names(ranks(cards)), member.rank, 1)
        return [
            Control("remove", "remove", self._remove),
            Control("weapon", "weapon", partial(self._change, weapon=weapon)),
            Control("name", "name", self._ask_figure_name),
            Control("suggest", "suggest", lambda: self._change(name=self._fresh_name())),
            Control("rank", "rank", partial(self._change, rank=rank)),
        ]

    def _options(self) -> None:
        choices: list[Option] = [
            (ACTIONS[control.action].title, control.run) for control in self.row_controls()
        ]
        self.app.push_screen(Choice(self.gang.figures[self.picked].name, choices[1:] + choices[:1]))

    def _fresh_name(self) -> str:
        return figure_name((member.name for member in self.gang.figures), self.rng)

    def _hire(self, rank: str) -> None:
        figures = self.gang.figures
        if len(figures) >= MAX_MEMBERS:
            raise BadRequest(f"A list holds at most {MAX_MEMBERS} entries.")
        weapon = figures[self.picked].weapon if figures else _names(weapons(self.draft.cards))[0]
        self.edit(replace(self.gang, figures=(*figures, Member(self._fresh_name(), rank, weapon))))
        self.roster.index = len(figures) + 1

    def _change(self, **fields: str) -> None:
        figures, at = self.gang.figures, self.picked
        self.edit(replace(self.gang, figures=with_item(figures, at, replace(figures[at], **fields))))

    def _remove(self) -> None:
        figures, at = self.gang.figures, self.picked
        self.edit(replace(self.gang, figures=figures[:at] + figures[at + 1 :]))

    def _ask_figure_name(self) -> None:
        name = self.gang.figures[self.picked].name
        self.app.push_screen(
            AskText("Name the figure", lambda text: self._change(name=checked_name(text)), name)
        )
