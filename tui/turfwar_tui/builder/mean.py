"""Building a Mean Streets gang from ranks, weapons and traits."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from turfwar_rules.content.mean.faces import card_face
from turfwar_rules.content.parts.face import Face
from turfwar_rules.content.parts.names import figure_name
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import with_item
from turfwar_rules.core.text import find_named, fold
from turfwar_rules.mean.cards import ranks, traits, weapons
from turfwar_rules.mean.gang import MAX_MEMBERS, MAX_TRAITS, Member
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


def _has(member: Member, trait: str) -> bool:
    return fold(trait) in map(fold, member.traits)


class MeanEditor(Editor):
    """The keys that change a figure act on the one picked in the list, from either side."""

    @property
    def gang(self) -> MeanGang:
        assert isinstance(self.draft.gang, MeanGang)
        return self.draft.gang

    @property
    def picked(self) -> int:
        """The index of the figure that is being changed."""
        return max(0, bisect_right(self._figure_rows(), self.roster.index) - 1)

    def _figure_rows(self) -> list[int]:
        """Where each figure stands in the list, below its heading. Traits take a row of their own."""
        heights = (2 if member.traits else 1 for member in self.gang.figures)
        return list(accumulate(heights, initial=1))[:-1]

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
            items += self._trait_items(member, left, width)
        return items

    def _trait_items(self, member: Member, left: int, width: int) -> Iterator[Item]:
        """Those that its rank may take, and any other that it has, so that it can drop it."""
        held = list(map(fold, member.traits))
        cards = [
            each
            for each in traits(self.draft.cards)
            if member.rank.title() in each.ranks or fold(each.name) in held
        ]
        unknown = [Face(name, "Unknown trait", None) for name in member.traits if not find_named(name, cards)]
        if not cards and not unknown:
            return
        title = [Span(f"Traits for {member.name}", "bold accent")]
        yield Item("")
        yield Item(spread(title, [Span(f"{len(held)} of {MAX_TRAITS}", "dim")], width))
        for face in [*unknown, *map(card_face, cards)]:
            has = fold(face.name) in held
            out_of_reach = not has and ((face.cost or 0) > left or len(held) >= MAX_TRAITS)
            name = fit([face.name, Span(f" {self.look.marks['dot']}" if has else "", "good")], 14)
            cost = Span(face.price) if out_of_reach else drawing.price(face)
            line = spread([*name, Span(face.rules, "dim")], fit([cost], 3, "right"), width)
            yield Item(
                styled(line, "dim" if out_of_reach else ""), partial(self._toggle, face.name), about=Row(face)
            )

    def roster_items(self, width: int) -> list[Item]:
        if not self.faces:
            return [Item(""), Item([Span("Hire a Boss to lead it.", "dim")])]
        items = [Item([Span(drawing.strength(self.faces).capitalize(), "bold accent")])]
        for at, (member, face) in enumerate(zip(self.gang.figures, self.faces, strict=True)):
            detail = f"{member.rank[:8]:<8} {member.weapon[:5]:<5}"
            line, *bought = drawing.entry_with_traits(face, self.look.marks, width, detail)
            marked = styled(line, "bold" if at == self.picked else "")
            items += [Item(marked, self._options, about=Row(face, at)), *map(Item, bought)]
        return items

    def confirm_label(self) -> str:
        if trait := self._trait_under_cursor:
            return "drop" if _has(self.gang.figures[self.picked], trait) else "buy"
        row = self.offers.row
        return "arm" if self.side is self.offers and row and not row.face.stats else super().confirm_label()

    @property
    def _trait_under_cursor(self) -> str | None:
        row = self.offers.row
        return row.face.name if self.side is self.offers and row and self._is_trait(row) else None

    def _is_trait(self, row: Row) -> bool:
        return not row.face.stats and not find_named(row.face.name, weapons(self.draft.cards))

    def row_controls(self) -> list[Control]:
        if not self.gang.figures:
            return []
        member, cards = self.gang.figures[self.picked], self.draft.cards
        weapon = stepped(_names(weapons(cards)), member.weapon, 1)
        rank = stepped(_names(ranks(cards)), member.rank, 1)
        return [
            *self._removal(member),
            Control("weapon", "weapon", partial(self._change, weapon=weapon)),
            Control("traits", "traits", self._go_to_traits),
            Control("name", "name", self._ask_figure_name),
            Control("suggest", "suggest", lambda: self._change(name=self._fresh_name())),
            Control("rank", "rank", partial(self._change, rank=rank)),
        ]

    def _removal(self, member: Member) -> list[Control]:
        """Among the traits, the key drops the one under the cursor, and never the whole figure."""
        if (trait := self._trait_under_cursor) is None:
            return [Control("remove", "remove", self._remove)]
        return [Control("remove", "", partial(self._toggle, trait))] if _has(member, trait) else []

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
        self.roster.index = self._figure_rows()[-1]

    def _go_to_traits(self) -> None:
        """From the traits, the same key leads back to the ranks."""
        there = self._trait_under_cursor is not None
        self.activate(self.offers)
        self.offers.go_to(lambda row: self._is_trait(row) != there)
        if not there:
            self.offers.scroll_to_cursor()

    def _toggle(self, trait: str) -> None:
        member = self.gang.figures[self.picked]
        others = tuple(name for name in member.traits if fold(name) != fold(trait))
        if others != member.traits:
            self._change(traits=others)
        elif len(others) >= MAX_TRAITS:
            raise BadRequest(f"{member.name} has {MAX_TRAITS} traits, which is the most: drop one first.")
        else:
            self._change(traits=(*others, trait.lower()))

    def _change(self, **fields: str | tuple[str, ...]) -> None:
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
