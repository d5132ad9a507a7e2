"""A gang's roster and cards. At dusk it is also where cash is spent and advances are chosen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from turfwar_rules.campaign import commands as do
from turfwar_rules.campaign.city import live
from turfwar_rules.campaign.crews import cost
from turfwar_rules.campaign.dawn import income
from turfwar_rules.campaign.dusk import doctor_price, recruit_price, ware_price, why_not
from turfwar_rules.campaign.gangs import Fighter, Gang
from turfwar_rules.campaign.previews import gift
from turfwar_rules.campaign.state import Scene
from turfwar_rules.streetwar.city import blocks_of
from turfwar_tui.campaign.biography import HEALTH
from turfwar_tui.campaign.fighter_card import boxed, card, progress
from turfwar_tui.campaign.naming import gang_name, kind_of
from turfwar_tui.campaign.stage import SeasonView, Stage, columns, ruled, window
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, spread, width_of
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option, confirm

Section = Literal["The gang", "For hire", "For sale", "Event cards", "Gone"]


class _Entry(NamedTuple):
    section: Section
    subject: Fighter | str
    """Or else the name of a weapon or an event card."""


def fit_points(scene: Scene, seat: int) -> int:
    return cost(scene.setup.rules, (each for each in scene.gangs[seat].members if each.health == "fit"))


class GangStage(Stage):
    rule = "gangs"
    taught_until = 2

    def __init__(self, page: SeasonView, seat: int) -> None:
        super().__init__(page, seat)
        self._shown = seat
        """Every gang is public."""
        self._seek_advance()

    @property
    def _gang(self) -> Gang:
        return self.scene.gangs[self._shown]

    @property
    def _may_spend(self) -> bool:
        return self._shown == self.seat and self.owes_an_order

    def title(self) -> str:
        if self._may_spend:
            return "Dusk"
        return "Your gang" if self._shown == self.seat else "A rival"

    def _entries(self) -> list[_Entry]:
        gang = self._gang
        sections: dict[Section, Iterable[Fighter | str]] = {
            "The gang": sorted(gang.members, key=lambda fighter: fighter.id != gang.leader),
            "For hire": gang.recruits if self._may_spend else (),
            "For sale": gang.wares if self._may_spend else (),
            "Event cards": gang.events,
            "Gone": [fighter for fighter in gang.fighters if fighter.health == "gone"],
        }
        return [_Entry(section, subject) for section, subjects in sections.items() for subject in subjects]

    @property
    def _entry(self) -> _Entry:
        entries = self._entries()
        self.cursor = min(self.cursor, len(entries) - 1)
        return entries[self.cursor]

    def _seek_advance(self) -> None:
        subjects = [entry.subject if entry.section == "The gang" else "" for entry in self._entries()]
        waiting = (at for at, each in enumerate(subjects) if isinstance(each, Fighter) and each.choices)
        self.cursor = next(waiting, self.cursor)

    # Spending.

    def controls(self) -> list[Control]:
        return [
            *(self._spending(self._entry) if self._may_spend else ()),
            Control(
                "next",
                "recruits" if self._may_spend and self.cursor < len(self._gang.members) else "",
                self._next_section,
            ),
            Control("right", "rivals", partial(self._turn, 1)),
            Control("left", "", partial(self._turn, -1)),
            Control("gang", "", self.page.go_back),
            *self.list_controls(len(self._entries())),
        ]

    def _spending(self, entry: _Entry) -> list[Control]:
        match entry:
            case _Entry("For hire", Fighter(id=number)):
                return [Control("confirm", "hire", partial(self._pay_for, do.Recruit(number), entry.subject))]
            case _Entry("For sale", str(ware)):
                return [Control("confirm", "buy", partial(self._buy, ware))]
            case _Entry("The gang", Fighter() as fighter):
                controls = (
                    [Control("confirm", "advance", partial(self._advance, fighter))]
                    if fighter.choices
                    else []
                )
                if price := doctor_price(fighter):
                    controls.append(Control("doctor", f"doctor ${price}", self._order(do.Treat(fighter.id))))
                if not fighter.choices:
                    controls.insert(0, Control("confirm", "to the city", self.page.go_back))
                return [*controls, Control("dismiss", "dismiss", partial(self._dismiss, fighter))]
        return [Control("confirm", "to the city", self.page.go_back)]

    def _order(self, command: do.Command) -> Callable[[], object]:
        return partial(self.page.submit, self.seat, command)

    def _pay_for(self, command: do.Recruit | do.Buy, goes_to: Fighter | str) -> None:
        """The cursor follows the purchase, so that a second press buys nothing more."""

        def key(subject: Fighter | str) -> int | str:
            return subject.id if isinstance(subject, Fighter) else subject

        if self.page.submit(self.seat, command):
            owned = {
                key(each.subject): at for at, each in enumerate(self._entries()) if each.section != "For sale"
            }
            self.cursor = owned.get(key(goes_to), 0)

    def _next_section(self) -> None:
        entries, here = self._entries(), self._entry.section
        self.cursor = next((at for at in range(self.cursor, len(entries)) if entries[at].section != here), 0)

    def _turn(self, by: int) -> None:
        self._shown, self.cursor = (self._shown + by) % len(self.scene.gangs), 0

    def _advance(self, fighter: Fighter) -> None:
        def take(choice: str) -> None:
            self.page.submit(self.seat, do.Advance(fighter.id, choice))
            self._seek_advance()

        rules = self.scene.setup.rules
        body = paragraphs(
            (
                [Span(f"{each}: ", "bold good"), rules.describe_choice(fighter, each)]
                for each in fighter.choices
            ),
            60,
            2,
        )
        choices: list[Option] = [(choice, partial(take, choice)) for choice in fighter.choices]
        self.page.app.push_screen(Choice(f"What has {fighter.name} learnt?", choices, body))

    def _buy(self, ware: str) -> None:
        scene = self.scene
        if not scene.setup.rules.arms_fighters:
            self._pay_for(do.Buy(ware), ware)
            return
        refusals = {each: why_not(scene, self.seat, do.Buy(ware, each.id)) for each in self._gang.members}
        choices: list[Option] = [
            (
                [*fit(each.title, 28), Span(f" {each.card}, {each.weapon}", "dim")],
                partial(self._pay_for, do.Buy(ware, each.id), each),
            )
            for each, refusal in refusals.items()
            if not refusal
        ]
        if choices:
            self.page.app.push_screen(Choice(f"{ware}: who gets it?", choices))
        else:
            self.page.refuse(str(next(iter(refusals.values()))))

    def _dismiss(self, fighter: Fighter) -> None:
        if refusal := why_not(self.scene, self.seat, do.Dismiss(fighter.id)):
            self.page.refuse(str(refusal))
            return
        dismiss, body = self._order(do.Dismiss(fighter.id)), ["They will not be back, and it pays nothing."]
        self.page.app.push_screen(confirm(f"Dismiss {fighter.name}?", "Yes, dismiss", dismiss, body))

    # Words.

    def prompt(self) -> Line:
        scene, gang, entry = self.scene, self._gang, self._entry
        later = "no later use for it" if scene.is_last_night else f"${income(scene, self.seat)} more at dawn"
        purse = f"${gang.cash}, and {later}."
        if not self._may_spend:
            return [
                gang_name(scene, self._shown),
                f", run by {scene.setup.bosses[self._shown].name}: {gang.rep} rep and ${gang.cash}.",
            ]
        if entry.section == "The gang" and isinstance(fighter := entry.subject, Fighter):
            if fighter.choices:
                return [
                    Span(f"{fighter.name} has earned an advance. ", "bold good"),
                    self.key("confirm"),
                    " chooses it.",
                ]
            if fighter.health != "fit":
                price = f" pays the doctor ${doctor_price(fighter)} to have {fighter.name} fit tonight."
                return [self.key("doctor"), price]
        ready = f"{fit_points(scene, self.seat)} points, of {scene.tonight.points} allowed"
        return f"You have {purse} Fit to fight: {ready}."

    def lesson(self) -> Line:
        if not self._may_spend:
            return ""
        return (
            "Fighters keep what happens to them. Turning up and taking out earn advances; a fall can leave "
            "a scar. The points limit rises every night, so hire."
        )

    # Drawing.

    def draw(self, width: int, height: int) -> list[Line]:
        left = min(54, width * 12 // 25)
        right = min(64, width - left - 2)
        about, turf = self._about(self._entry.subject, right, height), self._turf(right)
        if (spare := height - len(about) - len(turf)) > 0 and height > 28:
            about = [*about, *[""] * (spare - 1), *turf]
        return columns(self._list(left, height), about, left)

    def _turf(self, width: int) -> list[Line]:
        city = self.scene.setup.city
        blocks = [city[number] for number in blocks_of(live(self.scene.turf, self._shown))]
        gifts = {block.colour: gift(block) for block in blocks if block.colour and gift(block)}
        lines: list[Line] = [
            [Span(f"{colour.upper():<7}", f"bold {colour}"), text] for colour, text in gifts.items()
        ]
        return boxed(
            "What the turf gives", [*paragraphs(lines, width - 4, 7)], "border", width, self.look.marks
        )

    def _list(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        section, keep = "", 0
        for number, entry in enumerate(self._entries()):
            if entry.section != section:
                title = [gang_name(self.scene, self._shown)] if not section else entry.section
                lines += [
                    *([""] if section and height > 24 else []),
                    [" ", *ruled(title, width - 1, self.look.marks)],
                ]
                section = entry.section
            keep = len(lines) if number == self.cursor else keep
            lines.append(self.row(number, self._summary(entry, width - 4), width))
        return window(lines, keep, height, self.look.marks)

    def _summary(self, entry: _Entry, width: int) -> Line:
        scene, subject = self.scene, entry.subject
        if isinstance(subject, str):
            price = [self._price(ware_price(scene, subject))] if entry.section == "For sale" else []
            return spread(subject, price, width)
        if entry.section == "For hire":
            status: Line = [self._price(recruit_price(scene, subject))]
        elif subject.choices and subject.health != "gone":
            status = [Span("advance", "bold good")]
        elif subject.health != "fit":
            status = [HEALTH[subject.health]]
        else:
            status = progress(scene, subject, 5, self.look.marks)
        name = fit(subject.title if width > 44 else subject.name, (width - 8) // 2)
        kind = kind_of(scene, subject)
        if width_of([*name, " ", kind, " ", *status]) > width:
            kind = kind.split()[-1].capitalize()
        return spread([*name, " ", Span(kind, "dim")], status, width)

    def _price(self, price: int) -> Span:
        return Span(f"${price}", "warn" if price <= self._gang.cash else "dim")

    def _about(self, subject: Fighter | str, width: int, height: int) -> list[Line]:
        rules, marks = self.scene.setup.rules, self.look.marks
        if isinstance(subject, Fighter):
            return card(self.scene, self._shown, subject, (width, height), marks)
        use = (
            "A weapon, for one fighter."
            if rules.arms_fighters
            else "An event card. Crews carry as many as their points allow."
        )
        lines: list[Line] = [*paragraphs([rules.describe(subject), "", [Span(use, "dim")]], width - 4)]
        return boxed([Span(subject, "bold")], lines, "border", width, marks)
