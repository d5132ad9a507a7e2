"""Building a Wild in the Streets gang from a catalogue of cards."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from typing import Any

from msgspec.structs import replace

from turfwar_rules.content.gangs.lists import swapped
from turfwar_rules.content.gangs.saved import SavedGang
from turfwar_rules.content.parts.face import Face
from turfwar_rules.content.wild.faces import card_face
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import MAX_NAME, counted, find_named, fold
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard, Personality
from turfwar_rules.wild.gang import FREE_EVENT_COST, MAX_ENTRIES, Crew, muster
from turfwar_rules.wild.gang import Gang as WildGang
from turfwar_tui.builder import drawing
from turfwar_tui.builder.card_form import CardForm
from turfwar_tui.builder.draft import Draft
from turfwar_tui.builder.editor import Editor, Row
from turfwar_tui.drawing.lines import Line, Span, fit, spread, styled
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.menu import Item, stepped

_ALL, _EVENTS = "All cards", "Events"
_GISTS = {
    fx.Encore: "act again",
    fx.CutIn: "draw yours next",
    fx.Stun: "enemy misses a go",
    fx.Shrug: "ignore a hit",
}


def _group(card: Any) -> str:
    return _EVENTS if isinstance(card, EventCard) else card.faction.capitalize()


class WildEditor(Editor):
    def __init__(self, draft: Draft, closed: Callable[[SavedGang | None], object]) -> None:
        super().__init__(draft, closed)
        self.search_text = ""
        self.typing = False
        self.shown = _ALL
        self._built: tuple[object, list[Item]] = (None, [])
        self.offers.go_to(lambda row: row.face.name == self.gang.leader)

    @property
    def gang(self) -> WildGang:
        assert isinstance(self.draft.gang, WildGang)
        return self.draft.gang

    @property
    def crew(self) -> Crew:
        return muster(self.gang, self.draft.cards)

    # The catalogue

    def _groups(self) -> dict[str, list[Any]]:
        groups: dict[str, list[Any]] = {}
        for card in self.draft.cards:
            groups.setdefault(_group(card), []).append(card)
        for cards in groups.values():
            cards.sort(key=lambda card: not isinstance(card, Personality))
        return dict(sorted(groups.items(), key=lambda group: group[0] == _EVENTS))

    def offer_items(self, width: int) -> list[Item]:
        # A menu asks for its rows several times a key, and there may be hundreds.
        key = (self.draft.report, self.draft.cards, self.search_text, self.shown, width, self.look)
        if key != self._built[0]:
            self._built = key, list(self._offers(width)) or [Item([Span("No card matches.", "dim")])]
        return self._built[1]

    def _offers(self, width: int) -> Iterator[Item]:
        crew, words = self.crew, fold(self.search_text).split()
        taken = Counter(self.gang.cards + self.gang.events)
        for group, cards in self._groups().items():
            faces = [(card, card_face(card)) for card in cards if self.shown in (_ALL, group)]
            faces = [(card, face) for card, face in faces if all(word in _words(face) for word in words)]
            if faces:
                allied = group != _EVENTS and crew.faction not in (None, cards[0].faction)
                title = [Span(group, "bold accent"), Span(" allies" if allied else "", "side1")]
                columns = "pts" if group == _EVENTS else "figs  M  F  T  D  W  pts"
                yield Item(spread(title, [Span(columns, "dim")], width))
            for card, face in faces:
                line = self._offer(card, face, crew, taken[card.name], width)
                yield Item(line, partial(self._add, card), about=Row(face))

    def _offer(self, card: Any, face: Face, crew: Crew, taken: int, width: int) -> Line:
        marks = self.look.marks
        name: list[Span | str] = [card.name]
        if isinstance(card, Personality):
            name.append(Span(f" {marks['star']}", "dim"))
        if taken:
            name.append(Span(f" ({taken})", "good"))
        if isinstance(card, EventCard):
            if card.cost == FREE_EVENT_COST and crew.free_events < len(crew.cards):
                face = face._replace(role="free", cost=0)
            detail = fit([Span(_gist(card.effect), "dim")], 17)
        else:
            detail = [Span(f"{card.figures:>2}" + "".join(f"{value:>3}" for _, value in face.stats))]
        too_dear = (face.cost or 0) > self.gang.points - crew.points
        cost = Span(face.price, "dim") if too_dear else drawing.price(face)
        return styled(spread(name, [*detail, *fit([cost], 5, "right")], width), "dim" if too_dear else "")

    def draw_offers_head(self, width: int, height: int) -> list[Line]:
        marks, key = self.look.marks, self.app.keymap.label
        typed = f"{self.search_text}_" if self.typing else self.search_text
        search = [
            Span(f"{key('search')} ", "bold accent"),
            Span(typed, "bold") if typed else Span("search", "dim"),
        ]
        shown = [Span(f"{key('faction')} ", "bold accent"), *fit(self.shown, min(16, len(self.shown)))]
        line = spread(styled(search, tap=self._search), styled(shown, tap=self._next_group), width - 2)
        legend = spread(
            [Span(f"{marks['star']} a personality: can lead", "dim")], self.switch_hint(), width - 2
        )
        return drawing.inset([line, legend])

    def _search(self) -> None:
        self.activate(self.offers)
        self.search_text, self.typing, self.shown = "", True, _ALL

    def _end_search(self) -> None:
        row = self.offers.row
        self.search_text, self.typing, self.shown = "", False, _ALL
        self.offers.go_to(lambda other: row is not None and other.face.name == row.face.name)

    def _next_group(self) -> None:
        self.activate(self.offers)
        self.search_text, self.offers.index = "", 0
        self.shown = stepped([_ALL, *self._groups()], self.shown, 1)

    def press(self, key: str) -> None:
        if self.typing:
            self.activate(self.offers)
        if self.typing and (len(key) == 1 or key in ("space", "backspace")):
            typed = " " if key == "space" else key
            self.search_text = (
                self.search_text[:-1] if key == "backspace" else (self.search_text + typed)[:MAX_NAME]
            )
            search_text, self.offers.index = fold(self.search_text), 0
            for match in (str.__contains__, str.startswith, str.__eq__):
                self.offers.go_to(lambda row: match(fold(row.face.name), search_text))  # noqa: B023
            return
        self.typing = self.typing and key in ("up", "down", "escape")
        super().press(key)

    def controls(self) -> list[Control]:
        clear = [Control("back", "all cards", self._end_search)]
        if self.typing:
            return [*self.offers.controls("add"), *clear]
        filtered = self.search_text or self.shown != _ALL
        return clear + super().controls() if filtered else super().controls()

    def other_controls(self) -> list[Control]:
        row = self.side.row
        card = find_named(row.face.name, self.draft.cards) if row else None
        controls = [
            Control("search", "search", self._search),
            Control("faction", "faction", self._next_group),
        ]
        if card:
            controls.append(Control("edit_card", "edit card", partial(self._open_form, card)))
        return [*controls, Control("new_card", "new card", partial(self._open_form, None))]

    def _open_form(self, card: Any) -> None:
        self.app.push_screen(CardForm(self.library, card, self._card_saved))

    def _card_saved(self, old_name: str, name: str) -> None:
        self.refresh_cards()
        if old_name and name and not find_named(old_name, self.draft.cards):
            self.edit(swapped(self.gang, old_name, name, self.draft.cards))
        self._end_search()
        self.offers.go_to(lambda row: row.face.name == name)

    # The list

    def roster_items(self, width: int) -> list[Item]:
        gang, marks = self.gang, self.look.marks
        rows = [
            Item(
                drawing.entry(face, marks, width), partial(self._options, Row(face, at)), about=Row(face, at)
            )
            for at, face in enumerate(self.faces)
        ]
        if not rows:
            return [Item(""), Item([Span("Add a personality to lead it.", "dim")])]
        slots = sum(bool(face.wounds) for face in self.faces)
        used = sum(face.role == "free" for face in self.faces)
        free = Span(f"{used} of {slots} free", "good" if used < slots else "dim")
        return [
            Item(spread([Span("Cards", "bold accent")], [Span(drawing.strength(self.faces), "dim")], width)),
            *rows[: len(gang.cards)],
            Item(spread([Span("Events", "bold accent")], [free], width)),
            *rows[len(gang.cards) :],
        ]

    def row_controls(self) -> list[Control]:
        row = self.side.row
        if row is None:
            return []
        name, entries = row.face.name, self.gang.cards + self.gang.events
        controls = []
        if name in entries:
            place = len(entries) - 1 - entries[::-1].index(name) if row.place is None else row.place
            controls.append(Control("remove", "remove", partial(self._remove, place)))
        if isinstance(find_named(name, self.draft.cards), Personality) and name != self.gang.leader:
            controls.append(Control("leader", "leader", partial(self._lead, name)))
        return controls

    def _options(self, row: Row) -> None:
        name, cards = row.face.name, self.draft.cards
        card = find_named(name, cards)
        choices: list[Option] = []
        if card is None:
            new_names = [c.renamed for c in self.draft.report.changes if c.name == name and c.renamed]
            for other in new_names or get_close_matches(name, [each.name for each in cards], 3, 0.5):
                choices.append(
                    (f"Swap it for {other}", partial(self.edit, swapped(self.gang, name, other, cards)))
                )
        elif not isinstance(card, Personality):
            choices.append(("Add another", partial(self._add, card)))
        titles = {"remove": "Remove it", "leader": "Make leader", "edit_card": "Edit the card"}
        controls = self.row_controls()[::-1] + self.other_controls()
        choices += [(titles[control.action], control.run) for control in controls if control.action in titles]
        self.app.push_screen(Choice(name, choices))

    def _add(self, card: Any) -> None:
        gang, self.typing = self.gang, False
        if len(gang.cards + gang.events) >= MAX_ENTRIES:
            raise BadRequest(f"A list holds at most {MAX_ENTRIES} entries.")
        if isinstance(card, EventCard):
            self.edit(replace(gang, events=(*gang.events, card.name)))
        else:
            leads = isinstance(card, Personality) and self.crew.faction is None
            self.edit(
                replace(gang, cards=(*gang.cards, card.name), leader=card.name if leads else gang.leader)
            )
        if self.side is self.offers:
            self.roster.go_to(lambda row: row.face.name == card.name)

    def _remove(self, place: int) -> None:
        gang = self.gang
        cards = tuple(name for at, name in enumerate(gang.cards) if at != place)
        events = tuple(name for at, name in enumerate(gang.events, len(gang.cards)) if at != place)
        leader = gang.leader if gang.leader in cards else ""
        self.edit(replace(gang, cards=cards, events=events, leader=leader))

    def _lead(self, name: str) -> None:
        cards = self.gang.cards
        self.edit(replace(self.gang, leader=name, cards=cards if name in cards else (name, *cards)))


def _gist(effect: fx.Effect) -> str:
    match effect:
        case fx.Boost(stat, amount):
            return f"{amount:+} {stat}, one"
        case fx.Mood(stat, amount, who):
            return f"{amount:+} {stat}, {who}"
        case fx.Edge(roll, amount):
            return f"{amount:+} to a {roll}"
        case fx.Hazard(attack):
            return f"a d10{attack:+} attack"
        case fx.Reroll(whose):
            return f"reroll {whose} die"
        case fx.Heal(amount):
            return f"heal {counted(amount, 'wound')}"
        case fx.Brutal(amount):
            return f"+{counted(amount, 'wound')}"
    return _GISTS[type(effect)]


def _words(face: Face) -> str:
    return fold(f"{face.name} {face.kind} {face.rules} {' '.join(map(str, face.traits))}")
