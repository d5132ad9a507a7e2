"""The city at dusk, where a gang gives its order. At any other time it is there to look at."""

from functools import partial

from turfwar_rules.campaign.city import DOWNTOWN, LOCALS
from turfwar_rules.campaign.dusk import doctor_price, finishes, recruit_price
from turfwar_rules.campaign.fights import Order
from turfwar_rules.campaign.orders import LIE_LOW, open_orders, why_not
from turfwar_rules.campaign.previews import gift, preview, threats
from turfwar_rules.core.text import counted
from turfwar_rules.streetwar.city import SIDE
from turfwar_tui.campaign import standings
from turfwar_tui.campaign.city_map import BlockSize, CityMap
from turfwar_tui.campaign.gang import fit_points
from turfwar_tui.campaign.naming import (
    badge,
    block_name,
    bosses,
    card_label,
    fighter_name,
    gang_name,
    sentences,
)
from turfwar_tui.campaign.orders import order_name, promise, terms, warning
from turfwar_tui.campaign.stage import SeasonView, Spot, Stage, columns, ruled
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, spread, styled
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.menu import stepped

_ORDER_ROWS = 4
_DIALOG_ROW = 58
_SHORT = 10
"""From so many points under the limit, a gang is reminded that it could hire or pay the doctor."""
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class CityStage(Stage):
    rule = "orders"

    def __init__(self, page: SeasonView, seat: int) -> None:
        super().__init__(page, seat)
        scene = self.scene
        self._ordering = self.owes_an_order
        orders = open_orders(scene, seat) if self._ordering else []
        takes = [order for order in orders if order.kind == "take" and not order.inside_man]
        takes.sort(key=lambda order: -promise(scene, seat, order))
        self._takes = [order.block for order in takes if order.block is not None]
        raids = [order.block for order in orders if order.kind == "raid" and order.block is not None]
        self._targets = list(dict.fromkeys([*self._takes, *raids])) or [DOWNTOWN]
        self._threats = threats(scene) if not scene.is_last_night else []
        given = page.live.view(seat).order if scene.phase == "dusk" else None
        self.cursor = self._targets[0] if given is None or given.block is None else given.block

    def title(self) -> str:
        return "Your order" if self._ordering else "The city"

    # Ordering.

    def _orders(self) -> dict[str, Order]:
        """For the block under the cursor, by action, whether or not they may be given."""
        if self.scene.is_last_night:
            return {"confirm": Order("downtown")}
        return {
            "confirm": Order("take", self.cursor),
            "inside_man": Order("take", self.cursor, inside_man=True),
            "raid": Order("raid", self.cursor),
            "sit_down": Order("sit-down", self.cursor),
            "lie_low": LIE_LOW,
        }

    def _open_orders(self) -> dict[str, Order]:
        orders = self._orders().items()
        return {action: order for action, order in orders if not why_not(self.scene, self.seat, order)}

    def controls(self) -> list[Control]:
        moves = [Control(action, "", partial(self._step, *by)) for action, by in _STEPS.items()]
        if not self._ordering:
            return moves
        labels = {"confirm": "go Downtown" if self.scene.is_last_night else "take", "lie_low": "lie low"}
        is_open = self._open_orders()
        return [
            *(
                Control(
                    action, labels.get(action, "") if action in is_open else "", partial(self._give, order)
                )
                for action, order in self._orders().items()
            ),
            Control("next", "next target" if self._takes else "", partial(self._cycle, 1)),
            Control("previous", "", partial(self._cycle, -1)),
            *moves,
        ]

    def _step(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor, SIDE)
        self.cursor = max(0, min(SIDE - 1, row + down)) * SIDE + max(0, min(SIDE - 1, column + across))

    def _cycle(self, by: int) -> None:
        self.cursor = stepped(self._targets, self.cursor, by)

    def _give(self, order: Order) -> None:
        self.page.submit(self.seat, order)

    def click(self, spot: Spot) -> None:
        """An order cannot be taken back, so a click on the map never gives one."""
        if spot.number != self.cursor or not self._ordering:
            self.cursor = spot.number
            return
        choices: list[Option] = [
            (self._described(order, _DIALOG_ROW), partial(self._give, order))
            for order in self._open_orders().values()
        ]
        self.page.app.push_screen(Choice(self.scene.setup.city[self.cursor].name, choices))

    def _described(self, order: Order, width: int) -> Line:
        return [*fit(order_name(order), 11), *styled(terms(self.scene, self.seat, order, width - 11))]

    # Words.

    def prompt(self) -> Line:
        scene = self.scene
        if scene.phase == "dusk" and (order := self.page.live.view(self.seat).order):
            where: Line = [] if order.block is None else [" ", block_name(scene, order.block)]
            given = [Span(order_name(order), "bold"), *where]
            return [
                "Your order is in, and secret: ",
                *given,
                ". Waiting for ",
                *bosses(scene, scene.waiting),
                ".",
            ]
        if not self._ordering:
            return "Tonight's orders are given. Blocks change hands at dawn."
        if scene.is_last_night:
            ask: Line = [Span("The last night.", "bold"), f" {self._last_chance()}"]
        elif self.cursor in self._takes:
            ask = ["Take ", block_name(scene, self.cursor), " tonight?"]
        elif "raid" in self._open_orders():
            ask = [
                block_name(scene, self.cursor),
                " is too far to take, but ",
                self.key("raid"),
                " raids it.",
            ]
        else:
            ask = "One order tonight. Underlined blocks can be taken."
        return sentences([ask, *self._warning(), *self._chores()])

    def _last_chance(self) -> str:
        ends, prize = finishes(self.scene), self.scene.tonight.prize
        own = ends.pop(self.seat)
        if own + prize < max(ends):
            return f"Even with Downtown you would be {max(ends) - own - prize} rep short of first."
        if own > max(ends):
            return "You lead, but Downtown could still give the city to a rival."
        return "Win Downtown, and the city is yours."

    def _warning(self) -> list[Line]:
        warnings = (warning(self.scene, self.seat, order) for order in self._open_orders().values())
        return [[Span("! ", "bold bad"), words] for words in dict.fromkeys(warnings) if words]

    def _chores(self) -> list[Line]:
        """What is better done before the order, which ends dusk."""
        scene, gang = self.scene, self.scene.gangs[self.seat]
        advances = sum(bool(fighter.choices) for fighter in gang.members)
        chores = [f"{counted(advances, 'advance')} to choose"] if advances else []
        short = scene.tonight.points - fit_points(scene, self.seat)
        prices = [recruit_price(scene, each) for each in gang.recruits]
        prices += (doctor_price(each) for each in gang.members if each.health != "fit")
        if short >= _SHORT and any(price <= gang.cash for price in prices):
            chores.append(f"{short} points short")
        if not chores:
            return []
        return [[Span(f" {', '.join(chores)} (", "warn"), self.key("gang"), Span(").", "warn")]]

    def lesson(self) -> Line:
        if not self._ordering:
            return ""
        return [
            "Most rep wins. Each dawn a block scores 1, and three touching blocks of one colour "
            "add their numbers too. Yours are marked ",
            badge(self.scene, self.seat),
            "; a ",
            Span("+", "bold good"),
            " would make such a combo.",
        ]

    def legend(self) -> list[Line]:
        marks = self.look.marks
        rows: list[tuple[Span, str]] = [
            (badge(self.scene, self.seat), "Your block. One with no letter is the locals'."),
            (Span(marks["home"][0]), "A home, which cannot be taken or burnt."),
            (Span(marks["star"], "warn"), "Part of its gang's best combo."),
            (Span("+", "bold good"), "Taking it would give you a better combo."),
            (Span("!", "bold bad"), "A rival is one Take from a combo there."),
            (Span(marks["suit_burn"], "bad"), "Burnt: it scores nothing and gives nothing."),
        ]
        return [
            *([mark, Span(f"   {text}")] for mark, text in rows),
            "",
            "You can take a block whose name is underlined.",
        ]

    # Drawing.

    def draw(self, width: int, height: int) -> list[Line]:
        size = BlockSize.within(width, height - _ORDER_ROWS)
        flags = {each.block: Span("!", "bold bad") for each in self._threats}
        flags |= {each.block: Span("+", "bold good") for each in self._threats if each.seat == self.seat}
        city = CityMap(self.scene, self.scene.turf, self.look, self.cursor, self._takes, flags).lines(
            size, clickable=True
        )
        rows = self._order_rows(width) if self._ordering else []
        gap: list[Line] = [""] if len(city) + _ORDER_ROWS + 1 < height else []
        sidebar = self._sidebar(
            min(width - size.columns - 2, 44), len(city) + (0 if size.height > 3 else len(gap))
        )
        return [*columns([*city, *gap], sidebar, size.columns), *rows]

    def _order_rows(self, width: int) -> list[Line]:
        orders = self._open_orders()
        rows: list[Line] = [
            styled(
                fit(
                    [*fit([self.key(action)], 6, "right"), " ", *self._described(order, width - 8)], width - 1
                ),
                tap=partial(self._give, order),
            )
            for action, order in orders.items()
        ]
        if refusal := why_not(self.scene, self.seat, self._orders()["confirm"]):
            rows.insert(0, [" " * 7, Span(str(refusal), "dim")])
        return rows

    def _sidebar(self, width: int, height: int) -> list[Line]:
        """The table keeps its place at the foot, and the block has the rest."""
        scene, is_tall = self.scene, height > 20
        heading = spread(ruled("Rep", width - 6, self.look.marks), [Span("dawn", "dim")], width)
        table = [heading, *standings.outlook(scene, width, with_combos=is_tall)]
        block = scene.setup.city[self.cursor]
        about: list[Line] = [spread([block_name(scene, self.cursor)], [card_label(block)], width)]
        if is_tall and self._threats:
            table = [
                ruled("One Take from a combo", width, self.look.marks),
                *self._threat_rows(width),
                "",
                *table,
            ]
        room = height - len(table) - 1
        for note in self._notes():
            rows: list[Line] = [*([""] if is_tall else []), *paragraphs([note], width)]
            if len(about) + len(rows) <= room:
                about += rows
        return ["", *about, *[""] * (room - len(about)), *table]

    def _threat_rows(self, width: int) -> list[Line]:
        """Each gang's best."""
        scene = self.scene
        best = {each.seat: each for each in sorted(self._threats, key=lambda each: each.combo.rep)}
        return [
            styled(
                spread(
                    [badge(scene, seat), " ", scene.setup.city[each.block].name],
                    [Span(f"{each.combo.colour.upper()} = {each.combo.rep}", each.combo.colour)],
                    width,
                ),
                tap=partial(setattr, self, "cursor", each.block),
            )
            for seat, each in sorted(best.items())
        ]

    def _notes(self) -> list[Line]:
        """About the block under the cursor, the most pressing first."""
        scene, number = self.scene, self.cursor
        block, turf = scene.setup.city[number], scene.turf[number]
        if block.kind == "closed":
            return ["Closed all season."]
        if block.kind == "downtown":
            return [
                "Every gang fights for it on the last night, for enough rep that second place can still win.",
                *self._briefing(),
            ]
        notes: list[Line] = [self._holder()]
        if turf.burnt:
            notes.append([Span(f"Burnt for {counted(turf.burnt, 'more dawn')}.", "bad")])
        notes += (
            [Span("! ", "bold bad"), gang_name(scene, each.seat), f" would make a combo of {each.combo.rep}."]
            for each in self._threats
            if each.block == number and each.seat != self.seat
        )
        notes += self._others_in_reach()
        if block.colour:
            notes.append([Span(gift(block), block.colour)])
        return [*notes, *self._grudges(turf.holder), *self._briefing(), *self._feud(turf.holder)]

    def _others_in_reach(self) -> list[Line]:
        """An order's chance is for a fight to which nobody else comes."""
        scene = self.scene
        others = [seat for seat in scene.seats if seat != self.seat and self.cursor in self._takes]
        comers = [
            [badge(scene, seat)] for seat in others if not why_not(scene, seat, Order("take", self.cursor))
        ]
        return [[*joined(comers, " "), " could come too."]] if comers else []

    def _holder(self) -> Line:
        scene, holder = self.scene, self.scene.turf[self.cursor].holder
        is_home = scene.setup.city[self.cursor].kind == "home"
        if holder == self.seat:
            return [Span("Your home." if is_home else "Yours.", side(holder))]
        return ["Home of " if is_home else "Held by ", gang_name(scene, holder), "."]

    def _briefing(self) -> list[Line]:
        scene = self.scene
        order = Order("downtown") if self.cursor == DOWNTOWN else Order("take", self.cursor)
        if not self._ordering or why_not(scene, self.seat, order):
            return []
        mission = preview(scene, self.seat, order).mission
        return (
            [[Span(f"{mission.title}: ", "bold"), Span(mission.goal or mission.briefing, "dim")]]
            if mission
            else []
        )

    def _grudges(self, holder: int) -> list[list[Span]]:
        scene = self.scene
        return [
            [
                fighter_name(scene, fighter.id),
                Span(" has a grudge against "),
                fighter_name(scene, fighter.grudge),
                Span("."),
            ]
            for fighter in scene.gangs[self.seat].members
            if fighter.grudge is not None and scene.find(fighter.grudge)[0] == holder
        ][:2]

    def _feud(self, holder: int) -> list[Line]:
        if holder in (LOCALS, self.seat) or not self.scene.setup.bosses[holder].rival:
            return []
        feuds, name = self.scene.gangs[holder].feuds, self.scene.setup.bosses[holder].name
        return [[Span(f"{name} hates you most.", "warn")]] if 0 < feuds[self.seat] == max(feuds) else []
